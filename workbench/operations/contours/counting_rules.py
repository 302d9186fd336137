"""What a reader decides about counting: word lists, what is left out, and sentence breaks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from engines.contours.units import Correction, Counting, Rules
from engines.contours.word_lists import WORD_LISTS, LoadedLists, read_entries
from engines.errors import LecternError
from engines.readers.source import Source
from engines.text.anchors import Anchor
from engines.text.document import Document, Span, one_line
from engines.text.models import pipeline_for
from workbench.project import decisions
from workbench.project.decision_kind import DecisionKind
from workbench.project.file import Project
from workbench.project.kinds import (
    LEFT_OUT,
    MATTR_SPAN,
    SENTENCE_BREAK,
    SENTENCE_COUNTS,
    SENTENCE_LEFT_OUT,
    WORD_LIST,
    WordList,
)

V = TypeVar("V")

KINDS = (WORD_LIST, LEFT_OUT, SENTENCE_BREAK, SENTENCE_COUNTS, SENTENCE_LEFT_OUT, MATTR_SPAN)
SPANS = range(5, 1_001)


def left_out_kinds(project: Project) -> list[str]:
    with project.reading() as db:
        return [decision.subject for decision in decisions.standing(db, LEFT_OUT)]


def word_lists(project: Project) -> LoadedLists:
    with project.reading() as db:
        return LoadedLists({decision.subject: decision.value.entries for decision in decisions.standing(db, WORD_LIST)})


def span_of(project: Project) -> int:
    """The words over which MATTR takes each type-token ratio."""
    with project.reading() as db:
        return decisions.value_of(db, MATTR_SPAN) or Counting().span


def set_span(project: Project, words: int) -> None:
    if words not in SPANS:
        raise LecternError(f"The span is from {SPANS[0]} to {SPANS[-1]:,} words.")
    with project.writing() as db:
        decisions.record(db, MATTR_SPAN, "", "", None if words == Counting().span else words)


def rules_for(project: Project, documents: Sequence[Document], left_out: Sequence[str] = ()) -> list[Rules]:
    """The counting rules, with each language's pipeline if installed. `left_out` adds to the project's own choice."""
    with project.reading() as db:
        breaks, counts = anchored(db, SENTENCE_BREAK), anchored(db, SENTENCE_COUNTS)
        omitted = anchored(db, SENTENCE_LEFT_OUT)
    lists, kinds, span = word_lists(project), sorted({*left_out_kinds(project), *left_out}), span_of(project)
    pipelines = {language: pipeline_for(language) for language in {document.language for document in documents}}

    def counting(document: Document) -> Counting:
        starts: dict[int, dict[int, bool]] = defaultdict(dict)
        for block, (start, _), starts_sentence in placed(breaks, document):
            starts[block][start] = starts_sentence
        corrections = [Correction(block, *span, own) for block, span, own in placed(counts, document)]
        corrections += [Correction(block, *span, {}, True) for block, span, _ in placed(omitted, document)]
        return Counting(lists, kinds, dict(starts), corrections, span)

    return [Rules(document, pipelines[document.language], counting(document)) for document in documents]


def anchored(db: Database, kind: DecisionKind[V]) -> dict[str, dict[Anchor, V]]:
    """The decisions of a kind that is attached to words, by passage."""
    found: dict[str, dict[Anchor, V]] = defaultdict(dict)
    for decision in decisions.standing(db, kind):
        found[decision.subject][Anchor.from_item(decision.item)] = decision.value
    return dict(found)


def placed(decided: Mapping[str, Mapping[Anchor, V]], document: Document) -> Iterator[tuple[int, Span, V]]:
    """Each with its block's index, and with where its words now stand in that block."""
    for index, id_ in enumerate(document.block_ids() if decided else ()):
        for anchor, value in decided.get(id_, {}).items():
            if span := anchor.find_in(document.text_of(document.blocks[index])):
                yield index, span, value


def block_at(document: Document, offset: int) -> int:
    return next(index for index, block in enumerate(document.blocks) if offset < block.end)


def loaded_lists(project: Project) -> dict[str, tuple[str, int]]:
    """For each list that is loaded, its file's name and its length."""
    with project.reading() as db:
        return {d.subject: (d.value.file, len(d.value.entries)) for d in decisions.standing(db, WORD_LIST)}


def load_list(project: Project, name: str, path: Path | None) -> None:
    """Loads a word list from a file. With no path, removes the list. A name not of WORD_LISTS is the user's own."""
    name, value = name.lower() if name.lower() in WORD_LISTS else one_line(name), None
    if not name:
        raise LecternError("Give the list a name.")
    if not path and name not in (*WORD_LISTS, *loaded_lists(project)):
        raise LecternError(f"There is no list “{name}” to remove.")
    if path:
        try:
            value = WordList(path.name, read_entries(Source(path, path.name).text(), name))
        except LecternError as error:
            raise LecternError(f"Can't load {path.name}. {error}") from error
    with project.writing() as db:
        decisions.record(db, WORD_LIST, name, "", value)


def leave_out(project: Project, kind: str, is_left_out: bool) -> None:
    with project.writing() as db:
        decisions.record(db, LEFT_OUT, kind, "", is_left_out or None)


def correct_break(project: Project, document: Document, offset: int, starts_sentence: bool) -> None:
    """Split or join at the token that starts at this offset of the text."""
    if document.given_parse:
        raise LecternError("This text came with its own sentences and parses. Correct them in its CoNLL-U file.")
    block = document.blocks[index := block_at(document, offset)]
    if offset <= block.start:
        raise LecternError("This sentence opens its paragraph, and sentences don't run across paragraphs.")
    passage_id, text, start = document.block_ids()[index], document.text_of(block), offset - block.start
    with project.writing() as db:
        # An earlier correction of this place has other context in its anchor if the text was updated since.
        anchors = [Anchor.from_item(held.item) for held in decisions.standing(db, SENTENCE_BREAK, passage_id)]
        earlier = [anchor for anchor in anchors if (span := anchor.find_in(text)) and span[0] == start]
        for anchor in earlier or [Anchor.of_word_at(text, start)]:
            decisions.record(db, SENTENCE_BREAK, passage_id, anchor.as_item(), starts_sentence)
