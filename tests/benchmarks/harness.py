"""What the quality benchmarks share: they drive the command line, and hand its output to an independent scorer."""

import argparse
import gzip
import json
import subprocess
import sys
from pathlib import Path


def parser(description):
    made = argparse.ArgumentParser(description=description)
    made.add_argument("data", type=Path, help="the folder of evaluation data")
    made.add_argument("--scorers", type=Path, help="the folder of scorers (default: score, beside the data)")
    return made


def lectern(*arguments, output=None):
    printed = _run("-m", "workbench", *arguments)
    if output:
        output.write_text(printed, encoding="utf-8")


def scorer(options, name, *arguments):
    return _run((options.scorers or options.data.parent / "score") / name, *arguments)


def read_records(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_records(path, records, without=()):
    """`without` names the labels, which the product must not see."""
    kept = ({name: value for name, value in record.items() if name not in without} for record in records)
    path.write_text("".join(json.dumps(record) + "\n" for record in kept), encoding="utf-8")
    return path


def _run(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
