"""Seeded HLSL compute shaders that hand resources around as values, for --legalize-hlsl.

Such a module is not legal, so no tool can run it. Each program therefore compiles a second time, with BY_NUMBER
defined. A resource is then a number that a switch looks up at each use, and that module is the reference.

Which resource a use means never depends on the inputs, apart from a uniform index into a whole array of descriptors.
"""

from dataclasses import dataclass, field
from random import Random

from program import Statement, block, essential, sequence

TARGET = "vulkan1.1"
REFERENCE = "#define BY_NUMBER\n"

PREAMBLE = """#define AT(n) [[vk::binding(n)]]
AT(0) RWStructuredBuffer<uint> dst;
AT(1) cbuffer Settings { uint p0, p1; };
#ifdef BY_NUMBER
AT(2) Texture2D<uint4> real_first;
AT(3) Texture2D<uint4> real_second;
AT(4) Texture2D<uint4> real_row[4];
AT(5) Texture2D<uint4> real_grid[6];
AT(6) RWTexture2D<uint> real_left;
AT(7) RWTexture2D<uint> real_right;
#define Image uint
#define Target uint
static const uint first = 10, second = 11, left = 0, right = 1;
static const uint row[4] = {0, 1, 2, 3}, grid[2][3] = {{4, 5, 6}, {7, 8, 9}};
uint fetch(Image image, uint x) {
    int3 place = int3(x & 7, 1, 0);
    switch (image) {
    case 10: return real_first.Load(place).x;
    case 11: return real_second.Load(place).x;
    case 0: case 1: case 2: case 3: return real_row[image].Load(place).x;
    }
    return real_grid[image - 4].Load(place).x;
}
uint fetch_beside(Image image, uint x, int offset) { return fetch(image, (x & 3) + offset); }
void add(Target target, uint t, uint x) {
    if (target == left) InterlockedAdd(real_left[uint2(t, 0)], x);
    else InterlockedAdd(real_right[uint2(t, 0)], x);
}
#else
#define Image Texture2D<uint4>
#define Target RWTexture2D<uint>
AT(2) Image first;
AT(3) Image second;
AT(4) Image row[4];
AT(5) Image grid[2][3];
AT(6) Target left;
AT(7) Target right;
uint fetch(Image image, uint x) { return image.Load(int3(x & 7, 1, 0)).x; }
uint fetch_beside(Image image, uint x, int offset) { return image.Load(int3(x & 3, 1, 0), int2(offset, 0)).x; }
void add(Target target, uint t, uint x) { Target copy = target; InterlockedAdd(copy[uint2(t, 0)], x); }
#endif
struct Material { uint scale; Image image; Target target; };
struct Atlas { Material material; Image pages[4]; };"""

GLOBALS = {"Image": ("first", "second", "row[0]", "row[3]", "grid[0][2]", "grid[1][1]"), "Target": ("left", "right")}
MEMBERS = {"scale": "uint", "image": "Image", "target": "Target"}  # of a Material
TYPES = ("uint", "Image", "Image", "Target", "Material")


