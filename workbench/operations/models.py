"""Which models a piece of work uses, and fetching, copying and removing them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from engines.errors import LecternError
from engines.text import downloads, model_store
from engines.text.document import Document, batches
from engines.text.models import PIPELINES, Model, locate, pipeline_for
from engines.text.parsing import parse_ahead, parse_seconds, unparsed_parts
from workbench.operations.work import LONG_FROM, Work
from workbench.project.file import Project

T = TypeVar("T")

PARSING = "Analysing sentences"


class ModelMissing(LecternError):
    """Operations never download unasked: the window offers to, and the command line announces it."""

    def __init__(self, model: Model) -> None:
        super().__init__(f"This needs {model}, which is not on this computer yet.")
        self.model = model


def required(model: Model) -> Path:
    if folder := locate(model):
        return folder
    raise ModelMissing(model)


def fetch_model(model: Model, work: Work) -> None:
    try:
        work.run(downloads.fetch, model, long=True)
    finally:
        model_store.remove_leftovers()  # cancelling a stalled download kills its process


def take_model(model: Model, folder: Path, work: Work) -> None:
    work.run(model_store.take, model, folder, long=True)


def remove_model(model: Model, work: Work) -> None:
    model_store.remove(model)


def missing_pipelines(languages: Iterable[str]) -> list[Model]:
    return [PIPELINES[code] for code in sorted(PIPELINES.keys() & set(languages)) if not pipeline_for(code)]


def installed_pipelines(languages: Iterable[str]) -> dict[str, Path]:
    return {language: folder for language in sorted(set(languages)) if (folder := pipeline_for(language))}


def parse_if_long(project: Project, parsing: Sequence[tuple[Document, Path | None]], work: Work) -> None:
    """Parse ahead as long work if there is much to do, so that the step that needs the parses is short."""
    parts = [(part, pipeline) for d, pipeline in parsing for part in unparsed_parts(d, pipeline, project.cache)]
    steps, seconds = in_steps(parts, [parse_seconds(len(part.text), pipeline) for part, pipeline in parts])
    if sum(seconds) > LONG_FROM:
        list(work.map(parse_ahead, [(step, project.cache) for step in steps], seconds, PARSING))


def in_steps(items: Sequence[T], seconds: Sequence[float], longest: float = 1) -> tuple[list[Sequence[T]], list[float]]:
    """Groups the items into runs of about `longest` seconds for `Work.map`. Returns the runs and their seconds."""
    runs = list(batches([round(1e6 * cost) for cost in seconds], round(1e6 * longest)))
    return [items[run] for run in runs], [sum(seconds[run]) for run in runs]
