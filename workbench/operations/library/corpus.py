"""Listing, filtering, searching and reading the documents of a project."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlite_utils import Database

from engines.errors import LecternError
from engines.text import japanese
from engines.text.conditions import Where as Where
from engines.text.document import Document, Summary, one_line
from engines.text.index import Corpus
from engines.text.languages import why_unanalysable
from engines.text.models import Model, encoder_for
from engines.text.sections import Attribution, attributed
from workbench.operations.library.filters import matching
from workbench.operations.library.list_search import ids_containing
from workbench.operations.library.sections import attributions
from workbench.project import documents
from workbench.project.file import Project
from workbench.project.memo import memo


def list_documents(project: Project, where: Where = (), search: str = "") -> list[Summary]:
    """The documents in the order of import. `search` keeps those that hold all its words, by their search keys."""
    with project.reading() as db:
        everything = documents.summaries(db)
    listed = matching(project, everything, where)
    if words := one_line(search).split():
        found = ids_containing(project, listed, words)
        listed = [summary for summary in listed if summary.id in found]
    return listed


def load_documents(project: Project, ids: Sequence[str], as_imported: bool = False) -> list[Document]:
    """The documents, with their excluded and credited sections marked unless `as_imported`."""
    with project.reading() as db:
        loaded = documents.load(db, ids) if as_imported else attributed_documents(db, ids)
    if missing := set(ids) - {document.id for document in loaded}:
        raise no_such_document(min(missing))
    return loaded


def attributed_documents(db: Database, ids: Sequence[str]) -> list[Document]:
    decided = attributions(db)
    return [attributed(document, decided.get(document.id, {})) for document in documents.load(db, ids)]


def no_such_document(document_id: str) -> LecternError:
    return LecternError(f"The project has no document “{document_id}”. “lectern documents” lists the ids.")


def field_values(summaries: Sequence[Summary]) -> dict[str, Counter[str]]:
    """For each field that can be filtered on, its values and the number of documents that have each."""
    values: dict[str, list[str]] = defaultdict(list)
    for summary in summaries:
        for name in (*summary.metadata, "language"):
            values[name] += set(summary.values(name))
    return {name: Counter(of_field) for name, of_field in values.items()}


@dataclass(frozen=True, eq=False)
class Analysable:
    """The documents whose words Lectern can find, as the engines know them."""

    summaries: list[Summary]
    fingerprints: list[str]  # of all that the analysis of each depends on
    corpus: Corpus
    attributions: dict[str, dict[str, Attribution]]

    @classmethod
    def of(cls, project: Project) -> "Analysable":
        """Returns the same object until the corpus changes."""
        with project.reading() as db:
            return analysable_in(db, project)

    @property
    def ids(self) -> list[str]:
        return [summary.id for summary in self.summaries]

    @cached_property
    def encoder(self) -> Model:
        english = sum(summary.characters for summary in self.summaries if summary.language == "en")
        return encoder_for(english / sum(summary.characters for summary in self.summaries))


def analysable_in(db: Database, project: Project) -> Analysable:
    return _analysable(db, project, japanese.is_installed())


@memo(*documents.CORPUS)
def _analysable(db: Database, project: Project, _has_japanese: bool) -> Analysable:
    summaries = [summary for summary in documents.summaries(db) if not why_unanalysable(summary.language)]
    decided = attributions(db)
    excluded = {id_: sorted(s for s, a in sections.items() if a.excluded) for id_, sections in decided.items()}
    fingerprints = [" ".join([summary.fingerprint, *excluded.get(summary.id, ())]) for summary in summaries]
    return Analysable(summaries, fingerprints, Corpus.of(project.cache, fingerprints), decided)


def analysable_among(project: Project, where: Where) -> tuple[list[Summary], list[str]]:
    """The matching documents that can be analysed, and warnings about the rest."""
    everything = list_documents(project)
    if not everything:
        raise LecternError("The project has no documents yet. Import some first.")
    selected = matching(project, everything, where)
    warnings = [] if selected else ["No document matches the filter."]
    warnings += unanalysable_warnings(selected)
    return [summary for summary in selected if not why_unanalysable(summary.language)], warnings


def some_analysable_among(project: Project, where: Where) -> tuple[list[Summary], list[str]]:
    """Like `analysable_among`, but raises LecternError if no document is left."""
    selected, warnings = analysable_among(project, where)
    if not selected:
        raise LecternError(" ".join(warnings))
    return selected, warnings


def unanalysable_warnings(texts: Sequence[Summary | Document]) -> list[str]:
    return list(filter(None, map(why_unanalysable, sorted({text.language for text in texts}))))


def require_analysable(document: Document) -> None:
    if reason := why_unanalysable(document.language):
        raise LecternError(reason)
