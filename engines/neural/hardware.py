"""Whether this computer has an NVIDIA card that Lectern could use, and does not."""

import subprocess
import sys

from engines.neural.device import unsupported_card
from engines.progress import Progress, silent

PATIENCE_SECONDS = 10


def idle_card_advice(progress: Progress = silent) -> str:
    """Why the NVIDIA card is unused and what to do about it. Empty if there is no card, or if it is usable."""
    import torch

    if torch.cuda.is_available():
        return unsupported_card()
    if not (card := _nvidia_card()):
        return ""
    if torch.version.cuda:
        return (
            f"This computer's {card} can't be used, most likely because its driver is too old. "
            f"Install NVIDIA's driver for CUDA {torch.version.cuda} or later, then open Lectern again. "
            "If there is none for this card, the CPU goes on doing the work."
        )
    remedy = (
        "get the edition of Lectern whose file name has “cuda” in it"
        if getattr(sys, "frozen", False)
        else "set Lectern up again for NVIDIA cards"
    )
    return (
        f"This computer has a graphics card ({card}), but this copy of Lectern runs on the CPU only. "
        f"To use the card, {remedy}. The manual has the details, under Installing."
    )


def _nvidia_card() -> str:
    """Asks the driver's own program, as a CPU build of torch sees no card."""
    command = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
    try:
        names = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return ""
    return names.partition("\n")[0].strip()
