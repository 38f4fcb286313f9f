"""Debug info stays valid and useful under -O, and changes nothing else."""

import os
import re
import sys
import unittest
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

HERE = Path(__file__).parent
EVERY = int(os.environ.get("HONE_DEBUG_EVERY", "24"))  # one case in this many is built with and without debug info


@dataclass(frozen=True)
class Value:
    """A DebugValue, in the words of the source."""

    variable: str
    indexes: tuple[int, ...]
    opcode: str  # of the value
    calls: tuple[int, ...]  # the lines of the inlined calls, innermost first


class DebugInfo:
    """Reads either debug set: an operand is a constant in one where it is a literal in the other."""

    def __init__(self, module: Path) -> None:
        self.definitions: dict[str, list[str]] = {}
        self.located: list[tuple[list[str], int, tuple[int, ...]]] = []
        line, calls = 0, tuple[int, ...]()
        for text in harness.disassemble(module, "--raw-id").splitlines():
            result, _, rest = text.partition(" = ") if text.startswith("%") else ("", "", text)
            words = rest.split()[3:] if rest.startswith("OpExtInst ") else rest.split() or [""]
            self.definitions[result] = words
            if words[0] in ("OpLine", "DebugLine"):
                line = self.number(words[2])
            elif words[0] == "DebugScope":
                calls = self.chain(words[2:])
            self.located.append((words, line, calls))

    def number(self, word: str) -> int:
        return int(self.definitions[word][2] if word.startswith("%") else word)

    def chain(self, link: list[str]) -> tuple[int, ...]:
        if not link:
            return ()
        _, line, _, *outer = self.definitions[link[0]]
        return (self.number(line), *self.chain(outer))

    def name(self, variable: str) -> str:
        return self.definitions[self.definitions[variable][1]][1].strip('"')

    def variables(self) -> set[str]:
        return {self.name(result) for result, words in self.definitions.items() if words[0] == "DebugLocalVariable"}

    def values(self) -> list[Value]:
        return [
            Value(self.name(words[1]), tuple(map(self.number, words[4:])), self.definitions[words[2]][0], calls)
            for words, _, calls in self.located
            if words[0] == "DebugValue"
        ]

    def places(self, opcode: str) -> set[tuple[int, tuple[int, ...]]]:
        return {(line, calls) for words, line, calls in self.located if words[0] == opcode}


def executable_code(module: Path) -> list[str]:
    """The function bodies, with each global spelled out and each local numbered by its first mention."""
    lines = harness.disassemble(module, "--raw-id").splitlines()
    start = next(i for i, line in enumerate(lines) if " = OpFunction " in line)
    names: dict[str, str] = {}

    def spell(line: str) -> str:
        return re.sub(r"%\d+", lambda found: names.setdefault(found[0], f"local{len(names) - count}"), line)

    for result, _, rest in (line.partition(" = ") for line in lines[:start] if line.startswith("%")):
        names[result] = re.sub(r"%\d+", lambda found: f"({names.get(found[0], 'ahead')[:200]})", rest)
    count = len(names)
    return [spell(line) for line in lines[start:] if not re.search(r"^Op(No)?Line|OpExtInst \S+ \S+ Debug", line)]


