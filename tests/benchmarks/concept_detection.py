"""Macro F1 and mean average precision of the paper's concept methods on the labelled sets."""

import json
import tempfile
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records

from engines.concepts.methods import METHODS

SETS = ["human-values", "cancer-hallmarks"]


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--methods", nargs="+", default=[name for name in METHODS if name != "fusion"])
    options = arguments.parse_args()
    for name in SETS:
        source = options.data / "concepts" / name
        queries = json.loads((source / "concepts.json").read_text("utf-8")).values()
        with tempfile.TemporaryDirectory() as scratch:
            project, results = Path(scratch, "set.lectern"), Path(scratch, "results.jsonl")
            passages = read_records(source / "passages.jsonl.gz")
            lectern("import", project, write_records(Path(scratch, "texts.jsonl"), passages, ["concepts"]))
            for method in options.methods:
                find = ["concepts", "find", project, *queries, "--method", method]
                lectern(*find, "--all", "--format", "jsonl", output=results)
                scores = json.loads(scorer(options, "concepts.py", source, results))
                print(f"{name:17} {method:26} F1 {scores['F1']:.3f}  MAP {scores['MAP']:.3f}", flush=True)


if __name__ == "__main__":
    main()
