"""The three things that a newcomer may have come to do, each with its sample, and where their project is put."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.files import cannot_write
from engines.readers.source import Options
from engines.text.keys import lower_case
from engines.words.frequencies import Counting
from resources import SAMPLES_FOLDER
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.projects import open_checked, recall, remember
from workbench.operations.words.asking import Texts
from workbench.operations.words.lists import key_words
from workbench.operations.work import Work
from workbench.project import user_settings
from workbench.project.file import SUFFIX, Project

LONGEST_NAME = 60
UNTITLED = "My texts"
# Windows refuses these in a file's name, and a project should be able to travel there.
UNFIT_FOR_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# Folders whose name says nothing of what was picked from them.
GENERAL_FOLDERS = {"desktop", "documents", "downloads"}
CURRENT_WORD = 10  # in a million. Rarer key words are mostly names and old spellings.
MOST_OPENED = 200  # texts, to look at their headings
SHORT_WINDOWS = {"contours.windowing": {"size": 3}}
ESSAY_SETTINGS = {
    **SHORT_WINDOWS,
    "document": "L07-1",
    "contours.groups": {"field": "level", "windowing": {"size": 3}},
    "contours.classifier": {"label": "level", "together": "learner", "window": 3},
}


class Start(NamedTuple):
    workspace: str
    page: str  # to which the user's own texts lead
    sample: str  # its folder in resources/samples
    sample_settings: Mapping[str, Any]  # with which the sample first opens
    # What to ask of that page, if it shows nothing unasked.
    first_request: Callable[[Project, Work], dict[str, Any]] = lambda project, work: {}


def _leading_concept(project: Project, work: Work) -> dict[str, Any]:
    """The word that most sets the texts apart from general usage. With no list of that usage, the user must choose."""
    listed = list_documents(project)
    try:
        table = key_words(Texts.of(project, listed), None, Counting(stop_words=False), work)
    except LecternError:
        return {}
    documents = load_documents(project, [text.id for text in listed[:MOST_OPENED]])
    headings = " ".join(heading for document in documents for heading in document.headings)
    in_headings = Counter(re.findall(r"\w+", lower_case(headings)))
    for row in table.rows():
        is_label = 2 * in_headings[row["word"]] > row["frequency"]  # as "chapter" is
        if row["log_ratio"] > 0 and row["reference_per_million"] >= CURRENT_WORD and not is_label:
            return {"concept": row["word"]}
    return {}


STARTS = {
    start.workspace: start
    for start in (
        Start("Keywords", "Review", "newspaper", {}),
        Start(
            "Concepts", "Find", "treatises", {"concepts.page": "Find", "concepts.query": "liberty"}, _leading_concept
        ),
        Start("Contours", "One text", "essays", ESSAY_SETTINGS),
    )
}


def open_sample(start: Start, folder: Path, work: Work) -> Project:
    """Creates the sample's project in `folder` on first use. It stays there, with the user's decisions."""
    path = _made(folder) / f"Sample {start.sample} (model-written){SUFFIX}"
    if path.exists() and recall(project := open_checked(path)):
        return project
    report = import_paths(path, [SAMPLES_FOLDER / start.sample], Options(language="en"), work)
    if report.left_out:
        raise LecternError(f"The sample could not be read. {report.left_out[0].reason}")
    project = Project.open(path)
    remember(project, {"workspace": start.workspace, **start.sample_settings})
    return project


def create_for(paths: Sequence[Path]) -> Project:
    """An empty project in the user's folder of projects, named after the files that it is to hold."""
    folder, name = _made(user_settings.projects_folder()), _name_for(paths)
    candidates = (Project(folder / f"{name}{f' {number}' if number > 1 else ''}{SUFFIX}") for number in count(1))
    # A data folder that has lost its project holds that project's backups.
    return Project.create(next(new.path for new in candidates if not (new.path.exists() or new.data_folder.exists())))


def _name_for(paths: Sequence[Path]) -> str:
    if len(paths) == 1:
        name = paths[0].name if paths[0].is_dir() else paths[0].stem
    else:
        folder = paths[0].absolute().parent  # what is dropped or chosen at once lies in one folder
        name = "" if folder.name.casefold() in GENERAL_FOLDERS or folder == Path.home() else folder.name
    return UNFIT_FOR_A_NAME.sub(" ", name)[:LONGEST_NAME].strip(" .") or UNTITLED


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(f"a project in {folder}", error) from error
    return folder
