"""Annif. Arguments: "mllm" or "ensemble", a folder, and records.

Trains on the records if the folder is empty. Else prints ten keywords for each, as `lectern keywords suggest` does.
"""

import csv
import json
import os
import sys
from pathlib import Path

from records import read, text_of

PROJECT = """[{name}]
name={name}
language={language}
backend={name}
analyzer=snowball({snowball})
vocab=tags
{settings}
"""
# Omikuji has its Bonsai settings, on words and pairs of words.
SETTINGS = {
    "mllm": "",
    "omikuji": "ngram=2\nmin_df=2\ncluster_balanced=False\ncluster_k=100\nmax_depth=3",
    "ensemble": "sources=omikuji:0.7,mllm:0.3",
}
TRAINED = {"mllm": ["mllm"], "ensemble": ["mllm", "omikuji"]}
SNOWBALL = {"en": "english", "fr": "french", "ru": "russian"}


def train(backend, records):
    from annif.cli import cli
    from nltk.tokenize.punkt import PunktTrainer, save_punkt_params

    # Annif would download NLTK's sentence splitter. One learnt from some of these texts runs the same code.
    Path("tokenizers/punkt_tab").mkdir(parents=True)
    sample = " ".join(map(text_of, records))[:300_000]
    save_punkt_params(PunktTrainer(sample).get_params(), "tokenizers/punkt_tab/english")
    language = records[0]["language"]
    projects = (
        PROJECT.format(name=name, language=language, snowball=SNOWBALL[language], settings=settings)
        for name, settings in SETTINGS.items()
    )
    Path("projects.cfg").write_text("\n".join(projects))
    tags = sorted({keyword.lower() for record in records for keyword in record["keywords"]})
    names = {tag: f"<urn:tag:{number}>" for number, tag in enumerate(tags)}
    with Path("tags.csv").open("w", encoding="utf-8") as file:
        csv.writer(file).writerows([("uri", f"label_{language}"), *((name, tag) for tag, name in names.items())])
    with Path("training.tsv").open("w", encoding="utf-8") as file:
        for record in records:
            subjects = " ".join(names[keyword.lower()] for keyword in record["keywords"])
            print(" ".join(text_of(record).split()), subjects, sep="\t", file=file)
    cli(["load-vocab", "tags", "tags.csv"], standalone_mode=False)
    for name in TRAINED[backend]:
        cli(["train", name, "training.tsv"], standalone_mode=False)


def suggest(backend, records):
    from annif.corpus import Document
    from annif.registry import AnnifRegistry

    project = AnnifRegistry("projects.cfg", "data", init_projects=False).get_project(backend)
    lists = project.suggest([Document(text_of(record)) for record in records]).filter(limit=10)
    for record, found in zip(records, lists, strict=True):
        labels = [project.subjects[suggestion.subject_id].labels[record["language"]] for suggestion in found]
        print(json.dumps({"id": record["id"], "keywords": labels}))


backend, folder, given = sys.argv[1], Path(sys.argv[2]).resolve(), read(sys.argv[3])
os.chdir(folder)
os.environ["NLTK_DATA"] = str(folder)
(suggest if Path("projects.cfg").exists() else train)(backend, given)
