"""Links the stand-in for SPIRV-Tools-opt as engines do: statically, and beside a SPIRV-Tools of their own."""

import os
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from harness import run
from test_packages import OutsideTest, build_folder

# The names of its two functions are also names inside the optimizer.
ENGINE = r"""
#include <spirv-tools/optimizer.hpp>
#ifdef USES_OUR_API
#include <spirv-hone/hone.h>
#endif
extern "C" int fail() { return 1; }
extern "C" int build() { return 0; }
int main() {
#ifdef USES_OUR_API
    hone_destroy(hone_create());
#endif
    std::vector<uint32_t> words, optimized;
    spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Assemble(R"(
        OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %main "main"
        %void = OpTypeVoid %unused = OpTypeBool %type = OpTypeFunction %void
        %main = OpFunction %void None %type %entry = OpLabel OpReturn OpFunctionEnd)", &words);
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
    optimizer.RegisterPerformancePasses();
    bool is_ours = optimizer.GetPassNames().size() == 1;
    return is_ours && optimizer.Run(words.data(), words.size(), &optimized) && optimized.size() < words.size()
        ? build() : fail();
}
"""
PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(engine C CXX)
{setup}
foreach(program IN ITEMS shared static both)
    add_executable(${{program}} engine.cpp)
endforeach()
target_link_libraries(shared PRIVATE spirv-hone::compat)
target_link_libraries(static PRIVATE spirv-hone::compat-static)
target_link_libraries(both PRIVATE spirv-hone::static spirv-hone::compat-static)
target_compile_definitions(both PRIVATE USES_OUR_API)
"""
# The targets are named as in SPIRV-Tools' own build, and nothing can be found by searching.
ENCLOSING = """
add_library(SPIRV-Tools-static STATIC core.cpp)
add_library(SPIRV-Tools ALIAS SPIRV-Tools-static)
target_include_directories(SPIRV-Tools-static PUBLIC "{headers}")
target_link_libraries(SPIRV-Tools-static PUBLIC "{library}")
set(CMAKE_FIND_ROOT_PATH "${{PROJECT_BINARY_DIR}}/nowhere")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
add_subdirectory("{root}" spirv-hone EXCLUDE_FROM_ALL)
"""


def setting(name):
    return re.findall(rf"^{name}:\w+=(.*)$", (build_folder() / "CMakeCache.txt").read_text(), re.MULTILINE)[0]


class StandIn(OutsideTest):
    def build_engines(self, setup, *definitions):
        build = self.folder / "build"
        (self.folder / "engine.cpp").write_text(ENGINE)
        (self.folder / "CMakeLists.txt").write_text(PROJECT.format(setup=setup))
        run("cmake", "-S", self.folder, "-B", build, *definitions)
        run("cmake", "--build", build, "--parallel", str(os.cpu_count()), timeout=800)
        for name in ("shared", "static", "both"):
            run(build / name)
            self.assertEqual("libspirv-hone" in run("objdump", "-p", build / name).stdout, name == "shared")

    def test_installed(self):
        prefix = self.folder / "prefix"
        run("cmake", "--install", build_folder(), "--prefix", prefix)
        self.assertEqual(len(list(prefix.rglob("libspirv-hone-compat.a"))), 1)
        self.build_engines("find_package(spirv-hone REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_spirv_tools_is_only_a_target(self):
        (self.folder / "core.cpp").write_text("")
        headers, library = setting("SPIRV_HONE_TOOLS_INCLUDE_DIR"), setting("SPIRV_HONE_TOOLS_LIBRARY")
        self.build_engines(ENCLOSING.format(headers=headers, library=library, root=harness.ROOT))


if __name__ == "__main__":
    harness.unittest_main()
