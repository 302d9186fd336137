"""Which words become keywords: the methods' trial, and its features."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from engines.keywords.outline.elements import DEFAULT_SCOPE
from engines.keywords.outline.thesaurus import Thesaurus
from engines.structure.results import Trial
from engines.structure.thesaurus import READERS
from widgets.parts.style import choose, plain_tip
from widgets.reader.view import Mark
from widgets.structure.words import OUTCOMES, WordsPanel
from workbench.operations.structure import trials
from workbench.operations.structure.trials import Experiment, Split
from workbench.project.kinds import THESAURUS
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES
from workbench.ui.structure.listing import ListingPage
from workbench.ui.structure.raters import WordRaters

STAGE = "Training and testing"
OUTCOME_MARKS = {"Right": Mark.ACCEPTED, "Wrong": Mark.CURRENT, "Missed": Mark.SUGGESTED}
THESAURUS_FILTER = f"Thesauri ({' '.join(f'*{suffix}' for suffix in READERS)});;All files (*)"


class WordsPage(ListingPage):
    least_height = TWO_PANES
    name = "structure.words"
    when_empty = "See which words of titles and headings tend to become keywords."
    topics = (*ListingPage.topics, THESAURUS)

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = WordsPanel()
        super().__init__(opened, panel)
        self._experiment: Experiment | None = None
        choose(panel.scope, opened.settings.get("structure.scope", DEFAULT_SCOPE))
        for changed in (opened.document_changed, panel.scores.chosen, panel.views.currentChanged):
            changed.connect(self.mark_reader)
        panel.scope.activated.connect(self._change_scope)
        panel.test_on.activated.connect(self._change_split)
        panel.papers.chosen.connect(self._open_paper)
        panel.examples.chosen.connect(self._open_example)
        panel.load_button.clicked.connect(self._load_thesaurus)
        panel.remove_button.clicked.connect(lambda: self._set_thesaurus(None))
        panel.export_button.clicked.connect(self._export)
        panel.raters_button.clicked.connect(lambda: WordRaters(opened, panel, self._split, panel.scope.currentData()))

    @property
    def _split(self) -> Split:
        chosen = self.panel.test_on.currentData()
        return Split([(chosen[0], chosen[1])] if chosen else ())

    def refresh(self) -> None:
        project, listed = self.opened.project, self.opened.listed

        def run(splits: Sequence[tuple[str, str]]) -> None:
            self.panel.show_splits(splits, self.opened.settings.get("structure.test_on"))
            self.compute(STAGE, partial(trials.run_experiment, project, listed, self._split), self._show)

        self._experiment = None
        self.panel.show_trial(Trial(0))
        self.mark_reader()
        if self.has_documents():
            self.compute(STAGE, lambda _: trials.splits_of(listed), run)

    def mark_reader(self) -> None:
        panel, shown = self.panel, self.opened.document.id if self.opened.document else None
        example, paper, score = panel.examples.current, panel.papers.current, panel.scores.current
        if panel.views.currentIndex() and example and example.document == shown:
            self.mark({Mark.CURRENT: [example.span]}, example.span)
        elif not panel.views.currentIndex() and paper and score and paper.id == shown:
            marks = {
                mark: [span for word in paper.with_outcome(score.method, *OUTCOMES[outcome]) for span in word.spans]
                for outcome, mark in OUTCOME_MARKS.items()
            }
            self.mark(marks, paper.words[0].spans[0])
        else:
            self.mark({})

    def show_busy(self, is_busy: bool) -> None:
        for table in (self.panel.scores, self.panel.speak_for):
            table.set_placeholder("Training and testing six methods…" if is_busy else "")

    def _show(self, experiment: Experiment) -> None:
        self._experiment, trial = experiment, experiment.trials[self.panel.scope.currentData()]
        stand_in = (
            "groups of words with similar meanings, in place of a thesaurus" if experiment.has_clusters else "none"
        )
        reach = f", which has {trial.classed:.0%} of the words" if trial.scores else ""
        self.panel.show_classes(
            experiment.thesaurus + reach if experiment.thesaurus else stand_in, bool(experiment.thesaurus)
        )
        self.panel.classes.setToolTip(plain_tip(str(experiment.provenance)))
        self.panel.show_trial(trial)
        self.mark_reader()
        self.notice.tell("\n".join([*([] if trial.scores else [trials.TOO_FEW]), *experiment.warnings]))
        if trial.scores and not experiment.warnings:
            for model in experiment.missing_models:
                self.offer_download(f"The methods work better with {model}.", model)

    def _open_paper(self) -> None:
        if paper := self.panel.papers.current:
            self.opened.read(paper.id)

    def _open_example(self) -> None:
        if example := self.panel.examples.current:
            self.opened.read(example.document)

    def _change_scope(self) -> None:
        self.opened.remember({"structure.scope": self.panel.scope.currentData()})
        if self._experiment:
            self._show(self._experiment)

    def _change_split(self) -> None:
        self.opened.remember({"structure.test_on": self.panel.test_on.currentData()})
        self.invalidate()

    def _load_thesaurus(self) -> None:
        folder = str(self.opened.project.path.parent)
        if name := QFileDialog.getOpenFileName(self.panel, "Load a thesaurus", folder, THESAURUS_FILTER)[0]:
            read = partial(trials.read_thesaurus_file, Path(name))
            report = report_in(self.notice)
            self.opened.jobs.start(
                "thesaurus", "Reading the thesaurus", read, self._set_thesaurus, report, lambda: None
            )

    def _set_thesaurus(self, thesaurus: Thesaurus | None) -> None:
        def show(_: None) -> None:
            self.panel.show_classes(thesaurus.name if thesaurus else "", bool(thesaurus))
            if thesaurus:
                self.opened.announced.emit(f"Loaded {thesaurus.name}. Words in it: {len(thesaurus.classes):,}.")

        write = partial(trials.set_thesaurus, self.opened.project, thesaurus)
        self.opened.write(write, show, report_in(self.notice))

    def _export(self) -> None:
        if self._experiment:
            self.export_rows("Scores", trials.SCORE_COLUMNS, trials.score_records(self._experiment))
