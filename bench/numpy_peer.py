"""numpy_peer.py WORK INPUT OUTPUT: converts a file of f32, writes the codes, and prints its best time in ms."""

import sys
import timeit

import ml_dtypes
import numpy as np


def mxfp4(values):
    blocks = values.reshape(-1, 32)
    largest = np.abs(blocks).max(axis=1, keepdims=True)
    # TOSA's rule: the exponent of the largest value once rounded to one mantissa bit, less that of fp4's largest.
    scales = ((largest.view(np.uint32) + (1 << 21)) >> 23) - 2
    return [(blocks / (scales << 23).view(np.float32)).astype(ml_dtypes.float4_e2m1fn), scales.astype(np.uint8)]


WORK = {
    "fp8": lambda values: [values.astype(ml_dtypes.float8_e4m3fn)],
    "fp4": lambda values: [values.astype(ml_dtypes.float4_e2m1fn)],
    "mxfp4": mxfp4,
}

name, source, destination = sys.argv[1:]
given = np.fromfile(source, np.float32)
with open(destination, "wb") as output:
    output.write(b"".join(part.tobytes() for part in WORK[name](given)))
print(1000 * min(timeit.repeat(lambda: WORK[name](given), number=1, repeat=4)))
