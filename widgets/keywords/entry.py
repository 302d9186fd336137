"""A box to type a keyword in, which completes from the tagset."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QListView

from widgets.library.adding_field import AddingField


class KeywordEntry(AddingField):
    """Enter takes the typed text unless the arrow keys chose a completion, so a new tag is never replaced."""

    entered = Signal(str)
    left = Signal()

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self.complete: Callable[[str], Sequence[str]] = lambda _: []
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.popup = QListView()
        self.popup.setAccessibleName("Tags that match")
        self.popup.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._completer.setPopup(self.popup)
        self._completer.activated.connect(self._take)
        self.textEdited.connect(self._offer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self.popup.selectionModel().selectedIndexes() if self.popup.isVisible() else []
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.popup.hide()
            self.entered.emit(chosen[0].data() if chosen else self.text())
        elif event.key() == Qt.Key.Key_Tab and self.popup.isVisible():
            self._take(chosen[0].data() if chosen else self._offered.stringList()[0])
        elif event.key() == Qt.Key.Key_Escape:
            self.popup.hide()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.popup.isVisible() and super().focusNextPrevChild(forward)

    def _offer(self, typed: str) -> None:
        self._offered.setStringList(offered := list(self.complete(typed)))
        if offered:
            self._completer.complete()
            self.popup.setCurrentIndex(self.popup.rootIndex())
        else:
            self.popup.hide()

    def _take(self, tag: str) -> None:
        self.popup.hide()
        self.setText(tag)
