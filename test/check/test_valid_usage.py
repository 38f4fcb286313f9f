"""spirv-hone-check breaks no rule of Vulkan that the Khronos validation layer knows."""

import os
import re
import sys
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from test_check import BUFFER, DIFFERENT, EQUIVALENT, CheckTest, check

SHADERS = Path(__file__).parent / "valid_usage"


class ValidUsage(CheckTest):
    """harness.compare() fails on any message of the layer."""

    @classmethod
    def setUpClass(cls):
        harness.use_validation_layer()

    def test_the_layer_is_listening(self):
        block = "layout(binding = 1, scalar) buffer B { float x; vec4 y; };"
        module = self.build("a.comp", f"#extension GL_EXT_scalar_block_layout : require\n{BUFFER}{block}", "y.x = x;")
        overlapping = harness.disassemble(module).replace("%B 1 Offset 4", "%B 1 Offset 0")
        invalid = harness.build_text(overlapping, self.folder / "invalid.spvasm")
        with self.assertRaisesRegex(harness.ToolError, "VUID-VkShaderModuleCreateInfo-pCode"):
            harness.compare(invalid, invalid, "--rounds=1")

    def test_shaders_that_need_care(self):
        sources = sorted(SHADERS.iterdir())
        modules = harness.parallel_map(
            lambda source: harness.build(source, self.folder / f"{source.name}.spv"), sources
        )
        verdicts = harness.compare(self.folder, self.folder, "--rounds=2", "-j2")
        for source, module in zip(sources, modules, strict=True):
            with self.subTest(source.name):
                stated = re.findall(r"^// verdict: (.*)", source.read_text(), re.MULTILINE)[0]
                self.assertRegex(str(verdicts[module.name]), f"^{stated}$")

    def test_every_stage_and_resource(self):
        self.assert_all(harness.compare(*self.build_pairs(DIFFERENT), "-j2", "--exact"), DIFFERENT, "differs")

    def test_every_instrumented_copy(self):
        self.assert_all(harness.compare(*self.build_pairs(EQUIVALENT), "-j2", "--rounds=2"), EQUIVALENT, "same")

    def test_the_low_limits_of_swiftshader(self):
        array = BUFFER + "layout(binding = 1) uniform U { uint w; } blocks[%d];"
        for length in (4, 99):
            self.build(f"{length}.comp", array % length, "u[T] = blocks[u[0] & 3u].w + 99u;")
        with mock.patch.dict(os.environ):
            harness.use_swiftshader()
            verdicts = harness.compare(self.folder, self.folder, "--rounds=1")
        self.assertEqual(str(verdicts["4.spv"]), "same")
        self.assertRegex(str(verdicts["99.spv"]), "^unsupported: SwiftShader .* lacks that many descriptors")

    def test_stats(self):
        harness.use_radv()
        stages = {name: row for name, row in DIFFERENT.items() if not name.endswith((".comp", ".frag"))}
        done = check("stats", "--gpu", "navi31", "--lines", *self.build_pairs(stages))
        self.assertEqual([line.split("\t")[0] for line in done.stdout.splitlines()], ["stats"] * len(stages), done)


if __name__ == "__main__":
    harness.unittest_main()
