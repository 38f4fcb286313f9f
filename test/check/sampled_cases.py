#!/usr/bin/env python3
"""Executes a sample of test/cases, before and after, on SwiftShader or under the Khronos validation layer.

SwiftShader's compiler shares nothing with lavapipe's, so it does not forgive the same faults. It lacks more features,
so a case may be unsupported, and a flag such as --convert-relaxed-to-half may make it so. But none may differ, and most
must run.
"""

import os
import sys
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import run_cases
from expectations import RECIPES

SETUPS = {"swiftshader": harness.use_swiftshader, "validation": harness.use_validation_layer}
LEAST_SHARE = 2 / 3
LEFT_OUT = {
    "swiftshader": {
        "descriptor-remainder-loop": "it indexes descriptors wrongly once some lanes leave a loop, in the input too",
        "unread-address-keeps-its-index": "it crashes on a phi of a struct that holds an address, after spirv-opt too",
    },
    "validation": {
        "chain-arguments": "its input passes an access chain to a function, which is what its flag mends",
        "memory-model-through-calls": "its input has a barrier that orders nothing, which is what its flag mends",
    },
}


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("setup", choices=SETUPS)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case; all by default")
    arguments = harness.parse_arguments(parser)
    SETUPS[arguments.setup]()
    cases = run_cases.find_cases([harness.CASES])[:: arguments.every]
    cases = [case for case in cases if case.source.stem not in LEFT_OUT[arguments.setup]]
    folder = arguments.bin.parent / f"cases-{arguments.setup}"
    folder.mkdir(exist_ok=True)
    harness.parallel_map(lambda case: run_cases.optimize_and_inspect(case, folder), cases)

    batches: dict[tuple[str, ...], list[run_cases.Output]] = defaultdict(list)
    for case in cases:
        for output in case.to_execute[:1]:
            batches[tuple(output.run.compare_options)].append(output)
    counts = Counter[str]()
    for options, outputs in batches.items():
        pairs = [(output.before, output.after) for output in outputs]
        for output, verdict in zip(outputs, harness.compare_pairs(pairs, f"-j{os.cpu_count()}", *options), strict=True):
            asks_for_feature = " lacks " in verdict.detail and not set(output.run.flag_names()) <= RECIPES
            counts["unsupported" if asks_for_feature else verdict.word] += 1
            if verdict.word != "same":
                print(f"{output.after.name} {verdict}")
    print(", ".join(f"{count} {word}" for word, count in sorted(counts.items())))
    return 0 if counts["same"] > LEAST_SHARE * counts.total() and not counts["differs"] + counts["error"] else 1


if __name__ == "__main__":
    sys.exit(main())
