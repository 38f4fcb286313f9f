"""Reads the comment at the top of a case, and checks a module's code against it. cases/README.md has the syntax."""

import functools
import json
import re
import shlex
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import harness

INTEGER_COMPARISON = re.compile(r"OpI(Not)?Equal|Op[SU](Less|Greater)Than(Equal)?")
COUNTING_KEY = re.compile(r"(in-loop-|module-)?(none|at-most|at-least|scalar)")
RECIPES = {"-O", "-Os", "--legalize-hlsl"}
LITERAL = re.compile(r'".*"|-?\d.*')


class HeaderError(Exception):
    pass


@dataclass
class StatedResult:
    resource: str
    words: list[str]
    options: list[str]


@dataclass
class Run:
    flags: list[str]
    compare_options: list[str] = field(default_factory=list)
    expectations: list[tuple[str, str]] = field(default_factory=list)
    results: list[StatedResult] = field(default_factory=list)
    fires: list[str] = field(default_factory=list)  # passes and flags, without any one of which the run must fail
    is_trap: bool = False

    def flag_names(self) -> list[str]:
        """For each word of the command line, the flag that it is or whose value it is."""
        names: list[str] = []
        for word in self.flags:
            names.append(word.partition("=")[0] if word.startswith("-") or not names else names[-1])
        return names

    def assumptions(self) -> list[str]:
        return [word for word, name in zip(self.flags, self.flag_names(), strict=True) if name == "--assume"]

    def flags_without(self, transformation: str) -> list[str]:
        if not transformation.startswith("-"):
            return [*self.flags, f"--disable={transformation}"]
        return [word for word, name in zip(self.flags, self.flag_names(), strict=True) if name != transformation]


@dataclass
class Header:
    runs: list[Run]
    target: str = harness.DEFAULT_TARGET
    build_options: list[str] = field(default_factory=list)
    validate_options: list[str] = field(default_factory=list)
    executable: bool = True  # on a driver
    comparable: bool = True  # in the interpreter

    def unexplained_runs(self) -> list[Run]:
        """Those that should say what fires in them, or that they are traps, and do not."""
        silent = [run for run in self.runs if not run.fires and not run.is_trap]
        return [run for run in silent if run.expectations] or (silent[:1] if silent == self.runs else [])


@functools.cache
def known_names() -> set[str]:
    """The opcodes, extended instructions and operands as spirv-dis prints them, so without their aliases."""
    names = {"compare"}
    for path in harness.grammars().glob("*.grammar.json"):
        grammar = json.loads(path.read_text())
        for instruction in grammar["instructions"]:
            names |= {instruction["opname"], instruction["opname"].removeprefix("Op")}  # as in OpSpecConstantOp
        for kind in grammar.get("operand_kinds", []):
            names |= {each["enumerant"] for each in kind.get("enumerants", [])}
    return names


def check_patterns(key: str, value: str) -> None:
    """A line that names nothing, or something that no module can hold, would pass whatever the output."""
    patterns = value.split()
    if key.endswith(("at-most", "at-least")) and not (patterns and patterns.pop(0).isdigit()):
        raise HeaderError(f"'{key}: {value}' does not start with a count")
    if not patterns or (key == "precedes" and len(patterns) != 2):
        raise HeaderError(f"'{key}: {value}' has the wrong number of patterns")
    for pattern in patterns:
        for word in pattern.split("+"):
            if not LITERAL.fullmatch(word) and word not in known_names():
                raise HeaderError(f"'{word}' in '{key}: {value}' is not a name that spirv-dis prints")


def keyed_lines(source: Path) -> list[tuple[str, str]]:
    """The lines of the opening comment that start with a lower-case key. The rest is prose."""
    lines = []
    for line in source.read_text(encoding="utf-8-sig").splitlines():
        if not line.startswith(("//", ";")):
            break
        if match := re.fullmatch(r"(?://|;) ([a-z-]+):(?: +(.*))?", line):
            lines.append((match[1], match[2] or ""))
    return lines


def stated_result(resource: str, text: str) -> StatedResult:
    words, _, options = text.partition(" with ")
    return StatedResult(resource.strip(), words.split(), options.split())


def add_to_run(run: Run, key: str, value: str) -> None:
    if key == "compare":
        run.compare_options += value.split()
    elif key == "fires":
        if not value:
            raise HeaderError("'fires:' names no pass and no flag")
        run.fires += value.split()
    elif key == "trap":
        run.is_trap = True
    elif key == "result":
        run.results.append(stated_result("buffer 0.0", value))
    elif key == "gives":
        resource, _, words = value.partition("=")
        run.results.append(stated_result(resource, words))
    elif COUNTING_KEY.fullmatch(key) or key == "precedes":
        check_patterns(key, value)
        run.expectations.append((key, value))
    elif key in ("says", "no-growth"):
        run.expectations.append((key, value))
    else:
        raise HeaderError(f"'{key}:' is not a header line")


