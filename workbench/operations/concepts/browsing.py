"""The corpus's concepts and topics, for a reader who has no query yet."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from engines.concepts import topic_list
from engines.concepts.concept import Concept, Passage, Topic
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.subject_index import IndexEntry, subject_index
from engines.errors import LecternError
from workbench.operations.concepts.comparing import definitions_among
from workbench.operations.concepts.finding import ConceptSettings, Found, find, prepared, topic_settings
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.concepts.works import Works
from workbench.operations.library.indexing import build_index
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

FIRST_PASSAGES = 10
# To tell a name from a concept, so many of the works that have it most are looked at.
WORKS_LOOKED_AT = 20
# The one name that an index of concepts needs.
GOD = frozenset({"god", "dieu", "dios", "dio", "deus", "бог"})


class Index(NamedTuple):
    corpus: CorpusPassages
    works: Works
    entries: Sequence[IndexEntry]


def index_of(project: Project, within: Collection[str], work: Work) -> Index:
    """The concepts of these documents, the weightiest first. Names of people and places are left out."""
    corpus = passages_of(project)
    arguments = corpus.analysable.corpus, corpus.in_documents(within), corpus.document_places
    entries = from_cache(
        lambda: work.run(subject_index, *arguments), lambda: build_index(project, corpus.analysable, work)
    )
    names = {entry.name: _as_written(entry, corpus) for entry in entries if not _is_a_name(entry, corpus)}
    kept = [
        entry._replace(name=names[entry.name], related=[names[one] for one in entry.related if one in names])
        for entry in entries
        if entry.name in names
    ]
    return Index(corpus, Works(corpus, within), kept)


def _as_written(entry: IndexEntry, corpus: CorpusPassages) -> str:
    """With the hyphen of "sense-data", and the capital of "God"."""
    text = " ".join(corpus.passages[place].text for place in entry.samples).lower()
    name = max(entry.name, entry.name.replace(" ", "-"), key=text.count)
    return " ".join(word.capitalize() if word in GOD else word for word in name.split())


def _is_a_name(entry: IndexEntry, corpus: CorpusPassages) -> bool:
    """It is written with a capital, and never without."""
    places = np.array(entry.documents)[np.argsort(entry.counts)[::-1][:WORKS_LOOKED_AT]]
    texts = [corpus.documents[place].text for place in places]
    return any(
        not any(f" {word}" in text for text in texts) and any(_has_capital(word, text) for text in texts)
        for word in set(entry.name.split()) - GOD
    )


def _has_capital(word: str, text: str) -> bool:
    """Within a sentence. A heading's capitals say nothing."""
    in_a_sentence = re.finditer(re.escape(f" {word.capitalize()}") + r"(?=[^\n]*?[.,;!?])", text)
    return any(text[found.start() - 1].islower() for found in in_a_sentence)


def topic_index(project: Project, settings: ConceptSettings, within: Collection[str], work: Work) -> Index:
    """The topics that these documents have, by the method's model or, if it has none, by the usual one."""
    corpus = passages_of(project)
    settings = settings if METHODS[settings.method].trainer else ConceptSettings(DEFAULT_METHOD)
    model = METHODS[settings.method].trainer, topic_settings(corpus, settings)
    arguments = corpus.analysable.corpus, *model, corpus.in_documents(within), corpus.document_places
    entries = prepared(corpus, settings, work, lambda: work.run(topic_list.topic_index, *arguments))
    return Index(corpus, Works(corpus, within), entries)


def first_passages(project: Project, name: str, within: Collection[str], work: Work) -> tuple[Found, list[int]]:
    """A taste of a concept, from its words alone, so that it needs no topics. Its definitions come first."""
    found = find(project, Concept(name, (name,)), ConceptSettings("keyword"), work, as_judged=False)
    places = found.places(within)
    listed = dict.fromkeys([*definitions_among(found, places), *places[:FIRST_PASSAGES].tolist()])
    return found, list(listed)[:FIRST_PASSAGES]


def passage_at(project: Project, document_id: str, offset: int) -> Passage:
    """The one that holds the offset or, if that is in a heading, the next."""
    for passage in passages_of(project).passages:
        if passage.document == document_id and offset < passage.span[1]:
            return passage
    raise LecternError("These words are in no passage that Lectern searches.")


def topics_of(project: Project, settings: ConceptSettings, work: Work) -> list[Topic]:
    """All those of the method's model."""
    corpus = passages_of(project)
    if not (trainer := METHODS[settings.method].trainer):
        return []
    arguments = corpus.analysable.corpus, trainer, topic_settings(corpus, settings)
    return prepared(corpus, settings, work, lambda: work.run(topic_list.list_topics, *arguments))
