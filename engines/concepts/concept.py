"""A concept as a reader defines it, and a passage as it is shown and cited."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engines.text.document import Span

RATINGS = {1: "Absent", 2: "Faintly present", 3: "Present", 4: "Clearly present"}


@dataclass(frozen=True)
class Concept:
    """Any mix of these makes a concept. A typed query is one whose only word is its name."""

    name: str
    words: tuple[str, ...] = ()  # or phrases; a passage needs only one of them
    excluded: tuple[str, ...] = ()
    definition: str = ""
    examples: tuple[str, ...] = ()  # passage ids
    # Topics that the reader switched on or off, by their words: another model's topics have other numbers.
    topic_switches: Mapping[str, bool] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.name.casefold()


class Answer(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"
    UNSURE = "unsure"


class Judgement(NamedTuple):
    answer: Answer
    rating: int | None = None

    @classmethod
    def rated(cls, rating: int) -> "Judgement":
        """The judgement for a rating on the paper's scale, where anything over 1 is present."""
        return cls(Answer.PRESENT if rating > 1 else Answer.ABSENT, rating)

    def __str__(self) -> str:
        return f"{self.answer} ({self.rating})" if self.rating else str(self.answer)


class Passage(NamedTuple):
    id: str
    document: str
    title: str
    author: str
    year: str
    section: str
    span: Span
    text: str
    page: int = 0  # of a PDF file, which may not be the number printed on it

    @property
    def citation(self) -> str:
        work = f"{self.title} ({self.year})" if self.year else self.title
        return ", ".join(filter(None, (self.author, work, self.section, f"PDF p. {self.page}" if self.page else "")))


class Hit(NamedTuple):
    passage: Passage
    score: float = 0.0
    present: bool = False
    explicit: bool = False
    judgement: Judgement | None = None
    note: str = ""


class Topic(NamedTuple):
    number: int
    words: str
    coherence: float
    size: int  # passages that have it
    best_passages: list[int]
