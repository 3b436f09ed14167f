"""Moves a model's large constants into a .safetensors file, and leaves a dense_resource without data for each.

    python scripts/models/split_weights.py MODEL.mlir PROGRAM.mlir WEIGHTS.safetensors

Exporters transpose and rename a checkpoint's tensors, so the checkpoint itself does not fit the exported program.
"""

import re
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

DTYPES = {"f64": "<f8", "f32": "<f4", "f16": "<f2", "i64": "<i8", "i32": "<i4", "i16": "<i2", "i8": "i1"}
TYPE = rf"tensor<((?:\d+x)*)({'|'.join(DTYPES)})>"
ALIGNMENT_DIGITS = 8

model, program, output = map(Path, sys.argv[1:])
text, _, section = model.read_text().partition("{-#")
blobs = dict(re.findall(r'([\w.$]+): "0x(\w+)"', section))
weights: dict[str, np.ndarray] = {}


def take(name: str, digits: str, sizes: str, element: str) -> str:
    shape = [int(size) for size in sizes.split("x")[:-1]]
    weights[name] = np.frombuffer(bytes.fromhex(digits), DTYPES[element]).reshape(shape)
    return f"dense_resource<{name}> : tensor<{sizes}{element}>"


text = re.sub(rf"dense_resource<([\w.$]+)> : {TYPE}", lambda m: take(m[1], blobs[m[1]][ALIGNMENT_DIGITS:], m[2], m[3]), text)
text = re.sub(rf'dense<"0x(\w+)"> : {TYPE}', lambda m: take(f"weight{len(weights)}", m[1], m[2], m[3]), text)
if blobs.keys() - weights.keys():
    sys.exit(f"these resources have a type that numpy lacks: {', '.join(blobs.keys() - weights.keys())}")
program.write_text(text)
save_file(weights, output)
