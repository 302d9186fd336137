"""A message inside the view that it concerns, with at most one thing to do about it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton

from widgets.parts.style import plain_label, restyle

WIDE = 560  # in pixels: from here on the button stands beside the text


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = plain_label()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = QPushButton()
        self.button.clicked.connect(self._act)
        self._action: Callable[[], None] | None = None
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(12, 8, 10, 8)
        self._layout.addWidget(self.label, 1)
        self._layout.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.hide()

    def tell(self, text: str, offer: tuple[str, Callable[[], None]] | None = None, is_error: bool = False) -> None:
        """An empty text hides the notice. `offer` is a button's title and what it does."""
        restyle(self, "error", is_error)
        self.label.setText(text)
        title, self._action = offer or ("", None)
        self.button.setText(title)
        self.button.setVisible(offer is not None)
        self.setVisible(bool(text))

    @property
    def text(self) -> str:
        return self.label.text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if self.width() >= WIDE else directions.TopToBottom)

    def _act(self) -> None:
        # The button is about to vanish. The view around it takes the focus, which would otherwise land anywhere.
        if view := self.parentWidget():
            view.setFocus()
        if self._action:
            self._action()
