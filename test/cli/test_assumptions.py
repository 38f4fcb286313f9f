"""--assume: how members are named, what is refused, and what the remarks suggest."""

import json

from fixture import ProgramTest, compiled, main

SHADER = """#version 450
struct Light { vec4 colour; int kind; };
layout(push_constant) uniform Push { int w; float gamma; ivec2 size; bool lit; } p;
layout(set = 1, binding = 3, row_major) uniform Scene { Light lights[2]; mat2 turn; float gamma; };
layout(binding = 0) buffer Data { int n[8]; float f[8]; };
void main() {
    n[0] = (n[1] & 0xffff) / p.w;
    n[2] = n[3] % (p.size.y + lights[1].kind);
    n[4] = n[5] / n[6];
    f[0] = p.lit ? p.gamma * gamma : lights[1].colour.z + turn[1][0];
}
"""
RUN = ("in.spv", "-o", "out.spv")


class Assumptions(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("in.spv", compiled(SHADER))

    def assuming(self, *assumptions, module="in.spv"):
        return self.output("-O", "--strip-debug", *(f"--assume={each}" for each in assumptions), module)

    def test_names_and_places_are_alike(self):
        for keys in (
            ("w", "p.w", "Push.w", "push+0"),
            ("size", "size.y", "size[1]", "p.size.g", "push+12"),
            ("lights[1].colour.z", "Scene.lights[1].colour[2]", "1:3+40"),
            ("turn[1][0]", "turn[1].x", "1:3+68"),
            ("Scene.gamma", "1:3+96"),
        ):
            outputs = {self.assuming(f"{key}=3") for key in keys}
            self.assertEqual(len(outputs), 1, keys)
            self.assertNotIn(self.assuming(), outputs, keys)

    def test_it_applies_wherever_it_stands_and_the_last_counts(self):
        expected = self.assuming("lit=1")
        self.assertEqual(
            self.output("--assume", "lit=0", "--strip-debug", "-O", "--assume", "lit=true", "in.spv"), expected
        )
        self.write("stripped.spv", self.output("--strip-debug", "in.spv"))
        self.assertEqual(self.assuming("push+16=1..1", module="stripped.spv"), expected)

    def test_what_does_not_fit_lists_the_members(self):
        listing = ("\n  push+8 p.size (2 x int32)\n", "\n  1:3+16 Scene.lights[0].kind (int32)\n")
        causes = {
            "W=1": "has the name 'W'",
            "n[0]=1": "has the name 'n[0]'",
            "lights[2].kind=1": "has the name",
            "size.z=1": "has the name",
            "size.xy=1": "has the name",
            "push+2=1": "starts at 'push+2'",
            "1:3+20=1": "starts at '1:3+20'",
            "0:0+0=1": "starts at '0:0+0'",
            "gamma=1": "several blocks have a member 'gamma'",
            "lights[0]=1": "neither a number nor a vector",
            "w=1.5": "'1.5' does not fit member push+0 p.w (int32)",
            "w=1..": "does not fit",
            "w=1..-1": "is an empty range",
            "p.gamma=0..1": "needs an integer",
        }
        for assumption, cause in causes.items():
            self.refuses(["--assume", assumption, *RUN], "in.spv: ", cause, *listing)
        self.refuses(["--assume", "w", *RUN], "NAME=VALUE or NAME=LOW..HIGH")

    def test_names_from_a_module_stay_text(self):
        self.write("in.spv", compiled(SHADER).replace(b"size", b"\x1b[J\n"))
        self.refuses(["--assume", "x=1", *RUN], "push+8 p.\\x1b[J\\x0a (")
        self.assertIn("--assume push+12=1..4096", self.remarks()[1])

    def remarks(self, *flags):
        done = self.succeeds("-O", "--remarks=json", *flags, *RUN)
        return [json.loads(line)["remarks"][0]["message"] for line in (done.stdout + done.stderr).splitlines()]

    def test_remarks_say_what_would_make_a_division_unsigned(self):
        both = "`--assume size.y=1..4096 --assume lights[1].kind=1..4096`"
        remainder = f"signed remainder; {both} would make it unsigned if its dividend were known not to be negative"
        self.assertEqual(self.remarks(), ["signed division; `--assume w=1..4096` would make it unsigned", remainder])
        self.assertEqual(self.remarks("--assume", "w=1..4096"), [remainder])


if __name__ == "__main__":
    main()
