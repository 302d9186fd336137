"""A linear-chain CRF over outside, begin and inside labels (Lafferty et al. 2001).

The usual recursion takes a step for each word, which on a GPU is hundreds of tiny kernels. Here a word is a matrix of
scores from the label before to its own, and a sequence is their product in a semiring, taken in log2(words) steps.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from engines.keywords.taggers.networks.windows import INSIDE, LABELS, OUTSIDE

# Not infinity, whose gradients are undefined.
FORBIDDEN = -1e4

Total = Callable[[Tensor, int], Tensor]  # logsumexp for all paths, amax for the best


class Crf(nn.Module):
    """Takes emissions of shape (batch, words, labels), and a mask that is true for each row's first words."""

    def __init__(self) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(LABELS, LABELS))
        # A window may open or close inside a phrase, so first and last labels have no scores of their own.
        penalties = torch.zeros(LABELS, LABELS)
        penalties[OUTSIDE, INSIDE] = FORBIDDEN
        self.register_buffer("penalties", penalties, persistent=False)
        self.register_buffer("identity", (1 - torch.eye(LABELS)) * FORBIDDEN, persistent=False)

    def negative_log_likelihood(self, emissions: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        """The negative log-likelihood of each row."""
        steps = self._steps(emissions, mask)
        moves = labels.roll(1, dims=1) * LABELS + labels
        gold = (steps.flatten(2).gather(2, moves.unsqueeze(2)).squeeze(2) * mask).sum(dim=1)
        while steps.size(1) > 1:
            even = steps.size(1) // 2 * 2
            pairs = _product(steps[:, 0:even:2], steps[:, 1:even:2], torch.logsumexp)
            steps = torch.cat([pairs, steps[:, even:]], dim=1)
        return steps[:, 0, 0].logsumexp(dim=1) - gold

    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        return self._through(emissions, mask, torch.logsumexp).softmax(dim=2)

    def best_labels(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Viterbi's path: at each word, the label through which the best path runs."""
        return self._through(emissions, mask, torch.amax).argmax(dim=2)

    def _steps(self, emissions: Tensor, mask: Tensor) -> Tensor:
        scores = emissions.float().unsqueeze(2)
        first = scores[:, :1].expand(-1, -1, LABELS, -1)
        steps = torch.cat([first, scores[:, 1:] + self.transitions + self.penalties], dim=1)
        return torch.where(mask[:, :, None, None], steps, self.identity)

    def _through(self, emissions: Tensor, mask: Tensor, total: Total) -> Tensor:
        """The total score of the paths through each label of each word."""
        steps = self._steps(emissions, mask)
        forward = _running_products(steps, total)[:, :, 0]
        backward = total(_running_products(steps.flip(1).transpose(2, 3), total).flip(1), 2)
        return forward + nn.functional.pad(backward[:, 1:], (0, 0, 0, 1))


def _product(left: Tensor, right: Tensor, total: Total) -> Tensor:
    return total(left.unsqueeze(-1) + right.unsqueeze(-3), -2)


def _running_products(steps: Tensor, total: Total) -> Tensor:
    """Hillis and Steele's scan."""
    reach = 1
    while reach < steps.size(1):
        steps = torch.cat([steps[:, :reach], _product(steps[:, :-reach], steps[:, reach:], total)], dim=1)
        reach *= 2
    return steps
