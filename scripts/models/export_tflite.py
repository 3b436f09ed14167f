"""Converts .tflite models to TOSA, each with a seeded input and the output of LiteRT's reference kernels.

    python scripts/models/export_tflite.py FOLDER MODEL.tflite...

docs/models.md says what to install.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for model in map(Path, sys.argv[2:]):
    subprocess.run(["tosa-converter-for-tflite", model, "--text", "-o", folder / f"{model.stem}.mlir"], check=True)

    # The optimised kernels round differently from the reference ones, which define the int8 results.
    interpreter = Interpreter(str(model), experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    interpreter.allocate_tensors()
    random = np.random.default_rng(0)
    inputs = {}
    for i, detail in enumerate(interpreter.get_input_details()):
        shape, dtype = detail["shape"], detail["dtype"]
        values = random.integers(-128, 128, shape) if dtype == np.int8 else random.random(shape)
        inputs[f"arg{i}"] = values.astype(dtype)
        interpreter.set_tensor(detail["index"], inputs[f"arg{i}"])
    interpreter.invoke()
    outputs = [interpreter.get_tensor(detail["index"]) for detail in interpreter.get_output_details()]
    np.savez(folder / f"{model.stem}.inputs.npz", **inputs)
    np.savez(folder / f"{model.stem}.expected.npz", **{f"result{i}": output for i, output in enumerate(outputs)})
