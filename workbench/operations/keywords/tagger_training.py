"""Training a neural tagger, which takes long and so can be stopped and resumed."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.errors import LecternError
from engines.keywords.taggers import steps
from engines.keywords.taggers.presets import PRESETS, TAGGERS
from engines.keywords.taggers.steps import Epoch, Training
from workbench.operations.keywords.models import KIND, Trainable, TrainingRequest, trained, usable_models
from workbench.operations.library.corpus import Analysable, load_documents
from workbench.operations.models import required
from workbench.operations.work import Work
from workbench.project import settings, trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

UNDER_WAY = "keywords.training.{}"  # the setting that names a tagger's latest training
BEGUN = "keywords.training.{}.begun"  # the setting that holds its TrainingStart, until it has finished


class TrainingStart(NamedTuple):
    """What a training started from. Its checkpoint can be resumed only with the same."""

    ids: Sequence[str]
    keywords: Mapping[str, Sequence[str]]
    preset: str
    seed: int


def resume(project: Project, method: str, work: Work) -> TrainedModel:
    """Resumes a stopped training with the keywords that it began with, ignoring later decisions."""
    return _train(project, _stopped_training(project, method, work), work)


def estimate_rest(project: Project, method: str, work: Work) -> float:
    """The seconds that `resume` would take."""
    return _seconds(project, _stopped_training(project, method, work), work)


def curve(project: Project, method: str) -> list[Epoch]:
    """The learning curve of the latest training, even while that runs, or else of the model in use."""
    folders = [_under_way(project, method), *(stored.folder for stored in trained(project) if stored.name == method)]
    return next((steps.read_curve(folder) for folder in folders if folder and folder.is_dir()), [])


def stopped(project: Project, method: str) -> TrainingStart | None:
    """A tagger's latest training, if it was begun and has not ended."""
    with project.reading() as db:
        begun = settings.load(db).get(BEGUN.format(method))
    folder = _under_way(project, method)
    return TrainingStart(*begun) if begun and folder and folder.is_dir() else None


def tagger_folders(project: Project) -> dict[str, Path]:
    return {name: stored.folder for name, stored in sorted(usable_models(project).items()) if name in TAGGERS}


def _requested_training(request: TrainingRequest, work: Work) -> Training:
    data = request.data
    begun = TrainingStart([s.id for s in data.summaries], data.tagset.keywords, request.preset, request.seed)
    return _training(data.project, request.method, begun, work)


def _training(project: Project, method: str, begun: TrainingStart, work: Work) -> Training:
    if not begun.ids:
        raise LecternError("The project has no documents yet. Import some that have keywords first.")
    pretrained = TAGGERS[method].model(begun.preset, Analysable.of(project).encoder)
    encoder = required(pretrained) if pretrained else None
    documents = load_documents(project, begun.ids)
    return Training(method, begun.preset, documents, begun.keywords, encoder, work.device, begun.seed)


def _stopped_training(project: Project, method: str, work: Work) -> Training:
    if (begun := stopped(project, method)) is None:
        raise LecternError("There is no stopped training to resume. Train anew.")
    return _training(project, method, begun, work)


def _seconds(project: Project, training: Training, work: Work) -> float:
    folder = trained_models.folder_for(project, KIND, training.identity())
    return work.run(steps.estimate_seconds, training, folder, long=True)


def _train(project: Project, training: Training, work: Work) -> TrainedModel:
    method, preset, seed = training.tagger, training.preset, training.seed
    folder = trained_models.folder_for(project, KIND, training.identity())
    _note_under_way(project, method, folder)
    _note_begun(project, method, TrainingStart([d.id for d in training.documents], training.keywords, preset, seed))
    done = work.run(steps.train, training, folder, long=True)
    details = {"documents": len(done.trained_on) + len(done.held_out), "preset": preset, "seed": seed, "f1": done.f1}
    stored = trained_models.store(project, KIND, method, folder, details)
    _note_begun(project, method, None)
    return stored


def _note_begun(project: Project, method: str, begun: TrainingStart | None) -> None:
    with project.writing() as db:
        settings.store(db, {BEGUN.format(method): begun})


def _under_way(project: Project, method: str) -> Path | None:
    with project.reading() as db:
        name = settings.load(db).get(UNDER_WAY.format(method))
    return trained_models.folder_for(project).with_name(name) if isinstance(name, str) and name.isalnum() else None


def _note_under_way(project: Project, method: str, folder: Path) -> None:
    """Records the new training's folder, and deletes an abandoned one, whose checkpoint may be large."""
    earlier = _under_way(project, method)
    if earlier and earlier not in (folder, *(stored.folder for stored in trained_models.listed(project))):
        shutil.rmtree(earlier, ignore_errors=True)
    with project.writing() as db:
        settings.store(db, {UNDER_WAY.format(method): folder.name})


TRAINABLE_TAGGER = Trainable(
    PRESETS,
    lambda request, work: _train(request.data.project, _requested_training(request, work), work),
    lambda request, work: _seconds(request.data.project, _requested_training(request, work), work),
    steps.read_trained,
    is_resumable=True,
)
