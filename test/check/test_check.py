"""spirv-hone-check tells apart what differs, in every stage and resource, and accepts what does not."""

import json
import os
import re
import struct
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

HEADER = """#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
"""
BUFFER = """layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint u[64]; float f[64]; };
#define T gl_LocalInvocationIndex
"""
COLOR = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;"
PATCH = "layout(location = 0) in vec3 v[];"

# name.stage: (declarations, a body with a $ in it, what the $ is in A, and in B)
DIFFERENT = {
    "integer.comp": (BUFFER, "u[T] = u[T] + $;", "1u", "2u"),
    "edge-value.comp": (BUFFER, "u[T] = $;", "uint(int(u[T]) / 4)", "u[T] >> 2"),
    "float.comp": (BUFFER, "f[T] *= $;", "1.001", "1.002"),
    "boundary.comp": (BUFFER, "u[T] = f[T] $ 1.0 ? 77u : 88u;", "<", "<="),
    "half.comp": (BUFFER + "layout(binding = 1) buffer H { float16_t h[]; };", "h[T] *= $;", "2.0hf", "2.5hf"),
    "double.comp": (BUFFER + "layout(binding = 1) buffer D { double d[]; };", "d[T] *= $;", "2.0lf", "2.0000001lf"),
    "push.comp": (BUFFER + "layout(push_constant) uniform P { vec2 p; };", "f[T] = p.$;", "x", "y"),
    "matrix.comp": (
        BUFFER + "layout(set = 2, binding = 3, row_major) uniform M { mat3 m; };",
        "f[T] = m$;",
        "[2][1]",
        "[1][2]",
    ),
    "address.comp": (
        BUFFER + "layout(buffer_reference) buffer R { uint r[]; }; layout(push_constant) uniform P { R p; };",
        "p.r[T] += $;",
        "1u",
        "2u",
    ),
    "storage-image.comp": (
        BUFFER + "layout(binding = 1, rgba8) uniform image2D picture;",
        "imageStore(picture, ivec2(T & 7u, T >> 3), vec4($));",
        "0.5",
        "0.52",
    ),
    "texel-buffer.comp": (
        BUFFER + "layout(binding = 1) uniform samplerBuffer b;",
        "f[T] = texelFetch(b, $).x;",
        "1",
        "2",
    ),
    "specialized.comp": (BUFFER + "layout(constant_id = 3) const uint N = 2u;", "u[T] += $;", "N", "N * N - 2u"),
    "only-b-writes.comp": (BUFFER, "if ($) u[T] = 999u;", "u[T] > u[T]", "true"),
    "defined-part.comp": (BUFFER, "uint x; if (u[T] > 1u) x = $; u[T] = x;", "70u", "71u"),
    "two-buffer-types.comp": (
        BUFFER + "layout(binding = 0) uniform Other { uvec4 w; };",
        "u[T] = w.$ + 99u;",
        "x",
        "y",
    ),
    "two-image-types.frag": (
        COLOR + "layout(binding = 0) uniform sampler2D s; layout(binding = 0) uniform usamplerCube c;"
        "layout(binding = 0) buffer B { float f; };",
        "color = texture(s, v.xy) * f + vec4(texture(c, v.$));",
        "xyz",
        "zyx",
    ),
    "beside-undefined-index.comp": (
        BUFFER + "layout(binding = 1) buffer V { uint v[]; };",
        "uint at; v[at] = 77u; u[T] = $;",
        "70u",
        "71u",
    ),
    "level.frag": (
        COLOR + "layout(binding = 0) uniform samplerCube s;",
        "color = textureLod(s, v.xyz, $);",
        "1.0",
        "2.0",
    ),
    "shadow.frag": (
        COLOR + "layout(binding = 0) uniform sampler2DShadow s;",
        "color = vec4(texture(s, v.$));",
        "xyz",
        "xyw",
    ),
    "attachment.frag": (
        COLOR + "layout(binding = 0, input_attachment_index = 1) uniform subpassInput s;",
        "color = subpassLoad(s).$;",
        "xyzw",
        "xywz",
    ),
    "discard.frag": (COLOR, "if (v.x > $) discard;", "0.5", "0.6"),
    "depth.frag": (COLOR, "gl_FragDepth = v.$;", "x", "y"),
    "facing.frag": (COLOR, "color = $ ? v : -v;", "gl_FrontFacing", "true"),
    "position.vert": (COLOR, "color = v; gl_Position = v * $;", "2.0", "3.0"),
    "varying.vert": (
        "layout(location = 2) out Block { vec2 a; ivec2 b; };",
        "a = vec2(1); b = ivec2($);",
        "gl_InstanceIndex",
        "0",
    ),
    "emit.geom": (
        PATCH + "layout(triangles) in; layout(points, max_vertices = 1) out;",
        "gl_Position = vec4(v[$], 1); EmitVertex();",
        "1",
        "2",
    ),
    "control.tesc": (
        PATCH + "layout(vertices = 3) out; layout(location = 0) out vec3 w[];",
        "w[gl_InvocationID] = v[$]; gl_TessLevelInner = float[](2, 2); gl_TessLevelOuter = float[](2, 2, 2, 2);",
        "gl_InvocationID",
        "0",
    ),
    "evaluate.tese": (PATCH + "layout(quads) in;", "gl_Position = vec4(v[3] * gl_TessCoord.$, 1);", "x", "y"),
}

