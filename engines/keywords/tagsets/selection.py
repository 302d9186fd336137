"""Words selected in a text, as a keyword."""

import regex

from engines.keywords.tagsets.tagset import LONGEST_TAG
from engines.text.document import Span, one_line

# Dragging over words also selects the spaces and punctuation around them. "C++", "C#" and ".NET" keep their symbols.
AROUND_A_PHRASE = regex.compile(r"^(?:[\s,;:!?\"\p{Pi}\p{Pd}„]|\.(?!\w))+|(?:[\s,;:!?\"\p{Pf}\p{Pd}“(]|(?<!\.\w)\.)+$")


def selected_phrase(text: str, selection: Span) -> str:
    """The selection as a keyword, or nothing if it is too long, as when a paragraph is selected to be copied."""
    start, end = selection
    return AROUND_A_PHRASE.sub("", one_line(text[start:end])) if end - start <= LONGEST_TAG else ""
