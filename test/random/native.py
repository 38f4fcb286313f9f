"""glslang, SPIRV-Tools, the interpreter and the optimizer, called in this process. A module is `bytes`."""

import ctypes
import functools
from collections.abc import Mapping, Sequence
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import harness

GLSL, HLSL = 1, 2  # as glslang numbers them
STAGES = ("vert", "tesc", "tese", "geom", "frag", "comp")  # in glslang's order
TARGETS = ("vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3")  # SPIR-V 1.0, 1.3, 1.5 and 1.6
DEBUG_OPTIONS = ("", "-g", "-gV")
FLOAT_MODES = ("", "--strict-float", "--fast-math")  # in the order of FloatRules
PUSH_CONSTANTS = 0xFFFF  # the set of a KnownInput


class Refusal(Exception):
    """A tool does not accept its input. The message is the tool's."""


class Verdict(IntEnum):
    SAME = 0
    DIFFERS = 1
    INCONCLUSIVE = 2
    UNSUPPORTED = 3


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    compared: int  # bytes of output
    sentence: str


class Reply(ctypes.Structure):
    _fields_ = (("ok", c_bool), ("bytes", c_void_p), ("size", c_size_t))


class KnownInput(ctypes.Structure):
    _fields_ = (("set", c_uint32), ("binding", c_uint32), ("offset", c_uint32), ("low", c_uint64), ("high", c_uint64))

    @staticmethod
    def of(assumption: str) -> "KnownInput":
        """From a value of --assume that gives integers by place."""
        place, _, bounds = assumption.partition("=")
        block, _, offset = place.partition("+")
        descriptor = (PUSH_CONSTANTS, 0) if block == "push" else map(int, block.split(":"))
        low, _, high = bounds.partition("..")
        return KnownInput(*descriptor, int(offset), int(low), int(high or low))


def take(reply: Reply) -> bytes:
    content = ctypes.string_at(reply.bytes, reply.size)
    if not reply.ok:
        raise Refusal(content.decode(errors="replace").strip())
    return content


MessageCallback = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_char_p)

# The result, then the parameters.
NATIVE_FUNCTIONS = {
    "native_compile": (Reply, c_char_p, c_int, c_int, c_int, c_int),
    "native_assemble": (Reply, c_char_p, c_int),
    "native_validate": (Reply, c_char_p, c_size_t, c_int),
    "native_spirv_opt": (Reply, c_char_p, c_size_t, c_int, POINTER(c_char_p), c_size_t),
    "native_trace": (
        c_void_p,
        c_char_p,
        c_size_t,
        c_uint64,
        c_uint32,
        c_int,
        c_bool,
        c_bool,
        c_bool,
        c_void_p,
        c_uint32,
    ),
    "native_free_trace": (None, c_void_p),
    "native_compare": (Reply, c_void_p, c_char_p, c_size_t, POINTER(c_uint32), POINTER(c_uint32)),
    "native_threshold_names": (c_char_p,),
    "native_default_thresholds": (POINTER(c_uint32),),
    "native_set_thresholds": (None, c_void_p, POINTER(c_uint32)),
}
HONE_FUNCTIONS = {
    "hone_create": (c_void_p,),
    "hone_destroy": (None, c_void_p),
    "hone_set_flag": (c_int, c_void_p, c_char_p),
    "hone_set_message_callback": (None, c_void_p, MessageCallback, c_void_p),
    "hone_run": (c_int, c_void_p, c_char_p, c_size_t, POINTER(c_void_p), POINTER(c_size_t)),
    "hone_message": (c_char_p, c_void_p),
}


def load(path: Path, functions: Mapping[str, Sequence[Any]]) -> ctypes.CDLL:
    library = ctypes.CDLL(str(path.resolve()))
    for name, (result, *parameters) in functions.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


@functools.cache
def native() -> ctypes.CDLL:
    return load(harness.program("random-native.so"), NATIVE_FUNCTIONS)


def compile_glsl(source: str, stage: str, target: str, debug: str = "") -> bytes:
    choices = STAGES.index(stage), TARGETS.index(target), DEBUG_OPTIONS.index(debug)
    return take(native().native_compile(source.encode(), GLSL, *choices))


