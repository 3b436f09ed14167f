"""Writes the small .tosa files that the tests open. It needs the tosa-tools package."""

import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np
import tosa_tools.tosa_serializer as ts

FOLDER = Path(__file__).parents[2] / "src/engine/data/tosa-file/fixtures"
TRANSLATE = Path(ts.__file__).parents[1] / "bin/tosa-translate"


def add_operator(writer, op, inputs, output, attribute, *values):
    attributes = ts.TosaSerializerAttribute()
    getattr(attributes, attribute)(*values)
    writer.addOperator(op, inputs, [output], attributes)


def layer():
    """TOSA 1.0 through the Python writer, as ExecuTorch uses it. The clamp is listed before its input."""
    writer = ts.TosaSerializer(targetMajor=1, targetMinor=0, targetPatch=0, targetDraft=False)
    block = writer.currRegion.currBasicBlock
    block.addTensor("x", [1, 1, 1, 64], ts.DType.INT8)
    block.addTensor("conv/sum:0", [1, 1, 1, 16], ts.DType.INT32)
    block.addTensor("0", [1, 1, 1, 16], ts.DType.INT8)
    block.addTensor("y", [1, 1, 1, 16], ts.DType.INT8)
    block.addInput("x")
    block.addOutput("y")
    add_operator(writer, ts.Op.CLAMP, ["0"], "y", "ClampAttribute", [256 - 100], [100], ts.NanPropagationMode.PROPAGATE)
    writer.addConst([16, 1, 1, 64], ts.DType.INT8, np.repeat(np.arange(-8, 8, dtype=np.int8), 64), "conv.weight")
    writer.addConst([1], ts.DType.INT32, np.array([1], np.int32), "conv.bias")
    writer.addConst([1], ts.DType.INT8, np.array([0], np.int8), "zero")
    writer.addConst([1], ts.DType.INT32, np.array([1 << 30], np.int32), "multiplier")
    writer.addConst([1], ts.DType.INT8, np.array([32], np.int8), "shift")
    writer.addConst([1], ts.DType.INT32, np.array([0], np.int32), "wide_zero")
    operands = ["x", "conv.weight", "conv.bias", "zero", "zero"]
    window = [[0, 0, 0, 0], [1, 1], [1, 1]]
    add_operator(writer, ts.Op.CONV2D, operands, "conv/sum:0", "Conv2dAttribute", *window, False, ts.DType.INT32)
    operands = ["conv/sum:0", "multiplier", "shift", "wide_zero", "zero"]
    rounding = ts.RoundingMode.SINGLE_ROUND
    add_operator(writer, ts.Op.RESCALE, operands, "0", "RescaleAttribute", True, rounding, False, False, False)
    return writer.serialize()


def offsets():
    """A packed block-scaled constant whose data follows the flatbuffer, as that of a model past 2 GB does."""
    writer = ts.TosaSerializer(fb_size_cap=1536)
    block = writer.currRegion.currBasicBlock
    codes = (np.arange(4096) % 15).astype(np.uint8).view(ml_dtypes.float4_e2m1fn)
    scales = np.exp2(np.arange(128) % 3).astype(ml_dtypes.float8_e8m0fnu)
    writer.addConst([128, 32], ts.ScaledDType.BS32_FP8UE8M0_FP4E2M1, codes, scales, "weight")
    block.addTensor("wide", [128, 32], ts.DType.FP32)
    block.addTensor("least", [128], ts.DType.INT32)
    add_operator(writer, ts.Op.CAST, ["weight"], "wide", "CastAttribute", False)
    add_operator(writer, ts.Op.ARGMIN, ["wide"], "least", "ArgMinAttribute", 1, ts.NanPropagationMode.PROPAGATE)
    block.addOutput("wide")
    block.addOutput("least")
    return writer.serialize()


subprocess.run([TRANSLATE, "--serialize", "flow.mlir", "-o", "flow.tosa"], cwd=FOLDER, check=True)
(FOLDER / "layer.tosa").write_bytes(layer())
(FOLDER / "offsets.tosa").write_bytes(offsets())
