#!/usr/bin/env python3
"""Executes random programs on a Vulkan driver, before and after, as a second opinion beside the interpreter's."""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from flags import flag_lists
from native import Optimizer
from subjects import Subject, make_subject, seed_range
from trials import Terms

MOST_UNSUPPORTED = 0.25
STRICT_TERMS = (Terms(), Terms("--strict-float"))


def suits_driver(subject: Subject) -> bool:
    """The checker cannot tell which derivatives are undefined, nor keep apart what invocations reach by address."""
    return "references" not in subject.features and not (subject.stage == "frag" and "floats" in subject.features)


def write_pair(subject: Subject, optimizer: Optimizer, folder: Path) -> tuple[Path, Path]:
    """Takes one of the seed's lists of flags, leaving out those that change what the module computes."""
    lists = flag_lists(subject, optimizer)
    flags = [flag for flag in lists[subject.seed // 2 % 3] if Terms.of([flag]) in STRICT_TERMS]
    before, after = folder / f"{subject.name}.spv", folder / f"{subject.name}.optimized.spv"
    module = subject.build()
    before.write_bytes(subject.reference() or module)
    after.write_bytes(optimizer.run(module, flags))
    return before, after


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--seeds", type=seed_range, default=range(24), help="A:B for A up to B, or one seed")
    arguments = harness.parse_arguments(parser)

    optimizer = Optimizer(None)
    subjects = list(filter(suits_driver, map(make_subject, arguments.seeds)))
    with harness.scratch_folder() as folder:
        pairs = [write_pair(subject, optimizer, folder) for subject in subjects]
        verdicts = harness.compare_pairs(pairs, "--timeout", "60", "--rounds", "4")
    counts: Counter[str] = Counter()
    for subject, verdict in zip(subjects, verdicts, strict=True):
        counts[verdict.word] += 1
        if verdict.word != "same":
            print(f"{subject.name} ({subject.recipe()}): {verdict}")
    print(", ".join(f"{count} {word}" for word, count in counts.most_common()))
    return 1 if counts["differs"] or counts["error"] or counts["unsupported"] > MOST_UNSUPPORTED * len(subjects) else 0


if __name__ == "__main__":
    sys.exit(main())
