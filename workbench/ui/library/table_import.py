"""Going through the tables of an import with the user, one preview after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from engines.readers.preview import Preview, is_workbook
from engines.readers.source import Options, Source
from widgets.library.table_preview import TablePreview
from workbench.jobs.runner import Jobs
from workbench.operations.library.importing import preview, tables_among, tables_like

VIEW = "import"


class TableReview:
    """Calls `on_done` with the sources and their options, or with None if the user gives up."""

    def __init__(
        self, jobs: Jobs, parent: QWidget, sources: Sequence[Source], on_done: Callable[[list[Source] | None], None]
    ) -> None:
        self._jobs, self._parent, self._on_done = jobs, parent, on_done
        self._sources = {source.path: source for source in sources}
        self._unseen = tables_among(sources)
        self._columns: list[str] = []
        self.dialog: TablePreview | None = None

    def proceed(self) -> None:
        if not self._unseen:
            self._on_done(list(self._sources.values()))
            return
        table = self._unseen.pop(0)
        dialog = self.dialog = TablePreview(self._parent, table.name, len(self._unseen), len(self._sources) > 1)
        dialog.set_is_workbook(is_workbook(table))
        dialog.reading_changed.connect(lambda: self._read(dialog, table))
        dialog.finished.connect(lambda outcome: self._finish(dialog, table, outcome))
        self._read(dialog, table)
        dialog.open()

    def _read(self, dialog: TablePreview, table: Source) -> None:
        def show(found: Preview) -> None:
            self._columns = found.columns
            dialog.show_detected(found.encoding, found.separator)
            dialog.show_export(found.export, found.proposed)
            dialog.show_table(found.columns, found.rows, found.proposed, found.problem)

        source = replace(table, options=replace(_options(dialog), columns={}))
        dialog.show_waiting()
        self._jobs.start(
            VIEW, "Reading", lambda work: preview(source, work), show, lambda error: show(Preview(problem=str(error)))
        )

    def _finish(self, dialog: TablePreview, table: Source, outcome: int) -> None:
        self._jobs.drop(VIEW)
        self.dialog = None
        if outcome == TablePreview.SKIPPED:
            del self._sources[table.path]
            self.proceed()
        elif outcome == QDialog.DialogCode.Accepted:
            options, others = _options(dialog), list(self._unseen) if dialog.for_all.isChecked() else []
            self._sources[table.path] = replace(table, options=options)
            self._jobs.start(
                VIEW,
                "Reading the tables",
                lambda work: tables_like(self._columns, others, options, work),
                self._take,
                lambda _: self.proceed(),
                lambda: self._on_done(None),
            )
        else:
            self._on_done(None)

    def _take(self, alike: list[Source]) -> None:
        settled = {source.path: source for source in alike}
        self._sources |= settled
        self._unseen = [table for table in self._unseen if table.path not in settled]
        self.proceed()


def _options(dialog: TablePreview) -> Options:
    choices = dialog.choices
    return Options(
        language=choices.language or None,
        encoding=choices.encoding or None,
        columns=choices.columns,
        separator=choices.separator or None,
        keyword_separator=choices.keyword_separator or None,
    )
