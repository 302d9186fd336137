"""Pasting and typing articles, and taking keywords from the words selected in the reader."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QTextCursor

from engines.keywords.tagsets.selection import selected_phrase
from engines.readers.pasted import SOURCE
from engines.text.document import Document
from workbench.operations.keywords import articles
from workbench.operations.keywords.articles import DRAFT_SETTING, Draft
from workbench.operations.keywords.tagset import main_language
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.parts.failures import report_in

JOB = "article"
PAUSE_MS = 300


class ArticlePresenter(QObject):
    def __init__(self, review: KeywordReview) -> None:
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
        review.page.new_button.clicked.connect(lambda: self.begin())
        review.page.paste_wanted.connect(self._paste)
        review.page.write_wanted.connect(self.edit)
        review.about_to_decide.connect(self.finish)
        review.suggested.connect(lambda: self.finish() if self._is_pasted else None)
        review.activated.connect(self._follow_workspace)
        self._opened.document_changed.connect(self._follow_document)

    def begin(self, text: str = "", id_: str | None = None) -> None:
        self.finish(and_open=False)
        review = self._review
        self._editor.text.setPlainText(text)
        self._id, self._behind = id_ or articles.new_id(), self._opened.document_id
        review.is_drafting, review.draft = True, self._opened.document if self._id == self._behind else None
        review.panel.turn_to(review.page)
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
            self._opened.announced.emit("Only a pasted or typed article can be edited. Ctrl+T begins one.")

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

    def _paste(self) -> None:
        """Stores a pasted article after its suggestions arrive, or they would wait for the corpus to be indexed."""
        if (text := QGuiApplication.clipboard().text()).strip():
            self.begin(text)
            self._is_pasted = True
            self._review.page.setFocus()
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
    """The reader is shared, so its keys are taken only while this workspace is in view."""

    def __init__(self, review: KeywordReview) -> None:
        super().__init__(review)
        self._review, self._reader = review, review.opened.reader.page
        self._reader.installEventFilter(self)
        self._reader.selected.connect(self._offer)
        review.page.reader_wanted.connect(self._enter_reader)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._is_reviewing()):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (phrase := self._phrase()):
            self._review.add(phrase)
        elif event.key() != Qt.Key.Key_Escape:
            return False
        self._reader.select((self._reader.selection[1],) * 2)
        self._review.page.leave_entry()
        return True

    def _is_reviewing(self) -> bool:
        return self._review.is_active and self._review.panel.is_at(self._review.page)

    def _phrase(self) -> str:
        document = self._review.opened.document
        return selected_phrase(document.text, self._reader.selection) if document else ""

    def _offer(self) -> None:
        if self._is_reviewing():
            self._review.page.start_adding(self._phrase())

    def _enter_reader(self) -> None:
        if (row := self._review.page.table.current) and row.spans:
            self._reader.select((row.spans[0][0],) * 2)
        self._reader.setFocus()
        self._review.opened.announced.emit(
            "Select words with Shift, Ctrl and the arrows. Enter adds them; Esc goes back."
        )
