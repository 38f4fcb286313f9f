#!/usr/bin/env python3
"""Optimizes seeded random programs, validates the outputs, and executes them against their inputs.

A seed fixes the program, its SPIR-V version, the form in which it arrives, and the flags that it is tried with:
-O, -Os and a random list of passes, unless --flags names others.
"""

import json
import os
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from generator import PROFILES, Generator
from program import Statement, reduce_statements

TARGETS = ("vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3")  # SPIR-V 1.0, 1.3, 1.5 and 1.6
BATCH = 50
MOST_SKIPPED = 0.02  # the share of programs that may defeat the driver

# What a program goes through before it is the input, so that passes meet phis and shapes that glslang never writes.
PREPARATIONS = (
    "", "", "",
    "spirv-opt --ssa-rewrite",
    "spirv-opt --merge-return --inline-entry-points-exhaustive --ssa-rewrite --merge-blocks",
    "spirv-hone --ssa-rewrite",
    "spirv-hone -Os",
)  # fmt: skip
LOOP_FLAGS = (
    "--loop-unroll", "--loop-unroll-partial=2", "--loop-unroll-partial=3", "--loop-invariant-code-motion",
    "--loop-peeling", "--loop-unswitch", "--loop-fusion=64", "--loop-fission=1",
)  # fmt: skip
PASS_FLAGS = (
    "--ccp", "--cfg-cleanup", "--combine-access-chains", "--convert-local-access-chains", "--copy-propagate-arrays",
    "--eliminate-dead-branches", "--eliminate-dead-code-aggressive", "--eliminate-dead-const",
    "--eliminate-dead-functions", "--eliminate-dead-inserts", "--eliminate-dead-members", "--eliminate-dead-variables",
    "--eliminate-insert-extract", "--eliminate-local-multi-store", "--eliminate-local-single-block",
    "--eliminate-local-single-store", "--if-conversion", "--inline-entry-points-exhaustive",
    "--local-redundancy-elimination", "--merge-blocks", "--merge-return", "--private-to-local", "--reduce-load-size",
    "--redundancy-elimination", "--remove-duplicates", "--scalar-replacement", "--simplify-instructions",
    "--ssa-rewrite", "--strength-reduction", "--unify-const", "--vector-dce", "--fold-spec-const-op-composite",
    "--legalize-hlsl", "-O", "-Os", *LOOP_FLAGS,
)  # fmt: skip
SPECIALIZATIONS = (("0=6", "1=1", "2=-7", "3=false"), ("0=1", "1=4294967295", "2=4", "3=true"), ("0=4", "3=false"))


@dataclass
class Subject:
    seed: int
    profile: str
    target: str
    build_options: list[str]
    preparation: list[str]
    program: Statement

    def __str__(self) -> str:
        recipe = " ".join([self.target, *self.build_options, *self.preparation])
        return f"--seeds {self.seed} --profile {self.profile} ({recipe})"


@dataclass
class Trial:
    subject: Subject
    flags: list[str]
    before: Path
    after: Path
    fault: str = ""
    applied: list[str] = field(default_factory=list)

    def input_defeats_driver(self) -> bool:
        """Lavapipe hangs on a rare program, which says nothing about the optimizer."""
        return self.fault.startswith("unsupported: A does not run")

    def compare_options(self) -> tuple[str, ...]:
        """The input gets through Vulkan the values that the output had frozen into it."""
        frozen = [flag.removeprefix("--specialize=") for flag in self.flags if flag.startswith("--specialize=")]
        return ("--exact", "--timeout", "60", *(word for value in frozen for word in ("--specialize-a", value)))


def make_subject(seed: int, profile: str | None) -> Subject:
    random = Random(seed)
    profile = profile or PROFILES[seed % len(PROFILES)]
    target, preparation = random.choice(TARGETS), random.choice(PREPARATIONS).split()
    options = [] if preparation else random.choice(([], [], [], ["-g"], ["-gV"]))
    program = Generator(seed, profile, target).program()
    return Subject(seed, profile, target, options, preparation, program)


