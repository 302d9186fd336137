"""Concept search at the paper's scale, and embedding."""

import json
from itertools import islice
from statistics import median

import numpy as np
from bench import LARGE, english_pipeline, lectern, model_folder, probe
from corpora import PARAGRAPHS_A_DOCUMENT, SENTENCE_END, recombined
from harness import read_records, write_records

from engines.text import models
from workbench.operations.concepts.passages import passages_of
from workbench.project.file import Project

ENCODERS = {
    "inspec": models.ENGLISH_ENCODER,
    "digitalgov": models.ENGLISH_ENCODER,
    "ru-rt": models.MULTILINGUAL_ENCODER,
}
EMBEDDED = 300
SHORT_DOCUMENTS = 20_000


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
        yield f"{name}, random vectors: median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f}"
    yield f"{cost.megabytes:,.0f} MB"


def books(bench):
    folder = bench.data / "concepts" / "philosophy"
    imported = lectern("import", project := bench.unused("books"), folder)
    first, further = probe("concepts", "first", project), probe("concepts", "further", project)
    yield f"Lectern: import {imported}; first answer {first}"
    for name, times in further.report.items():
        yield f"{name}: median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f}"
    texts = bench.folder / "passages.json"
    texts.write_text(json.dumps([passage.text for passage in passages_of(Project.open(project)).passages]))
    theirs = bench.peer("bm25_search", texts)
    yield f"bm25s, from the passages: first answer {theirs}; median {1000 * median(theirs.report):.1f} CPU ms"


def short_documents(bench):
    def first_answer_in(count):
        sentences = (sentence for record in recombined(bench.data) for sentence in SENTENCE_END.split(record["text"]))
        texts = write_records(bench.folder / "short.jsonl", ({"text": text} for text in islice(sentences, count)))
        lectern("import", project := bench.unused("short"), texts)
        return probe("concepts", "first", project)

    count = bench.scaled(SHORT_DOCUMENTS)
    small, big = first_answer_in(count // 10), first_answer_in(count)
    ratio = big.cpu_seconds / small.cpu_seconds
    yield f"{count // 10:,} to {count:,} documents: {ratio:.1f} times the CPU time; from {small} to {big}"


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
        theirs = bench.peer("sentence_encode", texts, model_folder(encoder), their_file)
        for precision in ("native", "no-bf16"):
            ours = probe("embedding", texts, model_folder(encoder), our_file, precision)
            our_rate, their_rate = (len(passages) / cost.report["cpu_seconds"] for cost in (ours, theirs))
            cosine = (np.load(our_file) * np.load(their_file)).sum(axis=1).min()
            yield (
                f"{name}, {precision}: {our_rate:.0f} passages a CPU second ({ours.megabytes:,.0f} MB) against "
                f"{their_rate:.0f} ({theirs.megabytes:,.0f} MB): {our_rate / their_rate:.2f} times; cosine {cosine:.4f}"
            )


def _stages(cost):
    return ", ".join(f"{stage.lower()} {seconds:.1f} s" for stage, seconds in cost.report["stages"].items())
