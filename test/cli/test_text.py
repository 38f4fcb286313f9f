"""What the program does with SPIRV-Tools: validation and assembly text."""

import os
import shlex
import tempfile
import unittest
from pathlib import Path

from fixture import ProgramTest, compiled, harness, main, sample

SCALAR_LAYOUT = """#version 450
    #extension GL_EXT_scalar_block_layout : require
    layout(binding = 0, scalar) buffer Data { vec3 a; vec3 b; };
    void main() { a = b; }"""


class WithTools(ProgramTest):
    def setUp(self):
        super().setUp()
        folder = str(Path(harness.tool("spirv-val")).parent)
        if folder not in os.environ["PATH"].split(os.pathsep):
            os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]

    def test_validation_follows_the_target_and_the_layout_flags(self):
        self.write("in.spv", compiled(SCALAR_LAYOUT))
        run = ["-O", "--target-env=vulkan1.2", "in.spv", "-o", "out.spv"]
        self.refuses(["--validate", *run], "in.spv: the input is not valid: ", "layout rules")
        self.assertEqual(self.files_in(), ["in.spv"])
        for way_out in ("--scalar-block-layout", "--skip-block-layout", "--skip-validation"):
            self.succeeds("--validate", way_out, *run)
        self.succeeds("--validate", "in.spv")

    def test_what_the_verifier_refuses_does_not_reach_the_validator(self):
        """SPIRV-Tools throws an exception on this module."""
        source = harness.ROOT / "test" / "fuzz" / "difference-of-bools.spvasm"
        self.refuses(["--validate", source], "OpPtrDiff", "needs a pointer")

    def test_the_output_is_validated_too(self):
        """The struct's padding grows over the next member."""
        source = """#version 450
            layout(constant_id = 0) const uint COUNT = 1;
            struct Padded { uvec4 head; uint tail[COUNT]; };
            layout(binding = 0) buffer Data { Padded first; layout(offset = 40) uint second; };
            void main() { second = first.tail[0]; }"""
        self.write("in.spv", compiled(source))
        run = ["--validate", "--target-env=vulkan1.2", "in.spv", "-o", "-"]
        self.refuses(["--specialize", "COUNT=5", *run], "in.spv: the output is not valid: ", "overlaps")

    def test_text_goes_there_and_back(self):
        text = self.output("-S", "in.spv")
        self.assertIn(b"; Version: 1.5\n", text)
        self.assertIn(b"OpEntryPoint GLCompute %main", text)
        self.write("in.spvasm", text)
        module = self.output("in.spvasm")
        self.assertEqual((module[:8], len(module)), (sample()[:8], len(sample())))
        untidy = b"\xef\xbb\xbf\r\n" + text.rstrip().replace(b"OpReturn\n", b"OpReturn ; done\n\n").replace(
            b"\n", b"\r\n"
        )
        self.assertEqual(self.output(stdin=untidy), module)

    def test_text_without_a_version_takes_that_of_the_target(self):
        self.write("in.spvasm", self.output("-S", "in.spv").replace(b"Version", b"Edition"))
        self.assertEqual(self.output("in.spvasm")[5], 6)
        self.assertEqual(self.output("--target-env=spv1.4", "in.spvasm")[5], 4)

    def test_a_fault_in_text_has_its_line(self):
        self.write("bad.spvasm", "OpCapability Shader\r\n\r\nOpNonsense\r\n")
        self.refuses(["bad.spvasm", "-o", "-"], "bad.spvasm:3:1: ", "OpNonsense")

    def test_a_batch_renames_what_changes_form(self):
        self.write("other.spv", sample())
        self.succeeds("-S", "-j2", "--validate", "in.spv", "other.spv", "--out-dir", "text")
        self.succeeds("-j2", "text/in.spvasm", "text/other.spvasm", "--out-dir", "binary")
        self.assertEqual(self.files_in("binary"), ["in.spv", "other.spv"])


@unittest.skipIf(os.name == "nt", "the programs are not used on Windows")
class WithProgramsAlone(WithTools):
    """As with Debian's package: no library stands beside the programs."""

    def setUp(self):
        super().setUp()
        tools = tempfile.TemporaryDirectory(prefix="hone-")
        self.addCleanup(tools.cleanup)
        self.path = Path(tools.name) / "bin"
        self.path.mkdir()
        for name in ("spirv-val", "spirv-as", "spirv-dis"):
            (self.path / name).write_text(f'#!/bin/sh\nexec {shlex.quote(str(harness.tool(name)))} "$@"\n')
            (self.path / name).chmod(0o755)

    def attempt(self, *arguments, **options):
        return super().attempt(*arguments, env={"PATH": str(self.path)}, **options)


class WithoutTools(ProgramTest):
    def test_it_says_what_to_install(self):
        environment = {"PATH": str(self.folder)}
        if self.attempt("--validate", "in.spv", env=environment).returncode == 0:
            self.skipTest("SPIRV-Tools is among the system's libraries")
        self.write("in.spvasm", "OpCapability Shader")
        for arguments in (["--validate", "in.spv"], ["-S", "in.spv"], ["in.spvasm"]):
            self.refuses([*arguments, "-o", "-"], "needs SPIRV-Tools", "Install", env=environment)

    def test_a_named_library_is_the_only_one_tried_and_the_rest_works(self):
        environment = {**os.environ, "SPIRV_HONE_TOOLS_LIBRARY": str(self.folder / "none.so")}
        self.refuses(["--validate", "in.spv"], "needs SPIRV-Tools", "none.so", env=environment)
        self.succeeds("-O", "--validate-after-all", "in.spv", "-o", "-", env=environment)


if __name__ == "__main__":
    main()
