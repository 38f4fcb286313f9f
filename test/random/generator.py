"""Seeded GLSL shaders with defined behaviour.

An invocation writes only its own outputs and its own part of memory, and reads another's part only between two
barriers. Every variable is initialized, and every loop is known to end. Each program has a few features picked at
random, and a profile that adds to them and says which statements are common.
"""

from dataclasses import dataclass, field
from random import Random

from counting import HINTS
from kernels import Kernels
from program import Statement, block, essential, sequence
from resources import COMMON, FEATURES, preamble
from scope import Array, Function, Scope
from stages import COMPUTE_STAGES, GRAPHICS_STAGES
from values import FLOAT_TYPES

# How often each kind of statement is chosen, unless the profile says otherwise.
WEIGHTS = {
    "declare": 7, "assign": 9, "store": 7, "fetch": 2, "observe": 4, "aggregate": 3, "nested_array": 1,
    "call": 5, "atomic": 1, "branch": 6, "implied_branch": 1, "pinning_branch": 1, "switch": 3, "jump": 4, "loop": 6,
    "float_loop": 1, "array_loops": 1, "peelable_loop": 1, "unswitchable": 1, "search": 1, "reductions": 1,
    "recurrences": 1, "single_trip": 1, "copy_record": 1, "calling_loop": 1, "table": 1, "guarded_fetch": 0,
    "coordinates": 1, "dividing_loop": 1, "loop_nest": 0,
}  # fmt: skip
# The kinds that need a feature or a stage.
FURTHER_WEIGHTS = {
    "barriers": {"exchange": 4},
    "subgroups": {"subgroup": 10, "vote": 2, "waterfall": 2},
    "specialization": {"sized_array": 3},
    "references": {"relink": 3, "list_walk": 3},
    "floats": {"shade": 8, "products": 3, "float_branch": 2},
    "discards": {"discard": 3, "calling_loop": 6},
    "geom": {"emit": 5},
}
FEATURE_CHANCE = 0.12


@dataclass(frozen=True)
class Profile:
    weights: dict[str, int] = field(default_factory=dict)
    likely_features: tuple[str, ...] = ()
    functions: tuple[int, int] = (0, 2)  # the least and the most
    small_functions: tuple[int, ...] = (0, 0, 1, 1, 2)  # one of these numbers
    share_of_loads: float = 0.2
    share_of_graphics: float = 0.1


PROFILES = {
    "general": Profile(),
    "folding": Profile({"observe": 14, "implied_branch": 8, "branch": 8, "loop": 2}, ("widths",), (0, 1)),
    "memory": Profile(
        {"store": 18, "aggregate": 12, "nested_array": 3, "copy_record": 6, "array_loops": 3, "table": 5},
        ("aliases", "barriers"),
    ),
    "loops": Profile(
        dict.fromkeys(("peelable_loop", "unswitchable", "recurrences", "single_trip", "search"), 6)
        | {"loop": 10, "array_loops": 12, "reductions": 16},
        functions=(0, 1),
        small_functions=(0, 1, 2, 2),
    ),
    "specialization": Profile({"unswitchable": 5}, ("specialization",), (0, 1)),
    "descriptors": Profile(
        {
            "fetch": 12,
            "guarded_fetch": 8,
            "search": 10,
            "pinning_branch": 8,
            "peelable_loop": 4,
            "reductions": 4,
            "unswitchable": 2,
        },
        ("buffer arrays", "image arrays", "push arrays", "uniform buffers"),
        (0, 1),
        share_of_loads=0.4,
        share_of_graphics=0.25,
    ),
    "references": Profile({"call": 20, "store": 12}, ("references",), (1, 2), share_of_loads=0.3),
    "floats": Profile({"declare": 14, "shade": 14}, ("floats", "mediump"), share_of_graphics=0.3),
    "subgroups": Profile({"loop": 12, "search": 4, "peelable_loop": 3, "unswitchable": 3, "jump": 8}, ("subgroups",)),
    "kernels": Profile({"coordinates": 20, "dividing_loop": 14, "loop_nest": 14, "table": 8}, functions=(0, 0)),
    "calls": Profile({"call": 30, "switch": 6, "jump": 8}, functions=(2, 3)),
    "graphics": Profile({"call": 8}, ("floats", "discards", "barriers"), (1, 2), share_of_graphics=1),
}
# A feature that is not listed suits every stage.
STAGES_OF_FEATURES = {
    "barriers": ("comp", "tesc"), "subgroups": ("comp",), "aliases": ("comp",), "discards": ("frag",),
}  # fmt: skip


