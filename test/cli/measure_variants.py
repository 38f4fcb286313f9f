"""Specializes the corpus's vkfft and coopmat modules, with every constant frozen, and compares with spirv-opt.

For each set it prints how many variants compute the same as the original given the same values through Vulkan,
the instructions in functions against spirv-opt's, and the CPU time of hone_specialize() against spirv-opt's.
spirv-opt runs without validation, and its start-up is not counted.
"""

import ctypes
import re
import resource
import struct
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

Values = dict[int, int]  # by SpecId. All are 32 bits wide, and none is a float.

# Values of the kind that the two projects' own host code gives. Other constants keep their defaults.
# The matrices are 8 by 8, in subgroups of 8, which is what lavapipe offers at a vector width of 256 bits.
FFT_STRIDES = {9: 8, 10: 0, 11: 0, 12: 0, 14: 8, 15: 0, 16: 0, 17: 0, 32: 65536, 34: 65536, 36: 65536}
# The matrices lie behind addresses, where nothing checks bounds, so B's 256 rows must be short to fit into 64 KiB.
MATRIX_STRIDES = dict.fromkeys((6, 7, 9, 10, 19, 20), 256) | {8: 64}
VARIANTS: dict[str, list[Values]] = {
    "vkfft": [
        {1: 8, 2: 8, 4: 64, 18: 64, 19: 1, 20: 64, 21: 64, 22: 2, **FFT_STRIDES},
        {1: 4, 2: 4, 4: 32, 5: 1, 6: 1, 18: 32, 19: 1, 20: 32, 21: 32, 22: 2, 24: 4, **FFT_STRIDES},
    ],
    "coopmat": [
        {0: 8, 1: 8, 2: 8, 3: 32, 4: 32, 5: 32, 14: 32, 15: 32, 16: 32, 17: 32, 18: 64, 21: 8, **MATRIX_STRIDES},
        {0: 8, 1: 8, 2: 8, 3: 64, 4: 64, 5: 32, 13: 1, 14: 32, 15: 64, 16: 32, 17: 64, 18: 64, 21: 8} | MATRIX_STRIDES,
    ],
}
BOOLEANS = {"vkfft": (5, 6, 7, 27), "coopmat": (13,)}
QUICKLY_EXECUTED = {"vkfft": "float_LUT_vkFFT_*_c2c.spv", "coopmat": "shmemfp16_fp32.spv"}
# Whether lavapipe survives the original, unoptimized matrix shaders depends on the processor's vector instructions.
NOT_ON_EVERY_PROCESSOR = ("coopmat",)
INSTRUCTION_GOAL = 0.95
REPEATS = 5


class Info(ctypes.Structure):
    _fields_ = (
        ("entry_count", ctypes.c_uint32),
        ("entries", ctypes.c_char_p),
        ("data_size", ctypes.c_size_t),
        ("data", ctypes.c_char_p),
    )


