#!/usr/bin/env python3
"""Runs client.c under the layer: on lavapipe with the validation layer below, and on RADV's compiler."""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import layer_harness

SHADERS = Path(__file__).resolve().parent / "shaders"
THREE, FIVE, SEVEN = 5, 30, 182  # what sum_squares() gives with each set of the client's constants
COMPILE_REQUIRED = 1000297000

# What each scenario prints, as pairs of a sum and how often the bias is in it.
SCENARIOS = {
    "compute": [(2 * FIVE, 2), (8 * SEVEN, 8), (THREE, 1), (2 * FIVE, 2)],
    "chained": [(8 * SEVEN, 8), (8 * SEVEN + 8, 8)],
    "graphics": [(FIVE + SEVEN, 2)],
    "libraries": [(FIVE + SEVEN, 2)],
    "binary-object": [(8 * SEVEN, 8)],
    "linked-objects": [(FIVE + SEVEN, 2)],
    "ray-tracing": [(SEVEN, 1)],
}


def expected(scenario, bias=0):
    return [total + count * bias for total, count in SCENARIOS[scenario]]


def setUpModule():
    folder = tempfile.TemporaryDirectory(prefix="hone-")
    unittest.addModuleCleanup(folder.cleanup)
    unittest.addModuleCleanup(os.chdir, Path.cwd())
    os.chdir(folder.name)
    for name, suffix in {"compute": "comp", "vertex": "vert", "fragment": "frag", "rays": "rgen"}.items():
        harness.build(SHADERS / f"sum.{suffix}", Path(f"{name}.spv"))
    renaming = ("-DOTHER", "--source-entrypoint", "main", "-e", "other")
    first = harness.build(SHADERS / "sum.comp", Path("first.spv"), target="vulkan1.3")
    second = harness.build(SHADERS / "sum.comp", Path("second.spv"), *renaming, target="vulkan1.3")
    harness.run(harness.tool("spirv-link"), "--target-env", "vulkan1.3", first, second, "-o", "two-entries.spv")
    harness.use_validation_layer()


class LayerTest(unittest.TestCase):
    def client(self, *scenarios, variables=None, **settings):
        """What each scenario prints, and the lines that the layer wrote to the standard error."""
        variables = layer_harness.enabled(**settings) | (variables or {})
        done = layer_harness.attempt(variables, harness.program("test-layer-client"), *scenarios)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("Validation", done.stdout + done.stderr)
        rows = [line.split(":") for line in done.stdout.splitlines()]
        return {name: [int(word) for word in words.split()] for name, words in rows}, layer_harness.read_log(
            done.stderr
        )

    def hashes_in(self, scenario):
        return [line.shader for line in self.client(scenario, log="stderr")[1]]


class Pipelines(LayerTest):
    def test_results_stay_the_same(self):
        results, log = self.client(*SCENARIOS, log="stderr")
        self.assertEqual(results, {name: expected(name) for name in SCENARIOS})
        # Three sets of constants for the compute shader, and one for each other module, whichever device asks.
        self.assertEqual([line.is_optimized and line.text.endswith("constants frozen") for line in log], [True] * 7)

    def test_the_driver_runs_the_new_code(self):
        results, log = self.client(*SCENARIOS, flags="-O --assume push+0=1000")
        self.assertEqual(results, {name: expected(name, 1000) for name in SCENARIOS})
        self.assertEqual(log, [])

    def test_identifiers_and_binaries_find_their_pipelines(self):
        with mock.patch.dict(os.environ, VK_DRIVER_FILES="", RADV_FORCE_FAMILY="navi31", MESA_SHADER_CACHE_DISABLE="1"):
            try:
                harness.use_radv()
            except SystemExit:
                self.skipTest("there is no RADV")
            results, log = self.client("identifiers", "binaries", log="stderr")
        self.assertEqual(results, {"identifiers": [COMPILE_REQUIRED, 0, 0, 0, COMPILE_REQUIRED], "binaries": [0]})
        self.assertEqual([line.is_optimized for line in log], [True])

    def test_constants_stay_open_where_freezing_would_bloat_the_code(self):
        loop = "[[unroll]] for (uint i = 0; i < (DOUBLES ? 300 : 1); i++) atomicAdd(result, bias * (i ^ bias));"
        text = (SHADERS / "sum.comp").read_text().replace("barrier();", f"barrier(); {loop}")
        shutil.copy("compute.spv", "kept.spv")
        self.addCleanup(shutil.copy, "kept.spv", "compute.spv")
        harness.build_text(text, Path("compute.comp"), f"-I{SHADERS}")
        results, log = self.client("compute", log="stderr", flags="-O --unroll-limit=100000")
        self.assertEqual(results["compute"], expected("compute"))
        self.assertEqual([line.text.endswith("constants frozen") for line in log], [True, False, True])
        self.assertIn("constants open since freezing grows it", log[1].text)


