"""Plain text, including Project Gutenberg downloads."""

import re
from collections.abc import Iterator

from engines.readers.prose import prose_pieces
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import normalise

GUTENBERG_START = re.compile(
    r"(?im)^[ \t]*\*+ ?(?:START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*+|END\*THE SMALL PRINT.*)"
)
GUTENBERG_END = re.compile(r"(?im)^[ \t]*(?:\*+ ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG")
GUTENBERG_FIELD = re.compile(r"(?m)^(Title|Author): +(.+(?:\n +\S.*)*)")
GUTENBERG_CREDIT = re.compile(r"\A\s*(?:Produced|E-?text prepared|Transcribed) by.*(?:\n.*\S.*){0,5}\n\s*\n")


def read_plain(source: Source) -> Iterator[Record]:
    text = normalise(source.text())
    fields = {}
    if start := GUTENBERG_START.search(text):
        fields = dict(GUTENBERG_FIELD.findall(text, 0, start.start()))
        text = GUTENBERG_CREDIT.sub("", text[start.end() :])
    if (end := GUTENBERG_END.search(text)) and (start or "*" in end[0]):
        text = text[: end.start()]
    yield Record(prose_pieces(text, source.options.sentence_per_line)).described(fields)
