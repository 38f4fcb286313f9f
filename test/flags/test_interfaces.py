"""The flags whose effect takes two modules to see: --next-stage, --canonicalize-ids and --compact-ids."""

import re
import sys
import unittest
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

VERTEX = """#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tangent;
layout(binding = 0) uniform Lighting { vec4 light; };
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 lit;
layout(location = 2) out vec4 readBack;
layout(location = 3) out dvec4 wide;
layout(location = 5) out float lanes[3];
layout(location = 8) out Block { vec2 uv; layout(location = 12) mat2 turn; float fog; } block;
void main() {
    gl_Position = position;
    gl_PointSize = exp2(position.w);
    vec4 shade = normalize(light + tangent);
    lit = shade;
    readBack = position * 2.0;
    colour = readBack.wzyx;
    wide = dvec4(position);
    lanes[0] = sin(position.x);
    lanes[2] = cos(position.x);
    block.uv = vec2(tan(position.y));
    block.fog = sqrt(position.z);
}
"""

FRAGMENT = """#version 450
layout(location = 0) in vec4 colour;
layout(location = 5) in float lanes[3];
layout(location = 8) in Block { vec2 uv; layout(location = 12) mat2 turn; float fog; } block;
layout(location = 0) out vec4 result;
void main() { result = colour * lanes[LANE] + block.fog; }
"""

GEOMETRY = """#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 1) in vec4 lit[];
layout(location = 3) in dvec4 wide[];
void main() { gl_Position = gl_in[0].gl_Position + lit[0] * float(wide[0].w); EmitVertex(); }
"""

CAPTURED = """#version 450
layout(location = 20, xfb_buffer = 0, xfb_offset = 0) out vec4 captured;
layout(location = 21) out vec4 plain;
void main() { captured = vec4(1); plain = vec4(2); }
"""

CONTROL = """#version 450
layout(vertices = 2) out;
layout(location = 20) out float between[];
layout(location = 21) out float unread[];
void main() {
    between[gl_InvocationID] = unread[gl_InvocationID] = 1.0;
    barrier();
    gl_TessLevelOuter[0] = between[1];
}
"""


