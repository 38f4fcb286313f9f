#!/usr/bin/env python3
"""Optimizes, validates and executes the shaders under test/cases, and checks the expectations at their tops."""

import functools
import hashlib
import os
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import harness
from expectations import RECIPES, Header, HeaderError, Run, StatedResult, read_header, unmet_expectations

SUFFIXES = (".spvasm", *(f".{stage}{language}" for language in ("", ".hlsl") for stage in harness.STAGES))
NOT_CASES = ("README.md", "CMakeLists.txt")


@dataclass
class Output:
    """A valid module that one run of a case produced."""

    run: Run
    before: Path
    after: Path


@dataclass
class Control:
    """What a run gives without one of the transformations that fire in it."""

    run: Run
    without: str
    after: Path

    def fault(self) -> str:
        return f"'fires: {self.without}' is not shown: the case passes without it, in {self.after}"


@dataclass
class Case:
    source: Path
    to_execute: list[Output] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)  # those that only their results can tell from the run
    faults: list[str] = field(default_factory=list)

    def fail(self, run: Run, fault: str) -> None:
        self.faults.append(f"[{' '.join(run.flags)}] {fault}")


def find_cases(paths: list[Path]) -> list[Case]:
    files = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [Case(file) for file in files if not file.is_dir() and file.name not in NOT_CASES]


def build_input(source: Path, header: Header, folder: Path) -> Path:
    """Starting glslang costs more than all else in a case, so its outputs are kept from one run to the next."""
    recipe = (source.resolve(), source.read_text(), Path(harness.tool("glslang")).stat().st_mtime)
    module = folder / f"{source.stem}.{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}.spv"
    if not module.exists():
        unchecked = harness.build(source, module.with_suffix(".new"), *header.build_options, target=header.target)
        leniency = ["--before-hlsl-legalization"] if source.suffix == ".hlsl" else []
        harness.validate(unchecked, *header.validate_options, *leniency, target=header.target)
        unchecked.replace(module)
    return module


def build_reference(source: Path, module: Path) -> Path:
    """The module that outputs must agree with. HLSL may be illegal as compiled, so there it is spirv-opt's."""
    if source.suffix != ".hlsl":
        return module
    legal = module.with_suffix(".legal.spv")
    harness.run(harness.tool("spirv-opt"), "--legalize-hlsl", "--skip-validation", module, "-o", legal)
    return legal


def passing_control(header: Header, run: Run, without: str, before: Path, after: Path) -> Control | None:
    """None if the output is wrong without that transformation, as far as can be told without executing it."""
    messages = harness.optimize(before, after, *run.flags_without(without))
    if unmet_expectations(run, before, after, messages):
        return None
    if "--legalize-hlsl" in run.flags:
        try:
            harness.validate(after, *header.validate_options, target=header.target)
        except harness.ToolError:
            return None
    return Control(run, without, after)


def check_what_fires(case: Case, header: Header, run: Run, before: Path, after: Path) -> None:
    for number, name in enumerate(run.fires):
        control = passing_control(header, run, name, before, after.with_suffix(f".without{number}.spv"))
        if control and run.results and header.executable:
            case.controls.append(control)
        elif control:
            case.fail(run, control.fault())


@functools.cache
def pass_names() -> list[str]:
    return [line.split()[0] for line in harness.run(harness.program(), "--list-passes").stdout.splitlines()]


def ask_what_fires(header: Header, run: Run, before: Path) -> str:
    names = [*sorted(set(run.flag_names()) - RECIPES), *pass_names()] if run.expectations else []
    needed = [name for name in names if not passing_control(header, run, name, before, before.with_suffix(".tried"))]
    hint = f"it fails without any one of: {' '.join(needed)}" if needed else "it needs no single pass"
    return f"the run needs a line 'fires: PASS' or 'trap:' (see test/cases/README.md); {hint}"


def check_run(case: Case, header: Header, run: Run, before: Path, after: Path) -> None:
    messages = harness.optimize(before, after, *run.flags)
    harness.validate(after, *header.validate_options, target=header.target)
    if unmet := unmet_expectations(run, before, after, messages):
        for fault in unmet:
            case.fail(run, f"{fault} in {after}")
    elif any(run is each for each in header.unexplained_runs()):
        case.fail(run, ask_what_fires(header, run, before))
    else:
        check_what_fires(case, header, run, before, after)


