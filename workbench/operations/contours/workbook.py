"""The table of all texts as an Excel workbook, which SPSS also opens, with a sheet that explains its columns."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engines.contours.measures import measure_named
from engines.contours.unit_names import SYNTACTIC_NAMES
from engines.errors import LecternError
from engines.text.document import Summary
from workbench.operations.contours.counting_rules import span_of
from workbench.operations.contours.measuring import count_documents
from workbench.operations.contours.text_sets import left_out_warnings, why_left_out
from workbench.operations.contours.whole_texts import TextTable, text_table
from workbench.operations.contours.write_up import counting_methods, definition
from workbench.operations.exporting import cell_text, saving
from workbench.operations.library.corpus import load_documents
from workbench.operations.work import Work
from workbench.project.file import Project

# In characters.
KEY_WIDTHS, NAME_WIDTH, METHOD_WIDTH = (14, 44, 90), 28, 120


class Variable(NamedTuple):
    name: str
    meaning: str
    how: str
    values: Sequence[Any]  # for each text


def save_workbook(project: Project, wanted: Sequence[Summary], path: Path, work: Work) -> list[str]:
    """Returns warnings about the texts that have no row."""
    import openpyxl
    from openpyxl.styles import Alignment

    if path.suffix.lower() != ".xlsx":
        raise LecternError(f"{path.name} would be an Excel workbook. End its name in .xlsx.")
    table = text_table(project, wanted, work)
    if not table.texts:
        raise LecternError(f"No listed text can be measured. {why_left_out(table.left_out)}")
    numbers = [*_counts(project, table, work), *_measures(project, table)]
    variables = [*_fields(table.texts, {each.name.casefold() for each in numbers}), *numbers]
    book = openpyxl.Workbook()
    book.remove(book.active)
    rows = zip(*(each.values for each in variables), strict=True)
    _add_sheet(book, "Texts", [each.name for each in variables], rows, [NAME_WIDTH]).freeze_panes = "B2"
    _add_sheet(book, "Key", ["Column", "Meaning", "How it is taken"], (each[:3] for each in variables), KEY_WIDTHS)
    said = [*counting_methods(project, table), "Each value is taken over the whole text. An empty one is undefined."]
    for (cell,) in _add_sheet(book, "Method", ["Method"], ([sentence] for sentence in said), [METHOD_WIDTH]):
        cell.alignment = Alignment(wrap_text=True)
    with saving(path) as partial:
        book.save(partial)
    return left_out_warnings(table.left_out)


def _fields(texts: Sequence[Summary], taken: set[str]) -> Iterator[Variable]:
    """SPSS takes names that differ only in letter case for the same."""
    yield Variable("document", "The text's id", "", [text.id for text in texts])
    for field in dict.fromkeys(field for text in texts for field in text.metadata):
        name = f"metadata_{field}" if field.casefold() in {"document", *taken} else field
        yield Variable(name, f"Your field “{field}”", "", [text.metadata.get(field) for text in texts])


def _counts(project: Project, table: TextTable, work: Work) -> Iterator[Variable]:
    """The nine counts that L2SCA gives beside its ratios."""
    how = "Counted over the whole text, with your corrections"
    yield Variable("W", "Words", how, table.words.tolist())
    yield Variable("S", "Sentences", how, table.sentences.tolist())
    documents = load_documents(project, [text.id for text in table.texts])
    totals = [
        {unit: int(counts.units[unit].sum()) for unit in SYNTACTIC_NAMES if unit in counts.units}
        for counts in count_documents(project, documents, work)
    ]
    for unit, name in SYNTACTIC_NAMES.items():
        if any(unit in own for own in totals):
            yield Variable(unit, name[0].upper() + name[1:], how, [own.get(unit) for own in totals])


def _measures(project: Project, table: TextTable) -> Iterator[Variable]:
    span = span_of(project)
    for name in table.available:
        how = ". ".join(filter(None, [definition(name, span), table.caveats.get(name)]))
        yield Variable(name, measure_named(name).title, how, table.column(name).tolist())


def _add_sheet(
    book: Any, title: str, header: Sequence[str], rows: Iterable[Sequence[Any]], widths: Sequence[int]
) -> Any:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    sheet = book.create_sheet(title)
    for number, row in enumerate([header, *rows], 1):
        for place, value in enumerate(row, 1):
            if isinstance(value, int | float):
                sheet.cell(number, place, value if math.isfinite(value) else None)
            elif text := ILLEGAL_CHARACTERS_RE.sub("", cell_text(value)):
                # Marked as text, or Excel would run one that begins with an equals sign.
                sheet.cell(number, place, text).data_type = "s"
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    for cell, width in zip(sheet[1], widths, strict=False):
        sheet.column_dimensions[cell.column_letter].width = width
    return sheet
