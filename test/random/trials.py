"""Optimizes one program with a list of flags, and judges the output by the validator and the interpreter."""

import re
from dataclasses import dataclass

import native
from native import Optimizer, Refusal, Trace, Verdict
from subjects import Subject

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


@dataclass(frozen=True)
class Terms:
    """What a list of flags allows the output to assume."""

    float_mode: str = ""
    defaults: str = ""  # new values of specialization constants, as spirv-opt takes them
    is_frozen: bool = False  # the constants keep their defaults
    has_only_main: bool = False
    is_all_bound: bool = False
    assumptions: tuple[str, ...] = ()

    @staticmethod
    def of(flags: list[str]) -> "Terms":
        float_mode = next((flag for flag in reversed(flags) if flag in native.FLOAT_MODES), "")
        setters = ("--specialize=", "--set-spec-const-default-value=")
        defaults = " ".join(flag.partition("=")[2].replace("=", ":") for flag in flags if flag.startswith(setters))
        is_frozen = bool(defaults) or "--freeze-spec-const" in flags
        assumptions = tuple(flag.partition("=")[2] for flag in flags if flag.startswith("--assume="))
        has_only_main = "--entry-point=main" in flags
        # The interpreter takes the length of a runtime array for an access to all of it.
        is_all_bound = "--assume-bound-descriptors" in flags or "--graphics-robust-access" in flags
        return Terms(float_mode, defaults, is_frozen, has_only_main, is_all_bound, assumptions)


class Trials:
    """The trials of one program, which share the runs of its input."""

    def __init__(self, subject: Subject, optimizer: Optimizer) -> None:
        self.subject, self.optimizer = subject, optimizer
        self.module = subject.build()
        self.reference = subject.reference() or self.module
        self.traces: dict[Terms, list[Trace]] = {}
        self.outcomes: dict[tuple[bytes, Terms], Outcome] = {}

    def optimize(self, flags: list[str], reports: list[str] | None = None) -> bytes:
        return self.optimizer.run(self.module, flags, reports)

    def outcome(self, flags: list[str]) -> Outcome:
        try:
            output = self.optimize(["--validate-after-all", *flags] if self.subject.seed % 4 == 1 else flags)
        except Refusal as refusal:
            return Outcome("refused", str(refusal))
        if (key := (output, Terms.of(flags))) not in self.outcomes:
            self.outcomes[key] = self.judge(*key)
        return self.outcomes[key]

    def judge(self, output: bytes, terms: Terms) -> Outcome:
        try:
            native.validate(output, self.subject.target)
        except Refusal as refusal:
            return Outcome("invalid", str(refusal))
        judgements = [trace.judge(output) for trace in self.runs_of_input(terms)]
        for verdict, word in ((Verdict.DIFFERS, "differs"), (Verdict.UNSUPPORTED, "unsupported")):
            if sentences := [each.sentence for each in judgements if each.verdict == verdict]:
                return Outcome(word, sentences[0])
        if sentences := [each.sentence for each in judgements if each.verdict == Verdict.INCONCLUSIVE]:
            return Outcome(INCONCLUSIVE, sentences[0])
        if not any(each.compared for each in judgements):
            return Outcome(INCONCLUSIVE, "the input writes nothing that is defined")
        return Outcome(PASSED)

    def runs_of_input(self, terms: Terms) -> list[Trace]:
        if terms not in self.traces:
            subject, module = self.subject, self.reference
            if terms.defaults:
                module = native.spirv_opt(module, subject.target, [f"--set-spec-const-default-value={terms.defaults}"])
            self.traces[terms] = [
                Trace(
                    module,
                    subject.seed,
                    entry_point,
                    terms.float_mode,
                    not terms.is_frozen,
                    terms.is_all_bound,
                    terms.assumptions,
                )
                for entry_point in range(1 if terms.has_only_main else len(subject.entry_points))
            ]
        return self.traces[terms]
