"""Optimizes one program with a list of flags, and judges the output by the validator and the interpreter."""

import json
import re
from dataclasses import dataclass

import native
from native import Optimizer, Refusal, Trace, Verdict
from subjects import OP_FUNCTION_CALL, Subject, instructions

PASSED, INCONCLUSIVE = "passed", "inconclusive"


@dataclass(frozen=True)
class Outcome:
    word: str  # passed, inconclusive, or the kind of failure
    detail: str = ""

    @property
    def is_failure(self) -> bool:
        return self.word not in (PASSED, INCONCLUSIVE)

    def kind(self) -> str:
        """What stays the same from one program to the next."""
        return re.sub(r"[-%]?\b(0x)?\d[\w.+-]*", "N", str(self).splitlines()[0])

    def __str__(self) -> str:
        return f"{self.word}: {self.detail}" if self.detail else self.word


class Trials:
    """The trials of one program, which share the runs of its input."""

    def __init__(self, subject: Subject, optimizer: Optimizer) -> None:
        self.subject, self.optimizer = subject, optimizer
        self.module = subject.build(optimizer)
        self.traces: dict[tuple[str, str], list[Trace]] = {}
        self.outcomes: dict[tuple[bytes, str, str], Outcome] = {}

    def optimize(self, flags: list[str], reports: list[str] | None = None) -> bytes:
        return self.optimizer.run(self.module, flags, reports)

    def outcome(self, flags: list[str]) -> Outcome:
        try:
            output = self.optimize(["--validate-after-all", *flags] if self.subject.seed % 4 == 1 else flags)
        except Refusal as refusal:
            return Outcome("refused", str(refusal))
        float_mode = next((flag for flag in flags if flag in native.FLOAT_MODES), "")
        frozen = " ".join(
            flag.partition("=")[2].replace("=", ":") for flag in flags if flag.startswith("--specialize=")
        )
        if (key := (output, float_mode, frozen)) not in self.outcomes:
            self.outcomes[key] = self.judge(*key)
        return self.outcomes[key]

    def judge(self, output: bytes, float_mode: str, frozen: str) -> Outcome:
        try:
            native.validate(output, self.subject.target)
        except Refusal as refusal:
            return Outcome("invalid", str(refusal))
        judgements = [trace.judge(output) for trace in self.runs_of_input(float_mode, frozen)]
        for verdict, word in ((Verdict.DIFFERS, "differs"), (Verdict.UNSUPPORTED, "unsupported")):
            if sentences := [each.sentence for each in judgements if each.verdict == verdict]:
                return Outcome(word, sentences[0])
        if sentences := [each.sentence for each in judgements if each.verdict == Verdict.INCONCLUSIVE]:
            return Outcome(INCONCLUSIVE, sentences[0])
        if not any(each.compared for each in judgements):
            return Outcome(INCONCLUSIVE, "the input writes nothing that is defined")
        return Outcome(PASSED)

    def runs_of_input(self, float_mode: str, frozen: str) -> list[Trace]:
        """Where the output has constants frozen into it, the input gets their values as its defaults."""
        if (float_mode, frozen) not in self.traces:
            subject, module = self.subject, self.module
            if frozen:
                module = native.spirv_opt(module, subject.target, [f"--set-spec-const-default-value={frozen}"])
            self.traces[float_mode, frozen] = [
                Trace(module, subject.seed, entry_point, float_mode, specialize=not frozen)
                for entry_point in range(len(subject.entry_points))
            ]
        return self.traces[float_mode, frozen]

    def transformations(self, flags: list[str]) -> set[str]:
        """The passes that change the program, and what is done to its loops."""
        reports: list[str] = []
        output = self.optimize([*flags, "--remarks=json", "--time-report"], reports)
        reached = {"a call stays" for opcode, _ in instructions(output) if opcode == OP_FUNCTION_CALL}
        for line in "".join(reports).splitlines():
            if line.startswith("{"):
                reached |= {f"loop: {each['pass']}" for each in json.loads(line)["remarks"] if each["applied"]}
            elif row := re.fullmatch(r"([^-\s]\S*) +\d+ +[1-9]\d* +[\d.]+", line):
                reached.add(row[1])
        return reached
