"""Training and suggesting without the window."""

from contextlib import suppress
from functools import partial

from engines.errors import TooLittleToLearn
from engines.keywords.methods import DEFAULT_METHOD, LEARNED_METHOD, METHODS
from engines.keywords.ranker.training_set import LEAST_DOCUMENTS
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.keywords import backlog, suggesting, training
from workbench.operations.keywords.suggesting import SUGGESTION_COUNT
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.keywords.training import TRAINABLE
from workbench.operations.library.corpus import Analysable, Where, analysable_among
from workbench.operations.models import missing_pipelines
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel


def train(
    project: Project, method: str, work: Work, preset: str | None = None, seed: int = 0, where: Where = ()
) -> TrainedModel:
    trainable = TRAINABLE[batch.choice("trainable method", method, TRAINABLE)]
    chosen, wanted = preset or trainable.default_preset, []
    if chosen in trainable.parsing_presets:
        wanted += missing_pipelines(summary.language for summary in Analysable.of(project).summaries)
    if chosen in trainable.presets:
        wanted += suggesting.missing_encoder(project, method, chosen)
    for model in wanted:
        batch.download_if_possible(model, work)
    if trainable.is_resumable:
        seconds = batch.with_models(lambda: training.estimate(project, method, work, preset, seed, where), work)
        batch.say(f"Training takes about {max(1, round(seconds / 60))} min. Ctrl+C stops it, and keeps its place.")
    return batch.with_models(lambda: training.train(project, method, work, preset, seed, where), work)


def suggestions(
    project: Project,
    where: Where,
    work: Work,
    method: str | None = None,
    count: int = SUGGESTION_COUNT,
    seed: int = 0,
    is_in_text_only: bool = False,
) -> Table:
    """A row for each document. A model that is refitted unasked first catches up with the decisions."""
    ids = _prepare(project, where, work, method, seed)
    suggest = partial(suggesting.suggest, project, ids, method, work, count, is_in_text_only=is_in_text_only)
    suggested = batch.with_models(suggest, work)
    rows = (
        {
            "id": id_,
            "keywords": [suggestion.phrase for suggestion in best],
            "chances": [chance and round(chance, 4) for chance in suggested.chances(id_)],
        }
        for id_, best in suggested.by_document.items()
    )
    return Table(("id", "keywords", "chances"), rows)


def apply(project: Project, where: Where, least_chance: float, work: Work, is_dry_run: bool = False) -> Table:
    """Gives the documents every suggestion with at least this chance, as the machine's tags."""
    backlog.require_chance(least_chance)
    ids = _prepare(project, where, work, None, 0)
    chosen = batch.with_models(lambda: backlog.proposals(project, ids, work), work).above(least_chance)
    if not is_dry_run:
        backlog.apply(project, chosen.tags)
    what = "to apply" if is_dry_run else "applied"
    batch.say(f"Tags {what}: {chosen.number:,}, of which about {chosen.right:,} should be right.")
    return Table(("id", "keywords"), ({"id": id_, "keywords": tags} for id_, tags in chosen.tags.items()))


def _prepare(project: Project, where: Where, work: Work, method: str | None, seed: int) -> list[str]:
    """The ids of the documents that can be analysed."""
    if method is not None:
        batch.choice("keyword method", method, METHODS)
    selected, warnings = analysable_among(project, where)
    batch.warn(warnings)
    model = method or LEARNED_METHOD
    is_untrained = not method and len(load_tagset(project).keywords) < LEAST_DOCUMENTS
    fetch_pipelines(project, DEFAULT_METHOD if is_untrained else model, work)
    if model in training.REFITTED and (training.status(project, model).is_behind or training.lacks_meanings(project)):
        with suppress(TooLittleToLearn):
            training.catch_up(project, work, model, seed)
    return [summary.id for summary in selected]


def fetch_pipelines(project: Project, method: str | None, work: Work) -> None:
    languages = [summary.language for summary in Analysable.of(project).summaries]
    for model in suggesting.helpful_pipelines(project, method, languages):
        batch.download_if_possible(model, work)