def settle_what_fires(run: Run) -> None:
    """A run of one flag needs no line to say what it tests, unless that is a recipe."""
    flags = set(run.flag_names())
    if run.expectations and not run.fires and not run.is_trap and len(flags) == 1:
        run.fires = list(flags - RECIPES)
    for name in run.fires:
        if name in RECIPES:
            raise HeaderError(f"'fires: {name}' names a whole recipe, where it should name one of its passes")
        if name.startswith("-") and name not in flags:
            raise HeaderError(f"'fires: {name}' names a flag that its run lacks")


def read_header(source: Path) -> Header:
    header = Header([Run(["-O"])])
    has_flags = False
    extra_flags = []
    for key, value in keyed_lines(source):
        if key == "flags":
            if has_flags:
                header.runs.append(Run([]))
            header.runs[-1].flags = shlex.split(value)
            has_flags = True
        elif key == "also":
            extra_flags.append(shlex.split(value))
        elif key == "target":
            header.target = value
        elif key == "build":
            header.build_options += value.split()
        elif key == "validate":
            header.validate_options += value.split()
        elif key == "not-run":
            header.executable = False
        elif key == "not-compared":
            header.executable = header.comparable = False
        else:
            add_to_run(header.runs[-1], key, value)
    for run in header.runs:
        settle_what_fires(run)
        run.compare_options += run.assumptions()
    first = header.runs[0]
    header.runs += [Run(flags, first.compare_options, results=first.results) for flags in extra_flags]
    return header


@dataclass
class Instruction:
    words: set[str]
    is_vector: bool
    in_function: bool
    in_loop: bool

    def matches(self, pattern: str) -> bool:
        return self.words.issuperset(pattern.split("+"))


def read_instructions(module: Path) -> list[Instruction]:
    instructions: list[Instruction] = []
    decorations: dict[str, set[str]] = defaultdict(set)
    vector_types = set()
    open_merges: set[str] = set()
    in_function = False
    block_start = 0
    for result, opcode, rest in re.findall(
        r"^(?:(%\d+) = )?(Op\w+)(.*)", harness.disassemble(module, "--raw-id"), re.M
    ):
        operands = rest.replace("|", " ").split()
        if opcode == "OpDecorate":
            decorations[operands[0]].add(operands[1])
        elif opcode == "OpTypeVector":
            vector_types.add(result)
        elif opcode == "OpLabel":
            block_start = len(instructions)
            open_merges.discard(result)
        in_function |= opcode == "OpFunction"
        words = {opcode, *operands, *decorations[result]}
        if INTEGER_COMPARISON.fullmatch(opcode):
            words.add("compare")
        is_vector = bool(result and operands) and operands[0] in vector_types
        instructions.append(Instruction(words, is_vector, in_function, bool(open_merges)))
        if opcode == "OpLoopMerge":
            open_merges.add(operands[0])
            for each in instructions[block_start:]:
                each.in_loop = True
    return instructions


def count_fault(key: str, value: str, instructions: list[Instruction]) -> str | None:
    if key.startswith("in-loop-"):
        instructions = [each for each in instructions if each.in_loop]
    elif not key.startswith("module-"):
        instructions = [each for each in instructions if each.in_function]
    if key.endswith("scalar"):
        instructions = [each for each in instructions if each.is_vector]
    patterns = value.split()
    bound = int(patterns.pop(0)) if key.endswith(("at-most", "at-least")) else 0
    found = [pattern for each in instructions for pattern in patterns if each.matches(pattern)]
    if len(found) >= bound if key.endswith("at-least") else len(found) <= bound:
        return None
    return f"found {len(found)} {' '.join(sorted(set(found)))}"


def order_fault(value: str, instructions: list[Instruction]) -> str | None:
    earlier, later = (
        [place for place, each in enumerate(instructions) if each.in_function and each.matches(pattern)]
        for pattern in value.split()
    )
    if not earlier:
        return "the first is missing"
    return "they are out of order" if later and later[0] < earlier[-1] else None


def unmet_expectations(run: Run, before: Path, after: Path, messages: str) -> list[str]:
    instructions = read_instructions(after) if run.expectations else []
    unmet = []
    for key, value in run.expectations:
        if key == "says":
            fault = None if value in messages else f"it said {messages!r}"
        elif key == "no-growth":
            growth = after.stat().st_size - before.stat().st_size
            fault = f"it grew by {growth} bytes" if growth > 0 else None
        elif key == "precedes":
            fault = order_fault(value, instructions)
        else:
            fault = count_fault(key, value, instructions)
        if fault:
            unmet.append(f"'{key}: {value}' is not met: {fault}")
    return unmet
