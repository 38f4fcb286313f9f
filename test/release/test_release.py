"""What worked with release 1.0.0 still does: its header, the flags that it documented, and its JSON members."""

import json
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

from fixture import ProgramTest, compiled, harness, main

# The flags that the library takes. Those of the program alone are in the tests below.
FLAGS = (Path(__file__).parent / "1.0.0" / "flags.txt").read_text().splitlines()

VERTEX = """#version 450
layout(location = 0) out float shade;
layout(location = 1) out float unread;
void main() { shade = 1.0; unread = 2.0; }
"""
FRAGMENT = """#version 450
layout(location = 0) in float shade;
layout(location = 0) out vec4 color;
void main() { color = vec4(shade); }
"""


class Release(ProgramTest):
    def setUp(self):
        super().setUp()
        # SPIR-V 1.0 suits every target environment.
        self.sample = self.folder / "in.spv"
        harness.build(harness.ROOT / "test" / "api" / "sample.comp", self.sample, target="vulkan1.0")
        self.stages = [
            self.write("vertex.spv", compiled(VERTEX, stage="vert")),
            self.write("fragment.spv", compiled(FRAGMENT, stage="frag")),
        ]

    def test_a_program_built_against_its_header(self):
        harness.run(harness.program("release-client"), self.sample, *self.stages, *FLAGS)

    def test_each_flag_alone_and_after_a_recipe(self):
        outputs = {self.output(*recipe, flag, "in.spv") for flag in FLAGS for recipe in ((), ("-O",))}
        for output in outputs:
            harness.validate(self.write("out.spv", output), target="vulkan1.0")

    def test_values_as_separate_arguments(self):
        for flag, value in (("--specialize", "COUNT=4"), ("--set-spec-const-default-value", "0:4 1:true")):
            self.assertEqual(self.output(flag, value, "in.spv"), self.output(f"{flag}={value}", "in.spv"))
        trimmed = self.output("--next-stage", "fragment.spv", "vertex.spv")
        self.assertLess(len(trimmed), len(self.read("vertex.spv")))

    def test_the_ways_in_and_out(self):
        os.environ["PATH"] = os.pathsep.join((str(Path(harness.tool("spirv-val")).parent), os.environ["PATH"]))
        expected = self.output("-O", "in.spv")
        self.write("flags.cfg", "-O # for speed\n")
        self.write("in.spvasm", self.output("-S", "in.spv"))
        for arguments in (["-Oconfig=flags.cfg"], ["@flags.cfg"], ["-O", "--validate"]):
            self.assertEqual(self.output(*arguments, "in.spv"), expected)
        self.assertEqual(self.output("-O", "-", stdin=self.read("in.spv")), expected)
        self.assertEqual(self.succeeds("-O", "-o", "-", "--", "in.spv").stdout, expected)
        self.succeeds("--validate", "in.spvasm")
        self.succeeds("--dot=graph.dot", "in.spv")
        self.assertIn(b"digraph", self.read("graph.dot"))
        for flag in ("-h", "--help", "--version"):
            self.assertIn(b"spirv-hone", self.succeeds(flag).stdout)

    def test_the_members_of_the_report(self):
        self.write("bad.spv", "neither binary nor assembly")
        self.refuses(["-O", "bad.spv", "in.spv", "--out-dir", "out", "-j", "2", "--report", "report.json"])
        report = json.loads(self.read("report.json"))
        bad, good = report["files"]
        figures = {"bytes_before", "bytes_after", "seconds"}
        self.assertLessEqual({"input", "output", "status", *figures}, set(good))
        self.assertLessEqual({"files", "failed", *figures}, set(report["summary"]))
        self.assertEqual((bad["status"], good["status"], bool(bad["message"])), ("failed", "ok", True))

    def test_the_members_of_a_remark(self):
        harness.build(harness.ROOT / "test" / "api" / "sample.comp", self.sample, "-g")
        printed = self.succeeds("-O", "--remarks=json", "in.spv", "--out-dir", "out").stderr
        (loop,) = [json.loads(line) for line in printed.splitlines() if line.startswith(b"{")]
        self.assertLessEqual({"module", "file", "line", "function", "id", "remarks"}, set(loop))
        remarks = [(remark["pass"], remark["applied"], bool(remark["message"])) for remark in loop["remarks"]]
        self.assertIn(("unroll", False, True), remarks)


if __name__ == "__main__":
    main()
