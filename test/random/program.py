"""A generated program as a tree of statements, so that a failing one can be reduced."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


@dataclass(eq=False)
class Statement:
    """`text`, then the body, then `closing`."""

    text: str
    body: list["Statement"] = field(default_factory=list)
    closing: str = ""
    essential: bool = False  # without it the program might compile, yet have undefined behaviour or never end

    def lines(self) -> Iterator[str]:
        if self.text:
            yield self.text
        indent = "    " if self.text else ""
        for statement in self.body:
            yield from (indent + line for line in statement.lines())
        if self.closing:
            yield self.closing

    def source(self) -> str:
        return "\n".join(self.lines()) + "\n"


def block(opening: str, body: list[Statement], *, essential: bool = False) -> Statement:
    return Statement(f"{opening} {{".lstrip(), body, "}", essential)


def essential(text: str) -> Statement:
    return Statement(text, essential=True)


def sequence(*statements: Statement) -> Statement:
    """Statements that go or stay together, in the scope around them."""
    return Statement("", list(statements))


def reduce_statements(parent: Statement, still_fails: Callable[[], bool]) -> None:
    """Removes what a failure does not need. Later statements go first, since they use the earlier ones."""
    for index in reversed(range(len(parent.body))):
        statement = parent.body[index]
        if not statement.essential:
            del parent.body[index]
            if still_fails():
                continue
            parent.body.insert(index, statement)
        reduce_statements(statement, still_fails)
