"""--remarks, --explain-loops and --dot say what they should, and names from a module stay text in them."""

import json
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

SHADER = """#version 450
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 3) const uint TAPS = 4u;
layout(binding = 0) buffer Data { uint n; uint grid[64][64]; } data;
void main() {
    [[unroll]] for (uint k = 0u; k < 3u; k++) data.grid[0][k] = k;
    [[unroll]] for (uint k = 0u; k < TAPS; k++) data.grid[1][k] += k;
    uint n = data.n & 31u;
    for (uint y = 1u; y < n; y++)
        for (uint x = 40u; x > 0u; x -= 2u)
            data.grid[y][x] = data.grid[y - 1u][x + 4u] + 1u;
}
"""

HOSTILE_NAME = b'a"b\\c\n\x1b[2J\xff&\xc3\xa9'


def renamed(module, name):
    """Gives main another name, which no compiler would write."""
    words = module.read_bytes()
    old = b"main\0\0\0\0"
    place = words.index(old, words.index(old) + 1)
    text = name + b"\0" * (4 - len(name) % 4)
    head = (5).to_bytes(2, "little") + (2 + len(text) // 4).to_bytes(2, "little")
    module.write_bytes(words[: place - 8] + head + words[place - 4 : place] + text + words[place + len(old) :])
    return module


class Reports(unittest.TestCase):
    def report(self, *flags, lines=True, name=None):
        with harness.scratch_folder() as folder:
            module = harness.build_text(SHADER, folder / "grid.comp", *(["-g"] if lines else []))
            text = harness.optimize(renamed(module, name) if name else module, folder / "out.spv", *flags)
            return text.replace(f"{folder}/", "")

    def test_remarks_have_a_line_for_each_loop(self):
        lines = dict(line.split(": remark: ") for line in self.report("-O", "--remarks").splitlines())
        self.assertEqual(sorted(lines), ["grid.comp:10", "grid.comp:6", "grid.comp:7", "grid.comp:9"])
        self.assertIn("fully unrolled, 3 iterations", lines["grid.comp:6"])
        self.assertIn("trip count depends on specialization constant 3", lines["grid.comp:7"])

    def test_remarks_without_lines_name_the_function_and_the_id(self):
        self.assertEqual(len(re.findall(r"^main:%\d+: remark: ", self.report("-O", "--remarks", lines=False), re.M)), 4)

    def test_remarks_as_json(self):
        loops = {loop["line"]: loop for loop in map(json.loads, self.report("-O", "--remarks=json").splitlines())}
        self.assertEqual((loops[6]["file"], loops[6]["function"]), ("grid.comp", "main"))
        self.assertIn(("unroll", True), [(remark["pass"], remark["applied"]) for remark in loops[6]["remarks"]])
        self.assertIn(("unroll", False), [(remark["pass"], remark["applied"]) for remark in loops[7]["remarks"]])

    def test_explanation(self):
        text = self.report("-O", "--explain-loops")
        self.assertIn("grid.comp:10: loop inside grid.comp:9", text)
        self.assertIn("trip count TAPS\n", text)
        self.assertIn("trip count 20\n", text)
        self.assertRegex(text, r"trip count \(1 < (\S+) \? \1 - 1 : 0\), at most 30\n")
        self.assertRegex(text, r"recurrence \S+ = \{40, \+, -2\}")
        self.assertIn("OpLoad #1 -> OpStore #2 on data: distance -1, distance -2", text)

    def test_graph_nests_its_loops(self):
        text = self.report("-O", "--dot")
        self.assertEqual(text.count("{"), text.count("}"))
        self.assertEqual(text.count("style=bold"), 3)
        self.assertRegex(text, r'label="loop grid.comp:9";[^}]*label="loop grid.comp:10";')

    def test_names_stay_text(self):
        def report(flag):
            return self.report("-O", flag, lines=False, name=HOSTILE_NAME)

        self.assertIn('a"b\\c\\x0a\\x1b[2J\\xff&é:%', report("--remarks"))
        self.assertIn('a"b\\c\\x0a\\x1b[2J\\xff&é:%', report("--explain-loops"))
        self.assertIn('label="a\\"b\\\\c\\\\x0a\\\\x1b[2J\\\\xff&amp;é";', report("--dot"))
        self.assertEqual(json.loads(report("--remarks=json").splitlines()[0])["function"], 'a"b\\c\n\x1b[2J\ufffd&é')


if __name__ == "__main__":
    harness.unittest_main()
