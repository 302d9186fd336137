"""The topics of the corpus, those given to the concept first, each with its passages."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from engines.concepts.concept import Topic
from widgets.concepts.passage_list import PassageList
from widgets.parts.style import on_key, plain_label, plain_tip
from widgets.parts.tables import Column, Index, Table

HELP = (
    "Ticked topics count toward the concept: click the box, or press Space, to switch one. "
    "Coherence runs from −1 to 1, and is higher where a topic's words occur together."
)


class TopicsPage(QWidget):
    switched = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._given: Collection[int] = ()
        self.table: Table[Topic] = Table("Topics")
        self.setFocusProxy(self.table)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda topic: plain_tip(topic.words)
        self.table.clicked.connect(self._switch_if_on_the_box)
        on_key(self.table, "Space", self._switch)
        self.passages = PassageList()
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.table)
        splitter.addWidget(self.passages)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(plain_label(HELP))
        layout.addWidget(splitter, 1)

    def show_topics(self, topics: Sequence[Topic], given: Collection[int], keep_order: bool) -> None:
        """`keep_order` leaves a topic where it is when it has just been switched."""
        self._given = given
        if keep_order and {topic.words for topic in topics} == {topic.words for topic in self.table.rows}:
            self.table.viewport().update()
            return
        columns: list[Column[Topic]] = [
            Column("On", lambda topic: "☑" if topic.number in self._given else "☐", 4),
            Column("Words", lambda topic: topic.words),
            Column("Coherence", lambda topic: f"{topic.coherence:.2f}", 10),
            Column("Passages", lambda topic: f"{topic.size:,}", 9),
        ]
        self.table.fill(sorted(topics, key=lambda topic: (topic.number not in given, -topic.coherence)), columns)
        self.table.move_to(0 if topics else None)

    def _switch_if_on_the_box(self, index: Index) -> None:
        if index.column() == 0:
            self._switch()

    def _switch(self) -> None:
        if topic := self.table.current:
            self.switched.emit(topic, topic.number not in self._given)
