"""`time` does full-size work, and no command hands the driver a loop that does not end. No test asserts a time."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from test_check import BUFFER, COLOR, HEADER, PATCH, WAIT, CheckTest, check

NEVER = "(u[0] == 0xabcdefu)"

# Each is endless on the checker's inputs, and has its exit somewhere else.
ENDLESS = {
    "header.comp": (BUFFER, WAIT),
    "latch.comp": (BUFFER, f"do u[1]++; while (!{NEVER});"),
    "guarded-break.comp": (BUFFER, f"for (;;) {{ if ({NEVER}) {{ if (u[1] > 999u) break; }} u[2]++; }}"),
    "return-from-case.comp": (BUFFER, "for (;;) switch (u[0]) { case 0xabcdefu: return; default: u[1]++; }"),
    "return-from-default.comp": (BUFFER, "for (;;) switch (u[0] & 1u) { case 0u: case 1u: break; default: return; }"),
    "nested.comp": (BUFFER, f"while (!{NEVER}) for (uint i = 0u; i < 3u; i++) u[1]++;"),
    "callee.comp": (BUFFER + f"uint spin() {{ {WAIT} return 1u; }}", "for (uint i = 0u; i < 9u; i++) u[1] += spin();"),
    "barrier.comp": (BUFFER, f"while (!{NEVER}) barrier();"),
    "discard.frag": (COLOR, "for (;;) { color += v; if (v.x > 999.0) discard; }"),
    "position.vert": (COLOR, "while (v.x < 999.0) gl_Position += v;"),
    "levels.tesc": (PATCH + "layout(vertices = 3) out;", "while (v[0].x < 999.0) gl_TessLevelOuter[0] += 1.0;"),
}
TIMED = re.compile(r"^time (\S+): A [\d.]+ us, B [\d.]+ us, B/A ([\d.]+) \(([\d.]+) to ([\d.]+)\)$", re.MULTILINE)


class BoundedLoops(CheckTest):
    def test_endless_loops_end_in_old_and_new_spirv(self):
        def build(name):
            text = f"{HEADER}{ENDLESS[name][0]}\nvoid main() {{ {ENDLESS[name][1]} }}\n"
            return harness.build_text(text, self.folder / name, target=("vulkan1.0", "vulkan1.2")[len(name) % 2])

        harness.parallel_map(build, ENDLESS)
        verdicts = harness.compare(self.folder, self.folder, "--max-iterations=100", "--rounds=1", "-j2")
        self.assert_all(verdicts, ENDLESS, "unsupported", "did not finish 1 of 1 runs")

    def test_the_budget_counts_loop_headers_and_changes_no_result(self):
        module = self.build("a.comp", BUFFER, "if (T == 0u) for (uint i = 0u; i < 10u; i++) u[0] += i;")
        self.assertEqual(harness.execute(module, "--max-iterations=12"), {"buffer 0.0": "0000002d"})
        done = check("run", module, "--max-iterations=11")
        self.assertEqual(done.returncode, 3)
        self.assertIn("its loops reach 11 iterations", done.stdout)

    def test_verdicts(self):
        table = {
            "1-b-is-endless.comp": (BUFFER, "$ u[1] = 99u;", "", WAIT),
            "2-b-is-longer.comp": (BUFFER, "for (uint i = 0u; i < $; i++) u[T] = 99u;", "90u", "300u"),
            "3-no-exit.comp": (BUFFER, "for (;;) u[T] += $;", "1u", "1u"),
            "4-long-at-times.comp": (BUFFER, "for (uint i = 0u; i <= u[T]; i++) f[T] += $;", "1.0", "1.0"),
        }
        verdicts = list(map(str, harness.compare(*self.build_pairs(table), "--max-iterations=100").values()))
        self.assertEqual(
            verdicts[:2], ["differs: only A runs (seed 0, round 0): its loops reach 400 iterations", "same"]
        )
        self.assertRegex(verdicts[2], r"^unsupported: A does not run: loop %\d+ has no exit")
        self.assertRegex(verdicts[3], r"^same: in \d+ of 16 runs")


class Time(CheckTest):
    def test_every_stage_is_timed(self):
        table = {
            "1.comp": (
                BUFFER + "layout(binding = 1) buffer V { float w[]; };",
                "w[gl_GlobalInvocationID.x] *= $;",
                "2.0",
                "3.0",
            ),
            "2.frag": (COLOR, "color = v * $;", "2.0", "3.0"),
            "3.vert": (COLOR, "gl_Position = v * $;", "2.0", "3.0"),
            "4.tese": (PATCH + "layout(triangles) in;", "gl_Position = vec4(v[$], 1);", "1", "2"),
        }
        done = check("time", *self.build_pairs(table), "--rounds=2")
        self.assertEqual(done.returncode, 0, done)
        self.assertNotIn("Validation Error", done.stdout)
        rows = TIMED.findall(done.stdout)
        self.assertEqual([row[0] for row in rows], ["1.spv", "2.spv", "3.spv", "4.spv"], done.stdout)
        for _, median, low, high in rows:
            self.assertTrue(0 < float(low) <= float(median) <= float(high), done.stdout)
        self.assertIn("total: 4 of 4 timed, geometric mean of B/A ", done.stdout)

    def test_the_work_is_of_full_size(self):
        """Only an invocation near the millionth loops, which the bounded copy finds."""
        spin = "while (v.x < 999.0) color += v;"
        array = "layout(binding = 1) buffer V { vec4 w[]; };"
        table = {
            "dispatch.comp": (
                BUFFER + array,
                "u[1] = 1u; if (gl_GlobalInvocationID.x == 1048575u && w.length() > 1048575) $",
                "{}",
                WAIT,
            ),
            "target.frag": (COLOR, "color = v; if (gl_FragCoord.xy == vec2(1023.5)) $", "{}", spin),
            "instances.vert": (COLOR, "color = v; if (gl_InstanceIndex == 43000) $", "{}", spin),
        }
        a, b = self.build_pairs(table)
        done = check("time", a, b, "--max-iterations=9", "--rounds=1")
        self.assertEqual(done.stdout.count("B does not run: its loops reach 9 iterations"), len(table), done.stdout)
        self.assertEqual(done.returncode, 3)
        self.assertRegex(
            check("time", a / "dispatch.spv", b / "dispatch.spv", "--groups=8", "--max-iterations=9").stdout, TIMED
        )

    def test_push_constants_are_set_by_offset(self):
        block = "layout(push_constant) uniform P { uint n; layout(offset = 8) float x; int i; };"
        module = self.build(
            "a.comp", BUFFER + block, "for (uint k = 0u; k < n; k++) u[0] = floatBitsToUint(x); u[1] = i;"
        )
        self.assertEqual(
            harness.execute(module, "--push=0=1", "--push", "8=0.5,-1"), {"buffer 0.0": "3f000000 ffffffff"}
        )
        timed = ["time", module, module, "--groups=1", "--max-iterations=100"]
        self.assertRegex(check(*timed, "--push=0=50").stdout, TIMED)
        self.assertIn("A does not run: its loops reach", check(*timed, "--push=0=500").stdout)
        done = check(*timed, "--push=0=1,2")
        self.assertEqual(done.returncode, 2)
        self.assertIn(f"{module}: no push constant starts at offset 4", done.stdout)


if __name__ == "__main__":
    harness.use_validation_layer()  # it runs spirv-val on each bounded copy
    harness.unittest_main()
