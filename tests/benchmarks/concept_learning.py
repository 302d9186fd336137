"""Fusion before and after a simulated reader answers five rounds of Lectern's questions from the labels.

The sets have no split, so alternate concepts form a half for tuning and a held-out half.
"""

import json
import shutil
import tempfile
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records

from engines.concepts.concept import Answer, Judgement
from workbench.operations.concepts import finding, judging
from workbench.operations.work import Work
from workbench.project.file import Project

SETS = ["human-values", "cancer-hallmarks"]
ROUNDS = 5


def simulate(project, query, truth, seed):
    """The result before and after. The judgements are taken back, so that the project can serve again."""
    concept, settings = judging.concept_named(project, query), finding.ConceptSettings(seed=seed)
    first = found = finding.find(project, concept, settings, Work())
    for _ in range(ROUNDS):
        for place in found.scores.questions:
            passage = found.corpus.passages[place]
            answer = Answer.PRESENT if passage.document in truth else Answer.ABSENT
            judging.judge(project, concept, passage.id, Judgement(answer))
        found = finding.find(project, concept, settings, Work())
    for passage_id in found.judgements:
        judging.judge(project, concept, passage_id, None)
    return first, found


def interval_holds(found, truth):
    hits = found.ranked(absent_too=True)
    unfound = sum(hit.passage.document in truth for hit in hits if not hit.present and not hit.judgement)
    return found.scores.unfound.low <= unfound <= found.scores.unfound.high


def scores(options, source, queries, results, folder):
    """By the independent scorer, on these concepts only."""
    shutil.copyfile(source / "passages.jsonl.gz", folder / "passages.jsonl.gz")
    (folder / "concepts.json").write_text(json.dumps(queries), encoding="utf-8")
    rows = (
        {
            "query": query,
            "document": hit.passage.document,
            "score": hit.score,
            "present": hit.present,
            "judged": bool(hit.judgement),
        }
        for query in queries.values()
        for hit in results[query].ranked(absent_too=True)
    )
    figures = json.loads(scorer(options, "concepts.py", folder, write_records(folder / "results.jsonl", rows)))
    return f"F1 {figures['F1']:.3f} MAP {figures['MAP']:.3f}"


def run_set(options, name, folder):
    source, path = options.data / "concepts" / name, folder / f"{name}.lectern"
    records, queries = (
        read_records(source / "passages.jsonl.gz"),
        json.loads((source / "concepts.json").read_text("utf-8")),
    )
    lectern("import", path, write_records(folder / "texts.jsonl", records, ["concepts"]))
    lectern("concepts", "find", path, "anything")  # fetches the encoder, and embeds
    halves = {"tuning": dict(list(queries.items())[::2]), "held-out": dict(list(queries.items())[1::2]), "all": queries}
    halves = {"tuning": halves["tuning"]} if options.tuning else halves
    for seed in options.seeds:
        before, after, held = {}, {}, {}
        for label, query in halves["tuning" if options.tuning else "all"].items():
            truth = {record["id"] for record in records if label in record["concepts"]}
            before[query], after[query] = simulate(Project.open(path), query, truth, seed)
            held[query] = interval_holds(after[query], truth)
        for half, chosen in halves.items():
            print(
                f"{name:17} seed {seed} {half:9} before: {scores(options, source, chosen, before, folder)}  "
                f"after: {scores(options, source, chosen, after, folder)}  "
                f"interval held {sum(held[query] for query in chosen.values())} of {len(chosen)}",
                flush=True,
            )


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", nargs="+", type=int, default=[0])
    arguments.add_argument("--tuning", action="store_true", help="score the tuning half only")
    arguments.add_argument("--keep", type=Path, help="a folder in which the projects and their embeddings are kept")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in SETS:
            run_set(options, name, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
