"""Quotations with their citations, as DOCX with footnotes, as Markdown or as CSV."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.citations import styles
from engines.citations.footnotes import WordFile
from engines.citations.quotation import Cited
from engines.citations.references import year_in_words
from engines.citations.styled_text import Styled
from engines.citations.styles import STYLES
from engines.errors import LecternError
from workbench.operations.batch import Table
from workbench.operations.exporting import save_rows, saving
from workbench.operations.notes.entries import Entry, Group

COLUMNS = ("heading", "text", "citation", "note", "concepts", "author", "title", "year", "place", "document", "passage")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|&~]|^[-+=]", re.MULTILINE)
LIST_NUMBER = re.compile(r"^(\d+)([.)])", re.MULTILINE)
UNDER_NO_HEADING, CONCEPTS = "Other quotations", "Concepts: "


class Section(NamedTuple):
    heading: str
    quotations: Sequence[tuple[Cited, str]]  # each with what is said of it


def export_notes(path: Path, groups: Sequence[Group], style: str, title: str) -> None:
    """In the format that the path's suffix names."""
    groups = [group for group in groups if group.entries]
    if path.suffix.lower() in (".csv", ".jsonl"):
        save_rows(path, *table(groups, style))
        return
    other = UNDER_NO_HEADING if len(groups) > 1 else ""
    sections = [Section(group.title or other, [(one.cited, _remark(one)) for one in group.entries]) for group in groups]
    save_sections(path, title, "", sections, style)


def table(groups: Sequence[Group], style: str) -> Table:
    """A row for each entry, even if it stands in several groups."""
    entries = {entry.key: entry for group in groups for entry in group.entries}.values()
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
    concepts = CONCEPTS + ", ".join(entry.kept.concepts) if entry.kept.concepts else ""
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
            *earlier, last = cited.words.paragraphs()
            for paragraph in earlier:
                file.paragraph([paragraph], "Quote")
            if STYLES[style].uses_notes:
                file.paragraph([last], "Quote", footnote=next(citations))
            else:
                file.paragraph([last, Styled(" "), next(citations)], "Quote")
            for line in filter(None, remark.splitlines()):
                file.paragraph([Styled(line)], "Concepts" if line.startswith(CONCEPTS) else "Normal")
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
            paragraphs = (_markdown(one).replace("\n", "  \n> ") for one in cited.words.paragraphs())
            blocks.append("> " + "\n>\n> ".join(paragraphs) + mark)
            blocks.append(_escaped(remark).replace("\n", "  \n"))
    if entries := _bibliography(sections, style):
        blocks += [f"## {STYLES[style].bibliography}", *map(_markdown, entries)]
    path.write_text("\n\n".join(filter(None, [*blocks, *notes])) + "\n", encoding="utf-8")


def _markdown(styled: Styled) -> str:
    return "".join(f"*{_escaped(text)}*" if is_italic else _escaped(text) for text, is_italic in styled.runs())


def _escaped(text: str) -> str:
    return LIST_NUMBER.sub(r"\1\\\2", MARKDOWN_SIGNS.sub(r"\\\g<0>", text))
