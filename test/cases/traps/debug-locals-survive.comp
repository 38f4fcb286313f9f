// Trap: built with -gV, named locals are promoted, split or inlined away. Each should keep its debug variable,
// those that are read should keep a value, and the executable code should match a build without debug info.
// Right result: v[0..3] = 3 7 13 21, and stripping debug info afterwards gives a valid module.
// build: -gV
// fires: inline split-aggregates promote
// result: 3 7 13 21
// module-at-least: 6 DebugLocalVariable
// at-least: 5 DebugValue
// none: OpVariable OpFunctionCall
// also: -O --strip-debug --strip-nonsemantic
// also: -Os
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
struct Span { uint from; uint to; };
uint area(Span span) {
    uint product = span.from * span.to;
    return product + 1u;
}
void main() {
    uint me = gl_LocalInvocationIndex;
    Span range;
    range.from = me + 1u;
    range.to = me + 2u;
    uint neverRead = me * 9u;
    uint total = area(range);
    v[me] = total;
}
