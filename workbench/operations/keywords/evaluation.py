"""The paper's table on the project's own documents, each scored by models that never saw its keywords."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.cache import digest
from engines.errors import LecternError, TooLittleToLearn
from engines.keywords import scoring
from engines.keywords.methods import METHODS
from engines.keywords.taggers.steps import read_trained
from workbench.operations.keywords.models import KIND, is_imported, usable_models
from workbench.operations.keywords.suggesting import Sources
from workbench.operations.keywords.tagger_training import tagger_folders
from workbench.operations.keywords.training import REFITTED, training_request
from workbench.operations.keywords.training_sets import TrainingData
from workbench.operations.library.corpus import Analysable, Where, load_documents
from workbench.operations.library.filters import matching
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

COLUMNS = ("method", *scoring.MEASURES)
IMPORTED = "The {} was imported, and is scored as it is. It may have been trained on these documents."
HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 500


@dataclass(frozen=True)
class Evaluation:
    rows: list[dict[str, Any]]
    documents: int  # how many were scored
    notes: list[str]


def evaluate(
    project: Project,
    work: Work,
    where: Where = (),
    methods: Sequence[str] = (),
    seed: int = 0,
    is_every_tag: bool = False,
) -> Evaluation:
    """Holds out the tagged documents that match, or else a fifth. The models in use stay as they are.

    The tagset and the quickly refitted models are made anew from the other documents. A tagger is not trained
    again, so only documents that it was not trained on are held out.
    """
    everything, notes = TrainingData.of(project), list[str]()
    ids = _held_out(everything, where, methods, seed, notes)
    documents = load_documents(project, ids)
    golds = work.run(scoring.counted_in_each, documents, everything.tagset.keywords, is_every_tag, long=True)
    if not any(golds):
        raise LecternError(
            "None of the held-out documents' keywords occurs in its text, and only those can be found. Evaluate on "
            "documents with keywords that their texts use."
        )
    rest, models = TrainingData.of(project, without=ids), usable_models(project)
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in methods or REFITTED if name in REFITTED]:
            if is_imported(models.get(name)):
                notes.append(IMPORTED.format(name))
                continue
            try:
                models[name] = _fitted_anew(rest, name, models.pop(name, None), Path(folder, name), seed, work)
            except TooLittleToLearn as error:
                if methods:
                    raise
                notes.append(f"The {name} is left out, as too little remains beside the held-out documents. {error}")
        sources = Sources(
            project, Analysable.of(project), rest.tagset, models, {}, not is_every_tag, waits_for_meanings=True
        )
        rows = []
        for method in methods or sources.ready():
            lists, _ = sources.lists(documents, method, max(scoring.CUTS), {}, work)
            outcomes = [
                (gold, [suggestion.phrase for suggestion in its], document.language)
                for gold, its, document in zip(golds, lists, documents, strict=True)
            ]
            rows.append({"method": method, **work.run(scoring.scores, outcomes, long=True)})
    return Evaluation(rows, sum(map(bool, golds)), notes)


def _held_out(data: TrainingData, where: Where, methods: Sequence[str], seed: int, notes: list[str]) -> list[str]:
    tagged = [
        summary.id for summary in matching(data.project, data.summaries, where) if summary.id in data.tagset.keywords
    ]
    if not tagged:
        raise LecternError(
            "There are no documents with keywords to evaluate on. Import tagged documents, accept some suggestions, "
            "or widen the filter."
        )
    taggers = [
        read_trained(folder)
        for name, folder in tagger_folders(data.project).items()
        if not methods or any(name in METHODS[method].models for method in methods)
    ]
    seen = {id_ for tagger in taggers for id_ in tagger.trained_on}
    unseen = [id_ for id_ in tagged if id_ not in seen]
    if not unseen:
        raise LecternError(
            "A tagger was trained on each of these documents. Evaluate on others, or train it again without them."
        )
    if not where:
        # With a tagger, hold out only half of its unseen documents. The ranker learns its weight from the others.
        most = min(MOST_HELD_OUT, HELD_OUT_SHARE * len(tagged), len(unseen) / 2 if taggers else len(unseen))
        unseen = sorted(unseen, key=lambda id_: digest(KIND, seed, id_))[: max(1, round(most))]
    elif len(unseen) < len(tagged):
        notes.append(f"Left out, as a tagger was trained on them: {len(tagged) - len(unseen)} of the documents.")
    if any(set(tagger.held_out) & set(unseen) for tagger in taggers):
        notes.append("Some of these documents served to choose a tagger's best epoch, which flatters it a little.")
    return unseen


def _fitted_anew(
    rest: TrainingData, method: str, in_use: TrainedModel | None, folder: Path, seed: int, work: Work
) -> TrainedModel:
    request = training_request(rest, method, work, in_use.details["preset"] if in_use else None, seed)
    return TrainedModel(KIND, method, folder, REFITTED[method].fit(request, folder, work), "")
