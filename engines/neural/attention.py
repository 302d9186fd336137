"""Attention by the fastest kernel for the device. Imports torch."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

NAME = "lectern"


def attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, dropout: float) -> Tensor:
    """From (batch, heads, length, width) to (batch, length, heads, width). With no `padding_mask`, it is causal."""
    # A CPU's fused kernel is slow in bf16: two plain products take a quarter of its time in training.
    if query.device.type == "cpu" and query.dtype == torch.bfloat16:
        if mask is None:
            mask = query.new_full((query.size(2), key.size(2)), -torch.inf).triu(1)
        scores = (query * query.size(3) ** -0.5 @ key.transpose(2, 3)).add_(mask.to(query.dtype))
        attended = functional.dropout(scores.softmax(dim=3), dropout) @ value
    else:
        added = None if mask is None else mask.to(query.dtype)
        attended = functional.scaled_dot_product_attention(query, key, value, added, dropout, is_causal=mask is None)
    return attended.transpose(1, 2)


def padding_mask(is_real: Tensor) -> Tensor:
    """The mask to add to the scores. In this form, transformers does not copy it back from the device to examine it."""
    return torch.where(is_real, 0.0, -torch.inf)[:, None, None]


def registered() -> str:
    """The name under which a transformers encoder finds `attend`."""
    from transformers import AttentionInterface

    AttentionInterface.register(NAME, _for_transformers)
    return NAME


def _for_transformers(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, dropout: float = 0.0, **_: Any
) -> tuple[Tensor, None]:
    assert mask is not None, "an encoder is called with a padding mask"
    return attend(query, key, value, mask, dropout), None
