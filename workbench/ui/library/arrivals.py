"""Turning to a text that has just been imported."""

from workbench.ui.parts.page import Page


def open_arrivals(page: Page) -> None:
    """While the page is in view, the first text that is new to the project becomes the open one."""
    opened = page.opened
    known, total = opened.listed, opened.total

    def follow() -> None:
        nonlocal known, total
        if page.is_active and opened.total > total > 0:
            ids = {summary.id for summary in known}
            if arrival := next((summary.id for summary in opened.listed if summary.id not in ids), None):
                opened.open_document(arrival)
        known, total = opened.listed, opened.total

    opened.corpus_changed.connect(follow)
    opened.listing_changed.connect(follow)
