// flags/test_lowerings.py runs the output.
// flags: --amd-ext-to-khr
// none: FMin3AMD UMax3AMD SMid3AMD CubeFaceIndexAMD CubeFaceCoordAMD
// module-none: OpExtension
// not-run: the device lacks SPV_AMD_gcn_shader
#version 450
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_AMD_gcn_shader : require
layout(binding = 0) buffer Data { float least; uint greatest; int middle; float faces[6], coordinates[12]; uint zero; };
const vec3 directions[6] = {{4, 2, 1}, {-4, 2, 1}, {2, 4, 1}, {2, -4, 1}, {2, 1, 4}, {2, 1, -4}};
void main() {
    least = min3(3.0, float(zero) + 1.0, 2.0);
    greatest = max3(zero, 9u, 4u);
    middle = mid3(int(zero) + 5, -7, -2);
    for (int i = 0; i < 6; i++) {
        faces[i] = cubeFaceIndexAMD(directions[i]);
        vec2 st = cubeFaceCoordAMD(directions[i]);
        coordinates[2 * i] = st.x;
        coordinates[2 * i + 1] = st.y;
    }
}
