"""The survey of semeval2010, and the three tables of its words. Fails if either misses its mark."""

import json
import sys
import tempfile
from pathlib import Path

from harness import lectern, parser

# Keyword and word coverage by an independent script, which counts a missing abstract as zero.
REFERENCE = {
    "title": (0.31, 0.45),
    "headings": (0.32, 0.50),
    "abstract": (0.48, 0.74),
    "title+headings+abstract": (0.60, 0.83),
    "whole": (0.81, 0.96),
}
TOLERANCE = 0.03


def printed_rows(folder, *arguments):
    lectern("structure", *arguments, "--format", "jsonl", output=folder / "rows.jsonl")
    rows = [json.loads(line) for line in (folder / "rows.jsonl").read_text("utf-8").splitlines()]
    for row in rows:
        print(*(f"{value:.3f}" if isinstance(value, float) else value for value in row.values()), sep="\t")
    return rows


def main():
    source = parser(__doc__).parse_args().data / "keywords" / "semeval2010"
    with tempfile.TemporaryDirectory() as name:
        project = Path(name) / "papers.lectern"
        for split in ("train", "test"):
            lectern("import", project, source / f"{split}.jsonl.gz", "--set", f"split={split}")
        surveyed = {row["element"]: row for row in printed_rows(project.parent, "survey", project)}
        scored = printed_rows(project.parent, "evaluate", project, "--test", "split=test")
    f_measure = {(row["element"], row["method"]): row["f_measure"] for row in scored}
    misses = [
        f"{ratio} of {element}"
        for element, expected in REFERENCE.items()
        for ratio, value in zip(("keyword_coverage", "word_coverage"), expected, strict=True)
        if abs(surveyed[element][ratio] - value) > TOLERANCE
    ]
    misses += [
        f"{classifier} on {element}"
        for element in ("title+headings", "title+headings+abstract")
        for classifier in ("svm", "maxent")
        if f_measure[element, classifier] <= max(f_measure[element, "all-words"], f_measure[element, "all-nouns"])
    ]
    sys.exit(f"Missed: {', '.join(misses)}" if misses else 0)


if __name__ == "__main__":
    main()
