"""Compilers that were built against SPIRV-Tools-opt run on our optimizer when the stand-in is preloaded.

Whatever a compiler makes valid with its own optimizer has to be valid with ours, and to compute the same.
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

SHADERS = [harness.CASES / "wins" / "reduce-cascade.comp", harness.CASES / "traps" / "discard-in-loop-step.frag"]
HLSL = sorted((harness.ROOT / "test" / "legalize" / "shaders").glob("*.hlsl"))
OLDER_GLSLANGS = sorted(harness.ROOT.glob("external/glslang-*/bin/glslang"))


def preloads(compiler: str, library: Path) -> str:
    """A compiler keeps the core library of its own version."""
    lines = harness.run("ldd", compiler).stdout.splitlines()
    return " ".join([*(line.split()[2] for line in lines if "libSPIRV-Tools.so" in line), str(library)])


def commands() -> list[list[str]]:
    """Only for the compilers that are installed, and that link SPIRV-Tools-opt dynamically."""
    found = []
    for program in (harness.tool("glslang"), *map(str, OLDER_GLSLANGS)):
        glslang = [program, "-V", "--quiet", "--target-env", "vulkan1.2"]
        found += [[*glslang, "-Os", str(shader)] for shader in SHADERS]
        found += [[*glslang, "-D", "-e", "main", str(shader)] for shader in HLSL]
    folders = [*(str(prefix / "bin") for prefix in harness.prefixes()), os.environ.get("PATH", "")]
    if glslc := shutil.which("glslc", path=os.pathsep.join(folders)):
        found += [
            [glslc, "--target-env=vulkan1.2", level, str(shader)] for shader in SHADERS for level in ("-O", "-Os")
        ]
    else:
        print("glslc is not installed, so only glslang is tried")
    return [command for command in found if "libSPIRV-Tools-opt" in harness.attempt("ldd", command[0]).stdout]


def sorted_words(module: Path) -> list[int]:
    """Loading a module may change the order of a phi's inputs."""
    return sorted(memoryview(module.read_bytes()).cast("I"))


def compile_both_ways(command: list[str], library: Path, output: Path) -> tuple[Path, Path] | str | None:
    """The compiler's own output and ours, or a fault, or None if its own is not valid."""
    peers, ours, again = (output.with_suffix(f".{side}.spv") for side in ("peer", "ours", "again"))
    try:
        harness.run(*command, "-o", peers)
        harness.validate(peers)
    except harness.ToolError:
        return None
    try:
        harness.run("env", f"LD_PRELOAD={preloads(command[0], library)}", *command, "-o", ours)
        harness.validate(ours)
    except harness.ToolError as error:
        return str(error)
    # Only our writer's numbering is left as it is by our writer.
    harness.optimize(ours, again, "--compact-ids")
    is_ours = sorted_words(ours) == sorted_words(again) != sorted_words(peers)
    return (peers, ours) if is_ours else "the output is not ours"


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--library", type=Path, required=True, help="libspirv-hone-compat.so")
    library = harness.parse_arguments(parser).library.resolve()
    runs = commands() or harness.skip("no installed compiler links SPIRV-Tools-opt dynamically")
    with harness.scratch_folder() as folder:
        results = harness.parallel_map(lambda n: compile_both_ways(runs[n], library, folder / str(n)), range(len(runs)))
        by_command = {" ".join(command): result for command, result in zip(runs, results, strict=True)}
        faults = [f"{command}: {result}" for command, result in by_command.items() if isinstance(result, str)]
        pairs = {command: result for command, result in by_command.items() if isinstance(result, tuple)}
        verdicts = dict(zip(pairs, harness.compare_pairs(list(pairs.values())), strict=True))
    faults += [f"{command}: {v}" for command, v in verdicts.items() if v.word != "same" and not v.blames_device]
    for compiler in dict.fromkeys(command[0] for command in runs):
        same = sum(verdict.word == "same" for command, verdict in verdicts.items() if command.startswith(compiler))
        print(f"{compiler}: {same} shaders compute the same")
        if same < len(SHADERS):
            faults.append(f"{compiler} compiled too little")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