# These differ in their bits, but only where A does not fix them.
EQUIVALENT = {
    "rounding.comp": (BUFFER, "f[T] *= $;", "1.1", "1.1000002"),
    "cancellation.comp": (BUFFER, "u[T] = 99u; float x = f[T] * $; f[T] = x - f[T];", "1.0001", "1.0001001"),
    "remainder.comp": (BUFFER, "u[T] = 99u; float k = 78.233; f[T] = $;", "mod(k, 3.14) - 2.87", "0.003005"),
    "uninitialized.comp": (BUFFER, "uint x$; if (u[T] > 1u) x = 70u; u[T] = x;", "", " = 12345u"),
    "undefined-index.comp": (
        BUFFER + "layout(binding = 1) buffer V { uint v[]; };",
        "uint at$; v[at] = 77u; u[T] = 99u;",
        "",
        " = 40u",
    ),
    "wide-shift.comp": (BUFFER, "u[T] = $;", "99u << u[T]", "u[T] < 32u ? 99u << u[T] : 5u"),
    "zero-divisor.comp": (BUFFER, "u[T] = $;", "1000u / u[T]", "u[T] != 0u ? 1000u / u[T] : 5u"),
    "not-a-number.comp": (BUFFER, "f[T] = sqrt($);", "f[T]", "abs(f[T])"),
}

WAIT = "while (atomicAdd(u[0], 0u) != 0xabcdefu) {}"
FAILING = {
    "1-b-hangs.comp": (BUFFER, "$ u[1] = 99u;", "", WAIT),
    "2-a-crashes.comp": (
        BUFFER + "layout(buffer_reference) buffer R { uint r; };",
        "R(uint64_t(u[0] & 4u)).r = $;",
        "1u",
        "1u",
    ),
    "3-fine.comp": (BUFFER, "u[T] += $;", "1u", "1u"),
    "4-idle.comp": (BUFFER, "u[T] $;", "+= 0u", "|= 0u"),
    "5-new-binding.comp": (BUFFER + "layout(binding = 1) buffer E { uint e; };", "u[T] = $;", "99u", "e"),
}


def check(*arguments):
    return harness.attempt(harness.program("spirv-hone-check"), *arguments)


class CheckTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hone-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, name, declarations, body):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        return harness.build_text(f"{HEADER}{declarations}\nvoid main() {{ {body} }}\n", path)

    def build_pairs(self, table):
        sources = [
            (f"{side}/{name}", declarations, body.replace("$", filling))
            for name, (declarations, body, *fillings) in table.items()
            for side, filling in zip("ab", fillings, strict=True)
        ]
        harness.parallel_map(lambda source: self.build(*source), sources)
        return self.folder / "a", self.folder / "b"

    def assert_all(self, verdicts, table, word, detail=""):
        self.assertEqual(len(verdicts), len(table))
        for name, verdict in verdicts.items():
            with self.subTest(name):
                self.assertEqual(verdict.word, word, verdict)
                self.assertRegex(verdict.detail, detail or "^")


class Compare(CheckTest):
    def test_every_kind_of_difference_is_found(self):
        a, b = self.build_pairs(DIFFERENT)
        self.assert_all(harness.compare(a, b, "-j2"), DIFFERENT, "differs", r"word \d+: A has 0x.*\(seed 0, round \d+")
        self.assert_all(harness.compare(b, b, "-j2"), DIFFERENT, "same")

    def test_only_exact_minds_what_a_leaves_open(self):
        a, b = self.build_pairs(EQUIVALENT)
        self.assert_all(harness.compare(a, b, "-j2"), EQUIVALENT, "same")
        self.assert_all(harness.compare(a, b, "-j2", "--exact"), EQUIVALENT, "differs")

    def test_a_lost_infinity_is_mentioned(self):
        table = {"infinity.comp": (BUFFER, "u[T] = 99u; f[T] = $;", "uintBitsToFloat(0x7f800000u)", "1.0")}
        self.assert_all(harness.compare(*self.build_pairs(table), "--rounds", "1"), table, "same", r"leaves \d+ open")

    def test_an_uninitialized_index_may_be_folded(self):
        mode = "layout(constant_id = 0) const int MODE = 0;"
        before = self.build("a.comp", BUFFER + mode, "uint at; if (MODE == 1) at = T; f[at] = 2.0;")
        harness.optimize(before, self.folder / "b.spv", "-O")
        self.assert_all(harness.compare(before, self.folder / "b.spv"), [before], "same")

    def test_b_may_use_either_descriptor_of_a_binding(self):
        declarations = BUFFER + "layout(binding = 0) uniform Other { uint w; };"
        table = {"one-of-two.comp": (declarations, "u[T] = $;", "w * 0u + 99u", "99u")}
        a, b = self.build_pairs(table)
        self.assert_all(harness.compare(a, b), table, "same")
        self.assert_all(harness.compare(b, a), table, "differs", "nothing like B's binding 0.0")

    def test_a_portability_driver_is_found(self):
        original = Path(os.environ["VK_DRIVER_FILES"].split(os.pathsep)[0])
        driver = json.loads(original.read_text())["ICD"] | {"is_portability_driver": True}
        if "/" in driver["library_path"]:
            driver["library_path"] = str(original.parent / driver["library_path"])
        manifest = self.folder / "portable.json"
        manifest.write_text(json.dumps({"file_format_version": "1.0.1", "ICD": driver}))
        module = self.build("a.comp", BUFFER, "u[0] = 99u;")
        with mock.patch.dict(os.environ, VK_DRIVER_FILES=str(manifest)):
            self.assertEqual(harness.execute(module), {"buffer 0.0": "00000063"})

    def test_a_failure_costs_one_verdict(self):
        done = check("compare", *self.build_pairs(FAILING), "--timeout", "1", "--rounds", "2")
        self.assertEqual(done.returncode, 1)
        self.assertEqual(
            done.stdout.splitlines(),
            [
                "differs 1-b-hangs.spv: only A runs (seed 0, round 0): timed out",
                "unsupported 2-a-crashes.spv: A does not run: the driver crashed",
                "same 3-fine.spv",
                "unsupported 4-idle.spv: wrote nothing to compare",
                "differs 5-new-binding.spv: A has nothing like B's binding 0.1",
                "total: 1 same, 2 differ, 2 unsupported, 0 errors",
            ],
        )

    def test_specialization_can_be_set_for_one_side(self):
        a = self.build("a.comp", BUFFER + "layout(constant_id = 3) const int N = 2;", "u[T] += N;")
        b = self.build("b.comp", BUFFER, "u[T] += 2u;")
        self.assertEqual(check("compare", a, b).returncode, 1)
        self.assertEqual(check("compare", a, b, "--default-spec-constants").returncode, 0)
        self.assertEqual(check("compare", a, b, "--specialize-a", "3=2").returncode, 0)
        self.assertEqual(check("compare", b, a, "--specialize-b", "3=-2").returncode, 1)

    def test_a_constant_is_named_by_either_module(self):
        named = self.build("a.comp", BUFFER + "layout(constant_id = 3) const int N = 2;", "u[T] += N;")
        stripped, frozen = self.folder / "stripped.spv", self.folder / "frozen.spv"
        harness.optimize(named, stripped, "--strip-debug")
        harness.optimize(named, frozen, "--specialize", "N=5")
        for a, b in ((named, stripped), (stripped, named), (named, frozen)):
            self.assertEqual(check("compare", a, b, "--specialize", "N=5").returncode, 0)
        self.assertEqual(check("compare", named, frozen, "--specialize", "N=6").returncode, 1)

    def test_an_unknown_constant_is_an_error_except_in_folders(self):
        module = self.build("a.comp", BUFFER + "layout(constant_id = 3) const int N = 2;", "u[T] += N;")
        for key, message in (("M", "has the name 'M'"), ("main", "has the name 'main'"), ("4", "has the id '4'")):
            done = check("compare", module, module, "--specialize", f"{key}=1")
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stdout)
        self.assertEqual(check("compare", self.folder, self.folder, "--specialize", "M=1").returncode, 0)


