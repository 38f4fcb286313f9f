#!/usr/bin/env python3
"""Optimizes seeded random programs, validates the outputs, and has the interpreter judge them by their inputs.

A seed fixes the program, its SPIR-V version, the form in which it arrives, its inputs, and the flags that it is tried
with: -O, -Os and a random list of passes, unless --flags names others.
"""

import argparse
import multiprocessing
import os
import shlex
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import native
import reach
from failures import Failure, death_of_compiler, find_failure
from flags import flag_lists
from isolation import Death, isolated, restart_clock
from subjects import PROFILES, Subject, make_subject, seed_range
from trials import INCONCLUSIVE, PASSED, Outcome, Trials

BATCH = 100  # programs for each forked process
MOST_INCONCLUSIVE = 0.1
FAILED = "failed"


@dataclass
class Tally:
    programs: Counter[str] = field(default_factory=Counter)  # by outcome
    reasons: Counter[str] = field(default_factory=Counter)  # why programs failed or were inconclusive
    reached: Counter[tuple[str, int]] = field(default_factory=Counter)  # by transformation and list of flags
    suspects: list[int] = field(default_factory=list)  # seeds that have yet to be looked into

    def add(self, other: "Tally") -> None:
        self.programs += other.programs
        self.reasons += other.reasons
        self.reached += other.reached

    def count(self, outcome: Outcome) -> None:
        self.programs[FAILED if outcome.is_failure else outcome.word] += 1
        if outcome.word != PASSED:
            self.reasons[outcome.kind()] += 1


@dataclass
class Campaign:
    arguments: argparse.Namespace

    @property
    def optimizer(self) -> native.Optimizer:
        return native.optimizer(self.arguments.library)

    def flag_lists(self, subject: Subject) -> list[list[str]]:
        chosen = [flags.split() for flags in self.arguments.flags]
        return chosen or flag_lists(subject, self.optimizer)

    def try_program(self, seed: int, tally: Tally) -> None:
        subject = make_subject(seed, self.arguments.profile)
        lists = self.flag_lists(subject)
        try:
            trials = Trials(subject, self.optimizer)
            outcomes = [trials.outcome(flags) for flags in lists]
        except native.Refusal as refusal:
            outcomes = [Outcome("bad input", str(refusal))]
        if any(outcome.is_failure for outcome in outcomes):
            tally.suspects.append(seed)
            return
        tally.count(next((outcome for outcome in outcomes if outcome.word != PASSED), outcomes[0]))
        if self.arguments.coverage:
            for column, flags in enumerate(lists):
                tally.reached.update((name, column) for name in reach.transformations(trials, flags))

    def screen(self, seeds: range) -> Tally:
        """Tries programs in one process. If that dies, each gets a process of its own."""

        def try_all() -> Tally:
            tally = Tally()
            for seed in seeds:
                restart_clock()
                self.try_program(seed, tally)
            return tally

        if not isinstance(result := isolated(try_all), Death):
            return result
        if len(seeds) == 1:
            return Tally(suspects=[seeds[0]])
        tally = Tally()
        for seed in seeds:
            part = self.screen(range(seed, seed + 1))
            tally.add(part)
            tally.suspects += part.suspects
        return tally

    def run_batch(self, seeds: range) -> Tally:
        tally = self.screen(seeds)
        for seed in tally.suspects:
            subject = make_subject(seed, self.arguments.profile)
            if death := death_of_compiler(subject):
                tally.count(Outcome(INCONCLUSIVE, f"glslang {death}"))
            elif failure := find_failure(subject, self.optimizer, self.flag_lists(subject)):
                tally.count(failure.outcome)
                print(self.describe(failure), flush=True)
            else:
                tally.count(Outcome("unstable", "it fails only after other trials in the same process"))
                print(f"FAIL {subject.name}: only with --seeds {seeds.start}:{seed + 1}", flush=True)
        return tally

    def describe(self, failure: Failure) -> str:
        arguments, subject = self.arguments, failure.subject
        narrows = failure.can_be_narrowed() and not arguments.brief
        if narrows:
            failure.reduce_flags()
        options = ["--bin", arguments.bin, "--seeds", subject.seed, "--profile", subject.profile]
        options += ["--library", arguments.library] if arguments.library else []
        command = shlex.join(map(str, [sys.argv[0], *options, f"--flags={' '.join(failure.flags)}"]))
        lines = [f"FAIL {subject.name} ({subject.recipe()})", *str(failure.outcome).splitlines(), command]
        if narrows and (name := failure.first_bad_pass()):
            lines.append(f"it first fails with {name}")
        if arguments.keep:
            if narrows:
                failure.reduce_program()
            lines.append(f"kept as {failure.keep(arguments.keep, command)}")
        return "\n  ".join(lines)