class WithFolder(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(harness.scratch_folder())

    def optimized(self, source: Path, *options: str, flags: str = "-O") -> Path:
        stem = f"{source.parent.name}-{source.name}{''.join(options)}"
        output = self.folder / f"{stem}.out"
        harness.optimize(harness.build(source, self.folder / f"{stem}.spv", *options), output, *flags.split())
        harness.validate(output)
        return output


class Usefulness(WithFolder):
    def test_locals_keep_their_variables_and_values(self) -> None:
        info = DebugInfo(self.optimized(harness.CASES / "traps" / "debug-locals-survive.comp", "-gV"))
        self.assertEqual(info.variables(), {"span", "product", "me", "range", "neverRead", "total"})
        valued = {(value.variable, value.indexes) for value in info.values() if value.opcode != "OpUndef"}
        wholes = {(name, ()) for name in ("product", "me", "total")}
        self.assertEqual(valued, wholes | {(name, (member,)) for name in ("span", "range") for member in (0, 1)})

    def test_inlined_code_knows_its_chain_of_calls(self) -> None:
        info = DebugInfo(self.optimized(HERE / "calls.comp", "-gV"))
        self.assertEqual(info.places("OpBitReverse"), {(6, (10, 16)), (6, (11, 16)), (6, (10, 17)), (6, (11, 17))})
        self.assertIn(Value("reversed", (), "OpBitReverse", (11, 17)), info.values())

    def test_a_dead_value_is_not_shown_as_the_one_before(self) -> None:
        values = DebugInfo(self.optimized(HERE / "calls.comp", "-gV")).values()
        self.assertEqual([value.opcode for value in values if value.variable == "stale"], ["OpLoad", "OpUndef"])

    def test_a_promoted_global_becomes_a_local(self) -> None:
        values = DebugInfo(self.optimized(HERE / "calls.comp", "-gV")).values()
        self.assertIn("OpIAdd", [value.opcode for value in values if value.variable == "tally"])

    def test_plain_lines_follow_their_instructions(self) -> None:
        self.assertEqual(DebugInfo(self.optimized(HERE / "calls.comp", "-g")).places("OpBitReverse"), {(6, ())})

    def test_opencl_debug_info(self) -> None:
        info = DebugInfo(self.optimized(HERE / "opencl-debug-info.spvasm"))
        self.assertEqual(info.places("OpBitReverse"), {(3, (9,))})
        self.assertEqual(
            set(info.values()), {Value("pair", (1,), "OpBitReverse", (9,)), Value("tally", (), "OpBitReverse", ())}
        )

    def test_stripping_leaves_nothing(self) -> None:
        for flags in ("-O --strip-debug", "--strip-debug -O", "--strip-nonsemantic --strip-debug"):
            text = harness.disassemble(self.optimized(HERE / "calls.comp", "-gVS", flags=flags))
            self.assertNotRegex(text, "Debug|OpName|OpString|OpLine|OpSource")

    def test_every_flag_line_keeps_it_valid(self) -> None:
        lines = (harness.ROOT / "test" / "flags" / "flag_lines.txt").read_text().splitlines()[1:]
        module = harness.build(harness.CASES / "pipeline" / "each-its-own-work.comp", self.folder / "in.spv", "-gVS")
        seen = set()
        for line in lines:
            with self.subTest(line):
                harness.optimize(module, output := self.folder / "out.spv", *line.split())
                if output.read_bytes() not in seen:
                    harness.validate(output)
                seen.add(output.read_bytes())


class Neutrality(WithFolder):
    def test_the_code_is_the_same_with_and_without(self) -> None:
        cases = sorted(path for path in harness.CASES.rglob("*") if path.suffix in (".comp", ".frag", ".vert"))
        cases = [case for case in cases if not re.search(r"^// (build|target|validate):", case.read_text(), re.M)]

        def differs(case: Path) -> bool:
            plain = executable_code(self.optimized(case))
            return any(executable_code(self.optimized(case, option)) != plain for option in ("-g", "-gVS"))

        sample = [HERE / "calls.comp", *cases[::EVERY]]
        verdicts = harness.parallel_map(differs, sample)
        self.assertEqual([case.name for case, verdict in zip(sample, verdicts, strict=True) if verdict], [])

    def test_a_call_tree_that_folds_away_leaves_little(self) -> None:
        """With a record for each of its 2^24 calls, this would not fit in memory."""
        levels = "".join(f"uint f{i + 1}(uint x) {{ uint a = f{i}(x); return f{i}(a); }}\n" for i in range(24))
        source = self.folder / "tree.comp"
        source.write_text(
            "#version 460\nlayout(binding = 0) buffer B { uint v; };\nuint f0(uint x) { return x; }\n"
            f"{levels}void main() {{ v = f24(v) + 1u; }}\n"
        )
        output = self.optimized(source, "-gV")
        self.assertEqual(executable_code(output), executable_code(self.optimized(source)))
        self.assertLess(len(DebugInfo(output).values()), 100)


if __name__ == "__main__":
    harness.unittest_main()
