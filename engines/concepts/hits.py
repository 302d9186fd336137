"""A passage that a search found, as it is shown and cited."""

from typing import NamedTuple

from engines.text.document import Span


class Hit(NamedTuple):
    document: str
    passage: str
    title: str
    author: str
    section: str
    span: Span
    text: str
    score: float
    present: bool
    explicit: bool
