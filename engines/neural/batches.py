"""Batches of sequences of like length, so that little of the work is padding."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

# Training batches are sorted within pools of this many, so that each epoch still mixes them anew.
BATCHES_A_POOL = 16
MOST_PADDING = 4


def tokens_a_batch(device: Any) -> int:
    """For inference. A CPU is fastest while a batch fits its cache, and a GPU once it is kept busy."""
    return {"cuda": 65_536, "mps": 16_384}.get(str(device).partition(":")[0], 2_048)


def by_length(lengths: Sequence[int], most_tokens: int) -> list[list[int]]:
    """For inference: the rows of each batch, which holds at most `most_tokens` with its padding, or else one row."""
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        last = batches[-1] if batches else []
        if last and lengths[row] * (len(last) + 1) <= most_tokens and lengths[row] <= MOST_PADDING * lengths[last[0]]:
            last.append(row)
        else:
            batches.append([row])
    return batches


def shuffled_by_length(lengths: Sequence[int], size: int, random: np.random.Generator) -> list[list[int]]:
    """For training: ceil(rows / size) batches, in random order."""
    order, batches = random.permutation(len(lengths)).tolist(), []
    for start in range(0, len(order), size * BATCHES_A_POOL):
        pool = sorted(order[start : start + size * BATCHES_A_POOL], key=lengths.__getitem__)
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return [batches[place] for place in random.permutation(len(batches))]


def padded(sequences: Sequence[Any], device: Any) -> tuple[Any, Any]:
    """Arrays or lists as one tensor on the device, with zeros after each, and the mask of what is not padding."""
    lengths = np.array([len(sequence) for sequence in sequences])
    mask = np.arange(lengths.max()) < lengths[:, None]
    joined = np.concatenate(sequences)
    values = np.zeros(mask.shape + joined.shape[1:], joined.dtype)
    values[mask] = joined
    return sent(values, device), sent(mask, device)


def sent(array: np.ndarray, device: Any) -> Any:
    """From pinned memory, a copy to CUDA does not wait for the work that is queued there."""
    import torch

    tensor = torch.from_numpy(array)
    return (
        tensor.pin_memory().to(device, non_blocking=True) if torch.device(device).type == "cuda" else tensor.to(device)
    )


class BatchSplitter:
    """Runs batches in parts. Whenever the device runs out of memory, it halves the parts and keeps that size."""

    def __init__(self) -> None:
        self._parts = 1

    def run(self, step: Callable[[list[int]], T], rows: list[int], reset: Callable[[], object] = tuple) -> list[T]:
        """`step` of each part of `rows`, in order. `reset` comes before each attempt: training clears its gradients."""
        import torch

        while True:
            size = -(-len(rows) // self._parts)
            reset()
            try:
                return [step(rows[first : first + size]) for first in range(0, len(rows), size)]
            except RuntimeError as error:
                # MPS has no exception of its own for this.
                if size == 1 or not (isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)):
                    raise
            self._parts *= 2

    def map(self, step: Callable[[list[int]], T], batches: Iterable[list[int]]) -> Iterator[tuple[list[int], T]]:
        """For inference: each part's rows, with its result."""
        for batch in batches:
            yield from self.run(lambda rows: (rows, step(rows)), batch)
