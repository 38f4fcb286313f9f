#!/usr/bin/env python3
"""Checks that includes point one way: a file may include its own layer and those below it."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "source"

# From the bottom up. Layers on one level may not include each other.
LAYERS = "support grammar ir analysis report reduce pass pipeline api"
LEVELS = (*((layer,) for layer in LAYERS.split()), ("tool", "compat"), ("layer",))
HEIGHTS = {layer: height for height, level in enumerate(LEVELS) for layer in level}


def may_include(layer: str, other: str) -> bool:
    """The loader and the writer stand beside the optimizer proper: on the IR, and under the API."""
    if other == layer:
        return True
    if layer == "layer":  # the Vulkan layer has only the public API, and the programs' view of the system
        return other == "tool"
    if layer == "binary":
        return HEIGHTS[other] <= HEIGHTS["ir"]
    if other == "binary":
        return HEIGHTS[layer] >= HEIGHTS["api"]
    return HEIGHTS[other] < HEIGHTS[layer]


def main() -> int:
    faults = []
    for path in sorted(SOURCE.rglob("*.[ch]*")):
        if path.suffix not in (".c", ".h", ".cpp", ".hpp"):
            continue
        layer = path.relative_to(SOURCE).parts[0]
        for other in re.findall(r'^#include "([\w.]+)/', path.read_text(), re.MULTILINE):
            if other == ".." or ((SOURCE / other).is_dir() and not may_include(layer, other)):
                faults.append(f"{path}: {layer} may not include {other}/")
    print("\n".join(faults) or "includes point one way")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
