"""Changing the corpus after import: editing metadata, removing documents, and finding exact duplicates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import starmap

from engines.cache import digest
from engines.errors import LecternError
from engines.progress import tracked
from engines.readers.records import BODY_FIELDS
from engines.text.document import Summary, as_texts, batches, field_name, one_line
from engines.text.languages import language_code
from workbench.operations.library.corpus import list_documents, no_such_document
from workbench.operations.work import Work
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import METADATA, REMOVAL

READ_AT_ONCE = 2_000_000


def editable_fields(summary: Summary) -> dict[str, str]:
    return {name: "; ".join(summary.values(name)) for name in (*documents.EDITABLE_FIELDS, *summary.metadata)}


def edit_metadata(project: Project, ids: Sequence[str], values: Mapping[str, str]) -> None:
    """Set these fields in each of the documents, as one action. An empty value takes a field away."""
    edit_each(project, dict.fromkeys(ids, values))


def edit_each(project: Project, values: Mapping[str, Mapping[str, str]]) -> None:
    """As `edit_metadata`, with each document's own values."""
    checked = cache(_checked)
    with project.writing() as db:
        known = {summary.id: summary for summary in documents.summaries(db)}
        for id_, its in values.items():
            if id_ not in known:
                raise no_such_document(id_)
            for name, value in starmap(checked, its.items()):
                if as_texts(value or []) != known[id_].values(name):
                    decisions.record(db, METADATA, id_, name, value)


def remove(project: Project, ids: Sequence[str]) -> None:
    """The documents and all decisions on them stay in the file, so that this can be undone."""
    with project.writing() as db:
        for id_ in ids:
            if documents.exists(db, id_):
                decisions.record(db, REMOVAL, id_, "", True)


def removed(project: Project) -> list[Summary]:
    with project.reading() as db:
        return documents.summaries(db, removed=True)


def bring_back(project: Project, ids: Sequence[str]) -> None:
    with project.writing() as db:
        for id_ in ids:
            documents.bring_back(db, id_)


def duplicates(project: Project, work: Work) -> list[list[Summary]]:
    """Groups of documents that have the same text, whatever their titles. Each group is in the order of import."""
    summaries = list_documents(project)
    by_text = defaultdict(list)
    runs = list(batches([summary.characters for summary in summaries], READ_AT_ONCE))
    for run in tracked(runs, "Comparing texts", work.progress):
        with project.reading() as db:
            loaded = documents.load(db, [summary.id for summary in summaries[run]], edited=False)
        for summary, document in zip(summaries[run], loaded, strict=True):
            by_text[digest(document.body)].append(summary)
    return [group for group in by_text.values() if len(group) > 1]


def _checked(typed_name: str, typed_value: str) -> tuple[str, str]:
    name, value = field_name(typed_name), one_line(typed_value)
    if not name:
        raise LecternError("A field has no name. Give it one, such as “author”.")
    if name in ("id", "keywords", *BODY_FIELDS):
        raise LecternError(f"“{name}” is not a field that can be edited here. Choose another name.")
    if name in documents.EDITABLE_FIELDS and not value:
        raise LecternError(f"A document needs a {name}. Type one.")
    return name, language_code(value) if name == "language" else value
