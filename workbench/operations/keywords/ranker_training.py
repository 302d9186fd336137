"""Training the ranker."""

import uuid
from itertools import accumulate
from pathlib import Path
from typing import Any

from engines.cache import digest
from engines.keywords.ranker import fitting, model
from engines.keywords.ranker.reading import opening_of
from engines.keywords.ranker.training_set import LEAST_DOCUMENTS, PRESETS, STANDARD, TrainingSet, require_documents
from engines.text.document import Summary
from workbench.operations.keywords import meanings
from workbench.operations.keywords.models import KIND, Refitting, Trainable, TrainingRequest
from workbench.operations.keywords.tagger_training import tagger_folders
from workbench.operations.keywords.training_sets import TrainingData
from workbench.operations.library.corpus import load_documents
from workbench.operations.models import installed_pipelines, parse_if_long
from workbench.operations.work import Work
from workbench.project import trained_models
from workbench.project.trained_models import TrainedModel

# The ranker learns to rank from the latest documents up to these limits. Of the others it takes only words and tags.
MOST_DOCUMENTS, MOST_CHARACTERS = 4_000, 16_000_000
# Measured on one core; see docs/methods/keyword-methods.md.
SECONDS_TO_START, SECONDS_A_DOCUMENT, SECONDS_A_CHARACTER, SECONDS_A_PARSE = 5.0, 0.03, 3e-6, 0.06


def _train(request: TrainingRequest, work: Work) -> TrainedModel:
    project = request.data.project
    folder = trained_models.folder_for(project, KIND, request.method, uuid.uuid4().hex)
    return trained_models.store(project, KIND, request.method, folder, _fit(request, folder, work))


def _fit(request: TrainingRequest, folder: Path, work: Work) -> dict[str, Any]:
    data, setting = request.data, _setting(request)
    require_documents(len(data.tagset.keywords))
    training = _training_set(request, work)
    fitted = work.run(fitting.fit, training, folder, long=True)
    return {
        "documents": fitted.documents,
        "preset": request.preset,
        "seed": request.seed,
        "where": data.where,
        "parsed": sorted(training.pipelines),
        "taggers": fitted.taggers,
        "labels": data.label_count,
        "material": data.identity(),
        "setting": setting,
        "embedded": fitted.embedded,
    }


def _estimate(request: TrainingRequest, work: Work) -> float:
    keywords = request.data.tagset.keywords
    require_documents(len(keywords))
    read, pipelines = to_read(request.data), _pipelines(request)
    tagged = [summary for summary in read if summary.id in keywords]
    return (
        SECONDS_TO_START
        + SECONDS_A_CHARACTER * sum(summary.characters for summary in read)
        + SECONDS_A_DOCUMENT * len(tagged)
        + SECONDS_A_PARSE * sum(summary.language in pipelines for summary in tagged)
    )


def _setting(request: TrainingRequest) -> str:
    taggers = [folder.name for folder in _taggers(request).values()]
    return digest(model.REVISION, sorted(_pipelines(request)), taggers, request.data.alternatives)


def _training_set(request: TrainingRequest, work: Work) -> TrainingSet:
    data, pipelines = request.data, _pipelines(request)
    documents = load_documents(data.project, [summary.id for summary in to_read(data)])
    labelled = {summary.id for summary in data.labelled}
    parsed = [document for document in documents if document.id in labelled and document.language in pipelines]
    parse_if_long(data.project, [(opening_of(document), pipelines[document.language]) for document in parsed], work)
    read, is_light = {document.id for document in documents}, PRESETS[request.preset].is_light
    further = [summary.id for summary in data.labelled if summary.id in data.tagset.keywords and summary.id not in read]
    if request.waits_for_meanings and not is_light:
        meanings.embed(data.project, [d for d in documents if d.id in labelled], data.tagset, work)
    return TrainingSet(
        documents,
        data.tagset.keywords,
        data.project.cache,
        data.rejected,
        data.complete,
        data.alternatives,
        pipelines,
        _taggers(request),
        request.preset,
        work.device,
        request.seed,
        load_documents(data.project, further),
        None if is_light else meanings.encoder_for(data.project, data.tagset),
    )


def to_read(data: TrainingData) -> list[Summary]:
    """The documents within the limits, preferring those decided here, then the archive, then the untagged."""
    labelled = {summary.id for summary in data.labelled}
    decided_here = data.accepted | data.rejected.keys()
    ordered = sorted(data.summaries, key=lambda s: (s.id in decided_here, s.id in labelled))[::-1]
    before = accumulate((summary.characters for summary in ordered), initial=0)
    kept = {s.id for s, size in zip(ordered[:MOST_DOCUMENTS], before, strict=False) if size < MOST_CHARACTERS}
    return [summary for summary in data.summaries if summary.id in kept]


def _pipelines(request: TrainingRequest) -> dict[str, Path]:
    if not PRESETS[request.preset].parses:
        return {}
    return installed_pipelines(summary.language for summary in request.data.labelled)


def _taggers(request: TrainingRequest) -> dict[str, Path]:
    return {} if PRESETS[request.preset].is_light else tagger_folders(request.data.project)


TRAINABLE_RANKER = Trainable(
    {name: preset.title for name, preset in PRESETS.items()},
    _train,
    _estimate,
    model.load,
    default_preset=STANDARD,
    parsing_presets=[name for name, preset in PRESETS.items() if preset.parses],
    refitting=Refitting(LEAST_DOCUMENTS, _fit, _setting),
)
