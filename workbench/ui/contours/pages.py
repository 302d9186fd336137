"""The pages that follow "One text", in the order of their tabs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from workbench.ui.desk import Desk
from workbench.ui.workspace import Workspace


class OpenContour(Protocol):
    """Shows a document on the first page. `position` runs from 0 at its start to 1 at its end."""

    def __call__(self, document_id: str, measure: str | None = None, position: float | None = None) -> None: ...


PAGES: Sequence[Callable[[Desk, OpenContour], Workspace]] = ()
