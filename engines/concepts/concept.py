"""A concept as a reader defines it, and a passage as it is shown and cited."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

from engines.text.document import Span

T = TypeVar("T")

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


def combine_concepts(base: Concept | None, one: Concept, other: Concept) -> Concept | None:
    """Both people's changes to a concept. None if they wrote different definitions, or switched a topic both ways."""
    base = base or Concept(one.name)
    definitions = {one.definition, other.definition}
    if len(definitions) > 1:
        definitions.discard(base.definition)
    switches = _combined(*(concept.topic_switches.items() for concept in (base, one, other)))
    if len(definitions) > 1 or len(dict(switches)) < len(switches):
        return None
    return Concept(
        other.name if one.name == base.name else one.name,
        _combined(base.words, one.words, other.words),
        _combined(base.excluded, one.excluded, other.excluded),
        definitions.pop(),
        _combined(base.examples, one.examples, other.examples),
        dict(switches),
    )


def _combined(base: Collection[T], one: Collection[T], other: Collection[T]) -> tuple[T, ...]:
    """What either added, and what neither took away."""
    return tuple(item for item in dict.fromkeys([*one, *other]) if item not in base or (item in one and item in other))


class Answer(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Judgement:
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


class Hit(NamedTuple):
    passage: Passage
    score: float = 0.0
    present: bool = False
    explicit: bool = False
    judgement: Judgement | None = None
    note: str = ""
    possible: bool = False


class Topic(NamedTuple):
    number: int
    words: str
    coherence: float
    size: int  # passages that have it
    best_passages: list[int]
