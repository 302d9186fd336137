"""Finding the passages where a concept is present."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engines.concepts import search
from engines.concepts.hits import Hit
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import TopicSettings
from engines.errors import LecternError
from engines.provenance import Provenance
from engines.text.document import one_line
from engines.text.models import PIPELINES
from engines.text.words import WORD
from workbench.operations.corpus import Analysable, load_documents
from workbench.operations.models import required
from workbench.operations.work import Work, from_cache
from workbench.project import documents
from workbench.project.file import Project


@dataclass(frozen=True)
class ConceptSettings:
    method: str = DEFAULT_METHOD
    topics: int | None = None
    seed: int = 0
    word_classes: bool = False


@dataclass(frozen=True)
class Found:
    hits: list[Hit]  # best first
    searched: int  # passages
    forms: frozenset[str]  # the folded forms of the query's words, for marking them
    warnings: list[str]
    provenance: Provenance


def find(
    project: Project,
    query: str,
    settings: ConceptSettings,
    work: Work,
    within: Collection[str] | None = None,
    absent_too: bool = False,
) -> Found:
    """Topics are learnt from the whole project; `within` only limits which documents' passages are listed."""
    if not holds_word(query):
        raise no_word_in(query)
    analysable = Analysable.of(project)
    if not analysable.summaries:
        raise LecternError("The project has no texts that can be searched. Import some first.")
    corpus, ids, method = analysable.corpus, analysable.ids, settings.method
    tagged = sorted({s.language for s in analysable.summaries} & PIPELINES.keys()) if settings.word_classes else []
    pipelines = {language: required(PIPELINES[language]) for language in tagged if METHODS[method].trainer}
    topic_settings = TopicSettings(settings.topics, settings.seed, pipelines)
    scores = from_cache(
        lambda: work.run(search.score_passages, corpus, one_line(query), method, topic_settings),
        lambda: work.run(search.prepare, corpus, load_documents(project, ids), method, topic_settings, long=True),
    )
    wanted = set(ids if within is None else within)
    is_searched = np.array([id_ in wanted for id_ in ids])[scores.document]
    order = np.argsort(-scores.score, kind="stable")
    listed = order[(is_searched if absent_too else is_searched & scores.present)[order]]
    hits = _hits(project, ids, scores, listed.tolist())
    return Found(hits, int(is_searched.sum()), scores.forms, scores.warnings, scores.provenance)


def holds_word(query: str) -> bool:
    return bool(WORD.search(query))


def no_word_in(query: str) -> LecternError:
    return LecternError(f"“{query}” holds no word to look for. Name the concept in a word or a phrase.")


def _hits(project: Project, ids: list[str], scores: search.Scores, listed: list[int]) -> list[Hit]:
    holding = [ids[place] for place in np.unique(scores.document[listed])]
    with project.reading() as db:
        loaded = {document.id: (document, document.sections()) for document in documents.load(db, holding)}
        block_ids = documents.block_ids(db, holding)
    hits = []
    for passage in listed:
        id_, position = ids[scores.document[passage]], scores.position[passage]
        document, sections = loaded[id_]
        block = document.blocks[position]
        hits.append(
            Hit(
                id_,
                block_ids[id_][position],
                document.title,
                document.author,
                sections[position],
                (block.start, block.end),
                document.text_of(block),
                float(scores.score[passage]),
                bool(scores.present[passage]),
                bool(scores.explicit[passage]),
            )
        )
    return hits
