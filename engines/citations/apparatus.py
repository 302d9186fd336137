"""Words in a book that are probably not its author's: an editor's introduction, a transcriber's notes, an index."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from engines.citations.divisions import divisions_of
from engines.citations.labels import Form
from engines.citations.references import Reference
from engines.citations.title_page import TITLE_PAGE, printed_reference
from engines.text.document import Document, Kind, Span
from engines.text.sections import Section, sections_of

PERSON = r"(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)+)"
INTRODUCED_BY = regex.compile(rf"(?i:(?:introduction|preface|foreword)[^.\n]{{0,60}}? by) +{PERSON}")
OTHERS_HEADING = regex.compile(
    r"(?i)(?:the )?(?:transcriber|translator|editor|publisher)['’]?s?['’]? (?:notes?|preface|introduction|foreword)\b|"
    r"notes? (?:on|about) (?:the|this) (?:e-?text|text|translation|edition)|"
    r"(?:préface|note|avertissement) (?:du traducteur|de l['’]éditeur)|\w+ des (?:übersetzers|herausgebers)"
)
# The same heading in capitals, where a plain text has run it into its note.
RUN_IN_HEADING = regex.compile(r"(?:\d{4} )?((?:TRANSCRIBER|TRANSLATOR|EDITOR|PUBLISHER)['’]?S['’]? NOTES?)\b")
INDEX_HEADING = regex.compile(r"(?i)(?:general |subject )?index(?: of \w+)?\W*|(?:sach|namen)?register")
REFERENCE_HEADING = regex.compile(r"(?i)(?:references|bibliography)\W*")
# Authors seldom name themselves. An introduction that does so this often, per word, is about them.
FEWEST_NAMINGS, NAMING_RATE = 3, 1 / 1_500


class Apparatus(NamedTuple):
    document: str
    work: str  # its short title
    title: str
    sections: tuple[str, ...]
    span: Span
    words: int
    reason: str
    likely_author: str


def apparatus_of(document: Document) -> list[Apparatus]:
    """The document is as it was imported."""
    if not any(block.kind == Kind.HEADING for block in document.blocks):
        return []
    sections = sections_of(document)
    work = printed_reference(document)
    found = list(_introductions(document, sections, work))
    taken = {id_ for apparatus in found for id_ in apparatus.sections}
    for section in (section for section in sections if section.id not in taken):
        if OTHERS_HEADING.match(section.title):
            is_translators = "transl" in section.title.lower() and work.translators
            author = str(work.translators[0]) if is_translators else ""
            found.append(_apparatus(document, [section], "Its heading says so", author))
        elif INDEX_HEADING.fullmatch(section.title) and len(section.blocks) > 1:
            found.append(_apparatus(document, [section], "An index lists every concept, and treats none", ""))
        elif run_in := _run_in_note(document, section):
            found.append(_apparatus(document, [run_in], "Its heading says so", "")._replace(title=run_in.title))
    return [apparatus._replace(work=work.short_title) for apparatus in found]


def _run_in_note(document: Document, section: Section) -> Section | None:
    """Only as a section's last paragraph, since a decision holds up to the next heading."""
    place = section.blocks[-1]
    block = document.blocks[place]
    if not (heading := RUN_IN_HEADING.match(document.text, block.start, block.end)):
        return None
    return Section(document.block_ids()[place], heading[1].capitalize(), [place], block.end - block.start)


def _introductions(document: Document, sections: Sequence[Section], work: Reference) -> Iterator[Apparatus]:
    """Prefaces and introductions that speak of the author by name, or whose writer the title page names."""
    opened = divisions_of(document)
    starts = [place for place, open_ in opened.items() if len(open_) == 1 and open_[0].form == Form.STANDARD_NAME]
    named = INTRODUCED_BY.search(document.text[:TITLE_PAGE])
    for start in starts:
        end = next((place for place, open_ in opened.items() if place > start and open_[:1] != opened[start]), None)
        within = [
            section for section in sections if start <= section.blocks[-1] and (end is None or section.blocks[0] < end)
        ]
        within = [section for section in within if end is None or section.blocks[-1] < end]
        # Authors do name themselves where they cite their own works.
        if not within or not work.authors or REFERENCE_HEADING.fullmatch(document.text_of(document.blocks[start])):
            continue
        text = document.text[document.blocks[start].start : document.blocks[within[-1].blocks[-1]].end]
        author = work.authors[0].family
        namings = len(regex.findall(rf"\b{regex.escape(author)}\b", text))
        if namings >= max(FEWEST_NAMINGS, NAMING_RATE * len(text.split())):
            others = [*work.editors, *work.translators]
            writer = regex.sub(r"(?<=\w\w)\.$", "", named[1]) if named else str(others[0]) if others else ""
            yield _apparatus(document, within, f"It speaks of {author} by name {namings:,} times", writer)


def _apparatus(document: Document, sections: Sequence[Section], reason: str, author: str) -> Apparatus:
    first, last = document.blocks[sections[0].blocks[0]], document.blocks[sections[-1].blocks[-1]]
    title = document.text_of(first).strip(" .:")
    words = len(document.text[first.start : last.end].split())
    ids = tuple(section.id for section in sections)
    title = title.capitalize() if title.isupper() else title
    return Apparatus(document.id, document.title, title, ids, (first.start, last.end), words, reason, author)
