"""What naga accepts after spirv-opt, it accepts after us: under -O and -Os, on a sample of the corpus."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness


def find_library() -> Path:
    candidates = (prefix / "lib" / "libwgpu_native.so" for prefix in harness.prefixes())
    return next(filter(Path.exists, candidates), None) or harness.skip("wgpu-native is not installed")


def objections(modules: list[Path]) -> list[str]:
    """For each module, "" if naga accepts it."""
    found: list[str] = []
    while len(found) < len(modules):
        done = harness.attempt(
            sys.executable, Path(__file__).with_name("naga.py"), find_library(), *modules[len(found) :]
        )
        if not done.stdout:
            raise harness.ToolError(f"wgpu-native does not start: {done.stderr}")
        found += done.stdout.splitlines()[1:]
        if len(found) < len(modules):
            found.append("it panics: " + " ".join(done.stderr.split())[:300])
    return found


def optimize_both_ways(module: Path, recipe: str, folder: Path) -> tuple[Path, Path]:
    """naga has no combined samplers, so its users split them first."""
    ours, peers = (folder / f"{side}-{module.parent.name}-{module.name}" for side in ("ours", "peer"))
    flags = ("--split-combined-image-sampler", "--resolve-binding-conflicts", recipe)
    # spirv-opt's -Os removes dead members, and with them some whose offsets WGSL cannot express.
    harness.run(harness.program(), *flags, *["--eliminate-dead-members"] * (recipe == "-Os"), module, "-o", ours)
    if harness.attempt(harness.tool("spirv-opt"), *flags, "--skip-validation", module, "-o", peers).returncode:
        return ours, ours
    return ours, peers


def check(modules: list[Path], recipe: str, folder: Path) -> list[str]:
    pairs = harness.parallel_map(lambda module: optimize_both_ways(module, recipe, folder), modules)
    to_ours, to_peers = (objections([pair[side] for pair in pairs]) for side in range(2))
    print(
        f"{recipe}: of {len(modules)} modules naga accepts {to_ours.count('')}, and {to_peers.count('')} of spirv-opt's"
    )
    verdicts = zip(modules, to_ours, to_peers, strict=True)
    faults = [f"{m.parent.name}/{m.name} {recipe}: {ours}" for m, ours, peers in verdicts if ours and not peers]
    return faults if 3 * to_peers.count("") > len(modules) else [*faults, "naga accepts too little to tell"]


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--every", type=int, default=16, help="take one module in this many; 1 is the whole corpus")
    every = harness.parse_arguments(parser).every
    find_library()
    modules = [m for name in harness.BENCHMARK_SETS for m in sorted((harness.corpus() / name).glob("*.spv"))]
    modules = [m for m in modules[::every] if every == 1 or m.stat().st_size < 20_000]
    with harness.scratch_folder() as folder:
        faults = check(modules, "-O", folder) + check(modules, "-Os", folder)
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
