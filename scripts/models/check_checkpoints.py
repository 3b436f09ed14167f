"""Quantizes a pretrained model with other tools, and holds Narrowcast to what those tools decode and compute.

    npm run build && python scripts/models/check_checkpoints.py

docs/checkpoints.md says what to install.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import gguf
import ml_dtypes
import numpy as np
import scipy.linalg
import torch
from compressed_tensors.compressors import ModelCompressor
from compressed_tensors.compressors.nvfp4.helpers import unpack_fp4_from_uint8
from compressed_tensors.quantization import QuantizationConfig, apply_quantization_config, dequantize
from compressed_tensors.quantization.utils import calculate_qparams, generate_gparam
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torchao.prototype.mx_formats.config import ScaleCalculationMode
from torchao.prototype.mx_formats.mx_tensor import MXTensor
from torchao.prototype.mx_formats.nvfp4_tensor import NVFP4Tensor, per_tensor_amax_to_scale

NARROWCAST = Path(__file__).parents[2] / "dist/cli/narrowcast.js"
FOLDER = Path(tempfile.mkdtemp())
MODEL = load_file(hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "model.safetensors"))
WEIGHT = MODEL["encoder.layer.2.output.dense.weight"]
save_file({"w.weight": WEIGHT}, FOLDER / "original.safetensors")


def narrowcast(*words: object, text: str = "") -> str:
    command = ["node", NARROWCAST, *map(str, words)]
    return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, text=True).stdout


def report(layout: str, writer: str, file: Path, theirs: np.ndarray, has_original: bool = True) -> None:
    kind = f"tensor<{'x'.join(map(str, theirs.shape))}xf32>"
    program = f"func.func @f(%x: {kind}) -> {kind} {{ return %x : {kind} }}"
    narrowcast("run", "-", f"--input=x={file}#w.weight:decoded", "--output", FOLDER / "out.npz", text=program)
    equal = (np.load(FOLDER / "out.npz")["result0"].view(np.uint32) == theirs.view(np.uint32)).sum()
    rule = ""
    if has_original:
        fit = json.loads(narrowcast("inspect", file, "--original", FOLDER / "original.safetensors", "--json"))["original"]
        rule = f"{fit['rules'][0]['rule']}, {fit['rules'][0]['blocks']} of {fit['blocksTried']}"
    print(f"| {layout} | {writer} | {equal} of {theirs.size} | {rule} |", flush=True)


def check_gguf() -> None:
    for name in ["F32", "F16", "BF16", "Q8_0", "Q4_0", "Q4_1", "MXFP4", "Q4_K", "Q6_K"]:
        kind = gguf.GGMLQuantizationType[name]
        if name.endswith("_K"):
            # The package decodes these but cannot write them, so the blocks are random, under finite scales.
            length, size = gguf.GGML_QUANT_SIZES[kind]
            blocks = np.random.default_rng(0).integers(0, 256, (WEIGHT.numel() // length, size), np.uint8)
            blocks[:, [1, 3] if name == "Q4_K" else [size - 1]] &= 0xBF
            data = blocks.reshape(len(WEIGHT), -1)
        else:
            data = gguf.quants.quantize(WEIGHT.numpy(), kind)
        file = FOLDER / "model.gguf"
        writer = gguf.GGUFWriter(file, "bert")
        writer.add_token_list([f"token {i}" for i in range(100_000)])
        writer.add_tensor("w.weight", data, raw_dtype=kind)
        writer.write_header_to_file(), writer.write_kv_data_to_file(), writer.write_tensors_to_file(), writer.close()
        report(name, "gguf", file, gguf.quants.dequantize(data, kind), has_original=name[0] in "QM" and name[-1] != "K")


def check_torchao() -> None:
    file = FOLDER / "model.safetensors"
    for mode in [ScaleCalculationMode.FLOOR, ScaleCalculationMode.RCEIL]:
        mx = MXTensor.to_mx(WEIGHT, torch.float4_e2m1fn_x2, 32, mode)
        blocks, scales = mx.qdata.view(torch.uint8).unflatten(-1, (-1, 16)), mx.scale.view(torch.uint8)
        save_file({"w.weight_blocks": blocks, "w.weight_scales": scales.reshape(blocks.shape[:-1])}, file)
        report("MXFP4 under gpt-oss's names", f"torchao, {mode.name}", file, mx.dequantize(torch.float32).numpy())
    mx = MXTensor.to_mx(WEIGHT, torch.float8_e4m3fn, 32)
    save_file({"w.weight": mx.qdata, "w.weight_scale": mx.scale.view(torch.uint8).reshape(len(WEIGHT), -1)}, file)
    report("MXFP8", "torchao", file, mx.dequantize(torch.float32).numpy())
    whole = per_tensor_amax_to_scale(WEIGHT.abs().max())
    nv = NVFP4Tensor.to_nvfp4(WEIGHT, per_tensor_scale=whole)
    save_file({"w.weight": nv.qdata, "w.weight_scale": nv.scale.reshape(len(WEIGHT), -1), "w.weight_scale_2": whole}, file)
    report("NVFP4 under ModelOpt's names", "torchao", file, nv.dequantize(torch.float32).numpy())


def check_compressed_tensors() -> None:
    schemes = {
        "NVFP4": dict(num_bits=4, type="float", strategy="tensor_group", group_size=16, scale_dtype=torch.float8_e4m3fn),
        "fp8, one scale": dict(num_bits=8, type="float", strategy="tensor"),
        "fp8 by channel": dict(num_bits=8, type="float", strategy="channel"),
        "fp8 in tiles": dict(num_bits=8, type="float", strategy="block", block_structure=[128, 128]),
        "int8, one scale": dict(num_bits=8, type="int", strategy="tensor"),
        "int8 by channel": dict(num_bits=8, type="int", strategy="channel"),
        "int8 with zero points": dict(num_bits=8, type="int", strategy="channel", symmetric=False),
    }
    rows, columns = WEIGHT.shape
    blocks = {
        "tensor_group": WEIGHT.view(rows, -1, 16),
        "tensor": WEIGHT.view(1, -1),
        "channel": WEIGHT.view(rows, 1, -1),
        "block": WEIGHT.view(rows // 128, 128, -1, 128).transpose(1, 2).flatten(2),
    }
    for name, arguments in schemes.items():
        model = torch.nn.ModuleDict({"w": torch.nn.Linear(columns, rows, bias=False)})
        layer = model["w"]
        layer.weight.data = WEIGHT.clone()
        apply_quantization_config(model, QuantizationConfig(config_groups={"all": {"targets": ["Linear"], "weights": arguments}}))
        parts, whole = blocks[arguments["strategy"]], None
        if name == "NVFP4":
            layer.weight_global_scale.data = whole = generate_gparam(WEIGHT.min(), WEIGHT.max())
        layer.weight_scale.data, layer.weight_zero_point.data = calculate_qparams(
            parts.amin(-1), parts.amax(-1), layer.quantization_scheme.weights, whole
        )
        form = {"float": "float-quantized", "int": "int-quantized"}[arguments["type"]]
        compressor = ModelCompressor.from_pretrained_model(model, quantization_format="nvfp4-pack-quantized" if whole is not None else form)
        compressor.compress_model(model)
        save_file({key: value.contiguous() for key, value in model.state_dict().items()}, FOLDER / "model.safetensors")
        if name == "NVFP4":
            # Its decompressor works in bf16, so its two steps are taken here in f32.
            codes = unpack_fp4_from_uint8(layer.weight_packed, rows, columns, torch.float32)
            theirs = dequantize(codes, layer.weight_scale.float(), args=layer.quantization_scheme.weights, global_scale=whole)
        else:
            compressor.decompress_model(model)
            theirs = layer.weight.detach()
        report(name, "compressed-tensors", FOLDER / "model.safetensors", theirs.detach().numpy(), has_original="zero" not in name)


def check_rows() -> None:
    """Compare's newer rows, each computed here from its description."""
    x = WEIGHT.numpy()
    nf4 = np.array([-1, -0.6961928, -0.52507305, -0.39491749, -0.28444138, -0.18477343, -0.09105004, 0, 0.0795803, 0.1609302, 0.2461123, 0.33791524, 0.44070983, 0.562617, 0.72295684, 1])

    def peak(blocks: np.ndarray) -> np.ndarray:
        return np.abs(blocks).max(-1, keepdims=True)

    def integers(blocks: np.ndarray, top: int, scale: np.ndarray) -> np.ndarray:
        return np.clip(np.round(blocks / scale), -top, top) * scale

    def fp8(blocks: np.ndarray) -> np.ndarray:
        scale = peak(blocks) / 448
        return np.clip(blocks / scale, -448, 448).astype(ml_dtypes.float8_e4m3fn).astype(np.float32) * scale

    def int4(blocks: np.ndarray) -> np.ndarray:
        return integers(blocks, 7, (peak(blocks) / 7).astype(np.float16).astype(np.float32))

    def shifted(blocks: np.ndarray) -> np.ndarray:
        low, high = np.minimum(blocks.min(-1, keepdims=True), 0), np.maximum(blocks.max(-1, keepdims=True), 0)
        scale = ((high - low) / 15).astype(np.float16).astype(np.float32)
        zero = np.round(-low / scale)
        return (np.clip(np.round(blocks / scale) + zero, 0, 15) - zero) * scale

    def searched(blocks: np.ndarray) -> np.ndarray:
        tries = np.stack([integers(blocks, 7, peak(blocks) / 7 * stretch) for stretch in np.linspace(0.5, 1.5, 33)])
        return np.take_along_axis(tries, ((tries - blocks) ** 2).sum(-1).argmin(0)[None, :, None], 0)[0]

    rotation = scipy.linalg.hadamard(32) / np.sqrt(32)
    tiles = x.reshape(-1, 128, x.shape[1] // 128, 128).swapaxes(1, 2).reshape(-1, 128 * 128)
    rows = {
        "int8-channel": (x, lambda b: integers(b, 127, peak(b) / 127)),
        "fp8-channel": (x, fp8),
        "fp8-128x128": (tiles, fp8),
        **{f"int4-g{size}": (x.reshape(-1, size), int4) for size in (32, 128)},
        **{f"int4-g{size}-zp": (x.reshape(-1, size), shifted) for size in (32, 128)},
        "nf4": (x.reshape(-1, 64), lambda b: nf4[np.abs((b / peak(b))[..., None] - nf4).argmin(-1)] * peak(b)),
        "int4-g32+hadamard": (x.reshape(-1, 32), lambda b: int4(b @ rotation) @ rotation),
        "int4-g32+search": (x.reshape(-1, 32), searched),
    }
    for name in ["Q8_0", "Q4_0", "Q4_1"]:
        kind = gguf.GGMLQuantizationType[name]
        rows[name.lower()] = (x, lambda b, kind=kind: gguf.quants.dequantize(gguf.quants.quantize(b, kind), kind))
    print("\n| Row | Narrowcast | Independent |\n| --- | --- | --- |")
    for name, (blocks, round_trip) in rows.items():
        theirs = 10 * np.log10((blocks.astype(float) ** 2).sum() / ((round_trip(blocks) - blocks.astype(float)) ** 2).sum())
        ours = json.loads(narrowcast("compare", FOLDER / "original.safetensors", "--format", name, "--json"))["qsnr"]
        print(f"| `{name}` | {ours:.3f} | {theirs:.3f} |")


print("| Layout | Written by | Equal bits | Scale rule found |\n| --- | --- | --- | --- |")
check_gguf()
check_torchao()
check_compressed_tensors()
check_rows()
