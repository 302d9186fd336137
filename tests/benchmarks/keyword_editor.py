"""A simulated editor who starts from nothing, accepts the gold keywords that are suggested, and adds the others.

Each document is scored on the list that it got before any decision on it. The untrained default's list for the same
document is scored beside it, since some stretches of an archive are easier than others.
"""

import json
import tempfile
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records
from keyword_recall import LABELS, SETS

from engines.keywords.methods import DEFAULT_METHOD
from engines.keywords.verdicts import Verdict
from engines.text.words import stems
from workbench.operations.keywords import suggesting, training, verdicts
from workbench.operations.work import Work
from workbench.project.file import Project

STRETCH = 50


def lists_for(project, records, method):
    suggested = suggesting.suggest(project, [str(record["id"]) for record in records], method, Work())
    return [[suggestion.phrase for suggestion in its] for its in suggested.by_document.values()]


def edit(project, records, options):
    """The list that each document got."""
    shown = []
    for start in range(0, len(records), options.refit_every):
        part = records[start : start + options.refit_every]
        training.refit(project, Work())
        shown += lists_for(project, part, None)
        for record, phrases in zip(part, shown[start:], strict=True):
            gold = {stems(keyword, record["language"]): keyword for keyword in record["keywords"]}
            wrong = [phrase for phrase in phrases if stems(phrase, record["language"]) not in gold]
            for keyword in gold.values():
                verdicts.decide(project, str(record["id"]), keyword, Verdict.ACCEPTED)
            for phrase in wrong if options.rejecting else ():
                verdicts.decide(project, str(record["id"]), phrase, Verdict.REJECTED)
    return shown


def by_stretch(options, folder, records, lists):
    rows = [{"id": record["id"], "keywords": its} for record, its in zip(records, lists, strict=True)]
    results = write_records(folder / "results.jsonl", rows)
    for start in range(0, len(records), STRETCH):
        gold = write_records(folder / "gold.jsonl", records[start : start + STRETCH])
        yield f"{100 * json.loads(scorer(options, 'keywords.py', gold, results))['R@10']:5.1f}"


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--sets", nargs="+", default=SETS)
    arguments.add_argument("--documents", type=int, default=200, help="the first so many of the training split")
    arguments.add_argument("--refit-every", type=int, default=25, metavar="N", help="documents")
    arguments.add_argument("--rejecting", action="store_true", help="reject wrong suggestions instead of leaving them")
    options = arguments.parse_args()
    print(f"Recall at 10 in each stretch of {STRETCH} documents")
    for name in options.sets:
        records = read_records(options.data / "keywords" / name / "train.jsonl.gz")[: options.documents]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            lectern("import", folder / "opened.lectern", write_records(folder / "texts.jsonl", records, LABELS))
            project = Project.open(folder / "opened.lectern")
            untrained = lists_for(project, records, DEFAULT_METHOD)
            for title, lists in (("untrained", untrained), ("learning", edit(project, records, options))):
                print(f"{name:12} {title:10}", *by_stretch(options, folder, records, lists), flush=True)


if __name__ == "__main__":
    main()
