"""Working without the window, as the command line and the Python interface do.

Nobody is asked anything: a missing model is downloaded, and progress and warnings go to standard error. A workspace's
own `batch` module has the operations that both use.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from engines.errors import LecternError
from engines.neural.device import AUTOMATIC, DEVICES
from engines.progress import silent
from engines.text.models import Model
from workbench.operations.exporting import Row
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import InPlace, Spread, Work

T = TypeVar("T")

LARGEST_SEED = 2**31 - 1


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Row]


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
def working(device: str = AUTOMATIC, spread: Spread | None = None) -> Iterator[Work]:
    """Runs steps in this process, or through `spread`, with a progress bar if a person is watching."""
    choice("device", device, DEVICES)
    if not sys.stderr.isatty():
        yield Work(InPlace(), silent, device, spread)
        return
    import rich.console
    import rich.progress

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

        yield Work(InPlace(progress), progress, device, spread)


def download(model: Model, work: Work) -> None:
    """Says its licence, what is being downloaded unless a terminal shows the progress bar, and that it is ready."""
    say(f"The licence of {model.name} is {model.licence}.")
    if not sys.stderr.isatty():
        print(f"Downloading {model}… ", end="", file=sys.stderr, flush=True)
    fetch_model(model, work)
    say(f"{model.name} is ready.")


def download_if_possible(model: Model, work: Work) -> bool:
    """Downloads a model that only improves the result. A failure is a warning."""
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
