"""Runs the exported PyTorch models under uniform MX plans, beside the same quantization done in PyTorch.

    npm run build && python scripts/models/compare_plans.py FOLDER
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from export_torch import MODELS
from mx import round_trip
from torch.overrides import TorchFunctionMode

NARROWCAST = Path(__file__).parents[2] / "dist/cli/narrowcast.js"
# The summed axis of each factor.
AXES = {F.conv2d: (1, 1), F.linear: (-1, -1), torch.matmul: (-1, -2)}


class Planned(TorchFunctionMode):
    """Rounds both factors of every layer. With `wide`, the layers add in f64, which is one more order of summation."""

    def __init__(self, name: str, wide: bool = False) -> None:
        super().__init__()
        self.name, self.wide = name, wide

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function not in AXES:
            return function(*args, **(kwargs or {}))
        args = [round_trip(x, self.name, axis) for x, axis in zip(args, AXES[function])] + list(args[2:])
        if self.wide:
            args = [x.double() if isinstance(x, torch.Tensor) else x for x in args]
        return function(*args, **(kwargs or {})).float()


def qsnr(reference: np.ndarray, other: np.ndarray) -> float:
    return 10 * np.log10((reference.astype(float) ** 2).sum() / ((reference.astype(float) - other) ** 2).sum())


def ours(folder: Path, name: str, format_name: str) -> np.ndarray:
    inputs = folder / f"{name}.inputs.npz"
    flags = [f"--input={key}={inputs}#{key}" for key in np.load(inputs)]
    with tempfile.TemporaryDirectory() as scratch:
        plan, output = Path(scratch) / "plan.json", Path(scratch) / "results.npz"
        plan.write_text(json.dumps({"weights": format_name, "activations": format_name}))
        command = ["node", NARROWCAST, "run", folder / f"{name}.mlir", *flags, "--plan", plan, "--output", output]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return np.load(output)["result0"]


print("| Model | Format | Narrowcast | PyTorch | One against the other | PyTorch against its sums in f64 |")
print("| --- " * 6 + "|")
for name, make in MODELS.items():
    model, inputs = make()
    with torch.no_grad():
        plain = model.eval()(*inputs).numpy()
        for format_name in ["mxfp8-e4m3/tosa", "mxfp4/tosa", "mxfp4/floor"]:
            with Planned(format_name):
                theirs = model(*inputs).numpy()
            with Planned(format_name, wide=True):
                wide = model(*inputs).numpy()
            own = ours(Path(sys.argv[1]), name, format_name)
            figures = [qsnr(plain, own), qsnr(plain, theirs), qsnr(theirs, own), qsnr(theirs, wide)]
            print(f"| {name} | {format_name} | " + " | ".join(f"{x:.2f}" for x in figures) + " |", flush=True)
