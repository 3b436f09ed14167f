"""Runs each exported model of a folder with Narrowcast, and prints how its results agree with the framework's.

    npm run build && python scripts/models/compare.py FOLDER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

NARROWCAST = Path(__file__).parents[2] / "dist/cli/narrowcast.js"


def run(model: Path, inputs: Path) -> dict[str, np.ndarray]:
    flags = [f"--input={name}={inputs}#{name}" for name in np.load(inputs)]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "results.npz"
        subprocess.run(["node", NARROWCAST, "run", model, *flags, "--output", output], check=True, stdout=subprocess.DEVNULL)
        return dict(np.load(output))


print("| Model | Result | Equal | Largest error | Largest value |\n| --- | --- | --- | --- | --- |")
for expected in sorted(Path(sys.argv[1]).glob("*.expected.npz")):
    name = expected.name.removesuffix(".expected.npz")
    results = run(expected.with_name(f"{name}.mlir"), expected.with_name(f"{name}.inputs.npz"))
    for key, theirs in np.load(expected).items():
        ours = results[key]
        error, largest = np.abs(ours.astype(float) - theirs).max(), np.abs(theirs.astype(float)).max()
        kind = f"{'x'.join(map(str, ours.shape))} {ours.dtype}"
        print(f"| {name} | {kind} | {(ours == theirs).sum()} of {ours.size} | {error:.2g} | {largest:.3g} |", flush=True)
