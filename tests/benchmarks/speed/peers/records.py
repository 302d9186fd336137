"""The records that the peers are given."""

import json
from pathlib import Path


def read(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def text_of(record):
    return f"{record['title']}\n\n{record['text']}"
