import json

import docx
import pytest
from scipy.stats import f_oneway

from engines.statistics.outcomes import holm
from workbench.operations.contours.ordering import natural_order, timeline
from workbench.operations.library import editing
from workbench.project.file import Project

LENGTHS = {"beginner": [3, 4, 5, 4], "intermediate": [9, 8, 11, 9], "advanced": [15, 19, 16, 18]}


@pytest.fixture
def path(project_of):
    """Each of four learners writes two sentences at each level."""
    return project_of(
        *(
            {
                "id": f"{level}-{learner}",
                "level": level,
                "learner": f"L{learner}",
                "task": "<b>" if learner < 2 else "letter",
                "text": ("We " + "really " * (words - 2) + "slept. ") * 2,
            }
            for level, lengths in LENGTHS.items()
            for learner, words in enumerate(lengths)
        )
    ).path


def test_the_default_is_welchs_anova_of_the_exported_values_with_holms_correction(rows, lectern, path, tmp_path):
    tests = rows("contours", "test", path, "--by", "level")
    lectern("contours", "export", path, tmp_path / "t.jsonl", "--by", "text")
    texts = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    for test in tests:
        samples = [[text[test["measure"]] for text in texts if text["level"] == level] for level in LENGTHS]
        assert (test["statistic"], test["p"]) == pytest.approx(tuple(f_oneway(*samples, equal_var=False)))
    assert len(tests) > 10 and [test["p_adjusted"] for test in tests] == holm([test["p"] for test in tests])


def test_groups_are_in_their_natural_order_within_each_value_of_a_second_field(rows, path):
    pairs = rows("contours", "test", path, "--by", "level", "--within", "task", "--measure", "mls", "--pairs")
    assert [(pair["within"], pair["first"], pair["second"], pair["difference"]) for pair in pairs[:4]] == [
        ("<b>", "beginner", "intermediate", 5),
        ("<b>", "beginner", "advanced", 13.5),
        ("<b>", "intermediate", "advanced", 8.5),
        ("letter", "beginner", "intermediate", 5.5),
    ]


def test_the_paragraph_counts_corrections_and_the_document_has_the_tables(lectern, path, tmp_path):
    lectern("contours", "correct", path, "beginner-0", 1, "--count", "w=5")
    lectern("contours", "correct", path, "advanced-0", 2, "--leave-out")
    options = "--by", "level", "--measure", "MLS", "--paragraph", "--save", tmp_path / "t.docx"
    _, lines, warnings = lectern("contours", "test", path, *options)
    assert "we corrected 1 count and left out 1 sentence" in lines[0] and "en_core_web_sm 3.8.0" in lines[0]
    assert "intermediate was higher than beginner; advanced was higher than beginner and intermediate." in lines[2]
    assert lines[4].startswith("Mean length of sentence, by level. Each dot") and lines[-1].startswith("Welch, B. L.")
    assert "12 had fewer than 50 words" in lines[0] and "12 of the 12 texts have under 50 words" in warnings[2]
    assert "the same learner wrote several" in warnings[0] and "Mean length of sentence (ρ" in warnings[1]
    document = docx.Document(tmp_path / "t.docx")
    assert document.paragraphs[1].text == lines[0]
    assert [cell.text for cell in document.tables[0].rows[1].cells[:2]] == ["Mean length of sentence", "4.25 (0.50)"]
    assert any("each group: beginner, 4; intermediate, 4; advanced, 4." in each.text for each in document.paragraphs)


def test_the_paragraph_owns_up_to_texts_that_were_filtered_out_or_removed(lectern, path):
    options = "--by", "level", "--measure", "TTR", "--paragraph"
    methods = lectern("contours", "test", path, *options)[1][0]
    assert "No text was excluded." in methods and "(different lemmas / words" in methods
    editing.remove(Project.open(path), ["advanced-0"])
    methods = lectern("contours", "test", path, *options, "--where", "level=beginner", "--where", "level=advanced")[1][
        0
    ]
    assert "excluded 4 further texts (outside the selection) and 1 further text (removed from the corpus)." in methods


def test_a_trend_has_the_learner_as_its_unit(rows, path):
    (trend,) = rows("contours", "trend", path, "--learner", "learner", "--time", "level", "--measure", "MLS")
    assert (trend["n"], trend["df1"], trend["slope"]) == (4, 3, 6.5)


def test_along_the_text(rows, path):
    (found,) = rows("contours", "test", path, "--by", "level", "--test", "along", "--scaled", 2, "--measure", "MLS")
    assert found["stretches"] == ["0–100%"] and found["p"] < 0.01


def test_a_list_of_ones_own_and_the_span_reach_the_table_of_texts(rows, lectern, path, write):
    lectern("contours", "lists", path, "--load", f"Sleep={write('sleep.txt', 'sleep')}")
    lectern("contours", "span", path, 5)
    first = rows("contours", "texts", path)[0]
    assert (first["LIST_Sleep"], first["MATTR"], first["HDD"]) == (1 / 3, 0.6, None) and "MLS" in first["thin"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["test", "--by", "level", "--where", "level=beginner"], "two values of “level”"),
        (["test", "--by", "level", "--within", "Level"], "a different field"),
        (["test", "--by", "level", "--measure", "best"], "no measure “best”"),
        (["test", "--by", "level", "--window", 3], "--test along"),
        (["correct", "beginner-0", 3, "--count", "C=1"], "no sentence 3"),
        (["correct", "beginner-0", 1, "--count", "C=-1"], "such as C=2"),
    ],
)
def test_what_cannot_be_done_names_its_cause(lectern, path, arguments, cause):
    status, _, messages = lectern("contours", arguments[0], path, *arguments[1:])
    assert status == 1 and cause in messages[-1]


@pytest.mark.parametrize(
    ("ordered", "places"),
    [
        (["Pre", "post", "delayed"], [0, 1, 2]),
        (["0,5", "2", "10"], [0.5, 2, 10]),
        (["week 2", "week 10"], [2, 10]),
        (["31.12.2023", "30.1.2024"], [0, 30 / 30.4375]),
        (["A1", "A2", "B1"], [0, 1, 2]),
    ],
)
def test_times_as_people_write_them(ordered, places):
    assert natural_order(ordered[::-1]) == ordered and timeline(ordered, "time").places.tolist() == places
