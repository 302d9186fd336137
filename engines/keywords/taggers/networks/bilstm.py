"""A bidirectional LSTM layer whose result does not depend on padding."""

from contextlib import nullcontext

import torch
from torch import Tensor, nn


class BiLstm(nn.Module):
    """Reverses each row within its length. Packed sequences would do too, but lose the CPU's fused kernel."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, width, batch_first=True)
        self.backwards = nn.LSTM(inputs, width, batch_first=True)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """Both directions side by side."""
        places = torch.arange(states.size(1), device=states.device)
        mirrored = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - places, places)
        # Autocast may run cuDNN's LSTM in fp16 though bf16 was asked for, and small gradients would vanish.
        is_exact = states.is_cuda and self.training
        with torch.autocast("cuda", enabled=False) if is_exact else nullcontext():
            states = states.float() if is_exact else states
            backwards = picked(self.backwards(picked(states, mirrored))[0], mirrored)
            return torch.cat([self.forwards(states)[0], backwards], dim=2)


def picked(states: Tensor, places: Tensor) -> Tensor:
    """Each row's states at these places."""
    return states.gather(1, places.unsqueeze(2).expand(-1, -1, states.size(2)))
