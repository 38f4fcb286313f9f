"""--legalize-hlsl makes each shader in shaders/ legal for Vulkan, and it then computes what spirv-opt's output does.

The comment at the top of a shader may say more:

    holds: A B     these words are in the output; likewise lacks, once and twice
    result: 1 2    the first words of buffer 0.0, after a run on zeroes
    peer-fails:    spirv-opt cannot legalize it, so there is nothing to compare with
    not-run: WHY
"""

import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

SHADERS = sorted((Path(__file__).parent / "shaders").iterdir())
TARGET = "vulkan1.1"
HANDLES = ("OpTypeImage", "OpTypeSampler", "OpTypeSampledImage", "OpTypePointer")


def header_of(shader: Path) -> dict[str, list[str]]:
    lines = re.findall(r"^(?://|;) ([a-z-]+):(.*)$", shader.read_text(), re.MULTILINE)
    return {key: words.split() for key, words in lines}


def build(shader: Path, output: Path, *options: str) -> Path:
    hlsl = options if shader.suffix == ".hlsl" else ()
    return harness.build(shader, output, *hlsl, target=TARGET)


def resources_as_values(module: Path) -> list[str]:
    """What drivers refuse although spirv-val may not: a resource in a variable, a composite, a phi or a call."""
    handles: set[str] = set()
    found = []
    for line in harness.disassemble(module, "--raw-id").splitlines():
        result, _, opcode, *operands = [*line.split(), "", ""]
        holds_handle = bool(handles.intersection(operands))
        is_local = opcode == "OpTypePointer" and operands[0] in ("Function", "Private")
        if opcode in HANDLES or (opcode in ("OpTypeStruct", "OpTypeArray") and holds_handle):
            handles.add(result)
        if holds_handle and (is_local or opcode in ("OpPhi", "OpSelect", "OpCompositeConstruct", "OpFunction")):
            found.append(line)
    return found


class Legalization(unittest.TestCase):
    def check_output(self, output: Path, header: dict[str, list[str]]) -> None:
        harness.validate(output, target=TARGET)
        self.assertEqual(resources_as_values(output), [])
        words = harness.disassemble(output).replace("|", " ").split()
        for word in header.get("holds", []):
            self.assertIn(word, words)
        for count, key in enumerate(("lacks", "once", "twice")):
            for word in header.get(key, []):
                self.assertEqual(words.count(word), count, word)
        if result := header.get("result"):
            written = harness.execute(output)["buffer 0.0"].split()[: len(result)]
            self.assertEqual([int(word, 16) for word in written], [int(word) for word in result])

    def test_shaders(self) -> None:
        with harness.scratch_folder() as folder:
            pairs = {}
            for shader in SHADERS:
                with self.subTest(shader.name):
                    header, module = header_of(shader), build(shader, folder / f"{shader.name}.spv")
                    ours, peers = module.with_suffix(".ours"), module.with_suffix(".peer")
                    harness.optimize(module, ours, "--legalize-hlsl")
                    self.check_output(ours, header)
                    if "peer-fails" not in header and "not-run" not in header:
                        harness.run(
                            harness.tool("spirv-opt"), "--legalize-hlsl", "--skip-validation", module, "-o", peers
                        )
                        pairs[shader.name] = (peers, ours)
            verdicts = dict(zip(pairs, harness.compare_pairs(list(pairs.values())), strict=True))
            self.assertEqual({name: str(v) for name, v in verdicts.items() if v.word != "same"}, {})

    def test_with_debug_info_and_then_optimized(self) -> None:
        with harness.scratch_folder() as folder:
            for shader in SHADERS:
                with self.subTest(shader.name):
                    module = build(shader, folder / "debug.spv", "-gVS")
                    harness.optimize(module, folder / "out.spv", "--legalize-hlsl", "-O")
                    harness.validate(folder / "out.spv", target=TARGET)


if __name__ == "__main__":
    harness.unittest_main()
