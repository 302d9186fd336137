"""The Browse page: what the texts dwell on, for a reader who has no query yet."""

from collections.abc import Collection, Sequence
from functools import partial

from engines.concepts.concept import Concept
from engines.concepts.subject_index import IndexEntry
from engines.text.keys import search_key
from widgets.concepts.browse_view import CONCEPTS, BrowseView, Entry, Weight
from widgets.concepts.card import PassageCard
from widgets.parts.style import choose, on_key
from workbench.operations.concepts import browsing, comparing, works
from workbench.operations.concepts.browsing import Index
from workbench.operations.concepts.finding import Found
from workbench.operations.concepts.passages import CorpusPassages
from workbench.operations.work import Work
from workbench.ui.concepts.cards import card_of, found_card, read_places
from workbench.ui.concepts.listing import Part
from workbench.ui.concepts.passage_page import PassagePage
from workbench.ui.concepts.search import Search
from workbench.ui.library.reference_gaps import GapsLine
from workbench.ui.parts.open_project import OpenProject

ENTRY_JOB = "concepts.browse.entry"
# A second author is named beside the first from this share of the first's weight.
CHIEF_SHARE = 0.6
MOST_WORKS = 200


class BrowsePage(PassagePage):
    name = "concepts.browse"

    def __init__(self, opened: OpenProject, search: Search) -> None:
        self.panel = panel = BrowseView()
        super().__init__(opened, search, panel)
        self.gaps = GapsLine(opened, panel, self.name)
        self._index: Index | None = None
        self._entries: list[Entry] = []
        self._forms: Collection[str] = ()
        panel.kind.choose(self.recall("kind", CONCEPTS))
        choose(panel.order, self.recall("order", "weight"))

        self.attach(panel.list)
        panel.kind.chosen.connect(self._change_kind)
        panel.query.textChanged.connect(self._list)
        panel.order.activated.connect(self._list)
        panel.table.chosen.connect(self._show_entry)
        panel.related_chosen.connect(self._look_up)
        panel.compare_button.clicked.connect(lambda: self._go("Compare"))
        for signal in (panel.find_button.clicked, panel.table.doubleClicked, panel.query.returnPressed):
            signal.connect(lambda: self._go("Find"))
        on_key(panel.table, "Return", lambda: self._go("Find"))
        panel.works.clicked.connect(self._find_in_work)
        on_key(panel.works, "Return", self._find_in_work)

    @property
    def _is_index(self) -> bool:
        return self.panel.kind.value == CONCEPTS

    def find(self) -> None:
        self.panel.query.setFocus()
        self.panel.query.selectAll()

    def refresh(self) -> None:
        self.gaps.check(self.within)
        if self.lacks_texts(self.panel.content, "browse their concepts, as in the index of a book"):
            return
        project, within, settings, is_index = self.opened.project, self.within, self.search.settings, self._is_index

        def read(work: Work) -> tuple[Index, list[Entry]]:
            index = (
                browsing.index_of(project, within, work)
                if is_index
                else browsing.topic_index(project, settings, within, work)
            )
            return index, [_entry(index, number) for number in range(len(index.entries))]

        self.compute("Reading your texts", read, self._show)

    def show_busy(self, is_busy: bool) -> None:
        if is_busy and self._index is None:
            self.panel.content.show_empty(f"Reading your texts for their {self.panel.kind.value}…")

    def concept_names(self) -> list[str]:
        return [entry.name] if self._is_index and (entry := self.panel.table.current) else []

    def marked_forms(self) -> Collection[str]:
        return self._forms

    def _change_kind(self) -> None:
        self._index = None
        self.remember(kind=self.panel.kind.value)
        self.panel.query.clear()
        self.invalidate()

    def _show(self, outcome: tuple[Index, list[Entry]]) -> None:
        self._index, self._entries = outcome
        self.corpus = self._index.corpus
        self.notice.tell("")
        self._list()

    def _list(self) -> None:
        panel, typed = self.panel, search_key(self.panel.query.text().strip())
        if self._index is None:
            return
        self.remember(order=panel.order.currentData())
        entries = (
            sorted(self._entries, key=lambda entry: search_key(entry.name))
            if panel.order.currentData() == "name"
            else self._entries
        )
        if typed:
            keys = {
                entry.number: search_key(" ".join([entry.name, *(() if self._is_index else entry.related)]))
                for entry in entries
            }
            entries = [entry for entry in entries if f" {typed}" in f" {keys[entry.number]}"]
            entries.sort(key=lambda entry: keys[entry.number] != typed)
        if not entries:
            panel.show_entries([], None)
            self._explain_none()
            return
        in_hand = panel.table.current.name if panel.table.current else self.recall("entry", self.search.name)
        names = [entry.name for entry in entries]
        panel.content.show_content()
        panel.show_entries(entries, names.index(in_hand) if in_hand in names and not typed else 0)
        self._show_entry()

    def _explain_none(self) -> None:
        if typed := self.panel.query.text().strip():
            sentence = f"“{typed}” is not among the {self.panel.kind.value} that these texts dwell on."
            self.panel.content.show_empty(sentence, "Find it all the same", partial(self._go, "Find"))
        else:
            sentence = f"These texts are too short for a list of their {self.panel.kind.value}."
            self.panel.content.show_empty(sentence, "Find a concept", partial(self.opened.go, "Concepts", "Find"))

    def _show_entry(self) -> None:
        entry, index, panel = self.panel.table.current, self._index, self.panel
        if not (entry and index):
            return
        listed, corpus = index.entries[entry.number], index.corpus
        self.remember(entry=entry.name)
        panel.show_entry(entry, _weights(index, listed))
        self.opened.jobs.drop(ENTRY_JOB)
        panel.list.set_placeholder("")
        if not self._is_index:
            self._forms = entry.related
            self.fill(panel.list, listed.samples, partial(_topic_card, corpus, entry.related))
            return
        self.empty(panel.list)
        panel.list.set_placeholder("Finding its passages…")
        project, within = self.opened.project, self.within

        def read(work: Work) -> tuple[Found, list[int]]:
            found, places = browsing.first_passages(project, entry.name, within, work)
            read_places(found.corpus, places)
            return found, places

        def show(outcome: tuple[Found, list[int]]) -> None:
            found, places = outcome
            self._forms = found.scores.forms
            panel.list.set_placeholder("")
            self.fill(panel.list, places, lambda place: found_card(found, place)._replace(strength=None))

        self.opened.jobs.start(ENTRY_JOB, "Searching", read, show, self.opened.report)

    def _look_up(self, name: str) -> None:
        if not self._is_index:
            self.opened.go("Concepts", "Find", concept=name)
            return
        self.panel.query.clear()
        self.panel.table.move_to([entry.name for entry in self.panel.table.rows].index(name))
        self.panel.table.setFocus()
        self._show_entry()

    def _wanted(self) -> str | Concept:
        """A topic is sought as a concept that has its leading words."""
        entry = self.panel.table.current if self._index else None
        if entry is None:
            return self.panel.query.text()
        return entry.name if self._is_index else Concept(entry.name, tuple(entry.name.split(" · ")))

    def _go(self, page: str, part: Part | None = None) -> None:
        self.opened.go("Concepts", page, concept=self._wanted(), part=part)

    def _find_in_work(self) -> None:
        if weight := self.panel.works.current:
            self._go("Find", Part(weight.label, document=weight.document))


