"""Exports trained PyTorch models to TOSA with torch-mlir, each with an input and PyTorch's own output.

    python scripts/models/export_torch.py FOLDER [resnet18] [minilm]

docs/models.md says what to install.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch_mlir import fx


class Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        shortcut = [nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)]
        self.downsample = nn.Sequential(*(shortcut if stride > 1 else []))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return (self.bn2(self.conv2(self.bn1(self.conv1(x)).relu())) + self.downsample(x)).relu()


class ResNet18(nn.Module):
    """Its parameters have the checkpoint's names. timm's own class would need torchvision."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False)
        self.bn1 = nn.BatchNorm2d(64)
        self.maxpool = nn.MaxPool2d(3, 2, 1)
        for stage, (inputs, outputs) in enumerate([(64, 64), (64, 128), (128, 256), (256, 512)], 1):
            self.add_module(f"layer{stage}", nn.Sequential(Residual(inputs, outputs), Residual(outputs, outputs)))
        self.pool = nn.AdaptiveAvgPool2d(1)
        self.fc = nn.Linear(512, 1000)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.maxpool(self.bn1(self.conv1(x)).relu())
        return self.fc(self.pool(self.layer4(self.layer3(self.layer2(self.layer1(x))))).flatten(1))


class Encoder(nn.Module):
    """Returns a tensor where the library's model returns a record."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model
        # torch-mlir looks for every buffer in the state dict, which leaves out those that are not persistent.
        for name, buffer in list(model.embeddings.named_buffers(recurse=False)):
            model.embeddings.register_buffer(name, buffer.contiguous(), persistent=True)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


def resnet18() -> tuple[nn.Module, list[torch.Tensor]]:
    model = ResNet18()
    model.load_state_dict(load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")))
    return model, [torch.randn(1, 3, 224, 224, generator=torch.Generator().manual_seed(0))]


def minilm() -> tuple[nn.Module, list[torch.Tensor]]:
    from transformers import AutoModel, AutoTokenizer

    name = "sentence-transformers/all-MiniLM-L6-v2"
    sentence = "Four bits are enough for most weights, provided that each block has a scale of its own."
    tokens = AutoTokenizer.from_pretrained(name)(sentence, padding="max_length", max_length=32, return_tensors="pt")
    model = AutoModel.from_pretrained(name, attn_implementation="eager", add_pooling_layer=False)
    return Encoder(model), [tokens["input_ids"], tokens["attention_mask"]]


MODELS = {"resnet18": resnet18, "minilm": minilm}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or MODELS:
        model, inputs = MODELS[name]()
        with torch.no_grad():
            np.savez(folder / f"{name}.expected.npz", result0=model.eval()(*inputs).numpy())
            module = fx.export_and_import(model, *inputs, output_type="tosa")
        np.savez(folder / f"{name}.inputs.npz", **{f"arg{i}": tensor.numpy() for i, tensor in enumerate(inputs)})
        (folder / f"{name}.mlir").write_text(str(module))
