"""A document's sections, and whose words they are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from engines.text.document import Document, Kind

OPENING = "(before the first heading)"


@dataclass(frozen=True)
class Attribution:
    excluded: bool = False
    author: str = ""  # empty for the document's own


class Section(NamedTuple):
    id: str  # that of its first block
    title: str
    blocks: range
    characters: int


def sections_of(document: Document) -> list[Section]:
    """Each runs from a heading, or from several in a row, to the next."""
    blocks, ids, titles = document.blocks, document.block_ids(), document.section_titles()
    firsts = [
        place
        for place, block in enumerate(blocks)
        if block.kind != Kind.TITLE
        and (place == 0 or blocks[place - 1].kind == Kind.TITLE or block.kind == Kind.HEADING != blocks[place - 1].kind)
    ]
    return [
        Section(ids[first], titles[end - 1] or OPENING, range(first, end), blocks[end - 1].end - blocks[first].start)
        for first, end in zip(firsts, [*firsts[1:], len(blocks)], strict=True)
    ]


def attributed(document: Document, attributions: Mapping[str, Attribution]) -> Document:
    """The document as it is analysed. Its text, offsets and passage ids stay the same."""
    if not attributions:
        return document
    blocks = list(document.blocks)
    for section in sections_of(document):
        if attribution := attributions.get(section.id):
            for place in section.blocks:
                kind = Kind.EXCLUDED if attribution.excluded else blocks[place].kind
                blocks[place] = blocks[place]._replace(kind=kind, author=attribution.author)
    return replace(document, blocks=tuple(blocks))
