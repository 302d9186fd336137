"""Recall at 10 on each keyword set. The scored split is imported without its keywords."""

import json
import tempfile
from pathlib import Path
from statistics import fmean

from harness import lectern, parser, read_records, scorer, write_records

SETS = ["inspec", "digitalgov", "semeval2010", "taln-fr", "ru-rt"]
LABELS = ("keywords", "controlled_keywords", "reader_keywords")


def recalls(options, name, folder):
    source, project, results = options.data / "keywords" / name, folder / "set.lectern", folder / "results.jsonl"
    gold = source / f"{options.split}.jsonl.gz"
    lectern(
        "import", project, write_records(folder / "texts.jsonl", read_records(gold), LABELS), "--set", "part=scored"
    )
    found = {}
    # The tagset comes last, so that the untrained methods never see the training split.
    for method in sorted(options.methods, key=lambda method: method == "tagset"):
        if method == "tagset":
            lectern("import", project, source / "train.jsonl.gz")
        suggest = ["keywords", "suggest", project, "--method", method, "--where", "part=scored"]
        lectern(*suggest, "--format", "jsonl", output=results)
        found[method] = 100 * json.loads(scorer(options, "keywords.py", gold, results))["R@10"]
        print(f"{name:12} {method:8} {found[method]:.1f}", flush=True)
    return found


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--methods", nargs="+", default=["phrases"])
    arguments.add_argument("--sets", nargs="+", default=SETS)
    arguments.add_argument("--split", default="test", choices=["train", "test"], help="tune on train only")
    options = arguments.parse_args()
    if options.split == "train" and "tagset" in options.methods:
        arguments.error("the tagset is made from the training split, so it can't be scored there")
    by_set = []
    for name in options.sets:
        with tempfile.TemporaryDirectory() as folder:
            by_set.append(recalls(options, name, Path(folder)))
    for method in options.methods:
        print(f"{'mean':12} {method:8} {fmean(found[method] for found in by_set):.1f}")


if __name__ == "__main__":
    main()
