#!/usr/bin/env python3
"""Optimizes the corpus with -O and -Os, and checks on a device that every module still computes the same."""

import os
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

SETS = (*harness.BENCHMARK_SETS, "reflect", "assembly")
FRONT_ENDS, LEAST_EXECUTED = ("glslang", "dxc", "slang"), 800
SAMPLE_STRIDE, SAMPLE_BYTES = 23, 8000
ENDLESS = re.compile("irradiancecube|prefilterenvmap|collatz|computeheadless")  # on some inputs; each costs timeouts
LLAMA_ITERATIONS = 4096  # most of those kernels are endless on some inputs

# The defaults of these kernels describe no problem at all. Give them a 64-point transform, and 8x8 matrices.
SPECIALIZATIONS = {
    "vkfft": "1=8 2=8 3=1 4=64 9=64 14=64 18=64 19=1 20=64 21=64 22=2 23=8 24=8"
    " 31=1 32=32768 33=1 34=32768 35=1 36=32768",
    "coopmat": "0=8 1=8 2=8 3=32 4=32 5=16 6=32 7=32 8=32 9=32 10=32 14=16 15=32 16=32 17=16 18=64 21=8",
}


def gather(name: str, folder: Path, *, is_sample: bool) -> None:
    """Puts the set's modules in a folder. The sample leaves out large ones, which compile slowly."""
    folder.mkdir(parents=True)
    sources = sorted(harness.set_folder(name).iterdir())
    if is_sample:
        sources = [source for source in sources if source.stat().st_size < SAMPLE_BYTES]
        sources = [source for source in sources if not ENDLESS.search(source.name)][::SAMPLE_STRIDE]
    for source in sources:
        if source.suffix == ".spv":
            shutil.copyfile(source, folder / source.name)
        elif version := re.search(r"^; Version: (\S+)", source.read_text(), re.MULTILINE):
            harness.build(source, folder / f"{source.stem}.spv", target=f"spv{version[1]}")


def check_set(name: str, before: Path, after: Path, flag: str, *, is_verbose: bool) -> Counter[str]:
    harness.run(harness.program(), flag, before, "--out-dir", after)
    options = [f"--specialize={value}" for value in SPECIALIZATIONS.get(name, "").split()]
    if name == harness.LLAMA_SET:
        options.append(f"--max-iterations={LLAMA_ITERATIONS}")
    verdicts = harness.compare(before, after, f"-j{os.cpu_count()}", *options)
    for module, verdict in verdicts.items():
        if verdict.word in {"differs", "error"} or (is_verbose and verdict.detail):
            print(f"  {name}/{module} {verdict}")
    counts = Counter(verdict.word for verdict in verdicts.values())
    print(f"{name} {flag}: " + ", ".join(f"{count} {word}" for word, count in sorted(counts.items())), flush=True)
    return counts


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("sets", nargs="*", help=f"{harness.LLAMA_SET}, or by default all of {', '.join(SETS)}")
    parser.add_argument("--sample", action="store_true", help="only a fixed sample of the benchmark sets")
    parser.add_argument("--only", choices=("O", "Os"), help="only one of the two recipes")
    parser.add_argument("--verbose", action="store_true", help="also say why a module was not, or not wholly, run")
    arguments = harness.parse_arguments(parser)
    names = arguments.sets or ((*FRONT_ENDS, "rust-gpu", "vello") if arguments.sample else SETS)
    is_fine = True
    with harness.scratch_folder() as folder:
        for name in names:
            gather(name, folder / name, is_sample=arguments.sample)
        for flag in [f"-{arguments.only}"] if arguments.only else ["-O", "-Os"]:
            counts = {
                name: check_set(name, folder / name, folder / (name + flag), flag, is_verbose=arguments.verbose)
                for name in names
            }
            total = sum(counts.values(), Counter[str]())
            is_fine &= total["same"] > 0 and not total["differs"] and not total["error"]
            if counts.keys() >= set(FRONT_ENDS):
                front = sum((counts[name] for name in FRONT_ENDS), Counter[str]())
                needed = front.total() * 3 // 4 if arguments.sample else LEAST_EXECUTED
                print(f"{', '.join(FRONT_ENDS)} {flag}: {front['same']} of {front.total()} same; {needed} must be")
                is_fine &= front["same"] >= needed
    return 0 if is_fine else 1


if __name__ == "__main__":
    sys.exit(main())
