"""The passages of a project, in the order in which the engines number them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sqlite_utils import Database

from engines.arrays import Flags, Integers
from engines.citations.sources import Source
from engines.concepts.concept import Passage
from engines.errors import LecternError
from engines.text.document import Document, as_texts
from engines.text.old_spellings import is_old_date
from workbench.operations.library.corpus import Analysable, analysable_among, analysable_in
from workbench.operations.notes.citing import sources_in
from workbench.project import documents
from workbench.project.file import Project
from workbench.project.memo import memo


@dataclass(frozen=True)
class CorpusPassages:
    project: Project
    analysable: Analysable
    sources: Mapping[str, Source]  # by document id
    passages: Sequence[Passage]
    places: Mapping[str, int]  # by passage id
    passage_counts: Sequence[int]  # for each document

    @cached_property
    def documents(self) -> list[Document]:
        return [source.document for source in self.sources.values()]

    @cached_property
    def document_places(self) -> Integers:
        """For each passage."""
        return np.repeat(np.arange(len(self.sources)), self.passage_counts)

    @cached_property
    def old_documents(self) -> tuple[int, ...]:
        """The places of those whose year is before their language's spelling was settled."""
        return tuple(n for n, document in enumerate(self.documents) if is_old_date(_year(document), document.language))

    def in_documents(self, ids: Collection[str]) -> Flags:
        """For each passage, whether it is in one of these documents."""
        return np.repeat([document.id in ids for document in self.documents], self.passage_counts)

    def places_of(self, passage_ids: Iterable[str]) -> Integers:
        """The places of those passages that are still in the corpus."""
        return np.array([self.places[id_] for id_ in passage_ids if id_ in self.places], int)


def passages_of(project: Project) -> CorpusPassages:
    """Read once for each state of the corpus, since every query needs it."""
    with project.reading() as db:
        analysable = analysable_in(db, project)
        corpus = _read(db, project, analysable)
    if not analysable.summaries:
        raise LecternError(" ".join(analysable_among(project, ())[1]))
    if not corpus.passages:
        raise LecternError("Every section is excluded, so there is nothing to search. Include one again.")
    return corpus


def _year(document: Document) -> str:
    return ", ".join(as_texts(document.metadata.get("year") or document.metadata.get("date", [])))


@memo(*documents.CORPUS)
def _read(db: Database, project: Project, analysable: Analysable) -> CorpusPassages:
    sources, block_ids = sources_in(db, analysable.ids), documents.block_ids(db, analysable.ids)
    passages, ends = [], [0]
    for document in (source.document for source in sources.values()):
        author = document.author
        year = _year(document)
        for block, id_, section in zip(document.blocks, block_ids[document.id], document.section_titles(), strict=True):
            if block.is_passage:
                span, text = (block.start, block.end), document.text_of(block)
                # A section that someone else added to a work does not take the work's year.
                credit = (block.author, "") if block.author else (author, year)
                passages.append(Passage(id_, document.id, document.title, *credit, section, span, text))
        ends.append(len(passages))
    places = {passage.id: place for place, passage in enumerate(passages)}
    return CorpusPassages(project, analysable, sources, passages, places, np.diff(ends).tolist())
