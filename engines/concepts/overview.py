"""Plain rows that show where a concept lives."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.concepts.concept import Hit


class Strip(NamedTuple):
    title: str
    length: int  # in characters
    hits: Sequence[Sequence[Hit]]  # for each concept compared


class Rate(NamedTuple):
    value: str
    passages: int
    present: Sequence[int]  # for each concept compared


class Line(NamedTuple):
    """One occurrence in a concordance."""

    hit: Hit
    before: str
    word: str
    after: str
