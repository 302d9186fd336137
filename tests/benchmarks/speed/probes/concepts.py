"""Concept search through the operations, as the command line waits for embeddings. Arguments: first|further PROJECT."""

import json
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from engines.concepts import vectors
from engines.concepts.concept import Answer, Judgement
from workbench.cli.console import working
from workbench.operations.concepts import finding, judging
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.work import InPlace, Work
from workbench.project.file import Project

QUERIES = "justice", "free will", "memory", "virtue", "state of nature", "beauty", "cause", "god", "punishment", "mind"
SHOWN = 20


def ask(project, query, work):
    found = finding.find(project, judging.concept_named(project, query), ConceptSettings(), work)
    places = found.places()[:SHOWN].tolist()
    assert list(map(found.hit, places))
    return found, places


def first(project):
    stages, current, since = Counter(), "Loading and ranking", time.monotonic()

    def progress(stage, *_):
        nonlocal current, since
        stages[current] += time.monotonic() - since
        current, since = stage, time.monotonic()

    def run(step, *arguments, long=False):
        try:
            return InPlace(progress)(step, *arguments)
        finally:
            progress("Loading and ranking")

    with working() as work:
        ask(project, QUERIES[0], replace(work, run=run, progress=progress))
    progress("")
    return {"stages": stages}


def further(project):
    """Random vectors stand in for those that the corpus lacks; a query's own is real."""
    chance = np.random.default_rng(0)
    vectors.embed = lambda texts, *_, **__: chance.standard_normal((len(texts), 384), np.float32) / 384**0.5
    finding.embed_passages(project, Work())
    times = {"A new concept": [], "After a judgement": []}

    def timed(name, query):
        started = time.monotonic()
        found, places = ask(project, query, Work())
        times[name].append(time.monotonic() - started)
        assert found.scores.is_embedded
        return found, places

    ask(project, QUERIES[0], Work())
    for query in QUERIES[1:]:
        found, places = timed("A new concept", query)
    for place, answer in zip(places, [Answer.PRESENT, Answer.ABSENT] * 6, strict=False):
        judging.judge(project, found.concept, found.corpus.passages[place].id, Judgement(answer))
        timed("After a judgement", QUERIES[-1])
    return times


if __name__ == "__main__":
    print(json.dumps({"first": first, "further": further}[sys.argv[1]](Project.open(Path(sys.argv[2])))))
