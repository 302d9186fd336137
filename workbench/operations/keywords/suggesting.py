"""Suggesting keywords."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engines.cache import versions
from engines.errors import LecternError
from engines.keywords import matching, methods
from engines.keywords.full_names import kinds_of_name
from engines.keywords.listed_tags import unused_labels
from engines.keywords.methods import DEFAULT_METHOD, LEARNED_METHOD, METHODS
from engines.keywords.outline.classifiers import Weights
from engines.keywords.ranker.training_set import PRESETS
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.provenance import Provenance
from engines.text.document import Document, Span
from engines.text.models import PIPELINES, Model, locate
from workbench.operations.keywords import meanings, training
from workbench.operations.keywords.models import described, is_imported, usable_models
from workbench.operations.keywords.outlines import outline_weights
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.keywords.verdicts import all_decided, respellings
from workbench.operations.library.corpus import Analysable, load_documents, require_analysable
from workbench.operations.library.indexing import build_index
from workbench.operations.models import installed_pipelines, missing_pipelines, parse_if_long, required
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

SUGGESTION_COUNT = 10


@dataclass(frozen=True)
class Suggested:
    by_document: Mapping[str, Sequence[Suggestion]]
    provenance: Provenance
    method: str  # the one that answered

    def chances(self, document_id: str) -> list[float | None]:
        """For each suggestion, the probability that the editor takes it, or None if the method can't tell."""
        return [s.score if METHODS[self.method].gives_chances else None for s in self.by_document[document_id]]


@dataclass(frozen=True)
class Sources:
    """What the methods may draw on."""

    project: Project
    analysable: Analysable
    tagset: Tagset
    models: Mapping[str, TrainedModel]
    corrections: Mapping[str, str] = field(default_factory=dict)
    is_in_text_only: bool = False
    waits_for_meanings: bool = False  # or else a document that is not embedded yet is judged by its words

    def available(self) -> list[str]:
        """The methods that need no further training or tags. One may still need a download."""
        return [
            name
            for name, method in METHODS.items()
            if self.models.keys() >= set(method.models) and (self.tagset.tags or not method.uses_tagset)
        ]

    def ready(self) -> list[str]:
        has_encoder = bool(self.analysable.summaries and locate(self.analysable.encoder))
        return [name for name in self.available() if has_encoder or not METHODS[name].uses_encoder]

    def lists(
        self, documents: Sequence[Document], method: str, count: int, rejected: Mapping[str, Sequence[str]], work: Work
    ) -> tuple[list[list[Suggestion]], Knowledge]:
        chosen, analysable, project = METHODS[method], self.analysable, self.project
        self._require(method)
        pipelines = self._pipelines(method, {document.language for document in documents})
        encoder = None
        if chosen.uses_encoder and documents:
            encoder = required(analysable.encoder)
        elif chosen.offers_listed_tags:
            encoder = meanings.encoder_for(project, self.tagset)
            has_learned = any(self.models[name].details.get("embedded") for name in chosen.models)
            if self.waits_for_meanings and (has_learned or unused_labels(self.tagset)):
                meanings.embed(project, documents, self.tagset, work)
        finds_names = chosen.offers_listed_tags and not any(_is_light(self.models[name]) for name in chosen.models)
        knowledge = Knowledge(
            analysable.corpus,
            self.tagset,
            [place for place, id_ in enumerate(analysable.ids) if id_ in self.tagset.keywords],
            {name: model.folder for name, model in self.models.items()},
            pipelines,
            encoder,
            work.device,
            outline_weights(project, analysable, work, keywords=self.tagset.keywords)
            if chosen.uses_outlines
            else Weights(),
            self.corrections,
            installed_pipelines(document.language for document in documents) if finds_names else {},
            self.is_in_text_only,
        )
        parsed = [chosen.parsed_part(d) for d in documents if d.language in pipelines]
        parse_if_long(project, [(document, pipelines[document.language]) for document in parsed], work)
        lists = from_cache(
            lambda: work.run(methods.suggest, method, documents, knowledge, count, rejected, long=len(documents) > 1),
            lambda: build_index(project, analysable, work),
        )
        return lists, knowledge

    def _require(self, method: str) -> None:
        if untrained := [name for name in METHODS[method].models if name not in self.models]:
            raise LecternError(
                f"{METHODS[untrained[0]].title} has not been trained in this project, or its files are missing. Train "
                f"it in the Keywords workspace, or with “lectern keywords train --method {untrained[0]}”."
            )
        if METHODS[method].uses_tagset and not self.tagset.tags:
            raise LecternError(
                "There are no known tags to match yet. Import documents that have keywords, or accept some suggestions."
            )

    def _pipelines(self, method: str, languages: set[str]) -> dict[str, Path]:
        """A trained model can't do without the pipelines that it was trained with."""
        chosen = METHODS[method]
        parsed = {language for name in chosen.models for language in self.models[name].details.get("parsed", ())}
        needed = {language: required(PIPELINES[language]) for language in sorted(languages & parsed & PIPELINES.keys())}
        return needed | (installed_pipelines(languages) if chosen.uses_pipeline else {})


