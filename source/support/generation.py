"""What the scripts that write the folders named `generated` share."""

import argparse
import sys
from pathlib import Path


def parse_arguments(description: str | None, *, reads_grammars: bool = False) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    if reads_grammars:
        parser.add_argument("grammars", type=Path, help="the include/spirv/unified1 folder of SPIRV-Headers")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is not current")
    return parser.parse_args()


def write_or_check(files: dict[Path, str], arguments: argparse.Namespace) -> int:
    """Gives the exit status."""
    for path, text in files.items():
        if not arguments.check:
            path.write_text(text)
        elif path.read_text() != text:
            print(f"{path} is not current: run {sys.argv[0]} without --check", file=sys.stderr)
            return 1
    return 0