class Loaded:
    """A module that the shared library has loaded with --freeze-spec-const -O."""

    def __init__(self, library: ctypes.CDLL, path: Path) -> None:
        self.library = library
        library.hone_create.restype = ctypes.c_void_p
        library.hone_message.restype = ctypes.c_char_p
        self.optimizer, self.module = ctypes.c_void_p(library.hone_create()), ctypes.c_void_p()
        for flag in (b"--freeze-spec-const", b"-O"):
            self.check(library.hone_set_flag(self.optimizer, flag))
        words = path.read_bytes()
        count = ctypes.c_size_t(len(words) // 4)
        self.check(library.hone_load(self.optimizer, words, count, ctypes.byref(self.module)))

    def check(self, status: int) -> None:
        if status:
            raise harness.ToolError(self.library.hone_message(self.optimizer).decode())

    def specialize(self, values: Values) -> bytes:
        entries = b"".join(struct.pack("IIN", key, 4 * position, 4) for position, key in enumerate(values))
        data = struct.pack(f"{len(values)}I", *values.values())
        info, words, count = Info(len(values), entries, len(data), data), ctypes.c_void_p(), ctypes.c_size_t()
        pointers = map(ctypes.byref, (info, words, count))
        self.check(self.library.hone_specialize(self.optimizer, self.module, *pointers))
        return ctypes.string_at(words, 4 * count.value)

    def close(self) -> None:
        self.library.hone_module_destroy(self.module)
        self.library.hone_destroy(self.optimizer)


def least_cpu_time(action: Callable[[], object], repeats: int) -> float:
    """Of this process and its children together."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    def once() -> float:
        start = now()
        action()
        return now() - start

    return min(once() for _ in range(repeats))


def count_instructions(module: Path) -> int:
    functions = re.findall(r"^[^\n]*= OpFunction .*?^OpFunctionEnd", harness.disassemble(module), re.M | re.S)
    return sum(function.count("\n") + 1 for function in functions)


@dataclass
class Totals:
    instructions: int = 0
    peer_instructions: int = 0
    seconds: float = 0
    peer_seconds: float = 0


def measure(loaded: Loaded, source: Path, values: Values, output: Path, totals: Totals) -> None:
    output.write_bytes(loaded.specialize(values))
    harness.validate(output, target=None)
    totals.instructions += count_instructions(output)
    totals.seconds += least_cpu_time(lambda: loaded.specialize(values), REPEATS)

    booleans = BOOLEANS[source.parent.name]
    pairs = " ".join(f"{key}:{str(bool(value)).lower() if key in booleans else value}" for key, value in values.items())
    flags = ["--set-spec-const-default-value", pairs, "--freeze-spec-const", "--fold-spec-const-op-composite", "-O"]
    peer, peer_output = harness.tool("spirv-opt"), output.with_suffix(".peer")
    whole = least_cpu_time(lambda: harness.run(peer, "--skip-validation", *flags, source, "-o", peer_output), 1)
    totals.peer_seconds += whole - least_cpu_time(lambda: harness.run(peer, "--version"), 1)
    totals.peer_instructions += count_instructions(peer_output)


def execute(pairs: list[tuple[Path, Path]], values: Values) -> list[harness.Verdict]:
    options = [f"--specialize-a={key}={value}" for key, value in values.items()]
    verdicts = harness.compare_pairs(pairs, "--default-spec-constants", *options)
    for (source, _), verdict in zip(pairs, verdicts, strict=True):
        if verdict.word != "same":
            print(f"{source.name}: {verdict}")
    return verdicts


def agree(name: str, verdicts: list[harness.Verdict]) -> bool:
    """Nothing differs, and something was compared unless the device cannot run the set's originals."""
    words = {verdict.word for verdict in verdicts}
    if name in NOT_ON_EVERY_PROCESSOR and all(verdict.blames_device for verdict in verdicts):
        print(f"{name}: validated but not executed, because this device runs none of the originals")
        return True
    return "same" in words and not words & {"differs", "error"}


def measure_set(library: ctypes.CDLL, name: str, executed: str | None, *, is_quick: bool) -> bool:
    """`executed` is a pattern for the modules that are run on the device."""
    totals, verdicts = Totals(), list[harness.Verdict]()
    sources = sorted((harness.corpus() / name).glob("*.spv"))
    variants = VARIANTS[name][:1] if is_quick else VARIANTS[name]
    modules = [Loaded(library, source) for source in sources]
    for values in variants:
        with harness.scratch_folder() as folder:
            for loaded, source in zip(modules, sources, strict=True):
                measure(loaded, source, values, folder / source.name, totals)
            verdicts += execute(
                [(each, folder / each.name) for each in sources if executed and each.match(executed)], values
            )
    for loaded in modules:
        loaded.close()

    count, ratio = len(sources) * len(variants), totals.instructions / totals.peer_instructions
    counts = dict(Counter(verdict.word for verdict in verdicts))
    print(f"{name}: {count} variants, {ratio:.3f} of spirv-opt's instructions; executed: {counts}", flush=True)
    if not is_quick:
        speedup = totals.peer_seconds / totals.seconds
        print(f"{name}: {totals.seconds / count * 1e6:.0f} us a variant, 1/{speedup:.0f} of spirv-opt's time")
    return (not executed or agree(name, verdicts)) and ratio <= INSTRUCTION_GOAL


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--quick", action="store_true", help="one variant a module, a few executed, and no times")
    parser.add_argument("--set", choices=VARIANTS, help="take only this set")
    parser.add_argument("--no-execution", action="store_true", help="only validate the variants")
    arguments = harness.parse_arguments(parser)
    library = ctypes.CDLL(str(arguments.bin.resolve().parent / "libspirv-hone.so"))
    is_met = True
    for name in [arguments.set] if arguments.set else VARIANTS:
        executed = None if arguments.no_execution else QUICKLY_EXECUTED[name] if arguments.quick else "*.spv"
        is_met &= measure_set(library, name, executed, is_quick=arguments.quick)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
