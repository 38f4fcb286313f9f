// With GL_EXT_long_vector a vector may have one component. The rest of the module is optimized around it.
// target: vulkan1.1
// not-run: lavapipe has no long vectors
// fires: promote
// none: OpVariable OpFunctionCall
#version 450
#extension GL_EXT_long_vector : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float x, y; int n; } data;
vector<float, 1> twice(vector<float, 1> v) { return v + v; }
void main() {
    vector<float, 1> v = vector<float, 1>(data.x);
    vector<int, 1> n = vector<int, 1>(data.n) * 3;
    if (data.n > 2) v = v * 2.0 + vector<float, 1>(1.0);
    data.y = twice(v)[0] + float(n[0]);
}
