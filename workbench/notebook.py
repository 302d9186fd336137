"""A project's results as pandas tables. This is Lectern's only stable Python interface: see docs/guide/notebooks.md.

Each method runs the command that it names, so its columns, defaults, cache and warnings are that command's.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas
import typer

from engines.errors import LecternError
from workbench.cli.app import app
from workbench.cli.console import TABLE_TAKER
from workbench.operations.exporting import Row
from workbench.project.file import Project

__all__ = ["LecternError", "Tables", "open_project"]

Where = Mapping[str, object] | None


def open_project(path: str | os.PathLike[str]) -> "Tables":
    """Raises LecternError if there is no project at the path."""
    return Tables(Project.open(Path(path).expanduser().absolute()).path)


@dataclass(frozen=True)
class Tables:
    """`where` selects documents: `{"author": "Mill"}`, or `{"year": [1859, 1861]}` for either value."""

    path: Path

    def documents(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern documents`: a row for each document."""
        return self._table("documents", where)

    def keywords(self, *, method: str | None = None, k: int | None = None, where: Where = None) -> pandas.DataFrame:
        """`lectern keywords suggest`: a row for each document, with its keywords as a list, best first."""
        return self._table("keywords suggest", where, {"--method": method, "-k": k})

    def keyword_decisions(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern keywords export`: a row for each document that has a decision."""
        return self._table("keywords export", where)

    def concepts(
        self, *queries: str, method: str | None = None, all: bool = False, where: Where = None
    ) -> pandas.DataFrame:
        """`lectern concepts find`: for each query, the passages where it is present or, with `all`, every passage."""
        return self._table("concepts find", where, {"--method": method, "--all": bool(all)}, queries)

    def counts(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern contours counts`: a row for each sentence."""
        return self._table("contours counts", where)

    def contours(
        self, *, window: int | None = None, scaled: int | None = None, where: Where = None
    ) -> pandas.DataFrame:
        """`lectern contours measure`: a row for each window, and a column for each measure."""
        return self._table("contours measure", where, {"--window": window, "--scaled": scaled})

    def structure(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern structure survey`: a row for each element of a paper."""
        return self._table("structure survey", where)

    def _table(
        self, command: str, where: Where, options: Mapping[str, object] | None = None, queries: Sequence[str] = ()
    ) -> pandas.DataFrame:
        arguments = [*command.split(), "--format", "jsonl", *_conditions(where or {})]
        for name, value in (options or {}).items():
            if value is not None and value is not False:
                arguments += [name] if value is True else [name, str(value)]
        tables = []

        def take(columns: Sequence[str], rows: Iterable[Row]) -> None:
            tables.append(_frame(columns, rows))

        token = TABLE_TAKER.set(take)
        try:
            app([*arguments, "--", str(self.path), *queries], prog_name="lectern", standalone_mode=False)
        except typer.TyperException as error:
            raise LecternError(error.format_message()) from None
        finally:
            TABLE_TAKER.reset(token)
        if not tables:  # typer turns an interruption into an exit status
            raise KeyboardInterrupt
        return tables[0]


def _conditions(where: Mapping[str, object]) -> list[str]:
    arguments = []
    for field, given in where.items():
        values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not values:
            raise LecternError(f"“where” has no value for {field}. Give at least one.")
        arguments += [f"--where={field}={value}" for value in values]
    return arguments


def _frame(columns: Sequence[str], rows: Iterable[Row]) -> pandas.DataFrame:
    cells = [[_cell(row[column]) for column in columns] for row in rows]
    return pandas.DataFrame(cells, columns=list(columns))


def _cell(value: object) -> object:
    """A measure that is undefined throughout is still a column of numbers."""
    if value is None:
        return float("nan")
    return list(value) if isinstance(value, tuple) else dict(value) if isinstance(value, Mapping) else value