class Generator(Kernels):
    def __init__(self, seed: int, profile: str, target: str) -> None:
        self.random, self.profile = Random(f"{profile} {seed}"), PROFILES[profile]
        self.stage = self.random.choice(
            GRAPHICS_STAGES if self.chance(self.profile.share_of_graphics) else COMPUTE_STAGES
        )
        self.features = {name for name in FEATURES if self.wants(name, target)}
        super().__init__(self.random, "widths" in self.features, self.profile.share_of_loads)
        self.resources = [COMMON, *(feature for name, feature in FEATURES.items() if name in self.features)]
        self.hints = HINTS if target >= "vulkan1.2" else HINTS[:-1]  # PartialCount needs SPIR-V 1.4
        self.weights = self.statement_weights()
        self.variable_types = ["uint", "uvec4", "bool", *(each.name for each in self.types), *self.special_types() * 2]
        self.is_compute = self.stage.name == "comp"
        records = ("kept", "records[t]") if self.is_compute else ("kept",)
        self.global_records = [name for name in records if self.chance(0.6 if profile == "memory" else 0.15)]
        self.uses_spare = not self.is_compute or self.chance(0.15)
        self.entry_points = ("main", "second") if self.chance(0.1) else ("main",)

    def wants(self, feature: str, target: str) -> bool:
        likely = self.profile.likely_features
        is_possible = self.stage.name in STAGES_OF_FEATURES.get(feature, (self.stage.name,))
        chance = FEATURE_CHANCE if feature not in likely else 1 if feature == likely[0] else 0.6
        return self.chance(chance) and is_possible and target >= FEATURES[feature].oldest_target

    def statement_weights(self) -> dict[str, int]:
        weights = dict(WEIGHTS)
        for need, further in FURTHER_WEIGHTS.items():
            if need in self.features or need == self.stage.name:
                weights |= further
        return {kind: self.profile.weights.get(kind, weight) for kind, weight in weights.items()}

    def special_types(self) -> list[str]:
        references = ["Node", "Node", "Cursor"] if "references" in self.features else []
        return references + (["vec4", *FLOAT_TYPES] if "floats" in self.features else [])

    # What every function starts with

    def resource_arrays(self) -> list[Array]:
        return [array for each in self.resources for array in each.arrays + each.owned_arrays * self.is_compute]

    def global_scope(self) -> Scope:
        scope = Scope([("uint", "state")], ["t"], uniforms=["p0", "p1", "src[1]"], owns_memory=self.is_compute)
        if "specialization" in self.features:
            scope.uniforms = ["p0", "s0", "s1", "s2", "s3", "derived"]
        scope.arrays = self.resource_arrays() + [Array("spare[{}]", (8,))] * self.uses_spare
        if "barriers" in self.features:
            scope.arrays.append(Array(self.stage.own_shared, (4,)))
        for name in self.global_records:
            scope.add("Record", name)
        if "discards" in self.features:
            scope.jumps = (self.random.choice(("discard;", "terminateInvocation;")),)
        return scope

    def prologue(self) -> list[Statement]:
        """Specialization constants are copied, because glslang miscompiles some expressions of them."""
        lines = [f"uint t = {self.stage.lane}{', o = t << 8' * self.is_compute};"]
        if "specialization" in self.features:
            lines.append("uint s0 = S0, s1 = S1, s2 = uint(S2), s3 = uint(S3), derived = DERIVED;")
        return [essential(line) for line in lines]

    # Functions

    def selection_of_returns(self, scope: Scope, depth: int) -> list[Statement]:
        """Branches that end in a return or fall through, and then a return."""
        last = essential(f"return {self.constant() if self.chance(0.4) else self.integer(scope, 1)};")
        if depth == 0 or self.chance(0.2):
            return [last]
        if self.chance(0.5):
            return [block(f"if ({self.condition(scope, 0)})", self.selection_of_returns(scope, depth - 1)), last]
        labels = self.random.sample(("case 0u:", "case 1u:", "case 2u:", "default:"), self.random.randint(1, 3))
        arms = [block(label, self.selection_of_returns(scope, self.random.randrange(depth))) for label in labels]
        return [block(f"switch ({self.plain_value(scope)} & 3u)", arms), last]

    def small_function(self) -> Statement:
        """It writes nothing, and can be called within any expression. Some have a twin, as templates do."""
        names = [self.name("g") for _ in range(2 if self.chance(0.4) else 1)]
        parameters = [self.name("q") for _ in range(self.random.randint(1, 2))]
        scope = Scope([("uint", each) for each in parameters] * 2, uniforms=["p0"], arrays=[*COMMON.arrays])
        body = self.selection_of_returns(scope, 2)
        self.functions += [Function(name, "uint", ("uint",) * len(parameters), 1, is_small=True) for name in names]
        signature = ", ".join(f"uint {each}" for each in parameters)
        return sequence(*(block(f"uint {name}({signature})", body) for name in names))

    def parameter_kind(self) -> str:
        """A const parameter is given only uniform values."""
        if self.chance(0.1):
            return "const uint"
        type_name = self.random.choice(("uint",) * 5 + ("Record", "uvec4", *self.special_types()))
        return self.random.choice(("", "", "inout ", "out ")) + type_name

    def function(self) -> Statement:
        scope, name, body = self.global_scope(), self.name("f"), self.prologue()
        scope.result = self.random.choice(("uint",) * 4 + ("void", "bool", "Record", *self.special_types() * 2))
        parameters = {self.name("q"): self.parameter_kind() for _ in range(self.random.randint(1, 3))}
        signature = []
        for parameter, kind in parameters.items():
            direction, _, type_name = kind.rpartition(" ")
            signature.append(f"{direction} {self.signature_precision(type_name)}{type_name} {parameter}".lstrip())
            if direction == "out":
                body.append(essential(f"{parameter} = {self.of_type(scope, type_name)};"))
            if direction == "const":
                scope.pinned.append(parameter)
            else:
                scope.add(type_name, parameter)
        scope.jumps, scope.depth = (*scope.jumps, "return;", "return;"), 1
        self.budget, self.most_trips = 5, 1
        body += [*self.body(scope, 4), essential(self.leave(scope, "return;").text)]
        self.functions.append(Function(name, scope.result, tuple(parameters.values()), self.most_trips))
        return block(f"{self.signature_precision(scope.result)}{scope.result} {name}({', '.join(signature)})", body)

    def signature_precision(self, type_name: str) -> str:
        """A qualifier for a result or a parameter."""
        return self.precision(type_name).replace("precise ", "")

    def initializations(self) -> list[Statement]:
        lines = ["state = 1u;", self.stage.clear_outputs() or "dst[o + 127u] = t + 1u;"]
        if "kept" in self.global_records:
            lines.append("kept = Record(5u, uvec4(6u), uint[](1u, 2u, 3u, 4u));")
        if self.uses_spare:
            lines.append("spare = uint[](1u, t, 2u, p0, 3u, 5u, p1, 8u);")
        if "barriers" in self.features:
            lines.append(f"for (uint k = 0u; k < 4u; ++k) {self.stage.own_shared.format('k')} = src[t + k];")
        if self.stage.name == "geom":
            lines.append("emitted = 0u;")
        return [essential(line) for line in lines]

    def entry_point(self, name: str) -> Statement:
        scope, body = self.global_scope(), self.prologue() + self.initializations()
        visible = Scope(arrays=self.resource_arrays())  # these need no outputs to keep them alive
        if "specialization" in self.features:
            body.append(essential(self.output("DERIVED").text))
        scope.converged = "barriers" in self.features and (self.is_compute or name == "main")
        if "barriers" not in self.features and self.chance(0.3):
            scope.jumps += ("return;",)
        for index, variable in enumerate("abc"):
            body.append(Statement(f"uint {variable} = src[t + {8 * index + 8}u];"))
            scope.add("uint", variable)
        self.budget = 18 // len(self.entry_points)
        body += self.statements(scope, 8 // len(self.entry_points))
        body += [*self.outputs_since(scope, visible), Statement(self.stage.ending)]
        return block(f"void {name}()", body, essential=True)

    def program(self) -> Statement:
        restrict = "aliases" not in self.features and self.chance(0.75)
        declarations = [preamble(self.resources, restrict), *self.stage.declarations()]
        functions = [self.small_function() for _ in range(self.random.choice(self.profile.small_functions))]
        functions += [self.function() for _ in range(self.random.randint(*self.profile.functions))]
        return sequence(*map(essential, declarations), *functions, *map(self.entry_point, self.entry_points))
