#!/usr/bin/env python3
"""A short round of each fuzz target, the same every time. fuzz.py runs long ones."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from seeds import HERE, build_seeds


class Round(unittest.TestCase):
    def assert_no_finding(self, target, runs, files):
        done = harness.run(harness.program(f"fuzz-{target}"), str(runs), *files)
        self.assertIn(f"{len(files)} files and {runs} mutations gave no finding", done.stdout)

    def test_modules(self):
        with harness.scratch_folder() as folder:
            self.assert_no_finding("module", 1500, build_seeds([HERE / "seeds"], folder))

    def test_an_exception_in_spirv_val_is_no_finding(self):
        with harness.scratch_folder() as folder:
            module = harness.build(HERE / "difference-of-bools.spvasm", folder / "module.spv")
            self.assert_no_finding("module", 0, [module])

    def test_flags(self):
        self.assert_no_finding("flags", 5000, [HERE / "seeds" / "flags.txt"])

    def test_config(self):
        self.assert_no_finding("config", 20000, [HERE / "seeds" / "config.txt"])

    def test_profile(self):
        self.assert_no_finding("profile", 10000, [HERE / "seeds" / "profile.txt"])


if __name__ == "__main__":
    harness.unittest_main()