@dataclass
class Scope:
    readable: list[tuple[str, str]] = field(default_factory=list)  # type and name
    assignable: list[tuple[str, str]] = field(default_factory=list)
    depth: int = 0

    def add(self, type_name: str, name: str) -> None:
        self.readable.append((type_name, name))
        self.assignable.append((type_name, name))
        if type_name == "Material":
            for member, member_type in MEMBERS.items():
                self.add(member_type, f"{name}.{member}")

    def nested(self, *, is_certain: bool) -> "Scope":
        """Code that may or may not run cannot assign the resources around it."""
        assignable = [each for each in self.assignable if is_certain or each[0] == "uint"]
        return Scope(self.readable[:], assignable, self.depth + 1)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(f"hlsl {seed}")
        self.names = 0
        self.functions: list[tuple[str, str, list[str]]] = []  # result, name and parameters

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def value(self, scope: Scope, type_name: str) -> str:
        """A variable or a global."""
        names = [name for each, name in scope.readable if each == type_name]
        return self.random.choice([*names, *names, *GLOBALS.get(type_name, ())])

    def number(self, scope: Scope) -> str:
        a, b, image = self.value(scope, "uint"), self.value(scope, "uint"), self.value(scope, "Image")
        offset = self.random.randrange(4)
        forms = (f"{a} * 3 + {b}", f"{a} ^ p1", f"fetch({image}, {a})", f"fetch_beside({image}, {a}, {offset})")
        return self.random.choices(forms, (1, 1, 4, 1))[0]

    def expression(self, scope: Scope, type_name: str) -> str:
        return self.number(scope) if type_name == "uint" else self.value(scope, type_name)

    def observe(self, value: str) -> Statement:
        return Statement(f"dst[t * 16 + {self.random.randrange(16)}] += {value};")

    # Statements

    def declare(self, scope: Scope, type_name: str = "") -> Statement:
        type_name, name = type_name or self.random.choice(TYPES), self.name("v")
        parts = {f".{member}": each for member, each in MEMBERS.items()} if type_name == "Material" else {"": type_name}
        stores = " ".join(f"{name}{part} = {self.expression(scope, each)};" for part, each in parts.items())
        scope.add(type_name, name)
        return Statement(f"{type_name} {name}; {stores}")

    def assign(self, scope: Scope) -> Statement:
        type_name, name = self.random.choice(scope.assignable)
        return Statement(f"{name} = {self.expression(scope, type_name)};")

    def use(self, scope: Scope) -> Statement:
        if self.random.random() < 0.2:
            return Statement(f"add({self.value(scope, 'Target')}, t, {self.number(scope)});")
        return self.observe(self.number(scope))

    def indexed(self, scope: Scope) -> Statement:
        """Copies of a whole array, which is what allows an index that is not constant."""
        name, x = self.name("a"), self.value(scope, "uint")
        copy, array = self.random.choice(
            (
                (f"Image {name}[4] = row;", name),
                (f"Atlas {name}; {name}.pages = row; {name}.material.scale = {x};", f"{name}.pages"),
                ("", "grid[p1 & 1]"),
            )
        )
        return sequence(Statement(copy), self.observe(f"fetch({array}[p0 % 3], {x})"))

    def choosing_loop(self, scope: Scope) -> Statement:
        """A loop without a hint, whose counter picks from a list of resources, during the loop or after it."""
        images, counter, last = self.name("a"), self.name("i"), self.random.randrange(3)
        pick = self.observe(f"fetch({images}[{counter}], {self.value(scope, 'uint')})")
        is_inside = self.random.random() < 0.5
        body = [pick if is_inside else self.use(scope), essential(f"if ({counter} == {last}) break;")]
        loop = block(f"for (; {counter} < 3; ++{counter})", body)
        stores = " ".join(f"{images}[{index}] = {self.value(scope, 'Image')};" for index in range(3))
        start = Statement(f"Image {images}[3]; {stores} uint {counter} = 0;")
        return sequence(start, loop, *[pick] * (not is_inside))

    def call(self, scope: Scope) -> Statement:
        if not self.functions:
            return self.use(scope)
        result, function, parameters = self.random.choice(self.functions)
        declarations, arguments = [], ["t"]
        for parameter in parameters:
            type_name = parameter.removeprefix("inout ")
            declarations.append(self.declare(scope, type_name))
            arguments.append(next(name for each, name in reversed(scope.readable) if each == type_name))
        scope.add(result, name := self.name("v"))
        return sequence(*declarations, Statement(f"{result} {name} = {function}({', '.join(arguments)});"))

    def branch(self, scope: Scope) -> Statement:
        return block(f"if (({self.number(scope)}) & 1)", self.statements(scope.nested(is_certain=False), 3))

    def loop(self, scope: Scope) -> Statement:
        counter, is_unrolled = self.name("i"), self.random.random() < 0.5
        inner = scope.nested(is_certain=is_unrolled)
        inner.readable.append(("uint", counter))
        hint, bound = ("[unroll]", self.random.choice("23")) if is_unrolled else ("[loop]", "(p0 & 3)")
        return block(f"{hint} for (uint {counter} = 0; {counter} < {bound}; ++{counter})", self.statements(inner, 3))

    def statements(self, scope: Scope, most: int) -> list[Statement]:
        kinds = [self.declare, self.assign, self.assign, self.use, self.use, self.indexed]
        kinds += [self.call, self.call, self.branch, self.loop, self.choosing_loop] * (scope.depth < 2)
        return [*(self.random.choice(kinds)(scope) for _ in range(self.random.randint(1, most))), self.use(scope)]

    # Functions

    def opening(self, scope: Scope) -> list[Statement]:
        scope.readable.append(("uint", "t"))
        return [essential(self.declare(scope, type_name).text) for type_name in ("uint", "Material")]

    def function(self) -> Statement:
        scope, name, result = Scope(depth=1), self.name("f"), self.random.choice(TYPES)
        parameters = [self.random.choice(("", "", "inout ")) + each for each in self.random.sample(TYPES, 2)]
        signature = ["uint t"]
        for parameter in parameters:
            scope.add(parameter.removeprefix("inout "), variable := self.name("q"))
            signature.append(f"{parameter} {variable}")
        body = [*self.opening(scope), *self.statements(scope, 3), essential(f"return {self.value(scope, result)};")]
        self.functions.append((result, name, parameters))
        return block(f"{result} {name}({', '.join(signature)})", body)

    def program(self) -> Statement:
        functions, scope = [self.function() for _ in range(self.random.randint(0, 2))], Scope()
        body = [*self.opening(scope), *self.statements(scope, 8)]
        main = block("[numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex)", body, essential=True)
        return sequence(essential(PREAMBLE), *functions, main)
