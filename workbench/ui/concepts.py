"""The Concepts workspace."""

from dataclasses import asdict
from functools import partial

from engines.concepts.hits import Hit
from engines.concepts.methods import METHODS
from engines.concepts.training import MOST_TOPICS
from engines.text.words import spans_of
from widgets.concept_panel import ConceptPanel
from widgets.reader import Mark
from widgets.style import choose, counted
from workbench.operations import concepts
from workbench.operations.concepts import ConceptSettings, Found
from workbench.ui.desk import Desk
from workbench.ui.workspace import Workspace

INVITATION = (
    "Type a concept and press Enter. Lectern finds the passages that hold its word (explicit), and those that share "
    "its topics without the word (implicit)."
)
SEARCHING = "Searching…\n\nThe first search takes longest,\nas Lectern learns the topics of the corpus."


class ConceptsWorkspace(Workspace):
    title = "Concepts"
    is_resumable = False

    def __init__(self, desk: Desk) -> None:
        methods = ((name, method.title, method.description) for name, method in METHODS.items())
        self.panel = ConceptPanel(methods, MOST_TOPICS)
        super().__init__(desk, self.panel, self.panel.notice)
        self._found: Found | None = None
        self._query: str = desk.settings.get("concepts.query", "")
        self._hit_to_reveal: Hit | None = None
        self._selected_passage: str | None = None
        self._is_new_search = False
        self._restore(ConceptSettings(**desk.settings.get("concepts.settings", {})))

        desk.corpus_changed.connect(self.invalidate)
        desk.listing_changed.connect(self._list)
        desk.document_changed.connect(self.mark_reader)
        self.panel.search_wanted.connect(self._search)
        self.panel.method.activated.connect(self._search)
        self.panel.shown.activated.connect(self._list)
        self.panel.passages.chosen.connect(self._open_current)
        self.panel.passages.clicked.connect(self._open_current)

    def refresh(self) -> None:
        self._found = None
        self._list()
        if not self.desk.total:
            self.notice.tell("Import some texts, and then look for a concept in them here.")
        elif not self._query.strip():
            self.notice.tell(INVITATION)
        else:
            self.notice.tell("")
            project, query, settings = self.desk.project, self._query, self._settings()
            self.compute("Searching", lambda work: concepts.find(project, query, settings, work), self._show)

    def mark_reader(self) -> None:
        hit, document = self.panel.passages.current, self.desk.document
        if not (hit and document and self._found and document.id == hit.document):
            self.mark({})
            return
        marks = {Mark.PASSAGE: [hit.span], Mark.CURRENT: spans_of(self._found.forms, hit.text, hit.span[0])}
        self.mark(marks, hit.span if hit is self._hit_to_reveal else None)
        self._hit_to_reveal = None

    def show_busy(self, is_busy: bool) -> None:
        self.panel.passages.set_placeholder(SEARCHING if is_busy else "")

    def _restore(self, settings: ConceptSettings) -> None:
        self.panel.query.setText(self._query)
        choose(self.panel.method, settings.method)
        self.panel.topics.setValue(settings.topics or 0)
        self.panel.seed.setValue(settings.seed)
        self.panel.word_classes.setChecked(settings.word_classes)

    def _settings(self) -> ConceptSettings:
        panel = self.panel
        return ConceptSettings(
            panel.method.currentData(), panel.topic_count, panel.seed.value(), panel.word_classes.isChecked()
        )

    def _search(self) -> None:
        self._query, self._is_new_search, self._selected_passage = self.panel.query.text(), True, None
        self.desk.remember({"concepts.query": self._query, "concepts.settings": asdict(self._settings())})
        self.invalidate()

    def _show(self, found: Found) -> None:
        self._found = found
        nothing = "" if found.hits else "No passage was found. Try a related word, or fewer words."
        self.notice.tell("\n".join(found.warnings) or nothing)
        self._list()
        if self._is_new_search and self.is_active and self.panel.passages.rows:
            self.panel.passages.move_to(0)
            self._open_current()
        self._is_new_search = False

    def _list(self) -> None:
        """The corpus filter and the choice of explicit or implicit only narrow what was found."""
        found, panel = self._found, self.panel
        listed = {summary.id for summary in self.desk.listed}
        hits = [hit for hit in found.hits if hit.document in listed] if found else []
        explicit = [hit for hit in hits if hit.explicit]
        shown = {"all": hits, "explicit": explicit, "implicit": [hit for hit in hits if not hit.explicit]}
        panel.passages.show_hits(shown[panel.shown.currentData()], partial(spans_of, found.forms if found else ()))
        passages = [hit.passage for hit in panel.passages.rows]
        panel.passages.move_to(passages.index(self._selected_passage) if self._selected_passage in passages else None)
        where = "" if len(listed) == self.desk.total else f" in {counted(len(listed), 'document')}"
        tally = (
            f"{counted(len(hits), 'passage')}{where}: {len(explicit):,} explicit, {len(shown['implicit']):,} implicit"
        )
        panel.summary.setText(tally if found else "")
        panel.provenance.setText(f"Found by: {found.provenance}" if found else "")
        self.mark_reader()

    def _open_current(self) -> None:
        if hit := self.panel.passages.current:
            self._hit_to_reveal, self._selected_passage = hit, hit.passage
            self.desk.open_document(hit.document)
