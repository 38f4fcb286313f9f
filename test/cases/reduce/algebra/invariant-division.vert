// A device need not round a quotient correctly, so one that an invariant output may depend on is left to the device.
// trap:
// at-least: 1 OpFDiv
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out float o;
invariant gl_Position;
void main() {
  float k = p.w > 0.0 ? 5.0 : 7.0;
  gl_Position = vec4(p.xyz, k / 3.0);
#ifdef SHADE
  o = k;
#endif
}
