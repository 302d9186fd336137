"""The pages that look at a concept as a whole: its concordance, where it lives, and its topics."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engines.concepts.concept import Topic
from engines.text.words import spans_of
from widgets.parts.style import choose, field_title
from workbench.operations.concepts import finding, judging, overview
from workbench.operations.concepts.finding import Found
from workbench.operations.concepts.overview import Distribution
from workbench.operations.work import Work
from workbench.ui.concepts.search import ConceptSearch
from workbench.ui.parts.failures import report_in

T = TypeVar("T")

JOB = "concept overview"


class OverviewsPresenter(QObject):
    """Each page is computed only while it is in view."""

    compared = Signal(object)  # the ids of the second concept's passages

    def __init__(self, search: ConceptSearch) -> None:
        super().__init__(search)
        self._search, self._panel = search, search.panel
        self._has_just_switched = False
        concordance, distribution, topics = self._panel.concordance, self._panel.distribution, self._panel.topic_list
        for signal in (search.found_changed, search.opened.listing_changed, self._panel.pages.currentChanged):
            signal.connect(self._refresh)
        distribution.other.activated.connect(self._refresh)
        distribution.field.activated.connect(self._refresh)
        distribution.strips.opened.connect(search.open_hit)
        concordance.chosen.connect(lambda: search.open_hit(concordance.current.hit if concordance.current else None))
        topics.table.chosen.connect(self._show_topic)
        topics.passages.chosen.connect(lambda: search.open_hit(topics.passages.current))
        topics.switched.connect(self._switch)

    def _refresh(self) -> None:
        panel, found = self._panel, self._search.found
        self._search.opened.jobs.drop(JOB)
        if found is None:
            panel.concordance.show_lines([])
            panel.distribution.show_distribution([], [], [], 0)
            panel.topic_list.show_topics([], (), keep_order=False)
            self._show_topic()
        elif panel.pages.currentWidget() is panel.concordance:
            within = self._search.within
            self._start(lambda _: overview.concordance(found, within), panel.concordance.show_lines)
        elif panel.pages.currentWidget() is panel.distribution:
            self._distribute(found)
        elif panel.pages.currentWidget() is panel.topic_list:
            self._start(partial(finding.list_topics, found), partial(self._show_topics, found))

    def _start(self, operation: Callable[[Work], T], on_done: Callable[[T], None]) -> None:
        self._search.opened.jobs.start(
            JOB, "Summing up", operation, on_done, report_in(self._panel.notice), lambda: None
        )

    def _distribute(self, found: Found) -> None:
        page, project, within = self._panel.distribution, self._search.opened.project, self._search.within
        other = page.other.currentText().strip()
        page.other.clear()
        page.other.addItems(list(dict.fromkeys(["", *(concept.name for concept in self._search.saved), other])))
        page.other.setCurrentIndex(page.other.findText(other, Qt.MatchFlag.MatchCaseSensitive))
        field = self._offer_fields(found)

        def distribute(work: Work) -> tuple[list[Found], Distribution]:
            others = [judging.concept_named(project, other)] if other else []
            compared = [found, *(finding.find(project, concept, found.settings, work) for concept in others)]
            return compared, overview.distribution(compared, within, field)

        def show(outcome: tuple[list[Found], Distribution]) -> None:
            compared, (strips, rates, both) = outcome
            page.show_distribution([one.concept.name for one in compared], strips, rates, len(both))
            self.compared.emit(both)

        self._start(distribute, show)

    def _offer_fields(self, found: Found) -> str:
        box = self._panel.distribution.field
        chosen = box.currentData() or "author"
        box.clear()
        for name in overview.fields(found):
            box.addItem(field_title(name), name)
        choose(box, chosen)
        return str(box.currentData())

    def _show_topics(self, found: Found, topics: list[Topic]) -> None:
        page = self._panel.topic_list
        page.show_topics(topics, found.scores.topics, keep_order=self._has_just_switched)
        page.table.set_placeholder("This method, or this corpus, has no topics.")
        self._has_just_switched = False
        self._show_topic()

    def _show_topic(self) -> None:
        found, page = self._search.found, self._panel.topic_list
        topic = page.table.current
        hits = [found.hit(place) for place in topic.best_passages] if found and topic else []
        page.passages.show_hits(hits, partial(spans_of, topic.words.split(", ") if topic else ()))

    def _switch(self, topic: Topic, is_on: bool) -> None:
        if found := self._search.found:
            self._has_just_switched = True
            project = self._search.opened.project
            self._search.change(partial(judging.switch_topic, project, found.concept, topic.words, is_on))
