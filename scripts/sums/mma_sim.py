"""Draws long dot products, and prints what MMA-Sim's instructions make of them, as a line of JSON for each case.

With --rate it prints how many products MMA-Sim adds in a second under the H100's fp8 instruction.
"""

import json
import sys
import time

import torch
from mmasim.simulator import amd, nv_ptx

FP8 = {"e4m3": "f8E4M3FN", "e5m2": "f8E5M2"}
NAMES = {**FP8, "fp8": "f8E4M3FNUZ", "bf8": "f8E5M2FNUZ", "e2m1": "f4E2M1FN", "xf32": "tf32", "ue8m0": "f8E8M0FNU", "ue4m3": "f8E4M3FN"}
FP4_VALUES = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])
WIDE = [("f16", "f32", 16), ("f16", "f16", 16), ("bf16", "f32", 16), ("tf32", "f32", 8)]
NARROW = [(element, total, 32) for element in FP8 for total in ("f32", "f16")]
INSTRUCTIONS_A_SUM = 6
DOTS = 24

# MMA-Sim's CDNA 2 hands 16-bit factors to a function that asserts f32, so they are widened on the way, which is exact.
pairwise_dot = amd.pairwise_dot
amd.pairwise_dot = lambda a, b, flushes: pairwise_dot(a.float(), b.float(), flushes)


def instructions():
    """Each is our model's id, the instruction, and the types of its factors, its sum and its scales."""
    for total in ("f32", "f16"):
        yield "v100", nv_ptx.mma("Volta", f"m8n8k4.{total}.f16.f16.{total}"), "f16", total, None
    for sums, arch, types in [("a100", "Ampere", WIDE), ("ada", "Ada Lovelace", WIDE + NARROW)]:
        for element, total, k in types:
            yield sums, nv_ptx.mma(arch, f"m16n8k{k}.{total}.{element}.{element}.{total}"), element, total, None
    for sums, kind, arch in [("h100", nv_ptx.wgmma, "Hopper"), ("b200", nv_ptx.tcgen05mma, "Blackwell")]:
        for element, total, k in WIDE + NARROW:
            yield sums, kind(arch, f"m64n8k{k}.{total}.{element}.{element}"), element, total, None
    for element, k, block, scale in [("e4m3", 32, 32, "ue8m0"), ("e5m2", 32, 32, "ue8m0"), ("e2m1", 64, 32, "ue8m0"), ("e2m1", 64, 16, "ue4m3")]:
        qualifier = f"m128n8k{k}.block{block}.f32.{element}.{element}.{scale}"
        yield "b200", nv_ptx.tcgen05mma_block_scale("Blackwell", qualifier), element, "f32", scale
    for element, qualifier in [("f16", "f32_16x16x16f16"), ("bf16", "f32_16x16x16bf16_1k")]:
        yield "cdna2", amd.mfma("CDNA2", qualifier), element, "f32", None
    for element, shape in [("f16", "16_f16"), ("bf16", "16_bf16"), ("xf32", "8_xf32"), ("fp8", "32_fp8_fp8"), ("bf8", "32_bf8_bf8")]:
        yield "cdna3", amd.mfma("CDNA3", f"f32_16x16x{shape}"), element, "f32", None


def draw(dtype, count, mood):
    """Ordinary, of many sizes, subnormal, near overflow, or with a NaN or an infinity."""
    info = torch.finfo(dtype)
    sizes = {"tiny": max(info.smallest_normal, 2.0**-66), "huge": min(info.max / 4, 2.0**63)}
    values = torch.randn(count, dtype=torch.float64) * sizes.get(mood, 1)
    if mood == "wide":
        values *= 2.0 ** torch.randint(-8, 5, (count,))
    values = values.clamp(-info.max, info.max)
    if mood == "special":
        values[torch.randint(count, (1,))] = [float("nan"), float("inf"), -float("inf")][torch.randint(3, (1,))]
    values = values.to(dtype)
    return (values.view(torch.int32) & ~0x1FFF).view(torch.float32) if dtype == torch.float32 else values


def factor(instruction, element, terms, mood):
    """As the instruction takes it, and as numbers."""
    if element != "e2m1":
        values = draw(instruction.a_type, terms, mood)
        return values, values.double()
    codes = torch.randint(16, (terms,), dtype=torch.uint8)
    return codes[0::2] | (codes[1::2] << 4), FP4_VALUES[codes.long()].double()


def dot_product(instruction, element, scale, mood):
    terms = INSTRUCTIONS_A_SUM * instruction.k
    (a, a_values), (b, b_values) = (factor(instruction, element, terms, mood) for _ in "ab")
    blocks = terms // instruction.block_size if scale else 0
    scales = [(2.0 ** (torch.rand(blocks) * 10 - 5)).to(instruction.s_type) for _ in "ab"] if scale else []
    total = torch.zeros(1, 1, dtype=instruction.d_type)
    for parts in zip(*(whole.chunk(INSTRUCTIONS_A_SUM) for whole in (a, b, *scales))):
        shaped = [part[None, :] if place % 2 == 0 else part[:, None] for place, part in enumerate(parts)]
        total = instruction(shaped[0], shaped[1], total, *shaped[2:])
    return [a_values, b_values, total.double().flatten(), *(each.double() for each in scales)]


def print_cases():
    torch.manual_seed(16)
    for sums, instruction, element, total, scale in instructions():
        instruction.m = instruction.n = 1
        for mood in ("plain", "wide", "tiny", "huge", "special"):
            columns = zip(*(dot_product(instruction, element, scale, mood) for _ in range(DOTS)))
            data = [torch.stack(column).numpy().tobytes().hex() for column in columns]
            types = {"element": NAMES.get(element, element), "total": total, "scale": NAMES.get(scale)}
            print(json.dumps({"sums": sums, "mood": mood, "dots": DOTS, "data": data, **types}), flush=True)


def print_rate():
    instruction = nv_ptx.wgmma("Hopper", "m64n8k32.f32.e4m3.e4m3")
    a, b = torch.randn(64, 32).to(instruction.a_type), torch.randn(32, 8).to(instruction.b_type)
    start = time.perf_counter()
    instruction(a, b, torch.zeros(64, 8))
    print(64 * 8 * 32 / (time.perf_counter() - start))


print_rate() if "--rate" in sys.argv else print_cases()
