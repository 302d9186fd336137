"""What a trainable keyword model declares, and the project's trained ones."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engines.keywords.methods import METHODS
from workbench.operations.keywords.training_sets import TrainingData
from workbench.operations.work import Work
from workbench.project import trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

KIND = "keywords"


class TrainingRequest(NamedTuple):
    method: str
    data: TrainingData
    preset: str
    seed: int
    waits_for_meanings: bool = True  # or else it uses those that are made already


@dataclass(frozen=True)
class Refitting:
    """For a model so quick to train that Lectern does so unasked: on first use, after decisions, and to evaluate it."""

    least_documents: int
    # Writes a model to the folder and returns its details, without putting it to use.
    fit: Callable[[TrainingRequest, Path, Work], dict[str, Any]]
    # A digest of all that the model depends on besides the keywords. A change in it is always worth a refit.
    setting: Callable[[TrainingRequest], str]


@dataclass(frozen=True)
class Trainable:
    presets: Mapping[str, str]  # their titles, by name
    train: Callable[[TrainingRequest, Work], TrainedModel]
    estimate: Callable[[TrainingRequest, Work], float]  # in seconds
    read: Callable[[Path], object]  # raises LecternError unless the folder holds such a model
    default_preset: str | None = None  # None: the one that suits the computer
    parsing_presets: Collection[str] = ()  # those that use a grammar model where one is installed
    is_resumable: bool = False  # it trains for long, and goes on from a checkpoint when stopped
    refitting: Refitting | None = None


def trained(project: Project) -> list[TrainedModel]:
    """The project's keyword models. Each is named after its method."""
    return [stored for stored in trained_models.listed(project, KIND) if stored.name in METHODS]


def usable_models(project: Project) -> dict[str, TrainedModel]:
    return {stored.name: stored for stored in trained(project) if not stored.is_missing}


def is_imported(stored: TrainedModel | None) -> bool:
    return stored is not None and bool(stored.details.get("imported"))


def described(stored: TrainedModel) -> str:
    details = stored.details
    return f"{stored.name} ({details['preset']}, seed {details['seed']}, trained on {details['documents']} documents)"
