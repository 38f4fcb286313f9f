// Unused members go from uniforms and locals, but never from a buffer that the host reads back; offsets stay.
// flags: --eliminate-dead-members
// module-none: OpMemberName+"unusedFirst" OpMemberName+"unusedInner" OpMemberName+"unusedLocal"
// module-at-least: 1 OpMemberName+"untouched"
// module-at-least: 1 OpMemberDecorate+Offset+64
// flags: --ssa-rewrite --eliminate-dead-members
// fires: --eliminate-dead-members
// module-none: OpMemberName+"unusedLocal"
// target: vulkan1.1
#version 460
layout(local_size_x = 1) in;
struct Inner { uvec4 unusedInner; uint used; };
struct Local { uint unusedLocal; uint kept; };
layout(set = 0, binding = 0, std430) buffer Data { uint untouched; uint v[]; };
layout(set = 0, binding = 1) uniform Constants { mat4 unusedFirst; Inner inner[2]; };
uint second(Local both) { return both.kept; }
void main() {
    Local local = Local(v[0], inner[v[1] & 1u].used);
    v[2] = second(local) + second(Local(1u, 2u));
}
