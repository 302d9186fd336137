"""Quoting from one text: its words with their italics, the work that they belong to, and their place."""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property

from engines.citations.capitals import common_words
from engines.citations.places import Places
from engines.citations.quotation import Cited
from engines.citations.references import Reference, names_in, reference_of
from engines.citations.styled_text import Styled
from engines.citations.title_page import TITLE_PAGE
from engines.text.document import Document, Span


class Source:
    """`attributed` is the document with its sections credited to those who wrote them."""

    def __init__(self, imported: Document, attributed: Document) -> None:
        self.document, self._imported = attributed, imported

    @cached_property
    def places(self) -> Places:
        return Places(self._imported)

    @cached_property
    def work(self) -> Reference:
        return reference_of(self.document.title, self.document.metadata, self.document.text[:TITLE_PAGE])

    @cached_property
    def cited_work(self) -> Reference:
        """With what only a search of the whole text tells, which a list of works has no need of."""
        return replace(
            self.work, common_words=common_words(f"{self.work.title} {self.work.book_title}", self.document.text)
        )

    def trimmed(self, span: Span) -> Span:
        """Without the white space that a selection often takes along."""
        words = self.document.text[span[0] : span[1]]
        start = span[0] + len(words) - len(words.lstrip())
        return start, start + len(words.strip())

    def quote(self, span: Span) -> Cited:
        span = self.trimmed(span)
        place, blocks = self.places.of(span), self.document.blocks
        author = blocks[max(0, bisect_right(blocks, span[0], key=lambda block: block.start) - 1)].author
        if not author:
            return Cited(self._words(span), self.cited_work, place)
        # An editor's words are cited as the editor's, and don't take the year of the work.
        is_named = bool(place.divisions) and not any(map(str.isdecimal, place.divisions[0]))
        added = replace(
            self.cited_work,
            authors=names_in(author),
            contribution=place.divisions[0] if is_named else "notes",
            work_authors=self.work.authors,
            year=None,
        )
        return Cited(self._words(span), added, place._replace(divisions=place.divisions[1:]) if is_named else place)

    def _words(self, span: Span) -> Styled:
        """Without the underscores by which a plain text marks its italics."""
        text, (start, end), italics = self.document.text, span, self.document.italics
        shown, slanted, position = "", [], start
        for first, last in italics[bisect_right(italics, start, key=lambda italic: italic[1]) :]:
            if first >= end:
                break
            shown += text[position : max(first, start)]
            position = min(last, end)
            within = re.sub(r"^_|_$", "", text[max(first, start) : position])
            slanted += [(len(shown), len(shown) + len(within))] if within else []
            shown += within
        return Styled(shown + text[position:end], tuple(slanted))
