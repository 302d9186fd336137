"""Where neural models run."""

import logging
import warnings
from functools import cache

from engines.errors import LecternError
from engines.progress import Progress, silent

AUTOMATIC = "auto"
DEVICES = {AUTOMATIC: "Automatic", "cuda": "NVIDIA GPU", "mps": "Apple GPU", "cpu": "CPU"}


def available_devices(progress: Progress = silent) -> list[str]:
    """The devices that can be used, best first."""
    import torch

    has_cuda = torch.cuda.is_available() and not unsupported_card()
    present = {"cuda": has_cuda, "mps": torch.backends.mps.is_available(), "cpu": True}
    return [device for device, is_present in present.items() if is_present]


def choose_device(wanted: str) -> str:
    if wanted in (AUTOMATIC, "cuda") and (reason := unsupported_card()):
        _warn_once(reason)
        return "cpu"
    available = available_devices()
    if wanted == AUTOMATIC:
        return available[0]
    if wanted not in available:
        raise LecternError(f"The device “{wanted}” is not available here. Choose {' or '.join(available)}.")
    return wanted


def unsupported_card(progress: Progress = silent) -> str:
    """Why the CPU stands in for a card that the driver offers and torch has no code for. Otherwise empty."""
    import torch

    if not (torch.version.cuda and torch.cuda.is_available()):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):  # torch's own warning is a page for programmers
            card = torch.cuda.get_device_properties(0)
    except RuntimeError:  # a card that is busy or broken fails again when it is used, which is reported then
        return ""
    capability = 10 * card.major + card.minor
    # "sm_86" is machine code for cards from 8.6 to 8.9, and "compute_86" is code that any later card's driver compiles.
    builds = [(name.partition("_")[0], int(name.split("_")[1].rstrip("af"))) for name in torch.cuda.get_arch_list()]
    suitable = [built for kind, built in builds if built <= capability and (kind != "sm" or built // 10 == card.major)]
    if suitable or not builds:
        return ""
    oldest = min(built for _, built in builds)
    if capability < oldest:
        why = f"is too old for CUDA {torch.version.cuda}, which needs compute capability {oldest / 10}"
    else:
        why = f"is not among the cards that this build for CUDA {torch.version.cuda} knows"
    return f"Models run on the CPU: the {card.name} (compute capability {capability / 10}) {why}."


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)