def default_flag_lists(subject: Subject) -> list[list[str]]:
    random = Random(f"flags {subject.seed}")
    if subject.profile == "loops":
        third = [random.choice(("-O", "--ssa-rewrite")), *random.sample(LOOP_FLAGS, random.randint(1, 4))]
    elif subject.profile == "specialization":
        third = [*(f"--specialize={value}" for value in random.choice(SPECIALIZATIONS)), "-O"]
    else:
        third = random.choices(PASS_FLAGS, k=random.randint(2, 10))
    return [["-O"], ["-Os"], third]


def build_input(subject: Subject, folder: Path) -> Path:
    source = folder / f"{subject.profile}-{subject.seed}.comp"
    module = harness.build_text(subject.program.source(), source, *subject.build_options, target=subject.target)
    if subject.preparation:
        name, *flags = subject.preparation
        harness.run(harness.program() if name == "spirv-hone" else harness.tool(name), *flags, module, "-o", module)
    harness.validate(module, target=subject.target)
    return module


def optimize(trial: Trial) -> None:
    try:
        messages = harness.optimize(trial.before, trial.after, *trial.flags, "--remarks=json")
        harness.validate(trial.after, target=trial.subject.target)
    except harness.ToolError as error:
        trial.fault = "\n".join(line for line in str(error).splitlines() if not line.startswith("{"))
        return
    loops = [json.loads(line) for line in messages.splitlines() if line.startswith("{")]
    trial.applied = [remark["pass"] for loop in loops for remark in loop["remarks"] if remark["applied"]]


def start_trials(subject: Subject, flag_lists: list[list[str]], folder: Path) -> list[Trial]:
    try:
        before = build_input(subject, folder)
    except harness.ToolError as error:
        return [Trial(subject, [], folder, folder, f"the input cannot be built: {error}")]
    trials = [
        Trial(subject, flags, before, before.with_suffix(f".{number}.spv"))
        for number, flags in enumerate(flag_lists or default_flag_lists(subject))
    ]
    for trial in trials:
        optimize(trial)
    return trials


