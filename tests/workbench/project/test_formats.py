"""The project that each released format version stored opens whole. These expectations only ever grow."""

import json
import shutil
from pathlib import Path

import pytest

from engines.concepts.concept import Concept, Judgement
from workbench.cli.app import run
from workbench.operations import history, merging, projects, ratings
from workbench.operations.concepts import judging, study
from workbench.operations.contours import counting_rules
from workbench.operations.keywords import review_queue, suggesting
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.library import editing, sections
from workbench.operations.library.corpus import load_documents
from workbench.operations.structure import trials
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import KINDS, RATING, WORD_RATING
from workbench.project.schema import MIGRATIONS

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def project(request, tmp_path):
    return projects.open_checked(shutil.copytree(FORMATS, tmp_path / "kept") / f"version-{request.param}.lectern")


@pytest.fixture
def rows(project, capsys):
    def command(name, *arguments):
        assert run([*name.split(), str(project.path), *arguments, "--format", "jsonl"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return command


def test_the_newest_holds_every_kind_of_record(tmp_path):
    copy = shutil.copyfile(FORMATS / f"version-{len(MIGRATIONS)}.lectern", tmp_path / "newest.lectern")
    with Project.open(copy).reading() as db, Project.create(tmp_path / "new.lectern").reading() as new:
        assert {question.kind for question in decisions.all_standing(db)} == set(KINDS)
        definitions = "SELECT sql FROM sqlite_master ORDER BY name"  # VACUUM changes their order
        assert list(db.execute(definitions)) == list(new.execute(definitions))
        assert all(table.count for table in db.tables)


def test_documents_and_settings(project, rows):
    essay, parsed, *notes = rows("documents")
    assert (essay["title"], essay["headings"]) == ("On tides 🌊", ["Preface", "The sea"])
    assert essay["metadata"] == {"year": "1901"} and essay["text"].endswith("Water remembers.")
    assert len(notes) == 19 and [summary.id for summary in editing.removed(project)] == ["note-19"]
    assert [token.lemma for token in load_documents(project, [parsed["id"]])[0].given_parse[-1][0]][:2] == [
        "gull",
        "cry",
    ]
    assert projects.recall(project)["concepts.query"] == "Sea"


def test_keywords_and_their_history(project, rows):
    assert rows("keywords export")[0] == {
        "id": "essay.md",
        "accepted": ["tide"],
        "rejected": ["nobody"],
        "tags": ["tide"],
    }
    assert review_queue.review_of(project, "essay.md").state == "done"
    tagset = load_tagset(project)
    assert (tagset.spelling("ebb and flow"), tagset.spelling("gull")) == ("tide", "seabird")
    assert tagset.blocked == {"crust"} and tagset.is_restricted
    ((ours, theirs),) = merging.disagreements(project)
    assert (ours.decision.who, theirs.decision.who, theirs.answer) == ("editor", "colleague", "rejected")
    (undone,) = (step for step in history.steps(project) if not step.is_in_effect)
    assert history.reverse(project, undone) and "mistake" in rows("keywords export")[0]["accepted"]


def test_concepts_and_raters(project, rows):
    (concept,) = judging.saved_concepts(project)
    assert concept == Concept("Sea", ("tide",), ("oven",), "Salt water.")
    (found,) = rows("concepts find", "Sea", "--method", "keyword")
    passage = found["passage"]
    assert judging.judgements_and_notes(project, concept) == (
        {passage: Judgement.rated(4)},
        {passage: "Quote this."},
    )
    assert study.tasks_for(project, "Rater 1").tagged == 1
    assert ratings.answers(project, RATING) == {(passage, "time"): {"rater 1": 3}}
    assert ratings.answers(project, WORD_RATING) == {("essay.md", "tide"): {"rater 1": True}}
    credits = {section.title: credit.author for section, credit in sections.list_sections(project, "essay.md")}
    assert credits["Preface"] == "The editor"
    assert trials.thesaurus_of(project).classes == {"tide": [["1", "1.2"]]}


def test_counting_keeps_its_lists_its_breaks_and_what_it_leaves_out(project, rows):
    assert counting_rules.loaded_lists(project) == {"ngsl": ("common.txt", 3)}
    assert [row["W"] for row in rows("contours counts", "--where", "id=essay.md")] == [5, 4, 3, 4]


def test_trained_models_answer_without_training_again(project, rows):
    weights = sorted(project.weights_folder.rglob("*"))
    assert rows("contours classify", "Genres", "--where", "id=note-1")[0]["predicted"] == "plain"
    suggested = suggesting.suggest(project, ["essay.md"], None, Work())
    assert suggested.method == "ranker" and "tide" in [entry.phrase for entry in suggested.by_document["essay.md"]]
    assert sorted(project.weights_folder.rglob("*")) == weights
