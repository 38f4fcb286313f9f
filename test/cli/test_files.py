"""One input and one output: streams, bad input, and writes that fail."""

import array
import os
import resource
import stat
import subprocess
import unittest

from fixture import ProgramTest, harness, main, sample


def swapped(module):
    words = array.array("I", module)
    words.byteswap()
    return words.tobytes()


class Streams(ProgramTest):
    def test_every_route_gives_the_same_bytes(self):
        done = self.succeeds("-O", "in.spv", "-o", "out.spv")
        self.assertEqual((done.stdout, done.stderr), (b"", b""))
        expected = self.read("out.spv")
        self.assertLess(len(expected), len(sample()))
        self.assertEqual(self.output("-O", stdin=sample()), expected)
        self.assertEqual(self.output("-", "-O", stdin=swapped(sample())), expected)
        self.assertEqual(self.succeeds("-O", "in.spv", "-o", "/dev/stdout").stdout, expected)
        self.write("-odd name.spv", sample())
        self.assertEqual(self.succeeds("-O", "-o", "-", "--", "-odd name.spv").stdout, expected)
        self.succeeds("-o", "in.spv", "in.spv", "-O")
        self.assertEqual(self.read("in.spv"), expected)

    def test_with_no_pass_the_output_is_the_input(self):
        for module in (sample(), swapped(sample())):
            self.assertEqual(self.output("--stats", stdin=module), module)

    def test_a_pipe_is_written_directly(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen([harness.program(), "in.spv", "-o", "pipe"], cwd=self.folder):
            self.assertEqual(self.read("pipe"), sample())
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_an_output_keeps_its_link_and_its_permissions(self):
        self.write("real/out.spv", b"old").chmod(0o640)
        (self.folder / "link.spv").symlink_to("real/out.spv")
        self.succeeds("in.spv", "-o", "link.spv")
        self.assertTrue((self.folder / "link.spv").is_symlink())
        self.assertEqual(self.read("real/out.spv"), sample())
        self.assertEqual(stat.S_IMODE((self.folder / "real/out.spv").stat().st_mode), 0o640)


class BadInput(ProgramTest):
    def test_each_kind_is_named_and_leaves_the_old_output(self):
        words = array.array("I", sample())
        undefined = array.array("I", words)
        undefined[-2] = words[3]  # the last operand of the module
        undefined[3] += 1
        cases = {
            "is empty": b"",
            "inside its header": sample()[:8],
            "cut short, inside a word": sample()[:-1],
            "cut short, inside a function": sample()[:-4],
            "magic number": b"\x89PNG\r\n\x1a\n\0\0\0\0",
            "GLSL text": b"\xef\xbb\xbf// a shader\r\n#version 450\r\nvoid main() {}",
            "HLSL source": b"float4 main() : SV_Target { return 1; }",
            f"%{words[3]} is used but not defined": undefined.tobytes(),
        }
        self.write("out.spv", b"old")
        for cause, contents in cases.items():
            with self.subTest(cause):
                self.write("bad.spv", contents)
                self.refuses(["-O", "bad.spv", "-o", "out.spv"], "error: bad.spv: ", cause)
                self.refuses(["-o", "-"], "<stdin>", cause, stdin=contents)
        self.assertEqual(self.read("out.spv"), b"old")
        self.assertEqual(self.files_in(), ["bad.spv", "in.spv", "out.spv"])

    def test_paths_that_cannot_be_used(self):
        self.refuses(["none.spv", "-o", "-"], "none.spv: cannot read it: No such file")
        self.refuses([".", "-o", "-"], "--out-dir")
        self.refuses(["in.spv", "-o", "none/out.spv"], "none/out.spv: cannot write it: No such file")
        self.refuses(["in.spv", "-o", "."], "Is a directory")

    def test_an_unknown_opcode_is_a_warning(self):
        module = sample() + array.array("I", [1 << 16 | 0xFFF0]).tobytes()
        done = self.succeeds("-O", "-o", "-", stdin=module)
        self.assertEqual(done.stdout, module)
        self.assertRegex(done.stderr, rb"^warning: <stdin>: .* left unchanged\n$")

    def test_an_unknown_opcode_is_an_error_where_the_unchanged_module_would_be_wrong(self):
        self.write("new.spv", sample() + array.array("I", [1 << 16 | 0xFFF0]).tobytes())
        for flag in ("--switch-descriptorset=0:1", "--descriptor-scalar-replacement", "--legalize-hlsl"):
            self.refuses([flag, "new.spv", "-o", "out.spv"], "new.spv")
        self.assertEqual(self.files_in(), ["in.spv", "new.spv"])


class FailedWrites(ProgramTest):
    def test_a_write_that_stops_halfway_leaves_the_old_output(self):
        self.write("out.spv", b"old")
        self.refuses(
            ["in.spv", "-o", "out.spv"],
            "out.spv: cannot write it",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
        self.assertEqual(self.read("out.spv"), b"old")
        self.assertEqual(self.files_in(), ["in.spv", "out.spv"])

    @unittest.skipUnless(os.access("/dev/full", os.W_OK), "there is no /dev/full")
    def test_a_full_device_is_an_error(self):
        self.refuses(["in.spv", "-o", "/dev/full"], "No space left")

    def test_an_unwritable_folder_leaves_the_old_output(self):
        self.write("locked/out.spv", b"old").chmod(0o666)
        self.folder.chmod(0o755)
        (self.folder / "locked").chmod(0o555)
        self.addCleanup((self.folder / "locked").chmod, 0o755)
        # Permissions do not bind root, so there the program runs as nobody, from a copy that nobody can reach.
        program = self.write("spirv-hone", harness.program().read_bytes())
        program.chmod(0o755)
        user = 65534 if os.geteuid() == 0 else None
        arguments = ["-o", "locked/out.spv"]
        self.refuses(arguments, "cannot write it: Permission denied", stdin=sample(), executable=program, user=user)
        self.assertEqual(self.read("locked/out.spv"), b"old")


if __name__ == "__main__":
    main()
