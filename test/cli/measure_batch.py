"""Times the whole corpus as one batch against one spirv-opt process a file, on the same cores, in wall time."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

BATCH_RUNS = 5


def wall_time(action: Callable[[Path], object]) -> float:
    """The action writes into a fresh folder."""
    with harness.scratch_folder() as folder:
        start = time.perf_counter()
        action(folder)
        return time.perf_counter() - start


def main() -> None:
    harness.parse_arguments(harness.argument_parser(__doc__))
    corpus, peer = harness.corpus(), harness.tool("spirv-opt")
    files = sorted(corpus.rglob("*.spv"))

    def run_peer(folder: Path) -> None:
        harness.parallel_map(
            lambda index: harness.attempt(peer, "-O", files[index], "-o", folder / f"{index}.spv"), range(len(files))
        )

    def run_batch(folder: Path) -> None:
        done = harness.attempt(harness.program(), "-O", f"-j{os.cpu_count()}", corpus, "--out-dir", folder)
        failed = [line for line in done.stderr.splitlines() if line.startswith("error") and "not-valid" not in line]
        if failed or done.returncode not in (0, 1):
            raise harness.ToolError(done.stderr)

    ours = sorted(wall_time(run_batch) for _ in range(BATCH_RUNS))[BATCH_RUNS // 2]
    theirs = wall_time(run_peer)
    print(f"{len(files)} files on {os.cpu_count()} cores: spirv-opt {theirs:.2f} s, ", end="")
    print(f"spirv-hone {ours:.3f} s (median of {BATCH_RUNS}): {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
