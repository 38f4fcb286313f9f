"""Folder mode among links: no input is lost, and none is optimized twice."""

import json

from fixture import ProgramTest, main, sample


class Links(ProgramTest):
    def setUp(self):
        super().setUp()
        self.inputs = {name: sample().replace(b"COUNT", b"SIZE" + name.encode()) for name in "ab"}
        for name, contents in self.inputs.items():
            self.write(f"in/{name}.spv", contents)
        self.optimized = {name: self.output("-O", f"in/{name}.spv") for name in self.inputs}

    def link(self, name, target, hard=False):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if hard:
            path.hardlink_to(self.folder / target)
        else:
            path.symlink_to(target)

    def contents(self):
        return {name: self.read(name) for name in self.files_in()}

    def runs_nothing(self, arguments, *parts):
        before = self.contents()
        self.refuses(["-O", *arguments], *parts)
        self.assertEqual(self.contents(), before)

    def test_an_output_that_links_to_another_input(self):
        self.link("direct/a.spv", "../in/b.spv")
        self.link("chain/a.spv", self.folder / "direct/a.spv")
        for folder in ("direct", "chain", "missing/../chain"):
            self.runs_nothing(["in", "--out-dir", folder], "output of in/a.spv would overwrite the input in/b.spv")

    def test_a_link_is_followed_to_an_input_that_has_hard_links(self):
        self.link("spare.spv", "in/b.spv", hard=True)
        self.link("out/a.spv", "../in/b.spv")
        self.runs_nothing(["in", "--out-dir", "out"], "would overwrite the input in/b.spv")

    def test_an_input_that_links_to_another_output(self):
        self.write("out/a.spv", sample())
        self.link("in/c.spv", "../out/a.spv")
        self.runs_nothing(["in", "--out-dir", "out"], "output of in/a.spv would overwrite the input in/c.spv")

    def test_an_output_folder_that_links_to_an_input_folder(self):
        self.write("in/sub/a.spv", sample())
        self.link("out/sub", "../in")
        self.runs_nothing(["in", "--out-dir", "out"], "output of in/sub/a.spv would overwrite the input in/a.spv")

    def test_two_outputs_that_are_one_file(self):
        self.link("out/a.spv", "b.spv")
        self.runs_nothing(["in", "--out-dir", "out"], "out/a.spv, which is the same file as out/b.spv")
        self.write("out/b.spv", sample())
        self.runs_nothing(["in", "--out-dir", "out"], "out/a.spv, which is the same file as out/b.spv")

    def test_two_new_outputs_in_folders_that_are_one(self):
        self.write("in/sub/a.spv", sample())
        self.link("out/sub", ".")
        self.runs_nothing(["in", "--out-dir", "out"], "out/a.spv, which is the same file as out/sub/a.spv")

    def test_a_linked_input_is_optimized_once_in_place(self):
        self.link("in/sub/link.spv", "../a.spv")
        self.link("alias", "in")
        self.succeeds("-O", "-j1", "in", "in/a.spv", "--out-dir", "alias", "--report", "r.json")
        sizes = [entry["bytes_before"] for entry in json.loads(self.read("r.json"))["files"]]
        self.assertEqual(sizes, [len(contents) for contents in self.inputs.values()])
        self.assertEqual(self.read("in/a.spv"), self.optimized["a"])
        self.assertTrue((self.folder / "in/sub/link.spv").is_symlink())

    def test_a_linked_input_has_an_output_of_its_own_elsewhere(self):
        self.link("in/link.spv", "a.spv")
        self.succeeds("-O", "in", "--out-dir", "out")
        self.assertEqual([self.read("out/a.spv"), self.read("out/link.spv")], [self.optimized["a"]] * 2)

    def test_hard_links_keep_their_contents(self):
        self.link("out/a.spv", "in/b.spv", hard=True)
        self.link("out/b.spv", "in/b.spv", hard=True)
        self.succeeds("-O", "-j1", "in", "--out-dir", "out")
        for name in self.inputs:
            self.assertEqual(self.read(f"in/{name}.spv"), self.inputs[name])
            self.assertEqual(self.read(f"out/{name}.spv"), self.optimized[name])

    def test_each_hard_link_is_optimized_once_in_place(self):
        self.link("in/twin.spv", "in/a.spv", hard=True)
        self.succeeds("-O", "-j1", "in", "--out-dir", "in", "--report", "r.json")
        sizes = [entry["bytes_before"] for entry in json.loads(self.read("r.json"))["files"]]
        self.assertEqual(sizes, [len(sample())] * 3)
        self.assertEqual([self.read("in/a.spv"), self.read("in/twin.spv")], [self.optimized["a"]] * 2)

    def test_a_cycle_of_links_stops_no_other_file(self):
        self.link("in/cycle.spv", "cycle.spv")
        self.refuses(["-O", "in", "--out-dir", "out"], "in/cycle.spv: cannot read it", "2 files optimized, 1 failed")


if __name__ == "__main__":
    main()
