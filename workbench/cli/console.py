"""What all commands share: their options, results on standard output, and progress on standard error."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from engines.errors import LecternError
from engines.neural.device import AUTOMATIC, DEVICES
from workbench.cli.project_checks import look_after
from workbench.jobs.worker_pool import WorkerPool, usable_cores
from workbench.operations import batch
from workbench.operations.exporting import WRITERS, Row, cell_text, save_rows
from workbench.operations.work import Work

WIDEST_CELL = 240


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


ProjectPath = Annotated[
    Path, typer.Argument(metavar="PROJECT", help="The project file, NAME.lectern.", callback=look_after)
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to write the results.")]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        "--where",
        metavar="FIELD=VALUE",
        help="Only documents with this value, in a range (year=1990..2000), or with none (author=). Repeatable.",
    ),
]
DeviceOption = Annotated[str, typer.Option(help=f"Where neural models run: {', '.join(DEVICES)}.")]
SeedOption = Annotated[int, typer.Option(min=0, max=batch.LARGEST_SEED, help="The same seed gives the same result.")]


def pairs(option: str, typed: Sequence[str] | None) -> list[tuple[str, str]]:
    split = [entry.partition("=") for entry in typed or ()]
    for name, equals, _ in split:
        if not equals or not name.strip():
            raise LecternError(f"{option} takes FIELD=VALUE, such as author=Plato, not “{name}{equals}”.")
    return [(name, value) for name, _, value in split]


def with_wildcards(paths: Iterable[Path]) -> Iterator[Path]:
    """Expands *, ? and ~, which Windows's shells leave to the program. What exists, or matches nothing, stays."""
    for path in paths:
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111 (pathlib's raises on an unknown user)
        matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207 (a pattern may be absolute)
        yield from [Path(match) for match in matches] or [path]


def working(device: str = AUTOMATIC) -> AbstractContextManager[Work]:
    """Long work is spread over all cores."""
    cores = usable_cores()
    return batch.working(device, WorkerPool(cores) if cores > 1 else None)


def emit(columns: Sequence[str], rows: Iterable[Row], form: Format, output: Path | None = None) -> None:
    if output:
        save_rows(output, columns, rows)
    elif form == Format.TABLE:
        _print_table(columns, rows)
    else:
        WRITERS[form](sys.stdout, columns, rows)


def _print_table(columns: Sequence[str], rows: Iterable[Row]) -> None:
    lines = [list(columns), *([_table_cell(row[column]) for column in columns] for row in rows)]
    widths = [max(len(line[index]) for line in lines) for index in range(len(columns))]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _table_cell(value: Any) -> str:
    text = f"{value:.3f}" if isinstance(value, float) else " ".join(cell_text(value)[: 2 * WIDEST_CELL].split())
    return text if len(text) <= WIDEST_CELL else text[: WIDEST_CELL - 1] + "…"
