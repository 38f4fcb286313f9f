// A demotion changes whether the invocation is a helper, so that is read again.
// target: vulkan1.3
// trap:
// at-least: 3 OpLoad
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    bool before = gl_HelperInvocation;
    if (uv.x > 0.5) demote;
    color = vec4(before, gl_HelperInvocation, 0.0, 1.0);
}
