"""What the three pages do alike with a passage: read it, keep it, cite it, note it, and go on from it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from engines.concepts.concept import Concept, Passage
from engines.text.document import Span
from engines.text.words import spans_of
from widgets.concepts.card import PassageCard
from widgets.concepts.passage_list import Action, PassageList
from widgets.parts.layout import PageView
from widgets.parts.note_dialog import NoteDialog
from widgets.parts.switch import OrEmpty
from widgets.reader.view import Mark
from workbench.operations.concepts import browsing, judging
from workbench.operations.concepts.comparing import Sought
from workbench.operations.concepts.passages import CorpusPassages
from workbench.operations.notes.entries import Entry, entries_of
from workbench.project.changes import Changes
from workbench.project.kinds import NOTE, QUOTATION
from workbench.ui.concepts.cards import Cards
from workbench.ui.concepts.search import Search
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page
from workbench.ui.parts.quoting import COPY_KEY, KEEP_KEY, quoting_of

T = TypeVar("T")

NAMING_WORDS = 6
# In characters: how far before and after the passage the concept's words are marked in the reader.
MARKED_AROUND = 6_000
LIKE_KEY, ELSEWHERE_KEY = "M", "O"


class PassagePage(Page):
    def __init__(self, opened: OpenProject, search: Search, view: PageView) -> None:
        super().__init__(opened, view, view.notice)
        self.search = search
        self.corpus: CorpusPassages | None = None  # as the result in view has it
        self._lists: dict[PassageList, tuple[Sequence[int], Callable[[int], PassageCard]]] = {}
        self._annotations = judging.Annotations({}, {})
        self._in_reader: PassageCard | None = None
        self._is_revealed = True
        self._quoting = quoting_of(opened)
        self._quoting.file_under(self, self.concept_names)
        for signal in (opened.corpus_changed, opened.listing_changed):
            signal.connect(self.invalidate)
        opened.document_changed.connect(self.mark_reader)
        opened.subscribe((NOTE, QUOTATION), self._read_annotations)
        self._read_annotations()
        self.offer_on_selection("More like this", "sparkles", partial(self._at, self._find_similar), LIKE_KEY)
        self.offer_on_selection("In other authors", "users", partial(self._at, self._show_nearest), ELSEWHERE_KEY)

    @property
    def within(self) -> set[str]:
        """The documents that the filter keeps."""
        return {summary.id for summary in self.opened.listed}

    def concept_names(self) -> list[str]:
        """Under which a quotation is kept."""
        return []

    def marked_forms(self) -> Collection[str]:
        return ()

    def other_passages(self, document_id: str) -> list[Span]:
        """For the ticks in the reader's scroll bar."""
        return []

    def as_it_stands(self, card: PassageCard) -> PassageCard:
        (notes, kept), id_ = self._annotations, card.passage.id
        return card._replace(note=notes.get(id_) or kept.get(id_, ""), is_kept=id_ in kept)

    def attach(self, passages: PassageList, first: Sequence[Action] = (), last: Sequence[Action] = ()) -> None:
        quoting = self._quoting
        shared = [
            Action("Keep the quotation", KEEP_KEY, _on_words(quoting.keep), ("Keep", "quote"), bool(first)),
            Action("Copy with citation", COPY_KEY, _on_words(quoting.copy)),
            Action("Write a note…", "T", self._write_note),
            Action(
                "More like this", LIKE_KEY, lambda card: self._find_similar(card.passage, card.span), starts_group=True
            ),
            Action(
                "The nearest in other authors", ELSEWHERE_KEY, lambda card: self._show_nearest(card.passage, card.span)
            ),
        ]
        passages.offer([*first, *shared, *last])
        passages.chosen.connect(lambda: self.open_card(passages.current))
        passages.opened.connect(lambda: self.open_card(passages.current, is_asked=True))

    def fill(
        self, passages: PassageList, places: Sequence[int], make: Callable[[int], PassageCard], row: int | None = None
    ) -> None:
        self._lists[passages] = places, make
        passages.show_cards(self._cards(passages), row)

    def empty(self, passages: PassageList) -> None:
        self._lists.pop(passages, None)
        passages.show_cards([])

    def redraw_cards(self) -> None:
        for passages in self._lists:
            passages.update_cards(self._cards(passages))

    def lacks_texts(self, content: OrEmpty, purpose: str) -> bool:
        """If so, the page says what to do about it."""
        if not self.opened.total:
            content.show_empty(f"Import some books, and {purpose}.", "Import files…", self.opened.import_wanted.emit)
        elif not self.opened.listed:
            show_all = partial(self.opened.filter_wanted.emit, [])
            content.show_empty("The filter keeps no text.", "Show all texts", show_all)
        return not self.opened.listed

    def change(self, write: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        self.opened.write(write, then, report_in(self.notice, partial(self.change, write, then)))

    def open_card(self, card: PassageCard | None, is_asked: bool = False) -> None:
        """A closed reader opens only if the user asked to read."""
        self._in_reader, self._is_revealed = card, False
        if card:
            (self.opened.read if is_asked else self.opened.open_document)(card.passage.document)
        else:
            self.mark_reader()

    def mark_reader(self) -> None:
        card, document = self._in_reader, self.opened.document
        if not (card and document and document.id == card.passage.document and self.is_active):
            self.mark({})
            return
        start, end = card.passage.span
        if document.text[start:end] != card.passage.text:  # the text has been updated since
            self.mark({})
            return
        first, last = document.text.rfind("\n", 0, max(0, start - MARKED_AROUND)) + 1, end + MARKED_AROUND
        marks = {
            Mark.OTHER_PASSAGE: self.other_passages(document.id),
            Mark.PASSAGE: [card.span],
            Mark.CURRENT: spans_of(self.marked_forms(), document.text[first:last], first),
        }
        self.mark(marks, None if self._is_revealed else card.span)
        self._is_revealed = True

    def _cards(self, passages: PassageList) -> Cards:
        places, make = self._lists[passages]
        return Cards(places, lambda place: self.as_it_stands(make(place)))

    def _read_annotations(self, _: Changes | None = None) -> None:
        def show(annotations: judging.Annotations) -> None:
            self._annotations = annotations
            self.redraw_cards()

        self.opened.write(partial(judging.annotations, self.opened.project), show, self.opened.report)

    def _write_note(self, card: PassageCard) -> None:
        """On the passage's quotation if it has one, or Notes would list the quotation and its note apart."""
        project, passage = self.opened.project, card.passage

        def ask(entries: list[Entry]) -> None:
            # The passage's own note comes first, since it is the one that the card shows.
            its = [entry for entry in entries if entry.passage == passage.id]
            entry = min(its, key=lambda it: (bool(it.item), not it.kept.note, it.span != card.span), default=None)
            if entry and entry.item:
                self._quoting.edit(entry)
            else:
                self._ask_for_note(card, entry.kept.note if entry else "")

        self.opened.write(partial(entries_of, project, passage.document), ask, self.opened.report)

    def _ask_for_note(self, card: PassageCard, note: str) -> None:
        opened, dialog = self.opened, NoteDialog(self.view, note)

        def save(text: str) -> None:
            write = partial(judging.write_note, opened.project, card.passage.id, text)
            fail = report_in(dialog.notice, dialog.save)
            opened.write(write, while_open(dialog, lambda _: dialog.accept()), while_open(dialog, fail))

        dialog.save_wanted.connect(save)
        dialog.open()

    def _at(self, act: Callable[[Passage, Span], None], span: Span) -> None:
        """Acts on the passage in which the reader's selection begins."""
        if document := self.opened.document:
            read = partial(browsing.passage_at, self.opened.project, document.id, span[0])
            self.opened.write(read, lambda passage: act(passage, span), report_in(self.notice))

    def _find_similar(self, passage: Passage, _: Span) -> None:
        opening = " ".join(passage.text.split()[:NAMING_WORDS])
        self.opened.go("Concepts", "Find", concept=Concept(f"Like “{opening}…”", examples=(passage.id,)))

    def _show_nearest(self, passage: Passage, span: Span) -> None:
        sought = Sought(passage, span, sorted(self.marked_forms()))
        self.opened.go("Concepts", "Compare", like=sought, back=self.name.partition(".")[2].capitalize())


def _on_words(act: Callable[[str, Span], None]) -> Callable[[PassageCard], None]:
    return lambda card: act(card.passage.document, card.span)
