"""The parts of a paper, and the six elements that are made of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from engines.text.document import Document, Kind, Span


class Part(StrEnum):
    TITLE = "title"
    HEADINGS = "headings"
    ABSTRACT = "abstract"
    BODY = "body"


class Element(NamedTuple):
    title: str
    parts: tuple[Part, ...]


ELEMENTS = {
    "title": Element("Title", (Part.TITLE,)),
    "headings": Element("Headings", (Part.HEADINGS,)),
    "title+headings": Element("Title and headings", (Part.TITLE, Part.HEADINGS)),
    "abstract": Element("Abstract", (Part.ABSTRACT,)),
    "title+headings+abstract": Element("Title, headings, abstract", (Part.TITLE, Part.HEADINGS, Part.ABSTRACT)),
    "whole": Element("Whole paper", tuple(Part)),
}
# The elements whose words are classified.
SCOPES = ("title", "title+headings", "title+headings+abstract")
DEFAULT_SCOPE, WIDEST_SCOPE = SCOPES[1:]
PART_OF_KIND = {Kind.TITLE: Part.TITLE, Kind.HEADING: Part.HEADINGS, Kind.ABSTRACT: Part.ABSTRACT, Kind.EXCLUDED: None}


class Paper(NamedTuple):
    document: Document
    keywords: Sequence[str]


class KeywordPlaces(NamedTuple):
    keyword: str
    places: Mapping[Part, Sequence[Span]]
    word_places: Mapping[Part, Sequence[Span]]  # of its single words, stop words aside

    @property
    def occurs(self) -> bool:
        return any(self.places.values())


def part_of(kind: Kind) -> Part | None:
    """The part of the paper that a block belongs to, or None if the reader has excluded it."""
    return PART_OF_KIND.get(kind, Part.BODY)


def within(document: Document, element: str) -> Document:
    """The document with only the blocks of this element. Offsets stay as they are."""
    blocks = tuple(block for block in document.blocks if part_of(block.kind) in ELEMENTS[element].parts)
    return replace(document, blocks=blocks, given_parse=())
