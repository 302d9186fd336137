"""Learners' essays in German: the time from import to a test of their levels, and how well the levels are told apart.

The work runs in this one process, as it does in the window on two cores. The essays have no split. `auto` was designed
on one half of them, so its accuracy on the other half is given too.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
from harness import parser

from engines.contours.classification.folds import assign_folds
from engines.progress import silent
from engines.readers.source import Options
from engines.text import downloads, models
from workbench.operations.contours.classes import Task
from workbench.operations.contours.testing import WELCH, Design, run_tests
from workbench.operations.contours.write_up import write_up
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project.file import Project


def first_comparison(path, essays):
    import_paths(path, [essays], Options(), Work())
    project, design = Project.open(path), Design(WELCH, "level", measures=("MLT", "DC_C", "CN_C"))
    write_up(project, run_tests(project, list_documents(project), design, Work()), Work())
    return project


def classify(project, without_length):
    task = Task(project, list_documents(project), "level", without_length=without_length)
    found, (*_, examples) = task.evaluate("auto", Work()).evaluation, task.examples("auto", Work())
    is_unseen = assign_folds(examples.labels, examples.bundles, 2, np.random.default_rng(0)) == 1
    errors = np.abs(found.probabilities.argmax(axis=2) - found.labels)
    print(
        f"{'without' if without_length else 'with'} length: {found.accuracy:.1%} ± {100 * found.spread:.1f}  "
        f"other half {(errors[:, is_unseen] == 0).mean():.1%}  within one level {(errors <= 1).mean():.1%}  "
        f"length alone {found.length_alone:.1%}  largest class {found.baseline:.1%}  {len(found.ids)} texts",
        flush=True,
    )


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--project", type=Path, help="where to keep the new project")
    options = arguments.parse_args()
    downloads.fetch(models.PIPELINES["de"], silent)
    with tempfile.TemporaryDirectory() as scratch:
        essays = options.data / "contours/languages/learners-de.jsonl.gz"
        project = first_comparison(options.project or Path(scratch, "essays.lectern"), essays)
        print(f"From the start to the tests and their paragraph: {time.process_time():.0f} CPU s", flush=True)
        for without_length in (False, True):
            classify(project, without_length)


if __name__ == "__main__":
    main()
