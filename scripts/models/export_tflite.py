"""Converts .tflite models to TOSA, each with seeded inputs and the output of LiteRT's reference kernels.

    python scripts/models/export_tflite.py FOLDER MODEL.tflite...

docs/models.md says what to install.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType

BATCH = 32


def draw_samples(source: dict) -> np.ndarray:
    """Noise from faint to full, since loud noise alone drives a classifier's output to its ends."""
    is_batched = source["shape_signature"][0] == -1
    gains = np.geomspace(1 / 64, 1, BATCH) if is_batched else [1 / 8]
    random = np.random.default_rng(0)
    noise = np.stack([gain * random.uniform(-1, 1, source["shape"][1:]) for gain in gains])
    if source["dtype"] != np.int8:
        return noise.astype(source["dtype"])
    return np.clip(np.round(127 * noise) + source["quantization"][1], -128, 127).astype(np.int8)


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for model in map(Path, sys.argv[2:]):
    subprocess.run(["tosa-converter-for-tflite", model, "--text", "-o", folder / f"{model.stem}.mlir"], check=True)

    # The optimised kernels round differently from the reference ones, which define the int8 results.
    interpreter = Interpreter(str(model), experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    interpreter.allocate_tensors()
    [source], [result] = interpreter.get_input_details(), interpreter.get_output_details()
    samples = draw_samples(source)
    outputs = []
    for sample in samples:
        interpreter.set_tensor(source["index"], sample[None])
        interpreter.invoke()
        outputs.append(interpreter.get_tensor(result["index"]))
    np.savez(folder / f"{model.stem}.inputs.npz", arg0=samples)
    np.savez(folder / f"{model.stem}.expected.npz", result0=np.concatenate(outputs))
