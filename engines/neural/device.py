"""Where neural models run."""

from engines.errors import LecternError
from engines.progress import Progress, silent

AUTOMATIC = "auto"
DEVICES = {AUTOMATIC: "Automatic", "cuda": "NVIDIA GPU", "mps": "Apple GPU", "cpu": "CPU"}


def available_devices(progress: Progress = silent) -> list[str]:
    """The devices that can be used, best first."""
    import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    return [device for device, is_present in present.items() if is_present]


def choose_device(wanted: str) -> str:
    available = available_devices()
    if wanted == AUTOMATIC:
        return available[0]
    if wanted not in available:
        raise LecternError(f"The device “{wanted}” is not available here. Choose {' or '.join(available)}.")
    return wanted
