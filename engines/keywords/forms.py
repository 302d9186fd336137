"""From the places where a phrase occurs to the form in which an editor would write it as a keyword."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engines.keywords.declension import DECLINING, nominative
from engines.text.document import Document, Kind, Span
from engines.text.words import lemma


class Occurrence(NamedTuple):
    start: int
    end: int
    kind: Kind
    opens_sentence: bool

    @classmethod
    def all_at(cls, spans: Sequence[Span], document: Document) -> list["Occurrence"]:
        found = []
        for start, end in spans:
            block = document.blocks[bisect_right(document.blocks, start, key=lambda block: block.start) - 1]
            before = document.text[max(block.start, start - 3) : start].rstrip(' "“„«')
            found.append(cls(start, end, block.kind, not before or before[-1] in ".!?:\n"))
        return found


def written_form(occurrences: Sequence[Occurrence], document: Document) -> str:
    """The phrase's commonest form, with its mid-sentence capitals, and in the nominative where nouns decline."""
    language = document.language
    running = [o for o in occurrences if o.kind not in (Kind.TITLE, Kind.HEADING)] or occurrences
    inside = [o for o in running if not o.opens_sentence]
    forms = Counter(document.text[o.start : o.end] for o in inside or running)
    form = forms.most_common(1)[0][0]
    if language in DECLINING:
        form = nominative(forms, language)
    first_word = form.split()[0]
    is_capitalised_by_position = not inside and form[1:].islower() and lemma(first_word, language).islower()
    return form.lower() if is_capitalised_by_position else form
