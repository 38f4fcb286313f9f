"""Asks naga, the translator inside wgpu-native, whether it takes SPIR-V modules.

naga can panic, which ends its process. So this file is also the program that does the asking: it takes the library and
the modules, and prints a line for each, which is empty if naga accepts it.
"""

import ctypes as c
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# The parts of webgpu.h that wgpu-native 27 needs for this.
SPIRV_SOURCE, VALIDATION_ERRORS, SPONTANEOUS = 1, 1, 3
RAY_QUERY = 0x3001C  # an experimental feature, which a device may not ask for
Pointer = c.c_void_p


class Text(c.Structure):
    _fields_ = (("data", Pointer), ("length", c.c_size_t))


class Features(c.Structure):
    _fields_ = (("count", c.c_size_t), ("features", c.POINTER(c.c_uint32)))


class DeviceDescriptor(c.Structure):
    _fields_ = (("next", Pointer), ("label", Text), ("required", Features), ("limits_queue_callbacks", Pointer * 13))


class Source(c.Structure):
    _fields_ = (("next", Pointer), ("type", c.c_uint64), ("word_count", c.c_uint32), ("words", c.c_char_p))


class ModuleDescriptor(c.Structure):
    _fields_ = (("next", c.POINTER(Source)), ("label", Text))


Callback = c.CFUNCTYPE(None, c.c_uint32, Pointer, Text, Pointer, Pointer)


class CallbackInfo(c.Structure):
    _fields_ = (("next", Pointer), ("mode", c.c_uint32), ("callback", Callback), ("user_data", Pointer * 2))


def ask(function: Any, *arguments: object) -> tuple[Pointer, str]:
    """Calls a function that answers through a callback, which wgpu-native does at once."""
    answers = []

    def take(_status: int, result: int, message: Text, *_user_data: int) -> None:
        answers.append((Pointer(result), c.string_at(message.data, message.length).decode() if message.data else ""))

    function(*arguments, CallbackInfo(mode=SPONTANEOUS, callback=Callback(take)))
    return answers[0]


def open_device(wgpu: c.CDLL) -> Pointer:
    """With every feature that the adapter has."""
    wgpu.wgpuCreateInstance.restype = wgpu.wgpuDeviceCreateShaderModule.restype = Pointer
    adapter, message = ask(wgpu.wgpuInstanceRequestAdapter, Pointer(wgpu.wgpuCreateInstance(None)), None)
    if not adapter:
        sys.exit(message)
    offered = Features()
    wgpu.wgpuAdapterGetFeatures(adapter, c.byref(offered))
    features = [feature for feature in offered.features[: offered.count] if feature != RAY_QUERY]
    descriptor = DeviceDescriptor(required=Features(len(features), (c.c_uint32 * len(features))(*features)))
    device, message = ask(wgpu.wgpuAdapterRequestDevice, adapter, c.byref(descriptor))
    return device or sys.exit(message)


def serve(library: str, modules: Sequence[str]) -> None:
    wgpu = c.CDLL(library)
    device = open_device(wgpu)
    print("ready", flush=True)
    for module in modules:
        data = Path(module).read_bytes()
        descriptor = ModuleDescriptor(c.pointer(Source(None, SPIRV_SOURCE, len(data) // 4, data)))
        wgpu.wgpuDevicePushErrorScope(device, VALIDATION_ERRORS)
        wgpu.wgpuShaderModuleRelease(Pointer(wgpu.wgpuDeviceCreateShaderModule(device, c.byref(descriptor))))
        print(" ".join(ask(wgpu.wgpuDevicePopErrorScope, device)[1].split()), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1], sys.argv[2:])
