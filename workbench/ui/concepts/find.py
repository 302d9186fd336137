"""The Find page. Its list keeps its order while the user judges, until they ask for the new one."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engines.concepts.concept import Answer, Concept
from engines.concepts.methods import METHODS
from engines.concepts.training import MOST_TOPICS
from engines.text.document import Span, one_line
from widgets.concepts.card import PassageCard
from widgets.concepts.find_view import FindView, Offer
from widgets.parts.keys import with_key
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted, literal, on_key
from workbench.operations.concepts import finding, judging, works
from workbench.operations.concepts.export import export_passages
from workbench.operations.concepts.finding import Found, Hits
from workbench.operations.descriptions import Described
from workbench.operations.notes.citing import style_of
from workbench.operations.work import Work
from workbench.project.kinds import CONCEPT, JUDGEMENT
from workbench.ui.concepts import defining, listing
from workbench.ui.concepts.answers import Answers
from workbench.ui.concepts.cards import found_card, read_places
from workbench.ui.concepts.listing import Part
from workbench.ui.concepts.meaning import Meaning, News
from workbench.ui.concepts.passage_page import PassagePage
from workbench.ui.concepts.search import Search, Wanted, concept_for
from workbench.ui.concepts.study import StudyPresenter
from workbench.ui.parts.open_project import OpenProject, ReaderPlace

INVITATION = (
    "Type a concept above, and Lectern finds the passages that treat it, with the word or without. "
    "Or begin with the concepts that your texts dwell on."
)
SEARCHING = "Searching…\n\nThe first search takes longest, as Lectern gets to know your texts."
TEACHING = "Lectern learns most from these ten, the likely and the unlikely."
EXPORT_FORMATS = {"docx": "Word document", "md": "Markdown", "csv": "Spreadsheet"}
RERANK_KEY = "R"
PREPARED = 100  # passages


class FindPage(PassagePage):
    name = "concepts.find"
    reader_place, reader_share = ReaderPlace.BESIDE, 0.44
    topics = (CONCEPT, JUDGEMENT)
    is_resumable = False

    def __init__(self, opened: OpenProject, search: Search) -> None:
        methods = ((name, method.title, method.description) for name, method in METHODS.items())
        self.panel = panel = FindView(methods, MOST_TOPICS)
        super().__init__(opened, search, panel)
        self.found: Found | None = None  # the latest answer
        self.saved: list[Concept] = []
        self._listed: Found | None = None  # the answer that the list shows, which may be an earlier one
        self._listed_within: set[str] = set()
        self._places: list[int] = []
        self._part: Part | None = None
        self._is_new_search = self._wants_new_order = False
        self._meaning = Meaning(opened)
        self._show_search()
        panel.choose("all", self.recall("order", "best"))

        answers = Answers(self, panel, lambda: self.found)
        answers.written.connect(self._show_answer)
        self.attach(panel.list, *answers.actions())
        for key, act in (("U", self.undo), (RERANK_KEY, self.rerank)):
            on_key(panel.list, key, act)
        search.changed.connect(self._follow_search)
        self._meaning.finished.connect(self.invalidate)
        self._meaning.news_changed.connect(self._tell_news)
        panel.search_wanted.connect(lambda: self._look_for(search.meant_by(panel.query.text())))
        panel.listing_chosen.connect(self._list_anew)
        panel.possible_button.clicked.connect(self._toggle_possible)
        panel.method.changed.connect(partial(search.take_settings, panel.method))
        panel.method.topics_button.clicked.connect(lambda: self.found and defining.choose_topics(self, self.found))
        panel.export_button.clicked.connect(self.export)
        panel.concept_menu.aboutToShow.connect(self._fill_menu)
        panel.strips.passage_chosen.connect(self._turn_to)
        panel.strips.work_chosen.connect(self._toggle_work)

    def receive(self, request: Mapping[str, Any]) -> None:
        """A `concept`, perhaps in one `part` of the corpus."""
        self._look_for(request["concept"], request.get("part"))

    def find(self) -> None:
        self.panel.query.setFocus()
        self.panel.query.selectAll()

    def refresh(self) -> None:
        project, wanted, settings, within = self.opened.project, self.search.wanted, self.search.settings, self.within
        is_asked = not self.lacks_texts(self.panel.passages, "find the passages that treat a concept") and bool(wanted)
        if self.opened.listed and not wanted:
            browse = partial(self.opened.go, "Concepts", "Browse")
            self.panel.passages.show_empty(INVITATION, "Browse the concepts", browse)
        if not is_asked:
            self._clear()

        def search(work: Work) -> tuple[list[Concept], Found | None]:
            found = finding.find(project, concept_for(project, wanted), settings, work) if is_asked else None
            if found:
                read_places(found.corpus, found.places(within)[:PREPARED])
            return judging.saved_concepts(project), found

        self.compute("Searching", search, self._show)

    def show_busy(self, is_busy: bool) -> None:
        self.panel.list.set_placeholder(SEARCHING if is_busy else "")
        if is_busy and self._listed is None and self.search.wanted and self.opened.listed:
            self.panel.passages.show_content()

    def concept_names(self) -> list[str]:
        """A claim, or a search for like passages, is no concept to file under."""
        found = self.found
        is_named = found and (found.concept.definition or (found.concept.words and not found.scores.is_claim))
        return [found.concept.name] if found and is_named else []

    def marked_forms(self) -> Collection[str]:
        return self._listed.scores.forms if self._listed else ()

    def other_passages(self, document_id: str) -> list[Span]:
        listed = self._listed
        return [listed.corpus.passages[place].span for place in np.sort(listed.places([document_id]))] if listed else []

    def as_it_stands(self, card: PassageCard) -> PassageCard:
        judgement = self.found.judgements.get(card.passage.id) if self.found else None
        is_example = self.found and card.passage.id in self.found.concept.examples
        why = "One of your examples" if is_example else card.why
        return super().as_it_stands(card)._replace(judgement=judgement, why=why)

    def open_card(self, card: PassageCard | None, is_asked: bool = False) -> None:
        super().open_card(card, is_asked)
        self.panel.strips.show_current(self.corpus.places.get(card.passage.id) if card and self.corpus else None)

    def show_reverted(self, now: Described) -> None:
        place = self.corpus.places.get(now.decision.item) if self.corpus and now.decision.kind is JUDGEMENT else None
        if place is not None and place in self._places:
            self._turn_to(place, is_asked=False)

    def rerank(self) -> None:
        """Once the answers given so far are written and taken in."""

        def ask(_: None) -> None:
            self._wants_new_order = True
            self.invalidate()

        self.change(lambda: None, ask)

    def define(self) -> None:
        """The concept that is named in the box, saved or not."""
        name = one_line(self.panel.query.text())
        known = {concept.key: concept for concept in [*([self.found.concept] if self.found else []), *self.saved]}
        concept = known.get(name.casefold(), Concept(name, (name,) if name else ()))
        defining.edit_concept(self, concept, concept in self.saved)

    def open_in_words(self) -> None:
        if self.found and (words := self.found.concept.words):
            self.opened.go("Words", "Search", words=list(words), old_spellings=self.found.settings.old_spellings)
        else:
            self.notice.tell("Look for a word first. Then you can see every line that has it.")

    def open_study(self) -> None:
        StudyPresenter(self.opened, self.panel, self.search.settings)

    def export(self) -> None:
        """What the list shows, less the passages that were just judged absent and only wait to leave it."""
        found, project = self.found, self.opened.project
        if found is None:
            self.notice.tell("Look for a concept first. Then its passages can be exported.")
            return
        keeps_all = self.panel.shown in ("judged", "questions")
        hits = [
            hit
            for hit in Hits(found, np.array(self._places, int))
            if keeps_all or not (hit.judgement and hit.judgement.answer == Answer.ABSENT)
        ]
        suggested = project.path.with_name("Passages")
        if path := ask_where_to_save(self.panel, "Export the listed passages", suggested, EXPORT_FORMATS):
            self.change(
                lambda: export_passages(path, found, hits, style_of(project)),
                lambda _: self.opened.announced.emit(f"Exported {counted(len(hits), 'passage')} to {path.name}."),
            )

    def _fill_menu(self) -> None:
        menu = self.panel.concept_menu
        menu.clear()
        menu.addAction("Define the concept…", self.define)
        menu.addAction("See every line with the word", self.open_in_words)
        menu.addAction("Compare by author", partial(self.opened.go, "Concepts", "Compare"))
        menu.addAction("Test the methods on your texts…", self.open_study)
        if self.saved:
            menu.addSeparator()
            menu.addAction("Your concepts").setEnabled(False)
        for concept in self.saved:
            menu.addAction(literal(concept.name), partial(self.receive, {"concept": concept.name}))

    def _look_for(self, wanted: Wanted, part: Part | None = None) -> None:
        self._clear()
        self._is_new_search, self._part = True, part
        self.search.look_for(wanted)

    def _follow_search(self) -> None:
        if self._listed and self._listed.concept.key != one_line(self.search.name).casefold():
            self._clear()
        self._show_search()
        self.invalidate()

    def _show_search(self) -> None:
        self.panel.query.setText(self.search.name)
        self.search.show_settings(self.panel.method)

    def _clear(self) -> None:
        panel = self.panel
        self.found = self._listed = self._part = None
        self._places = []
        self.empty(panel.list)
        self.open_card(None)
        panel.choose("all")
        panel.possible_button.setChecked(False)
        for part in (panel.words, panel.strips, panel.summary, panel.narrowing, panel.foot, panel.notice):
            part.hide()

    def _show(self, outcome: tuple[list[Concept], Found | None]) -> None:
        self.saved, found = outcome
        if found is None:
            return
        listed, self.found, panel = self._listed, found, self.panel
        panel.words.show_offers(list(defining.offers_for(self, found, self.define)))
        panel.words.show()
        panel.method.provenance.setText(f"Found by: {found.scores.provenance}")
        self._meaning.begin(found)
        is_same_question = listed and _question(listed) == _question(found) and listed.corpus is found.corpus
        is_taught = panel.shown == "questions" and all(card.judgement for card in panel.list.rows)
        if self._wants_new_order or is_taught or not self._places:
            self._list_anew()
        elif not is_same_question or self.within != self._listed_within:
            self._list_anew(self._current_id())
        else:
            if listed and _is_better(found, listed) and self._wanted_places(found) == self._places:
                # There is no new order to offer, but the possible passages may be others.
                self._listed = found
                self._show_summary(found)
            self.redraw_cards()
            self._tell_news()

    def _current_id(self) -> str:
        return card.passage.id if (card := self.panel.list.current) else ""

    def _wanted_places(self, found: Found) -> list[int]:
        panel = self.panel
        if panel.shown == "questions":
            return list(found.scores.questions)
        places = listing.places_in(found, self.within, self._part, panel.shown, panel.possible_button.isChecked())
        return list((places if panel.order == "best" else listing.in_reading_order(found, places)).tolist())

    def _list_anew(self, in_hand: str = "") -> None:
        """It opens at the first passage that is not judged, so that judging down the list skips none."""
        found, panel, part = self.found, self.panel, self._part
        if found is None:
            return
        self.remember(order=panel.order)
        corpus = found.corpus
        self._listed, self.corpus, self._listed_within = found, corpus, self.within
        self._places = places = self._wanted_places(found)
        self._wants_new_order = False
        unjudged = (row for row, place in enumerate(places) if corpus.passages[place].id not in found.judgements)
        row = next(unjudged, 0)
        if corpus.places.get(in_hand) in places:
            row = places.index(corpus.places[in_hand])

        self._show_summary(found)
        narrowed = [Offer(part.title, "Only these are listed", partial(self._narrow, None), True)] if part else []
        panel.narrowing.show_offers(narrowed)
        panel.narrowing.setVisible(bool(part))
        self.fill(panel.list, places, partial(found_card, found), row)
        self.notice.tell("\n".join(found.scores.warnings) if places else "")
        if places:
            panel.passages.show_content()
            self.open_card(panel.list.current)
            if self._is_new_search and self.is_active and panel.query.text() == self.search.name:
                panel.list.setFocus()
        else:
            self.open_card(None)
            self._explain_none(found)
        self._is_new_search = False
        self._tell_news()

    def _show_summary(self, found: Found) -> None:
        panel, part = self.panel, self._part
        panel.strips.show_strips(listing.strips_of(found, self.within), part.document if part else "")
        panel.strips.setVisible(bool(panel.strips.strips))
        panel.show_counts(*listing.counts_of(found, self.within, part))
        panel.summary.setVisible(bool(found.judgements or (found.scores.present | found.scores.possible).any()))

    def _explain_none(self, found: Found) -> None:
        panel, scores, name = self.panel, found.scores, found.concept.name
        misspelt = next(((word, near[0]) for word, near in scores.missing.items() if near), None)
        if panel.shown != "all":
            panel.passages.show_empty(listing.WHEN_EMPTY[panel.shown], "Show all", self._show_all)
        elif scores.present.any() and self._part:
            panel.passages.show_empty(f"No clear passage here treats “{name}”.", "Show all", self._show_all)
        elif scores.present.any():
            sentence = f"The texts that the filter keeps don't clearly treat “{name}”, but others do."
            panel.passages.show_empty(sentence, "Show all texts", partial(self.opened.filter_wanted.emit, []))
        elif misspelt:
            meant = name.replace(*misspelt) if misspelt[0] in name else name.lower().replace(*misspelt)
            sentence = f"Your texts don't have “{misspelt[0]}”. Did you mean “{misspelt[1]}”?"
            panel.passages.show_empty(sentence, f"Find “{meant}”", partial(self.receive, {"concept": meant}))
        elif not scores.missing and len(listing.places_in(found, self.within, self._part, "all", True)):
            sentence = f"No passage clearly treats “{name}”, but some may."
            panel.passages.show_empty(sentence, "Show the possible passages", panel.possible_button.click)
        else:
            unused = " or ".join(f"“{word}”" for word in scores.missing)
            verdict = f"Your texts never use {unused}." if unused else f"No passage clearly treats “{name}”."
            advice = "If the idea is there in other words, say what you mean by it."
            if not METHODS[found.settings.method].is_fusion:
                verdict = " ".join(scores.warnings) or verdict
            panel.passages.show_empty(f"{verdict} {advice}", "Give a definition…", self.define)

    def _tell_news(self) -> None:
        self.panel.foot.tell(*self._news(self.found, self._listed) if self.found and self._listed else ("", None))

    def _news(self, found: Found, listed: Found) -> News:
        estimate, offer = listing.estimate_of(found), (with_key("Re-rank", RERANK_KEY), self.rerank)
        if self.panel.shown == "questions":
            return f"{TEACHING} {estimate}", None
        if found is not listed and (places := self._wanted_places(found)) != self._places:
            if _is_better(found, listed):
                return "A better answer is ready, by the meaning of the passages too.", ("Show it", self.rerank)
            new = len(set(places) - set(self._places))
            change = f"bring up {counted(new, 'new passage')}" if new else "change this list"
            return f"Your answers {change}. {estimate}", offer
        return self._meaning.news(found.awaited_encoder) if found.awaited_encoder else (estimate, None)

    def _toggle_possible(self, is_on: bool) -> None:
        """They come after the clear ones, so the list turns to the first of them."""
        self._list_anew(self._current_id())
        if is_on and self._listed:
            possible = self._listed.scores.possible
            if (first := next((place for place in self._places if possible[place]), None)) is not None:
                self._turn_to(first, is_asked=False)
                self.panel.list.scrollTo(self.panel.list.currentIndex(), self.panel.list.ScrollHint.PositionAtTop)

    def _show_all(self) -> None:
        self.panel.choose("all")
        self._narrow(None)

    def _narrow(self, part: Part | None) -> None:
        self._part = part
        self._list_anew()

    def _toggle_work(self, document: str) -> None:
        if self.corpus:
            is_on = self._part and self._part.document == document
            self._narrow(None if is_on else Part(works.work_name(self.corpus, document), document=document))

    def _turn_to(self, place: int, is_asked: bool = True) -> None:
        if self._listed:
            self.panel.list.move_to(self._places.index(place) if place in self._places else None)
            self.open_card(found_card(self._listed, place), is_asked)

    def _show_answer(self, found: Found) -> None:
        self.found = found
        self.redraw_cards()


def _is_better(found: Found, listed: Found) -> bool:
    return found.scores.is_embedded and not listed.scores.is_embedded


def _question(found: Found) -> object:
    """What the user asked. Examples, like judgements, are given while working down the list."""
    return replace(found.concept, examples=()), found.settings
