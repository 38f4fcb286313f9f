"""Arguments, the files that hold them, and reports."""

import json
import re

from fixture import ProgramTest, compiled, harness, main, sample

RUN = ["in.spv", "-o", "-"]


class Arguments(ProgramTest):
    def test_help_and_version(self):
        self.assertRegex(self.succeeds("--version").stdout, rb"^spirv-hone \d+\.\d+\.\d+\n$")
        self.assertEqual(self.succeeds("-h").stdout, self.succeeds("-O", "--help").stdout)

    def test_every_documented_flag_exists(self):
        manual = (harness.ROOT / "docs" / "spirv-hone.1").read_text().replace("\\-", "-")
        reference = (harness.ROOT / "docs" / "command-line.md").read_text()
        flags = set(re.findall(r"--[a-z][a-z-]+", self.succeeds("--help").stdout.decode() + manual + reference))
        self.assertGreater(len(flags), 80)
        for flag in flags:
            self.assertNotRegex(self.attempt(flag).stderr, b"unknown flag|does not support|option of the program")

    def test_mistakes_are_refused_by_name(self):
        self.refuses(["--valdiate", *RUN], "unknown flag '--valdiate'; did you mean '--validate'?")
        self.refuses(["--specialise", "0=1", *RUN], "did you mean '--specialize'?")
        self.refuses(["--eliminate-dead-code", *RUN], "did you mean '--eliminate-dead-")
        self.refuses(["-O3", *RUN], "did you mean '-O'?")
        self.refuses(["-O", "in.spv"], "no output is named")
        self.refuses(["in.spv", "-o"], "-o needs a value")
        self.refuses([*RUN, "-o", "x"], "-o is given twice")
        self.refuses(["in.spv", *RUN], "more than one input")
        self.refuses(["--validate=1", *RUN], "--validate takes no value")
        self.refuses(["-j0", *RUN], "number of threads")
        self.refuses(["--next-stage", "none.spv", *RUN], "none.spv: cannot read it")

    def test_a_forgotten_value_costs_no_file(self):
        self.refuses(["-O", "--report", "in.spv", "other.spv", "--out-dir", "out"], "in.spv is named like a module")
        self.refuses(["--dot=in.spv", "in.spv"], "in.spv is named like a module")
        self.refuses(["in.spv", "-o", "--strip-debug"], "-o needs a path")
        self.assertEqual((self.files_in(), self.read("in.spv")[:4]), (["in.spv"], b"\x03\x02\x23\x07"))

    def test_a_report_replaces_only_what_is_no_module(self):
        self.write("shader.bin", sample())
        self.refuses(["--report", "shader.bin", *RUN], "shader.bin holds a module")
        self.refuses(["--dot=shader.bin", *RUN], "shader.bin holds a module")
        self.assertEqual(self.read("shader.bin"), sample())
        self.write("sizes.json", "old")
        self.succeeds("--report", "sizes.json", *RUN)
        self.assertEqual(json.loads(self.read("sizes.json"))["summary"]["files"], 1)

    def test_no_flag_of_spirv_opt_is_unknown(self):
        usage = harness.run(harness.tool("spirv-opt"), "--help").stdout
        for flag in re.findall(r"^  (--[a-z0-9-]+)", usage, re.MULTILINE):
            self.assertNotIn(b"unknown flag", self.attempt(flag).stderr)

    def test_a_target_limits_the_version(self):
        listed = self.refuses(["--target-env=none", *RUN]).partition("one of ")[2].partition(",")[0].split()
        self.assertEqual(len(listed), 26)
        taken = [target for target in listed if self.attempt(f"--target-env={target}", *RUN).returncode == 0]
        self.assertEqual(taken, ["vulkan1.2", "vulkan1.3", "vulkan1.4", "spv1.5", "spv1.6"])
        self.refuses(["--target-env", "vulkan1.1", *RUN], "SPIR-V 1.5, and vulkan1.1 allows at most 1.3")
        self.succeeds("--target-env=vulkan1.1", "--skip-validation", *RUN)

    def test_passes_run_in_the_order_given(self):
        new_default = ["--set-spec-const-default-value", "0:1234 99:1"]
        value = (1234).to_bytes(4, "little")
        self.assertIn(value, self.output(*new_default, "--freeze-spec-const", "in.spv"))
        self.assertNotIn(value, self.output("--freeze-spec-const", *new_default, "in.spv"))

    def test_optimizing_for_size_never_grows_a_module(self):
        for source in sorted((harness.CASES / "traps").glob("*.comp")):
            once = self.output("-Os", stdin=compiled(source.read_text()))
            self.assertLessEqual(len(self.output("-Os", stdin=once)), len(once))
            stripped = self.output("--strip-debug", stdin=once)
            self.assertLessEqual(len(self.output("--strip-debug", "-Os", stdin=once)), len(stripped))

    def test_the_next_stage_removes_what_it_never_reads(self):
        vertex = """#version 450
            layout(location = 0) out float kept;
            layout(location = 1) out float unread;
            void main() { kept = 1.0; unread = float(gl_VertexIndex * 1234); }"""
        fragment = """#version 450
            layout(location = 0) in float kept;
            layout(location = 0) out float color;
            void main() { color = kept; }"""
        self.write("a.spv", compiled(vertex, stage="vert"))
        self.write("b.spv", compiled(fragment, stage="frag"))
        factor = (1234).to_bytes(4, "little")
        self.assertIn(factor, self.output("-O", "a.spv"))
        self.assertNotIn(factor, self.output("-O", "--next-stage", "b.spv", "a.spv"))


