"""The benchmark counts what it says it counts. Nothing here depends on a time."""

import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from measurements import measure_set

DEMO = harness.ROOT / "examples" / "demo"


def function_instructions(module):
    lines = [line for line in harness.disassemble(module).splitlines() if not line.startswith(("OpLine", "OpNoLine"))]
    return len(lines) - next(index for index, line in enumerate(lines) if "= OpFunction " in line)


class Report(unittest.TestCase):
    def test_sizes_are_those_of_the_two_programs(self):
        total, module = measure_set(DEMO, "-O", 1, with_peer=True).total, DEMO / "rows.comp.spv"
        with harness.scratch_folder() as folder:
            harness.optimize(module, folder / "ours.spv", "-O")
            harness.run(harness.tool("spirv-opt"), "-O", module, "-o", folder / "peer.spv")
            files = (module, folder / "ours.spv", folder / "peer.spv")
            for cost, file in zip((total.input, total.ours, total.peer), files, strict=True):
                self.assertEqual((cost.bytes, cost.instructions), (file.stat().st_size, function_instructions(file)))

    def test_chart_has_a_row_for_each_set(self):
        with harness.scratch_folder() as folder:
            harness.run(sys.executable, Path(__file__).with_name("run.py"), DEMO, "--chart", folder / "chart.svg")
            labels = [element.text for element in ElementTree.parse(folder / "chart.svg").iter()]
        self.assertIn("demo", labels)
        self.assertIn("geometric mean", labels)


if __name__ == "__main__":
    harness.unittest_main()
