"""What the tests of timing and tuning share: a folder with the client's shaders, in which they run."""

import os
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))
import harness
from layer import layer_harness

__all__ = ["ClientTest", "client", "harness", "layer_harness"]

SHADERS = Path(__file__).resolve().parent / "shaders"
HEAD = "#version 450\n#extension GL_EXT_control_flow_attributes : require\n"


def client(*arguments):
    return [harness.program("test-tune-client"), *map(str, arguments)]


class ClientTest(unittest.TestCase):
    shaders: tuple[str, ...] = ()

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="hone-")
        cls.addClassCleanup(folder.cleanup)
        cls.addClassCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)
        harness.build(SHADERS / "cover.vert", Path("cover.vert.spv"))
        for name in cls.shaders:
            text = HEAD + (SHADERS / f"{name}.glsl").read_text() + (SHADERS / "main.glsl").read_text()
            for stage, options in (("comp", []), ("frag", ["-DFRAGMENT"])):
                harness.build_text(text, Path(f"{name}.{stage}"), *options).rename(f"{name}.{stage}.spv")
