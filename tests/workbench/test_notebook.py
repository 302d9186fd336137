import json

import pandas
import pytest

from workbench.cli.app import run
from workbench.notebook import LecternError, open_project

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
        (lambda p: p.contours(window=11), "contours measure PROJECT --window 11"),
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
        (lambda p: p.concepts(), "QUERY"),
        (lambda p: p.documents(where={"year": []}), "no value for year"),
    ],
)
def test_a_mistake_raises_the_one_documented_error(project, ask, message):
    with pytest.raises(LecternError, match=message):
        ask(project)
