"""external/download_corpus.py, against repositories that the test makes. Nothing leaves this machine."""

import dataclasses
import os
import runpy
import shutil
import sys
import unittest
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

SCRIPT = harness.ROOT / "external" / "download_corpus.py"
DOWNLOADER = runpy.run_path(str(SCRIPT))
SAMPLED = (harness.ROOT / "external" / "corpus-assembly.txt").read_text().split()[0]

# By repository: each file's path there, and its place in the corpus if it has one.
FILES: dict[str, dict[str, str | None]] = {
    "SaschaWillems/Vulkan": {
        "shaders/glsl/gears/gears.vert.spv": "glslang/gears_gears.vert.spv",
        "shaders/glsl/gears/gears.vert": None,
        "shaders/hlsl/gears/gears.vert.spv": "dxc/gears_gears.vert.spv",
        "shaders/slang/gears/gears.vert.spv": "slang/gears_gears.vert.spv",
        "shaders/slang/deferredshadows/shadow.geom.spv": "not-valid/slang_deferredshadows_shadow.geom.spv",
    },
    "Rust-GPU/VulkanShaderExamples": {"shaders/rust/a/b/c.spv": "rust-gpu/a_b_c.spv", "shaders/glsl/a/b.spv": None},
    "linebender/vello": {"piet-gpu-hal/examples/shader/gen/a.spv": "vello/piet-gpu-hal_examples_a.spv"},
    "DTolm/VkFFT": {f"vkFFT/shaders/half/{i}.spv": None if i % 6 else f"vkfft/half_{i}.spv" for i in range(8)},
    "jeffbolznv/vk_cooperative_matrix_perf": {"shaders/a.spv": "coopmat/a.spv"},
    "KhronosGroup/SPIRV-Reflect": {"tests/glsl/a.spv": "reflect/glsl_a.spv", "examples/sample.spv": None},
    "KhronosGroup/SPIRV-Cross": {
        f"reference/shaders/asm/{SAMPLED}": None,
        f"shaders-hlsl/asm/{SAMPLED}": f"assembly/{SAMPLED}.spvasm",
        f"shaders-msl/asm/{SAMPLED}": None,
        "shaders/asm/another.asm.frag": None,
    },
}


def contents_of(path):
    return f"{path}\r\n\n".encode()


def commit(folder, files):
    for path, contents in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(contents)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test")
    for command in (("init",), ("add", "."), ("commit", "-m", "files")):
        harness.run(*git, *command)
    return harness.run(*git, "rev-parse", "HEAD").stdout.strip()


class Download(unittest.TestCase):
    def setUp(self):
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.folder = stack.enter_context(harness.scratch_folder())
        settings = {"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}
        stack.enter_context(mock.patch.dict(os.environ, settings))
        self.server, self.corpus = (self.folder / "server").as_uri(), self.folder / "out" / "corpus"

    def publish(self, source):
        """The pinned commit is not the latest, as on a real server."""
        folder, paths = self.folder / "server" / source.repository, [*FILES[source.repository], source.licence]
        pinned = commit(folder, {path: contents_of(path) for path in paths})
        commit(folder, dict.fromkeys(paths, b"later"))
        harness.run("git", "-C", folder, "config", "uploadpack.allowFilter", "true")
        return dataclasses.replace(source, commit=pinned)

    def test_each_file_of_the_pinned_commits_gets_its_name(self):
        sources = [self.publish(source) for source in DOWNLOADER["SOURCES"]]
        DOWNLOADER["download"](sources, self.server, self.corpus)
        due = {place: contents_of(path) for files in FILES.values() for path, place in files.items() if place}
        due |= {f"licenses/{each.repository.replace('/', '-')}.txt": contents_of(each.licence) for each in sources}
        files = [path for path in self.corpus.rglob("*") if path.is_file()]
        self.assertEqual({path.relative_to(self.corpus).as_posix(): path.read_bytes() for path in files}, due)

    def test_a_failure_names_the_repository_and_leaves_nothing(self):
        first, second, *_ = DOWNLOADER["SOURCES"]
        with self.assertRaisesRegex(DOWNLOADER["DownloadError"], second.repository):
            DOWNLOADER["download"]([self.publish(first), second], self.server, self.corpus)
        self.assertEqual(list(self.corpus.parent.iterdir()), [])

    def test_a_server_without_the_commit_is_an_error(self):
        first = DOWNLOADER["SOURCES"][0]
        self.publish(first)
        done = harness.attempt(sys.executable, SCRIPT, self.corpus, "--server", self.server)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, f"(?s)^error: .*{first.repository}.*{first.commit}")

    def test_a_folder_that_is_there_is_left_alone(self):
        self.corpus.mkdir(parents=True)
        done = harness.attempt(sys.executable, SCRIPT, self.corpus, "--server", self.server)
        self.assertEqual((done.returncode, list(self.corpus.iterdir())), (1, []))
        self.assertIn(f"{self.corpus}: it is there already", done.stderr)

    def test_the_tests_find_it_and_git_ignores_it(self):
        checkout = self.folder / "checkout"
        for name in ("test/harness.py", ".gitignore"):
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(harness.ROOT / name, checkout / name)
        corpus = checkout / DOWNLOADER["DEFAULT_FOLDER"].relative_to(harness.ROOT)
        DOWNLOADER["download"]([self.publish(DOWNLOADER["SOURCES"][0])], self.server, corpus)
        os.environ.pop("HONE_CORPUS", None)
        self.assertEqual(runpy.run_path(str(checkout / "test/harness.py"))["corpus_path"](), corpus.resolve())
        commit(checkout, {})
        self.assertEqual(
            harness.run("git", "-C", checkout, "ls-files").stdout.split(), [".gitignore", "test/harness.py"]
        )


if __name__ == "__main__":
    harness.unittest_main()