class Settings(LayerTest):
    def test_the_environment_wins_over_the_program(self):
        variables = {"CLIENT_FLAGS": "-Os --assume=bias=10"}
        self.assertEqual(self.client("graphics", variables=variables)[0]["graphics"], expected("graphics", 10))
        results, _ = self.client("graphics", variables=variables, flags="-O\r\n--assume bias=20\n")
        self.assertEqual(results["graphics"], expected("graphics", 20))

    def test_a_wrong_setting_is_one_line_and_changes_nothing(self):
        Path("wrong.profile").write_text("spirv-hone profile 1\ndevice llvmpipe\nnonsense\n")
        for settings, cause in [
            ({"flags": "--assume bias=1 --nonsense"}, "--nonsense"),
            ({"flags": "--freeze-spec-const -O --assume bias=1"}, "leave out --freeze-spec-const"),
            ({"flags": "-O --specialize 0=1"}, "leave out --specialize"),
            ({"only": "12-xy"}, "SPIRV_HONE_ONLY: '12-xy'"),
            ({"skip": "9-1"}, "SPIRV_HONE_SKIP: '9-1'"),
            ({"skip": "1" * 17}, "SPIRV_HONE_SKIP"),
            ({"profile": "missing.profile"}, "missing.profile: No such file"),
            ({"profile": "wrong.profile"}, "wrong.profile:3"),
        ]:
            with self.subTest(settings):
                results, log = self.client("graphics", **({"flags": "-O --assume bias=1"} | settings))
                self.assertEqual(results["graphics"], expected("graphics"))
                self.assertEqual(len(log), 1)
                self.assertIn(cause, log[0].text)

    def test_no_flag_makes_a_shader_need_more(self):
        results, log = self.client("ray-tracing", flags="--upgrade-memory-model --assume bias=1")
        self.assertEqual(results["ray-tracing"], expected("ray-tracing"))
        self.assertEqual(["capability" in line.text for line in log], [True])

    def test_filters(self):
        vertex, fragment = self.hashes_in("graphics")
        for settings, chosen in [
            ({"only": vertex}, [True, False]),
            ({"only": f"{fragment[:6].upper()}, {fragment[:5]}-{fragment[:5]}f"}, [False, True]),
            ({"only": "0-7 8-f", "skip": fragment[:8]}, [True, False]),
            ({"skip": "0-f"}, [False, False]),
        ]:
            with self.subTest(settings):
                results, log = self.client("graphics", log="stderr", flags="--assume bias=1", **settings)
                self.assertEqual([line.is_optimized for line in log], chosen)
                self.assertEqual(results["graphics"], [FIVE + SEVEN + sum(chosen)])

    def test_the_log_is_appended_to(self):
        for _ in range(2):
            self.assertEqual(self.client("graphics", log="the log.txt")[1], [])
        self.assertEqual(len(layer_harness.read_log(Path("the log.txt").read_text())), 4)

    def test_a_log_of_zero_is_none(self):
        self.assertEqual(self.client("ray-tracing", log="0")[1], [])
        self.assertFalse(Path("0").exists())

    def test_a_log_or_a_dump_that_cannot_be_written_stops_nothing(self):
        results, log = self.client("ray-tracing", log="compute.spv/log", dump="compute.spv/dump")
        self.assertEqual(results["ray-tracing"], expected("ray-tracing"))
        self.assertEqual([line.is_problem and "compute.spv/" in line.text for line in log], [True, False, True])

    def assert_reproducible(self, folder, count):
        arguments = sorted(folder.glob("*.txt"))
        self.assertEqual(len(arguments), count)
        for path in arguments:
            after = path.with_suffix(".after.spv")
            harness.validate(after, target="vulkan1.3")
            harness.run(harness.program(), f"@{path}", folder / f"{path.name[:16]}.before.spv", "-o", "again.spv")
            self.assertEqual(harness.disassemble(Path("again.spv")), harness.disassemble(after))

    def test_a_dump_lets_the_command_line_repeat_the_work(self):
        folder = Path("dumps/nested")
        self.client("compute", "chained", "graphics", dump=folder)
        self.assertIn(Path("compute.spv").read_bytes(), [path.read_bytes() for path in folder.glob("*.before.spv")])
        self.assert_reproducible(folder, 6)

    def test_a_profile_chooses_by_shader_and_constants(self):
        shader = self.hashes_in("compute")[0]
        lines = ["spirv-hone profile 1", "device llvmpipe", f"{shader} 0=5,2=2 open -O", ""]
        lines += [f"{shader} 0=7,1=1,2=8 frozen --loop-hints=roll -O"]
        Path("tuned.profile").write_text("\ufeff" + "\r\n".join(lines))
        results, log = self.client("compute", log="stderr", profile="tuned.profile", dump="tuned")
        self.assertEqual(results["compute"], expected("compute"))
        self.assertEqual([line.text.endswith("as the profile says") for line in log], [True, True, False])
        self.assertIn("the profile has no line", log[2].text)
        texts = [harness.disassemble(path) for path in Path("tuned").glob("*.after.spv")]
        shapes = sorted(("SpecId" in text, "DontUnroll" in text) for text in texts)
        self.assertEqual(shapes, [(False, False), (False, True), (True, False)])


if __name__ == "__main__":
    harness.unittest_main()
