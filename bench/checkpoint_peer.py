"""checkpoint_peer.py FILE: prints the QSNR of each bf16 tensor in MXFP4, NVFP4, int4 in groups of 32, and MXFP8."""

import json
import sys

import ml_dtypes
import numpy as np

FP4, FP8 = ml_dtypes.float4_e2m1fn, ml_dtypes.float8_e4m3fn


def in_blocks(values, size):
    blocks = values.reshape(-1, size)
    return blocks, np.abs(blocks).max(axis=1, keepdims=True)


def through(blocks, scales, kind, top):
    return np.clip(blocks / scales, -top, top).astype(kind).astype(np.float32) * scales


def mx(values, kind, top):
    blocks, largest = in_blocks(values, 32)
    return through(blocks, np.ldexp(np.float32(1), np.frexp(largest)[1] - np.frexp(top)[1]), kind, top)


def nvfp4(values):
    blocks, largest = in_blocks(values, 16)
    whole = largest.max() / (6 * 448)
    return through(blocks, np.clip(largest / 6 / whole, 2**-6, 448).astype(FP8).astype(np.float32) * whole, FP4, 6)


def int4(values):
    blocks, largest = in_blocks(values, 32)
    scales = (largest / 7).astype(np.float16).astype(np.float32)
    return np.clip(np.rint(blocks / scales), -7, 7) * scales


with open(sys.argv[1], "rb") as file:
    for entry in json.loads(file.read(int.from_bytes(file.read(8), "little"))).values():
        start, end = entry["data_offsets"]
        given = np.frombuffer(file.read(end - start), ml_dtypes.bfloat16).astype(np.float32)
        signal = np.square(given).sum()
        for restored in (mx(given, FP4, 6), nvfp4(given), int4(given), mx(given, FP8, 448)):
            print(10 * np.log10(signal / np.square(restored.ravel() - given).sum()))