class Assumptions(CheckTest):
    BLOCKS = """struct S { float a; ivec2 b; }; layout(push_constant) uniform P { int n; float x; } p;
        layout(binding = 1, row_major) uniform U { S s[2]; mat3 m; };"""

    def test_inputs_are_as_assumed(self):
        body = "if (T == 0u) { u[0] = p.n; u[1] = s[1].b.x; u[2] = s[1].b.y; u[3] = floatBitsToUint(m[2][1]); }"
        module = self.build("a.comp", BUFFER + self.BLOCKS, body)
        for keys in (("n", "s[1].b", "m[2][1]"), ("p.n", "U.s[1].b", "0:1+56")):
            options = [f"--assume={key}={value}" for key, value in zip(keys, ("-3..-1", 7, 2), strict=True)]
            self.assertEqual(harness.execute(module, *options), {"buffer 0.0": "fffffffd 00000007 00000007 40000000"})

    def test_a_range_is_tried_to_both_ends_and_no_further(self):
        plain = self.build("a.comp", BUFFER + self.BLOCKS, "u[T] = p.n;")
        clamped = self.build("b.comp", BUFFER + self.BLOCKS, "u[T] = clamp(p.n, 100, 4096);")
        for bounds, status in (("100..4096", 0), ("99..4096", 1), ("100..4097", 1)):
            self.assertEqual(check("compare", plain, clamped, f"--assume=push+0={bounds}").returncode, status)

    def test_what_does_not_fit_is_an_error(self):
        module = self.build("a.comp", BUFFER + self.BLOCKS, "f[T] = p.x;")
        causes = {"y=1": "'y'", "s[2].a=1": "'s[2].a'", "push+2=1": "offset 2", "x=0..1": "needs an integer"}
        for assumption, cause in causes.items():
            done = check("compare", module, module, "--assume", assumption)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stdout)


