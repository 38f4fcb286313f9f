"""Looks into a program that has failed: every step runs in a process of its own, since it may crash or hang."""

import bisect
import contextlib
from dataclasses import dataclass
from pathlib import Path

import native
from isolation import Death, isolated
from native import Optimizer, Refusal
from program import reduce_statements
from subjects import Subject
from trials import Outcome, Terms, Trials

MOST_PASSES = 4096


def death_of_compiler(subject: Subject) -> Death | None:
    """glslang crashes on a few programs that use `precise`."""

    def compile_quietly() -> None:
        with contextlib.suppress(Refusal):
            subject.compile()

    return isolated(compile_quietly)


def input_fault(subject: Subject, optimizer: Optimizer) -> Outcome | None:
    """Why the program is unfit to judge the optimizer by."""

    def check() -> str:
        try:
            trials = Trials(subject, optimizer)
            native.validate(trials.reference, subject.target)
            trials.runs_of_input(Terms())
        except Refusal as refusal:
            return str(refusal)
        return ""

    reason = isolated(check)
    return Outcome("bad input", str(reason)) if reason else None


def isolated_outcome(subject: Subject, optimizer: Optimizer, flags: list[str]) -> Outcome:
    def attempt() -> Outcome:
        try:
            return Trials(subject, optimizer).outcome(flags)
        except Refusal as refusal:
            return Outcome("bad input", str(refusal))

    outcome = isolated(attempt)
    if not isinstance(outcome, Death):
        return outcome
    optimizer_survives = isinstance(isolated(lambda: Trials(subject, optimizer).optimize(flags)), bytes)
    return Outcome(
        "crash", f"{'the validator or the interpreter' if optimizer_survives else 'the optimizer'} {outcome}"
    )


@dataclass
class Failure:
    subject: Subject
    optimizer: Optimizer
    flags: list[str]
    outcome: Outcome

    def recurs(self, flags: list[str]) -> bool:
        return isolated_outcome(self.subject, self.optimizer, flags).kind() == self.outcome.kind()

    def can_be_narrowed(self) -> bool:
        """Each attempt at a hang would take all of the time that is allowed."""
        return self.outcome.word != "bad input" and "does not finish" not in self.outcome.detail

    def reduce_flags(self) -> None:
        for index in reversed(range(len(self.flags))):
            fewer = self.flags[:index] + self.flags[index + 1 :]
            if index >= len(self.subject.needed_flags) and self.recurs(fewer):
                self.flags = fewer

    def reduce_program(self) -> None:
        subject = self.subject
        for member in ("preparation", "debug"):
            value = getattr(subject, member)
            setattr(subject, member, "")
            if not self.recurs(self.flags):
                setattr(subject, member, value)
        for _ in range(2):
            reduce_statements(subject.program, lambda: self.recurs(self.flags))
        self.reduce_flags()

    def first_bad_pass(self) -> str:
        """What the optimizer says when it is stopped after the first pass that leaves a fault."""

        def stopping_after(count: int) -> list[str]:
            return [f"--stop-after={count}", *self.flags]

        def fails(count: int) -> bool:
            return isolated_outcome(self.subject, self.optimizer, stopping_after(count)).is_failure

        def warning(count: int) -> str:
            reports: list[str] = []
            with contextlib.suppress(Refusal):
                Trials(self.subject, self.optimizer).optimize(stopping_after(count), reports)
            return " ".join(reports)

        if self.subject.needed_flags or not self.optimizer.accepts("--stop-after=0"):
            return ""
        count = bisect.bisect_left(range(MOST_PASSES), True, key=fails)
        said = isolated(lambda: warning(count))
        return f"--stop-after={count}" + (f": {said}" if isinstance(said, str) else "")

    def keep(self, folder: Path, command: str) -> Path:
        """Writes the program in the form of a case, and the module that the optimizer is given."""
        subject = self.subject
        lines = [
            *str(self.outcome).splitlines(),
            command,
            f"flags: {' '.join(self.flags)}",
            f"target: {subject.target}",
        ]
        comment = ";" if subject.stage == "spvasm" else "//"
        folder.mkdir(parents=True, exist_ok=True)
        source = folder / subject.name
        source.write_text("".join(f"{comment} {line}\n" for line in lines) + subject.program.source())
        if self.outcome.word != "bad input":
            source.with_name(f"{subject.name}.spv").write_bytes(subject.build())
        return source


def find_failure(subject: Subject, optimizer: Optimizer, flag_lists: list[list[str]]) -> Failure | None:
    if outcome := input_fault(subject, optimizer):
        return Failure(subject, optimizer, [], outcome)
    for flags in flag_lists:
        if (outcome := isolated_outcome(subject, optimizer, flags)).is_failure:
            return Failure(subject, optimizer, flags, outcome)
    return None
