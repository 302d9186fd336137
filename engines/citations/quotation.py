"""Words that a reader has kept, and the same words as they leave Lectern."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from engines.citations.places import Place
from engines.citations.references import Reference
from engines.citations.styled_text import Styled
from engines.text.document import Span

# Only in scripts that part their words with spaces, or a whole Chinese clause would count as one word.
WITHIN_A_WORD = regex.compile(r"[\p{Cased}\p{Hebrew}\p{Arabic}]{2}")


@dataclass(frozen=True)
class Quotation:
    """What is stored with the range of a passage."""

    concepts: tuple[str, ...] = ()
    note: str = ""
    heading: str = ""
    position: float = 0.0  # under its heading
    rest: str = ""  # the words that run on into the following passages


def combine_quotations(base: Quotation | None, one: Quotation, other: Quotation) -> Quotation | None:
    """Both people's changes. None if they wrote different notes."""
    base = base or Quotation()
    if len({one.note, other.note} - {base.note}) > 1:
        return None
    both = dict.fromkeys([*one.concepts, *other.concepts])
    kept = [name for name in both if name not in base.concepts or (name in one.concepts and name in other.concepts)]
    # Of two arrangements either will do, as long as every copy takes the same.
    arranged = max(
        one, other, key=lambda it: ((it.heading, it.position) != (base.heading, base.position), it.heading, it.position)
    )
    note = other.note if one.note == base.note else one.note
    return replace(arranged, concepts=tuple(sorted(kept)), note=note, rest=max(one.rest, other.rest, key=len))


def whole_words(text: str, span: Span) -> Span:
    """A drag of the mouse often begins or ends inside a word, which nobody means to quote by half."""
    start, end = span
    while start > 0 and WITHIN_A_WORD.match(text, start - 1):
        start -= 1
    while end > 0 and WITHIN_A_WORD.match(text, end - 1):
        end += 1
    return start, end


class Cited(NamedTuple):
    words: Styled
    work: Reference
    place: Place

    @property
    def who(self) -> str:
        """ "Hobbes, Leviathan"."""
        families = " and ".join(name.family for name in self.work.authors[:2])
        title = " to ".join(filter(None, (self.work.contribution, self.work.short_title)))
        return ", ".join(filter(None, (families, title)))

    @property
    def source(self) -> str:
        """ "Hobbes, Leviathan, part 2, ch. 21, ¶ 1"."""
        return ", ".join(filter(None, (self.who, str(self.place))))
