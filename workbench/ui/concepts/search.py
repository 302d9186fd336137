"""What the pages share: the concept that is being looked at, and the settings by which it is found."""

from dataclasses import asdict, replace

from PySide6.QtCore import QObject, Signal

from engines.concepts.concept import Concept
from engines.concepts.methods import METHODS
from widgets.concepts.method_card import MethodCard
from widgets.parts.style import choose
from workbench.operations.concepts import judging
from workbench.operations.concepts.finding import ConceptSettings
from workbench.project.file import Project
from workbench.ui.parts.open_project import OpenProject

QUERY_SETTING, SETTINGS = "concepts.query", "concepts.settings"
# A name to look up, or a concept that is not saved.
Wanted = str | Concept


class Search(QObject):
    changed = Signal()

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened = opened
        self.wanted: Wanted = str(opened.settings.get(QUERY_SETTING, ""))
        self.settings = ConceptSettings(**opened.settings.get(SETTINGS, {}))
        if self.settings.method not in METHODS:
            self.settings = ConceptSettings()

    @property
    def name(self) -> str:
        return self.wanted if isinstance(self.wanted, str) else self.wanted.name

    def look_for(self, wanted: Wanted) -> None:
        self.wanted = wanted.strip() if isinstance(wanted, str) else wanted
        if isinstance(self.wanted, str):
            self._opened.remember({QUERY_SETTING: self.wanted})
        self.changed.emit()

    def meant_by(self, text: str) -> Wanted:
        """The box shows only the name of a concept that is not saved, and that name still stands for it."""
        return self.wanted if text.strip() == self.name else text

    def set_settings(self, settings: ConceptSettings) -> None:
        self.settings = settings
        self._opened.remember({SETTINGS: asdict(settings)})
        self.changed.emit()

    def show_settings(self, card: MethodCard) -> None:
        settings = self.settings
        card.blockSignals(True)
        choose(card.method, settings.method)
        card.topics.setValue(settings.topics or 0)
        card.seed.setValue(settings.seed)
        card.word_classes.setChecked(settings.word_classes)
        card.set_generosity(settings.generosity)
        card.slider.setEnabled(METHODS[settings.method].is_fusion)
        card.blockSignals(False)

    def take_settings(self, card: MethodCard) -> None:
        chosen = {"method": card.method.currentData(), "topics": card.topic_count, "seed": card.seed.value()}
        classes, generosity = card.word_classes.isChecked(), card.generosity
        self.set_settings(replace(self.settings, **chosen, word_classes=classes, generosity=generosity))


def concept_for(project: Project, wanted: Wanted) -> Concept:
    """As it is saved by now, if it is."""
    if isinstance(wanted, str):
        return judging.concept_named(project, wanted)
    return next((saved for saved in judging.saved_concepts(project) if saved.key == wanted.key), wanted)
