"""What the tests of the command line share: a scratch folder, a sample shader, and a way to run the program."""

import functools
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

__all__ = ["ProgramTest", "compiled", "harness", "main", "sample"]

main = harness.unittest_main


@functools.cache
def compiled(source, *options, stage="comp"):
    with harness.scratch_folder() as folder:
        return harness.build_text(source, folder / f"shader.{stage}", *options).read_bytes()


def sample():
    return compiled((harness.ROOT / "test" / "api" / "sample.comp").read_text())


class ProgramTest(unittest.TestCase):
    """Runs in a folder of its own, which holds the sample as in.spv."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hone-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("in.spv", sample())

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files_in(self, name="."):
        root = self.folder / name
        return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())

    def attempt(self, *arguments, stdin=b"", **options):
        command = [harness.program(), *arguments]
        return subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, timeout=120, check=False, **options
        )

    def succeeds(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def output(self, *arguments, **options):
        return self.succeeds(*arguments, "-o", "-", **options).stdout

    def refuses(self, arguments, *parts, **options):
        done = self.attempt(*arguments, **options)
        self.assertEqual((done.returncode, done.stdout), (1, b""), done.stderr)
        for part in parts:
            self.assertIn(part, done.stderr.decode())
        return done.stderr.decode()
