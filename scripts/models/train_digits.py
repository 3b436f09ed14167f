"""Trains the example classifier, and writes its weights, test samples and labels to src/examples/digits.

The data is "Optical Recognition of Handwritten Digits" by E. Alpaydin and C. Kaynak (UCI Machine Learning Repository,
CC BY 4.0), as scikit-learn ships it. Needs torch, scikit-learn and safetensors. Links name the files' tensors by their
hashes, so a model that is trained again must be added beside this one, and never take its place.
"""

import hashlib
import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save
from sklearn.datasets import load_digits

# All that the model knows passes through three numbers, which makes the layers around them sensitive.
WIDTHS = [64, 128, 96, 3, 10]
NAMES = ["first", "second", "third", "last"]
TEST_SAMPLES = 800
FORMATS = {"F32": "f32", "U8": "ui8"}

torch.manual_seed(0)
torch.set_num_threads(1)
digits = load_digits()
order = torch.randperm(len(digits.target))
images, labels = torch.tensor(digits.data, dtype=torch.float32)[order], torch.tensor(digits.target)[order]
train_images, train_labels = images[TEST_SAMPLES:], labels[TEST_SAMPLES:]
mean, gain = train_images.mean(0), 1 / (train_images.std(0) + 0.01)

layers = torch.nn.ModuleList(torch.nn.Linear(a, b) for a, b in zip(WIDTHS, WIDTHS[1:]))


def logits(x: torch.Tensor) -> torch.Tensor:
    x = (x - mean) * gain
    for layer in layers[:2]:
        x = layer(x).relu()
    return layers[3](layers[2](x))


optimizer = torch.optim.AdamW(layers.parameters(), lr=1e-3)
for _ in range(60):
    for batch in torch.randperm(len(train_labels)).split(64):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(logits(train_images[batch]), train_labels[batch]).backward()
        optimizer.step()
print("test accuracy", (logits(images[:TEST_SAMPLES]).argmax(1) == labels[:TEST_SAMPLES]).float().mean().item())

tensors = {"mean": mean, "gain": gain, "images": images[:TEST_SAMPLES].byte(), "labels": labels[:TEST_SAMPLES].byte()}
for name, layer in zip(NAMES, layers):
    tensors[f"{name}.weight"], tensors[f"{name}.bias"] = layer.weight.detach().T.contiguous(), layer.bias.detach()
file = save(tensors)
start = 8 + int.from_bytes(file[:8], "little")
index = {}
for name, entry in json.loads(file[8:start]).items():
    begin, end = (start + offset for offset in entry["data_offsets"])
    index[name] = {
        "shape": entry["shape"],
        "format": FORMATS[entry["dtype"]],
        "sha256": hashlib.sha256(file[begin:end]).hexdigest(),
        "byteLength": end - begin,
        "offset": begin,
    }
folder = Path(sys.argv[1] if len(sys.argv) > 1 else "src/examples/digits")
(folder / "digits.safetensors").write_bytes(file)
(folder / "tensors.json").write_text(json.dumps(index, indent=2) + "\n")
