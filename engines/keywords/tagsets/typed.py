"""What an editor types into the box for tags."""

from collections.abc import Sequence

import regex

from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import one_line

# Words in quotation marks stay together, and so does a number such as "10,000".
PIECE = regex.compile(r'\s*["“„]([^"“”]+)["”“]\s*(?=[,;，、\n]|$)|((?:\d,\d|[^,;，、\n])+)')


def typed_tags(typed: str, tagset: Tagset) -> list[str]:
    """Commas and semicolons part tags, unless the house has a tag with that very comma."""
    if tag := tagset.find(one_line(typed)):
        return [tag.name]
    pieces = [one_line(piece[1] or piece[2]) for piece in PIECE.finditer(typed)]
    tags: dict[str, str] = {}
    while pieces:
        length = next((n for n in range(min(len(pieces), 4), 1, -1) if tagset.find(_joined(pieces[:n]))), 1)
        if name := tagset.spelling(_joined(pieces[:length])):
            tags.setdefault(name.casefold(), name)
        pieces = pieces[length:]
    return list(tags.values())


def _joined(pieces: Sequence[str]) -> str:
    return ", ".join(pieces)
