"""Concept search at the paper's scale, and embedding."""

import json
from itertools import islice
from statistics import median

import numpy as np
from bench import LARGE, english_pipeline, lectern, model_folder, probe
from corpora import PARAGRAPHS_A_DOCUMENT
from harness import read_records

from engines.text import models

ENCODERS = {
    "inspec": models.ENGLISH_ENCODER,
    "digitalgov": models.ENGLISH_ENCODER,
    "ru-rt": models.MULTILINGUAL_ENCODER,
}
EMBEDDED = 300


def first_answer(bench):
    paragraphs = bench.scaled(LARGE)
    imported, found = bench.first_answer(paragraphs)
    ours = imported + found
    yield f"Lectern, {paragraphs:,} paragraphs: {ours}; import {imported.seconds:.1f} s, {_stages(found)}"
    theirs = bench.peer("spacy_gensim", bench.corpus(paragraphs // 10), english_pipeline())
    yield f"spaCy and gensim, a tenth of them: {theirs}; {_stages(theirs)}"
    seconds, cpu = (10 * theirs.report[name] for name in ("seconds", "cpu_seconds"))
    yield f"Ten times that, less its start: {seconds:.0f} s, {cpu:.0f} CPU s"
    yield f"Lectern takes {ours.seconds / seconds:.2f} of the time, and {ours.cpu_seconds / cpu:.2f} of the CPU time"


def query(bench):
    cost = probe("concepts", "further", bench.copy_of(bench.searched()))
    for name, times in cost.report.items():
        yield f"{name}, random vectors: median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f} ms"
    yield f"{cost.megabytes:,.0f} MB"


def ten_more(bench):
    project = bench.copy_of(bench.searched())
    imported = lectern("import", project, bench.corpus(10 * PARAGRAPHS_A_DOCUMENT, seed=1))
    found = probe("concepts", "first", project)
    yield f"Import and an answer: {imported + found}; import {imported.seconds:.1f} s, {_stages(found)}"


def embedding(bench):
    texts, our_file, their_file = (bench.folder / name for name in ("passages.json", "ours.npy", "theirs.npy"))
    for name, encoder in ENCODERS.items():
        records = read_records(bench.data / "keywords" / name / "train.jsonl.gz")
        lines = (line for record in records for line in record["text"].split("\n") if line.strip())
        passages = list(islice(lines, bench.scaled(EMBEDDED)))
        texts.write_text(json.dumps(passages))
        ours = probe("embedding", texts, model_folder(encoder), our_file)
        theirs = bench.peer("sentence_encode", texts, model_folder(encoder), their_file)
        our_rate, their_rate = (len(passages) / cost.report["seconds"] for cost in (ours, theirs))
        cosine = (np.load(our_file) * np.load(their_file)).sum(axis=1).min()
        yield (
            f"{name}: {our_rate:.0f} passages/s ({ours.megabytes:,.0f} MB) against {their_rate:.0f} "
            f"({theirs.megabytes:,.0f} MB): {our_rate / their_rate:.2f} times; least cosine {cosine:.4f}"
        )


def _stages(cost):
    return ", ".join(f"{stage.lower()} {seconds:.1f} s" for stage, seconds in cost.report["stages"].items())
