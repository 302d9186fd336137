"""Agreement of the unit counts with reference counts, with the sentence breaks given and with Lectern's own.

For its own, each document's sentences are run together into one paragraph. The set has no split, so alternate
documents form two halves.
"""

import gzip
import json
import tempfile
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records


def main():
    options = parser(__doc__).parse_args()
    source = options.data / "contours" / "syntax.jsonl.gz"
    sentences = read_records(source)
    names = sorted({sentence["doc"] for sentence in sentences})
    texts = [json.loads(line) for line in scorer(options, "syntax.py", source).splitlines()]
    run_together = [text | {"text": text["text"].replace("\n", " ")} for text in texts]
    for breaks, records, flags in (("given", texts, ["--sentence-per-line"]), ("own", run_together, [])):
        with tempfile.TemporaryDirectory() as scratch:
            gold, project, counts = (Path(scratch, name) for name in ("gold.gz", "p.lectern", "c.jsonl"))
            lectern("import", project, write_records(Path(scratch, "t.jsonl"), records), *flags)
            lectern("contours", "counts", project, "--format", "jsonl", output=counts)
            for part, chosen in (("all", names), ("tuning", names[::2]), ("held-out", names[1::2])):
                lines = "".join(json.dumps(sentence) + "\n" for sentence in sentences if sentence["doc"] in chosen)
                gold.write_bytes(gzip.compress(lines.encode()))
                scores = json.loads(scorer(options, "syntax.py", gold, counts))
                cells = (f"{unit} {score['r']:.3f} {100 * score['error']:4.1f}%" for unit, score in scores.items())
                print(f"{breaks:6}{part:9}", "  ".join(cells))


if __name__ == "__main__":
    main()
