// Points need a size, which this shader does not write.
// verdict: same
#version 450
layout(points) in; layout(points, max_vertices = 1) out;
layout(location = 0) out float o;
void main() { o = 1; EmitVertex(); }
