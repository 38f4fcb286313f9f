"""The layer's timing and its turns, in every way of using command buffers, under the validation layer."""

import collections
import re
from pathlib import Path

from fixture import ClientTest, client, harness, layer_harness

WAYS = (
    *("once", "unlike", "resubmitted", "recycled", "simultaneous", "secondary", "held-back"),
    *("draws-in-parts", "draws-simultaneous", "draws-in-secondary", "all-held-back"),
)  # in the order of their constants
TIMES = 24


def read_report(text):
    """The uses of each way's pipeline, and their microseconds."""
    rows = re.findall(r"^ *(\d+) +\d+% +(\d+) .*:0=(\d+)$", text, re.MULTILINE)
    return [(WAYS[int(way)], int(uses), int(total)) for total, uses, way in rows]


def read_rounds(path):
    """For each way, the strategies that ran in each round, from a file of source/tool/common/race_protocol.h."""
    text = path.read_text()
    ways = {number: WAYS[int(way)] for number, way in re.findall(r"^pipeline (\d+) .*:0=(\d+)$", text, re.MULTILINE)}
    rounds: dict[str, dict[str, list[str]]] = {way: collections.defaultdict(list) for way in ways.values()}
    for number, strategy, round_ in re.findall(r"^sample (\d+) \d+ (\d+) \d+ \d+ (\d+) \d+$", text, re.MULTILINE):
        rounds[ways[number]][round_].append(strategy)
    return {way: list(found.values()) for way, found in rounds.items()}


class Timing(ClientTest):
    shaders = ("counted",)

    def run_client(self, *ways, times=TIMES, **settings):
        done = layer_harness.attempt(layer_harness.enabled(**settings), *client("counted", times, *ways))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("Validation", done.stdout + done.stderr)
        return done.stderr

    def race(self, plan, *ways):
        with harness.scratch_folder() as folder:
            (folder / "plan").write_text(plan)
            self.assertEqual(self.run_client(*ways, private_race=folder), "")
            return [read_rounds(path) for path in sorted(folder.glob("[0-9]*"))]

    def test_the_report_counts_every_use(self):
        rows = read_report(self.run_client(*WAYS, timing="stderr"))
        self.assertEqual({way: uses for way, uses, _ in rows}, dict.fromkeys(WAYS, TIMES))
        totals = [total for _, _, total in rows]
        self.assertEqual(totals, sorted(totals, reverse=True))
        self.assertGreater(totals[-1], 0)

    def test_devices_and_processes_add_to_one_file_even_if_they_leave_a_device_alive(self):
        self.run_client("threads", "resubmitted", timing="report.txt")
        self.run_client("once", "exit", times=1500, timing="report.txt")  # more than one block of queries
        found = [row[:2] for row in read_report(Path("report.txt").read_text())]
        self.assertEqual(found, [("resubmitted", TIMES), ("resubmitted", TIMES), ("once", 1500)])

    def test_variants_take_turns_at_like_work_only(self):
        (rounds,) = self.race("whole\n", *WAYS)
        pairs = {way: sum(sorted(entrants) == ["0", "1"] for entrants in rounds[way]) for way in WAYS}
        self.assertEqual(pairs.pop("unlike"), 0)
        for way, count in pairs.items():  # work that is pending twice gives one sample, and a first use none
            self.assertGreaterEqual(count, TIMES // 4 - 1, way)
        self.assertEqual(
            {tuple(entrants) for way in pairs for entrants in rounds[way] if len(entrants) > 1},
            {("0", "1"), ("1", "0")},
        )

    def test_each_device_answers_however_its_process_ends(self):
        answers = self.race("whole\n", "threads", "once") + self.race("whole\n", "once", "_exit")
        self.assertEqual([len(rounds["once"]) for rounds in answers], [TIMES // 2 - 1] * 3)


if __name__ == "__main__":
    harness.use_validation_layer()
    harness.unittest_main()
