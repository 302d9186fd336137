"""Agreement of counts from a treebank's raw sentences with counts from its own parse, in French, German and Spanish.

Both sides use Lectern's rules, so this measures the pipeline and the mapping of its labels. The sentence breaks are
given. The treebanks have no split, so alternate documents form two halves.
"""

import gzip
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, fmean

from harness import lectern, parser, read_records, write_records

UNITS = ("C", "T", "DC", "CT", "CP", "CN", "VP")


def totals_by_document(project, scratch):
    lectern("contours", "counts", project, "--format", "jsonl", output=scratch / "counts.jsonl")
    totals = defaultdict(Counter)
    for row in read_records(scratch / "counts.jsonl"):
        totals[row["document"]].update({unit: row[unit] for unit in ("W", *UNITS)})
    return totals


def main():
    options = parser(__doc__).parse_args()
    for language in ("fr", "de", "es"):
        treebank = gzip.decompress((options.data / f"contours/languages/pud-{language}.conllu.gz").read_bytes())
        records = [
            {"id": part.split("\n", 1)[0], "text": "\n".join(re.findall(r"^# text = (.*)", part, re.MULTILINE))}
            for part in treebank.decode().split("# newdoc id = ")[1:]
        ]
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            (scratch / "trees.conllu").write_bytes(treebank)
            lectern("import", scratch / "trees.lectern", scratch / "trees.conllu", "--language", language)
            raw = write_records(scratch / "raw.jsonl", records)
            lectern("import", scratch / "raw.lectern", raw, "--language", language, "--sentence-per-line")
            given, found = (totals_by_document(scratch / f"{name}.lectern", scratch) for name in ("trees", "raw"))
        names = [record["id"] for record in records]
        for part, chosen in (("all", names), ("tuning", names[::2]), ("held-out", names[1::2])):
            cells = []
            for unit in UNITS:
                rates = ([totals[name][unit] / totals[name]["W"] for name in chosen] for totals in (given, found))
                error = fmean(abs(found[name][unit] / given[name][unit] - 1) for name in chosen if given[name][unit])
                cells.append(f"{unit} {correlation(*rates):.3f} {100 * error:4.1f}%")
            print(f"{language} {part:9}", "  ".join(cells))


if __name__ == "__main__":
    main()
