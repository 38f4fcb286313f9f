"""Under each --preserve flag, -O keeps all that the flag names and spirv-opt keeps.

Without a flag both remove what is unused, so there the outputs have to match, and the rest is only counted: either
optimizer may find more dead code than the other.
"""

import functools
import struct
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

OP_VARIABLE, OP_DECORATE = 59, 71
SPEC_ID, BUILT_IN, LOCATION, BINDING, DESCRIPTOR_SET = 1, 11, 30, 33, 34
INTERFACE_CLASSES = {1: "input", 3: "output"}
PROMISES = {
    "": ("output",),
    "--preserve-bindings": ("output", "binding"),
    "--preserve-interface": ("output", "input"),
    "--preserve-spec-constants": ("output", "specialization constant"),
}

Survivor = tuple[str, int | None, int | None]


def survivors(module: Path) -> Counter[Survivor]:
    data = module.read_bytes()
    words = struct.unpack(f"<{len(data) // 4}I", data)
    decorations: dict[int, dict[int, int]] = {}
    found: Counter[Survivor] = Counter()
    at = 5
    while at < len(words):
        opcode, operands = words[at] & 0xFFFF, words[at + 1 : at + (words[at] >> 16)]
        at += len(operands) + 1
        if opcode == OP_DECORATE and len(operands) > 2:
            decorations.setdefault(operands[0], {})[operands[1]] = operands[2]
            if operands[1] == SPEC_ID:
                found["specialization constant", operands[2], None] += 1
        elif opcode == OP_VARIABLE:
            own = decorations.get(operands[1], {})
            if BINDING in own:
                found["binding", own.get(DESCRIPTOR_SET), own[BINDING]] += 1
            elif operands[2] in INTERFACE_CLASSES:
                found[INTERFACE_CLASSES[operands[2]], own.get(LOCATION), own.get(BUILT_IN)] += 1
    return found


def differences(module: Path, flag: str, folder: Path) -> list[tuple[str, Survivor]]:
    ours, peers = (folder / f"{side}-{module.parent.name}-{module.name}" for side in ("ours", "peer"))
    flags = ["-O", *flag.split()]
    harness.run(harness.program(), *flags, module, "-o", ours)
    if harness.attempt(harness.tool("spirv-opt"), *flags, "--skip-validation", module, "-o", peers).returncode:
        return []
    kept, kept_by_peer = survivors(ours), survivors(peers)
    return [("lacks", s) for s in kept_by_peer - kept] + [("also keeps", s) for s in kept - kept_by_peer]


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--every", type=int, default=24, help="take one module in this many; 1 is the whole corpus")
    arguments = harness.parse_arguments(parser)
    modules = [m for name in harness.BENCHMARK_SETS for m in sorted((harness.corpus() / name).glob("*.spv"))]
    modules = [m for m in modules[:: arguments.every] if arguments.every == 1 or m.stat().st_size < 20_000]
    faults = []
    with harness.scratch_folder() as folder:
        for flag, promised in PROMISES.items():
            found = harness.parallel_map(functools.partial(differences, flag=flag, folder=folder), modules)
            counts: Counter[str] = Counter()
            for module, listed in zip(modules, found, strict=True):
                counts.update({f"{verb} {survivor[0]}" for verb, survivor in listed})
                faults += [f"{module} {flag}: {verb} {s}" for verb, s in listed if s[0] in promised]
            print(f"-O {flag} on {len(modules)} modules; those that differ: {dict(counts) or 'none'}")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
