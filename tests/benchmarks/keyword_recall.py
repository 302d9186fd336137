"""Recall at 10 on each keyword set, and the cost of the commands. The scored split is imported without its keywords."""

import json
import os
import tempfile
from pathlib import Path
from statistics import fmean

from harness import lectern, parser, read_records, scorer, write_records

SETS = ["inspec", "digitalgov", "semeval2010", "taln-fr", "ru-rt"]
LABELS = ("keywords", "controlled_keywords", "reader_keywords")
UNTRAINED = ("phrases", "meaning")
# The ranker's presets, by the names under which they are reported. The default gets no option at all.
TRAINED = {"default": [], "fast": ["--preset", "fast"]}


def cpu_seconds(*arguments, output=None):
    before = os.times()
    lectern(*arguments, output=output)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def splits(options, name):
    """The records to train on, and those to score. For tuning, the last quarter of the training split is scored."""
    source = options.data / "keywords" / name
    training = read_records(source / "train.jsonl.gz")
    if options.tuning:
        cut = len(training) * 3 // 4
        return training[:cut][: options.documents], training[cut:]
    return training[: options.documents], read_records(source / "test.jsonl.gz")


def recalls(options, name, folder):
    project, results = folder / f"{name}.lectern", folder / f"{name}-results.jsonl"
    project.unlink(missing_ok=True)
    training, scored = splits(options, name)
    gold = write_records(folder / f"{name}-gold.jsonl", scored)
    lectern("import", project, write_records(folder / "texts.jsonl", scored, LABELS), "--set", "part=scored")
    found = {}
    # The untrained methods come first, so that they never see the training split.
    for method in sorted(options.methods, key=lambda method: method not in UNTRAINED):
        if method not in UNTRAINED and found.keys() <= set(UNTRAINED):
            lectern("import", project, write_records(folder / "training.jsonl", training, LABELS[1:]))
        trained = cpu_seconds("keywords", "train", project, *TRAINED[method]) if method in TRAINED else 0
        chosen = [] if method in TRAINED else ["--method", method]
        suggest = ["keywords", "suggest", project, *chosen, "--where", "part=scored", "--format", "jsonl"]
        suggested = cpu_seconds(*suggest, output=results)
        found[method] = 100 * json.loads(scorer(options, "keywords.py", gold, results))["R@10"]
        costs = f"train {trained:.0f} CPU s, suggest {suggested:.1f} CPU s, {len(scored) / suggested:.0f} documents/s"
        print(f"{name:12} {method:8} {found[method]:.1f}  {costs}", flush=True)
    return found


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--methods", nargs="+", default=["default"], help="default, fast, or any --method")
    arguments.add_argument("--sets", nargs="+", default=SETS)
    arguments.add_argument("--documents", type=int, metavar="N", help="train on the first N documents only")
    arguments.add_argument("--tuning", action="store_true", help="leave the test splits alone")
    arguments.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps the caches, so a second run costs less")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        by_set = [recalls(options, name, folder) for name in options.sets]
    for method in options.methods:
        print(f"{'mean':12} {method:8} {fmean(found[method] for found in by_set):.1f}")


if __name__ == "__main__":
    main()
