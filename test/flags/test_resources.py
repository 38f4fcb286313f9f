"""The flags that renumber bindings and offsets as spirv-opt does, split varyings, or choose an entry point."""

import re
import sys
import unittest
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

SPARSE = """#version 450
struct Inner { vec2 a; float b; };
layout(binding = 0, std140) buffer Sparse {
    layout(offset = 16) float a;
    layout(offset = 64) vec3 b;
    layout(offset = 96) float c;
    layout(offset = 128) vec2 d;
    layout(offset = 256) dvec4 e;
    layout(offset = 384) vec4 f[2];
    layout(offset = 512) Inner g;
    layout(offset = 640) float h;
    MORE
};
void main() { a = h; }
"""

COMBINED = """#version 450
layout(set = 0, binding = 0) uniform sampler2D first;
layout(set = 0, binding = 1) uniform Scale { vec4 scale; } block;
layout(set = 0, binding = 2) uniform sampler2D second[2];
layout(set = 0, binding = 3) uniform sampler2D unused;
layout(set = 0, binding = 9) uniform sampler2D far;
layout(set = 1, binding = 0) uniform sampler2D other;
layout(location = 0) out vec4 colour;
void main() {
    colour = block.scale * texture(first, vec2(0)) + texture(second[1], vec2(0)) + texture(far, vec2(0)) +
             texelFetch(other, ivec2(0), 0);
}
"""

VERTEX = """#version 450
layout(binding = 0) uniform Shared { vec4 tint; } both;
layout(binding = 1) uniform Camera { mat4 view; } camera;
layout(location = 0) in vec4 position;
vec4 project(vec4 p) { return camera.view * p; }
void main() { gl_Position = project(position) * both.tint; }
"""

FRAGMENT = """#version 450
layout(binding = 0) uniform Shared { vec4 tint; } both;
layout(binding = 0) uniform sampler2D clashing;
layout(location = 0) in vec4 unread;
layout(location = 0) out vec4 colour;
void main() { colour = both.tint + texture(clashing, vec2(0)); }
"""


def offsets(text: str) -> list[int]:
    return [int(offset) for _, offset in sorted(re.findall(r"%Sparse (\d) Offset (\d+)", text))]


def bindings(text: str) -> dict[str, int]:
    return {name: int(number) for name, number in re.findall(r"OpDecorate %(\w+) Binding (\d+)", text)}


