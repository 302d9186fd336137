"""One sentence as a reader checks it: its parse, and each count with the words that were counted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.text.document import Span


class ParsedWord(NamedTuple):
    """In Universal Dependencies, whatever the pipeline's own labels."""

    form: str
    pos: str
    relation: str
    head: int  # its own index if it is the root


@dataclass(frozen=True)
class SentenceDetail:
    span: Span
    text: str
    words: Sequence[ParsedWord]  # without punctuation; none without a parse
    found: Mapping[str, int]  # Lectern's counts
    corrected: Mapping[str, int]  # the reader's
    counted: Mapping[str, Sequence[str]]  # for each kind of clause or phrase, the words of each one
    is_left_out: bool
