import json
import shutil

import pytest

from engines.text.sections import Attribution
from workbench.operations.contours import classifiers
from workbench.operations.contours.classes import Task
from workbench.operations.library import sections
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work


@pytest.fixture
def project(project_of, two_genres):
    return project_of(*two_genres)


def test_groups_are_compared_and_what_is_left_out_is_named(lectern, project_of, two_genres):
    two_genres[1]["genre"] = " Tale"
    odd = [{"id": "brief", "genre": "tale", "text": "…"}, {"id": "bare", "text": "Yes."}]
    project = project_of(*two_genres, *odd, {"id": "both", "genre": ["tale", "tract"], "text": "So."})
    status, lines, messages = lectern("contours", "compare", project.path, "--by", "Genre", "--format", "jsonl")
    tale, tract = map(json.loads, lines[:2])
    assert status == 0 and (tale["measure"], tale["group"], tale["texts"], tract["mean"]) == ("MLS", "tale", 6, 14.5)
    assert tale["hedges_g"] == pytest.approx(-9 / 3.5**0.5 * (1 - 3 / 39))
    assert messages[:3] == [
        "Warning: 1 left out (no genre): “bare”.",
        "Warning: 1 left out (more than one genre): “both”.",
        "Warning: 1 left out (no sentences): “brief”.",
    ]


def test_a_text_shorter_than_a_window_is_one_window_except_in_measure(rows, project):
    tale = rows("contours", "compare", project.path, "--by", "genre", "--window", 13)[0]
    (scores,) = rows("contours", "evaluate", project.path, "--label", "genre", "--window", 13, "--without-length")
    assert (tale["texts"], tale["mean"], scores["texts"]) == (6, 5.5, 12)
    assert rows("contours", "measure", project.path, "--window", 13) == []


def test_the_curves_of_scaled_windows(rows, project):
    points = rows("contours", "compare", project.path, "--by", "genre", "--curves", "--scaled", 2)
    assert [(p["position"], p["mean"]) for p in points[:4]] == [(25, 5.5), (75, 5.5), (25, 14.5), (75, 14.5)]


def test_evaluation_follows_the_labels(rows, project, project_of, two_genres):
    (scores,) = rows("contours", "evaluate", project.path, "--label", "genre")
    assert scores.pop("length_alone") == 1
    assert scores == {"model": "auto", "accuracy": 1, "spread": 0, "baseline": 0.5, "texts": 12, "repeats": 10}
    project_of(*({**text, "genre": str(place % 2)} for place, text in enumerate(two_genres)), update=True)
    assert rows("contours", "evaluate", project.path, "--label", "genre")[0]["accuracy"] < 0.9


def test_an_authors_texts_and_copies_of_a_text_stay_in_one_fold(project_of, two_genres):
    project = project_of(*two_genres, {**two_genres[0], "id": "copy", "author": "Another"})
    texts = list_documents(project)
    for folds in Task(project, texts, "genre", "author").evaluate("auto", Work(), 3).evaluation.folds:
        assert len({(text.metadata["author"], fold) for text, fold in zip(texts, folds, strict=True)}) == 4
        assert folds[0] == folds[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--label", "colour"], "The fields are: author, genre"),
        (["--label", "id"], "two values of “id” with at least two texts each"),
        (["--label", "genre", "--where", "genre=tale"], "two values of “genre”"),
        (["--label", "genre", "--where", "genre=ode"], "No document matches"),
        (["--label", "genre", "--together", "Genre"], "must differ"),
        (["--label", "genre", "--together", "language"], "linked by their language"),
        (["--label", "genre", "--model", "best"], "auto, means, gru, gru-means"),
    ],
)
def test_a_hopeless_evaluation_is_refused_with_its_cause(lectern, project, options, cause):
    status, lines, messages = lectern("contours", "evaluate", project.path, *options)
    assert (status, lines, len(messages)) == (1, [], 1) and cause in messages[0]


def test_a_class_of_one_text_counts_as_wrong_and_is_named(lectern, project_of, two_genres):
    two_genres[0]["genre"] = "ode"
    _, lines, messages = lectern("contours", "evaluate", project_of(*two_genres).path, "--label", "genre")
    assert "“ode”" in messages[0] and float(lines[1].split()[1]) <= 0.917


def test_a_kept_classifier_is_applied_to_new_texts(lectern, rows, project, project_of):
    (kept,) = rows("contours", "train", project.path, "My genres", "--label", "genre")
    assert rows("contours", "classifiers", project.path) == [kept] and (kept["texts"], kept["accuracy"]) == (12, 1)
    project_of({"id": "new", "text": "The cat slept so very loudly. " * 12})
    *_, old, new = rows("contours", "classify", project.path, "My genres")
    assert (old["actual"], old["predicted"], old["trained_on"]) == ("tract", "tract", True)
    assert (new["actual"], new["predicted"], new["trained_on"]) == (None, "tale", False)

    project_of({"id": "neuf", "language": "fr", "text": "Le chat dort. " * 12})
    assert "no text in French" in lectern("contours", "classify", project.path, "My genres")[2][0]
    assert rows("contours", "classifiers", project.path, "--remove", "My genres") == []
    assert not list(project.weights_folder.iterdir())
    assert "no classifier “My genres”" in lectern("contours", "classify", project.path, "My genres")[2][0]


def test_changed_word_lists_and_lost_weights_are_reported(lectern, rows, project, write):
    rows("contours", "train", project.path, "g", "--label", "genre")
    rows("contours", "lists", project.path, "--load", f"ngsl={write('list.txt', 'dog')}")
    assert "have changed since" in lectern("contours", "classify", project.path, "g")[2][0]
    (weights,) = classifiers.classifiers(project)[0].folder.iterdir()
    weights.write_bytes(weights.read_bytes()[:-1])
    assert "missing or damaged" in lectern("contours", "classify", project.path, "g")[2][0]
    shutil.rmtree(project.weights_folder)
    assert rows("contours", "classifiers", project.path)[0]["missing"]


def test_grouping_by_author_warns_of_sections_by_someone_else(lectern, project_of, two_genres):
    project = project_of(*two_genres)
    for id_, is_excluded in (("tale-0", False), ("tale-1", True)):
        ((section, _),) = sections.list_sections(project, id_)
        sections.attribute(project, id_, [section.id], Attribution(is_excluded, "A translator"))

    def warns(command, option, field):
        return any(
            "author's in “tale 0”." in line for line in lectern("contours", command, project.path, option, field)[2]
        )

    assert warns("compare", "--by", "author") and warns("evaluate", "--label", "author")
    assert not warns("compare", "--by", "genre")
