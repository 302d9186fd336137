import pytest

from engines.errors import LecternError
from workbench.operations import history
from workbench.operations.contours import corrections, counting_rules, spot_check
from workbench.operations.contours.close_reading import count_text
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.work import Work


@pytest.fixture
def counted(project_of):
    def open_text(text, language):
        project = project_of({"id": "a", "text": text, "language": language})
        return lambda: count_text(project, *load_documents(project, ["a"]), Work())

    return open_text


def sentences(text):
    return [text.document.text[start:end] for start, end in text.spans(range(len(text.counts)))]


@pytest.mark.parametrize(
    ("language", "text", "caret", "expected"),
    [
        ("fr", "Il dit 😀 (viens ici) et part.", "ens", ["Il dit", "(viens ici) et part."]),
        ("fr", "Il dort elle part.", " elle", ["Il dort", "elle part."]),
        ("en", "He slept well-known men didn't.", "own", ["He slept", "well-known men didn't."]),
        ("en", "He slept don't wake him.", "t w", ["He slept", "don't wake him."]),
        ("ja", "猫は寝る犬は走る。", "犬", ["猫は寝る", "犬は走る。"]),
    ],
)
def test_a_split_takes_the_whole_word_and_a_join_takes_it_back(counted, language, text, caret, expected):
    now = counted(text, language)
    now().split(now().document.text.rindex(caret))
    assert sentences(now()) == expected
    (step,) = history.steps(now().project)
    assert text[:7] in step.described.question and step.described.answer == "split"
    now().join(len(now().document.text))
    assert sentences(now()) == [text]


def test_a_correction_that_would_change_nothing_says_so(counted):
    text = counted("CHAPITRE I\n\nIl dort. Elle part.", "fr")()
    with pytest.raises(LecternError, match="starts there already"):
        text.split(text.document.text.index("lle"))
    with pytest.raises(LecternError, match="Click in a sentence"):
        text.join(text.document.text.index("PITRE"))


def test_corrections_and_breaks_follow_their_words_through_an_edit_and_are_undone(counted):
    now = counted("It rained. The dog barkt twice. Go away we said. Bye now.", "en")
    text = now()
    _, dog, _, bye = text.spans(range(4))
    corrections.correct(text.project, text.document, dog, {"C": 7})
    corrections.leave_out(text.project, text.document, bye, True)
    text.split(text.document.text.index("we"))
    corrections.edit_paragraph(
        text.project, text.document, 0, "Alas, it rained. The dog barked twice. Go away we said. Bye now."
    )
    assert sentences(now()) == ["Alas, it rained.", "The dog barked twice.", "Go away", "we said."]
    assert now().counts.units["C"][1] == 7 and list(map(tuple, now().counts.overruled)) == [(1, "C", 1)]
    for _ in range(4):
        history.undo(text.project)
    assert now().counts.table.tolist() == text.counts.table.tolist()


def test_a_corrected_count_lapses_when_its_sentence_is_joined_to_another(counted):
    now = counted("It rained. The dog barked.", "en")
    text = now()
    corrections.correct(text.project, text.document, text.spans(range(2))[1], {"W": 40})
    text.join(len(text.document.text))
    assert now().counts.units["W"].tolist() == [5]


@pytest.mark.parametrize(("language", "kept"), [("en", ["Go home.", "It is late."]), ("tr", None)])
def test_fragments_are_left_out_only_where_verbs_are_known(counted, language, kept):
    now = counted("12 Mill Lane\n\nDear Ann,\n\nGo home. It is late.\n\nBest wishes", language)
    everything = sentences(now())
    counting_rules.leave_out(now().project, "fragment", True)
    assert len(everything) == 5 and sentences(now()) == (kept or everything)


def test_the_check_keeps_its_sample_and_scores_only_what_was_checked(counted):
    project = counted(" ".join(f"She bought {number} pears." for number in range(2, 72)), "en")().project
    first, second, *others = spot_check.spot_check(project, list_documents(project), Work()).sentences
    corrections.correct(project, first.document, first.span, {}, is_checked=True)
    corrections.correct(project, second.document, second.span, {"C": 3}, is_checked=True)
    check = spot_check.spot_check(project, list_documents(project), Work())
    assert [each.span for each in check.sentences[2:]] == [each.span for each in others] and len(others) == 48
    assert check.agreement()["C"] == (0.5, 2 * 2 / 6) and check.agreement()["DC"] == (1, None)
