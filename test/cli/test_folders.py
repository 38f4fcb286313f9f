"""Many files in one process."""

import contextlib
import json
import os
import pty
import signal
import subprocess

from fixture import ProgramTest, compiled, harness, main, sample

NAMES = ["a.spv", "b/a.spv", "b/c d/\u00e9.spv", "z.frag.spv"]


class Folders(ProgramTest):
    def setUp(self):
        super().setUp()
        for number, name in enumerate(NAMES):
            self.write(f"in/{name}", sample().replace(b"COUNT", b"SIZE%d" % number))
        self.write("in/notes.txt", "not a module")

    def test_the_tree_keeps_its_shape_and_the_bytes_are_those_of_single_runs(self):
        (self.folder / "in/b/circle").symlink_to("..")
        expected = {name: self.output("-O", f"in/{name}") for name in NAMES}
        for threads in (["-j1"], ["-j", "3"], []):
            out = f"out/{len(threads)}"
            done = self.succeeds("-O", *threads, "in/", "--out-dir", out)
            self.assertEqual({name: self.read(f"{out}/{name}") for name in self.files_in(out)}, expected)
            self.assertRegex(done.stderr, rb"^4 files optimized, 0 failed; \d+ -> \d+ bytes .*\n$")

    def test_a_bad_file_stops_no_other(self):
        self.write("in/b/bad.spv", sample()[:40])
        arguments = ["-O", "-j2", "in", "in.spv", "none.spv", "--out-dir", "out", "--report", "out/r.json"]
        self.refuses(arguments, "error: in/b/bad.spv: ", "error: none.spv: ", "5 files optimized, 2 failed")
        self.assertEqual(self.files_in("out"), sorted([*NAMES, "in.spv", "r.json"]))

        report = json.loads(self.read("out/r.json"))
        self.assertEqual((report["summary"]["files"], report["summary"]["failed"]), (7, 2))
        for entry in report["files"]:
            if entry["input"] in ("in/b/bad.spv", "none.spv"):
                self.assertEqual(entry["status"], "failed")
                self.assertIn(entry["input"], entry["message"])
            else:
                sizes = (len(self.read(entry["input"])), len(self.read(entry["output"])))
                self.assertEqual((entry["status"], entry["bytes_before"], entry["bytes_after"]), ("ok", *sizes))

    def test_jobs_that_would_collide_are_refused_before_any_runs(self):
        before = self.files_in()
        self.refuses(["in/a.spv", "in/b/a.spv", "--out-dir", "out"], "in/a.spv", "in/b/a.spv", "written to out/a.spv")
        self.refuses(["in", "in/b", "--out-dir", "out"], "would both be written")
        self.assertEqual(self.files_in(), before)
        self.write("in/in/a.spv", sample())
        self.refuses(["in", "--out-dir", "."], "in/in/a.spv would overwrite the input in/a.spv")

    def test_mistakes(self):
        (self.folder / "empty").mkdir()
        self.refuses(["empty", "--out-dir", "out"], "no .spv file")
        self.refuses(["--out-dir", "out"], "needs files or folders")
        self.refuses(["-", "--out-dir", "out"], "standard input")
        self.refuses(["in", "--out-dir", "in.spv"], "needs a folder")
        self.refuses(["in", "--out-dir", "out", "-o", "x"], "cannot be given together")

    def test_outputs_may_lie_among_the_inputs(self):
        for _ in range(2):
            self.succeeds("-O", "in", "--out-dir", "in/out")
            self.assertEqual(self.files_in("in/out"), NAMES)
        self.succeeds("-O", "in", "--out-dir", "in")
        self.assertEqual(self.read("in/a.spv"), self.read("in/out/a.spv"))

    def test_names_stay_text(self):
        self.write(os.fsdecode(b'odd/"\\\x1b[2J\xff.spv'), b"")
        text = self.refuses(["odd", "--out-dir", "out", "--report", "r.json"], 'odd/"\\\\x1b[2J\\xff.spv')
        self.assertNotIn("\x1b", text)
        self.assertEqual(json.loads(self.read("r.json"))["files"][0]["input"], 'odd/"\\\x1b[2J\ufffd.spv')

    def test_reports_name_their_modules(self):
        self.assertIn(b"in/b/a.spv:\nbytes", self.succeeds("--stats", "in", "--out-dir", "out").stderr)
        self.assertIn(b"in/b/a.spv:\ndigraph", self.succeeds("--dot", "in", "--out-dir", "out").stderr)
        self.write("braces/a.spv", sample().replace(b"main", b"{in}"))
        self.assertIn(b"a.spv:\n{in}:%", self.succeeds("-O", "--remarks", "braces", "--out-dir", "out").stderr)
        lines = self.succeeds("-O", "--remarks=json", "in", "--out-dir", "out").stderr.splitlines()[:-1]
        self.assertEqual(sorted(json.loads(line)["module"] for line in lines), [f"in/{name}" for name in NAMES])

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        subprocess.run([harness.program(), "in", "--out-dir", "out"], cwd=self.folder, stderr=terminal, check=True)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as stream:
            while part := stream.read(4096):
                shown += part
        self.assertRegex(shown, rb"^\r0 of 4 files.*\r4 files optimized")

    def test_an_interrupt_leaves_only_whole_files(self):
        large = compiled("#version 450\nvoid main() {}\n" + "// padding\n" * 20000, "-g")
        for number in range(100):
            self.write(f"many/{number:03}.spv", large)
        # The first file fails, which says that the batch is under way. The last is a pipe, so it cannot end.
        self.write("many/000.spv", b"")
        os.mkfifo(self.folder / "never.spv")
        for interrupt in (signal.SIGTERM, signal.SIGINT) * 3:
            command = [str(harness.program()), "-j4", "many", "never.spv", "--out-dir", "out"]
            with subprocess.Popen(
                command,
                cwd=self.folder,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as batch:
                self.assertIn(b"000.spv", next(iter(batch.stderr or ())))
                batch.send_signal(interrupt)
                self.assertEqual(batch.wait(60), -interrupt)
            for name in self.files_in("out"):
                self.assertRegex(name, r"^\d+\.spv$")
                self.assertTrue(self.read(f"out/{name}") == large)


if __name__ == "__main__":
    main()
