"""Agreement of the unit counts with reference counts. The set has no split, so alternate documents form two halves."""

import gzip
import json
import tempfile
from pathlib import Path

from harness import lectern, parser, read_records, scorer


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--halves", nargs="+", default=["tuning", "held-out"], choices=["tuning", "held-out"])
    options = arguments.parse_args()
    sentences = read_records(options.data / "contours" / "syntax.jsonl.gz")
    names = sorted({sentence["doc"] for sentence in sentences})
    for half in options.halves:
        chosen = set(names[half == "held-out" :: 2])
        with tempfile.TemporaryDirectory() as scratch:
            gold, texts, project, counts = (Path(scratch, n) for n in ("gold.gz", "t.jsonl", "p.lectern", "c.jsonl"))
            gold.write_bytes(
                gzip.compress("".join(json.dumps(s) + "\n" for s in sentences if s["doc"] in chosen).encode())
            )
            texts.write_text(scorer(options, "syntax.py", gold), encoding="utf-8")
            lectern("import", project, texts, "--sentence-per-line")
            lectern("contours", "counts", project, "--format", "jsonl", output=counts)
            for unit, scores in json.loads(scorer(options, "syntax.py", gold, counts)).items():
                print(f"{half:9} {unit:3} r {scores['r']:.3f}  error {100 * scores['error']:.1f}%")


if __name__ == "__main__":
    main()
