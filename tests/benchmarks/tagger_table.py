"""The paper's table for one keyword set, and the ranker with both taggers. No training sees the scored texts."""

import json
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records

from engines.keywords.methods import COMBINATIONS
from engines.keywords.scoring import MEASURES
from engines.keywords.taggers.presets import COMPACT, PRESETS, TAGGERS

LABELS = ("keywords", "controlled_keywords", "reader_keywords")


def with_taggers(options, archive):
    """A project of the whole archive. Each tagger is trained in one of its own, which a second run resumes."""
    project = options.folder / "scored.lectern"
    lectern("import", project, write_records(options.folder / "archive.jsonl", archive))
    for name in sorted(TAGGERS.keys() - options.without, reverse=True):
        own, model = (options.folder / f"{name}{suffix}" for suffix in (".lectern", ".lectern-model"))
        if not model.exists():
            lectern("import", own, write_records(options.folder / "part.jsonl", archive[: vars(options)[name]]))
            lectern("keywords", "train", own, "--method", name, "--preset", options.preset)
            lectern("keywords", "export-model", own, model, "--method", name)
        lectern("keywords", "import-model", project, model)
    return project


def suggested(project, method, results):
    if not results.exists():
        lectern(
            "keywords",
            "suggest",
            "--in-text",
            project,
            "--method",
            method,
            "--where",
            "part=scored",
            "--format",
            "jsonl",
            output=results,
        )
    return {row["id"]: row["keywords"] for row in map(json.loads, results.read_text("utf-8").splitlines())}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("set", help="such as inspec or ru-rt")
    arguments.add_argument("folder", type=Path, help="keeps what is done, for a second run with the same options")
    arguments.add_argument("--preset", default=COMPACT, choices=PRESETS)
    arguments.add_argument("--scored", type=int, metavar="N", help="score the first N test documents only")
    arguments.add_argument("--without", nargs="+", default=[], choices=[*TAGGERS, "ranker"])
    for name in TAGGERS:
        arguments.add_argument(f"--{name}", dest=name, type=int, metavar="N", help="train on the first N only")
    options = arguments.parse_args()
    folder, source = options.folder, options.data / "keywords" / options.set
    folder.mkdir(parents=True, exist_ok=True)
    project = with_taggers(options, read_records(source / "train.jsonl.gz"))
    records = read_records(source / "test.jsonl.gz")[: options.scored]
    gold = write_records(folder / "gold.jsonl", records)
    lectern("import", project, write_records(folder / "texts.jsonl", records, LABELS), "--set", "part=scored")

    lists = {}
    print("| |", " | ".join(MEASURES), "| Suggested |\n" + "|---" * (len(MEASURES) + 2) + "|")
    for method in ("tagset", *TAGGERS, *COMBINATIONS, "ranker"):
        if set(method.split("+")) & set(options.without):
            continue
        if method not in COMBINATIONS:
            lists[method] = suggested(project, method, folder / f"{method}.jsonl")
        # The scorer drops a phrase whose stems came before, and then cuts: that is the paper's filling up.
        joined = [
            {"id": id_, "keywords": [phrase for part in method.split("+") for phrase in lists[part][id_]]}
            for id_ in lists["tagset"]
        ]
        found = json.loads(scorer(options, "keywords.py", gold, write_records(folder / "row.jsonl", joined)))
        figures = " | ".join(f"{100 * found[measure]:.1f}" for measure in MEASURES)
        print(f"| `{method}` | {figures} | {found['returned@10']:.1f} |", flush=True)


if __name__ == "__main__":
    main()
