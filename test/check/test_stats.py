"""`stats` reads RADV's figures for a chip that is not there."""

import os
import sys
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from test_check import BUFFER, COLOR, CheckTest, check

COSTLIER = {
    "loop.comp": (BUFFER, "for (uint i = 0u; i < u[0]; i++) f[T] = $;", "f[T] * 3.0", "sin(cos(exp(f[T])))"),
    "pixel.frag": (COLOR, "color = $;", "v", "sin(cos(exp(v)))"),
    "varying.vert": (COLOR, "gl_Position = v; color = $;", "v", "sin(cos(exp(v)))"),
}


class Stats(CheckTest):
    @classmethod
    def setUpClass(cls):
        harness.use_radv()

    def stats(self, *arguments, gpu="navi31"):
        done = check("stats", "--gpu", gpu, *arguments)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_more_work_costs_more_in_every_stage(self):
        folders = self.build_pairs(COSTLIER)
        for gpu in ("navi21", "navi31"):
            rows = [line.split("\t") for line in self.stats("--lines", *folders, gpu=gpu).splitlines()]
            self.assertEqual(
                [row[1:3] for row in rows],
                [["loop.spv", "loops=1"], ["pixel.spv", "loops=0"], ["varying.spv", "loops=0"]],
            )
            for row in rows:
                figures = dict(field.split("=") for field in row[3:])
                for figure in ("instructions", "cycles"):
                    before, after = map(int, figures[figure].split(","))
                    self.assertLess(before, after, row)
        summary = self.stats(*folders)
        self.assertIn("shaders with loops: 1\n", summary)
        cycles = [dict(field.split("=") for field in row[3:])["cycles"].split(",") for row in rows]
        much_slower = sum(int(after) > 1.1 * int(before) for before, after in cycles)
        self.assertIn(f"faster: 0, slower: 3, more than 10% slower: {much_slower}\n", summary)

    def test_a_figure_that_the_driver_does_not_give_is_left_out(self):
        """With LLVM as its compiler, RADV counts neither instructions nor cycles."""
        folders = self.build_pairs(COSTLIER)
        with mock.patch.dict(os.environ, RADV_DEBUG="llvm"):
            summary, lines = self.stats(*folders, gpu="navi21"), self.stats("--lines", *folders, gpu="navi21")
        self.assertRegex(
            summary, r"^shaders: 3\n  registers .*\n  spills .*\n  scratch .*\n  compile-us .*\nshaders with"
        )
        self.assertNotIn("faster", summary)
        self.assertRegex(lines, r"loops=1\tregisters=\S+\tspills=0,0\tscratch=0,0\tcompile-us=\d+,\d+\n")

    def test_machine_code_is_printed(self):
        self.assertIn("v_sin_f32", self.stats("--machine-code", self.build("a.comp", BUFFER, "f[T] = sin(f[T]);")))


if __name__ == "__main__":
    harness.unittest_main()