class Specialization(ProgramTest):
    def test_a_bad_assignment_lists_the_constants(self):
        listing = "\n  0 COUNT (uint32 = 3)\n  1 DOUBLED (bool = false)\n  2 SCALE (float64 = 1)\n"
        causes = {
            "7=1": "has the id '7'",
            "count=1": "has the name 'count'",
            "COUNT=-1": "'-1' does not fit",
            "COUNT=0": "must be at least 1",
            "1=maybe": "'maybe' does not fit",
            "SCALE=1,5": "'1,5' does not fit",
        }
        for assignment, cause in causes.items():
            self.refuses(["--specialize", "2=0.5", "--specialize", assignment, *RUN], "in.spv: ", cause, listing)
        self.refuses(["--set-spec-const-default-value", "1:7", *RUN], "'7' does not fit constant 1 DOUBLED")

    def test_names_and_ids_are_alike_and_the_last_value_counts(self):
        expected = self.output("--specialize=0=5", "--strip-debug", "in.spv")
        self.assertEqual(
            self.output("--strip-debug", "--specialize", "0=9", "--specialize=COUNT=5", "in.spv"), expected
        )

    def test_names_from_a_module_stay_text(self):
        self.write("in.spv", sample().replace(b"DOUBLED", b"\x1b[2J\n\xff!"))
        self.refuses(["--specialize", "9=1", *RUN], "1 \\x1b[2J\\x0a\\xff! (bool")


class ArgumentFiles(ProgramTest):
    def test_untidy_files_read_like_a_clean_one(self):
        expected = self.output("--set-spec-const-default-value", "0:4 1:true", "--freeze-spec-const", "-O", "in.spv")
        clean = '--set-spec-const-default-value "0:4 1:true"\n--freeze-spec-const\n-O\n'
        variants = [
            clean,
            clean.replace("\n", "\r\n"),
            "\ufeff" + clean,
            clean.rstrip(),
            "# it's a comment\n\n" + clean.replace("\n", ' \t# --no "flag\r\n\r\n'),
            clean.replace('"', "'").replace("\n", " "),
        ]
        for text in variants:
            with self.subTest(text):
                self.write("flags.cfg", text)
                self.assertEqual(self.output("-Oconfig=flags.cfg", "in.spv"), expected)
                self.assertEqual(self.output("@flags.cfg", "in.spv"), expected)

    def test_a_response_file_may_hold_paths(self):
        self.write("it's\\a b.spv", sample())
        self.write("all.rsp", "\"it's\\a b.spv\" -o it's#1.spv")
        self.succeeds("@all.rsp")
        self.assertEqual(self.read("it's#1.spv"), sample())

    def test_faults_name_the_file_and_the_line(self):
        causes = {
            "flags.cfg:3: unknown flag '--nothing'": b"-O\r\n\r\n--nothing",
            "flags.cfg:2: a quote is not closed": b'-O\n"-Os\n"',
            "UTF-16": "-O".encode("utf-16"),
            "does one name itself": b"-Oconfig=flags.cfg",
        }
        for cause, contents in causes.items():
            self.write("flags.cfg", contents)
            self.refuses(["-Oconfig=flags.cfg", *RUN], cause)
        self.refuses(["-Oconfig=none.cfg", *RUN], "none.cfg: cannot read it")


class Reports(ProgramTest):
    def report(self, *flags):
        """The flags must change nothing but the messages."""
        done = self.succeeds("-O", *flags, *RUN)
        self.assertEqual(done.stdout, self.output("-O", "in.spv"))
        return done.stderr.decode()

    def test_stats(self):
        text = self.report("--stats")
        self.assertRegex(text, rf"bytes +{len(sample())} -> {len(self.output('-O', 'in.spv'))} ")
        self.assertEqual(re.findall(r"(\S+) +[\d.]+ us", text), ["load", "verify", "-O", "write", "time"])

    def test_pass_times(self):
        self.assertRegex(self.report("--time-report"), r"\npromote +\d+ +[1-9]\d* +[\d.]+\n")

    def test_each_pass(self):
        listings = self.report("--print-all").split("; IR ")
        self.assertIn("FunctionCall", listings[1])
        self.assertNotIn("FunctionCall", listings[-1])

    def test_remarks(self):
        self.assertRegex(self.report("--remarks"), r"^main:%\d+: remark: .*specialization constant 0")
        self.assertEqual(json.loads(self.report("--remarks=json"))["function"], "main")
        self.assertIn("trip count", self.report("--explain-loops"))

    def test_a_graph_needs_no_output(self):
        graph = self.report("--dot")
        self.assertRegex(graph, r"^digraph ")
        self.assertEqual(self.succeeds("-O", "--dot=cfg.dot", "in.spv").stderr, b"")
        self.assertEqual(self.read("cfg.dot").decode(), graph)


if __name__ == "__main__":
    main()
