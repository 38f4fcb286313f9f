"""spirv-hone-check tune, on a client in which one strategy is several times as fast as any other on lavapipe."""

import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from fixture import ClientTest, client, harness, layer_harness
from mock_layer import FROZEN, OPEN

WINNER = "frozen --loop-hints=drop -O"
OLD_PROFILE = "spirv-hone profile 1\n# from before\n"
MOCK = shlex.join([sys.executable, "-S", str(Path(__file__).resolve().with_name("mock_layer.py"))])
TIMES = 200


def shell(script):
    return ["sh", "-c", script]


def spell(command):
    return shlex.join(map(str, command))


def profile_lines():
    """Without their hashes."""
    return re.findall(r"^[0-9a-f]{16} (.*)$", Path("p").read_text(), re.MULTILINE)


class Tune(ClientTest):
    shaders = ("hinted", "plain")

    def setUp(self):
        Path("p").write_text(OLD_PROFILE)

    def tune(self, command, *options, status=0, program=None, **variables):
        with harness.scratch_folder() as temporary:
            program = program or harness.program("spirv-hone-check")
            arguments = ["tune", "-o", "p", *options, "--", *command]
            done = layer_harness.attempt({"TMPDIR": str(temporary), **variables}, program, *arguments)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
            self.assertEqual(list(temporary.iterdir()), [])
        if status:
            self.assertEqual(Path("p").read_text(), OLD_PROFILE)
        return done

    def watch_for_orphans(self):
        """A command that opens the pipe `held` must be dead, with all its children, by the end of the test."""
        Path("held").unlink(missing_ok=True)
        os.mkfifo("held")
        pipe = os.open("held", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, pipe)
        self.addCleanup(lambda: self.assertEqual(self.read_pipe(pipe), b""))
        return pipe

    def read_pipe(self, pipe):
        self.assertTrue(select.select([pipe], [], [], 60)[0])
        return os.read(pipe, 100)

    def test_it_finds_the_winner_in_each_process_and_the_profile_ships(self):
        first, second = (
            client("hinted", TIMES, "resubmitted", "exit"),
            client("hinted", 2 * TIMES, "draws-in-secondary"),
        )
        done = self.tune(shell(f"{spell(first)} && {spell(second)}"))
        lines = [line for line in profile_lines() if line.startswith("0=")]  # the vertex shader has no constant
        self.assertEqual(sorted(lines), [f"0=2 {WINNER}", f"0=9 {WINNER}"], done.stdout)
        self.assertRegex(Path("p").read_text(), r"^spirv-hone profile 1\ndevice llvmpipe")
        self.assertRegex(done.stdout, r"(?m)^[0-9a-f]{16} +\d+ .* hints dropped +0=2$")
        self.assertRegex(done.stdout, r"total: .* ratio 0\.\d+")
        self.assertRegex(done.stderr, r"run 1: .*\n(.*\n)+run \d: checking the whole profile")

        harness.optimize(Path("hinted.comp.spv"), Path("shipped.spv"), "-O", "--profile=p", "--specialize=0=2")
        harness.optimize(Path("hinted.comp.spv"), Path("due.spv"), "-O", "--loop-hints=drop", "--specialize=0=2")
        self.assertEqual(Path("shipped.spv").read_bytes(), Path("due.spv").read_bytes())

    def test_it_keeps_nothing_if_all_strategies_give_the_same_code_and_works_from_any_folder(self):
        prefix = harness.program().parents[1]
        for part in ("lib", "share"):
            shutil.copytree(prefix / part, Path("moved here") / part)
        Path("moved here/bin").mkdir()
        Path("link").symlink_to(shutil.copy(harness.program("spirv-hone-check"), "moved here/bin"))
        done = self.tune(client("plain", TIMES, "once", "unlike"), program="./link")
        self.assertEqual(profile_lines(), [])
        self.assertEqual(re.findall(r"racing (.*) \.\.\.", done.stderr), ["open"])

        shutil.rmtree("moved here/share")
        self.setUp()
        self.assertIn("needs the Vulkan layer", self.tune(["true"], status=2, program="./link").stderr)

    def test_a_crash_or_a_hang_rules_out_that_strategy_alone(self):
        pipe = self.watch_for_orphans()
        script = f"""
            mask=$(sed -n 's/^race .* //p' "$SPIRV_HONE_PRIVATE_RACE/plan")
            if [ $(( ${{mask:-0}} >> {OPEN} & 1 )) = 1 ]; then echo last words; kill -KILL $$; fi
            if [ "$mask" = {1 << FROZEN} ]; then exec 3>held; printf x >&3; sleep 1000 & sleep 1000; fi
            exec {MOCK}"""
        done = self.tune(shell(script), "--timeout", "8")
        self.assertEqual(self.read_pipe(pipe), b"x")
        self.assertIn("died of signal 9\n    | last words\nruled out: open\n", done.stderr)
        self.assertIn("did not end within 8 s\nruled out: frozen\n", done.stderr)
        self.assertEqual(done.stderr.count("ruled out"), 2)
        self.assertEqual(profile_lines(), [f"0=0 {WINNER}"])

    def test_a_strategy_that_fails_only_in_the_whole_profile_is_ruled_out(self):
        script = f"""grep -qs hints=drop "$SPIRV_HONE_PROFILE" && exit 1; exec {MOCK}"""
        self.assertIn("ruled out: hints dropped\n", self.tune(shell(script)).stderr)
        self.assertEqual(profile_lines(), [])

    def test_an_interrupt_ends_the_command_and_leaves_the_old_profile(self):
        pipe = self.watch_for_orphans()
        command = [harness.program("spirv-hone-check"), "tune", "-o", "p", "--"]
        with subprocess.Popen(
            command + shell("exec 3>held; printf x >&3; sleep 1000"), stderr=subprocess.PIPE
        ) as tuner:
            self.assertEqual(self.read_pipe(pipe), b"x")
            tuner.send_signal(signal.SIGTERM)
            self.assertIn(b"interrupted", tuner.communicate(timeout=60)[1])
        self.assertEqual(Path("p").read_text(), OLD_PROFILE)

    def test_errors_leave_the_old_profile(self):
        Path("notes").write_text("A file starts with spirv-hone profile 1")
        stop = "from signal import *; signal(SIGTTIN, SIG_DFL); raise_signal(SIGTTIN)"
        for command, options, message in [
            (["./missing"], [], "...\nspirv-hone-check: ./missing: cannot run it"),
            (shell("echo why; exit 4"), [], "exited with status 4\n    | why\n"),
            (["true", "--help"], [], "true made no Vulkan device"),
            ([sys.executable, "-c", stop], [], "the command tried to use the terminal"),
            ([], [], "tune takes -o PROFILE"),
            (["true"], ["--seed", "1"], "tune has no option --seed"),
            (["true"], ["-o", "missing/p"], "missing/p: cannot write it"),
            (["true"], ["-o", "notes"], "notes:1: not a profile"),
        ]:
            self.assertIn(message, self.tune(command, *options, status=2).stderr)
        done = self.tune(client("plain", 2, "once"), status=2, SPIRV_HONE_FLAGS="-Ox")
        self.assertIn("SPIRV_HONE_FLAGS: unknown flag", done.stderr)
        self.assertIn("nothing to tune", self.tune(client("plain", 1, "once"), status=3).stderr)


if __name__ == "__main__":
    harness.unittest_main()
