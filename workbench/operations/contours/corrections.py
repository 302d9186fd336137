"""A reader's corrections of one sentence, and of the text itself."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

from sqlite_utils import Database

from engines.errors import LecternError
from engines.text.anchors import Anchor
from engines.text.document import Block, Document, Piece, Span, assemble_with_italics
from workbench.operations.contours.counting_rules import block_at
from workbench.project import decisions, documents, texts
from workbench.project.decision_kind import DecisionKind
from workbench.project.file import Project
from workbench.project.kinds import SENTENCE_CHECKED, SENTENCE_COUNTS, SENTENCE_LEFT_OUT

V = TypeVar("V")

GREATEST_COUNT = 999_999


def correct(
    project: Project, document: Document, sentence: Span, counts: Mapping[str, int], is_checked: bool = False
) -> None:
    """These counts take the place of Lectern's, and of any earlier correction of the sentence."""
    if not all(0 <= count <= GREATEST_COUNT for count in counts.values()):
        raise LecternError(f"A count is from 0 to {GREATEST_COUNT:,}.")
    with project.writing() as db:
        _record(db, SENTENCE_COUNTS, document, sentence, dict(sorted(counts.items())) or None)
        if is_checked:
            _record(db, SENTENCE_CHECKED, document, sentence, True)


def leave_out(project: Project, document: Document, sentence: Span, is_left_out: bool) -> None:
    with project.writing() as db:
        _record(db, SENTENCE_LEFT_OUT, document, sentence, is_left_out or None)


def edit_paragraph(project: Project, document: Document, index: int, wording: str) -> None:
    """A blank line in the wording starts a new paragraph, and no wording deletes it. The source file is not touched."""
    if document.given_parse:
        raise LecternError("This text came with its own sentences and parses. Correct it in its CoNLL-U file.")
    with project.writing() as db:
        stored = texts.read(db, [document.id]).get(document.id)
        if not stored or stored.text != document.text:
            raise LecternError("The text has changed in the meantime. Open it again.")
        pieces = [_piece(stored, block) for block in stored.blocks]
        pieces[index : index + 1] = [_reworded(pieces[index], part) for part in re.split(r"\n\s*\n", wording)]
        text, blocks, italics = assemble_with_italics(pieces)
        if not any(block.is_passage for block in blocks):
            raise LecternError("That would leave no text. Remove the text in the Library instead.")
        documents.store(db, replace(stored, text=text, blocks=blocks, italics=italics, carried_ids={}))


def _piece(document: Document, block: Block) -> Piece:
    within = [span for span in document.italics if block.start <= span[0] < block.end]
    italics = tuple((start - block.start, end - block.start) for start, end in within)
    text = document.text_of(block)
    return Piece(block.kind, text, level=block.level, page=block.page, speaker=block.speaker, italics=italics)


def _reworded(piece: Piece, wording: str) -> Piece:
    """Words that are unchanged stay in italics."""
    matches = SequenceMatcher(None, piece.text, wording, autojunk=False).get_matching_blocks() if piece.italics else []
    italics = tuple(
        (max(start, old) - old + new, min(end, old + size) - old + new)
        for old, new, size in matches
        for start, end in piece.italics
        if max(start, old) < min(end, old + size)
    )
    return piece._replace(text=wording, italics=italics)


def _record(db: Database, kind: DecisionKind[V], document: Document, sentence: Span, value: V | None) -> None:
    block = document.blocks[index := block_at(document, sentence[0])]
    passage, text = document.block_ids()[index], document.text_of(block)
    start, end = sentence[0] - block.start, sentence[1] - block.start
    own = Anchor.of(text, (start, end)).as_item()
    # An earlier decision has another anchor if the text was edited, or the sentence split or joined, since.
    for held in decisions.standing(db, kind, passage):
        span = Anchor.from_item(held.item).find_in(text)
        if held.item != own and span and span[0] < end and start < span[1]:
            decisions.record(db, kind, passage, held.item, None)
    decisions.record(db, kind, passage, own, value)
