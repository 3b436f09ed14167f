"""Writes the example checkpoint: the digit classifier's weights in three layouts. Needs torch and safetensors."""

import hashlib
import json
from pathlib import Path

import torch
from mx import BLOCK, exponent, round_trip
from safetensors.torch import load_file, save_file

FOLDER = Path("src/examples/digits")
FP4 = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6])
weights = load_file(FOLDER / "digits.safetensors")

blocks = weights["first.weight"].unflatten(-1, (-1, BLOCK))
powers = exponent(blocks.abs().amax(-1)) - 2
elements = round_trip(blocks, "mxfp4/floor", -1) / 2 ** powers[..., None]
codes = (torch.bucketize(elements.abs().float(), FP4) + 8 * elements.signbit()).byte()
fp8_scales = weights["second.weight"].abs().amax(-1, keepdim=True) / 448
int8_scale = weights["third.weight"].abs().max() / 127
save_file(
    {
        "first.weight_blocks": codes[..., 0::2] | codes[..., 1::2] << 4,
        "first.weight_scales": (powers + 127).byte(),
        "second.weight": (weights["second.weight"] / fp8_scales).to(torch.float8_e4m3fn),
        "second.weight_scale": fp8_scales,
        "third.weight": (weights["third.weight"] / int8_scale).round().char(),
        "third.weight_scale": int8_scale,
        "last.weight": weights["last.weight"],
    },
    FOLDER / "digits-quantized.safetensors",
)

files = {
    file.name: {"sha256": hashlib.sha256(file.read_bytes()).hexdigest(), "byteLength": file.stat().st_size}
    for file in sorted(FOLDER.glob("*.safetensors"))
}
(FOLDER / "files.json").write_text(json.dumps(files, indent=2) + "\n")
