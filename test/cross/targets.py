"""The languages that SPIRV-Cross writes, and how far a module gets on its way into each."""

import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import harness

OP_ENTRY_POINT = 15
HEADER_WORDS = 5
# glslang's suffix for each execution model.
STAGES = {
    0: "vert", 1: "tesc", 2: "tese", 3: "geom", 4: "frag", 5: "comp", 5313: "rgen", 5314: "rint", 5315: "rahit",
    5316: "rchit", 5317: "rmiss", 5318: "rcall", 5364: "task", 5365: "mesh",
}  # fmt: skip
# With these limits glslang takes only the loops of GLSL ES 1.00's appendix A.
WEBGL_LOOP_LIMITS = "nonInductiveForLoops 0\nwhileLoops 0\ndoWhileLoops 0\n"


class Progress(IntEnum):
    NOWHERE = 0
    TRANSLATED = 1
    COMPILED = 2
    EXECUTED = 3


@dataclass
class Trip:
    """A module on its way into one language. `obstacle` says why it got no further."""

    module: Path
    source: Path
    progress: Progress = Progress.NOWHERE
    obstacle: str = ""

    @property
    def compiled(self) -> Path:
        return Path(f"{self.source}.spv")


def read_words(module: Path) -> list[int]:
    data = module.read_bytes()
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def find_entry_point(words: list[int]) -> int | None:
    """The position of the first one, which is the one that SPIRV-Cross translates."""
    position = HEADER_WORDS
    while position < len(words) and words[position] & 0xFFFF != OP_ENTRY_POINT:
        position += max(words[position] >> 16, 1)
    return position if position < len(words) else None


def stage_of(module: Path) -> str | None:
    words = read_words(module)
    position = find_entry_point(words)
    return None if position is None else STAGES.get(words[position + 1])


def name_span(words: list[int], entry_point: int) -> slice:
    last = next(index for index in range(entry_point + 3, len(words)) if words[index] >> 24 == 0)
    return slice(entry_point + 3, last + 1)


def copy_entry_point_name(source: Path, target: Path) -> None:
    """GLSL calls every entry point main, and the comparison pairs them by name."""
    given, words = read_words(source), read_words(target)
    model, position = find_entry_point(given), find_entry_point(words)
    assert model is not None and position is not None
    name, old = given[name_span(given, model)], name_span(words, position)
    words[position] += (len(name) - len(words[old])) << 16
    words[old] = name
    target.write_bytes(struct.pack(f"<{len(words)}I", *words))


# Compilers. To start one costs more than most shaders do, so each takes many. They give the first error of each.

Errors = dict[str, str]


def run_glslang(sources: Sequence[Path], *options: harness.Argument) -> Errors:
    printed = harness.attempt(harness.tool("glslang"), *options, *sources).stdout
    names, errors, current = {str(source) for source in sources}, Errors(), str(sources[0])
    for line in printed.splitlines():
        if line in names:
            current = line
        elif line.startswith("ERROR"):
            errors.setdefault(current, line)
    return errors


def run_glslc(sources: Sequence[Path], *options: str) -> Errors:
    """Writes FILE.spv beside each source that compiles. They are all in one folder."""
    done = harness.attempt(harness.tool("glslc"), "-c", "-w", *options, *sources, folder=sources[0].parent)
    if done.returncode < 0 and len(sources) > 1:
        return {name: error for source in sources for name, error in run_glslc([source], *options).items()}
    errors = {str(source): "glslc gave no module" for source in sources if not Path(f"{source}.spv").exists()}
    for name, message in reversed(re.findall(r"^([^:\n]+):(.*error: .*)$", done.stderr, re.MULTILINE)):
        if name in errors:
            errors[name] = message
    return errors


def compile_for_vulkan(sources: Sequence[Path]) -> Errors:
    return run_glslc(sources, "--target-env=vulkan1.2")


def compile_hlsl(sources: Sequence[Path]) -> Errors:
    return run_glslc(sources, "--target-env=vulkan1.2", "-x", "hlsl")


