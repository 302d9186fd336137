"""The list of passages: filtering, judging, notes and examples."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from engines.arrays import Integers
from engines.concepts.concept import Concept, Judgement
from engines.concepts.learning import INTERVAL
from engines.text.words import spans_of
from widgets.parts.note_dialog import NoteDialog
from widgets.parts.style import choose, counted
from workbench.operations.concepts import judging
from workbench.operations.concepts.finding import Found, Hits
from workbench.project.changes import Changes
from workbench.ui.concepts.search import ConceptSearch
from workbench.ui.parts.failures import report_in, while_open

WHEN_EMPTY = {
    "questions": "Only the Fusion method learns from judgements.",
    "both": "Choose a second concept under “Where it lives”.",
    "judged": "You have not judged a passage for this concept yet.",
}
TEACHING = "Judge these passages from the whole corpus: Lectern learns most from them."
NAMING_WORDS = 6


class PassagesPresenter(QObject):
    def __init__(self, search: ConceptSearch) -> None:
        super().__init__(search)
        self._search, self._page = search, search.panel.passages
        self._selected: str | None = None
        self._questions: list[str] = []
        self._opens_first = False
        self._is_reranking = False  # after a decision, as opposed to a new search or cut
        self._with_other: set[str] = set()
        search.concept_changed.connect(self._start_afresh)
        search.found_changed.connect(self._list)
        search.opened.listing_changed.connect(self._list)
        search.opened.subscribe(search.topics, self._expect_reranking)
        self._page.slider.valueChanged.connect(self._expect_new_list)
        search.opened.listing_changed.connect(self._expect_new_list)
        self._page.shown.activated.connect(lambda: self._list(from_the_top=True))
        self._page.list.chosen.connect(self._open_current)
        self._page.list.clicked.connect(self._open_current)
        self._page.judged.connect(self._judge)
        self._page.note_wanted.connect(self._write_note)
        self._page.similar_wanted.connect(self._find_similar)
        self._page.example_wanted.connect(self._use_as_example)
        self._page.undo_wanted.connect(search.undo)

    def set_other_concept(self, passage_ids: set[str]) -> None:
        self._with_other = passage_ids

    def show_with_both(self) -> None:
        choose(self._page.shown, "both")
        self._search.opened.go("Concepts", "Find")
        self._list(from_the_top=True)

    def _start_afresh(self) -> None:
        self._selected, self._questions, self._opens_first = None, [], True
        self._expect_new_list()

    def _expect_reranking(self, _: Changes) -> None:
        self._is_reranking = True

    def _expect_new_list(self) -> None:
        self._is_reranking = False

    def _list(self, from_the_top: bool = False) -> None:
        """The selected passage stays selected, wherever the new ranking puts it."""
        found, page = self._search.found, self._page
        within = self._search.within
        places = found.places(within) if found else np.zeros(0, int)
        shown = Hits(found, self._shown(found, places, within)) if found else None
        if found and shown is not None and self._is_reranking and not from_the_top:
            shown = self._with_passage_in_hand(found, shown, within)
        scrolled = page.list.verticalScrollBar().value()
        page.list.show_hits(shown or [], partial(spans_of, found.scores.forms if found else ()))
        page.summary.setText(self._summary(found, places) if found else "")
        if found:
            page.list.set_placeholder(WHEN_EMPTY.get(page.shown.currentData(), ""))
        row = shown.row_of(self._selected) if shown else None
        if row is not None and not from_the_top:
            page.list.verticalScrollBar().setValue(scrolled)
            page.list.move_to(row)
        elif shown and self._search.is_active and (self._opens_first or from_the_top or self._selected):
            page.list.move_to(0)
            self._open_current()
            if self._opens_first or from_the_top:
                page.list.setFocus()
        self._opens_first &= found is None
        self._explain()

    def _with_passage_in_hand(self, found: Found, shown: Hits, within: set[str]) -> Hits:
        """A passage that the new ranking drops stays until the reader moves on, so that the next key acts on it."""
        in_hand = self._page.list.current
        if in_hand is None or in_hand.passage.document not in within or shown.row_of(self._selected) is not None:
            return shown
        row = min(self._page.list.currentIndex().row(), len(shown))
        return Hits(found, np.insert(shown.places, row, found.corpus.places_of([in_hand.passage.id])))

    def _shown(self, found: Found, places: Integers, within: set[str]) -> Integers:
        corpus = found.corpus
        judged = corpus.places_of(found.judgements)
        match self._page.shown.currentData():
            case "explicit":
                return places[found.scores.explicit[places]]
            case "implicit":
                return places[~found.scores.explicit[places]]
            case "unjudged":
                return places[~np.isin(places, judged)]
            case "both":
                return places[np.isin(places, corpus.places_of(self._with_other))]
            case "judged":
                return judged[corpus.in_documents(within)[judged]]
            case "questions":
                # The ten stay until all are answered.
                if np.isin(corpus.places_of(self._questions), judged).all():
                    self._questions = [corpus.passages[place].id for place in found.scores.questions]
                return corpus.places_of(self._questions)
        return places

    def _summary(self, found: Found, places: Integers) -> str:
        explicit, opened = int(found.scores.explicit[places].sum()), self._search.opened
        where = "" if len(opened.listed) == opened.total else f" in {counted(len(opened.listed), 'document')}"
        text = f"{counted(len(places), 'passage')}{where}: {explicit:,} explicit, {len(places) - explicit:,} implicit."
        if self._page.shown.currentData() == "questions" and self._page.list.rows:
            text = TEACHING
        if found.judgements:
            text += f" {len(found.judgements):,} judged."
        if unfound := found.scores.unfound:
            text += (
                f" About {unfound.likeliest:,} more in the corpus are not found "
                f"({INTERVAL:.0%} interval: {unfound.low:,} to {unfound.high:,})."
            )
        return text

    def _explain(self) -> None:
        found, hit = self._search.found, self._page.list.current
        note = f"\nYour note: {' '.join(hit.note.split())[:200]}" if hit and hit.note else ""
        self._page.show_why(found.why(hit) + note if found and hit else None)

    def _open_current(self) -> None:
        if hit := self._page.list.current:
            self._selected = hit.passage.id
            self._search.open_hit(hit)
            self._explain()

    def _judge(self, judgement: Judgement | None) -> None:
        found, table = self._search.found, self._page.list
        if found and (hit := table.current):
            project = self._search.opened.project
            self._search.change(partial(judging.judge, project, found.concept, hit.passage.id, judgement))
            if judgement:
                self._move_on()

    def _move_on(self) -> None:
        """Moves to the next unjudged passage. A new ranking may put a judged one next, which a key would overwrite."""
        table, is_reviewing = self._page.list, self._page.shown.currentData() == "judged"
        below = range(table.currentIndex().row() + 1, len(table.rows))
        following = next((row for row in below if is_reviewing or not table.rows[row].judgement), None)
        if following is not None:
            table.move_to(following)
            self._open_current()

    def _write_note(self) -> None:
        if hit := self._page.list.current:
            opened, dialog = self._search.opened, NoteDialog(self._page, hit.note)

            def save(text: str) -> None:
                write = partial(judging.write_note, opened.project, hit.passage.id, text)
                fail = report_in(dialog.notice, dialog.save)
                opened.write(write, while_open(dialog, lambda _: dialog.accept()), while_open(dialog, fail))

            dialog.save_wanted.connect(save)
            dialog.open()

    def _find_similar(self) -> None:
        if hit := self._page.list.current:
            opening = " ".join(hit.passage.text.split()[:NAMING_WORDS])
            choose(self._page.shown, "all")
            self._search.look_for(Concept(f"Like “{opening}…”", examples=(hit.passage.id,)))

    def _use_as_example(self) -> None:
        found, hit, opened = self._search.found, self._page.list.current, self._search.opened
        if found and hit:
            self._search.change(
                partial(judging.add_example, opened.project, found.concept, hit.passage.id),
                lambda saved: opened.announced.emit(f"“{saved.name}” has {counted(len(saved.examples), 'example')}."),
            )
