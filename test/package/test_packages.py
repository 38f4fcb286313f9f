"""Uses the project from outside: installed, unpacked from its packages, and fetched from a git URL."""

import json
import os
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "layer"))

import harness
import layer_harness
from harness import run

EXAMPLE = harness.ROOT / "examples" / "shader-build"
SHADER = harness.ROOT / "examples" / "demo" / "rows.comp.spv"

# It is C and C++ alike. A function of the same name as an internal one must not clash with it.
USER = """
#include <spirv-hone/hone.h>
int run_function_pass(void) { return 0; }
int main(void) {
    hone_optimizer *optimizer = hone_create();
    int failed = hone_set_flag(optimizer, "-O") != HONE_OK || hone_set_flag(optimizer, "--no-such") == HONE_OK;
    hone_destroy(optimizer);
    return failed + run_function_pass();
}
"""

# It calls nothing in SPIRV-Tools' core library, which the stand-in still needs.
COMPAT_USER = """
#include <spirv-tools/optimizer.hpp>
int main() { return !spvtools::Optimizer(SPV_ENV_VULKAN_1_2).RegisterPassFromFlag("-O"); }
"""
COMPAT_PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(user CXX)
find_package(spirv-hone REQUIRED)
add_executable(user user.cpp)
target_link_options(user PRIVATE LINKER:--as-needed)
target_link_libraries(user PRIVATE spirv-hone::compat)
"""


def build_folder():
    return harness.program().parents[1]


def only(paths):
    (path,) = paths
    return path


class OutsideTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hone outside "))
        self.addCleanup(shutil.rmtree, self.folder)

    def need(self, program):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")

    def check_program(self, program):
        run(program, "-O", SHADER, "-o", self.folder / "theirs.spv")
        harness.optimize(SHADER, self.folder / "ours.spv", "-O")
        self.assertEqual((self.folder / "theirs.spv").read_bytes(), (self.folder / "ours.spv").read_bytes())

    def check_layer(self, prefix):
        """The loader finds it through its manifest, wherever the prefix lies."""
        checker, manifests = harness.program("spirv-hone-check"), build_folder() / layer_harness.MANIFESTS
        if not (checker.exists() and manifests.exists() and "VK_DRIVER_FILES" in os.environ):
            return
        done = layer_harness.attempt(layer_harness.enabled(prefix, log="stderr"), checker, "run", SHADER)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(any(line.is_optimized for line in layer_harness.read_log(done.stderr)), done.stderr)

    def build_example(self, *definitions):
        source, build = shutil.copytree(EXAMPLE, self.folder / "example"), self.folder / "build"
        run("cmake", "-S", source, "-B", build, f"-DSPIRV_HONE_GLSLANG={harness.tool('glslang')}", *definitions)
        run("cmake", "--build", build, "--target", "shader-build", "--parallel", str(os.cpu_count()), timeout=800)
        module = build / "shaders" / "tint.frag.spv"
        harness.validate(module)
        self.assertNotIn("OpFunctionCall", harness.disassemble(module))
        self.assertIn(f"{module.stat().st_size // 4} words embedded", run(build / "shader-build").stdout)
        return source, build, module


class Installed(OutsideTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        run("cmake", "--install", build_folder(), "--prefix", self.prefix)
        self.archive = only(self.prefix.rglob("libspirv-hone.a"))
        self.shared = self.archive.with_suffix(".so")

    def test_program(self):
        self.check_program(self.prefix / "bin" / "spirv-hone")

    def test_only_hone_symbols_are_visible(self):
        header = (self.prefix / "include" / "spirv-hone" / "hone.h").read_text()
        for option, library in (("--extern-only", self.archive), ("--dynamic", self.shared)):
            lines = [line.split() for line in run("nm", "--defined-only", option, library).stdout.splitlines()]
            names = [words[2] for words in lines if len(words) == 3]
            self.assertIn("hone_run", names)
            self.assertEqual([name for name in names if not name.startswith("hone_") or f"{name}(" not in header], [])

    def test_the_layer_shows_only_its_entry_point_and_works_after_the_prefix_has_moved(self):
        layers = list(self.prefix.rglob("libVkLayer_spirv_hone.so"))
        if not layers:
            self.skipTest("the Vulkan layer is not built")
        names = run("nm", "--defined-only", "--dynamic", "--format=just-symbols", only(layers)).stdout.split()
        self.assertEqual(names, ["vkNegotiateLoaderLayerInterfaceVersion"])
        self.check_layer(self.prefix.rename(self.folder / "moved"))

    def test_only_the_c_library_is_needed(self):
        for file in (self.shared, self.prefix / "bin" / "spirv-hone", *self.prefix.rglob("libVkLayer_*.so")):
            needed = [line.split()[1] for line in run("objdump", "-p", file).stdout.splitlines() if "NEEDED" in line]
            parts = ("libc.", "libm.", "libdl.", "libpthread.", "ld-")
            self.assertEqual([name for name in needed if not name.startswith(parts)], [])

    def test_no_search_path_leaves_the_prefix(self):
        for file in (*self.prefix.glob("bin/*"), *self.prefix.rglob("*.so")):
            paths = re.findall(r"^\s*R(?:UN)?PATH\s+(.*)", run("objdump", "-p", file).stdout, re.MULTILINE)
            self.assertIn(paths, ([], ["$ORIGIN"]), file.name)

    def test_each_program_has_a_man_page(self):
        pages = sorted(page.stem for page in self.prefix.glob("share/man/man1/*.1"))
        self.assertEqual(pages, sorted(program.name for program in self.prefix.glob("bin/*")))

    def test_the_stand_in_works_after_the_prefix_has_moved(self):
        if not list(self.prefix.rglob("libspirv-hone-compat.so")):
            self.skipTest("spirv-hone::compat is not built")
        moved, build = self.prefix.rename(self.folder / "moved"), self.folder / "build"
        (self.folder / "user.cpp").write_text(COMPAT_USER)
        (self.folder / "CMakeLists.txt").write_text(COMPAT_PROJECT)
        run("cmake", "-S", self.folder, "-B", build, f"-DCMAKE_PREFIX_PATH={moved}")
        run("cmake", "--build", build)
        run(build / "user")

    def test_any_compiler_links_the_archive(self):
        (self.folder / "user.c").write_text(USER)
        for compiler in filter(shutil.which, ("cc", "clang")):
            options = (f"-I{self.prefix}/include", "-fno-lto", self.archive, "-lm")
            run(compiler, self.folder / "user.c", *options, "-o", self.folder / "user")
            run(self.folder / "user")

    def test_pkg_config(self):
        self.need("pkg-config")
        script = 'eval "c++ user.cpp -o user $(pkg-config --cflags --libs spirv-hone)" && ./user'
        (self.folder / "user.cpp").write_text(USER)
        libraries = self.archive.parent
        paths = (f"PKG_CONFIG_PATH={libraries}/pkgconfig", f"LD_LIBRARY_PATH={libraries}")
        run("env", "-C", self.folder, *paths, "sh", "-c", script)

    def test_find_package_and_rebuild_after_an_include_changes(self):
        source, build, module = self.build_example(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertNotIn("tint.frag", run("cmake", "--build", build).stdout)
        (source / "include" / "luminance.glsl").write_text("float luminance(vec3 color) { return sqrt(color.g); }\n")
        run("cmake", "--build", build)
        self.assertIn("Sqrt", harness.disassemble(module))
        self.assertIn(f"{module.stat().st_size // 4} words embedded", run(build / "shader-build").stdout)


class Packages(OutsideTest):
    def package(self, generator):
        run("cpack", "-G", generator, "--config", build_folder() / "CPackConfig.cmake", "-B", self.folder / "out")
        return only((self.folder / "out").glob("spirv-hone*"))

    def check_prefix(self, prefix):
        self.check_program(prefix / "bin" / "spirv-hone")
        self.assertTrue(list(prefix.glob("share/man/man1/spirv-hone.1*")))
        self.check_layer(prefix)
        self.build_example(f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_deb(self):
        self.need("dpkg-deb")
        run("dpkg-deb", "--extract", self.package("DEB"), self.folder / "root")
        self.check_prefix(self.folder / "root" / "usr")

    def test_tar(self):
        shutil.unpack_archive(self.package("TGZ"), self.folder / "root")
        self.check_prefix(only((self.folder / "root").iterdir()))


class Tuning(OutsideTest):
    def commands(self, *definitions):
        """What compiles each of the library's files in a Release build."""
        self.need("gcc")
        build = self.folder / "build"
        defaults = ("-DCMAKE_C_FLAGS=", "-DCMAKE_C_FLAGS_RELEASE=-O3 -DNDEBUG", "-DSPIRV_HONE_TUNE=ON")
        options = ("-DCMAKE_C_COMPILER=gcc", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        smaller = ("-DSPIRV_HONE_BUILD_TESTS=OFF", "-DSPIRV_HONE_BUILD_COMPAT=OFF", "-DSPIRV_HONE_LTO=OFF")
        run("cmake", "-Werror=dev", "-S", harness.ROOT, "-B", build, *defaults, *options, *smaller, *definitions)
        entries = json.loads((build / "compile_commands.json").read_text())
        return [entry["command"].split() for entry in entries if "hone-objects" in entry["command"]]

    def levels(self, *definitions):
        """The last -O of a command is the one that counts."""
        return {[word for word in words if word.startswith("-O")][-1] for words in self.commands(*definitions)}

    def test_it_yields_to_the_option_and_to_the_users_flags(self):
        self.assertEqual(self.levels(), {"-O2", "-Os"})
        self.assertEqual(self.levels("-DCMAKE_C_FLAGS=-g -march=native"), {"-O2", "-Os"})
        self.assertEqual(self.levels("-DSPIRV_HONE_TUNE=OFF"), {"-O3"})
        self.assertEqual(self.levels("-DCMAKE_C_FLAGS_RELEASE=-O1"), {"-O1"})
        self.assertEqual(self.levels("-DCMAKE_C_FLAGS=-falign-loops=32"), {"-O3"})


class Fetched(OutsideTest):
    """FetchContent adds the clone with add_subdirectory, so this tests both."""

    def test_git_url(self):
        self.need("git")
        origin = self.folder / "origin"
        ignored = shutil.ignore_patterns(".git", "build", "build-*", "*prefix", "piglit", "test", ".*_cache")
        shutil.copytree(harness.ROOT, origin, ignore=ignored)
        identity = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false")
        for command in (("init",), ("add", "."), (*identity, "commit", "-m", "The working tree")):
            run("git", "-C", origin, *command)
        _, build, _ = self.build_example(f"-DSPIRV_HONE_GIT_URL={origin.as_uri()}")
        self.check_program(build / "_deps" / "spirv-hone-build" / "source" / "tool" / "hone" / "spirv-hone")
        settings = re.findall(r"^(\w*HONE_[\w-]*):(?!INTERNAL)", (build / "CMakeCache.txt").read_text(), re.MULTILINE)
        self.assertIn("SPIRV_HONE_LTO", settings)
        self.assertEqual([name for name in settings if not name.startswith("SPIRV_HONE_")], [])
        run("cmake", "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists(), "a project that fetches this one installs none of it")


if __name__ == "__main__":
    harness.unittest_main()
