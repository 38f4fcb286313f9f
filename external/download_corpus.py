#!/usr/bin/env python3
"""Downloads the corpus, real shaders from seven public repositories, to where the tests and the benchmark find it.

It needs git 2.29. Each repository is read at one commit, so the files are always the same. They keep their projects'
licences, which go into the folder `licenses`.
"""

import argparse
import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DEFAULT_FOLDER = HERE / "corpus"


@dataclass(frozen=True)
class Set:
    """The files whose paths match. Each is named by the pattern's groups, with underscores for slashes."""

    name: str
    pattern: str
    suffix: str = ""
    every: int = 1  # takes one in so many, in the order of the paths
    not_valid: tuple[str, ...] = ()  # spirv-val rejects these, so they go into a folder of their own


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str
    licence: str
    sets: tuple[Set, ...]


ASSEMBLY_SAMPLE = "|".join(map(re.escape, (HERE / "corpus-assembly.txt").read_text().split()))
NOT_VALID_IN_REFLECT = (
    *("descriptor_heap_slang_multi_type_heap.comp.spv", "glsl_buffer_handle_5.spv", "glsl_buffer_handle_7.spv"),
    *("glsl_weight_texture_qcom.spv", "hlsl_append_consume.spv", "hlsl_binding_types.spv", "hlsl_counter_buffers.spv"),
    *("hlsl_user_type.spv", "issues_227_null_node.spv", "issues_353_long_name.spv", "spec_constants_convert.spv"),
    *("multi_entrypoint_multi_entrypoint.spv", "variable_access_descriptor_indexing_1.spv"),
)
SOURCES = (
    Source(
        "SaschaWillems/Vulkan",
        "9c8e787f96af0ea3a22791d8f70edb96246efe6c",
        "LICENSE.md",
        (
            Set("glslang", r"shaders/glsl/(.*\.spv)"),
            Set("dxc", r"shaders/hlsl/(.*\.spv)"),
            Set(
                "slang",
                r"shaders/slang/(.*\.spv)",
                not_valid=("deferredshadows_shadow.geom.spv", "viewportarray_multiview.geom.spv"),
            ),
        ),
    ),
    Source(
        "Rust-GPU/VulkanShaderExamples",
        "61343521793ad2e915bb6e3d715bb0fbdc4a06a3",
        "LICENSE.md",
        (Set("rust-gpu", r"shaders/rust/(.*\.spv)", not_valid=("inputattachments_attachmentread.frag.spv",)),),
    ),
    Source(
        "linebender/vello",
        "b77df99159c9c73c634634ccec232c0bff3599c6",
        "LICENSE-MIT",
        (
            Set(
                "vello",
                r"(.*)/shader/gen/(.*\.spv)",
                not_valid=("tests_message_passing_vkmm.spv", "tests_prefix_vkmm.spv"),
            ),
        ),
    ),
    Source(
        "DTolm/VkFFT",
        "a4ab50bdb33b79266d85250cbd5459ab2870c338",
        "LICENSE",
        (Set("vkfft", r"vkFFT/shaders/(.*\.spv)", every=6),),
    ),
    Source(
        "jeffbolznv/vk_cooperative_matrix_perf",
        "cc3f225f90f98d1dae5c1c9ac07b339ada2a029a",
        "LICENSE",
        (Set("coopmat", r"shaders/(.*\.spv)"),),
    ),
    Source(
        "KhronosGroup/SPIRV-Reflect",
        "3954c1e89a031cfb1724fa640be4e696558e6e8c",
        "LICENSE",
        (Set("reflect", r"tests/(.*\.spv)", not_valid=NOT_VALID_IN_REFLECT),),
    ),
    Source(
        "KhronosGroup/SPIRV-Cross",
        "6c09849fe88c48eaed08413aa022aaa136a3a057",
        "LICENSE",
        (Set("assembly", rf"shaders.*/({ASSEMBLY_SAMPLE})", suffix=".spvasm"),),
    ),
)


class DownloadError(Exception):
    """The message names the repository or the folder, and the cause."""


def git(clone: Path, *arguments: str, given: bytes = b"") -> bytes:
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    command = ["git", f"--git-dir={clone}", *arguments]
    return subprocess.run(command, env=environment, input=given, capture_output=True, check=True).stdout


def choose_files(source: Source, paths: list[str]) -> Iterator[tuple[Path, str]]:
    """Each file's place in the corpus, and its path in the repository."""
    yield Path("licenses", source.repository.replace("/", "-") + ".txt"), source.licence
    for each in source.sets:
        matches = [match for path in sorted(paths) if (match := re.fullmatch(each.pattern, path))]
        if not matches:
            raise DownloadError(f"{source.repository}: it has no file for the set {each.name}")
        for match in matches[:: each.every]:
            name = "_".join(match.groups()).replace("/", "_") + each.suffix
            yield (
                Path("not-valid", f"{each.name}_{name}") if name in each.not_valid else Path(each.name, name),
                match[0],
            )


def download_source(source: Source, url: str, corpus: Path) -> None:
    """Some repositories hold large assets, so the list of files comes first, and then only those that are wanted."""
    with tempfile.TemporaryDirectory() as temporary:
        clone = Path(temporary)
        git(clone, "init", "--bare")
        git(clone, "remote", "add", "--", "origin", url)
        fetch = ("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-tags", "--filter=blob:none", "origin")
        git(clone, *fetch, "--depth=1", source.commit)
        listing = os.fsdecode(git(clone, "ls-tree", "-rz", source.commit))
        blobs = {path: blob for blob, path in re.findall(r" blob (\w+)\t([^\0]*)", listing)}
        files = [(corpus / place, blobs[path]) for place, path in choose_files(source, list(blobs))]
        wanted = "".join(f"{blob}\n" for _, blob in files).encode()
        git(clone, *fetch, "--stdin", given=wanted)
        contents = io.BytesIO(git(clone, "cat-file", "--batch", given=wanted))
    for file, _ in files:
        size = int(contents.readline().split()[2])
        data = contents.read(size + 1)[:size]
        file.parent.mkdir(exist_ok=True)
        if not file.exists():  # of two files with one name, the first stays
            file.write_bytes(data)


def download(sources: Sequence[Source], server: str, corpus: Path) -> None:
    """The folder appears only when it is whole, so that no test takes a part for the corpus."""
    if corpus.exists():
        raise DownloadError(f"{corpus}: it is there already; remove it to download again")
    corpus.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{corpus.name}-", dir=corpus.parent) as temporary:
        partial = Path(temporary, "partial")
        partial.mkdir()
        for source in sources:
            url = f"{server.rstrip('/')}/{source.repository}"
            print(f"Downloading {url} at {source.commit[:8]}", flush=True)
            try:
                download_source(source, url, partial)
            except subprocess.CalledProcessError as error:
                raise DownloadError(f"{url}: {error.stderr.decode(errors='replace').strip()}") from None
        partial.rename(corpus)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="by default external/corpus")
    parser.add_argument("--server", default="https://github.com", help="a git URL, to which OWNER/NAME is added")
    arguments = parser.parse_args()
    try:
        download(SOURCES, arguments.server, arguments.folder)
    except (DownloadError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"The corpus is in {arguments.folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
