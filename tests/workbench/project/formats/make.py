"""Writes a small project of the present format, with every kind of record, beside this file.

Run it whenever the format that is not yet released gains a kind of record. A released version's project is never
written again. Its texts are
model-written.
"""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import chdir, closing
from dataclasses import replace
from pathlib import Path

from engines.concepts.study import Pair
from engines.keywords.outline.thesaurus import Thesaurus
from engines.keywords.wordpress.changes import Difference
from engines.structure.rules import Rules
from engines.structure.study import Question
from engines.text.sections import Attribution
from workbench.cli.app import run
from workbench.operations import history, projects
from workbench.operations.concepts import judging, study
from workbench.operations.concepts.passages import passages_of
from workbench.operations.contours import corrections, counting_rules
from workbench.operations.keywords import review_queue
from workbench.operations.library import editing, sections
from workbench.operations.library.corpus import load_documents
from workbench.operations.notes import keeping
from workbench.operations.structure import journal, trials
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import MACHINE_TAG, OWN_WORDS, SPEAKER
from workbench.project.schema import MIGRATIONS
from workbench.project.site import LINKS, Link

RELEASED = 1
NAME = f"version-{len(MIGRATIONS)}.lectern"
THINGS = "harbour anchor gull storm mast oven yeast crust wheat orchard".split()
FILES = {
    "essay.md": "# On tides 🌊\n\n## Preface\n\nThe editor adds a word.\n\n## The sea\n\n"
    "The tide came in. It went out; nobody saw it go.\n\n> Water remembers.\n",
    "parsed.conllu": "# text = Gulls cry.\n1\tGulls\tgull\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
    "2\tcry\tcry\tVERB\tVBP\t_\t0\troot\t_\tSpaceAfter=No\n3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n",
    "tags.txt": "tide\tebb and flow\nwater\n",
    "common.txt": "the\ntide\nsea\n",
}


def archive():
    for number in range(20):
        first, second = THINGS[number % 10], THINGS[(number + 3) % 10]
        short = f"The {first} is old. The {second} is new. We saw the {first}."
        long = f"The {first} that we saw was older than the {second}, because nobody had come to mend the {first}."
        text = " ".join([short] * (2 + number % 3) if number % 2 else [long] * (4 + number % 3))
        genre = "plain" if number % 2 else "ornate"
        yield {"id": f"note-{number}", "genre": genre, "keywords": [first, second], "text": text}


def lectern(command, *arguments, project=NAME):
    assert run([*command.split(), project, *arguments]) == 0


def fill():
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Path("archive.jsonl").write_text("".join(json.dumps(record) + "\n" for record in archive()), encoding="utf-8")
    lectern("import", "essay.md", "parsed.conllu", "archive.jsonl", "--language", "en")
    project = Project.open(Path(NAME))
    with project.writing() as db:
        db.execute("UPDATE documents SET source = replace(source, ?, '')", [f"{Path.cwd()}{os.sep}"])
    (essay,) = load_documents(project, ["essay.md"])
    sea = next(passage.id for passage in passages_of(project).passages if passage.text.startswith("The tide"))

    shutil.copyfile(NAME, "copy.lectern")
    os.environ["LOGNAME"] = "colleague"
    lectern("keywords reject", "essay.md", "Tide", project="copy.lectern")
    os.environ["LOGNAME"] = "editor"
    lectern("keywords accept", "essay.md", "Tide")
    lectern("keywords reject", "essay.md", "nobody")
    lectern("keywords accept", "essay.md", "mistake")
    history.undo(project)
    lectern("merge", "copy.lectern")
    review_queue.mark_done(project, "essay.md")
    lectern("tagset import", "tags.txt")
    lectern("tagset rename", "gull", "seabird")
    lectern("tagset block", "crust")
    lectern("tagset distinct", "mast", "yeast")

    lectern("concepts save", "Sea", "--word", "tide", "--exclude", "oven", "--definition", "Salt water.")
    lectern("concepts judge", "Sea", sea, "4")
    judging.write_note(project, sea, "Quote this.")
    quoted = keeping.keep(project, essay.id, (essay.text.index("nobody"), essay.text.index("nobody") + 6))
    keeping.change(project, quoted, ["Sea"], "Who?", "")
    keeping.set_headings(project, ["Tides"])
    study.tag(project, "Rater 1", sea, ["time"])
    study.rate(project, "Rater 1", Pair(sea, "time"), 3)
    section = next(section for section, _ in sections.list_sections(project, essay.id) if section.title == "Preface")
    sections.attribute(project, essay.id, [section.id], Attribution(author="The editor"))
    with project.writing() as db:
        decisions.record(db, MACHINE_TAG, "note-0", "wheat", "wheat")
        decisions.record(db, OWN_WORDS, essay.id, section.id, True)
        decisions.record(db, SPEAKER, essay.id, "Interviewer", Attribution(excluded=True))
        LINKS.store(db, {"note-0": Link(7, "https://example.org/?p=7", sent=Difference(added=("wheat",)))})

    counting_rules.load_list(project, "ngsl", Path("common.txt"))
    counting_rules.leave_out(project, "quotation", True)
    counting_rules.correct_break(project, essay, essay.text.index("nobody"), True)
    counting_rules.set_span(project, 25)
    (note,) = load_documents(project, ["note-19"])
    start = note.blocks[-1].start
    sentence = start, note.text.index(".", start) + 1
    corrections.correct(project, note, sentence, {"C": 2}, is_checked=True)
    corrections.leave_out(project, note, sentence, True)
    trials.set_thesaurus(project, Thesaurus("classes.csv", {"tide": [["1", "1.2"]]}))
    journal.set_rules(project, Rules("Tides", 3, 6, not_in_title=True))
    trials.answer(project, "Rater 1", Question(essay.id, "tide", "tides"), True)

    with project.writing() as db:
        documents.store(db, replace(essay, text=essay.text.replace("adds a word", "adds a line")))
    editing.edit_metadata(project, [essay.id], {"year": "1901"})
    editing.remove(project, ["note-19"])
    lectern("keywords train", "--preset", "fast")
    lectern("contours train", "Genres", "--label", "genre", "--window", "2")
    lectern("tagset restrict")
    projects.remember(project, {"document": essay.id, "workspace": "Concepts", "concepts.query": "Sea"})
    return project


if __name__ == "__main__":
    assert len(MIGRATIONS) > RELEASED, "This format is released. Add a migration first."
    kept = Project(Path(__file__).absolute().with_name(NAME))
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["LECTERN_CONFIG"] = scratch
        made = fill()
        shutil.rmtree(kept.data_folder, ignore_errors=True)
        shutil.copytree(made.weights_folder, kept.weights_folder)
        with closing(sqlite3.connect(made.path)) as connection:
            connection.execute("VACUUM")
        shutil.copyfile(made.path, kept.path)
