"""What a statement can see and do at one place in a generated program."""

from dataclasses import dataclass, field
from enum import Enum, auto


@dataclass(frozen=True)
class Integer:
    name: str
    width: int
    signed: bool

    def wrap(self, value: int) -> int:
        half = 1 << (self.width - 1) if self.signed else 0
        return (value + half) % (1 << self.width) - half

    def literal(self, value: int) -> str:
        value = self.wrap(value)
        if self.name == "uint":
            return f"{value}u" if value < 1 << 16 else f"{value:#x}u"
        if self.name == "int" and abs(value) < 1 << 30:
            return str(value) if value >= 0 else f"({value})"
        return f"{self.name}({value % (1 << self.width):#x}{'ul' if self.width == 64 else 'u'})"


UINT = Integer("uint", 32, False)
INT = Integer("int", 32, True)
OTHER_WIDTHS = tuple(Integer(f"{u}int{width}_t", width, not u) for width in (8, 16, 64) for u in ("", "u"))


class Index(Enum):
    ANY = auto()
    UNIFORM = auto()  # dynamically uniform
    DESCRIPTOR = auto()  # that, or marked NonUniform


@dataclass(frozen=True)
class Array:
    """Memory of type uint. `pattern` takes one subscript below each of the lengths, of which there may be none."""

    pattern: str
    lengths: tuple[int, ...]
    writable: bool = True
    first_index: Index = Index.ANY


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: tuple[str, ...]
    trips: int  # how often its innermost loop may run
    is_small: bool = False


@dataclass(frozen=True)
class Counter:
    """A loop counter, with its range. Its landmarks are expressions for values near its first and its last."""

    name: str
    type: Integer
    least: int
    most: int
    landmarks: tuple[str, ...]
    uniform: bool  # all invocations start it at the same value


@dataclass
class Scope:
    variables: list[tuple[str, str]] = field(default_factory=list)  # type and name; these may be assigned
    values: list[str] = field(default_factory=list)  # of type uint; these may not
    uniforms: list[str] = field(default_factory=list)  # values that all invocations share
    pinned: list[str] = field(default_factory=list)  # values that only those invocations share that get here together
    arrays: list[Array] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    jumps: tuple[str, ...] = ()  # the statements that may leave here
    trips: int = 1  # how often this place may run in one call
    depth: int = 0
    converged: bool = False  # all invocations get here together, so a barrier may stand here
    result: str = "void"  # of the function
    owns_memory: bool = True  # `t` differs between all invocations, so each can have a part of a buffer to itself

    def nested(self) -> "Scope":
        lists = {name: value[:] for name, value in vars(self).items() if isinstance(value, list)}
        return Scope(**vars(self) | lists | {"depth": self.depth + 1, "converged": False})

    def add(self, type_name: str, name: str) -> None:
        """Makes a variable known, with its members."""
        self.variables.append((type_name, name))
        if type_name == "Record":
            self.variables += [("uint", f"{name}.key"), ("uvec4", f"{name}.lanes")]
            self.arrays += [Array(f"{name}.cells[{{}}]", (4,)), Array(f"{name}.lanes[{{}}]", (4,))]
        elif type_name == "Cursor":
            self.add("Node", f"{name}.node")
            self.add("uint", f"{name}.count")
        elif type_name == "Node":
            self.arrays += [Array(f"{name}.key", (), False), Array(f"{name}.cells[t]", (), self.owns_memory)]

    def exits(self) -> tuple[str, ...]:
        """The jumps that leave the function, which no loop or switch captures."""
        return tuple(jump for jump in self.jumps if jump not in ("break;", "continue;"))

    def named(self, type_name: str) -> list[str]:
        return [name for each, name in self.variables if each == type_name]
