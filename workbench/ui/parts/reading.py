"""The reader's memory: the place in each text, the way back and forward, and the size of the type."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from engines.errors import LecternError
from engines.text.document import Document
from widgets.reader.view import Reader
from workbench.project import user_settings

PLACES_KEPT = STEPS_KEPT = 100
TEXT_SIZES = (70, 80, 90, 100, 110, 125, 140, 160, 200, 250)  # in percent of the usual


class Place(NamedTuple):
    document: str
    offset: int


class Reading(QObject):
    def __init__(
        self,
        parent: QObject,
        reader: Reader,
        stored_places: Any,
        open_document: Callable[[str], None],
        report: Callable[[Exception], None],
    ) -> None:
        super().__init__(parent)
        self._reader, self._open_document, self._report = reader, open_document, report
        stored = stored_places.items() if isinstance(stored_places, dict) else ()
        self._places = {id_: offset for id_, offset in stored if isinstance(offset, int)}
        self._shown: str | None = None
        self._behind: list[Place] = []
        self._ahead: list[Place] = []
        self._returning_to: Place | None = None
        self._is_arriving = False
        self._size = min(TEXT_SIZES, key=lambda size: abs(size - user_settings.text_size()))
        reader.page.set_text_size(self._size / 100)
        reader.jumped.connect(self._note_jump)
        reader.size_wanted.connect(self.resize_text)
        reader.back_button.clicked.connect(self.back)
        reader.forward_button.clicked.connect(self.forward)
        self._enable_buttons()

    def places(self) -> dict[str, int]:
        """How far the user has read in the texts opened last, the open one included."""
        if self._shown:
            self._places.pop(self._shown, None)
            if place := self._reader.page.place:
                self._places[self._shown] = place
        self._places = dict(list(self._places.items())[-PLACES_KEPT:])
        return dict(self._places)

    def show(self, document: Document | None, announce: Callable[[], object]) -> None:
        """Opens a text where it was left. `announce` lets the workspaces mark it, and scroll to their marks."""
        arriving = document.id if document else None
        returning_to, self._returning_to = self._returning_to, None
        if returning_to and returning_to.document != arriving:
            returning_to = None
        if arriving != self._shown and not returning_to:
            self._note_jump(self._reader.page.place)
        place = self.places().get(arriving or "", 0)
        self._shown = arriving
        self._reader.show_document(document, place if document and place < len(document.text) else 0)
        self._is_arriving = True  # the user has not seen the place from which a workspace now scrolls
        try:
            announce()
        finally:
            self._is_arriving = False
        if returning_to:
            self._reader.page.return_to(returning_to.offset)

    def back(self) -> None:
        self._travel(self._behind, self._ahead)

    def forward(self) -> None:
        self._travel(self._ahead, self._behind)

    def resize_text(self, step: int) -> None:
        """A step up or down, or 0 for the usual size."""
        index = min(max(TEXT_SIZES.index(self._size) + step, 0), len(TEXT_SIZES) - 1)
        self._size = TEXT_SIZES[index] if step else 100
        self._reader.page.set_text_size(self._size / 100)
        try:
            user_settings.set_text_size(self._size)
        except LecternError as error:
            self._report(error)

    def _note_jump(self, offset: int) -> None:
        if self._shown and not self._is_arriving:
            if self._behind[-1:] != [left := Place(self._shown, offset)]:
                self._behind = [*self._behind[1 - STEPS_KEPT :], left]
            self._ahead = []
            self._enable_buttons()

    def _travel(self, taken_from: list[Place], added_to: list[Place]) -> None:
        if not taken_from:
            return
        if self._returning_to:
            added_to.append(self._returning_to)
        elif self._shown:
            added_to.append(Place(self._shown, self._reader.page.place))
        place, was_on_the_way = taken_from.pop(), bool(self._returning_to)
        self._enable_buttons()
        self._returning_to = None if place.document == self._shown else place
        if self._returning_to or was_on_the_way:
            self._open_document(place.document)
        if place.document == self._shown and not self._returning_to:
            self._reader.page.return_to(place.offset)

    def _enable_buttons(self) -> None:
        self._reader.back_button.setEnabled(bool(self._behind))
        self._reader.forward_button.setEnabled(bool(self._ahead))
