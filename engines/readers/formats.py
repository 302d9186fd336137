"""The table of file formats, and the step from a file to its documents."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.bibtex import BIBTEX_OPENING, read_bibtex
from engines.readers.chat import CHAT_OPENING, read_chat
from engines.readers.docx import read_docx
from engines.readers.epub import read_epub
from engines.readers.exports.nexis import NEXIS_OPENING, read_nexis
from engines.readers.exports.tagged import MEDLINE_OPENING, WEB_OF_SCIENCE_OPENING, read_medline, read_web_of_science
from engines.readers.jats import read_jats
from engines.readers.json_records import read_json, read_json_lines
from engines.readers.limits import TOO_DEEP, check_length
from engines.readers.markdown import read_markdown
from engines.readers.markup import Element, source_xml
from engines.readers.odt import read_flat_odt, read_odt
from engines.readers.pdf.reader import read_pdf
from engines.readers.plain import read_plain
from engines.readers.preview import CSV_SUFFIXES, SHEET_SUFFIXES
from engines.readers.records import Record
from engines.readers.ris import RIS_OPENING, read_ris
from engines.readers.rtf import RTF_OPENING, read_rtf
from engines.readers.source import STAGE, LeftOut, Source
from engines.readers.spreadsheets import read_xlsx
from engines.readers.subtitles import SRT_OPENING, VTT_OPENING, read_subtitles
from engines.readers.tables import read_table
from engines.readers.tei import read_tei
from engines.readers.treebanks import read_conllu
from engines.readers.web_pages import read_html
from engines.readers.wordpress import read_wordpress
from engines.text.document import (
    Decoding,
    Document,
    Kind,
    Piece,
    assemble_with_italics,
    batches,
    normalise,
    one_line,
    placed_milestones,
)
from engines.text.languages import detect_languages, language_code, possible_languages

STAND_IN_TITLE_WORDS = 10
SHORTEST_TELLING_TEXT = 200
# Batches stay this small, so that neither passing one on nor storing it keeps the window waiting.
BATCH_CHARACTERS = 300_000
COST_OF_A_DOCUMENT = 1_000
LANGUAGE_SAMPLE = 2_000  # records

# The formats that share the suffix .xml, by their root element.
XML_READERS: dict[str, Callable[[Element], Iterator[Record]]] = {
    **dict.fromkeys(("TEI", "TEI.2", "teiCorpus", "teiCorpus.2"), read_tei),
    **dict.fromkeys(("article", "pmc-articleset"), read_jats),
    "rss": read_wordpress,
    "document": read_flat_odt,
}


def read_xml(source: Source) -> Iterator[Record]:
    root = source_xml(source)
    if root.tag == "html":
        return read_html(source)
    if root.tag not in XML_READERS or (root.tag == "document" and root.find("body/text") is None):
        raise LecternError(f"Its XML (<{root.tag}>) is not TEI, JATS or a WordPress export. Save it as one of these.")
    source.keep_alive()
    return XML_READERS[root.tag](root)


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Source], Iterator[Record]]
    holds_many: bool = False  # so that the memory and the time that it needs grow with the file
    opening: re.Pattern[str] | None = None  # by which it is known under a suffix that says little


FORMATS = (
    Format("Plain text", (".txt", ".text", ""), read_plain),
    Format("Markdown", (".md", ".markdown"), read_markdown),
    Format("PDF", (".pdf",), read_pdf),
    Format("Word", (".docx", ".docm"), read_docx),
    Format("OpenDocument", (".odt",), read_odt),
    Format("RTF", (".rtf",), read_rtf, opening=RTF_OPENING),
    EPUB := Format("EPUB", (".epub",), read_epub),
    Format("HTML", (".html", ".htm", ".xhtml"), read_html),
    Format("XML", (".xml", ".tei", ".nxml", ".jats", ".wxr", ".rss", ".fodt"), read_xml, holds_many=True),
    Format("CoNLL-U", (".conllu",), read_conllu, holds_many=True),
    Format("CSV", CSV_SUFFIXES, read_table, holds_many=True),
    Format("Excel", SHEET_SUFFIXES, read_xlsx, holds_many=True),
    Format("JSON", (".json",), read_json, holds_many=True),
    Format("JSON Lines", (".jsonl", ".ndjson"), read_json_lines, holds_many=True),
    Format("RIS", (".ris",), read_ris, holds_many=True, opening=RIS_OPENING),
    Format("BibTeX", (".bib", ".bibtex"), read_bibtex, holds_many=True, opening=BIBTEX_OPENING),
    Format("Web of Science", (".ciw", ".isi"), read_web_of_science, holds_many=True, opening=WEB_OF_SCIENCE_OPENING),
    Format("PubMed", (".nbib",), read_medline, holds_many=True, opening=MEDLINE_OPENING),
    Format("SubRip", (".srt",), read_subtitles, opening=SRT_OPENING),
    Format("WebVTT", (".vtt",), read_subtitles, opening=VTT_OPENING),
    Format("CHAT", (".cha",), read_chat, opening=CHAT_OPENING),
    Format("Nexis", (), read_nexis, holds_many=True, opening=NEXIS_OPENING),
)
# Browsers and databases give these to whatever they save.
VAGUE_SUFFIXES = (".txt", ".text", "", ".doc")
REMEDIES = {
    **dict.fromkeys((".doc", ".pages", ".wpd"), "Save it as .docx."),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or .csv."),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz"), "Unpack it first."),
    **dict.fromkeys((".ttl", ".rdf"), "If it is a vocabulary, import it as a tagset in Keywords."),
}


def format_of(source: Source) -> Format:
    if source.parts:
        return EPUB
    suffix = source.plain_path.suffix.lower()
    if suffix in VAGUE_SUFFIXES and not source.options.sentence_per_line:
        opening = source.opening()
        if recognised := next((known for known in FORMATS if known.opening and known.opening.search(opening)), None):
            return recognised
    for known in FORMATS:
        if suffix in known.suffixes:
            return known
    if suffix == ".zip":
        raise LecternError("It is an archive within an archive. Unpack the outer one first.")
    readable = ", ".join(known.suffixes[0] for known in FORMATS if known.suffixes)
    raise LecternError(f"Lectern can't read {suffix} files. {REMEDIES.get(suffix, f'Save it as one of: {readable}.')}")


class Contents(NamedTuple):
    documents: list[Document]
    left_out: list[LeftOut]  # the records that make no document
    detected: set[str]  # the ids of the documents whose language no one gave
    share: float = 1  # how much of the file has been given with this
    possible_languages: frozenset[str] = frozenset()  # if the whole file is too short to tell which is its own
    replaces: frozenset[str] = frozenset()  # the ids that another reading of the file may have given, and this does not


def read_documents(source: Source, progress: Progress = silent) -> Contents:
    """All of a file at once. Raises LecternError if the file itself is at fault."""
    whole = Contents([], [], set())
    for batch in read_in_batches(source, progress):
        whole.documents.extend(batch.documents)
        whole.left_out.extend(batch.left_out)
        whole.detected.update(batch.detected)
        whole = whole._replace(possible_languages=batch.possible_languages, replaces=batch.replaces)
    return whole


def read_in_batches(source: Source, progress: Progress = silent) -> Iterator[Contents]:
    """Checks the whole file before the first batch, so that a faulty file yields no documents."""
    source = replace(source, progress=progress)
    records, left_out = _records(source)
    decoding = source.decoding()
    if left_out:
        yield Contents([], left_out, set(), 0)
    sizes = [_length(record) for record in records]
    languages, possible = _languages(records, sizes), _possible_languages(records, sizes)
    replaces = frozenset({source.name, *source.former_names}) - {_id(source, record) for record in records}
    for batch in batches([size + COST_OF_A_DOCUMENT for size in sizes], BATCH_CHARACTERS):
        documents = [_document(source, record, next(languages), decoding) for record in records[batch]]
        detected = {made.id for made, record in zip(documents, records[batch], strict=True) if not record.language}
        yield Contents(documents, [], detected, batch.stop / len(records), possible, replaces)


def documents_of(records: list[Record], source: Source) -> tuple[list[Document], dict[str, str]]:
    """Of records that come from no file. Also returns why each of the others makes no document, by its id."""
    usable, faults = [], {}
    for record in records:
        try:
            usable.append(_completed(record, source))
        except LecternError as error:
            faults[record.id] = str(error)
    languages = _languages(usable, [_length(record) for record in usable])
    return [_document(source, record, next(languages), None) for record in usable], faults


def _records(source: Source) -> tuple[list[Record], list[LeftOut]]:
    known = format_of(source)
    records, left_out = [], []
    if known.holds_many:
        source.size()
    try:
        for record in known.read(source):
            source.progress(STAGE, 0, 0)
            try:
                records.append(_completed(record, source))
            except LecternError as error:
                left_out.append(LeftOut(_origin(source, record), str(error)))
    except RecursionError as error:
        raise LecternError(TOO_DEEP) from error
    if not records and len(left_out) != 1 and len({reason for _, reason in left_out}) <= 1:
        raise LecternError(left_out[0].reason if left_out else "It has no records.")
    return records, left_out


def _length(record: Record) -> int:
    return sum(len(piece.text) for piece in record.pieces)


def _languages(records: list[Record], sizes: list[int]) -> Iterator[str]:
    """Detected in runs, so that a large file's first documents need not wait for its last."""
    count = -(-len(records) // LANGUAGE_SAMPLE)
    for run in (slice(len(records) * n // count, len(records) * (n + 1) // count) for n in range(count)):
        given = [
            record.language or (record.likely_language if size < SHORTEST_TELLING_TEXT else "")
            for record, size in zip(records[run], sizes[run], strict=True)
        ]
        unknown = [record for record, language in zip(records[run], given, strict=True) if not language]
        detected = iter(detect_languages(["\n".join(piece.text for piece in record.pieces) for record in unknown]))
        yield from (language or next(detected) for language in given)


def _possible_languages(records: list[Record], sizes: list[int]) -> frozenset[str]:
    if sum(sizes) >= SHORTEST_TELLING_TEXT or any(record.language or record.likely_language for record in records):
        return frozenset()
    possible = possible_languages("\n".join(piece.text for record in records for piece in record.pieces))
    return possible if len(possible) > 1 else frozenset()


def _completed(record: Record, source: Source) -> Record:
    """The record with what `metadata.csv` and the user said about it. Raises LecternError if it is of no use."""
    check_length(_length(record))
    pieces = [piece for piece in record.pieces if piece.text[:1].isalnum() or normalise(piece.text).strip()]
    if not pieces:
        raise LecternError(record.fault or "It has no text.")
    record = replace(record, pieces=pieces)
    # A description applies to a whole file, but can't give many records the same id, title or abstract.
    shared = {k: v for k, v in source.description.items() if record.row is None or k not in ("id", "title", "abstract")}
    for fields in filter(None, (shared, source.options.fields)):
        record = record.described(fields)
    if source.options.language:
        return replace(record, language=source.options.language)
    return replace(record, language=language_code(record.language)) if record.language else record


def _id(source: Source, record: Record) -> str:
    return record.id or (source.name if record.row is None else f"{source.name}#{record.row}")


def _origin(source: Source, record: Record) -> str:
    return one_line(str(source.path)) + ("" if record.row is None else f", record {record.row}")


def _document(source: Source, record: Record, language: str, decoding: Decoding | None) -> Document:
    pieces = record.pieces
    is_exact = record.is_exact or record.parse or source.options.sentence_per_line
    if len(pieces) > 1 and record.title and not is_exact and _plain(pieces[0].text) == _plain(record.title):
        pieces = pieces[1:]
    pieces = [Piece(Kind.TITLE, record.title), *pieces]
    text, blocks, italics = assemble_with_italics(pieces)
    return Document(
        id=_id(source, record),
        title=record.title or (one_line(source.plain_path.stem) if record.row is None else _opening_words(text)),
        language=language,
        text=text,
        blocks=blocks,
        metadata=record.metadata,
        keywords=record.keywords,
        sentence_per_line=source.options.sentence_per_line,
        source=_origin(source, record),
        given_parse=(*[[]] * (len(blocks) - len(record.parse)), *record.parse) if record.parse else (),
        italics=italics,
        decoding=decoding,
        milestones=placed_milestones(pieces, text, blocks),
    )


def _plain(text: str) -> str:
    return one_line(text).casefold().rstrip(".")


def _opening_words(text: str) -> str:
    words = text[:200].split()
    return " ".join(words[:STAND_IN_TITLE_WORDS]) + ("…" if len(words) > STAND_IN_TITLE_WORDS else "")
