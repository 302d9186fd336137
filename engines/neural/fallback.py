"""Carrying on with the CPU when a GPU fails."""

import logging
from collections.abc import Callable
from typing import TypeVar

from engines.neural.device import DEVICES, choose_device
from engines.progress import Progress

T = TypeVar("T")

GPU_FAILED = "The GPU failed, so the CPU has taken over"
# After a fault, CUDA is of no use to this process again.
failed_devices: set[str] = set()


def on_device(wanted: str, work: Callable[[str, Progress], T], progress: Progress) -> T:
    """`work(device, progress)`. If a GPU fails, the stage GPU_FAILED is reported, and the CPU does the work."""
    device = choose_device(wanted)
    if device == "cpu":
        return work(device, progress)
    if device not in failed_devices:
        try:
            return work(device, progress)
        except RuntimeError as error:  # all of torch's device errors; a bug of ours will recur below
            failed_devices.add(device)
            cause = str(error).partition("\n")[0]
            logging.getLogger(__name__).warning("The %s failed, so the CPU takes over: %s", DEVICES[device], cause)
    progress(GPU_FAILED, 0, 0)
    return work("cpu", progress)
