"""The lowerings whose input cannot be run beside their output: it is out of bounds, or it needs AMD's extensions."""

import struct
import sys
import unittest
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

ROBUST = "--graphics-robust-access"
SEEDS = range(12)

# `i` and `j` come from a buffer, which the interpreter fills with edge values.
WILD = """#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_nonuniform_qualifier : require
struct Item { mat3 frame; float weights[5]; };
layout(constant_id = 0) const int COUNT = 6;
layout(binding = 0) buffer Data { int i, j; float result; Item items[]; };
layout(binding = 1) uniform Table { vec4 rows[7]; } table;
layout(binding = 2) buffer Bank { uint words[]; } banks[4];
layout(binding = 3, r32ui) uniform uimage2D flat_image;
layout(binding = 4, r32ui) uniform uimage2DArray layered_image;
layout(push_constant) uniform Push { float scales[5]; };
shared float tile[COUNT];
float scratch[4][4];
float pick(float values[5], int at) { return values[at]; }
void main() { BODY }
"""
BODIES = (
    "result = items[i].frame[j % 3][j % 3] + items[j].weights[i];",
    "items[uint(i)].weights[uint(j)] = 1.0;",
    "result = table.rows[i][j] + scales[j];",
    "result = float(banks[nonuniformEXT(i)].words[j]);",
    "atomicAdd(banks[1].words[int64_t(i) * int64_t(j)], 1u);",
    "banks[2].words[int16_t(i)] = banks[3].words[uint8_t(j)];",
    "tile[i] = 2.0; tile[int64_t(j)] = 3.0; result = tile[i];",
    "scratch[i][j] = 2.0; result = scratch[i][j];",
    "result = pick(items[0].weights, i);",
    "vec4 v = table.rows[0]; v[i] = 1.0; result = v[j];",
    "for (int k = 0; k < 4; k++) result += scales[k + i / 2];",
    "imageAtomicAdd(flat_image, ivec2(i, j), 1u); imageAtomicAdd(layered_image, ivec3(j, i, i), 1u);",
)
ORDERS = ([ROBUST], ["-O", ROBUST], [ROBUST, "-O"], [ROBUST, "-Os"])


def float_words(*values: float) -> list[int]:
    return list(struct.unpack(f"<{len(values)}I", struct.pack(f"<{len(values)}f", *values)))


class Lowering(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(harness.scratch_folder())

    def lower(self, module: Path, *flags: str) -> Path:
        harness.optimize(module, self.folder / "out.spv", *flags)
        harness.validate(self.folder / "out.spv")
        return self.folder / "out.spv"

    def assert_writes(self, case: str, flag: str, expected: list[int]) -> None:
        module = harness.build(harness.CASES / "lowerings" / case, self.folder / "in.spv")
        for flags in ([flag], [flag, "-O"]):
            words = harness.execute(self.lower(module, *flags))["buffer 0.0"].split() + ["0"] * len(expected)
            self.assertEqual([int(word, 16) for word in words[: len(expected)]], expected, flags)


class RobustAccess(Lowering):
    def build(self, body: str) -> Path:
        return harness.build_text(WILD.replace("BODY", body), self.folder / "wild.comp")

    def faults(self, module: Path) -> list[str]:
        options = ([f"--seed={seed}", "--runtime-length=5", "--specialize"] for seed in SEEDS)
        runs = [harness.attempt(harness.program("spirv-interpret"), *each, module) for each in options]
        return [run.stdout + run.stderr for run in runs if run.returncode]

    def test_no_wild_index_gets_out(self) -> None:
        for body in BODIES:
            with self.subTest(body):
                module = self.build(body)
                self.assertIn("out of bounds", "".join(self.faults(module)))
                for flags in ORDERS:
                    output = self.lower(module, *flags)
                    self.assertEqual(self.faults(output), [], flags)
                    tame = harness.attempt(
                        harness.program("spirv-interpret"), "--small-inputs", "--bind-everything", module, output
                    )
                    self.assertRegex(tame.stdout, "^same", flags)

    def test_an_index_that_was_never_set_is_clamped_too(self) -> None:
        module = self.build("int unset; result = scales[unset];")
        self.assertEqual(self.faults(self.lower(module, "--ssa-rewrite", ROBUST)), [])
        self.assertIn("SClamp", harness.disassemble(self.lower(module, ROBUST, "-O")))

    def test_an_index_goes_to_the_nearer_end(self) -> None:
        self.assert_writes("robust-access.comp", ROBUST, [0, 30, 10, 4, 1])

    def test_cubes_and_samples_have_bounds_of_their_own(self) -> None:
        for kind, place in (("Cube", "ivec3(i)"), ("CubeArray", "ivec3(i)"), ("2DMS", "ivec2(i), j")):
            text = WILD.replace("uimage2DArray", f"uimage{kind}")
            text = text.replace("BODY", f"imageAtomicAdd(layered_image, {place}, 1u);")
            code = harness.disassemble(self.lower(harness.build_text(text, self.folder / "image.comp"), ROBUST))
            self.assertEqual(code.count("SClamp"), 2 if "MS" in kind else 1)
            self.assertEqual("%uint_6" in code, "Cube" in kind)

    def test_what_has_no_bounds_is_refused(self) -> None:
        reference = "layout(buffer_reference) buffer Far { int word; }; layout(binding = 0) buffer Near { Far far; };"
        bindless = "layout(binding = 0) buffer Bank { int word; } banks[];"
        for extension, declarations, body, cause in (
            ("buffer_reference", reference, "far.word = 1;", "has physical pointers"),
            ("nonuniform_qualifier", bindless, "banks[banks[0].word].word = 1;", "descriptors of unknown number"),
        ):
            text = f"#version 460\n#extension GL_EXT_{extension} : require\n{declarations} void main() {{ {body} }}"
            module = harness.build_text(text, self.folder / "unbounded.comp")
            with self.assertRaisesRegex(harness.ToolError, f"unbounded.spv.*{cause}"):
                self.lower(module, ROBUST)
            self.assertFalse((self.folder / "out.spv").exists())


class AmdExtensions(Lowering):
    def test_minima_and_cubes(self) -> None:
        faces = float_words(0, 1, 2, 3, 4, 5)
        coordinates = float_words(*(eighths / 8 for eighths in (3, 2, 5, 2, 6, 5, 6, 3, 6, 3, 2, 3)))
        expected = [*float_words(1), 9, 2**32 - 2, *faces, *coordinates]
        self.assert_writes("amd-trinary-and-cubes.comp", "--amd-ext-to-khr", expected)

    def test_ballots(self) -> None:
        by_lane = ([11, 0, 10, 0], [11, 10, 0, 0], [10, 7, 12, 0], [0, 1, 1, 0], [33, 33, 33, 0], [13] * 4)
        self.assert_writes("amd-ballots.comp", "--amd-ext-to-khr", [word for row in by_lane for word in row])


if __name__ == "__main__":
    harness.unittest_main()
