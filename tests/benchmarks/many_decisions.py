"""Times reading and deciding in a project with 100,000 keyword decisions, beside the same in one with 100."""

import statistics
import tempfile
import time
from pathlib import Path

from engines.keywords.verdicts import Verdict
from engines.text.document import Document, Kind, Piece, assemble
from workbench.operations import history
from workbench.operations.keywords import review_queue, verdicts
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD, KeywordVerdict

KEYWORDS_EACH, ROUNDS = 10, 21


def filled(path, count):
    project = Project.create(path)
    for first in range(0, count // KEYWORDS_EACH, 1_000):
        with project.writing() as db:
            for number in range(first, min(first + 1_000, count // KEYWORDS_EACH)):
                documents.store(db, Document(str(number), "", "en", *assemble([Piece(Kind.PARAGRAPH, "A text.")])))
                for place in range(KEYWORDS_EACH):
                    keyword = f"tag {(number * 7 + place) % 5_000}"
                    decisions.record(db, KEYWORD, str(number), keyword, KeywordVerdict(keyword, Verdict.ACCEPTED))
    return project


def medians(project):
    steps = {
        "Show an article's keywords": lambda: review_queue.review_of(project, "5"),
        "Decide": lambda: verdicts.decide(project, "5", "new", Verdict.ACCEPTED),
        "Read all decisions again": lambda: verdicts.all_decided(project),
        "Undo": lambda: history.undo(project),
    }
    times = {name: [] for name in steps}
    for _ in range(ROUNDS):
        for name, step in steps.items():
            start = time.perf_counter()
            step()
            times[name].append(1_000 * (time.perf_counter() - start))
    return {name: statistics.median(milliseconds) for name, milliseconds in times.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        few, many = (medians(filled(Path(folder, f"{count}.lectern"), count)) for count in (100, 100_000))
    for name in few:
        print(f"{name}: {many[name]:.1f} ms with 100,000 decisions, {few[name]:.1f} ms with 100")
