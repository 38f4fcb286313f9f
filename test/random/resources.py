"""The declarations that each feature of a program brings, and the memory that it lets statements read and write.

Only compute shaders write to buffers, apart from one atomic counter. `t` numbers their invocations and `o` is 256 times
that, and each writes only to a part of its own.
"""

from dataclasses import dataclass

from scope import Array, Index


@dataclass(frozen=True)
class Feature:
    extensions: tuple[str, ...] = ()
    declarations: str = ""
    arrays: tuple[Array, ...] = ()
    owned_arrays: tuple[Array, ...] = ()  # for compute shaders
    push_constants: str = ""
    oldest_target: str = "vulkan1.0"


COMMON = Feature(
    ("GL_EXT_control_flow_attributes", "GL_EXT_control_flow_attributes2"),
    """struct Record { uint key; uvec4 lanes; uint cells[4]; };
layout(set = 0, binding = 0) RESTRICT readonly buffer Source { uint src[64]; };
layout(set = 0, binding = 1) RESTRICT buffer Destination { uint dst[2048]; uint total; Record records[8]; };
uint state;
uint spare[8];
Record kept;""",
    (Array("src[{}]", (64,), False),),
    (Array("dst[o + {}]", (32,)), Array("dst[o + 32u + {}]", (64,))),
    "uint p0, p1;",
)

FEATURES = {
    # Without a variable, glslang omits the capability of a type that is only converted to.
    "widths": Feature(("GL_EXT_shader_explicit_arithmetic_types",), "int8_t unused8; int16_t unused16;"),
    "barriers": Feature(),
    "subgroups": Feature(
        tuple(f"GL_KHR_shader_subgroup_{part}" for part in ("arithmetic", "ballot", "vote")), oldest_target="vulkan1.1"
    ),
    "discards": Feature(("GL_EXT_demote_to_helper_invocation", "GL_EXT_terminate_invocation")),
    "specialization": Feature(
        declarations="""layout(constant_id = 0) const uint S0 = 3u;
layout(constant_id = 1) const uint S1 = 3u;
layout(constant_id = 2) const int S2 = -2;
layout(constant_id = 3) const bool S3 = true;
const uint DERIVED = (S0 * 5u + uint(S2)) ^ (S3 ? S1 : 9u);
const uint LENGTH = (S0 & 3u) + 1u;"""
    ),
    "uniform buffers": Feature(
        declarations="""layout(set = 0, binding = 2) uniform Option { uint option; };
layout(set = 0, binding = 3) uniform Settings { uvec4 mode; uvec4 entries[8]; uvec2 last; };
layout(set = 0, binding = 8) uniform Defaults { Record standard; uint row[4]; };
uint pick(uint copy[4]) { return copy[1] + copy[2]; }""",
        arrays=(
            Array("option", (), False),
            Array("mode[{}]", (4,), False),
            Array("entries[{}][{}]", (8, 4), False),
            Array("last[{}]", (2,), False),
            Array("pick(row)", (), False),
        ),
    ),
    "push arrays": Feature(
        arrays=(Array("pushed[{}]", (8,), False, Index.UNIFORM),) * 2, push_constants="uint pushed[8];"
    ),
    "buffer arrays": Feature(
        ("GL_EXT_nonuniform_qualifier",),
        """layout(set = 1, binding = 0) RESTRICT buffer Layer { uint head; uint cells[8]; } layers[16];
layout(set = 1, binding = 1) uniform Material { uvec4 factors; } materials[8];""",
        (
            Array("layers[{}].head", (16,), False, Index.DESCRIPTOR),
            Array("materials[{}].factors[{}]", (8, 4), False, Index.DESCRIPTOR),
        ),
        (Array("layers[{}].cells[t]", (16,), True, Index.DESCRIPTOR),),
    ),
    "image arrays": Feature(
        ("GL_EXT_nonuniform_qualifier",),
        """layout(set = 1, binding = 2) uniform usampler2D images[16];
layout(set = 1, binding = 3) uniform utexture2D textures[8];
layout(set = 1, binding = 4) uniform sampler nearest;
layout(set = 1, binding = 5, r32ui) readonly uniform uimage2D planes[8];""",
        (
            Array("texelFetch(images[{}], ivec2({}, 1), 0).x", (16, 8), False, Index.DESCRIPTOR),
            Array("texelFetch(images[{}], ivec2(0), 0).y", (16,), False, Index.DESCRIPTOR),
            Array("texelFetch(images[3], ivec2({}, 1), 0).x", (8,), False),
            Array("textureLod(usampler2D(textures[{}], nearest), vec2(0.3), 0.0).x", (8,), False, Index.UNIFORM),
            Array("imageLoad(planes[{}], ivec2(2, {})).x", (8, 8), False, Index.DESCRIPTOR),
        ),
    ),
    "aliases": Feature(
        declarations="""layout(set = 0, binding = 1) buffer Quads { uvec4 quads[]; };
layout(set = 0, binding = 1) readonly buffer Pairs { uvec2 pairs[1024]; };""",
        owned_arrays=(Array("quads[t * 64u + {}][{}]", (8, 4)), Array("pairs[t * 128u + {}][{}]", (16, 2), False)) * 2,
    ),
    "references": Feature(
        ("GL_EXT_buffer_reference", "GL_EXT_shader_explicit_arithmetic_types"),
        """layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint key, gap, cells[8]; Node links[8]; };
layout(buffer_reference, buffer_reference_align = 8) buffer Words { uint words[12]; };
layout(set = 0, binding = 4) RESTRICT buffer Nodes { Node nodes[8]; };
struct Cursor { Node node; uint count; };""",
        (Array("nodes[{}].key", (8,), False),),
        (Array("root.cells[t]", ()), Array("Words(nodes[{}]).words[4u + t]", (8,))),
        "Node root;",
        "vulkan1.1",
    ),
    "floats": Feature(
        declarations="""layout(set = 0, binding = 5) uniform Reals {
    vec4 weights[8]; mat4 transform, other; layout(row_major) mat3 frames[2];
};
layout(set = 0, binding = 6) RESTRICT buffer Colours { vec4 colours[64]; };
layout(set = 0, binding = 7) uniform sampler2D picture;"""
    ),
    "mediump": Feature(),
}  # fmt: skip


def preamble(features: list[Feature], restrict: bool) -> str:
    extensions = dict.fromkeys(extension for feature in features for extension in feature.extensions)
    members = " ".join(feature.push_constants for feature in features if feature.push_constants)
    lines = ["#version 460", *(f"#extension {extension} : require" for extension in extensions)]
    lines += [feature.declarations for feature in features if feature.declarations]
    lines.append(f"layout(push_constant) uniform Push {{ {members} }};")
    return "\n".join(lines).replace("RESTRICT ", "restrict " * restrict)