def execute(trials: list[Trial]) -> None:
    """Equal outputs run once. Anything but "same" is a fault: these programs run everywhere and always write."""
    batches: dict[tuple[str, ...], dict[tuple[Path, bytes], list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for trial in trials:
        if not trial.fault:
            batches[trial.compare_options()][trial.before, trial.after.read_bytes()].append(trial)
    for options, groups in batches.items():
        verdicts = harness.compare_pairs([(group[0].before, group[0].after) for group in groups.values()], *options)
        for group, verdict in zip(groups.values(), verdicts, strict=True):
            for trial in group:
                trial.fault = "" if verdict.word == "same" else str(verdict)


def fault_of(subject: Subject, flags: list[str]) -> str:
    with harness.scratch_folder() as folder:
        trials = start_trials(subject, [flags], folder)
        execute(trials)
    return trials[0].fault


def is_broken(trial: Trial) -> bool:
    try:
        harness.validate(trial.after, target=trial.subject.target)
    except harness.ToolError:
        return True
    return harness.compare_pairs([(trial.before, trial.after)], *trial.compare_options())[0].word != "same"


def first_broken_pass(trial: Trial) -> str:
    """Bisects over the passes that the flags run, those inside -O included."""
    partial = Trial(trial.subject, trial.flags, trial.before, trial.after.with_suffix(".partial.spv"))
    limiter = harness.program("first-passes")
    if not limiter.exists():
        return "unknown; a build without link-time optimization can tell"

    def run_first(count: int) -> tuple[bool, list[str]]:
        done = harness.attempt(limiter, str(count), trial.before, partial.after, *trial.flags, timeout=60)
        return done.returncode != 0 or is_broken(partial), done.stdout.split()

    names = run_first(2**30)[1]
    good, bad = -1, len(names)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if run_first(middle)[0] else (middle, bad)
    return f"{names[bad - 1]}, number {bad} of {len(names)}" if bad else "none; it fails with every pass left out"


def reduce_failure(trial: Trial, folder: Path) -> Path:
    subject, flags = trial.subject, trial.flags[:]

    def fails_alike(with_flags: list[str]) -> bool:
        return fault_of(subject, with_flags).split(":")[0] == trial.fault.split(":")[0]

    for index in reversed(range(len(flags))):
        if len(flags) > 1 and fails_alike(flags[:index] + flags[index + 1 :]):
            del flags[index]
    reduce_statements(subject.program, lambda: fails_alike(flags))
    folder.mkdir(parents=True, exist_ok=True)
    module = build_input(subject, folder)
    source = module.with_suffix(".comp")
    source.write_text(f"// flags: {' '.join(flags)}\n// target: {subject.target}\n{subject.program.source()}")
    return source


def report(trial: Trial, reduce_into: Path | None) -> None:
    print(f'FAIL {trial.subject} --flags="{" ".join(trial.flags)}"\n  {trial.fault}', flush=True)
    if trial.flags and not trial.fault.startswith("unsupported") and "did not finish" not in trial.fault:
        print(f"  first pass that breaks it: {first_broken_pass(trial)}", flush=True)
        if reduce_into:
            print(f"  reduced: {reduce_failure(trial, reduce_into)}", flush=True)


def judge(trials: list[Trial], reduce_into: Path | None) -> str:
    """The trials are those of one program."""
    faulty = [trial for trial in trials if trial.fault]
    if broken := [trial for trial in faulty if not trial.input_defeats_driver()]:
        report(broken[0], reduce_into)
        return "failed"
    if faulty:
        print(f"SKIP {faulty[0].subject}: {faulty[0].fault}", flush=True)
    return "skipped" if faulty else "passed"


def seed_range(text: str) -> range:
    first, _, last = text.partition(":")
    return range(int(first), int(last) if last else int(first) + 1)


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--seeds", type=seed_range, default=range(100), help="A:B for A up to B, or one seed")
    parser.add_argument("--profile", choices=PROFILES, help="the kind of program; by default each in turn")
    parser.add_argument("--flags", action="append", default=[], help='a command line to try, as --flags="-O"')
    parser.add_argument("--no-execution", action="store_true", help="only optimize and validate")
    parser.add_argument("--reduce", type=Path, metavar="FOLDER", help="write each failing program there, reduced")
    parser.add_argument("--print", action="store_true", help="print the programs instead of testing them")
    os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "128")  # lavapipe then compiles for four lanes, and sooner
    arguments = harness.parse_arguments(parser)

    outcomes: Counter[str] = Counter()
    fired: Counter[str] = Counter()
    flag_lists = [flags.split() for flags in arguments.flags]
    for start in range(0, len(arguments.seeds), BATCH):
        subjects = [make_subject(seed, arguments.profile) for seed in arguments.seeds[start : start + BATCH]]
        if arguments.print:
            print(*(subject.program.source() for subject in subjects), sep="\n", end="")
            continue
        with harness.scratch_folder() as folder:
            groups = harness.parallel_map(lambda subject: start_trials(subject, flag_lists, folder), subjects)
            if not arguments.no_execution:
                execute([trial for group in groups for trial in group])
            for group in groups:
                fired.update({name for trial in group for name in trial.applied})
                outcomes[judge(group, arguments.reduce)] += 1
    if not arguments.print:
        print("programs in which each loop transformation fired:", dict(fired.most_common()))
        print(", ".join(f"{outcomes[word]} {word}" for word in ("passed", "failed", "skipped")))
    return 1 if outcomes["failed"] or outcomes["skipped"] > MOST_SKIPPED * len(arguments.seeds) else 0


if __name__ == "__main__":
    sys.exit(main())
