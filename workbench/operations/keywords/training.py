"""Training keyword models, and keeping the ranker up with the decisions. A model is put to use only when whole."""

import shutil
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engines.cache import digest
from engines.errors import LecternError
from engines.keywords.methods import METHODS
from engines.keywords.ranker import fitting, model, training_set
from engines.keywords.ranker.ranking import RANKER
from engines.keywords.ranker.training_set import FULL, LEAST_DOCUMENTS, TooLittleToLearn
from engines.keywords.taggers import presets, steps
from engines.keywords.taggers.presets import TAGGERS
from engines.keywords.taggers.steps import Epoch, Training
from workbench.operations.keywords.training_sets import TrainingData
from workbench.operations.library.corpus import Analysable, Where, load_documents
from workbench.operations.models import required
from workbench.operations.work import Work
from workbench.project import settings, trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

KIND = "keywords"
UNDER_WAY = "keywords.training.{}"  # the setting that names a tagger's latest training
BEGUN = "keywords.training.{}.begun"  # and what that started from, until it has finished
# In the background, a large archive is refitted only once this share of its labels is new.
REFIT_SHARE = 0.002
# Measured on one core; see docs/methods/keyword-methods.md.
SECONDS_TO_START, SECONDS_A_DOCUMENT, SECONDS_A_CHARACTER, SECONDS_A_PARSE = 5.0, 0.03, 3e-6, 0.06


@dataclass(frozen=True)
class Trainable:
    title: str
    presets: Mapping[str, str]
    is_neural: bool


TRAINABLE = {
    RANKER: Trainable(
        METHODS[RANKER].title, {name: p.title for name, p in training_set.PRESETS.items()}, is_neural=False
    ),
    **{name: Trainable(tagger.title, presets.PRESETS, is_neural=True) for name, tagger in TAGGERS.items()},
}


class TrainingStart(NamedTuple):
    """What a tagger's training started from. A checkpoint fits nothing else."""

    ids: Sequence[str]
    keywords: Mapping[str, Sequence[str]]
    preset: str
    seed: int

    @classmethod
    def of(cls, data: TrainingData, preset: str, seed: int) -> "TrainingStart":
        return cls([summary.id for summary in data.summaries], data.tagset.keywords, preset, seed)


@dataclass(frozen=True)
class RankerStatus:
    tagged: int
    needed: int
    model: TrainedModel | None
    is_refit_due: bool
    is_behind: bool  # by any change at all, however small beside the archive


def trained(project: Project) -> list[TrainedModel]:
    """Each is named after its method."""
    return [stored for stored in trained_models.listed(project, KIND) if stored.name in TRAINABLE]


def usable_models(project: Project) -> dict[str, TrainedModel]:
    return {stored.name: stored for stored in trained(project) if not stored.is_missing}


def described(stored: TrainedModel) -> str:
    details = stored.details
    return f"{stored.name} ({details['preset']}, seed {details['seed']}, trained on {details['documents']} documents)"


def is_settled_without_pipelines(project: Project) -> bool:
    """Whether the ranker in use would take no notice of a newly installed one."""
    stored = usable_models(project).get(RANKER)
    return bool(stored and (stored.details.get("imported") or training_set.PRESETS[stored.details["preset"]].is_light))


def status(project: Project) -> RankerStatus:
    stored = trained_models.find(project, KIND, RANKER)
    data, preset, _, _ = _as_last_trained(project, stored)
    tagged = len(data.tagset.keywords)
    is_behind = is_due = tagged >= LEAST_DOCUMENTS
    if stored and not stored.is_missing and is_behind:
        details = stored.details
        if details.get("imported"):
            is_behind = is_due = False
        elif details["setting"] == _setting(data, preset):
            is_behind = details["material"] != data.identity()
            is_due = is_behind and abs(data.label_count - details["labels"]) >= int(REFIT_SHARE * details["labels"])
    return RankerStatus(tagged, LEAST_DOCUMENTS, stored, is_due, is_behind)


def refit(project: Project, work: Work) -> TrainedModel | None:
    """The step for the background. It does nothing unless a refit is due and there is enough to learn from."""
    try:
        return catch_up(project, work) if status(project).is_refit_due else None
    except TooLittleToLearn:
        return None


def catch_up(project: Project, work: Work, seed: int = 0) -> TrainedModel:
    """Fit the ranker to all decisions so far, with the preset, seed and filter that it was last trained with."""
    return _train_ranker(*_as_last_trained(project, trained_models.find(project, KIND, RANKER), seed), work)


