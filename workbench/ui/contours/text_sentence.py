"""The sentence that is being checked, and everything that corrects it: counts, breaks, and the words themselves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu

from engines.contours.sentence_detail import SentenceDetail
from engines.errors import LecternError
from engines.text.document import Span
from widgets.contours.dialogs import ParagraphDialog
from widgets.contours.panel import ContourPanel
from widgets.parts.style import literal
from workbench.operations.contours import corrections
from workbench.operations.contours.close_reading import CountedText
from workbench.operations.contours.counting_rules import block_at
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.page import Page

JOB = "sentence"
# Several clicks on a count's arrow are one correction.
PAUSE_MILLISECONDS = 500


class Sentence(QObject):
    moved = Signal(bool)  # whether the reader should bring it into view

    def __init__(self, page: Page, panel: ContourPanel) -> None:
        super().__init__(page)
        self._page, self._opened, self._panel = page, page.opened, panel
        self._text: CountedText | None = None
        self._spans: list[Span] = []  # also of those that are left out
        self._offset = 0
        self._unsaved: Callable[[], None] | None = None
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self.save)
        panel.sentence.edited.connect(self._note_correction)
        panel.details.currentChanged.connect(lambda: self._show(reveal=True))
        panel.previous_button.clicked.connect(lambda: self.step(-1))
        panel.next_button.clicked.connect(lambda: self.step(1))
        panel.leave_button.clicked.connect(self.leave_out)
        menu = panel.edit_button.add_menu()
        menu.aboutToShow.connect(lambda: self._fill(menu))
        self._opened.reader.page.selected.connect(lambda start, _: self.go_to(start) if page.is_active else None)
        self._opened.reader.page.viewport().installEventFilter(self)

    @property
    def span(self) -> Span | None:
        """That of the sentence at the chosen place, or else of the one before it."""
        before = [span for span in self._spans if span[0] <= self._offset]
        return (before or self._spans)[-1 if before else 0] if self._spans else None

    def follow(self, text: CountedText | None, keep_place: bool = True) -> None:
        """While the same text is counted anew, the sentence stays in view."""
        self._text = text
        if not keep_place:
            self.save()
            self._offset, self._spans = 0, []
        if text:
            self._spans = sorted(map(tuple, [*text.counts.spans.tolist(), *text.counts.left_out.tolist()]))
        if text or not keep_place:
            self._show()

    def go_to(self, offset: int, reveal: bool = False) -> None:
        self.save()
        self._offset = offset
        self._show(reveal)

    def step(self, by: int) -> None:
        was_in_view = self._panel.shows_sentence
        self._panel.details.setCurrentWidget(self._panel.sentence)
        if was_in_view and (span := self.span):
            self.go_to(self._spans[min(max(self._spans.index(span) + by, 0), len(self._spans) - 1)][0], reveal=True)

    def save(self) -> None:
        self.pause.stop()
        if write := self._unsaved:
            self._unsaved = None
            self._decide(write, "Corrected the count.")

    def split(self) -> None:
        if text := self._text_in_view():
            self._decide(partial(text.split, self._offset), "Split the sentence.")

    def join(self) -> None:
        if text := self._text_in_view():
            self._decide(partial(text.join, self._offset), "Joined the sentences.")

    def leave_out(self) -> None:
        if (text := self._text_in_view()) and (span := self.span):
            is_counted = not self._is_left_out
            news = "Left the sentence out." if is_counted else "The sentence is counted again."
            self._decide(partial(corrections.leave_out, text.project, text.document, span, is_counted), news)

    def edit(self) -> None:
        if not (text := self._text_in_view()):
            return
        document, offset = text.document, max(self._offset, self._spans[0][0] if self._spans else 0)
        block = document.blocks[index := block_at(document, min(offset, len(document.text) - 1))]
        dialog = ParagraphDialog(self._panel, document.text_of(block), max(offset - block.start, 0))

        def save() -> None:
            write = partial(corrections.edit_paragraph, text.project, document, index, dialog.wording)
            report = while_open(dialog, report_in(dialog.notice))
            self._opened.write(write, while_open(dialog, lambda _: dialog.accept()), report)

        dialog.save_button.clicked.connect(save)
        dialog.open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Adds the corrections to the reader's context menu."""
        if not isinstance(event, QContextMenuEvent) or not (self._text and self._page.is_active):
            return False
        page = self._opened.reader.page
        if event.reason() == QContextMenuEvent.Reason.Mouse and page.selection[0] == page.selection[1]:
            page.select((self._character_at(event),) * 2)
        self.go_to(page.selection[0])
        menu = page.createStandardContextMenu()
        menu.addSeparator()
        menu.addAction(
            "Check this sentence's &counts", lambda: self._panel.details.setCurrentWidget(self._panel.sentence)
        )
        menu.addAction("Count it again" if self._is_left_out else "&Leave it out", self.leave_out)
        self._add_edits(menu)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())
        return True

    def _character_at(self, event: QContextMenuEvent) -> int:
        """The nearest caret can be after a word's last letter, where it would stand for the next word."""
        page = self._opened.reader.page
        offset = page.offset_at(event.pos())
        return offset - 1 if offset and page.rect_at(offset).left() > event.pos().x() else offset

    @property
    def _is_left_out(self) -> bool:
        return bool(self._text and self.span and list(self.span) in self._text.counts.left_out.tolist())

    def _fill(self, menu: QMenu) -> None:
        menu.clear()
        self._add_edits(menu)

    def _add_edits(self, menu: QMenu) -> None:
        menu.addAction("&Edit the paragraph…", self.edit)
        try:
            start = self._text.split_point(self._offset) if self._text else 0
            word = self._text.document.text[start : start + 20].split()[0] if self._text else ""
            menu.addAction(f"&Start a new sentence at “{literal(word)}”", self.split)
        except LecternError:
            menu.addAction("To split the sentence, first click a word within it").setEnabled(False)
        menu.addAction("&Join it to the sentence before", self.join)

    def _text_in_view(self) -> CountedText | None:
        self.save()
        if not self._text:
            self._opened.announced.emit("Sentences can be corrected once the text's contours are in view.")
        return self._text

    def _note_correction(self) -> None:
        view, document = self._panel.sentence, self._opened.document
        if view.detail and document:
            self._unsaved = partial(
                corrections.correct, self._opened.project, document, view.detail.span, view.corrections
            )
            self.pause.start()

    def _decide(self, write: Callable[[], None], news: str) -> None:
        announce = partial(self._opened.announced.emit, f"{news} Undo takes it back.")
        self._opened.write(write, lambda _: announce(), report_in(self._panel.notice))

    def _show(self, reveal: bool = False) -> None:
        panel, text, span = self._panel, self._text, self.span
        self._opened.jobs.drop(JOB)
        place = self._spans.index(span) + 1 if span else 0
        panel.previous_button.setEnabled(place > 1)
        panel.next_button.setEnabled(place < len(self._spans))
        panel.leave_button.set_title("Count it" if self._is_left_out else "Leave out")
        panel.leave_button.set_icon("eye" if self._is_left_out else "eye-off")
        if not span:
            panel.sentence_place.clear()
            panel.sentence.show_sentence(None)
        elif text and panel.shows_sentence:
            number = f"Sentence {text.sentences_in(*span).stop:,} of {len(text.counts):,}"
            panel.sentence_place.setText("Left out" if self._is_left_out else number)
            self._opened.jobs.start(
                JOB, "Reading", partial(text.sentence, span), self._show_detail, report_in(panel.notice)
            )
        self.moved.emit(reveal)

    def _show_detail(self, detail: SentenceDetail) -> None:
        if not self._unsaved:  # or the user's newer correction would be overwritten
            self._panel.sentence.show_sentence(detail)
