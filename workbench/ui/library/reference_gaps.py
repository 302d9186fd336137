"""The line on a page that says which books can't yet be cited or compared properly, and mends that."""

from collections.abc import Collection
from functools import partial

from engines.text.document import shortened
from widgets.parts.layout import PageView
from widgets.parts.notice import Notice
from widgets.parts.style import counted
from workbench.operations.library.editing import edit_each
from workbench.operations.notes.gaps import Gap, gaps_in
from workbench.ui.library.references import edit_reference
from workbench.ui.parts.open_project import OpenProject

MOST_NAMED, LONGEST_NAME = 2, 60


class GapsLine:
    def __init__(self, opened: OpenProject, view: PageView, job: str, needed: Collection[str] = ()) -> None:
        """It always offers what a title page has, and asks for the `needed` fields even where none has them."""
        self._opened, self._view, self._job, self._needed = opened, view, f"{job}.gaps", needed
        self.notice = Notice()
        # At the foot, so that the list above stays where it is when the line comes or goes.
        view.add(self.notice)

    def check(self, ids: Collection[str]) -> None:
        opened = self._opened
        opened.jobs.start(self._job, "Reading", lambda _: gaps_in(opened.project, ids), self._show, opened.report)

    def _show(self, gaps: list[Gap]) -> None:
        supplied = [gap for gap in gaps if gap.supplied]
        open_ = [(gap, names) for gap in gaps if (names := [name for name in gap.lacking if name in self._needed])]
        if supplied:
            named = [_described(gap) for gap in supplied[:MOST_NAMED]]
            named += [f"and {len(supplied) - MOST_NAMED:,} more"] if len(supplied) > MOST_NAMED else []
            pages = "Its title page reads" if len(supplied) == 1 else "Their title pages read"
            sentence = f"Lectern can't yet cite {counted(len(supplied), 'book')} in full. {pages}: {'; '.join(named)}."
            self.notice.tell(sentence, ("Cite as the title page has it", partial(self._take, supplied)))
        elif open_:
            (gap, names), others = open_[0], len(open_) - 1
            sentence = f"“{shortened(gap.work.short_title, LONGEST_NAME)}” has no {' or '.join(names)} yet."
            sentence += f" {others:,} more to complete." if others else ""
            edit = partial(edit_reference, self._opened, self._view, gap.document, field=names[0])
            self.notice.tell(sentence, ("Complete its reference…", edit))
        else:
            self.notice.tell("")

    def _take(self, gaps: list[Gap]) -> None:
        opened, said = self._opened, f"Named {counted(len(gaps), 'book')} by the title page. Undo takes that back."
        take = partial(edit_each, opened.project, {gap.document: gap.supplied for gap in gaps})
        opened.write(take, lambda _: opened.announced.emit(said), opened.report)


def _described(gap: Gap) -> str:
    work = gap.work
    named = ", ".join([*map(str, work.authors), shortened(work.title, LONGEST_NAME)])
    return f"{named} ({gap.supplied['year']})" if "year" in gap.supplied else named
