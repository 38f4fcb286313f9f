"""Under each --preserve flag, -O keeps all that the flag names and spirv-opt keeps.

Without a flag both remove what is unused, so there the outputs have to match, and the rest is only counted: either
optimizer may find more dead code than the other.
"""

import functools
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness
from binaries import Survivor, survivors

PROMISES = {
    "": ("output",),
    "--preserve-bindings": ("output", "binding"),
    "--preserve-interface": ("output", "input"),
    "--preserve-spec-constants": ("output", "specialization constant"),
}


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
