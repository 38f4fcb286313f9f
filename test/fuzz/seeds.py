"""Builds the modules that fuzzing starts from."""

from pathlib import Path

import harness
from expectations import read_header
from run_cases import SUFFIXES

HERE = Path(__file__).resolve().parent


def build_seed(source: Path, folder: Path) -> list[Path]:
    """GLSL also gives a second module, which has the phis that glslang never writes."""
    module = folder / f"{source.parent.name}-{source.name}.spv"
    with_phis = module.with_suffix(".ssa.spv")
    if not module.exists() or module.stat().st_mtime < source.stat().st_mtime:
        header = read_header(source)
        harness.build(source, module, *header.build_options, target=header.target)
        harness.validate(module, *header.validate_options, target=header.target)
        if source.suffix != ".spvasm":
            passes = ("--ssa-rewrite", "--eliminate-dead-code-aggressive")
            harness.attempt(harness.tool("spirv-opt"), *passes, module, "-o", with_phis)
    return [path for path in (module, with_phis) if path.exists()]


def build_seeds(sources: list[Path], folder: Path) -> list[Path]:
    files = [path for source in sources for path in sorted(source.rglob("*")) if path.suffix in SUFFIXES]
    return [module for file in files for module in build_seed(file, folder)]
