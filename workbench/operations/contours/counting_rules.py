"""What a reader decides about counting: word lists, what is left out, and sentence breaks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from engines.contours.units import Counting, Rules
from engines.contours.word_lists import LoadedLists, read_entries
from engines.errors import LecternError
from engines.readers.source import Source
from engines.text.anchors import Anchor
from engines.text.document import Document
from engines.text.models import pipeline_for
from engines.text.parsing import Breaks
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import LEFT_OUT, SENTENCE_BREAK, WORD_LIST, WordList

KINDS = (WORD_LIST, LEFT_OUT, SENTENCE_BREAK)


def left_out_kinds(project: Project) -> list[str]:
    with project.reading() as db:
        return [decision.subject for decision in decisions.standing(db, LEFT_OUT)]


def rules_for(project: Project, documents: Sequence[Document], left_out: Sequence[str] = ()) -> list[Rules]:
    """The counting rules, with each language's pipeline if installed. `left_out` adds to the project's own choice."""
    corrections: dict[str, dict[Anchor, bool]] = defaultdict(dict)
    with project.reading() as db:
        lists = LoadedLists(
            {decision.subject: decision.value.entries for decision in decisions.standing(db, WORD_LIST)}
        )
        for decision in decisions.standing(db, SENTENCE_BREAK):
            corrections[decision.subject][Anchor.from_item(decision.item)] = decision.value
    kinds = sorted({*left_out_kinds(project), *left_out})
    pipelines = {language: pipeline_for(language) for language in {document.language for document in documents}}

    def breaks(document: Document) -> Breaks:
        ids = document.block_ids() if corrections else []
        return {
            index: _placed(corrections[id_], document.text_of(document.blocks[index]))
            for index, id_ in enumerate(ids)
            if id_ in corrections
        }

    return [Rules(d, pipelines[d.language], Counting(lists, kinds, breaks(d))) for d in documents]


def loaded_lists(project: Project) -> dict[str, tuple[str, int]]:
    """For each list that is loaded, its file's name and its length."""
    with project.reading() as db:
        return {d.subject: (d.value.file, len(d.value.entries)) for d in decisions.standing(db, WORD_LIST)}


def load_list(project: Project, name: str, path: Path | None) -> None:
    """Loads a word list from a file. With no path, removes the list."""
    value = None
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
    index, block = next((index, block) for index, block in enumerate(document.blocks) if offset < block.end)
    if offset <= block.start:
        raise LecternError("This sentence opens its paragraph, and sentences don't run across paragraphs.")
    passage_id, text, start = document.block_ids()[index], document.text_of(block), offset - block.start
    with project.writing() as db:
        # An earlier correction of this place has other context in its anchor if the text was updated since.
        anchors = [Anchor.from_item(held.item) for held in decisions.standing(db, SENTENCE_BREAK, passage_id)]
        earlier = [anchor for anchor in anchors if (span := anchor.find_in(text)) and span[0] == start]
        for anchor in earlier or [Anchor.of_word_at(text, start)]:
            decisions.record(db, SENTENCE_BREAK, passage_id, anchor.as_item(), starts_sentence)


def _placed(corrections: Mapping[Anchor, bool], text: str) -> dict[int, bool]:
    """By offset in the passage as it is now."""
    return {span[0]: starts for anchor, starts in corrections.items() if (span := anchor.find_in(text))}
