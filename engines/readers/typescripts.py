"""What comes out of a word processor may be a paper, a transcript or a download of news articles."""

from collections.abc import Iterator
from typing import Any

from engines.readers.exports.nexis import nexis_articles
from engines.readers.imprint import record_of, with_labelled_parts
from engines.readers.records import Record
from engines.readers.transcripts import split_turns, with_turns_continued
from engines.readers.word_styles import with_unstyled_headings
from engines.text.document import Piece


def typescript_records(pieces: list[Piece], bold_texts: set[str], **facts: Any) -> Iterator[Record]:
    """`facts` are the file's properties, as `record_of` takes them."""
    if articles := nexis_articles(pieces):
        yield from articles
    else:
        pieces = with_turns_continued(with_unstyled_headings(split_turns(pieces), bold_texts))
        yield with_labelled_parts(record_of(pieces, **facts))
