"""What a training folder says about its training. Reading it loads no network."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

import safetensors

from engines.files import replacing
from engines.keywords.taggers.settings import Preset

LANGUAGE, TAGGING = "language", "tagging"
CURVE = "curve.json"


class Epoch(NamedTuple):
    stage: str
    number: int  # from 1 in each stage
    loss: float  # the mean over its training batches
    f1: float | None  # at 10, from 0 to 1, on the validation documents; None while the language is learnt


def best_of(curve: Sequence[Epoch]) -> Epoch | None:
    """The best epoch. A tie goes to the later one, since a tagger may find nothing in its first epochs."""
    tagging = [epoch for epoch in curve if epoch.f1 is not None]
    return max(tagging, key=lambda epoch: (epoch.f1, epoch.number), default=None)


def read_curve(folder: Path) -> list[Epoch]:
    """The epochs so far. It may be called while another process trains."""
    try:
        return [Epoch(*epoch) for epoch in json.loads((folder / CURVE).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def write_curve(folder: Path, curve: Sequence[Epoch]) -> None:
    with replacing(folder / CURVE) as partial:
        partial.write_text(json.dumps(curve))


@dataclass
class Place:
    """How far a training has come. It is stored in the checkpoint's header."""

    FILE: ClassVar = "checkpoint.safetensors"

    identity: str  # of the documents and settings
    curve: list[Epoch] = field(default_factory=list)
    step: int = 0  # within the epoch that is under way
    loss: float = 0.0  # summed over those steps
    seconds: float = 0.0

    @classmethod
    def of(cls, folder: Path, identity: str) -> "Place":
        """The place in the folder's checkpoint if that is sound and of this training, and else the beginning."""
        try:
            with safetensors.safe_open(folder / cls.FILE, "numpy") as checkpoint:
                place = cls(**json.loads((checkpoint.metadata() or {})["place"]))
            place.curve = [Epoch(*epoch) for epoch in place.curve]
        except (OSError, ValueError, TypeError, KeyError, safetensors.SafetensorError):
            return cls(identity)
        return place if place.identity == identity else cls(identity)

    @property
    def is_resumed(self) -> bool:
        return bool(self.curve or self.step)

    def epochs_of(self, stage: str) -> int:
        return sum(epoch.stage == stage for epoch in self.curve)

    def stage(self, preset: Preset) -> str:
        return LANGUAGE if self.epochs_of(LANGUAGE) < preset.pretraining_epochs else TAGGING

    def has_ended(self, preset: Preset) -> bool:
        best, done = best_of(self.curve), self.epochs_of(TAGGING)
        return best is not None and (done >= preset.epochs or done - best.number >= preset.patience)
