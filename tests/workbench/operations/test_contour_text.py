import pytest

from engines.errors import LecternError
from workbench.operations import history
from workbench.operations.contours.close_reading import count_text
from workbench.operations.library.corpus import load_documents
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
        ("fr", "Il dit 😀 (viens ici) et part.", "ens", ["Il dit 😀", "(viens ici) et part."]),
        ("fr", "Il dort elle part.", " elle", ["Il dort", "elle part."]),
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
