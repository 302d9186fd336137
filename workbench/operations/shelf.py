"""The passages of a project, in the order in which the engines number them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engines.cache import digest
from engines.concepts.concept import Passage
from engines.errors import LecternError
from engines.text.document import Document, as_texts
from workbench.operations.corpus import Analysable, analysable_among, load_documents
from workbench.project import documents
from workbench.project.file import Project


@dataclass(frozen=True)
class Shelf:
    analysable: Analysable
    documents: Sequence[Document]
    passages: Sequence[Passage]
    places: Mapping[str, int]  # by passage id


@dataclass(frozen=True)
class _State:
    project: Project
    key: str
    analysable: Analysable = field(compare=False)


def shelf_of(project: Project) -> Shelf:
    """Read once for each state of the corpus, since every query needs it."""
    analysable = Analysable.of(project)
    if not analysable.summaries:
        raise LecternError(" ".join(analysable_among(project, ())[1]))
    described = [(summary.id, summary.title, summary.metadata) for summary in analysable.summaries]
    shelf = _read(_State(project, digest(analysable.corpus.key, analysable.attributions, described), analysable))
    if not shelf.passages:
        raise LecternError("Every section is excluded, so there is nothing to search. Include one again.")
    return shelf


@lru_cache(1)
def _read(state: _State) -> Shelf:
    loaded = load_documents(state.project, state.analysable.ids)
    with state.project.reading() as db:
        block_ids = documents.block_ids(db, state.analysable.ids)
    passages = []
    for document in loaded:
        author = document.author
        year = ", ".join(as_texts(document.metadata.get("year") or document.metadata.get("date", [])))
        for block, id_, section in zip(document.blocks, block_ids[document.id], document.section_titles(), strict=True):
            if block.is_passage:
                span, text = (block.start, block.end), document.text_of(block)
                # The work's year is not that of what someone else added to it.
                credit = (block.author, "") if block.author else (author, year)
                passages.append(Passage(id_, document.id, document.title, *credit, section, span, text))
    return Shelf(state.analysable, loaded, passages, {passage.id: place for place, passage in enumerate(passages)})
