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


def unrolled_array(n: int) -> str:
    fill = f"[[unroll]] for (uint k = 0u; k < {n}u; ++k) cells[k] = src[t + k] * a;"
    fold = f"[[unroll]] for (uint k = 0u; k < {n}u; ++k) b = b * 3u + cells[{n - 1}u - k];"
    return shader(f"uint cells[{n}];\n{fill}\n{fold}\n")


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


@dataclass
class Kind:
    write: Callable[[int], str]
    size: int  # about where spirv-opt -O takes 0.1 s
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.write.__name__.replace("_", "-")

    def build(self, scale: int, folder: Path) -> Path:
        return harness.build_text(self.write(self.size * scale), folder / f"{self.name}-{scale}.comp", *self.options)


KINDS = (
    Kind(straight_line, 400),
    Kind(many_ifs, 150),
    Kind(many_loops, 100),
    Kind(many_functions, 200),
    Kind(call_chain, 200),
    Kind(early_returns, 100),
    Kind(huge_switch, 200),
    Kind(live_locals, 100),
    Kind(unrolled_array, 100),
    Kind(ubershader, 60),
    Kind(deep_nesting, 100),
    Kind(debug_info, 60, ("-gVS",)),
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