def _entry(index: Index, number: int) -> Entry:
    listed, corpus = index.entries[number], index.corpus
    shares = dict(zip(listed.documents, index.works.weights(listed.documents, listed.counts).tolist(), strict=True))
    chief = [place for place in sorted(shares, key=lambda place: -shares[place])[:4] if shares[place] >= CHIEF_SHARE]
    ids = [corpus.documents[place].id for place in chief]
    names = list(dict.fromkeys(works.author_name(corpus, id_) or works.work_name(corpus, id_) for id_ in ids))
    heights = [shares.get(place, 0.0) for place in index.works.drawn]
    return Entry(listed.name, listed.passages, heights, ", ".join(names[:2]), listed.related, number)


def _weights(index: Index, listed: IndexEntry) -> list[Weight]:
    shares = index.works.weights(listed.documents, listed.counts).tolist()
    ids = [index.corpus.documents[place].id for place in listed.documents]
    weightiest = sorted(zip(shares, listed.counts, ids, strict=True), reverse=True)[:MOST_WORKS]
    return [Weight(id_, works.work_name(index.corpus, id_), share, count) for share, count, id_ in weightiest]


def _topic_card(corpus: CorpusPassages, words: Sequence[str], place: int) -> PassageCard:
    return card_of(corpus, place, comparing.sentence_with(corpus, place, words), words, "Typical of the topic")
