"""The tables that databases and reference managers export, known by their columns."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from engines.readers.imprint import iso_date, known_language
from engines.readers.records import BODY_FIELDS, NO_VALUE, keyword_list
from engines.readers.source import Options


class Export(NamedTuple):
    name: str
    marks: tuple[str, ...]  # the columns that it is known by
    columns: Mapping[str, tuple[str, ...]]  # for each field, the columns that may hold it. The first with a value does
    author_separator: str = ";"
    keyword_separator: str = ";"


EXPORTS = (
    Export(
        "Embase",
        ("title", "author names"),
        {
            "keywords": ("author keywords",),
            "author": ("author names",),
            "year": ("publication year",),
            "date": ("date of publication",),
            "journal": ("source title",),
            "language": ("article language",),
        },
        author_separator=",",
        keyword_separator=",",
    ),
    Export(
        "Web of Science",
        ("article title", "source title"),
        {
            "title": ("article title",),
            "keywords": ("author keywords",),
            "author": ("author full names", "authors"),
            "year": ("publication year",),
            "journal": ("source title",),
        },
    ),
    Export(
        "Web of Science",
        ("ti", "pt"),
        {
            "title": ("ti",),
            "abstract": ("ab",),
            "keywords": ("de",),
            "author": ("af", "au"),
            "year": ("py",),
            "journal": ("so",),
            "language": ("la",),
            "doi": ("di",),
            "id": ("ut",),  # its column "ID" holds Keywords Plus
        },
    ),
    Export(
        "Zotero",
        ("title", "item type"),
        {"abstract": ("abstract note",), "keywords": ("manual tags",), "year": ("publication year",)}
        | {"author": ("author",), "journal": ("publication title",)},
    ),
    Export(
        "PubMed",
        ("title", "pmid", "journal/book"),
        {"author": ("authors",), "year": ("publication year",), "journal": ("journal/book",)},
        author_separator=",",
    ),
    *(
        Export(
            "Scopus",
            ("title", mark),
            {
                "keywords": ("author keywords",),
                "author": ("authors",),
                "year": ("pubyear", "publication year"),  # as Dimensions and Lens have it
                "journal": ("source title",),
                "language": ("language of original document",),
            },
        )
        for mark in ("eid", "source title", "author keywords")
    ),
    Export(
        "IEEE Xplore",
        ("document title", "publication title"),
        {"title": ("document title",), "keywords": ("author keywords",), "author": ("authors",)}
        | {"year": ("publication year",), "journal": ("publication title",)},
    ),
    REFERENCES := Export(
        "a reference manager",
        ("title", "doi"),
        {"author": ("author", "authors"), "year": ("publication year", "pubyear"), "abstract": ("abstract note",)},
    ),
)
# A table of these alone lists references, as Google Scholar's does.
REFERENCE_COLUMNS = frozenset(
    {"publication year", "publication title", "abstract note", "isbn", "issn"}
    | set("title author authors year date journal publication publisher volume issue number pages url".split())
)
# A table that has one of these holds whole texts, and the user says which.
BODY_COLUMNS = frozenset({"text", "sections", "body", "content", "full text", "fulltext"})


def export_with(columns: Collection[str]) -> Export | None:
    if not BODY_COLUMNS.isdisjoint(columns):
        return None
    known = next((export for export in EXPORTS if all(mark in columns for mark in export.marks)), None)
    is_list = "title" in columns and len(columns) > 2 and REFERENCE_COLUMNS.issuperset(filter(None, columns))
    return known or (REFERENCES if is_list else None)


def fields_of(export: Export, columns: Collection[str]) -> dict[str, str]:
    """From a column to the field that it gives."""
    found = {field: next((name for name in names if name in columns), "") for field, names in export.columns.items()}
    return {column: field for field, column in found.items() if column and (field not in columns or field == "id")}


def as_reference(row: Mapping[str, Any], export: Export, options: Options) -> tuple[dict[str, Any], str]:
    """The row with the fields that its columns give, and its stated language. What the user mapped is left alone.

    The columns stay as metadata under their own names, but for the title and the abstract.
    """
    mapped = options.columns
    fields = {name: "" if name != "title" and NO_VALUE.fullmatch(cell) else cell for name, cell in row.items()}
    for field, names in export.columns.items():
        free = [name for name in names if name in row and name not in mapped]
        if not free or field in mapped.values() or (fields.get(field) and field not in (*names, "id")):
            continue
        column = next((name for name in free if fields[name]), free[0])
        cell = fields.pop(column) if field in ("title", *BODY_FIELDS) else fields[column]
        fields[field] = _value(field, cell, export, options.keyword_separator)
    if "abstract" not in mapped.values():
        fields.setdefault("abstract", "")
    # People type anything here, and it is the article's language, which an abstract need not share.
    language = "" if "language" in mapped else known_language(fields.pop("language", ""))
    return fields, language


def _value(field: str, cell: str, export: Export, keyword_separator: str | None) -> Any:
    if field == "keywords":
        return list(keyword_list(cell, keyword_separator or (";" if ";" in cell else export.keyword_separator)))
    if field == "author":
        # Scopus has parted authors by commas, and now does by semicolons.
        if ".," in cell and ";" not in cell and export.name != "PubMed":
            names = keyword_list(cell.replace(".,", ".;"), ";")
        else:
            names = keyword_list(cell.removesuffix(".") if export.name == "PubMed" else cell, export.author_separator)
        return names[0] if len(names) == 1 else list(names)
    return iso_date(cell) if field == "date" else cell
