"""Inference in 8-bit integers, for a CPU that has no half precision. Imports torch."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

# Without VNNI, a CPU adds two products in 16 bits, which weights of a full 8 bits would overflow.
LARGEST_WEIGHT, LARGEST_INPUT = 63, 127
# The kernel takes unsigned inputs.
ZERO = 128
SMALLEST = 1e-12
# A channel that is silent in the trial may not be in a real text.
LEAST_SIZE = 1.0


class IntegerLinear(nn.Module):
    """Each token's inputs have their own scale, so a text's result does not depend on the others in its batch.

    A few of a transformer's input channels are far larger than the rest, and would take up the whole range. Half of
    each channel's size is therefore moved into its weights (SmoothQuant: Xiao et al. 2023).
    """

    def __init__(self, linear: nn.Linear, input_sizes: Tensor) -> None:
        super().__init__()
        weights = linear.weight.detach()
        self._evened = (weights.abs().amax(dim=0).clamp(min=SMALLEST) / input_sizes.clamp(min=LEAST_SIZE)).sqrt()
        weights = weights / self._evened
        self._scales = weights.abs().amax(dim=1).clamp(min=SMALLEST) / LARGEST_WEIGHT
        self._weights = torch.ops.onednn.qlinear_prepack((weights / self._scales[:, None]).round().to(torch.int8), None)
        self._zeros, self._bias = torch.zeros(len(weights), dtype=torch.int64), linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs * self._evened
        largest = torch.maximum(inputs.amax(dim=-1, keepdim=True), -inputs.amin(dim=-1, keepdim=True))
        step = largest.clamp_(min=SMALLEST) / LARGEST_INPUT
        # The conversion rounds down, hence the half.
        rounded = inputs.mul_(step.reciprocal()).add_(ZERO + 0.5).to(torch.uint8)
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, ZERO, self._weights, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return products.mul_(step).add_(self._bias)


def to_integers(model: nn.Module, trial: Callable[[], object]) -> None:
    """Replaces the model's linear layers. `trial` runs it once, which shows how large their inputs are."""
    sizes: dict[nn.Module, Tensor] = {}

    def measure(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        sizes[layer] = inputs[0].detach().abs().flatten(end_dim=-2).amax(dim=0)

    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(measure)
    trial()
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear):
                setattr(parent, name, IntegerLinear(layer, sizes[layer]))
