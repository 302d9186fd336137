"""Half precision, where the device computes in it natively. Elsewhere it would be emulated, and slower."""

from contextlib import nullcontext
from functools import cache
from typing import Any


@cache
def number_type(device: str, training: bool = False) -> Any:
    """Training never takes fp16, in which small gradients vanish."""
    import torch

    kind = torch.device(device).type
    if kind == "cpu":
        features = torch.cpu.get_capabilities()
        return torch.bfloat16 if features.get("avx512_bf16") or features.get("amx_bf16") else torch.float32
    if kind == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.bfloat16
    return torch.float16 if kind in ("cuda", "mps") and not training else torch.float32


def prefers_integers(device: str) -> bool:
    """For inference. An x86 CPU without bf16 multiplies 8-bit integers about twice as fast as fp32."""
    import torch

    return device == "cpu" and number_type(device) == torch.float32 and bool(torch.cpu.get_capabilities().get("avx2"))


def autocast(device: Any, training: bool = False) -> Any:
    """A context for the forward pass of a model whose weights are fp32."""
    import torch

    half = number_type(str(device), training)
    return nullcontext() if half == torch.float32 else torch.autocast(torch.device(device).type, half)
