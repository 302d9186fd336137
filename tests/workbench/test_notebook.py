import json
import shutil
import subprocess
import sys

import pandas
import pytest

from workbench.cli.app import run
from workbench.notebook import LecternError, create_project, open_project
from workbench.operations.keywords.models import usable_models
from workbench.project.file import Project

STORY = "The dog barked because the postman came. " * 12


@pytest.fixture
def project(project_of):
    path = project_of(
        {"id": "long", "title": "Dogs", "text": STORY, "keywords": "dog; post", "year": 1900},
        {"id": "short", "text": "A postman rang twice.", "year": 1934},
    ).path
    run(["keywords", "accept", str(path), "long", "barking"])
    return open_project(str(path))


@pytest.mark.parametrize(
    ("ask", "command"),
    [
        (lambda p: p.documents(), "documents PROJECT"),
        (lambda p: p.keywords(k=2), "keywords suggest PROJECT -k 2"),
        (lambda p: p.keyword_decisions(), "keywords export PROJECT"),
        (
            lambda p: p.concepts("dog", "rang", method="keyword", all=True),
            "concepts find PROJECT dog rang --method keyword --all",
        ),
        (lambda p: p.counts(where={"year": 1934}), "contours counts PROJECT --where year=1934"),
        (lambda p: p.contour_texts(), "contours texts PROJECT"),
        (lambda p: p.contours(window=11), "contours measure PROJECT --window 11"),
        (lambda p: p.history(), "history PROJECT"),
        (lambda p: p.structure(), "structure survey PROJECT"),
    ],
)
def test_a_table_has_the_fields_and_values_of_its_command(project, capsys, ask, command):
    table = ask(project)
    assert capsys.readouterr().out == ""
    run([str(project.path) if word == "PROJECT" else word for word in command.split()] + ["--format", "jsonl"])
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert rows and list(table.columns) == list(rows[0])
    assert table.astype(object).where(table.notna(), None).to_dict("records") == rows


def test_several_values_of_a_field_are_alternatives(project):
    assert list(project.documents(where={"year": pandas.Series([1900, 1934])})["id"]) == ["long", "short"]
    assert list(project.documents(where={"title": "Dogs"})["id"]) == ["long"]


def test_an_empty_table_keeps_its_columns_and_a_query_is_never_an_option(project):
    table = project.concepts("--help", method="keyword")
    assert table.empty and "score" in table.columns


def test_every_measure_is_a_column_of_numbers_even_where_undefined(project):
    measures = project.contours().drop(columns="document")
    assert measures.isna().all().any()
    assert all(pandas.api.types.is_numeric_dtype(kind) for kind in measures.dtypes)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda p: open_project(p.path.with_name("absent.lectern")), "absent.lectern"),
        (lambda p: p.keywords(method="guess"), "no keyword method “guess”"),
        (lambda p: p.keywords(k=0), "-k"),
        (lambda p: p.contours(window=2.5), "--window"),
        (lambda p: p.contours(window=2, scaled=2), "not both"),
        (lambda p: p.concepts(), "QUERY"),
        (lambda p: p.concepts("dog", method="guess"), "no concept method “guess”"),
        (lambda p: create_project(p.path), "already exists"),
        (lambda p: p.accept_keyword("absent", "dog"), "no document “absent”"),
        (lambda p: p.judge("dog", "absent", "perhaps"), "no answer “perhaps”"),
        (lambda p: p.train_keywords(seed=-1), "--seed"),
        (lambda p: p.train_keywords(preset="fast"), "at least 10 documents"),
        (lambda p: p.documents(where={"year": []}), "no value for year"),
    ],
)
def test_a_mistake_raises_the_one_documented_error(project, ask, message):
    with pytest.raises(LecternError, match=message):
        ask(project)


def test_a_script_creates_a_project_imports_and_decides(tmp_path, write):
    project = create_project(tmp_path / "new.lectern")
    table = write("a.csv", "id,story\n7,The dog barked.\n8,A hound slept.\n")
    left_out = project.import_files(
        table, tmp_path / "absent.txt", language="en", metadata={"year": 1900}, columns={"text": "story"}
    )
    assert len(left_out) == 1 and "absent.txt" in left_out["source"][0]
    assert list(project.documents(where={"year": 1900})["text"]) == ["The dog barked.", "A hound slept."]

    project.accept_keyword(7, "dog")
    project.reject_keyword("7", "barked")
    project.rename_tag("dog", "Dogs")
    assert project.keyword_decisions().drop(columns="tags").to_dict("records") == [
        {"id": "7", "accepted": ["Dogs"], "rejected": ["barked"]}
    ]

    project.import_tags(write("tags.txt", "hound\n"))
    assert list(project.keywords(method="tagset", where={"id": 8})["keywords"]) == [["hound"]]
    project.block_tag("hound")
    assert list(project.keywords(method="tagset", where={"id": 8})["keywords"]) == [[]]

    project.save_concept("canine", words=["dog", "hound"], exclude="slept")
    (passage,) = project.concepts("canine", method="keyword")["passage"]
    project.judge("canine", passage, 1)
    judged = project.concepts("canine", method="keyword", all=True).set_index("passage").loc[passage]
    assert judged["judged"] and not judged["present"]


def test_a_script_merges_a_copy_and_takes_that_back(project, tmp_path):
    theirs = open_project(shutil.copy(project.path, tmp_path / "theirs.lectern"))
    theirs.accept_keyword("short", "postman")
    theirs.accept_keyword("long", "dog")
    project.reject_keyword("long", "dog")

    (question,) = project.merge(theirs.path)["question"]
    assert "dog" in question and list(project.keyword_decisions()["id"]) == ["long", "short"]
    assert project.undo() and list(project.keyword_decisions()["id"]) == ["long"]
    assert project.redo() and list(project.keyword_decisions()["id"]) == ["long", "short"]
    assert project.redo() is None


def test_a_script_trains_without_a_main_guard_or_the_command_line(tmp_path, write):
    topics = "harbour wetland library orchard bridge museum quarry ferry school market tunnel garden".split()
    records = [{"id": t, "text": f"The council met. It spoke of the {t} at length.", "keywords": t} for t in topics]
    write("news.jsonl", records)
    script = write(
        "script.py",
        "import sys\nfrom workbench.notebook import create_project\n"
        "news = create_project('news.lectern')\nnews.import_files('news.jsonl', language='en')\n"
        "news.train_keywords(preset='fast', seed=3)\nassert 'workbench.cli' not in sys.modules\n",
    )
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    ranker = usable_models(Project.open(tmp_path / "news.lectern"))["ranker"].details
    assert (ranker["documents"], ranker["preset"], ranker["seed"]) == (12, "fast", 3)
