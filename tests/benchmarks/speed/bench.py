"""What the rows share: the data, the corpora and projects made from it, and the ways to run something."""

import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

from corpora import write_corpus
from cost import cost_of

from engines.progress import silent
from engines.text import downloads
from engines.text.models import PIPELINES, locate
from workbench.project.file import Project

HERE = Path(__file__).parent
LARGE = 198_675  # paragraphs, as in the concept paper


def model_folder(model):
    return locate(model) or downloads.fetch(model, silent)


def english_pipeline():
    return model_folder(PIPELINES["en"])


def lectern(*arguments, cores=None):
    return cost_of(sys.executable, "-m", "workbench", *arguments, cores=cores)


def probe(name, *arguments):
    return cost_of(sys.executable, HERE / "probes" / f"{name}.py", *arguments)


def empty_cache(project):
    shutil.rmtree(Project(project).cache.folder, ignore_errors=True)
    return project


@dataclass(frozen=True)
class Bench:
    data: Path
    folder: Path
    scale: float
    peers: Path | None
    frozen: Path | None
    _first_answers: dict = field(default_factory=dict)

    def scaled(self, size, least=10):
        return max(least, round(size * self.scale))

    def peer(self, name, *arguments, cores=None):
        if not self.peers:
            sys.exit("This row runs a peer. Name the Python of the peers' environment with --peers.")
        return cost_of(self.peers, HERE / "peers" / f"{name}.py", *arguments, cores=cores)

    def corpus(self, paragraphs, seed=0):
        path = self.folder / f"paragraphs-{paragraphs}-{seed}.jsonl"
        return path if path.exists() else write_corpus(path, self.data, paragraphs, seed)

    def unused(self, name):
        """A path for a project, with nothing at it or beside it."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir()
        return self.folder / name / "project.lectern"

    def kept(self, name, make):
        """The project of this name. `make` is given its path, unless an earlier row or run has finished it."""
        if not (mark := self.folder / name / "finished").exists():
            make(self.unused(name))
            mark.touch()
        return mark.with_name("project.lectern")

    def copy_of(self, project):
        return Path(shutil.copytree(project.parent, self.unused("copy").parent, dirs_exist_ok=True), project.name)

    def first_answer(self, paragraphs):
        """The costs of importing so many paragraphs and of the first concept search. Several rows need them."""
        if paragraphs not in self._first_answers:
            project = self.unused(f"searched-{paragraphs}")
            imported = lectern("import", project, self.corpus(paragraphs))
            self._first_answers[paragraphs] = imported, probe("concepts", "first", project)
            project.with_name("finished").touch()
        return self._first_answers[paragraphs]

    def searched(self):
        """The large project, with its index and topics but no embeddings."""
        paragraphs = self.scaled(LARGE)
        return self.kept(f"searched-{paragraphs}", lambda _: self.first_answer(paragraphs))