def compile_hlsl(source: str, target: str) -> bytes:
    """A compute shader, before legalization."""
    return take(native().native_compile(source.encode(), HLSL, STAGES.index("comp"), TARGETS.index(target), 0))


def assemble(text: str, target: str) -> bytes:
    return take(native().native_assemble(text.encode(), TARGETS.index(target)))


def validate(module: bytes, target: str) -> None:
    take(native().native_validate(module, len(module), TARGETS.index(target)))


def spirv_opt(module: bytes, target: str, flags: Sequence[str]) -> bytes:
    texts = (c_char_p * len(flags))(*(flag.encode() for flag in flags))
    return take(native().native_spirv_opt(module, len(module), TARGETS.index(target), texts, len(flags)))


class Trace:
    """One run of an entry point in the interpreter, by which optimized modules are judged."""

    def __init__(
        self,
        module: bytes,
        seed: int,
        entry_point: int,
        float_mode: str,
        specialize: bool,
        bind_everything: bool = False,
        assumptions: Sequence[str] = (),
    ) -> None:
        options = entry_point, FLOAT_MODES.index(float_mode), specialize, seed % 4 == 0, bind_everything
        self.known_inputs = (KnownInput * len(assumptions))(*map(KnownInput.of, assumptions))
        self.handle = native().native_trace(module, len(module), seed, *options, self.known_inputs, len(assumptions))

    def __del__(self) -> None:
        native().native_free_trace(self.handle)

    def judge(self, module: bytes) -> Judgement:
        verdict, compared = c_uint32(), c_uint32()
        reply = native().native_compare(self.handle, module, len(module), byref(verdict), byref(compared))
        return Judgement(Verdict(verdict.value), compared.value, take(reply).decode(errors="replace"))


class Optimizer:
    """A build of the library. Among its flags, NAME=VALUE sets one of the thresholds in analysis/cost.h."""

    def __init__(self, other_build: Path | None) -> None:
        self.library = load(other_build or harness.program().parents[1] / "libspirv-hone.so", HONE_FUNCTIONS)
        self.thresholds: dict[str, int] = {}  # the defaults; another build's cannot be reached
        if not other_build:
            names, values = native().native_threshold_names().decode().split(), native().native_default_thresholds()
            self.thresholds = {name: values[index] for index, name in enumerate(names)}

    def accepts(self, flag: str) -> bool:
        handle = self.library.hone_create()
        status: int = self.library.hone_set_flag(handle, flag.encode())
        self.library.hone_destroy(handle)
        return status == 0

    def run(self, module: bytes, flags: Sequence[str], reports: list[str] | None = None) -> bytes:
        """Adds the warnings to `reports`, and what flags such as --remarks say."""

        def listen(_user: int, _kind: int, text: bytes) -> None:
            if reports is not None:
                reports.append(text.decode())

        library, callback = self.library, MessageCallback(listen)
        handle = library.hone_create()
        try:
            library.hone_set_message_callback(handle, callback, None)
            thresholds = self.threshold_values(flags)
            if self.thresholds:
                native().native_set_thresholds(handle, thresholds)
            words, count = c_void_p(), c_size_t()
            refused = any(library.hone_set_flag(handle, flag.encode()) for flag in flags if flag.startswith("-"))
            if refused or library.hone_run(handle, module, len(module) // 4, byref(words), byref(count)):
                raise Refusal(library.hone_message(handle).decode(errors="replace"))
            return ctypes.string_at(words, 4 * count.value)
        finally:
            library.hone_destroy(handle)

    def threshold_values(self, flags: Sequence[str]) -> ctypes.Array[c_uint32]:
        values = dict(self.thresholds)
        for name, _, value in (flag.partition("=") for flag in flags if not flag.startswith("-")):
            if name not in values:
                raise Refusal(f"this build has no threshold {name} to set")
            values[name] = int(value)
        return (c_uint32 * len(values))(*values.values())


@functools.cache
def optimizer(other_build: Path | None = None) -> Optimizer:
    return Optimizer(other_build)
