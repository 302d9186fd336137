"""Training and suggesting without the window."""

from contextlib import suppress

from engines.errors import TooLittleToLearn
from engines.keywords.methods import DEFAULT_METHOD, LEARNED_METHOD, METHODS
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.keywords import suggesting, training
from workbench.operations.keywords.suggesting import SUGGESTION_COUNT
from workbench.operations.keywords.training import TRAINABLE
from workbench.operations.library.corpus import Analysable, Where, analysable_among
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel


def train(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> TrainedModel:
    trainable = TRAINABLE[batch.choice("trainable method", method, TRAINABLE)]
    if (preset or trainable.default_preset) in trainable.parsing_presets:
        fetch_pipelines(project, DEFAULT_METHOD, work)
    if trainable.is_resumable:
        seconds = batch.with_models(lambda: training.estimate(project, method, work, preset, seed, where), work)
        batch.say(f"Training takes about {max(1, round(seconds / 60))} min. Ctrl+C stops it, and keeps its place.")
    return batch.with_models(lambda: training.train(project, method, work, preset, seed, where), work)


def suggestions(
    project: Project, where: Where, work: Work, method: str | None = None, count: int = SUGGESTION_COUNT, seed: int = 0
) -> Table:
    """A row for each document. A model that is refitted unasked first catches up with the decisions."""
    if method is not None:
        batch.choice("keyword method", method, METHODS)
    selected, warnings = analysable_among(project, where)
    batch.warn(warnings)
    fetch_pipelines(project, method, work)
    model = method or LEARNED_METHOD
    if model in training.REFITTED and training.status(project, model).is_behind:
        with suppress(TooLittleToLearn):
            training.catch_up(project, work, model, seed)
    ids = [summary.id for summary in selected]
    suggested = batch.with_models(lambda: suggesting.suggest(project, ids, method, work, count), work)
    rows = ({"id": id_, "keywords": [s.phrase for s in best]} for id_, best in suggested.by_document.items())
    return Table(("id", "keywords"), rows)


def fetch_pipelines(project: Project, method: str | None, work: Work) -> None:
    languages = [summary.language for summary in Analysable.of(project).summaries]
    for pipeline in suggesting.helpful_pipelines(project, method, languages):
        batch.download_if_possible(pipeline, work)
