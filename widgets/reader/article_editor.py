"""Takes the reader's place while an article is pasted or typed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from widgets.parts.buttons import Button
from widgets.parts.layout import column, label, rule, toolbar
from widgets.parts.style import on_key
from widgets.parts.theme import serif_font
from widgets.parts.tokens import GAP, MARGIN, TIGHT


class ArticleEditor(QWidget):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(placeholderText="Paste or type the article. Its first line is the headline.")
        self.text.setAccessibleName("Text of the article")
        self.text.setTabChangesFocus(True)
        self.text.setFont(serif_font())
        self.text.setProperty("bare", True)
        self.text.document().setDocumentMargin(2 * MARGIN)
        self.finish_button = Button("Finish", key="Esc", tip="Keep the article, and go to its keywords")
        self.finish_button.clicked.connect(self.finished)
        for key in ("Escape", "Ctrl+Return"):
            on_key(self.text, key, self.finished.emit)
        hint = label("Saved as you type.", "muted")
        header = toolbar(hint, self.finish_button, stretch=hint)
        header.setContentsMargins(MARGIN, TIGHT + 1, GAP, TIGHT + 1)
        layout = column(header, rule(), self.text)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setFocusProxy(self.text)
