"""Quotations with their citations, as DOCX with footnotes, as Markdown or as CSV."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.citations import styles
from engines.citations.footnotes import WordFile
from engines.citations.quotation import Cited
from engines.citations.references import year_in_words
from engines.citations.styles import STYLES, Styled
from engines.errors import LecternError
from workbench.operations.batch import Table
from workbench.operations.exporting import save_rows, saving
from workbench.operations.notes.entries import Entry

COLUMNS = ("heading", "text", "citation", "note", "concepts", "author", "title", "year", "place", "document", "passage")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|&~]|^[-+=]|(?<=\d)[.)](?=\s)", re.MULTILINE)
UNDER_NO_HEADING = "Other quotations"


class Section(NamedTuple):
    heading: str
    quotations: Sequence[tuple[Cited, str]]  # each with what is said of it


def export_notes(path: Path, entries: Sequence[Entry], style: str, title: str) -> None:
    """In the format that the path's suffix names."""
    if path.suffix.lower() == ".csv":
        save_rows(path, *table(entries, style))
        return
    headings = list(dict.fromkeys(entry.kept.heading for entry in entries))
    sections = [
        Section(
            heading or (UNDER_NO_HEADING if len(headings) > 1 else ""),
            [(entry.cited, _remark(entry)) for entry in entries if entry.kept.heading == heading],
        )
        for heading in headings
    ]
    save_sections(path, title, "", sections, style)


def table(entries: Sequence[Entry], style: str) -> Table:
    works = list(dict.fromkeys(entry.cited.work for entry in entries))

    def row(entry: Entry) -> dict[str, object]:
        (words, work, place), kept = entry.cited, entry.kept
        citation, author = styles.cite(style, work, place, works).text, "; ".join(map(str, work.authors))
        described = kept.heading, words.text, citation, kept.note, list(kept.concepts), author, work.title
        values = *described, year_in_words(work.year), str(place), entry.document, entry.passage
        return dict(zip(COLUMNS, values, strict=True))

    return Table(COLUMNS, map(row, entries))


def save_sections(path: Path, title: str, preamble: str, sections: Sequence[Section], style: str) -> None:
    """As DOCX or Markdown, with a bibliography."""
    writers = {".md": _save_markdown, ".docx": _save_docx}
    if path.suffix.lower() not in writers:
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .docx, .md or .csv.")
    with saving(path) as partial:
        writers[path.suffix.lower()](partial, title, preamble, sections, style)


def _remark(entry: Entry) -> str:
    concepts = f"Concepts: {', '.join(entry.kept.concepts)}" if entry.kept.concepts else ""
    return "\n".join(filter(None, (entry.kept.note, concepts)))


def _citations(sections: Sequence[Section], style: str) -> Iterator[Styled]:
    """In order. A work is given in full only the first time."""
    quoted = [cited for section in sections for cited, _ in section.quotations]
    works, seen = list(dict.fromkeys(cited.work for cited in quoted)), set()
    for _, work, place in quoted:
        yield styles.cite(style, work, place, works, again=work in seen)
        seen.add(work)


def _bibliography(sections: Sequence[Section], style: str) -> list[Styled]:
    return styles.bibliography(style, (cited.work for section in sections for cited, _ in section.quotations))


def _save_docx(path: Path, title: str, preamble: str, sections: Sequence[Section], style: str) -> None:
    file, citations = WordFile(title), _citations(sections, style)
    file.paragraph([Styled(title)], "Title")
    if preamble:
        file.paragraph([Styled(preamble)])
    for heading, quotations in sections:
        if heading:
            file.paragraph([Styled(heading)], "Heading 1")
        for cited, remark in quotations:
            if STYLES[style].uses_notes:
                file.paragraph([cited.words], "Quote", footnote=next(citations))
            else:
                file.paragraph([cited.words, Styled(" "), next(citations)], "Quote")
            if remark:
                file.paragraph([Styled(remark)])
    if entries := _bibliography(sections, style):
        file.paragraph([Styled(STYLES[style].bibliography)], "Heading 1")
    for entry in entries:
        file.paragraph([entry], "Bibliography")
    file.save(path)


def _save_markdown(path: Path, title: str, preamble: str, sections: Sequence[Section], style: str) -> None:
    blocks, citations = [f"# {_escaped(title)}", _escaped(preamble)], _citations(sections, style)
    notes: list[str] = []
    for heading, quotations in sections:
        blocks.append(f"## {_escaped(heading)}" if heading else "")
        for cited, remark in quotations:
            if STYLES[style].uses_notes:
                mark = f"[^{len(notes) + 1}]"
                notes.append(f"{mark}: {_markdown(next(citations))}")
            else:
                mark = " " + _markdown(next(citations))
            blocks.append("> " + _markdown(cited.words).replace("\n", "  \n> ") + mark)
            blocks.append(_escaped(remark).replace("\n", "  \n"))
    if entries := _bibliography(sections, style):
        blocks += [f"## {STYLES[style].bibliography}", *map(_markdown, entries)]
    path.write_text("\n\n".join(filter(None, [*blocks, *notes])) + "\n", encoding="utf-8")


def _markdown(styled: Styled) -> str:
    return "".join(f"*{_escaped(text)}*" if is_italic else _escaped(text) for text, is_italic in styled.runs())


def _escaped(text: str) -> str:
    return MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
