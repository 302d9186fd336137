"""The concept that is being looked at, its latest result, and the passage that is open in the reader."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal

from engines.concepts.concept import Concept, Hit
from engines.concepts.methods import METHODS
from engines.concepts.training import MOST_TOPICS
from engines.text.embeddings import STAGE as EMBEDDING
from engines.text.models import locate
from engines.text.words import spans_of
from widgets.concepts.panel import ConceptPanel
from widgets.parts.style import choose
from widgets.reader.view import Mark
from workbench.operations.concepts import finding, judging
from workbench.operations.concepts.finding import ConceptSettings, Found
from workbench.operations.work import Work
from workbench.project.kinds import CONCEPT, JUDGEMENT, NOTE
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page

T = TypeVar("T")

INVITATION = (
    "Type a concept and press Enter. Lectern finds the passages that hold its word (explicit), and those where it is "
    "present without the word (implicit)."
)
SEARCHING = "Searching…\n\nThe first search takes longest,\nas Lectern learns the topics of the corpus."
PROVISIONAL = (
    "This is a first answer, from words and topics. A better one follows once the passages are read for meaning."
)


class ConceptSearch(Page):
    name = "concepts.find"
    reader_place = ReaderPlace.BESIDE
    topics = (CONCEPT, JUDGEMENT, NOTE)
    is_resumable = False

    found_changed = Signal()
    concept_changed = Signal()  # just before found_changed, when the result is of a new search

    def __init__(self, opened: OpenProject) -> None:
        methods = ((name, method.title, method.description) for name, method in METHODS.items())
        self.panel = ConceptPanel(methods, MOST_TOPICS)
        super().__init__(opened, self.panel, self.panel.notice)
        self.found: Found | None = None
        self.saved: list[Concept] = []
        # A name to look up, or a concept that is not saved.
        self._wanted: str | Concept = opened.settings.get("concepts.query", "")
        self._is_new_search = False
        self._embedding_was_stopped = False
        self._open_hit: Hit | None = None
        self._is_revealed = True
        self._restore(ConceptSettings(**opened.settings.get("concepts.settings", {})))

        opened.corpus_changed.connect(self.invalidate)
        opened.document_changed.connect(self.mark_reader)
        self.panel.search_wanted.connect(lambda: self.look_for(self.panel.query.text()))
        self.panel.method.activated.connect(lambda: self.look_for(self._wanted))
        self.panel.passages.slider.valueChanged.connect(self._change_settings)
        self.panel.old_spellings.clicked.connect(self._change_settings)

    @property
    def settings(self) -> ConceptSettings:
        panel = self.panel
        word_classes, generosity = panel.word_classes.isChecked(), panel.passages.generosity
        old_spellings = panel.old_spellings.isChecked()
        return ConceptSettings(
            panel.method.currentData(), panel.topic_count, panel.seed.value(), word_classes, generosity, old_spellings
        )

    @property
    def within(self) -> set[str]:
        """The documents that the corpus list shows."""
        return {summary.id for summary in self.opened.listed}

    def look_for(self, wanted: str | Concept) -> None:
        self._wanted, self._is_new_search, self._open_hit = wanted, True, None
        self.panel.query.setText(wanted if isinstance(wanted, str) else wanted.name)
        remembered = {"concepts.query": wanted} if isinstance(wanted, str) else {}
        self.opened.remember({**remembered, "concepts.settings": asdict(self.settings)})
        self._set_found(None)
        self.invalidate()

    def change(self, write: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        self.opened.write(write, then, report_in(self.notice, partial(self.change, write, then)))

    def open_hit(self, hit: Hit | None) -> None:
        if hit:
            self._open_hit, self._is_revealed = hit, False
            self.opened.open_document(hit.passage.document)

    def refresh(self) -> None:
        project, wanted, settings = self.opened.project, self._wanted, self.settings
        is_asked = bool(self.opened.total and (wanted.strip() if isinstance(wanted, str) else wanted))
        if not is_asked:
            self.notice.tell(
                INVITATION if self.opened.total else "Import some texts, and then look for a concept in them."
            )
        elif self.found is None:
            self.notice.tell("")

        def search(work: Work) -> tuple[list[Concept], Found | None]:
            saved = judging.saved_concepts(project)
            if not is_asked:
                return saved, None
            if isinstance(wanted, str):
                concept = judging.concept_named(project, wanted)
            else:
                concept = next((other for other in saved if other.key == wanted.key), wanted)
            return saved, finding.find(project, concept, settings, work)

        self.compute("Searching", search, self._show)

    def mark_reader(self) -> None:
        hit, document, found = self._open_hit, self.opened.document, self.found
        if not (hit and document and found and document.id == hit.passage.document):
            self.mark({})
            return
        passage = hit.passage
        marks = {
            Mark.PASSAGE: [passage.span],
            Mark.SUGGESTED: spans_of(found.scores.related_forms, passage.text, passage.span[0]),
            Mark.CURRENT: spans_of(found.scores.forms, passage.text, passage.span[0]),
        }
        self.mark(marks, None if self._is_revealed else passage.span)
        self._is_revealed = True

    def show_busy(self, is_busy: bool) -> None:
        self.panel.passages.list.set_placeholder(SEARCHING if is_busy and self.found is None else "")

    def _restore(self, settings: ConceptSettings) -> None:
        self.panel.query.setText(str(self._wanted))
        choose(self.panel.method, settings.method)
        self.panel.topics.setValue(settings.topics or 0)
        self.panel.seed.setValue(settings.seed)
        self.panel.word_classes.setChecked(settings.word_classes)
        self.panel.old_spellings.setChecked(settings.old_spellings)
        self.panel.passages.set_generosity(settings.generosity)

    def _change_settings(self) -> None:
        self.opened.remember({"concepts.settings": asdict(self.settings)})
        self.invalidate()

    def _show(self, outcome: tuple[list[Concept], Found | None]) -> None:
        self.saved, found = outcome
        self.panel.show_saved([concept.name for concept in self.saved])
        if found and self._is_new_search:
            self._is_new_search, self.found = False, found
            self.concept_changed.emit()
        self._set_found(found)
        if found:
            self._explain(found)

    def _set_found(self, found: Found | None) -> None:
        self.found = found
        self.panel.provenance.setText(f"Found by: {found.scores.provenance}" if found else "")
        self.panel.show_old_spellings(found.scores.old_spellings if found else [])
        self.panel.passages.slider.setEnabled(METHODS[self.settings.method].is_fusion)
        self.found_changed.emit()
        self.mark_reader()

    def _explain(self, found: Found) -> None:
        nothing = (
            [] if found.scores.present.any() else ["No passage was found. Try a related word, or define the concept."]
        )
        lines, encoder = [*found.scores.warnings] or nothing, found.awaited_encoder
        if encoder is None:
            self.notice.tell("\n".join(lines))
        elif not locate(encoder):
            self.offer_download(
                "\n".join([*lines, f"This answer is from words and topics. It improves with {encoder}."]), encoder
            )
        elif self._embedding_was_stopped:
            self.notice.tell(
                "\n".join([*lines, "This answer is from words and topics only."]), (EMBEDDING, self._embed)
            )
        else:
            self.notice.tell("\n".join([*lines, PROVISIONAL]))
            if not self.opened.jobs.is_running(EMBEDDING):
                self._embed()

    def _embed(self) -> None:
        def stop(error: Exception | None = None) -> None:
            self._embedding_was_stopped = True
            if error:
                report_in(self.notice, self._embed)(error)
            elif self.found:
                self._explain(self.found)

        def finish(_: None) -> None:
            # Don't reorder a list that the reader is working through.
            if self.found and self.found.awaited_encoder:
                self.notice.tell(
                    "A better answer is ready, by the meaning of the passages too.", ("Show it", self.invalidate)
                )

        self._embedding_was_stopped = False
        self.opened.jobs.start(
            EMBEDDING, EMBEDDING, partial(finding.embed_passages, self.opened.project), finish, stop, stop
        )
        if self.found:
            self._explain(self.found)
