"""Kills Lectern while it imports, decides, trains and tags in bulk, and checks that nothing is lost.

Decisions are being made throughout. One counts as acknowledged when its operation has returned, which is when the
window shows it as made. It needs no data, and a system that can fork. With --migration, it kills Lectern while
it migrates a project of release 1.
"""

import argparse
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

from threadpoolctl import threadpool_limits

from engines.concepts.concept import Answer, Concept, Judgement
from engines.keywords.verdicts import Verdict
from engines.readers.source import Options
from tests.benchmarks.migration_kills import Trials
from workbench.operations.concepts import judging
from workbench.operations.concepts.passages import passages_of
from workbench.operations.keywords import backlog, suggesting, training, verdicts
from workbench.operations.keywords.article_tags import article_tags
from workbench.operations.keywords.models import usable_models
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project import backups
from workbench.project.file import Project

WORDS = "harbour tide anchor gull storm mast flour oven yeast baker dough crust wheat orchard ledger lantern".split()
ACTIVITIES = ("importing", "deciding", "training", "applying")
IN_BULK = {f"old-{number}": [f"bulk {tag}" for tag in range(40)] for number in range(1, 24)}


def write_texts(path, prefix, number, paragraphs):
    chance = random.Random(prefix)
    with path.open("w", encoding="utf-8") as lines:
        for index in range(number):
            theme = chance.sample(WORDS, 2)
            sentences = (f"The {chance.choice(theme)} is by the {chance.choice(WORDS)}." for _ in range(paragraphs))
            record = {"id": f"{prefix}-{index}", "language": "en", "keywords": theme, "text": "\n\n".join(sentences)}
            lines.write(json.dumps(record) + "\n")
    return path


def decide(project, passage, number):
    if number % 2:
        verdicts.decide(project, "old-0", f"word{number}", Verdict.ACCEPTED)
    else:
        concept = Concept(f"word{number}", ("tide",))
        judging.judge(project, concept, passage, Judgement(Answer.PRESENT))


def is_decided(project, passage, number):
    if number % 2:
        return f"word{number}" in verdicts.decided_on(project, "old-0").accepted
    return passage in judging.judgements_and_notes(project, Concept(f"word{number}"))[0]


def perform(activity, project, further):
    if activity == "importing":
        import_paths(project.path, [further], Options(), Work())
    elif activity == "training":
        training.train(project, "ranker", Work(), preset="fast", seed=1)
    elif activity == "applying":
        backlog.apply(project, IN_BULK)
    else:
        time.sleep(0.1)
    backups.back_up(project)


def kill_during(act, project, passage, seconds):
    """The numbers of the decisions that were acknowledged."""
    heard, said = os.pipe()

    def keep_deciding():
        for number in count():
            decide(project, passage, number)
            os.write(said, b"%d\n" % number)
            time.sleep(0.002)

    if not (victim := os.fork()):
        try:
            threading.Thread(target=keep_deciding).start()
            act()
            signal.pause()
        finally:
            os._exit(1)
    os.close(said)
    time.sleep(seconds)
    os.kill(victim, signal.SIGKILL)
    assert os.WIFSIGNALED(os.waitpid(victim, 0)[1]), "it failed before it was killed"
    with os.fdopen(heard) as acknowledged:
        return [int(line) for line in acknowledged]


def contents(project):
    return load_documents(project, [summary.id for summary in list_documents(project)])


def check(activity, project, whole, further):
    """Says how far the activity had come."""
    with project.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
    for backup in backups.listed(project):
        Project(backup.path).check()
    left = contents(project)
    assert left == whole[: len(left)], "a document is not whole"
    if activity == "importing":
        import_paths(project.path, [further], Options(), Work())
        assert contents(project) == whole, "importing again did not complete it"
        return "all stored" if left == whole else "part stored" if "new" in left[-1].id else "none stored"
    if activity == "training":
        assert suggesting.suggest(project, ["old-1"], None, Work()).by_document["old-1"]
        return "new model" if usable_models(project)["ranker"].details["seed"] else "earlier model"
    if activity == "applying":
        applied = sum(tag.startswith("bulk") for tags in article_tags(project).values() for tag in tags)
        assert applied in (0, sum(map(len, IN_BULK.values()))), "only some of the tags were applied"
        return "all applied" if applied else "none applied"
    return "whole"


def kill_migrations(kills, chance, decisions):
    with tempfile.TemporaryDirectory() as scratch:
        trials = Trials(Path(scratch), decisions)
        for _ in range(kills):
            trials.kill(seconds=chance.uniform(0, 1.2 * trials.seconds))
    print(json.dumps({"kills": kills, **dict(sorted(trials.outcomes.items()))}))


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--kills", type=int, default=200)
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("--migration", action="store_true")
    arguments.add_argument("--decisions", type=int, default=10_000, help="added to the project that is migrated")
    options = arguments.parse_args()
    if options.migration:
        kill_migrations(options.kills, random.Random(options.seed), options.decisions)
        return
    chance, outcomes, kept = random.Random(options.seed), Counter(), 0
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        start, trial = Path(scratch, "start"), Path(scratch, "trial")
        start.mkdir()
        further = write_texts(Path(scratch, "new.jsonl"), "new", 600, 12)
        import_paths(start / "p.lectern", [write_texts(Path(scratch, "old.jsonl"), "old", 24, 8)], Options(), Work())
        original = Project.open(start / "p.lectern")
        training.train(original, "ranker", Work(), preset="fast")
        passage = passages_of(original).passages[0].id

        def fresh_copy():
            shutil.rmtree(trial, ignore_errors=True)
            return Project.open(shutil.copytree(start, trial) / "p.lectern")

        lasts = {}
        for activity in reversed(ACTIVITIES):
            project, began = fresh_copy(), time.monotonic()
            perform(activity, project, further)
            lasts[activity] = time.monotonic() - began
        whole = contents(project)
        for number in range(options.kills):
            activity, project = ACTIVITIES[number % len(ACTIVITIES)], fresh_copy()
            moment = chance.uniform(0, 1.5 * lasts[activity])
            acknowledged = kill_during(partial(perform, activity, project, further), project, passage, moment)
            project = Project.open(project.path)
            if lost := [decision for decision in acknowledged if not is_decided(project, passage, decision)]:
                sys.exit(f"Kill {number} lost the decisions {lost}.")
            outcomes[f"{activity}, {check(activity, project, whole, further)}"] += 1
            kept += len(acknowledged)
    print(json.dumps({"kills": options.kills, "acknowledged and kept": kept, **dict(sorted(outcomes.items()))}))


if __name__ == "__main__":
    main()
