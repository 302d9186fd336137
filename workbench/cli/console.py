"""What all commands share: their options, results on standard output, and progress on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import rich.console
import rich.progress
import typer

from engines.errors import LecternError
from engines.neural.device import AUTOMATIC, DEVICES
from engines.progress import silent
from engines.text.models import Model
from workbench.jobs.worker_pool import WorkerPool, usable_cores
from workbench.operations.exporting import WRITERS, Row, cell_text, save_rows
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import InPlace, Work

T = TypeVar("T")

WIDEST_CELL = 240
# Set by the notebook interface, which takes a command's columns and rows in place of standard output.
TABLE_TAKER: ContextVar[Callable[[Sequence[str], Iterable[Row]], None] | None] = ContextVar("taker", default=None)


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


ProjectPath = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project file, NAME.lectern.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to write the results.")]
WhereOption = Annotated[
    list[str] | None, typer.Option("--where", metavar="FIELD=VALUE", help="Only documents with this value. Repeatable.")
]
DeviceOption = Annotated[str, typer.Option(help=f"Where neural models run: {', '.join(DEVICES)}.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same result.")]


def pairs(option: str, typed: Sequence[str] | None) -> list[tuple[str, str]]:
    split = [entry.partition("=") for entry in typed or ()]
    for name, equals, _ in split:
        if not equals or not name.strip():
            raise LecternError(f"{option} takes FIELD=VALUE, such as author=Plato, not “{name}{equals}”.")
    return [(name, value) for name, _, value in split]


def choice(what: str, typed: str, table: Mapping[str, object]) -> str:
    if typed not in table:
        raise LecternError(f"There is no {what} “{typed}”. Choose one of: {', '.join(table)}.")
    return typed


def say(message: str) -> None:
    print(message, file=sys.stderr)


def warn(messages: Iterable[str | None]) -> None:
    for message in dict.fromkeys(filter(None, messages)):
        say(f"Warning: {message}")


@contextmanager
def working(device: str = AUTOMATIC) -> Iterator[Work]:
    """Runs steps in place or on all cores, with a progress bar if a person is watching."""
    choice("device", device, DEVICES)
    # A new process would run a user's script again from its top.
    pool = WorkerPool(cores) if (cores := usable_cores()) > 1 and not TABLE_TAKER.get() else None
    if not sys.stderr.isatty():
        yield Work(InPlace(), silent, device, pool)
        return
    columns = rich.progress.TextColumn("{task.description}", markup=False), rich.progress.BarColumn()
    with rich.progress.Progress(
        *columns,
        rich.progress.TimeRemainingColumn(),
        console=rich.console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:

        def progress(stage: str, done: float, total: float) -> None:
            if not bar.tasks or bar.tasks[0].description != stage:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(stage, total=total or None)
            if total:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield Work(InPlace(progress), progress, device, pool)


def download(model: Model, work: Work) -> None:
    """Announced on a line that its outcome completes. A terminal has the progress bar for that."""
    if not sys.stderr.isatty():
        print(f"Downloading {model}… ", end="", file=sys.stderr, flush=True)
    fetch_model(model, work)
    say(f"{model.name} is ready.")


def download_if_possible(model: Model, work: Work) -> bool:
    """For a model that only improves the result."""
    try:
        download(model, work)
    except LecternError:
        warn([f"Could not download {model}, so the result is made without it, and is weaker."])
        return False
    return True


def with_models(operation: Callable[[], T], work: Work) -> T:
    """Run the operation, fetching each model that it turns out to need."""
    while True:
        try:
            return operation()
        except ModelMissing as missing:
            download(missing.model, work)


def emit(columns: Sequence[str], rows: Iterable[Row], form: Format, output: Path | None = None) -> None:
    if take := TABLE_TAKER.get():
        take(columns, rows)
    elif output:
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
