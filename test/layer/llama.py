#!/usr/bin/env python3
"""Has llama.cpp compute the logits of a random model on lavapipe, with and without the layer, and compares them.

Lavapipe takes a minute over the kernels for a whole prompt, so by default the prompt goes in token by token.
"""

import sys
from array import array
from math import dist, hypot
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import layer_harness
import random_model

# Of the distance between two vectors of logits, over their length. -O may fuse or round a float differently from the
# driver. The processor's kernels also quantize the activations.
TOLERANCE, PROCESSOR_TOLERANCE = 1e-4, 0.05


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--llama", type=Path, default=harness.ROOT / "external/llama-prefix", metavar="PREFIX")
    parser.add_argument("--full", action="store_true", help="all element types, matrix products and flash attention")
    arguments = harness.parse_arguments(parser)
    program = arguments.llama / "bin/llama-debug"
    if not program.exists():
        harness.skip(f"there is no llama.cpp in {arguments.llama}: run external/install")
    size = ("-p", "Every shader goes through.") if arguments.full else ("-p", "ab", "-ub", "1", "-fa", "off")

    with harness.scratch_folder() as folder:
        types = list(random_model.TYPES) if arguments.full else ["q4_0"]
        model = random_model.write_model(folder / "random.gguf", types=types)

        def compute(name: str, variables: dict[str, str], *options: str) -> list[float]:
            command = (program, "-m", model, "-c", "256", "-t", "1", "-fit", "off", "--no-warmup", *size, *options)
            variables = variables | {"GGML_VK_VISIBLE_DEVICES": "0"}
            done = layer_harness.attempt(variables, *command, "--save-logits", "--logits-output-dir", folder / name)
            if done.returncode != 0:
                raise harness.ToolError(f"llama-debug exited with {done.returncode}: {done.stderr}")
            return list(array("f", (folder / name / "llamacpp-random.bin").read_bytes()))

        processor = compute("processor", {}, "-dev", "none")
        alone = compute("alone", {}, "-ngl", "99")
        layered = compute("layered", layer_harness.enabled(log=folder / "log"), "-ngl", "99")
        log = layer_harness.read_log((folder / "log").read_text())

    optimized = sum(line.is_optimized for line in log)
    change, error = (dist(layered, other) / hypot(*other) for other in (alone, processor))
    print(f"{optimized} of {len(log)} kernels were optimized")
    print(f"the logits are off by {change:.2g} from lavapipe's alone, and {error:.2g} from the processor's")
    print(*(f"{line.shader}: {line.text}\n" for line in log if line.is_problem), sep="", end="")
    agrees = change <= TOLERANCE and error <= PROCESSOR_TOLERANCE
    return 0 if agrees and optimized >= 5 and not any(line.is_problem for line in log) else 1


if __name__ == "__main__":
    sys.exit(main())
