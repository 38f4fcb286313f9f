"""--list-passes, --disable and --stop-after."""

import re

from fixture import ProgramTest, compiled, harness, main

SHADER = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { int n; int v[]; };
int twice(int x) { return x + x; }
void main() {
    int sum = 0, m = n;
    for (int i = 0; i < m; i++) sum += i;
    v[0] = twice(sum) * (2 + twice(3));
}
"""
LOOP_WORDS = "hoist guard first-iteration delete closed-form unroll range exit-value counter partial-unroll"


class Selection(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("s.spv", compiled(SHADER))

    def names(self):
        return [line.split()[0] for line in self.succeeds("--list-passes").stdout.decode().splitlines()]

    def text(self, *flags):
        self.succeeds(*flags, "s.spv", "-o", "out.spv")
        harness.run(harness.tool("spirv-val"), self.folder / "out.spv")
        return harness.run(harness.tool("spirv-dis"), self.folder / "out.spv").stdout

    def test_names_are_unique_and_cover_what_runs(self):
        names = self.names()
        self.assertEqual(len(names), len(set(names)))
        self.assertLessEqual({*LOOP_WORDS.split(), "unswitch", "peel", "fuse", "split"}, set(names))
        report = self.succeeds("-O", "--time-report", "s.spv", "-o", "out.spv").stderr.decode()
        ran = set(re.findall(r"^([a-z-]+) +\d+ +\d+", report, re.MULTILINE))
        self.assertEqual(ran - set(names), {"loops"})

    def test_a_disabled_pass_does_not_run(self):
        self.assertNotRegex(self.text("-O"), "OpLoopMerge|OpFunctionCall")
        self.assertIn("OpLoopMerge", self.text("-O", "--disable=closed-form,exit-value"))
        self.assertIn("OpFunctionCall", self.text("--disable", "inline", "-O"))
        self.assertEqual(
            self.text("-O", "--disable=inline,closed-form"),
            self.text("--disable=inline", "-O", "--disable=closed-form"),
        )

    def test_each_pass_can_go_and_all_can(self):
        for name in self.names():
            self.text("-O", f"--disable={name}")
        self.assertEqual(self.text("-O", "--disable=" + ",".join(self.names())), self.text("--cfg-cleanup"))

    def test_a_run_can_stop_anywhere(self):
        told = self.succeeds("-O", "--stop-after=9999", "s.spv", "-o", "out.spv").stderr.decode()
        total = int(re.findall(r"the run has (\d+) passes", told)[0])
        outputs = [self.text("-O", f"--stop-after={count}") for count in range(total + 1)]
        self.assertEqual(outputs[0], self.text("--cfg-cleanup"))
        self.assertEqual(outputs[-1], self.text("-O"))
        self.assertGreater(len(set(outputs)), 5)
        self.assertIn(b"pass 1, which is 'inline'", self.succeeds("-O", "--stop-after=1", "s.spv", "-o", "o").stderr)

    def test_mistakes_are_refused(self):
        self.refuses(["--disable=inline,hoisting", "s.spv", "-o", "o"], "no pass is named 'hoisting'")
        self.refuses(["--disable=", "s.spv", "-o", "o"], "no pass is named ''")
        self.refuses(["--stop-after=x", "s.spv", "-o", "o"], "--stop-after takes a whole number")


if __name__ == "__main__":
    main()