def suggest(
    project: Project,
    ids: Sequence[str],
    method: str | None,
    work: Work,
    count: int = SUGGESTION_COUNT,
    *,
    is_in_text_only: bool = False,
) -> Suggested:
    """Without a method, uses the learned one if it is trained, and else the untrained default. It never refits.

    Leaves out what was rejected. The corpus statistics and the tagset come from the whole project.
    """
    return suggest_for(
        project, load_documents(project, ids), method, work, count, is_in_text_only, waits_for_meanings=True
    )


def suggest_for(
    project: Project,
    documents: Sequence[Document],
    method: str | None,
    work: Work,
    count: int = SUGGESTION_COUNT,
    is_in_text_only: bool = False,
    waits_for_meanings: bool = False,
) -> Suggested:
    """Like `suggest`, for documents that need not be in the project. By default it embeds none of them."""
    for document in documents:
        require_analysable(document)
    if method in training.REFITTED and method not in usable_models(project):
        training.train(project, method, work)
    analysable, decided = Analysable.of(project), all_decided(project)
    tagset, models = load_tagset(project, analysable.summaries), usable_models(project)
    sources = Sources(project, analysable, tagset, models, respellings(project), is_in_text_only, waits_for_meanings)
    method = method or (LEARNED_METHOD if LEARNED_METHOD in sources.models else DEFAULT_METHOD)
    rejected = {document.id: decided[document.id].rejected for document in documents if document.id in decided}
    try:
        lists, knowledge = sources.lists(documents, method, count, rejected, work)
    except LecternError:
        if usable_models(project) == sources.models:
            raise
        # A refit in the background has just replaced the model that was asked.
        return suggest_for(project, documents, method, work, count, is_in_text_only, waits_for_meanings)
    used = [folder.name for folder in (*knowledge.pipelines.values(), knowledge.encoder) if folder]
    used += [described(sources.models[name]) for name in METHODS[method].models]
    provenance = Provenance(
        METHODS[method].title,
        {"models": " and ".join(used) or "none"},
        versions("lectern-workbench", "spacy", "simplemma"),
    )
    return Suggested({document.id: its for document, its in zip(documents, lists, strict=True)}, provenance, method)


def helpful_pipelines(project: Project, method: str | None, languages: Sequence[str]) -> list[Model]:
    """The grammar models and the encoder that would improve this method's suggestions and are not on this computer."""
    method = method or (LEARNED_METHOD if LEARNED_METHOD in usable_models(project) else DEFAULT_METHOD)
    is_helped = METHODS[method].uses_pipeline or training.would_use_new_pipelines(project, method)
    return [*(missing_pipelines(languages) if is_helped else ()), *missing_encoder(project, method)]


def missing_encoder(project: Project, method: str, preset: str | None = None) -> list[Model]:
    """The encoder, if the method would gain from it. `preset` is one that the ranker is about to be trained with."""
    if not METHODS[method].offers_listed_tags:
        return []
    tagset, stored = load_tagset(project), usable_models(project).get(method)
    learns = method == LEARNED_METHOD and not (
        PRESETS[preset].is_light if preset else _is_light(stored) or is_imported(stored)
    )
    encoder = meanings.useful_encoder(project, tagset) if learns or unused_labels(tagset) else None
    return [encoder] if encoder and not locate(encoder) else []


def _is_light(ranker: TrainedModel | None) -> bool:
    return ranker is not None and PRESETS[ranker.details["preset"]].is_light


def proposers(project: Project, document: Document, phrases: Sequence[str], work: Work) -> dict[str, list[str]]:
    """For each phrase, the single methods that have it among their ten.

    Those that would first load an encoder or learn anew are not asked, as the next suggestions would wait for them.
    """
    sources = _sources(project)
    rejected = {id_: decided.rejected for id_, decided in all_decided(project).items() if id_ == document.id}
    single = [
        name
        for name in sources.available()
        if name not in methods.COMBINATIONS and not (METHODS[name].uses_encoder or METHODS[name].uses_outlines)
    ]
    proposed = {
        name: [s.phrase for s in sources.lists([document], name, SUGGESTION_COUNT, rejected, work)[0][0]]
        for name in single
    }
    return work.run(matching.lists_holding, phrases, proposed, document.language)


def name_kinds(project: Project, document: Document, suggestions: Sequence[Suggestion], work: Work) -> dict[str, str]:
    """The suggestions that are a person, a place or an organisation, if the language's pipeline is installed."""
    if not (pipeline := installed_pipelines([document.language]).get(document.language)):
        return {}
    kinds = work.run(kinds_of_name, [s.spans for s in suggestions], document, pipeline, project.cache)
    return {suggestion.phrase: kind for suggestion, kind in zip(suggestions, kinds, strict=True) if kind}


def locate_keywords(document: Document, phrases: Sequence[str], work: Work) -> dict[str, list[Span]]:
    """Where each phrase stands, in any inflection. Those that occur nowhere are left out."""
    return work.run(matching.locate, phrases, document) if phrases else {}


def _sources(project: Project) -> Sources:
    analysable = Analysable.of(project)
    return Sources(project, analysable, load_tagset(project, analysable.summaries), usable_models(project))
