"""A document's sections and speakers, and whose words they are."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engines.text.document import Document, Kind

OPENING = "(before the first heading)"
SPEAKER_PREFIX = "speaker:"


@dataclass(frozen=True)
class Attribution:
    excluded: bool = False
    author: str = ""  # empty for the document's own


class Section(NamedTuple):
    """A stretch of a document, or all that one speaker says in it."""

    id: str  # that of its first block, or the speaker's name after the prefix
    title: str
    blocks: Sequence[int]
    characters: int

    @property
    def speaker(self) -> str:
        return self.title if self.id.startswith(SPEAKER_PREFIX) else ""


def sections_of(document: Document, decided: Collection[str] = ()) -> list[Section]:
    """Each runs from a heading, or from several in a row, to the next.

    One that was `decided` on keeps beginning at its block, even if an update has put other text before that.
    """
    blocks, ids, titles = document.blocks, document.block_ids(), document.section_titles()
    firsts = [
        place
        for place, block in enumerate(blocks)
        if block.kind != Kind.TITLE
        and (
            place == 0
            or blocks[place - 1].kind == Kind.TITLE
            or (block.kind == Kind.HEADING and blocks[place - 1].kind != Kind.HEADING)
            or ids[place] in decided
        )
    ]
    return [
        Section(ids[first], titles[end - 1] or OPENING, range(first, end), blocks[end - 1].end - blocks[first].start)
        for first, end in zip(firsts, [*firsts[1:], len(blocks)], strict=True)
    ]


def speakers_of(document: Document) -> list[Section]:
    """In the order in which they first speak."""
    places: dict[str, list[int]] = {}
    for place, block in enumerate(document.blocks):
        if block.speaker:
            places.setdefault(block.speaker, []).append(place)
    sizes = [block.end - block.start for block in document.blocks]
    return [Section(SPEAKER_PREFIX + name, name, its, sum(sizes[n] for n in its)) for name, its in places.items()]


def attributed(document: Document, attributions: Mapping[str, Attribution]) -> Document:
    """The document as it is analysed. Its text, offsets and passage ids stay the same."""
    if not attributions:
        return document
    blocks = list(document.blocks)
    for section in sections_of(document, attributions) + speakers_of(document):
        if attribution := attributions.get(section.id):
            for place in section.blocks:
                kind = Kind.EXCLUDED if attribution.excluded else blocks[place].kind
                blocks[place] = blocks[place]._replace(kind=kind, author=attribution.author or blocks[place].author)
    return replace(document, blocks=tuple(blocks))
