"""What the layer's tests and its benchmark share: turning it on for one program, and reading its log."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import harness

NAME = "VK_LAYER_SPIRV_HONE_optimizer"
MANIFESTS = "share/vulkan/explicit_layer.d"


def enabled(prefix: Path | None = None, **settings: harness.Argument) -> dict[str, str]:
    """The variables that put the layer above those that are on already. `dump=F` stands for SPIRV_HONE_DUMP=F."""
    folder = (prefix or harness.program().parents[1]) / MANIFESTS
    if not any(folder.glob("*.json")):
        harness.skip("the Vulkan layer is not built")
    lists = {"VK_LAYER_PATH": str(folder), "VK_INSTANCE_LAYERS": NAME}
    variables = {name: os.pathsep.join(filter(None, [first, os.environ.get(name)])) for name, first in lists.items()}
    return variables | {f"SPIRV_HONE_{name.upper()}": str(value) for name, value in settings.items()}


def attempt(
    variables: Mapping[str, str], *command: harness.Argument, timeout: float | None = 300
) -> subprocess.CompletedProcess[str]:
    """harness.attempt() with more variables in the environment."""
    return harness.attempt("env", *(f"{name}={value}" for name, value in variables.items()), *command, timeout=timeout)


@dataclass(frozen=True)
class Line:
    shader: str  # its hash, or "" if the line is about none
    text: str

    @property
    def is_optimized(self) -> bool:
        return self.text.startswith("optimized")

    @property
    def is_problem(self) -> bool:
        return not self.text.startswith(("optimized", "left alone"))


def read_log(text: str) -> list[Line]:
    return [Line(*found) for found in re.findall(r"^spirv-hone: (?:([0-9a-f]{16}): )?(.*)$", text, re.MULTILINE)]
