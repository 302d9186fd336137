"""Pasting and typing articles, and taking keywords from the words selected in the reader."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QTextCursor

from engines.keywords.tagsets.selection import selected_phrase
from engines.readers.pasted import SOURCE
from engines.text.document import Document, Span
from widgets.parts.keys import with_native_keys
from widgets.parts.style import bind
from workbench.operations.keywords import articles
from workbench.operations.keywords.articles import DRAFT_SETTING, Draft
from workbench.operations.keywords.tagset import main_language
from workbench.ui.keywords.review import ArticleReview
from workbench.ui.parts.failures import report_in

JOB = "article"
PAUSE_MS = 300


class ArticlePresenter(QObject):
    def __init__(self, review: ArticleReview) -> None:
        super().__init__(review)
        self._review, self._opened, self._editor = review, review.opened, review.opened.reader.editor
        self._id: str | None = None  # of the article in the editor
        self._behind: str | None = None  # the document that was open when it was begun
        self._previewed: tuple[Draft, Document] | None = None
        self._is_pasted = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self._editor.text.textChanged.connect(lambda: self._pause.start() if self._id else None)
        self._editor.finished.connect(self.finish)
        review.about_to_decide.connect(self.finish)
        review.suggested.connect(lambda: self.finish() if self._is_pasted else None)
        review.activated.connect(self._follow_workspace)
        self._opened.document_changed.connect(self._follow_document)

    def begin(self, text: str = "", id_: str | None = None) -> None:
        self.finish(and_open=False)
        review = self._review
        review.come_back()
        self._editor.text.setPlainText(text)
        self._id, self._behind = id_ or articles.new_id(), self._opened.document_id
        review.is_drafting, review.draft = True, self._opened.document if self._id == self._behind else None
        review.notice.tell("")
        review.invalidate()
        self._opened.reading_wanted.emit()
        self._opened.reader.set_editing(True)
        self._editor.setFocus()
        self._editor.text.moveCursor(QTextCursor.MoveOperation.End)
        self._preview()

    def edit(self) -> None:
        if self._id:
            self._editor.setFocus()
        elif (document := self._opened.document) and document.source == SOURCE:
            self.begin(document.text, document.id)
        else:
            self._opened.announced.emit("Only a pasted or typed article can be edited.")

    def finish(self, and_open: bool = True) -> None:
        """Closes the editor. An empty text is discarded, and leaves a stored article unchanged."""
        if self._id is None:
            return
        draft, project = self._draft(self._id), self._opened.project
        previewed = self._previewed[1] if self._previewed and self._previewed[0] == draft else None
        self._id, self._is_pasted = None, False
        self._pause.stop()
        self._opened.jobs.drop(JOB)
        if self._editor.text.hasFocus():
            self._review.panel.setFocus()
        if draft.text.strip():
            store = partial(articles.store, project, draft, previewed)
            self._opened.write(store, partial(self._show_stored, and_open), partial(self._take_back, draft))
        else:
            self._close()

    def paste(self) -> None:
        """Stores a pasted article after its suggestions arrive, or they would wait for the corpus to be indexed."""
        if (text := QGuiApplication.clipboard().text()).strip():
            self.begin(text)
            self._is_pasted = True
            self._review.panel.setFocus()
        else:
            self._opened.announced.emit("There is no text to paste. Copy the article first.")

    def _draft(self, id_: str) -> Draft:
        return Draft(id_, self._editor.text.toPlainText(), main_language(self._opened.listed))

    def _preview(self) -> None:
        def show(document: Document | None) -> None:
            self._previewed = (draft, document) if document else None
            self._review.draft = document
            self._review.invalidate()

        if self._id:
            draft = self._draft(self._id)
            self._opened.remember({DRAFT_SETTING: [draft.id, draft.text] if draft.text.strip() else None})
            if draft.text.strip():
                preview = partial(articles.preview, draft)
                self._opened.jobs.start(JOB, "Reading the article", preview, show, report_in(self._review.notice))
            else:
                self._opened.jobs.drop(JOB)
                show(None)

    def _show_stored(self, and_open: bool, document: Document) -> None:
        opened = self._opened
        if self._id is None:
            if and_open and document != opened.document:
                opened.show_document(document)
                # The list's filter may leave it out, and would then open another.
                opened.corpus_changed.connect(
                    lambda: opened.open_document(document.id), Qt.ConnectionType.SingleShotConnection
                )
            self._close()

    def _close(self) -> None:
        self._opened.remember({DRAFT_SETTING: None})
        self._opened.reader.set_editing(False)
        self._review.is_drafting, self._review.draft = False, None
        self._review.invalidate()

    def _take_back(self, draft: Draft, error: Exception) -> None:
        self._id = self._id or draft.id
        self._editor.setFocus()
        report_in(self._review.notice)(error)

    def _follow_document(self) -> None:
        if self._behind not in (None, self._opened.document_id):
            self.finish(and_open=False)
        self._behind = self._opened.document_id

    def _follow_workspace(self, is_active: bool) -> None:
        if not is_active:
            self.finish()
        elif not self._review.is_drafting:
            match self._opened.settings.get(DRAFT_SETTING):
                case [str(id_), str(text)]:
                    # Later, as the workspace is about to be given the focus.
                    QTimer.singleShot(0, self, partial(self.begin, text, id_))


class SelectionPresenter(QObject):
    """The reader is shared, so its keys are taken only while this page is in view."""

    def __init__(self, review: ArticleReview, add: Callable[[str], None]) -> None:
        super().__init__(review)
        self._review, self._reader, self._add = review, review.opened.reader.page, add
        review.offer_on_selection("Add as a tag", "tag", self._take, "Return")
        escape = bind(self._reader, "Escape", self._leave, Qt.ShortcutContext.WidgetShortcut)
        escape.setEnabled(False)
        review.activated.connect(escape.setEnabled)

    def enter_reader(self) -> None:
        review = self._review
        review.come_back()
        review.opened.reading_wanted.emit()
        if (row := review.table.current) and row.spans:
            self._reader.select((row.spans[0][0],) * 2)
        self._reader.setFocus()
        hint = "Select words with Shift, Ctrl and the arrows. Enter adds them; Esc goes back."
        review.opened.announced.emit(with_native_keys(hint))

    def _take(self, span: Span) -> None:
        if (document := self._review.opened.document) and (phrase := selected_phrase(document.text, span)):
            self._leave()
            self._add(phrase)

    def _leave(self) -> None:
        self._reader.select((self._reader.selection[1],) * 2)
        self._review.come_back()
        self._review.panel.setFocus()
