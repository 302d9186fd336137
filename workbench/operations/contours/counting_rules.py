"""What a reader decides about counting: word lists, what is left out, and sentence breaks."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from engines.contours.units import Counting, Rules
from engines.contours.word_lists import LoadedLists, read_entries
from engines.errors import LecternError
from engines.readers.source import Source
from engines.text.document import Document
from engines.text.models import pipeline_for
from engines.text.parsing import Breaks
from workbench.project import decisions
from workbench.project.file import Project

LIST, LEFT_OUT, BREAK = KINDS = ("word-list", "left-out", "sentence-break")


def left_out_kinds(project: Project) -> list[str]:
    with project.reading() as db:
        return [decision.subject for decision in decisions.standing(db, LEFT_OUT)]


def rules_for(project: Project, documents: Sequence[Document], left_out: Sequence[str] = ()) -> list[Rules]:
    """The counting rules, with each language's pipeline if installed. `left_out` adds to the project's own choice."""
    corrections: dict[str, dict[int, bool]] = defaultdict(dict)
    with project.reading() as db:
        lists = LoadedLists({decision.subject: decision.value["entries"] for decision in decisions.standing(db, LIST)})
        for decision in decisions.standing(db, BREAK):
            corrections[decision.subject][int(decision.item)] = decision.value
    kinds = sorted({*left_out_kinds(project), *left_out})
    pipelines = {language: pipeline_for(language) for language in {document.language for document in documents}}

    def breaks(document: Document) -> Breaks:
        ids = document.block_ids() if corrections else []
        return {index: corrections[id_] for index, id_ in enumerate(ids) if id_ in corrections}

    return [Rules(d, pipelines[d.language], Counting(lists, kinds, breaks(d))) for d in documents]


def loaded_lists(project: Project) -> dict[str, tuple[str, int]]:
    """For each list that is loaded, its file's name and its length."""
    with project.reading() as db:
        return {d.subject: (d.value["file"], len(d.value["entries"])) for d in decisions.standing(db, LIST)}


def load_list(project: Project, name: str, path: Path | None) -> None:
    """Loads a word list from a file. With no path, removes the list."""
    try:
        value = path and {"file": path.name, "entries": read_entries(Source(path, path.name).text(), name)}
    except LecternError as error:
        raise LecternError(f"Can't load {path and path.name}. {error}") from error
    with project.writing() as db:
        decisions.record_change(db, LIST, name, "", value)


def leave_out(project: Project, kind: str, is_left_out: bool) -> None:
    with project.writing() as db:
        decisions.record_change(db, LEFT_OUT, kind, "", is_left_out or None)


def correct_break(project: Project, document: Document, offset: int, starts_sentence: bool) -> None:
    """Split or join at the token that starts at this offset of the text."""
    if document.given_parse:
        raise LecternError("This text came with its own sentences and parses. Correct them in its CoNLL-U file.")
    index, block = next((index, block) for index, block in enumerate(document.blocks) if offset < block.end)
    if offset <= block.start:
        raise LecternError("This sentence opens its paragraph, and sentences don't run across paragraphs.")
    with project.writing() as db:
        decisions.record_change(db, BREAK, document.block_ids()[index], str(offset - block.start), starts_sentence)