def warm_up() -> None:
    """glslang parses its built-ins at the first compilation, and forked processes inherit the result."""
    for target in native.TARGETS:
        native.compile_glsl("#version 460\nvoid main() {}", "comp", target)
    make_subject(0, "hlsl").compile()


def run(campaign: Campaign) -> Tally:
    warm_up()
    seeds, tally = campaign.arguments.seeds, Tally()
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    with multiprocessing.get_context("fork").Pool(campaign.arguments.jobs) as pool:
        for part in pool.imap_unordered(campaign.run_batch, batches):
            tally.add(part)
            if tally.programs.total() % 10_000 == 0:
                print(f"{tally.programs.total()} programs so far, {tally.programs[FAILED]} failed", flush=True)
        pool.close()
        pool.join()
    return tally


def print_summary(tally: Tally, seconds: float) -> None:
    for reason, count in tally.reasons.most_common():
        print(f"{count:7} {reason}")
    counts = ", ".join(f"{tally.programs[word]} {word}" for word in (PASSED, FAILED, INCONCLUSIVE))
    times = os.times()
    rate = tally.programs.total() / (times.user + times.system + times.children_user + times.children_system)
    print(f"{counts} in {seconds:.0f} s; {rate:.0f} programs for each second of processor time")


def dump(campaign: Campaign, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in campaign.arguments.seeds:
        subject = make_subject(seed, campaign.arguments.profile)
        (folder / subject.name).write_text(subject.program.source())
        (folder / f"{subject.name}.spv").write_bytes(subject.build())


def parse_arguments() -> argparse.Namespace:
    parser = harness.argument_parser(__doc__)
    add = parser.add_argument
    add("--seeds", type=seed_range, default=range(100), help="A:B for A up to B, or one seed")
    add("--profile", choices=PROFILES, help="the kind of program; by default each in turn")
    add("--flags", action="append", default=[], help='a command line to try, as --flags="-O SPILLING_REGISTERS=4"')
    add("-j", "--jobs", type=int, default=os.cpu_count(), help="how many processes to use; one a core by default")
    add("--library", type=Path, metavar="FILE", help="test another build's libspirv-hone.so, with its own thresholds")
    add("--keep", type=Path, metavar="FOLDER", help="write each failing program there, reduced, with its module")
    add("--brief", action="store_true", help="report failures without reducing them or looking for the pass")
    add("--coverage", action="store_true", help="count the programs that reach each pass, and fail if none does")
    add("--dump", type=Path, metavar="FOLDER", help="write the programs and their modules instead of testing them")
    return harness.parse_arguments(parser)


def main() -> int:
    arguments = parse_arguments()
    campaign, start = Campaign(arguments), time.monotonic()
    if arguments.dump:
        dump(campaign, arguments.dump)
        return 0
    tally = run(campaign)
    unreached = reach.missing(tally.reached) if arguments.coverage else []
    if arguments.coverage:
        reach.print_shares(tally.reached, tally.programs.total(), arguments.flags or ["-O", "-Os", "list"])
    if unreached:
        print(f"FAIL: no program reaches {', '.join(unreached)}; see flags.py and reach.py")
    print_summary(tally, time.monotonic() - start)
    is_weak = tally.programs[INCONCLUSIVE] > MOST_INCONCLUSIVE * len(arguments.seeds)
    return 1 if tally.programs[FAILED] or is_weak or unreached else 0


if __name__ == "__main__":
    sys.exit(main())
