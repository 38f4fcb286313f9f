"""What the Python tests share: finding tools, building and validating modules, and running them on a device."""

import argparse
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypeVar

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "test" / "cases"
BENCHMARK_SETS = ("glslang", "dxc", "slang", "rust-gpu", "vello", "vkfft", "coopmat")
LLAMA_SET = "llama.cpp"  # measured on request, and no part of the corpus's means
DEFAULT_TARGET = "vulkan1.2"
STAGES = (
    *("vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh"),
    *("rgen", "rint", "rahit", "rchit", "rmiss", "rcall"),
)  # the suffixes by which glslang knows them
SKIPPED = 77  # the exit status that CTest reports as a skip

Argument = str | Path
Item = TypeVar("Item")
Result = TypeVar("Result")


class ToolError(Exception):
    """A program failed. The message holds what it printed."""


def skip(reason: str) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


# Finding things


def prefixes() -> list[Path]:
    """Where tools are looked for before the system, in the order of external/find.cmake."""
    named = (os.environ.get("HONE_PREFIX"), ROOT / "external" / "prefix", os.environ.get("VULKAN_SDK"))
    return [Path(prefix) for prefix in named if prefix]


@functools.cache
def tool(name: str) -> str:
    """The path of an outside program. Skips the whole test if there is none."""
    names = ("glslang", "glslangValidator") if name == "glslang" else (name,)
    for folder in [*(prefix / "bin" for prefix in prefixes()), None]:
        for candidate in names:
            if path := shutil.which(candidate, path=folder):
                return path
    skip(f"{name} is not installed")


@functools.cache
def grammars() -> Path:
    """The folder of SPIRV-Headers' JSON grammars. Skips the whole test if there is none."""
    for prefix in [*prefixes(), Path("/usr/local"), Path("/usr")]:
        if (folder := prefix / "include" / "spirv" / "unified1").is_dir():
            return folder
    skip("SPIRV-Headers is not installed")


def program(name: str = "spirv-hone") -> Path:
    """The path of one of the project's own programs, in the folder given by --bin."""
    return Path(os.environ.get("HONE_BIN", ROOT / "build" / "bin")) / name


def corpus_path() -> Path:
    """The same as in external/find.cmake."""
    downloaded, beside = ROOT / "external" / "corpus", ROOT.parent / "shared" / "corpus"
    return Path(os.environ.get("HONE_CORPUS", beside if beside.is_dir() and not downloaded.is_dir() else downloaded))


def corpus() -> Path:
    """The folder of real shaders. Skips the whole test if there is none."""
    folder = corpus_path()
    if not folder.is_dir():
        skip(f"there is no corpus at {folder}: run external/download_corpus.py")
    return folder


def set_folder(name: str) -> Path:
    """A set of the corpus, or llama.cpp's kernels. Skips the whole test if it is not there."""
    if name != LLAMA_SET:
        return corpus() / name
    folder = ROOT / "external" / LLAMA_SET
    if not folder.is_dir():
        skip(f"there is no {folder}: run external/unpack-llama-kernels")
    return folder


def prefer_lavapipe() -> None:
    """Tests mean the same on every machine, so they run on lavapipe unless VK_DRIVER_FILES says otherwise."""
    os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "256")  # sets the size of a subgroup, which follows the processor
    for prefix in [*prefixes(), Path("/usr")]:
        for manifest in sorted(prefix.glob("share/vulkan/icd.d/lvp_icd*.json")):
            if json.loads(manifest.read_text())["ICD"]["api_version"] >= "1.4":
                os.environ.setdefault("VK_DRIVER_FILES", str(manifest))
                return


