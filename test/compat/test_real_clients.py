"""Compilers that were built against SPIRV-Tools-opt run on our optimizer when the stand-in is preloaded."""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

SHADERS = [harness.CASES / "wins" / "reduce-cascade.comp", harness.CASES / "traps" / "discard-in-loop-step.frag"]
HLSL = harness.ROOT / "test" / "legalize" / "shaders" / "resources-in-structs.frag.hlsl"


def compile_with(command: list[str], output: Path, library: Path | None = None) -> Path:
    harness.run("env", *([f"LD_PRELOAD={library}"] if library else []), *command, "-o", output)
    return output


def commands() -> list[list[str]]:
    """Only for the compilers that are installed, and that link SPIRV-Tools-opt dynamically."""
    glslang = [harness.tool("glslang"), "-V", "--quiet", "--target-env", "vulkan1.2"]
    found = [[*glslang, "-Os", str(shader)] for shader in SHADERS] + [[*glslang, "-D", "-e", "main", str(HLSL)]]
    folders = [*(str(prefix / "bin") for prefix in harness.prefixes()), os.environ.get("PATH", "")]
    if glslc := shutil.which("glslc", path=os.pathsep.join(folders)):
        found += [[glslc, "--target-env=vulkan1.2", "-O", str(shader)] for shader in SHADERS]
    else:
        print("glslc is not installed, so only glslang is tried")
    return [command for command in found if "libSPIRV-Tools-opt" in harness.attempt("ldd", command[0]).stdout]


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--library", type=Path, required=True, help="libspirv-hone-compat.so")
    library = harness.parse_arguments(parser).library.resolve()
    runs = commands() or harness.skip("no installed compiler links SPIRV-Tools-opt dynamically")
    faults, pairs = [], []
    with harness.scratch_folder() as folder:
        for number, command in enumerate(runs):
            peers = compile_with(command, folder / f"{number}-peer.spv")
            ours = compile_with(command, folder / f"{number}-ours.spv", library)
            harness.validate(ours)
            # Only our writer's numbering is left as it is by our writer.
            harness.optimize(ours, folder / "again.spv", "--compact-ids")
            if ours.read_bytes() == peers.read_bytes() or ours.read_bytes() != (folder / "again.spv").read_bytes():
                faults.append(f"{' '.join(command)}: the output is not ours")
            pairs.append((peers, ours))
        for command, verdict in zip(runs, harness.compare_pairs(pairs), strict=True):
            print(f"{Path(command[0]).name} {Path(command[-1]).name}: {verdict}")
            if verdict.word != "same":
                faults.append(f"{' '.join(command)}: {verdict}")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
