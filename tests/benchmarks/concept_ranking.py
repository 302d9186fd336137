"""Fusion beside word search and BM25: its first answer, its final one, and the one after 50 judgements.

The sets have no split, so alternate queries form a half for tuning and a held-out half. The judgements are those of
a simulated reader, who answers five rounds of Lectern's questions from the labels.
"""

import json
import runpy
import tempfile
from pathlib import Path

import numpy as np
import Stemmer
from harness import lectern, parser, read_records, write_records
from sklearn.feature_extraction.text import CountVectorizer

from engines.concepts.concept import Answer, Judgement
from engines.progress import silent
from engines.text import downloads, models
from workbench.operations.concepts import finding, judging
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.work import Work
from workbench.project.file import Project

TASKS = {
    "republic-concepts": ("republic-index", "concepts.json"),
    "republic-claims": ("republic-index", "claims.json"),
    "human-values": ("human-values", "concepts.json"),
    "cancer-hallmarks": ("cancer-hallmarks", "concepts.json"),
}
JUDGED = "human-values", "cancer-hallmarks"
HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}
ANSWERS = {
    "word search": ConceptSettings("keyword"),
    "first answer": ConceptSettings(embeddings=False),
    "fusion": ConceptSettings(),
}
ROUNDS = 5
RUN_WORDS, K1, B, MARKED_FROM = 90, 1.2, 0.75, 2


class Bm25:
    """On the stems of runs of about 90 words. A document scores as its best run, and is marked over a z-score of 2."""

    def __init__(self, records):
        words_of, stemmer = CountVectorizer(stop_words="english").build_analyzer(), Stemmer.Stemmer("english")
        self.counter = CountVectorizer(analyzer=lambda text: stemmer.stemWords(words_of(text)))
        runs = [(place, run) for place, record in enumerate(records) for run in self.runs_of(record["text"].split())]
        self.ids, self.owners = [record["id"] for record in records], [place for place, _ in runs]
        self.counts = self.counter.fit_transform(run for _, run in runs).tocsc()
        lengths = np.asarray(self.counts.sum(axis=1))
        self.discount = K1 * (1 - B + B * lengths / lengths.mean())

    @staticmethod
    def runs_of(words):
        return map(" ".join, np.array_split(np.array(words, object), max(1, round(len(words) / RUN_WORDS))))

    def rows(self, query):
        counts = self.counts[:, self.counter.transform([query]).indices].toarray()
        holders = (counts > 0).sum(axis=0)
        rarities = np.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5))
        scores = np.zeros(len(self.ids))
        np.maximum.at(scores, self.owners, counts / (counts + self.discount) @ rarities)
        cut = scores.mean() + MARKED_FROM * scores.std()
        for id_, score in zip(self.ids, scores.tolist(), strict=True):
            yield {"query": query, "document": id_, "score": score, "present": score > cut}


def rows_of(found, query):
    """Each document's best passage, and its clear and its judged ones, which is all that the scorer looks at."""
    order, corpus, scores = found.places(absent_too=True), found.corpus, found.scores
    best = order[np.unique(corpus.document_places[order], return_index=True)[1]]
    for place in {*best.tolist(), *np.flatnonzero(scores.present).tolist()}:
        passage = corpus.passages[place]
        marks = {"present": bool(scores.present[place]), "judged": passage.id in found.judgements}
        yield {"query": query, "document": passage.document, "score": float(scores.score[place])} | marks


def find(project, query, settings):
    return finding.find(project, judging.concept_named(project, query), settings, Work())


def after_judging(project, query, truth):
    """The judgements are taken back, so that the project can serve again."""
    found = find(project, query, ConceptSettings())
    for _ in range(ROUNDS):
        for passage in (found.corpus.passages[place] for place in found.scores.questions):
            answer = Answer.PRESENT if passage.document in truth else Answer.ABSENT
            judging.judge(project, found.concept, passage.id, Judgement(answer))
        found = find(project, query, ConceptSettings())
    for passage_id in found.judgements:
        judging.judge(project, found.concept, passage_id, None)
    return found


def interval_holds(found, truth):
    unlisted = (found.corpus.passages[place] for place in np.flatnonzero(~found.scores.present))
    unfound = sum(passage.document in truth and passage.id not in found.judgements for passage in unlisted)
    return found.scores.unfound.low <= unfound <= found.scores.unfound.high


def run_task(options, task, folder):
    name, queries_file = TASKS[task]
    source, path = options.data / "concepts" / name, folder / f"{name}.lectern"
    records = read_records(source / "passages.jsonl.gz")
    if not path.exists():
        lectern("import", path, write_records(folder / "texts.jsonl", records, ["concepts"]))
    project, bm25 = Project.open(path), Bm25(records)
    finding.embed_passages(project, Work())
    score = runpy.run_path(str((options.scorers or options.data.parent / "score") / "concepts.py"))["score"]
    for half in options.halves:
        queries = dict(list(json.loads((source / queries_file).read_text("utf-8")).items())[HALVES[half]])
        (chosen := folder.absolute() / f"{task}.json").write_text(json.dumps(queries), "utf-8")
        results = {"BM25": [row for query in queries.values() for row in bm25.rows(query)]}
        for method, settings in ANSWERS.items():
            answers = {query: find(project, query, settings) for query in queries.values()}
            results[method] = [row for query, found in answers.items() for row in rows_of(found, query)]
        if task in JUDGED and not options.no_judging:
            rows, held = [], 0
            for label, query in queries.items():
                truth = {record["id"] for record in records if label in record["concepts"]}
                rows += rows_of(found := after_judging(project, query, truth), query)
                held += interval_holds(found, truth)
            results[f"judged; interval held {held} of {len(queries)}"] = rows
        for method, rows in results.items():
            figures = "  ".join(f"{name} {value:.3f}" for name, value in score(source, rows, chosen).items())
            print(f"{task:17} {half:8} {figures}  {method}", flush=True)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    arguments.add_argument("--halves", nargs="+", choices=HALVES, default=list(HALVES))
    arguments.add_argument("--no-judging", action="store_true", help="leave out the simulated reader")
    arguments.add_argument("--keep", type=Path, help="a folder in which the projects and their embeddings are kept")
    options = arguments.parse_args()
    downloads.fetch(models.ENGLISH_ENCODER, silent)
    with tempfile.TemporaryDirectory() as scratch:
        for task in options.tasks:
            run_task(options, task, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