class WithFolder(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(harness.scratch_folder())
        self.output = self.folder / "out.spv"

    def ours(self, module: Path, *flags: str, target: str = harness.DEFAULT_TARGET) -> str:
        harness.optimize(module, self.output, *flags)
        harness.validate(self.output, "--scalar-block-layout", target=target)
        return harness.disassemble(self.output)

    def theirs(self, module: Path, *flags: str) -> str:
        harness.run(harness.tool("spirv-opt"), *flags, module, "-o", self.output)
        return harness.disassemble(self.output)

    def linked(self, fragment: str, target: str = harness.DEFAULT_TARGET) -> Path:
        stages = [
            harness.build_text(text, self.folder / file, "-e", name, "--sep", "main", target=target)
            for text, file, name in ((VERTEX, "a.vert", "vs"), (fragment, "b.frag", "ps"))
        ]
        harness.run(harness.tool("spirv-link"), "--target-env", target, *stages, "-o", self.folder / "both.spv")
        return self.folder / "both.spv"


class StructPacking(WithFolder):
    def sparse(self, more: str = "") -> Path:
        return harness.build_text(SPARSE.replace("MORE", more), self.folder / "sparse.comp")

    def test_offsets_are_those_of_spirv_opt(self) -> None:
        module = self.sparse()
        for rule in ("std140", "std140EnhancedLayout", "std430", "hlslCbuffer", "hlslCbufferPackOffset"):
            flag = f"--struct-packing=Sparse:{rule}"
            self.assertEqual(offsets(self.ours(module, flag)), offsets(self.theirs(module, flag)), rule)

    def test_scalar_rules(self) -> None:
        text = self.ours(self.sparse(), "--struct-packing=Sparse:scalar")
        self.assertEqual(offsets(text), [0, 4, 16, 20, 32, 64, 96, 108])

    def test_a_declared_stride_keeps_its_room(self) -> None:
        module = self.sparse("layout(offset = 656) float i[3]; layout(offset = 800) float j;")
        for rule, last in (("std140", [160, 208]), ("hlslCbuffer", [160, 196]), ("scalar", [112, 148])):
            self.assertEqual(offsets(self.ours(module, f"--struct-packing=Sparse:{rule}"))[-2:], last, rule)

    def test_a_matrix_takes_the_room_of_its_columns_or_rows(self) -> None:
        for order, size in (("column_major", 32), ("row_major", 64)):
            module = self.sparse(f"layout(offset = 656, {order}) mat2x4 i; layout(offset = 800) float j;")
            self.assertEqual(offsets(self.ours(module, "--struct-packing=Sparse:std140"))[-2:], [160, 160 + size])

    def test_mistakes_are_named(self) -> None:
        tight = "#version 450\nlayout(binding = 0) buffer Tight { float a; float b[2]; };\nvoid main() { a = b[1]; }"
        module = harness.build_text(tight, self.folder / "tight.comp")
        for value, message in (
            ("Tight:std140", "member 1 would move up from offset 4 to 16"),
            ("Tigh:std430", "no struct has that name"),
            ("Tight:std999", "takes NAME:RULE"),
            ("Tight", "takes NAME:RULE"),
        ):
            with self.assertRaisesRegex(harness.ToolError, message):
                self.ours(module, f"--struct-packing={value}")


class Bindings(WithFolder):
    def test_split_samplers_get_the_bindings_of_spirv_opt(self) -> None:
        module = harness.build_text(COMBINED, self.folder / "combined.frag")
        flags = ("--split-combined-image-sampler", "--resolve-binding-conflicts")
        found = bindings(self.ours(module, *flags))
        self.assertEqual(found, bindings(self.theirs(module, *flags)))
        self.assertEqual((found["first_sampler"], found["second_sampler"], found["far_image"]), (1, 4, 9))

    def test_resources_of_two_entry_points_do_not_conflict(self) -> None:
        module = self.linked(FRAGMENT)
        found = bindings(self.ours(module, "--resolve-binding-conflicts"))
        self.assertEqual(found, bindings(self.theirs(module, "--resolve-binding-conflicts")))
        self.assertEqual(sorted(found.values()), [0, 0, 1, 1])

    def test_combining_undoes_splitting(self) -> None:
        module = harness.build_text(COMBINED, self.folder / "combined.frag")
        text = self.ours(module, "--split-combined-image-sampler", "--convert-to-sampled-image", "0:0 0:2 0:3  0:9 1:0")
        self.assertNotIn("_sampler", text)
        self.assertEqual([verdict.word for verdict in harness.compare_pairs([(module, self.output)])], ["same"])

    def test_a_bad_list_of_bindings_is_refused(self) -> None:
        module = harness.build_text(COMBINED, self.folder / "combined.frag")
        for value in ("", "0", "0:", "0:1,0:2", "0:99999999999"):
            with self.assertRaisesRegex(harness.ToolError, "each SET:BINDING"):
                self.ours(module, f"--convert-to-sampled-image={value}")


class Varyings(WithFolder):
    def test_the_parts_put_out_what_the_whole_did(self) -> None:
        module = harness.build(harness.CASES / "pass" / "interface" / "split-varyings.vert", self.folder / "in.spv")
        before = harness.execute(module, "--seed", "1")
        for flags in ([], ["-O"]):
            self.assertNotIn("%turns =", self.ours(module, *flags, "--interface-variable-scalar-replacement"))
            self.assertEqual(harness.execute(self.output, "--seed", "1"), before)


class InitializedImages(WithFolder):
    """spirv-val rejects these, and our verifier lets them pass. They must not end in an internal error."""

    TEXT = """OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpDecorate %variable DescriptorSet 0
OpDecorate %variable Binding 0
%float = OpTypeFloat 32
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%combined = OpTypeSampledImage %image
%pointer = OpTypePointer UniformConstant {0}
%nothing = OpUndef {0}
%variable = OpVariable %pointer UniformConstant %nothing
"""

    def build(self, type_name: str) -> Path:
        return harness.build_text(self.TEXT.format(type_name), self.folder / "a.spvasm", target="spv1.3")

    def test_splitting_is_refused(self) -> None:
        with self.assertRaisesRegex(harness.ToolError, "cannot split .* through OpVariable"):
            self.ours(self.build("%combined"), "--split-combined-image-sampler", target="spv1.3")

    def test_combining_leaves_the_image(self) -> None:
        harness.optimize(self.build("%image"), self.output, "--convert-to-sampled-image=0:0")
        self.assertEqual(harness.disassemble(self.output).count("OpTypePointer"), 1)


class EntryPoint(WithFolder):
    def test_the_other_stage_goes_with_all_that_only_it_needs(self) -> None:
        for target in ("vulkan1.0", "vulkan1.2"):
            module = self.linked(FRAGMENT, target=target)
            text = self.ours(module, "--entry-point", "ps", target=target)
            self.assertEqual(re.findall(r"%(\w+) = OpVariable", text), ["colour", "both", "clashing", "unread"])
            self.assertEqual(text.count("= OpFunction "), 1)
            text = self.ours(module, "--entry-point=vs", target=target)
            self.assertEqual(re.findall(r"OpEntryPoint (\w+)|OpExecutionMode", text), ["Vertex"])
            self.assertEqual(text.count("= OpFunction "), 2)

    def test_bindings_can_be_preserved(self) -> None:
        self.assertIn("camera", bindings(self.ours(self.linked(FRAGMENT), "--entry-point=ps", "--preserve-bindings")))

    def test_an_unknown_name_gets_the_list(self) -> None:
        with self.assertRaisesRegex(harness.ToolError, "no entry point is named 'main'; the module has 'vs', 'ps'"):
            self.ours(self.linked(FRAGMENT), "--entry-point", "main")


if __name__ == "__main__":
    harness.unittest_main()
