"""Views of which one is shown at a time."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QStackedWidget, QWidget

from widgets.parts.layout import EmptyState
from widgets.parts.segmented import Segmented


class Switch(QStackedWidget):
    """Its `control`, which the caller puts in a toolbar, chooses among the views by their titles."""

    def __init__(self, name: str, views: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.control = Segmented(name, {title: title for title in views})
        for view in views.values():
            self.addWidget(view)
        self.control.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.control.setCurrentIndex)


class OrEmpty(QStackedWidget):
    """The content or, while there is nothing to show, a sentence and the button that fills it."""

    def __init__(self, content: QWidget, icon: str) -> None:
        super().__init__()
        self.content, self.empty = content, EmptyState("", icon=icon)
        self._act: Callable[[], object] | None = None
        self.addWidget(content)
        self.addWidget(self.empty)
        self.empty.button.clicked.connect(lambda: self._act() if self._act else None)
        self.setFocusProxy(content)

    def show_empty(self, sentence: str, action: str = "", act: Callable[[], object] | None = None) -> None:
        self._act = act
        self.empty.tell(sentence, action)
        self._show(self.empty)

    def show_content(self) -> None:
        self._show(self.content)

    def _show(self, view: QWidget) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if view is not self.currentWidget():
            self.setCurrentWidget(view)
            self.setFocusProxy(view)
            if had_focus:
                view.setFocus()
