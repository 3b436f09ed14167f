"""MX quantization in PyTorch, written from the OCP specification and from TOSA's rule for scales."""

import torch
import torch.nn.functional as F

BLOCK = 32
# Mantissa bits, the exponents of the least normal and of the greatest value, and that value.
ELEMENTS = {"mxfp4": (1, 0, 2, 6.0), "mxfp8-e4m3": (3, -6, 8, 448.0)}


def exponent(x: torch.Tensor) -> torch.Tensor:
    return torch.frexp(x).exponent.double() - 1


def round_trip(x: torch.Tensor, name: str, axis: int) -> torch.Tensor:
    """Rounds to a format such as `mxfp4/floor`, with blocks along an axis, and reads the values back."""
    element, rule = name.split("/")
    mantissa, least, greatest, largest = ELEMENTS[element]

    def nearest(values: torch.Tensor) -> torch.Tensor:
        step = 2 ** (exponent(values).clamp(min=least) - mantissa)
        return torch.round(values / step) * step

    moved = x.double().movedim(axis, -1)
    length = moved.shape[-1]
    blocks = F.pad(moved, (0, -length % BLOCK)).unflatten(-1, (-1, BLOCK))
    peak = blocks.abs().amax(-1, keepdim=True)
    scale = 2 ** (exponent(peak) - greatest)
    if rule == "tosa":
        scale = torch.where(nearest(peak / scale) > largest, 2 * scale, scale)
    scale = scale.clamp(min=2.0**-127)
    rounded = nearest(blocks / scale).clamp(-largest, largest) * scale
    return rounded.flatten(-2)[..., :length].movedim(-1, axis).to(x.dtype)
