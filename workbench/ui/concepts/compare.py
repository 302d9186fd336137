"""The Compare page: a concept side by side, or one passage beside the nearest in the other authors."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from widgets.concepts.card import PassageCard
from widgets.concepts.compare_view import MOST_COLUMNS, CompareView, Rates
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import choose, field_title
from workbench.operations.concepts import comparing, finding
from workbench.operations.concepts.comparing import AUTHOR, WORK, Comparison, Group, Nearest, Sought
from workbench.operations.concepts.finding import Found
from workbench.operations.exporting import save_rows
from workbench.operations.work import Work
from workbench.project.kinds import CONCEPT, JUDGEMENT
from workbench.ui.concepts.cards import card_of, found_card, read_places
from workbench.ui.concepts.listing import Part
from workbench.ui.concepts.passage_page import PassagePage
from workbench.ui.concepts.search import Search, concept_for
from workbench.ui.library.reference_gaps import GapsLine
from workbench.ui.parts.open_project import OpenProject

INVITATION = "Name a concept above, to see how often each author treats it, how each defines it, and in what company."


class Outcome(NamedTuple):
    found: Found
    other: Found | None
    field: str
    comparison: Comparison


class ComparePage(PassagePage):
    name = "concepts.compare"
    topics = (CONCEPT, JUDGEMENT)

    def __init__(self, opened: OpenProject, search: Search) -> None:
        self.panel = panel = CompareView()
        super().__init__(opened, search, panel)
        self.gaps = GapsLine(opened, panel, self.name, [AUTHOR])
        self.outcome: Outcome | None = None
        self.ticked: list[str] = []  # the groups that stand side by side, in the order in which they were chosen
        self._like: Sought | None = None  # whose nearest are shown, in place of the comparison
        self._back = "Compare"
        self._other = self.recall("other", "")
        panel.query.setText(search.name)
        panel.other.setText(self._other)

        for number, group in enumerate(panel.columns):
            self.attach(group.list)
            group.passages_wanted.connect(partial(self._find_in_column, number))
        self.attach(panel.nearest_list)
        search.changed.connect(self._follow_search)
        panel.compare_wanted.connect(self._compare_typed)
        panel.field.activated.connect(self._change_field)
        panel.toggled.connect(self._toggle)
        panel.both_button.clicked.connect(self._find_both)
        panel.back_button.clicked.connect(self._go_back)
        panel.export_button.clicked.connect(self.export)

    def receive(self, request: Mapping[str, Any]) -> None:
        """A `concept`; or a passage whose `like` is sought, and the page to go `back` to."""
        if "like" in request:
            self._like, self._back = request["like"], request["back"]
            self.invalidate()
        else:
            self.search.look_for(request["concept"])

    def find(self) -> None:
        self.panel.query.setFocus()
        self.panel.query.selectAll()

    def refresh(self) -> None:
        panel, project, within = self.panel, self.opened.project, self.within
        wanted, settings, other_name = self.search.wanted, self.search.settings, self._other
        chosen = self.recall("field", "")

        def compare(work: Work) -> Outcome:
            found = finding.find(project, concept_for(project, wanted), settings, work)
            other = finding.find(project, concept_for(project, other_name), settings, work) if other_name else None
            field = chosen if chosen in comparing.fields(found.corpus) else comparing.first_field(found.corpus)
            comparison = comparing.compare(found, other, within, field, work)
            read_places(found.corpus, [place for group in comparison.groups for place in group.shown])
            return Outcome(found, other, field, comparison)

        self.notice.tell("")
        self.gaps.check(within)
        if self.lacks_texts(panel.content, "compare how their authors treat a concept"):
            self.outcome = None
        elif self._like:
            self.compute(
                "Comparing", partial(comparing.nearest_elsewhere, project, self._like, within), self._list_nearest
            )
        elif wanted:
            self.compute("Comparing", compare, self._show)
        else:
            self.outcome = None
            panel.content.show_empty(INVITATION, "Browse the concepts", partial(self.opened.go, "Concepts", "Browse"))

    def show_busy(self, is_busy: bool) -> None:
        if self._like or self.outcome is None:
            self.panel.content.show_empty("Comparing…" if is_busy else "")

    def concept_names(self) -> list[str]:
        return [self.outcome.found.concept.name] if self.outcome and not self._like else []

    def marked_forms(self) -> Collection[str]:
        return self.outcome.found.scores.forms if self.outcome and not self._like else ()

    def export(self) -> None:
        if not (outcome := self.outcome):
            self.notice.tell("Name a concept first. Then its comparison can be exported.")
            return
        suggested = self.opened.project.path.with_name("Comparison")
        if path := ask_where_to_save(self.panel, "Export the comparison", suggested, {"csv": "Spreadsheet"}):
            self.change(
                lambda: save_rows(path, *comparing.table(outcome.found, outcome.comparison)),
                lambda _: self.opened.announced.emit(f"Exported the comparison to {path.name}."),
            )

    def _compare_typed(self) -> None:
        self._other = self.panel.other.text().strip()
        self.remember(other=self._other)
        self.search.look_for(self.search.meant_by(self.panel.query.text()))

    def _follow_search(self) -> None:
        self._like = None
        if self.outcome and self.outcome.found.concept.key != self.search.name.casefold():
            self.outcome, self.ticked = None, []
        self.panel.query.setText(self.search.name)
        self.invalidate()

    def _change_field(self) -> None:
        self._like = None
        self.remember(field=self.panel.field.currentData())
        self.invalidate()

    def _go_back(self) -> None:
        self._like = None
        self.opened.go("Concepts", self._back)
        self.invalidate()

    def _show(self, outcome: Outcome) -> None:
        panel, (found, other, field, (groups, left_out, both)) = self.panel, outcome
        self.outcome, self.corpus = outcome, found.corpus
        panel.field.clear()
        for name in comparing.fields(found.corpus):
            panel.field.addItem(_title(name), name)
        choose(panel.field, field)
        if not any(group.rate.passages for group in groups):
            sentence = f"No passage here clearly treats “{found.concept.name}”, so there is nothing to compare."
            panel.content.show_empty(sentence, "See why in Find", partial(self.opened.go, "Concepts", "Find"))
            return
        legend = f"Dots are “{found.concept.name}” and squares “{other.concept.name}”." if other else ""
        legend += f" {left_out:,} more, with fewer passages, are left out." if left_out else ""
        legend += f" Tick up to {MOST_COLUMNS} to read them side by side." if len(groups) > MOST_COLUMNS else ""
        rates = [Rates(group.name, group.rate, group.other_rate) for group in groups]
        panel.turn_to(panel.groups)
        panel.show_rates(_title(field), rates, legend.strip(), len(both) if other else None)
        self.ticked = [name for name in self.ticked if name in {group.name for group in groups}]
        self.ticked = self.ticked or [group.name for group in comparing.leading(groups, MOST_COLUMNS)]
        self._show_columns()

    def _side_by_side(self) -> list[Group]:
        return [group for group in self.outcome.comparison.groups if group.name in self.ticked] if self.outcome else []

    def _show_columns(self) -> None:
        assert self.outcome
        for group, column in zip(self._side_by_side(), self.panel.columns, strict=False):
            column.show_group(group.name, group.rate.passages, group.companions)
            self.fill(column.list, group.shown, partial(_group_card, self.outcome.found, group))
        self.panel.show_ticked(self.ticked)

    def _toggle(self, name: str) -> None:
        """A further group takes the place of the one that was chosen first."""
        others = [ticked for ticked in self.ticked if ticked != name]
        self.ticked = (others or [name]) if name in self.ticked else [*others, name][-MOST_COLUMNS:]
        self._show_columns()

    def _find_in_column(self, number: int, companion: str) -> None:
        group = self._side_by_side()[number]
        title = f"{group.name}, with “{companion}”" if companion else group.name
        self._find(title, group.with_companion[companion] if companion else group.members.tolist())

    def _find_both(self) -> None:
        if self.outcome and self.outcome.other:
            self._find(f"With “{self.outcome.other.concept.name}”", self.outcome.comparison.both.tolist())

    def _find(self, title: str, places: list[int]) -> None:
        assert self.corpus
        part = Part(title, [self.corpus.passages[place].id for place in places])
        self.opened.go("Concepts", "Find", concept=self.search.wanted, part=part)

    def _list_nearest(self, nearest: Nearest) -> None:
        panel, corpus, like = self.panel, nearest.corpus, self._like
        self.corpus, others = corpus, "authors" if nearest.field == AUTHOR else "works"
        if len(nearest.neighbours) < 2:
            panel.content.show_empty("There is no other work to compare this passage with.", "Back", self._go_back)
            return
        by_place = {neighbour.passage: neighbour for neighbour in nearest.neighbours}

        def card(place: int) -> PassageCard:
            _, strength, shared, forms = by_place[place]
            if like and place == nearest.neighbours[0].passage:
                first, last = like.passage.span
                words = max(like.span[0], first) - first, min(max(like.span[1], first + 1), last) - first
                return card_of(corpus, place, words, like.concept, "Where you began")
            why = f"Both have {', '.join(shared)}" if shared else "Close in meaning"
            sentence = comparing.sentence_with(corpus, place, [*shared, *sorted(forms)])
            return card_of(corpus, place, sentence, forms, why)._replace(strength=strength)

        panel.nearest_title.setText(f"The nearest passage in each of the other {others}")
        panel.turn_to(panel.nearest)
        self.fill(panel.nearest_list, list(by_place), card, 1)
        panel.nearest_list.setFocus()
        self.open_card(panel.nearest_list.current)


def _title(field: str) -> str:
    return "Work" if field == WORK else field_title(field)


def _group_card(found: Found, group: Group, place: int) -> PassageCard:
    why = "Defines the word" if place in group.definitions else "Typical here"
    return found_card(found, place)._replace(why=why, strength=None)
