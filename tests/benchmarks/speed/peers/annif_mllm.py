"""Annif's MLLM. Arguments: a folder, and records. Trains on them if the folder is empty, else suggests for them."""

import csv
import os
import sys
from pathlib import Path

from records import read, text_of

PROJECT = """[mllm]
name=mllm
language={0}
backend=mllm
analyzer=snowball({1})
vocab=tags
"""
SNOWBALL = {"en": "english", "ru": "russian"}


def train(records):
    from annif.cli import cli
    from nltk.tokenize.punkt import PunktTrainer, save_punkt_params

    # Annif would download NLTK's sentence splitter. One learnt from these texts runs the same code.
    Path("tokenizers/punkt_tab").mkdir(parents=True)
    save_punkt_params(PunktTrainer(" ".join(map(text_of, records))).get_params(), "tokenizers/punkt_tab/english")
    language = records[0]["language"]
    Path("projects.cfg").write_text(PROJECT.format(language, SNOWBALL[language]))
    tags = sorted({keyword.lower() for record in records for keyword in record["keywords"]})
    names = {tag: f"<urn:tag:{number}>" for number, tag in enumerate(tags)}
    with Path("tags.csv").open("w", encoding="utf-8") as file:
        csv.writer(file).writerows([("uri", f"label_{language}"), *((name, tag) for tag, name in names.items())])
    with Path("training.tsv").open("w", encoding="utf-8") as file:
        for record in records:
            subjects = " ".join(names[keyword.lower()] for keyword in record["keywords"])
            print(" ".join(text_of(record).split()), subjects, sep="\t", file=file)
    cli(["load-vocab", "tags", "tags.csv"], standalone_mode=False)
    cli(["train", "mllm", "training.tsv"], standalone_mode=False)


def suggest(records):
    from annif.corpus import Document
    from annif.registry import AnnifRegistry

    project = AnnifRegistry("projects.cfg", "data", init_projects=False).get_project("mllm")
    for found in project.suggest([Document(text_of(record)) for record in records]).filter(limit=10):
        print([project.subjects[suggestion.subject_id].labels for suggestion in found])


given = read(sys.argv[2])
os.chdir(sys.argv[1])
os.environ["NLTK_DATA"] = sys.argv[1]
(suggest if Path("projects.cfg").exists() else train)(given)
