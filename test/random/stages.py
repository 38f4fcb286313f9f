"""What differs between shader stages: the interface, and where results go."""

from dataclasses import dataclass

WORD_VECTORS, COLOURS = 4, 3  # the outputs of a graphics stage


@dataclass(frozen=True)
class Stage:
    name: str
    layout: str  # with the inputs
    lane: str  # an expression below 8 that differs between invocations
    float_input: str = ""  # a vec4
    output_qualifier: str = ""  # for integers
    own: str = ""  # the subscript that picks this invocation's outputs
    ending: str = ""  # the entry point's last statement
    # Memory that invocations share: one of this invocation's four words, and any of the first four invocations'.
    own_shared: str = ""
    any_shared: str = ""

    def word(self, number: int) -> str:
        if self.name == "comp":
            return f"dst[o + {128 + number % 128}u]"
        return f"words{number % WORD_VECTORS}{self.own}.{'xyzw'[number // WORD_VECTORS % 4]}"

    def colour(self, number: int) -> str:
        return f"colours[t * 8u + {number % 8}u]" if self.name == "comp" else f"colour{number % COLOURS}{self.own}"

    def outputs(self) -> list[tuple[str, str]]:
        if self.name == "comp":
            return []
        words = [("uvec4", f"words{number}") for number in range(WORD_VECTORS)]
        return words + [("vec4", f"colour{number}") for number in range(COLOURS)]

    def declarations(self) -> list[str]:
        return [self.layout] + [
            f"layout(location = {location}) {self.output_qualifier * (type_name == 'uvec4')}out {type_name} "
            f"{name}{'[]' * bool(self.own)};"
            for location, (type_name, name) in enumerate(self.outputs())
        ]

    def clear_outputs(self) -> str:
        return " ".join(f"{name}{self.own} = {type_name}(0);" for type_name, name in self.outputs())


def inputs(qualifier: str = "", dimension: str = "") -> str:
    return f"layout(location = 0) {qualifier}in uint id{dimension};\nlayout(location = 1) in vec4 point{dimension};"


COMPUTE_STAGES = tuple(
    Stage(
        "comp",
        f"layout(local_size_x = {size}) in;\nshared uint tile[32];",
        "gl_LocalInvocationIndex",
        own_shared="tile[t * 4u + {}]",
        any_shared="tile[({}) * 4u + {}]",
    )
    for size in (4, 8)
)
VERTEX = Stage(
    "vert",
    f"{inputs()}\nlayout(location = 2) in uint bones[4];\ninvariant gl_Position;",
    "id + bones[1] + uint(gl_VertexIndex) & 7u",
    "point",
    "flat ",
    ending="gl_Position = colour0 + point;",
)
FRAGMENT = Stage("frag", inputs("flat "), "id + uint(gl_FragCoord.x) & 7u", "point")
GEOMETRY = Stage(
    "geom",
    f"layout(triangles) in;\nlayout(points, max_vertices = 8) out;\nuint emitted;\n{inputs(dimension='[]')}",
    "id[0] + id[2] & 7u",
    "point[t % 3u]",
    "flat ",
    ending="EmitVertex();",
)
TESSELLATION_CONTROL = Stage(
    "tesc",
    f"layout(vertices = 4) out;\nlayout(location = 8) out uvec4 board[];\n{inputs(dimension='[]')}",
    "id[0] + uint(gl_InvocationID) & 7u",
    "point[t % 3u]",
    own="[gl_InvocationID]",
    ending="gl_TessLevelOuter[gl_InvocationID] = float(state & 1u) + 1.0; "
    "if (gl_InvocationID < 2) gl_TessLevelInner[gl_InvocationID] = 1.0;",
    own_shared="board[gl_InvocationID][{}]",
    any_shared="board[{}][{}]",
)
TESSELLATION_EVALUATION = Stage(
    "tese",
    f"layout(triangles) in;\n{inputs(dimension='[]')}",
    "id[1] + uint(gl_TessCoord.x > 0.4) & 7u",
    "(point[t % 3u] * gl_TessCoord.y)",
    "flat ",
)
GRAPHICS_STAGES = (FRAGMENT, FRAGMENT, FRAGMENT, VERTEX, GEOMETRY, TESSELLATION_CONTROL, TESSELLATION_EVALUATION)
