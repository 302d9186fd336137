"""Takes the reader's place while an article is pasted or typed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from widgets.parts.style import button, on_key, plain_label, row, scaled_font


class ArticleEditor(QWidget):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(placeholderText="Paste or type the article. Its first line is the headline.")
        self.text.setAccessibleName("Text of the article")
        self.text.setTabChangesFocus(True)
        self.text.setFont(scaled_font(self.font(), 1.15))
        self.text.document().setDocumentMargin(14)
        self.finish_button = button("Finish (Esc)", "Keep the article, and go to its keywords")
        self.finish_button.clicked.connect(self.finished)
        for key in ("Escape", "Ctrl+Return", "Ctrl+Enter"):
            on_key(self.text, key, self.finished.emit)
        hint = plain_label("Saved as you type.")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(hint, self.finish_button, stretch=hint))
        layout.addWidget(self.text)
        self.setFocusProxy(self.text)
