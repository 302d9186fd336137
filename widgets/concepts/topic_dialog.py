"""Choosing the topics that count toward a concept."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from engines.concepts.concept import Topic
from widgets.parts.style import dialog_layout, plain_label, resize_within_screen


class TopicDialog(QDialog):
    switched = Signal(object, bool)  # a topic, and whether it now counts

    def __init__(self, parent: QWidget, concept: str, topics: Sequence[Topic], given: Collection[int]) -> None:
        super().__init__(parent)
        self.setWindowTitle("The concept's topics")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.topics = sorted(topics, key=lambda topic: (topic.number not in given, -topic.coherence))
        self.list = QListWidget()
        self.list.setAccessibleName("Topics")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for topic in self.topics:
            item = QListWidgetItem(topic.words, self.list)
            item.setCheckState(Qt.CheckState.Checked if topic.number in given else Qt.CheckState.Unchecked)
        self.list.setCurrentRow(0)
        self.list.itemChanged.connect(self._report)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = dialog_layout(self)
        for widget in (plain_label(f"The ticked topics count toward “{concept}”."), self.list, buttons):
            layout.addWidget(widget)
        resize_within_screen(self, 680, 480)

    def _report(self, item: QListWidgetItem) -> None:
        self.switched.emit(self.topics[self.list.row(item)], item.checkState() == Qt.CheckState.Checked)
