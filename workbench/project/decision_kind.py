"""What the declaration of a kind of decision says. The declarations themselves are in `kinds.py`."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from sqlite_utils import Database

V = TypeVar("V")


class Names(Enum):
    """What the subject or the item of a question names."""

    NOTHING_STORED = auto()  # a tag, a field, a rater: words that no update of a text affects
    DOCUMENT = auto()
    PASSAGE = auto()  # or a heading
    WORDS = auto()  # an item only: an `Anchor` within the subject's passage


@dataclass(frozen=True)
class HeldPassages(Generic[V]):
    """For a value that holds ids of passages."""

    listed: Callable[[V], Sequence[str]]
    replaced: Callable[[V, str, str | None], V]  # with one id in place of another; None drops it


@dataclass(frozen=True, eq=False)
class DecisionKind(Generic[V]):
    """A decision answers the question (kind, subject, item) with a value of one type, or leaves it open with None."""

    name: str  # as it is stored
    value_type: type[V]
    question: str  # may name {subject} and {item} as they are, or the {document}, {passage} and {words} that they name
    answer: Callable[[V], str]
    unanswered: str = "undecided"
    subject: Names = Names.NOTHING_STORED
    item: Names = Names.NOTHING_STORED
    held_passages: HeldPassages[V] | None = None
    # Whether two people's answers say the same.
    agree: Callable[[V, V], bool] = operator.eq
    # One answer with both people's changes to the answer that they began from, or None if the changes conflict.
    combine: Callable[[V | None, V, V], V | None] | None = None
    # Keeps other tables in step with what holds for a subject.
    apply: Callable[[Database, str, V | None], None] | None = None

    def encode(self, value: V | None) -> str:
        return msgspec.json.encode(value).decode()

    def decode(self, stored: str) -> V | None:
        """Raises msgspec.DecodeError for a value of another type."""
        value: V | None = self._decoder.decode(stored)
        return value

    @cached_property
    def _decoder(self) -> "msgspec.json.Decoder[Any]":
        value_type: Any = self.value_type
        return msgspec.json.Decoder(value_type | None)