def compile_with_webgl_loops(sources: Sequence[Path]) -> Errors:
    limits = sources[0].with_name("webgl.conf")
    limits.write_text(harness.run(harness.tool("glslang"), "-c").stdout + WEBGL_LOOP_LIMITS)
    return run_glslang(sources, limits)


@dataclass(frozen=True)
class Target:
    name: str
    options: tuple[str, ...]
    compiler: Callable[[Sequence[Path]], Errors] | None
    goal: Progress
    stages: tuple[str, ...] = tuple(STAGES.values())


ESSL_100 = ("--es", "--version", "100")
TARGETS = (
    Target("glsl", ("--vulkan-semantics", "--no-es", "--version", "460"), compile_for_vulkan, Progress.EXECUTED),
    Target("essl100", ESSL_100, run_glslang, Progress.COMPILED, ("vert", "frag")),
    Target("webgl1", ESSL_100, compile_with_webgl_loops, Progress.COMPILED, ("vert", "frag")),
    Target("essl310", ("--es", "--version", "310"), run_glslang, Progress.COMPILED),
    Target("hlsl", ("--hlsl", "--shader-model", "60"), compile_hlsl, Progress.COMPILED),
    Target("msl", ("--msl", "--msl-version", "30000"), None, Progress.TRANSLATED),
)


def translate(module: Path, target: Target) -> Trip:
    trip = Trip(module, module.with_suffix(f".{target.name}.{stage_of(module)}"))
    trip.compiled.unlink(missing_ok=True)
    try:
        harness.run(harness.tool("spirv-cross"), module, *target.options, "--output", trip.source, timeout=60)
        trip.progress = Progress.TRANSLATED
    except harness.ToolError as error:
        trip.obstacle = str(error)
    return trip


def at(progress: Progress, trips: Sequence[Trip]) -> list[Trip]:
    return [trip for trip in trips if trip.progress == progress]


def compile_all(trips: Sequence[Trip], target: Target) -> None:
    errors = target.compiler([trip.source for trip in trips]) if trips and target.compiler else {}
    for trip in trips if target.compiler else ():
        trip.obstacle = errors.get(str(trip.source), "")
        if not trip.obstacle:
            trip.progress = Progress.COMPILED


def is_within_rounding(verdict: harness.Verdict, reference: Path, compiled: Path) -> bool:
    """glslang folds in double precision, and a shader such as fract(sin(x) * 43758) magnifies the difference past any
    fixed tolerance. The interpreter carries a bound on the error of each float, and so can tell."""
    if verdict.word != "differs":
        return False
    words = [int(word, 16) for word in re.findall(r"[AB] has 0x(\w{8})\b", verdict.detail)]
    if len(words) == 2 and all(word & 0x7FFFFFFF > 0x7F800000 for word in words):
        return True  # two NaNs, stored as integers
    return harness.interpret(reference, compiled, "--small-inputs", "--bind-everything").word == "same"


def execute_all(trips: Sequence[Trip], references: dict[Path, Path]) -> None:
    for trip in trips:
        copy_entry_point_name(trip.module, trip.compiled)
    verdicts = harness.compare_pairs([(references[trip.module], trip.compiled) for trip in trips], "--rounds", "4")
    for trip, verdict in zip(trips, verdicts, strict=True):
        if verdict.word == "same" or is_within_rounding(verdict, references[trip.module], trip.compiled):
            trip.progress = Progress.EXECUTED
        else:
            trip.obstacle = str(verdict)


def make_trips(references: dict[Path, Path], target: Target) -> dict[Path, Trip]:
    """Takes each module, of one folder, as far as it goes. It is to compute what its reference does."""
    trips = [translate(module, target) for module in references]
    compile_all(at(Progress.TRANSLATED, trips), target)
    if target.goal == Progress.EXECUTED:
        execute_all(at(Progress.COMPILED, trips), references)
    return {trip.module: trip for trip in trips}
