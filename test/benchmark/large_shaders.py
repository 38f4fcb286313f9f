#!/usr/bin/env python3
"""Shaders of any size, one for each way in which an optimizer may turn quadratic.

Run as a test, it checks that each stays valid after -O and -Os. run.py --growth does the timing.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

PREAMBLE = """#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) readonly buffer Source { uint src[]; };
layout(set = 0, binding = 1) buffer Destination { uint dst[]; };
"""

ENTRY_POINT_GLOBALS = """OpDecorate %index BuiltIn LocalInvocationIndex
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%Data = OpTypeStruct %float
%to_Data = OpTypePointer StorageBuffer %Data
%to_float = OpTypePointer StorageBuffer %float
%to_uint = OpTypePointer Input %uint
%data = OpVariable %to_Data StorageBuffer
%index = OpVariable %to_uint Input
%zero = OpConstant %uint 0
%limit = OpConstant %uint 64
%one = OpConstant %float 1
%two = OpConstant %float 2
"""

ENTRY_POINT = """%main{i} = OpFunction %void None %signature
%start{i} = OpLabel
%p{i} = OpAccessChain %to_float %data %zero
%x{i} = OpLoad %float %p{i}
VALUE
OpStore %p{i} %v{i}
OpReturn
OpFunctionEnd"""


def repeat(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(index) + "\n" for index in range(count))


def shader(body: str, declarations: str = "") -> str:
    start = "uint t = gl_GlobalInvocationID.x, a = src[t], b = src[t + 1u];"
    return f"{PREAMBLE}{declarations}void main() {{\n{start}\n{body}dst[t] = a + b;\n}}\n"


def straight_line(n: int) -> str:
    return shader(repeat(n, lambda i: f"a = a * {2 * i + 3}u + (b >> {i % 31}); b ^= a + src[{i}]; dst[t + {i}u] = b;"))


def many_ifs(n: int) -> str:
    return shader(repeat(n, lambda i: f"if (a > src[{i}]) {{ a ^= b + {i}u; dst[{i}] = a; }} else b += a >> 3;"))


def many_loops(n: int) -> str:
    return shader(repeat(n, lambda i: f"for (uint k = 0u; k < src[{i}]; ++k) {{ a = a * 3u + src[k]; b ^= a; }}"))


def many_functions(n: int) -> str:
    functions = repeat(n, lambda i: f"uint f{i}(uint x, inout uint y) {{ y += x * {i + 2}u; return y ^ (x >> 5); }}")
    return shader(repeat(n, lambda i: f"a = f{i}(a, b);"), functions)


def call_chain(n: int) -> str:
    chain = repeat(n, lambda i: f"uint f{i + 1}(uint x) {{ return f{i}(x * {2 * i + 3}u + src[{i}]) ^ x; }}")
    return shader(f"a = f{n}(a);\n", "uint f0(uint x) { return x; }\n" + chain)


def early_returns(n: int) -> str:
    tests = repeat(n, lambda i: f"x = x * 5u + src[{i}]; if ((x & 255u) == 7u) return x + {i}u;")
    return shader("a = search(a);\n", f"uint search(uint x) {{\n{tests}return x;\n}}\n")


def huge_switch(n: int) -> str:
    cases = repeat(n, lambda i: f"case {i}u: a = b * {i + 2}u + src[{i}]; b ^= a; break;")
    return shader(f"switch (a) {{\n{cases}}}\n")


def live_locals(n: int) -> str:
    declarations = repeat(n, lambda i: f"uint v{i} = src[t + {i}u];")
    branches = repeat(n, lambda i: f"if (v{i} > a) {{ v{(i * 7 + 1) % n} += v{(i * 3 + 2) % n}; dst[{i}] = b; }}")
    return shader(declarations + branches + repeat(n, lambda i: f"b = b * 3u + v{i};"))


def unrolled_arrays(n: int) -> str:
    """Each array is short enough for -O to follow the hints, at any n."""
    fill = "[[unroll]] for (uint k = 0u; k < 8u; ++k) cells[k] = src[t + k] * a;"
    fold = "[[unroll]] for (uint k = 0u; k < 8u; ++k) a = a * 3u + cells[7u - k];"
    return shader(repeat(n, lambda i: f"{{ uint cells[8];\n{fill}\n{fold}\ndst[{i}] = a; }}"))


def ubershader(n: int) -> str:
    features = repeat(
        n,
        lambda i: (
            f"layout(constant_id = {i}) const bool USE{i} = {'true' if i % 2 else 'false'};\n"
            f"vec4 feature{i}(vec4 c, uint x) {{ if (x > {i}u) return c.wzyx; return mix(c, sin(c), {i}.5); }}"
        ),
    )
    uses = repeat(n, lambda i: f"if (USE{i}) color = feature{i}(color, src[{i}]);")
    return shader(f"vec4 color = unpackUnorm4x8(a);\n{uses}a = packUnorm4x8(color);\n", features)


def deep_nesting(n: int) -> str:
    def opening(i: int) -> str:
        return f"for (uint k{i} = 0u; k{i} < b; ++k{i})" if i % 4 == 3 else f"if (a > src[{i}])"

    return shader(repeat(n, lambda i: f"{opening(i)} {{ a = a * 3u + b;") + repeat(n, lambda i: f"dst[{i}] = a; }}"))


def debug_info(n: int) -> str:
    functions = repeat(n, lambda i: f"uint f{i}(uint x) {{\nuvec2 p = uvec2(x, {i}u);\nreturn p.x * 3u + p.y;\n}}")
    return shader(repeat(n, lambda i: f"uint v{i} = f{i}(a);\nif (v{i} > b) a ^= v{i};"), functions)


def vector_phis(n: int) -> str:
    """Only one lane of each is used."""
    declarations = repeat(n, lambda i: f"uvec4 v{i} = uvec4(src[{i}], a, b, t);")
    steps = repeat(n, lambda i: f"v{i} = uvec4(v{i}.x * 3u + k, k, a, b);")
    uses = repeat(n, lambda i: f"b = b * 3u + v{i}.x;")
    return shader(f"{declarations}for (uint k = 0u; k < a; ++k) {{\n{steps}}}\n{uses}")


def many_breaks(n: int) -> str:
    exits = repeat(n, lambda i: f"a = a * 3u + src[k]; if (a == {i}u) break;")
    return shader(f"for (uint k = 0u; k < b; ++k) {{\n{exits}}}\n")


def wide_block(n: int) -> str:
    block = f"layout(binding = 2) readonly buffer Wide {{\n{repeat(n, lambda i: f'uint m{i};')}}};\n"
    functions = repeat(n, lambda i: f"uint f{i}(uint x) {{ dst[x] = m{i}; return x * 3u + m{i}; }}")
    return shader(repeat(n, lambda i: f"a = f{i}(a); b = f{i}(b);"), block + functions)


def wide_uniforms(n: int) -> str:
    block = f"layout(binding = 2) uniform Wide {{\n{repeat(n, lambda i: f'uint m{i};')}}};\n"
    return shader(repeat(n, lambda i: f"if (a > {i}u) b += m{i};"), block)


def array_copies(n: int) -> str:
    """Splitting it level by level would make thousands of instructions of each copy."""
    step = "saved = c; c[0][0][0] += b; if (a > c[0][1][1]) c = saved;"
    uses = repeat(64, lambda i: f"b += c[{i // 8}][{i % 8}][0];")
    return shader(
        f"uint c[8][8][64] = seed, saved[8][8][64];\n{repeat(n, lambda _: step)}{uses}",
        "shared uint seed[8][8][64];\n",
    )


def struct_phis(n: int) -> str:
    """They share nothing, so the loop is split again and again."""
    declarations = repeat(n, lambda i: f"Pair v{i} = Pair(src[{i}], a);")
    steps = repeat(n, lambda i: f"v{i} = Pair(v{i}.y + k, v{i}.x * 3u);")
    uses = repeat(n, lambda i: f"b = b * 3u + v{i}.x;")
    return shader(f"{declarations}for (uint k = 0u; k < a; ++k) {{\n{steps}}}\n{uses}", "struct Pair { uint x, y; };\n")


def many_counters(n: int) -> str:
    declarations = repeat(n, lambda i: f"uint c{i} = src[{i}];")
    steps = repeat(n, lambda i: f"c{i} += {i + 1}u; dst[c{i}] = k;")
    return shader(f"{declarations}for (uint k = 0u; k < b; ++k) {{\n{steps}}}\n")


def entry_points(n: int, value: str) -> str:
    """GLSL has one entry point, so this is assembly. Each stores `value`, which defines %v{i} from the float %x{i}."""
    return (
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
        + repeat(n, lambda i: f'OpEntryPoint GLCompute %main{i} "main{i}" %data %index')
        + repeat(n, lambda i: f"OpExecutionMode %main{i} LocalSize {i % 64 + 1} 1 1")
        + ENTRY_POINT_GLOBALS
        + repeat(n, lambda i: ENTRY_POINT.replace("VALUE", value).format(i=i))
    )


def float_entries(n: int) -> str:
    return entry_points(n, "%y{i} = OpFMul %float %x{i} %one\n%v{i} = OpFDiv %float %y{i} %two")


def builtin_entries(n: int) -> str:
    test = "%t{i} = OpLoad %uint %index\n%c{i} = OpULessThan %bool %t{i} %limit"
    return entry_points(n, test + "\n%v{i} = OpSelect %float %c{i} %x{i} %two")


@dataclass
class Kind:
    write: Callable[[int], str]
    size: int  # N
    options: tuple[str, ...] = ()
    suffix: str = "comp"

    @property
    def name(self) -> str:
        return self.write.__name__.replace("_", "-")

    def build(self, scale: int, folder: Path) -> Path:
        source = folder / f"{self.name}-{scale}.{self.suffix}"
        return harness.build_text(self.write(self.size * scale), source, *self.options)


KINDS = (
    Kind(straight_line, 400),
    Kind(many_ifs, 150),
    Kind(many_loops, 100),
    Kind(many_functions, 200),
    Kind(call_chain, 200),
    Kind(early_returns, 100),
    Kind(huge_switch, 200),
    Kind(live_locals, 100),
    Kind(unrolled_arrays, 30),
    Kind(ubershader, 60),
    Kind(deep_nesting, 100),
    Kind(debug_info, 60, ("-gVS",)),
    Kind(vector_phis, 400),
    Kind(many_breaks, 400),
    Kind(wide_block, 400),
    Kind(wide_uniforms, 300),
    Kind(array_copies, 512),
    Kind(struct_phis, 300),
    Kind(many_counters, 300),
    Kind(float_entries, 400, suffix="spvasm"),
    Kind(builtin_entries, 400, suffix="spvasm"),
)


def main() -> None:
    harness.parse_arguments(harness.argument_parser(__doc__))
    with harness.scratch_folder() as folder:
        for kind in KINDS:
            module, output = kind.build(1, folder), folder / "output.spv"
            for flag in ("-O", "-Os"):
                print(kind.name, flag, flush=True)
                harness.optimize(module, output, flag)
                harness.validate(output)


if __name__ == "__main__":
    main()
