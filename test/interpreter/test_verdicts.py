#!/usr/bin/env python3
"""The interpreter tells each kind of wrong output from a right one, and computes what a driver does."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

PREAMBLE = """#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(buffer_reference) buffer Node { uint key; };
layout(binding = 0) buffer Out { uint dst[64]; float real[8]; };
layout(binding = 1) uniform In { Node node; float x, y; uint near; uvec4 far[4]; };
layout(binding = 2) uniform sampler2D images[8];
layout(binding = 3) buffer Spare { uint spare; };
layout(push_constant) uniform Push { uint pushed[8]; };
"""
STAGES = {
    "comp": "layout(local_size_x = 8) in; shared uint tile[8];\n#define t gl_LocalInvocationIndex\n",
    "frag": "layout(location = 0) out vec4 colour;\n#define t uint(gl_FragCoord.x)\n",
}
FETCH = "dst[t] = uint(100.0 * texelFetch(images[{}], ivec2(0), 0).x);"


def build(folder, name, body, stage="comp"):
    return harness.build_text(f"{PREAMBLE}{STAGES[stage]}void main() {{ {body} }}", folder / f"{name}.{stage}")


class Verdicts(unittest.TestCase):
    def check(self, original, optimized, expected, *options, stage="comp"):
        with harness.scratch_folder() as folder:
            modules = build(folder, "a", original, stage), build(folder, "b", optimized, stage)
            said = harness.attempt(harness.program("spirv-interpret"), *options, *modules).stdout
        self.assertRegex(said, expected)

    def test_another_way_to_the_same_value(self):
        self.check("for (uint i = 0; i < 4; i++) dst[t] += near;", "dst[t] += near << 2;", "^same: [1-9]")

    def test_another_value_in_one_invocation(self):
        self.check("dst[t] = t;", "dst[t] = t % 7;", "^differs: byte 28 ")

    def test_a_new_write(self):
        self.check(
            "dst[t] = 1;", "dst[t] = 1; if (t == 0) dst[0] = 1, real[0] = 0.75;", "^differs", "--bind-everything"
        )

    def test_descriptor_index_that_becomes_divergent(self):
        loop = f"for (uint i = 0; i < 8; i++) if (i == t) {{ {FETCH.format('i')} }}"
        self.check(loop, FETCH.format("t"), "^differs: .*descriptor")
        self.check(loop, FETCH.format("nonuniformEXT(t)"), "^same")

    def test_push_constant_index_that_becomes_divergent(self):
        loop = "for (uint i = 0; i < 8; i++) if (i == t) dst[t] = pushed[i];"
        self.check(loop, "dst[t] = pushed[t];", "^differs: .*push")

    def test_access_that_leaves_its_guard(self):
        for value in ("spare", "far[3].x", "node.key"):
            with self.subTest(value):
                guarded = f"dst[t] = near; if (t > 9) dst[t] = {value};"
                speculated = f"uint v = {value}; dst[t] = near; if (t > 9) dst[t] = v;"
                self.check(guarded, speculated, "^differs")
                self.check(guarded, speculated, "^same", "--bind-everything")

    def test_undefined_index_and_branch(self):
        self.check("dst[t] = 1;", "uint u; dst[t] = 1; uint v = dst[u];", "^differs: .*undefined")
        self.check("dst[t] = 1;", "bool b; if (b) dst[t] = 1; else dst[t] = 1;", "^differs: .*undefined")

    def test_undefined_output_allows_anything(self):
        self.check("uint u; dst[t] = u; dst[t + 8] = t;", "dst[t] = 5; dst[t + 8] = t;", "^same")

    def test_index_out_of_bounds(self):
        self.check("dst[t] = 1;", "uint a[4]; a[t] = 1; dst[t] = 1;", "^differs: .*out of bounds")

    def test_subgroup_operation_with_other_invocations(self):
        inside = "if (t < 4) dst[t] = subgroupMax(near);"
        self.check(inside, "uint v = subgroupMax(near); if (t < 4) dst[t] = v;", "^differs")
        self.check(inside, "if (t >= 4) return; dst[t] = subgroupMax(near);", "^same")

    def test_barrier_that_becomes_divergent(self):
        self.check("barrier(); dst[t] = 1;", "if (t < 4) barrier(); else barrier(); dst[t] = 1;", "^differs: .*barrier")

    def test_derivative_that_enters_a_branch(self):
        outside = "float d = dFdx(gl_FragCoord.x * x); colour = vec4(t % 2 == 0 ? d : 0.0);"
        self.check(
            outside,
            "colour = vec4(0); if (t % 2 == 0) colour = vec4(dFdx(gl_FragCoord.x * x));",
            "^differs",
            stage="frag",
        )

    def test_discard(self):
        self.check("colour = vec4(1); if (t == 1) discard;", "colour = vec4(1);", "^differs: .*discards", stage="frag")

    def test_rounding_is_held_to_the_mode(self):
        exact, reassociated = "real[t] = (x + float(t + 1)) / 3.0;", "real[t] = (x + float(t + 1)) * (1.0 / 3.0);"
        self.check(exact, reassociated, "^differs", "--small-inputs")
        self.check(exact, reassociated, "^same", "--small-inputs", "--fast-math")

    def test_relaxed_precision_may_go_but_not_come(self):
        precise, relaxed = "real[t] = x / 3.0;", "mediump float v = x; real[t] = v / 3.0;"
        self.check(precise, relaxed, "^differs", "--small-inputs")
        self.check(relaxed, precise, "^same: [1-9]", "--small-inputs")

    def test_relaxed_length_may_overflow_only_if_its_square_does(self):
        length = "dst[t] = 1; {} vec2 v = vec2({}, t); real[t] = length(v);".format
        self.check(length("mediump", 300), length("highp", 1e30), "^same")
        self.check(length("mediump", 200), length("highp", 1e30), "^differs")
        self.check(length("highp", 300), length("highp", 1e30), "^differs")

    def test_race_is_inconclusive(self):
        self.check("dst[0] = t;", "dst[0] = 0;", "^inconclusive")

    def test_endless_loop(self):
        self.check("dst[t] = 1;", "dst[t] = 1; while (t < 9) {}", "^differs: .*does not end", "--steps=1000")


class Arithmetic(unittest.TestCase):
    """The operands are not constant, so that glslang leaves the operations in."""

    def test_words(self):
        expected = {
            "(k - 8) / 2": -3, "(k - 8) >> 1": -4, "uint(k - 8) >> 28": 15, "findMSB(k - 9)": 2, "bitCount(k - 2)": 32,
            "bitfieldExtract(k * 0xf0, 4, 4)": -1, "bitfieldReverse(k)": 1 << 31, "int(roundEven(2.5 * k))": 2,
            "int(dot(vec3(k, 2, 3), vec3(4, 5, 6)))": 32, "int((mat2(k, 2, 3, 4) * vec2(5, 6)).y)": 34,
            "packHalf2x16(vec2(k, -2))": 0xC0003C00, "subgroupInclusiveAdd(k + int(t))": 36,
        }  # fmt: skip
        values = "".join(f"uint v{index} = uint({text});" for index, text in enumerate(expected))
        stores = "".join(f"dst[{index}] = v{index};" for index in range(len(expected)))
        with harness.scratch_folder() as folder:
            module = build(folder, "a", f"int k = int(t / 8) + 1; {values} if (t == 7) {{ {stores} }}")
            lines = harness.run(harness.program("spirv-interpret"), module).stdout.splitlines()
        self.assertEqual([int(line.split()[1], 16) for line in lines], [value % 2**32 for value in expected.values()])


if __name__ == "__main__":
    harness.unittest_main()
