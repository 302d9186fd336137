"""What the Structure workspace shows, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.agreement import Accuracy
from engines.keywords.outline.elements import KeywordPlaces, Part
from engines.text.document import Span

RATIOS = {
    "keyword_coverage": ("Keyword coverage", "The share of a paper's keywords that stand in the part"),
    "word_coverage": ("Word coverage", "The share of the keywords' single words that stand in the part"),
    "density": ("Density", "The share of the part's words that are words of keywords"),
}
METHODS = {
    "svm": (
        "Learned (SVM)",
        "A support vector machine, trained on the word, its neighbours, place and class",
    ),
    "maxent": ("Learned (maximum entropy)", "Logistic regression on the same features"),
    "all-words": ("All words", "Takes every word"),
    "all-nouns": ("All nouns", "Takes every noun"),
    "tf-idf": (
        "Telling words (TF-IDF)",
        "Takes the words that are frequent in this paper and rare in the others",
    ),
    "compounds": ("Compound terms", "Takes the words of frequent compounds whose parts form many other compounds"),
}


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def ratio(self) -> float:
        return self.part / self.whole


class Surveyed(NamedTuple):
    """One document in one element."""

    id: str
    title: str
    shares: Sequence[Share]  # in the order of RATIOS; none if it is left out
    lacks: str = ""  # why it is left out


class SurveyRow(NamedTuple):
    group: str
    element: str
    means: Sequence[float | None]  # in the order of RATIOS
    counted: Sequence[Surveyed]
    left_out: Sequence[Surveyed]


class OutlineEntry(NamedTuple):
    text: str
    level: int
    span: Span
    keywords: Sequence[str]  # those that stand in it


class MissingKeyword(NamedTuple):
    phrase: str
    strength: float  # from 0 to 1
    spans: Sequence[Span]  # none for a term of the vocabulary that the text doesn't hold
    counts: Mapping[Part, int]


class Remark(NamedTuple):
    """On one keyword."""

    text: str  # for the editor
    advice: str  # for the author
    breaks_rule: bool = False


class Ruling(NamedTuple):
    rule: str
    fault: str  # empty if the rule is met


@dataclass(frozen=True)
class PaperCheck:
    keywords: Sequence[KeywordPlaces]
    outline: Sequence[OutlineEntry]
    parts: frozenset[Part]  # those that the paper has
    remarks: Mapping[str, Sequence[Remark]]  # for each keyword
    replacements: Mapping[str, str]  # for a keyword that the vocabulary has in another form, that form
    rulings: Sequence[Ruling]  # one for each of the journal's rules


class ReportLine(NamedTuple):
    subject: str
    text: str
    is_fault: bool = False


class Report(NamedTuple):
    """For a paper's author."""

    sender: str
    title: str
    author: str
    verdict: str
    sections: Mapping[str, Sequence[ReportLine]]  # by their headings


class UsualCoverage(NamedTuple):
    """What one paper is compared with: the mean keyword coverage of the parts that some of the papers have."""

    papers: int
    by_part: Mapping[Part, float]


class JudgedWord(NamedTuple):
    stem: str
    form: str
    spans: Sequence[Span]
    in_keywords: bool
    chosen_by: frozenset[str]


class JudgedPaper(NamedTuple):
    id: str
    title: str
    words: Sequence[JudgedWord]

    def with_outcome(self, method: str, is_chosen: bool, in_keywords: bool) -> list[JudgedWord]:
        return [w for w in self.words if (method in w.chosen_by, w.in_keywords) == (is_chosen, in_keywords)]


class MethodScore(NamedTuple):
    method: str
    accuracy: Accuracy


class Example(NamedTuple):
    document: str
    title: str
    span: Span
    context: str
    in_keywords: bool


class Sign(NamedTuple):
    """A feature in plain words, and how much it speaks for or against a word's being in a keyword."""

    description: str
    weight: float
    examples: Sequence[Example]


@dataclass(frozen=True)
class Trial:
    """All methods on the words of one element. With too little to learn from or to test on, it has no scores."""

    training_papers: int
    tested: Sequence[JudgedPaper] = ()
    scores: Sequence[MethodScore] = ()
    signs: Sequence[Sign] = ()
    classed: float = 0.0  # the share of the training words that have a class


@dataclass(frozen=True)
class RatedScores:
    raters: int
    words: int
    ties: int
    agreement: float | None
    weight: float  # how often a wrong choice counts
    scores: Sequence[MethodScore]