class Run(CheckTest):
    def test_words_are_printed(self):
        constants = "layout(constant_id = 0) const int N = 1; layout(constant_id = 1) const float F = 1.0;"
        module = self.build("a.comp", BUFFER + constants, "if (T == 0u) atomicAdd(u[0], N); u[1] = floatBitsToUint(F);")
        self.assertEqual(harness.execute(module), {"buffer 0.0": "00000001 3f800000"})
        words = harness.execute(module, "--specialize", "0=-1", "--specialize=1=0.5", "--groups", "3")
        self.assertEqual(words, {"buffer 0.0": "fffffffd 3f000000"})
        words = harness.execute(module, "--specialize", "N=0x10", "--specialize", "F=bits0x7fc00001")
        self.assertEqual(words, {"buffer 0.0": "00000010 7fc00001"})
        self.assertEqual(harness.execute(module, "--seed=1"), harness.execute(module, "--seed=1"))
        self.assertNotEqual(harness.execute(module, "--seed=1"), harness.execute(module, "--seed=2"))
        self.assertIn("'1.5' is not a 32-bit integer", check("run", module, "--specialize", "0=1.5").stdout)

    def test_fragments_take_inputs_and_count_discards(self):
        module = self.build("a.frag", COLOR, "if (gl_FragCoord.x < 2.0) discard; color = v;")
        printed = harness.execute(module, "--input", "0=1,2,0.5")
        self.assertEqual(printed["discarded"], "16 of 64")
        self.assertEqual(
            printed["color 0"].split()[4:12], ["cdcdcdcd"] * 4 + ["3f800000", "40000000", "3f000000", "00000000"]
        )


class BadInput(CheckTest):
    def test_bad_files_are_named(self):
        good = self.build("good.comp", BUFFER, "u[T] = 99u;")
        words = good.read_bytes()
        for contents, cause in (
            (b"", "not a SPIR-V module"),
            (words[:-1], "not a SPIR-V module"),
            (words + struct.pack("<I", 9 << 16), "an instruction is cut short"),
            (words[:12] + struct.pack("<I", 2) + words[16:], "a decoration names an id past the bound"),
        ):
            bad = self.folder / "bad.spv"
            bad.write_bytes(contents)
            done = check("compare", good, bad)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"{bad}: {cause}", done.stdout)

    def test_the_version_is_that_of_spirv_hone(self):
        version = harness.run(harness.program(), "--version").stdout.split()[1]
        self.assertEqual(check("--version").stdout, f"spirv-hone-check {version}\n")

    def test_the_manuals_have_the_options_of_the_help(self):
        def options(text):
            return set(re.findall(r"--[a-z][a-z-]+", text.replace("\\-", "-")))

        helped = options(check("--help").stdout)
        self.assertEqual(options((harness.ROOT / "docs" / "spirv-hone-check.1").read_text()), helped)
        self.assertLessEqual(helped, options((harness.ROOT / "docs" / "check.md").read_text()))

    def test_bad_command_lines_say_why(self):
        good = self.build("good.comp", BUFFER, "u[T] = 99u;")
        for arguments, message in (
            (["judge"], "unknown command 'judge'"),
            (["compare", good], "compare takes two files or two folders"),
            (["compare", good, self.folder], "must be two files or two folders"),
            (["compare", good, self.folder / "absent.spv"], "absent.spv: No such file"),
            (["compare", good, good, "--rounds", "0"], "--rounds needs a number from 1"),
            (["compare", good, good, "--gpu", "navi21"], "compare has no option --gpu"),
            (["time", good, good, "-j2"], "time takes one module at a time"),
            (["time", good, good, "--push", "n=1"], "--push needs OFFSET=VALUE"),
            (["run", good, "--specialize", "7"], "--specialize needs ID=VALUE or NAME=VALUE"),
            (["run", good, "--input", "v=1"], "--input needs LOCATION=VALUE"),
            (["run", good, "--device", "no such device"], "matches 'no such device'"),
        ):
            with self.subTest(message):
                done = check(*arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(message, done.stderr)


if __name__ == "__main__":
    harness.unittest_main()
