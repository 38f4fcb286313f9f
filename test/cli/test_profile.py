"""--profile: its text, and the line that one file for all pipelines follows."""

import codecs
import struct
from pathlib import Path

from fixture import ProgramTest, compiled, harness, main, sample

HERE = Path(__file__).resolve().parent
FLOATS = """#version 450
layout(binding = 0) buffer B { float v[]; };
layout(binding = 1) buffer Unused { float w; };
void main() { v[0] = v[1] / 3.0 + 0.0; }
"""


def hash_of(module):
    """As docs/tuning.md defines it."""
    value = len(module) // 4
    for (word,) in struct.iter_unpack("<I", module):
        value = (value ^ word) * 0x9E3779B97F4A7C15 % 2**64
        value ^= value >> 32
    return f"{value:016x}"


class Profile(ProgramTest):
    def profile(self, *lines, module=None):
        self.write("p", "spirv-hone profile 1\n" + "".join(f"{hash_of(module or sample())} {x}\n" for x in lines))

    def follows(self, flags, expected, note="", name="in.spv"):
        done = self.succeeds("--profile=p", *flags.split(), name, "-o", "-")
        self.assertEqual(done.stdout, self.output(*expected.split(), name))
        self.assertIn(note, done.stderr.decode())
        self.assertEqual(bool(done.stderr), bool(note), done.stderr)

    def test_a_file_of_version_1_is_read_for_ever(self):
        module = bytearray(harness.build(HERE / "version-1.spvasm", self.folder / "loop.spv").read_bytes())
        module[8:12] = bytes(4)  # the assembler's version
        self.write("loop.spv", module)
        self.write("p", (HERE / "version-1.profile").read_bytes())
        for value, flags in [(8, "-O --loop-unroll-partial=4"), (64, "-Os"), (5, ""), (6, "--strip-debug")]:
            self.follows(f"-O --specialize=0={value}", f"--specialize=0={value} {flags}", name="loop.spv")

    def test_a_line_takes_the_place_of_the_recipe_and_other_flags_stay(self):
        self.profile("- open -Os")
        self.follows("-O", "-Os")
        self.follows("", "-Os")
        self.follows("-O --strip-debug", "-Os --strip-debug")
        self.profile("* untouched")
        self.follows("-O --loop-hints=roll", "")

    def test_settings_beside_the_profile_hold(self):
        self.write("f.spv", compiled(FLOATS))
        self.profile("- open --fast-math -O", module=compiled(FLOATS))
        self.follows("", "--fast-math -O", name="f.spv")
        for setting in ("--strict-float", "--preserve-bindings"):
            self.follows(setting, f"--fast-math {setting} -O", name="f.spv")
            self.assertNotEqual(self.output("--fast-math", "-O", "f.spv"), self.output("--profile=p", setting, "f.spv"))

    def test_constants_choose_the_line_and_no_line_freezes_one(self):
        self.profile("0=8,1=1 frozen -Os", "0=16,2=0x4000000000000000 frozen --strip-debug", "- untouched")
        rest = "--specialize 1=1 --specialize 2=bits0x3ff0000000000000"  # the last is a default
        self.follows("-O --specialize COUNT=8", "--specialize 0=8 -Os", f"stay open without {rest}\n")
        self.follows(f"-O --specialize 0=8 {rest}", f"--specialize 0=8 {rest} -Os")
        self.follows("-O --specialize 0=16", "--specialize 0=16 --strip-debug", "--specialize 2=bits0x4000000000000000")
        self.follows("-O --specialize 0=9", "--specialize 0=9 -O", "with these constants, so it gets the ordinary")
        self.follows("-O", "-O", "different flags for different constants")
        self.follows("-O --freeze-spec-const", "--freeze-spec-const")
        frozen = "--set-spec-const-default-value=0:8 --set-spec-const-default-value=1:true --freeze-spec-const"
        self.follows(f"{frozen} -O", f"{frozen} -Os")

    def test_a_line_for_the_defaults_can_be_chosen(self):
        self.profile("- frozen -Os")
        self.follows("-O", "-Os", " --specialize 0=3")
        self.profile("- frozen -Os", "0=3 frozen --strip-debug")  # as two pipelines may spell the same values
        self.follows("--freeze-spec-const -O", "--freeze-spec-const -Os")

    def test_lines_that_agree_serve_open_constants(self):
        self.profile("0=8 open -Os", "0=16 open -Os")
        self.follows("-O", "-Os")

    def test_a_folder_and_the_other_byte_order(self):
        self.profile("- open -Os")
        count = len(sample()) // 4
        self.write("all/swapped.spv", struct.pack(f">{count}I", *struct.unpack(f"<{count}I", sample())))
        self.write("all/other.spv", compiled(FLOATS))
        notes = self.succeeds("--profile", "p", "-O", "all", "--out-dir", "out", "-j2").stderr.decode()
        self.assertIn(f"other.spv: the profile has no line for shader {hash_of(compiled(FLOATS))}", notes)
        self.assertNotIn("swapped", notes)
        self.assertEqual(self.read("out/swapped.spv"), self.output("-Os", "in.spv"))
        self.assertEqual(self.read("out/other.spv"), self.output("-O", "all/other.spv"))

    def test_text_as_editors_save_it(self):
        lines = [
            "",
            "# tuned",
            "spirv-hone profile 1 ",
            " ",
            "device é",
            f"\t{hash_of(sample()).upper()}\t- open -Os # x",
        ]
        for end in ("\r\n", "\r", "\n\n"):
            self.write("p", codecs.BOM_UTF8 + end.join(lines).encode())
            self.follows("-O", "-Os")

    def test_errors_name_the_file_the_line_and_the_cause(self):
        command = ["--profile=p", "in.spv", "-o", "out.spv"]
        self.refuses(command, "p: cannot read it")
        for text, message in [
            ("", "p: not a profile: it is empty"),
            ("\n-O\n", "p:2: not a profile"),
            ("spirv-hone profile 2\nnew things\n", "p:1: the profile has version 2"),
            ("spirv-hone profile 1\n123 - open\n", "p:2: expected a shader's hash"),
            ("spirv-hone profile 1\n".encode("utf-16"), "p: the text is UTF-16"),
        ]:
            self.write("p", text)
            self.refuses(command, message)
        for line, cause in [
            ("", "expected constants"),
            ("0=1, open", "expected constants"),
            ("0=18446744073709551616 open", "expected constants"),
            ("1=1,0=1 open", "constant 0 is repeated or out of order"),
            ("- -O", "expected untouched, open or frozen, not '-O'"),
            ("- untouched -O", "an untouched shader takes no flags"),
            ("- open --loop-unrol", "unknown flag '--loop-unrol'; did you mean"),
            ("- open --freeze-spec-const", "--freeze-spec-const cannot stand in a profile"),
            ("* open -Os", "line 2 is for the same shader and constants"),
        ]:
            self.profile("* open -O", line)
            self.refuses(command, f"p:3: {cause}")
        self.assertNotIn("out.spv", self.files_in())


if __name__ == "__main__":
    main()
