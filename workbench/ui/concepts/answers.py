"""The reader's answers on the passages that Find lists: yes, no, a rating, or an example."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from engines.concepts.concept import RATINGS, Answer, Concept, Judgement
from widgets.concepts.card import PassageCard
from widgets.concepts.find_view import FindView
from widgets.concepts.passage_list import Action
from widgets.parts.style import counted
from workbench.operations.concepts import judging
from workbench.operations.concepts.finding import Found
from workbench.ui.concepts.passage_page import PassagePage


class Answers(QObject):
    written = Signal(object)  # the latest result, with the new answer in it but not yet learnt from

    def __init__(self, page: PassagePage, panel: FindView, latest: Callable[[], Found | None]) -> None:
        super().__init__(page)
        self._page, self._panel, self._latest = page, panel, latest

    def actions(self) -> tuple[list[Action], list[Action]]:
        """Those that come first on a card, and those that come last."""

        def answer(title: str, key: str, judgement: Judgement | None, **how: Any) -> Action:
            return Action(title, key, partial(self._judge, judgement), **how)

        first = [
            answer("Yes, it treats the concept", "P", Judgement(Answer.PRESENT), button=("Yes", "check")),
            answer("No, it doesn't", "A", Judgement(Answer.ABSENT), button=("No", "x")),
            answer("Unsure", "S", Judgement(Answer.UNSURE)),
            answer("Take the answer back", "0", None),
        ]
        ratings = [
            answer(f"Rate: {name.lower()}", str(rating), Judgement.rated(rating), starts_group=rating == 1)
            for rating, name in RATINGS.items()
        ]
        return first, [Action("Use as an example of the concept", "E", self._use_as_example), *ratings]

    def _judge(self, judgement: Judgement | None, card: PassageCard) -> None:
        if not (found := self._latest()):
            return

        def show(_: None) -> None:
            if (now := self._latest()) and now.concept.key == found.concept.key:
                answers = {**now.judgements, card.passage.id: judgement}
                self.written.emit(replace(now, judgements={id_: its for id_, its in answers.items() if its}))

        project = self._page.opened.project
        self._page.change(partial(judging.judge, project, found.concept, card.passage.id, judgement), show)
        if judgement:
            self._move_on()

    def _move_on(self) -> None:
        """Past the passages that are judged, whose answers a further key would overwrite."""
        passages, is_reviewing = self._panel.list, self._panel.shown == "judged"
        below = range(passages.currentIndex().row() + 1, len(passages.rows))
        if (row := next((row for row in below if is_reviewing or not passages.rows[row].judgement), None)) is not None:
            passages.move_to(row)
            self._page.open_card(passages.current)

    def _use_as_example(self, card: PassageCard) -> None:
        opened = self._page.opened

        def announce(saved: Concept) -> None:
            opened.announced.emit(f"“{saved.name}” has {counted(len(saved.examples), 'example')}.")

        if found := self._latest():
            self._page.change(partial(judging.add_example, opened.project, found.concept, card.passage.id), announce)