def interpret(case: Case, run: Run, before: Path, after: Path) -> None:
    """The interpreter sees what a driver forgives. It lacks what `compare:` options stand for."""
    if run.compare_options:
        return
    float_mode = [flag for flag in run.flags if flag in ("--strict-float", "--fast-math")]
    bindings = ["--bind-everything"] if "--assume-bound-descriptors" in run.flags else []
    for inputs in ([], ["--small-inputs"]):
        verdict = harness.interpret(before, after, "--seeds=2", "--steps=100000", *float_mode, *bindings, *inputs)
        if verdict.word == "differs":
            case.fail(run, f"in the interpreter, {verdict.detail}: {after}")
            return


def optimize_and_inspect(case: Case, folder: Path) -> None:
    if not case.source.name.endswith(SUFFIXES):
        case.faults.append(f"the name of a case ends in one of {' '.join(SUFFIXES)}")
        return
    try:
        header = read_header(case.source)
        before = build_input(case.source, header, folder)
        reference = build_reference(case.source, before)
    except (OSError, HeaderError, harness.ToolError) as error:
        case.faults.append(f"cannot be built: {error}")
        return
    for number, run in enumerate(header.runs):
        after = before.with_suffix(f".{number}.spv")
        try:
            check_run(case, header, run, before, after)
            if header.comparable:
                interpret(case, run, reference, after)
        except harness.ToolError as error:
            case.fail(run, str(error))
            continue
        if header.executable:
            case.to_execute.append(Output(run, reference, after))


def result_fault(module: Path, stated: StatedResult) -> str | None:
    try:
        written = harness.execute(module, *stated.options).get(stated.resource, "").split()
    except harness.ToolError as error:
        return str(error)
    expected = [int(word, 0) % 2**32 for word in stated.words]
    actual = [int(word, 16) for word in [*written, *["0"] * len(expected)][: len(expected)]]
    return None if actual == expected else f"{stated.resource} holds {actual}, not {expected}"


def check_stated_results(case: Case) -> None:
    checked = set()
    for output in case.to_execute:
        for stated in output.run.results:
            key = (output.after.read_bytes(), repr(stated))
            if key not in checked and (fault := result_fault(output.after, stated)):
                case.fail(output.run, fault)
            checked.add(key)
    for control in case.controls:
        if not any(result_fault(control.after, stated) for stated in control.run.results):
            case.fail(control.run, control.fault())


def compare_all(cases: list[Case]) -> None:
    batches: dict[tuple[str, ...], list[tuple[Case, Output]]] = defaultdict(list)
    for case in cases:
        distinct = {(each.after.read_bytes(), *each.run.compare_options): each for each in reversed(case.to_execute)}
        for output in distinct.values():
            batches[tuple(output.run.compare_options)].append((case, output))
    for options, batch in batches.items():
        verdicts = harness.compare_pairs([(output.before, output.after) for _, output in batch], *options)
        for (case, output), verdict in zip(batch, verdicts, strict=True):
            if verdict.word != "same":
                case.fail(output.run, f"{verdict} in {output.after}")


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[harness.CASES], help="cases, or folders of them")
    parser.add_argument("--no-execution", action="store_true", help="check all that needs no Vulkan device")
    arguments = harness.parse_arguments(parser)
    if not arguments.no_execution and not harness.program("spirv-hone-check").exists():
        parser.error(f"spirv-hone-check is not in {arguments.bin}: build it, or pass --no-execution")

    cases = find_cases(arguments.paths)
    folder = arguments.bin.parent / "cases"
    folder.mkdir(exist_ok=True)
    harness.parallel_map(lambda case: optimize_and_inspect(case, folder), cases)
    if not arguments.no_execution:
        compare_all(cases)
        harness.parallel_map(check_stated_results, cases)

    failed = [case for case in cases if case.faults]
    for case in failed:
        for fault in case.faults:
            print(f"FAIL {os.path.relpath(case.source)}: {fault}")
    print(f"{len(cases) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
