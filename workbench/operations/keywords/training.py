"""Training keyword models, and keeping them up with the decisions. A model is put to use only when it is whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engines.errors import LecternError, TooLittleToLearn
from engines.keywords.methods import LEARNED_METHOD
from engines.keywords.ranker.ranking import RANKER
from engines.keywords.ranker.training_set import PRESETS
from engines.keywords.taggers import presets
from engines.keywords.taggers.presets import TAGGERS
from workbench.operations.keywords import meanings
from workbench.operations.keywords.models import KIND, TrainingRequest, is_imported, usable_models
from workbench.operations.keywords.ranker_training import TRAINABLE_RANKER, to_read
from workbench.operations.keywords.tagger_training import TRAINABLE_TAGGER
from workbench.operations.keywords.training_sets import TrainingData
from workbench.operations.library.corpus import Where, load_documents
from workbench.operations.work import Work
from workbench.project import trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

TRAINABLE = {RANKER: TRAINABLE_RANKER, **dict.fromkeys(TAGGERS, TRAINABLE_TAGGER)}
REFITTED = {name: trainable.refitting for name, trainable in TRAINABLE.items() if trainable.refitting}
# In the background, a large archive is refitted only once this share of its labels is new.
REFIT_SHARE = 0.002
# It is refitted too if it knew less than this share of its articles by meaning.
EMBEDDED_SHARE = 0.9
MOST_WAITING = 1_000  # untagged articles that are embedded ahead


@dataclass(frozen=True)
class RefitStatus:
    tagged: int
    needed: int
    model: TrainedModel | None
    is_refit_due: bool
    is_behind: bool  # by any change at all, however small beside the archive


def train(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> TrainedModel:
    """Learns from the keywords of the documents that match. A resumable training goes on where it was stopped."""
    return TRAINABLE[method].train(training_request(TrainingData.of(project, where), method, work, preset, seed), work)


def estimate(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> float:
    """The seconds that `train` would take."""
    request = training_request(TrainingData.of(project, where), method, work, preset, seed)
    return TRAINABLE[method].estimate(request, work)


def training_request(data: TrainingData, method: str, work: Work, preset: str | None, seed: int) -> TrainingRequest:
    trainable = TRAINABLE[method]
    if preset is None:
        preset = trainable.default_preset or work.run(presets.default_preset, work.device, long=True)
    elif preset not in trainable.presets:
        raise LecternError(f"{method} has no preset “{preset}”. Choose one of: {', '.join(trainable.presets)}.")
    return TrainingRequest(method, data, preset, seed)


def would_use_new_pipelines(project: Project, method: str) -> bool:
    """Whether the method's model would be trained with a grammar model that is installed now."""
    if method not in REFITTED:
        return False
    stored, trainable = usable_models(project).get(method), TRAINABLE[method]
    preset = stored.details["preset"] if stored else trainable.default_preset
    return preset in trainable.parsing_presets and not is_imported(stored)


def status(project: Project, method: str = LEARNED_METHOD) -> RefitStatus:
    """How far one of the `REFITTED` models lags behind the decisions."""
    stored, refitting = trained_models.find(project, KIND, method), REFITTED[method]
    request = _as_last_trained(project, method)
    tagged = len(request.data.tagset.keywords)
    is_behind = is_due = tagged >= refitting.least_documents
    if stored and not stored.is_missing and is_behind:
        details = stored.details
        if is_imported(stored):
            is_behind = is_due = False
        elif details["setting"] == refitting.setting(request):
            is_behind = details["material"] != request.data.identity()
            new_labels = abs(request.data.label_count - details["labels"])
            is_due = is_behind and new_labels >= int(REFIT_SHARE * details["labels"])
            is_due |= "embedded" not in details  # release 1's, which knows only what a text holds
    return RefitStatus(tagged, refitting.least_documents, stored, is_due, is_behind)


def refit(project: Project, work: Work, method: str = LEARNED_METHOD) -> TrainedModel | None:
    """The step for the background. It does nothing unless a refit is due and there is enough to learn from."""
    if not status(project, method).is_refit_due:
        return None
    try:
        return TRAINABLE[method].train(_as_last_trained(project, method)._replace(waits_for_meanings=False), work)
    except TooLittleToLearn:
        return None


def learn_meanings(project: Project, work: Work) -> TrainedModel | None:
    """The step for the background that follows `refit`: embeds what is new, and refits if that is much."""
    request = _as_last_trained(project, RANKER)
    data, is_light = request.data, PRESETS[request.preset].is_light
    if is_light or not meanings.encoder_for(project, data.tagset):
        return None
    read = [summary.id for summary in to_read(data)]
    waiting = [summary.id for summary in data.summaries if summary.id not in data.tagset.keywords][-MOST_WAITING:]
    meanings.embed(project, load_documents(project, list(dict.fromkeys([*read, *waiting]))), data.tagset, work)
    return catch_up(project, work) if lacks_meanings(project) else None


def lacks_meanings(project: Project) -> bool:
    """Whether the ranker was fitted without many embeddings that it could have used."""
    request, stored = _as_last_trained(project, RANKER), usable_models(project).get(RANKER)
    data, is_light = request.data, PRESETS[request.preset].is_light
    if not stored or is_imported(stored) or is_light or not meanings.encoder_for(project, data.tagset):
        return False
    tagged = sum(summary.id in data.tagset.keywords for summary in to_read(data))
    return bool(stored.details.get("embedded", 0) < EMBEDDED_SHARE * tagged)


def catch_up(project: Project, work: Work, method: str = LEARNED_METHOD, seed: int = 0) -> TrainedModel:
    """Fits the model to all decisions so far, with the preset, seed and filter that it was last trained with."""
    return TRAINABLE[method].train(_as_last_trained(project, method, seed), work)


def _as_last_trained(project: Project, method: str, seed: int = 0) -> TrainingRequest:
    stored = trained_models.find(project, KIND, method)
    details: Mapping[str, Any] = stored.details if stored else {}
    data = TrainingData.of(project, [(name, value) for name, value in details.get("where", ())])
    preset = details.get("preset", TRAINABLE[method].default_preset)
    return TrainingRequest(method, data, preset, details.get("seed", seed))
