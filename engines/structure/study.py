"""The paper's check by people: which words are put to the raters, and how the methods are scored on their answers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engines.agreement import accuracy, gwet_ac1, majority, shuffled
from engines.keywords.outline.elements import Paper
from engines.keywords.outline.features import labelled_words
from engines.progress import Progress, silent
from engines.structure.results import METHODS, MethodScore, RatedScores, Trial

# The paper drew twenty words of keywords and twenty other words, from five papers.
WORDS_A_KIND, WORDS_A_KIND_AND_PAPER = 20, 4

Answers = Mapping[tuple[str, str], Mapping[str, bool]]  # by document and stem, and then by rater


class Question(NamedTuple):
    document: str
    stem: str
    form: str


def sample(papers: Sequence[Paper], scope: str, progress: Progress) -> list[Question]:
    """Draws from the first papers as many words of keywords as other words, and shuffles them."""
    questions: list[Question] = []
    for paper in papers:
        id_, labelled = paper.document.id, labelled_words(paper, scope)
        forms = {word.stem: word.form for word, _ in labelled}
        kinds = [shuffled([word.stem for word, label in labelled if label == kind], id_) for kind in (True, False)]
        count = min(WORDS_A_KIND_AND_PAPER, WORDS_A_KIND - len(questions) // 2, *map(len, kinds))
        drawn = shuffled([stem for stems in kinds for stem in stems[:count]], scope + id_)
        questions += [Question(id_, stem, forms[stem]) for stem in drawn]
        if len(questions) == 2 * WORDS_A_KIND:
            break
    return questions


def score_by_raters(
    trial: Trial, questions: Collection[Question], answers: Answers, progress: Progress = silent
) -> RatedScores:
    """The majority is the answer, and a tie is left out.

    The sample is half words of keywords, which are far fewer than half of all words. So, as in the paper, precision is
    right / (right + wrong × other words / words of keywords), with those two counted over all the tested papers.
    """
    words = {(paper.id, word.stem): word for paper in trial.tested for word in paper.words}
    in_keywords = sum(word.in_keywords for word in words.values())
    weight = (len(words) - in_keywords) / in_keywords
    rated = {key: answers[key] for question in questions if (key := (question.document, question.stem)) in answers}
    verdicts = {key: majority(list(by_rater.values())) for key, by_rater in rated.items()}
    decided = [(words[key], verdict) for key, verdict in verdicts.items() if verdict is not None]
    return RatedScores(
        raters=len({rater for by_rater in rated.values() for rater in by_rater}),
        words=len(rated),
        ties=len(rated) - len(decided),
        agreement=gwet_ac1(list(by_rater.values()) for by_rater in rated.values()),
        weight=weight,
        scores=[
            MethodScore(method, accuracy([(method in word.chosen_by, verdict) for word, verdict in decided], weight))
            for method in METHODS
        ],
    )
