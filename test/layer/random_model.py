#!/usr/bin/env python3
"""Writes a small Llama of random weights as a GGUF file, for llama.cpp to run. Its tokens are single bytes.

Its matrices take turns among the common element types, so that it needs many different kernels.
"""

import argparse
import itertools
import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ALIGNMENT = 32
HEAD_SIZE = 64
UINT32, INT32, FLOAT32, STRING, ARRAY = 4, 5, 6, 8, 9  # the types of metadata
UNKNOWN, CONTROL, BYTE = 2, 3, 6  # the kinds of tokens


@dataclass(frozen=True)
class ElementType:
    number: int
    block_size: int
    make_block: Callable[[random.Random, float], bytes]  # of weights around zero, with about this deviation


# A quantized block is random bytes with a scale. The divisors are the deviations of what those bytes stand for.
TYPES = {
    "f16": ElementType(1, 32, lambda rng, size: struct.pack("<32e", *(rng.gauss(0, size) for _ in range(32)))),
    "q4_0": ElementType(
        2, 32, lambda rng, size: struct.pack("<e", rng.choice((-size, size)) / 4.6) + rng.randbytes(16)
    ),
    "q8_0": ElementType(8, 32, lambda rng, size: struct.pack("<e", size / 74) + rng.randbytes(32)),
    "q4_k": ElementType(12, 256, lambda rng, size: struct.pack("<2e", size / 260, size / 35) + rng.randbytes(140)),
    "q6_k": ElementType(14, 256, lambda rng, size: rng.randbytes(208) + struct.pack("<e", size / 1370)),
}
NORM = ElementType(0, 1, lambda rng, _: struct.pack("<f", rng.uniform(0.5, 1.5)))


def encode_string(text: str) -> bytes:
    return struct.pack("<Q", len(text.encode())) + text.encode()


def encode_value(value: object) -> tuple[int, bytes]:
    if isinstance(value, str):
        return STRING, encode_string(value)
    if isinstance(value, list):
        kinds, items = zip(*map(encode_value, value), strict=True)
        return ARRAY, struct.pack("<IQ", INT32 if kinds[0] == UINT32 else kinds[0], len(items)) + b"".join(items)
    return (FLOAT32, struct.pack("<f", value)) if isinstance(value, float) else (UINT32, struct.pack("<I", value))


def pad(data: bytes) -> bytes:
    return data + bytes(-len(data) % ALIGNMENT)


def write_model(path: Path, width: int = 256, layers: int = 2, types: Sequence[str] = tuple(TYPES)) -> Path:
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    metadata = {
        "general.architecture": "llama",
        "llama.context_length": 2048,
        "llama.embedding_length": width,
        "llama.feed_forward_length": 2 * width,
        "llama.block_count": layers,
        "llama.attention.head_count": width // HEAD_SIZE,
        "llama.attention.head_count_kv": width // HEAD_SIZE // 2,
        "llama.attention.layer_norm_rms_epsilon": 1e-5,
        "tokenizer.ggml.model": "llama",
        "tokenizer.ggml.tokens": tokens,
        "tokenizer.ggml.scores": [0.0] * len(tokens),
        "tokenizer.ggml.token_type": [UNKNOWN, CONTROL, CONTROL] + [BYTE] * 256,
    }
    shapes = {"token_embd": [width, len(tokens)], "output_norm": [width], "output": [width, len(tokens)]}
    block = {"attn_norm": [width], "attn_q": [width, width], "attn_k": [width, width // 2]}
    block |= {"attn_v": [width, width // 2], "attn_output": [width, width], "ffn_norm": [width]}
    block |= {"ffn_gate": [width, 2 * width], "ffn_up": [width, 2 * width], "ffn_down": [2 * width, width]}
    shapes |= {f"blk.{layer}.{name}": shape for layer in range(layers) for name, shape in block.items()}

    head = b"GGUF" + struct.pack("<IQQ", 3, len(shapes), len(metadata))
    for key, value in metadata.items():
        kind, encoded = encode_value(value)
        head += encode_string(key) + struct.pack("<I", kind) + encoded
    rng, turns, data = random.Random(0), itertools.cycle(types), bytearray()
    for name, shape in shapes.items():
        element, rows = (TYPES[next(turns)], shape[1]) if len(shape) == 2 else (NORM, 1)
        head += encode_string(f"{name}.weight")
        head += struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, element.number, len(data))
        blocks = range(rows * shape[0] // element.block_size)
        data += pad(b"".join(element.make_block(rng, shape[0] ** -0.5) for _ in blocks))
    path.write_bytes(pad(head) + data)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--width", type=int, default=256, help="of the embedding: a multiple of 256")
    parser.add_argument("--layers", type=int, default=2)
    parser.add_argument("--types", nargs="+", choices=TYPES, default=list(TYPES))
    arguments = parser.parse_args()
    if arguments.width <= 0 or arguments.width % 256:
        parser.error("--width must be a multiple of 256")
    write_model(arguments.output, arguments.width, arguments.layers, arguments.types)


if __name__ == "__main__":
    main()