def use_radv() -> None:
    """Has `spirv-hone-check stats --gpu` compile with Mesa 25 or later. Skips the whole test if there is none."""
    for manifest in [ROOT / "external/radv/radeon_icd.json", *Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json")]:
        if manifest.exists() and json.loads(manifest.read_text())["ICD"]["api_version"] >= "1.4":
            # Lavapipe stays in the list: without --gpu or an AMD chip, RADV offers no device.
            others = os.environ.get("VK_DRIVER_FILES", "").split(os.pathsep)
            os.environ["VK_DRIVER_FILES"] = os.pathsep.join(filter(None, dict.fromkeys([*others, str(manifest)])))
            return
    skip("RADV from Mesa 25 or later is not installed")


def use_swiftshader() -> None:
    """Makes Chromium's SwiftShader the only driver. Skips the whole test if there is none."""
    manifest = Path("/usr/lib/chromium/vk_swiftshader_icd.json")
    if not manifest.exists():
        skip("SwiftShader, of Debian's chromium-common, is not installed")
    os.environ["VK_DRIVER_FILES"] = str(manifest)


def use_validation_layer() -> None:
    """Puts the Khronos validation layer before every driver. Skips the whole test if it is older than Vulkan 1.4."""
    for prefix in [*prefixes(), Path("/usr")]:
        manifest = prefix / "share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"
        if manifest.exists() and json.loads(manifest.read_text())["layer"]["api_version"] >= "1.4":
            os.environ["VK_LAYER_PATH"] = str(manifest.parent)
            os.environ["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation"
            os.environ["VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING"] = "false"
            return
    skip("the Khronos validation layer for Vulkan 1.4 is not installed")


# Starting a test


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser that knows --bin. Read it with parse_arguments()."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, default=program().parent, help="the folder that holds spirv-hone")
    return parser


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    arguments = parser.parse_args()
    os.environ["HONE_BIN"] = str(arguments.bin.resolve())
    prefer_lavapipe()
    return arguments


def unittest_main() -> None:
    """unittest.main() for a script that takes --bin."""
    parser = argument_parser(None)
    parser.add_argument("tests", nargs="*", help="the classes or methods to run")
    unittest.main(argv=[sys.argv[0], *parse_arguments(parser).tests])


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hone-") as folder:
        yield Path(folder)


def parallel_map(function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None) -> list[Result]:
    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        return list(pool.map(function, items))


# Running programs


def attempt(
    *command: Argument, timeout: float | None = 300, folder: Path | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a program and returns its status and text, whatever the status."""
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=timeout,
            cwd=folder,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{Path(command[0]).name} did not finish in {timeout} s") from None


def run(*command: Argument, timeout: float | None = 300) -> subprocess.CompletedProcess[str]:
    """Runs a program that must succeed."""
    done = attempt(*command, timeout=timeout)
    if done.returncode != 0:
        printed = (done.stdout + done.stderr).strip()
        raise ToolError(f"{Path(command[0]).name} exited with {done.returncode}: {printed}")
    return done


def build(source: Path, output: Path, *options: str, target: str = DEFAULT_TARGET) -> Path:
    """Assembles a .spvasm file, or compiles NAME.STAGE as GLSL, or NAME.STAGE.hlsl without legalizing it."""
    compiler = [tool("spirv-as")] if source.suffix == ".spvasm" else [tool("glslang"), "-V", "--quiet"]
    if source.suffix == ".hlsl":
        compiler += ["-D", "-Od", "-e", "main"]
    run(*compiler, "--target-env", target, *options, source, "-o", output)
    return output


def build_text(text: str, source: Path, *options: str, target: str = DEFAULT_TARGET) -> Path:
    """Writes `source` and builds it beside itself."""
    source.write_text(text)
    return build(source, source.with_suffix(".spv"), *options, target=target)


def validate(module: Path, *options: str, target: str | None = DEFAULT_TARGET) -> None:
    run(tool("spirv-val"), *(("--target-env", target) if target else ()), *options, module)


def disassemble(module: Path, *options: str) -> str:
    return run(tool("spirv-dis"), "--no-header", "--no-indent", *options, module).stdout


def optimize(module: Path, output: Path, *flags: str) -> str:
    """Runs spirv-hone with its verifier on after every pass, and returns its messages."""
    done = run(program(), *flags, "--validate-after-all", module, "-o", output, timeout=60)
    return done.stdout + done.stderr


# Running shaders


@dataclass(frozen=True)
class Verdict:
    word: str  # same, differs, unsupported, error or inconclusive
    detail: str

    @property
    def blames_device(self) -> bool:
        """The device cannot run the first module, whatever the second is."""
        return self.word == "unsupported" and (self.detail.startswith("A does not run") or " lacks " in self.detail)

    def __str__(self) -> str:
        return f"{self.word}: {self.detail}" if self.detail else self.word


def compare(before: Path, after: Path, *options: str) -> dict[str, Verdict]:
    """Executes two modules, or two folders of them, and gives the verdicts by name. Folders share one driver start."""
    done = attempt(program("spirv-hone-check"), "compare", before, after, *options, timeout=None)
    lines = re.findall(r"^(same|differs|unsupported|error) (\S+?)(?:: (.*))?$", done.stdout, re.MULTILINE)
    if not lines or "Validation Error" in done.stdout + done.stderr:
        raise ToolError(f"spirv-hone-check exited with {done.returncode}: {done.stdout}{done.stderr}")
    return {name: Verdict(word, detail) for word, name, detail in lines}


def compare_pairs(pairs: Sequence[tuple[Path, Path]], *options: str) -> list[Verdict]:
    """compare() for modules that lie anywhere."""
    if not pairs:
        return []
    with scratch_folder() as folder:
        for side, name in enumerate("ab"):
            (folder / name).mkdir()
            for index, pair in enumerate(pairs):
                shutil.copyfile(pair[side], folder / name / f"{index:06}.spv")
        verdicts = compare(folder / "a", folder / "b", *options)
    return [verdicts[f"{index:06}.spv"] for index in range(len(pairs))]


def interpret(before: Path, after: Path, *options: str) -> Verdict:
    """Has the interpreter judge a module by its original."""
    done = attempt(program("spirv-interpret"), *options, before, after)
    if not done.stdout:
        raise ToolError(f"spirv-interpret exited with {done.returncode}: {done.stderr}")
    word, _, detail = done.stdout.strip().partition(": ")
    return Verdict(word, detail)


def execute(module: Path, *options: str) -> dict[str, str]:
    """Runs a module on zeroed buffers, and gives what it wrote by resource: {"buffer 0.0": "000007e4 ..."}."""
    lines = run(program("spirv-hone-check"), "run", module, *options).stdout.splitlines()
    return {name: words.strip() for name, _, words in (line.partition(":") for line in lines)}