class WithFolder(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(harness.scratch_folder())
        self.output = self.folder / "out.spv"


class NextStage(WithFolder):
    def trim(self, first: Path, second: Path, *flags: str, target: str = harness.DEFAULT_TARGET) -> str:
        harness.optimize(first, self.output, *flags, "--next-stage", str(second))
        harness.validate(self.output, target=target)
        return harness.disassemble(self.output)

    def fragment(self, lane: str = "2") -> Path:
        return harness.build_text(FRAGMENT.replace("LANE", lane), self.folder / "second.frag")

    def test_unread_outputs_go_with_the_code_behind_them(self) -> None:
        for target in ("vulkan1.0", "vulkan1.2"):
            first = harness.build_text(VERTEX, self.folder / "first.vert", target=target)
            text = self.trim(first, self.fragment(), target=target)
            self.assertEqual(re.findall(r"%(\w+) = OpVariable \S+ Output", text), ["_", "colour", "lanes", "block"])
            for gone in ("Normalize", "%tangent", "Binding", "OpFConvert", " Sin ", " Tan "):
                self.assertNotIn(gone, text)
            for kept in (" Cos ", " Sqrt ", " Exp2 ", "OpVectorTimesScalar"):
                self.assertIn(kept, text)

    def test_an_index_that_is_not_constant_reads_every_element(self) -> None:
        first = harness.build_text(VERTEX, self.folder / "first.vert")
        self.assertIn(" Sin ", self.trim(first, self.fragment("int(gl_FragCoord.x)"), "-O"))

    def test_a_geometry_shader_reads_by_vertex_and_can_do_without_the_point_size(self) -> None:
        first = harness.build_text(VERTEX, self.folder / "first.vert")
        text = self.trim(first, harness.build_text(GEOMETRY, self.folder / "second.geom"), "-O")
        self.assertEqual(re.findall(r"%(\w+) = OpVariable \S+ Output", text), ["_", "lit", "wide"])
        self.assertNotIn(" Exp2 ", text)

    def test_an_input_that_is_declared_and_not_read_keeps_its_output_but_not_the_stores(self) -> None:
        first = harness.build_text(VERTEX, self.folder / "first.vert")
        declares = FRAGMENT.replace("void", "layout(location = 1) sample in vec4 lit; void").replace("LANE", "2")
        second = harness.build_text(declares, self.folder / "second.frag")
        harness.optimize(second, second, "-O")
        text = self.trim(first, second, "-O")
        self.assertRegex(text, r"%lit = OpVariable \S+ Output")
        self.assertNotIn("Normalize", text)

    def test_a_passthrough_input_is_read(self) -> None:
        geometry = """#version 450
            #extension GL_NV_geometry_shader_passthrough : require
            layout(triangles) in;
            layout(passthrough) in gl_PerVertex { vec4 gl_Position; float gl_PointSize; };
            layout(location = 1, passthrough) in vec4 lit;
            void main() { gl_Layer = 1; }"""
        first = harness.build_text(VERTEX, self.folder / "first.vert")
        text = self.trim(first, harness.build_text(geometry, self.folder / "second.geom"), "-O")
        self.assertEqual(re.findall(r"%(\w+) = OpVariable \S+ Output", text), ["_", "lit"])
        self.assertIn("Normalize", text)
        self.assertIn(" Exp2 ", text)

    def test_what_is_captured_or_shared_between_invocations_stays(self) -> None:
        text = self.trim(harness.build_text(CAPTURED, self.folder / "captured.vert"), self.fragment())
        self.assertIn("OpStore %captured", text)
        self.assertNotIn("%plain", text)
        text = self.trim(harness.build_text(CONTROL, self.folder / "control.tesc"), self.fragment())
        self.assertRegex(text, r"%between = OpVariable \S+ Output")
        self.assertNotIn("%unread", text)

    def test_preserve_interface_keeps_the_declarations(self) -> None:
        first = harness.build_text(VERTEX, self.folder / "first.vert")
        text = self.trim(first, self.fragment(), "--preserve-interface")
        self.assertIn("%lit = OpVariable", text)
        self.assertNotIn("Normalize", text)

    def test_all_views_of_an_output_share_its_location(self) -> None:
        mesh = """#version 450
            #extension GL_NV_mesh_shader : require
            layout(points, max_vertices = 1, max_primitives = 1) out;
            layout(location = 0) perviewNV out vec4 tint[][4];
            void main() { tint[0][0] = vec4(1); tint[0][1] = vec4(2); }"""
        fragment = """#version 450
            layout(location = 0) in vec4 tint;
            layout(location = 0) out vec4 colour;
            void main() { colour = tint; }"""
        first = harness.build_text(mesh, self.folder / "first.mesh")
        self.assertEqual(
            self.trim(first, harness.build_text(fragment, self.folder / "second.frag")).count("OpStore"), 2
        )

    def test_stages_in_the_wrong_order_are_refused(self) -> None:
        vertex, fragment = harness.build_text(VERTEX, self.folder / "first.vert"), self.fragment()
        with self.assertRaisesRegex(harness.ToolError, "the next stage must be"):
            self.trim(vertex, vertex)
        with self.assertRaisesRegex(harness.ToolError, "has a next stage"):
            self.trim(fragment, fragment)


class Numbering(WithFolder):
    def numbered(self, text: str, *flags: str) -> set[str]:
        harness.optimize(harness.build_text(text, self.folder / "shader.vert"), self.output, *flags)
        harness.validate(self.output)
        return set(harness.disassemble(self.output, "--raw-id").splitlines())

    def share_after_an_edit(self, *flags: str) -> float:
        edited = VERTEX.replace("void main() {", "void main() { bvec3 early = bvec3(gl_VertexIndex > 7);")
        before = self.numbered(VERTEX, *flags)
        return len(before & self.numbered(edited, *flags)) / len(before)

    def test_canonical_ids_survive_an_edit(self) -> None:
        self.assertGreater(self.share_after_an_edit("--canonicalize-ids", "--strip-debug"), 0.9)
        self.assertLess(self.share_after_an_edit("--compact-ids", "--strip-debug"), 0.3)

    def test_canonical_ids_do_not_depend_on_those_of_the_input(self) -> None:
        once = self.numbered(VERTEX, "--canonicalize-ids")
        harness.optimize(self.output, self.output, "--canonicalize-ids")
        self.assertEqual(set(harness.disassemble(self.output, "--raw-id").splitlines()), once)

    def test_compact_ids_have_no_gaps(self) -> None:
        lines = self.numbered(VERTEX, "--canonicalize-ids", "-O", "--compact-ids")
        ids = sorted(int(number) for number in re.findall(r"^%(\d+) =", "\n".join(lines), re.MULTILINE))
        self.assertEqual(ids, list(range(1, len(ids) + 1)))


if __name__ == "__main__":
    harness.unittest_main()