def train(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> TrainedModel:
    """Learns from the keywords of the documents that match. A tagger's stopped training goes on where it was."""
    preset, data = _chosen_preset(method, preset, work), TrainingData.of(project, where)
    if method == RANKER:
        return _train_ranker(data, preset, seed, where, work)
    return _train_tagger(project, _tagger_training(project, method, TrainingStart.of(data, preset, seed), work), work)


def resume(project: Project, method: str, work: Work) -> TrainedModel:
    """A tagger's stopped training, with the keywords that it began with, whatever has been decided since."""
    return _train_tagger(project, _stopped_training(project, method, work), work)


def estimate_rest(project: Project, method: str, work: Work) -> float:
    """The seconds that `resume` would take."""
    return _tagger_seconds(project, _stopped_training(project, method, work), work)


def estimate(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> float:
    """In seconds. For a tagger it times a few steps, and counts only what a stopped training left to do."""
    preset, data = _chosen_preset(method, preset, work), TrainingData.of(project, where)
    if method != RANKER:
        return _tagger_seconds(
            project, _tagger_training(project, method, TrainingStart.of(data, preset, seed), work), work
        )
    training_set.require_documents(len(data.tagset.keywords))
    read, pipelines = data.to_read(), data.pipelines(preset)
    labelled = [summary for summary in read if summary.id in data.tagset.keywords]
    return (
        SECONDS_TO_START
        + SECONDS_A_CHARACTER * sum(summary.characters for summary in read)
        + sum(SECONDS_A_DOCUMENT + SECONDS_A_PARSE * (summary.language in pipelines) for summary in labelled)
    )


def curve(project: Project, method: str) -> list[Epoch]:
    """Of a tagger's latest training, finished or not; else of the one in use. It may be asked during training."""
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


def _chosen_preset(method: str, preset: str | None, work: Work) -> str:
    if preset is None:
        return FULL if method == RANKER else work.run(presets.default_preset, work.device, long=True)
    if preset not in TRAINABLE[method].presets:
        raise LecternError(f"{method} has no preset “{preset}”. Choose one of: {', '.join(TRAINABLE[method].presets)}.")
    return preset


def _as_last_trained(
    project: Project, stored: TrainedModel | None, seed: int = 0
) -> tuple[TrainingData, str, int, Where]:
    details: Mapping[str, Any] = stored.details if stored else {}
    where = [(name, value) for name, value in details.get("where", ())]
    return TrainingData.of(project, where), details.get("preset", FULL), details.get("seed", seed), where


def _setting(data: TrainingData, preset: str) -> str:
    """All that a ranker depends on besides the keywords. A change here is always worth a refit."""
    taggers = {} if training_set.PRESETS[preset].is_light else tagger_folders(data.project)
    folders = [folder.name for folder in taggers.values()]
    return digest(model.REVISION, sorted(data.pipelines(preset)), folders, data.alternatives)


def _train_ranker(data: TrainingData, preset: str, seed: int, where: Where, work: Work) -> TrainedModel:
    project, setting = data.project, _setting(data, preset)
    training_set.require_documents(len(data.tagset.keywords))
    training = data.training_set(preset, tagger_folders(project), seed, work)
    folder = trained_models.folder_for(project, KIND, RANKER, uuid.uuid4().hex)
    fitted = work.run(fitting.fit, training, folder, long=True)
    details = {
        "documents": fitted.documents,
        "preset": preset,
        "seed": seed,
        "where": where,
        "parsed": sorted(training.pipelines),
        "taggers": fitted.taggers,
        "labels": data.label_count,
        "material": data.identity(),
        "setting": setting,
    }
    return trained_models.store(project, KIND, RANKER, folder, details)


def _tagger_training(project: Project, method: str, begun: TrainingStart, work: Work) -> Training:
    if not begun.ids:
        raise LecternError("The project has no documents yet. Import some that have keywords first.")
    pretrained = TAGGERS[method].model(begun.preset, Analysable.of(project).encoder)
    encoder = required(pretrained) if pretrained else None
    documents = load_documents(project, begun.ids)
    return Training(method, begun.preset, documents, begun.keywords, encoder, work.device, begun.seed)


def _stopped_training(project: Project, method: str, work: Work) -> Training:
    if (begun := stopped(project, method)) is None:
        raise LecternError("There is no stopped training to resume. Train anew.")
    return _tagger_training(project, method, begun, work)


def _tagger_seconds(project: Project, training: Training, work: Work) -> float:
    folder = trained_models.folder_for(project, KIND, training.identity())
    return work.run(steps.estimate_seconds, training, folder, long=True)


def _train_tagger(project: Project, training: Training, work: Work) -> TrainedModel:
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
    """The checkpoint of an abandoned training can't be resumed once another starts, and may be large."""
    earlier = _under_way(project, method)
    if earlier and earlier not in (folder, *(stored.folder for stored in trained_models.listed(project))):
        shutil.rmtree(earlier, ignore_errors=True)
    with project.writing() as db:
        settings.store(db, {UNDER_WAY.format(method): folder.name})
