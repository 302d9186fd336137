"""The corpus's concepts and topics, for a reader who has no query yet."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from engines.concepts import topic_list
from engines.concepts.concept import Topic
from engines.concepts.methods import METHODS
from engines.concepts.subject_index import IndexEntry, subject_index
from workbench.operations.concepts.finding import ConceptSettings, prepared, topic_settings
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.library.indexing import build_index
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project


class Index(NamedTuple):
    corpus: CorpusPassages
    entries: Sequence[IndexEntry]


def index_of(project: Project, within: Collection[str], work: Work) -> Index:
    """The concepts of these documents, the weightiest first. Names of people and places are left out."""
    corpus = passages_of(project)
    arguments = corpus.analysable.corpus, corpus.in_documents(within), corpus.document_places
    entries = from_cache(
        lambda: work.run(subject_index, *arguments), lambda: build_index(project, corpus.analysable, work)
    )
    names = {entry.name for entry in entries if _is_a_name(entry, corpus)}
    kept = (entry for entry in entries if entry.name not in names)
    return Index(corpus, [entry._replace(related=[one for one in entry.related if one not in names]) for entry in kept])


def _is_a_name(entry: IndexEntry, corpus: CorpusPassages) -> bool:
    """It is written with a capital, and never without."""
    texts = [corpus.documents[place].text for place in np.array(entry.documents)[np.argsort(entry.counts)[::-1][:20]]]
    return any(
        not any(f" {word}" in text for text in texts) and any(word.capitalize() in text for text in texts)
        for word in entry.name.split()
    )


def topics_of(project: Project, settings: ConceptSettings, within: Collection[str] | None, work: Work) -> list[Topic]:
    """Those of the method's model that these documents have."""
    corpus = passages_of(project)
    if not (trainer := METHODS[settings.method].trainer):
        return []
    is_listed = np.ones(len(corpus.passages), bool) if within is None else corpus.in_documents(within)
    arguments = corpus.analysable.corpus, trainer, topic_settings(corpus, settings), is_listed
    return prepared(corpus, settings, work, lambda: work.run(topic_list.list_topics, *arguments))
