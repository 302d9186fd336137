"""Cross-validated accuracy of each classifier of contours, and the genres' means of the measures that the paper names.

The sets have no split. `auto` was designed on one half of each, so its accuracy on the other half is given too.
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import lectern, parser

from engines.cache import Cache
from engines.contours.classification.evaluation import FOLDS, cross_validate, repeated_folds
from engines.contours.classification.folds import assign_folds
from engines.contours.classification.models import MODELS
from engines.contours.classification.summaries import SUMMARIES
from engines.contours.windows import Windowing
from engines.progress import silent
from workbench.operations.contours.classes import Task
from workbench.operations.contours.groups import compare_texts
from workbench.operations.contours.text_sets import groups_of
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project.file import Project

PAPERS_MEASURES = ("CN_C", "CP_C", "NP_POST", "DC_T", "VP_T")


def lead_over(one, other):
    """With Nadeau and Bengio's standard error, which allows for the overlap of training folds."""
    leads = one.fold_accuracies - other.fold_accuracies[: len(one.fold_accuracies)]
    return f"{100 * leads.mean():+.1f} ± {100 * leads.std(ddof=1) * np.sqrt(1 / len(leads) + 1 / (FOLDS - 1)):.1f}"


def ablate(task):
    """What `auto` reaches with only its first summaries: the windows' means, and then the whole text's values too."""
    *_, examples = task.examples("auto", Work())
    folds = repeated_folds(examples, MODELS["auto"].repeats, task.seed)
    for kept, name in ((1, "the means"), (2, "the means and whole-text values")):
        is_kept = np.arange(len(SUMMARIES))[:, None] < kept
        fewer = replace(examples, texts=[np.where(is_kept, text, np.nan) for text in examples.texts])
        with tempfile.TemporaryDirectory() as scratch:
            probabilities, _ = cross_validate("auto", fewer, folds, task.seed, "cpu", Cache(Path(scratch)), "", silent)
        print(f"auto on {name} alone: {(probabilities.argmax(axis=2) == examples.labels).mean():.1%}")


def report(project, models, repeats):
    texts = list_documents(project)
    for row in compare_texts(project, texts, "genre", Windowing(), Work()).mean_rows():
        if row["measure"] in PAPERS_MEASURES:
            print("{measure:8} {group:9} {mean:.2f} ({low:.2f} to {high:.2f})  g {hedges_g:+.2f}".format(**row))
    halves = assign_folds(groups_of(texts, "genre")[1], np.arange(len(texts)), 2, np.random.default_rng(0))
    unseen = [text.id for text, half in zip(texts, halves, strict=True) if half]
    task = Task(project, texts, "genre")
    means = task.evaluate("means", Work()).evaluation
    for model in models:
        started = time.process_time()
        found = task.evaluate(model, Work(), repeats if MODELS[model].is_neural else None).evaluation
        held_out = (found.probabilities.argmax(axis=2) == found.labels)[:, np.isin(found.ids, unseen)].mean()
        print(
            f"{model:9} {found.accuracy:.1%} ± {100 * found.spread:.1f}  other half {held_out:.1%}  "
            f"over means {lead_over(found, means)}  largest class {found.baseline:.1%}  {len(found.ids)} texts  "
            f"{len(found.folds)} repeats  {time.process_time() - started:.0f} CPU s",
            flush=True,
        )
    if "auto" in models:
        ablate(task)
        others = [replace(task, seed=seed).evaluate("auto", Work()).evaluation.accuracy for seed in (1, 2, 3)]
        print("auto with other seeds:", *(f"{accuracy:.1%}" for accuracy in others), flush=True)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--sets", nargs="+", default=["brown", "gum-masc"])
    arguments.add_argument("--models", nargs="+", default=list(MODELS), choices=list(MODELS))
    arguments.add_argument("--repeats", type=int, default=1, choices=range(1, 11), help="for the networks")
    arguments.add_argument("--projects", type=Path, help="a folder in which to keep the projects between runs")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.sets:
            path = (options.projects or Path(scratch)) / f"{name}.lectern"
            if not path.exists():
                lectern("import", path, options.data / "contours" / f"genres-{name}.jsonl.gz")
            print(f"genres-{name}")
            report(Project.open(path), options.models, options.repeats)


if __name__ == "__main__":
    main()
