"""References as BibTeX, RIS and CSL JSON, the forms that Zotero and its kind read and write."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from engines.citations.references import Name, Reference, year_in
from engines.errors import LecternError
from engines.readers import bibtex, ris

# A reference's plain fields, and their names in BibTeX, RIS and CSL. The first of several is the one that is written.
PLAIN = {
    "title": ("title", "TI T1 BT", "title"),
    "edition": ("edition", "ET", "edition"),
    "publisher": ("publisher", "PB", "publisher"),
    "publisher_place": ("address location", "CY", "publisher-place"),
    "journal": ("journal journaltitle", "T2 JF JO JA", "container-title"),
    "book_title": ("booktitle", "T2 BT", "container-title"),
    "site": ("organization titleaddon journal", "T2", "container-title"),
    "volume": ("volume", "VL", "volume"),
    "issue": ("number issue", "IS", "issue"),
    "page_range": ("pages", "SP", "page"),
    "doi": ("doi", "DO", "DOI"),
    "url": ("url", "UR", "URL"),
}
PEOPLE = {
    "authors": ("author", "AU A1", "author"),
    "editors": ("editor", "A3 ED A2", "editor"),
    "translators": ("translator", "A4 TA", "translator"),
}
BIBTEX, RIS, CSL = range(3)
KINDS = {
    "book": ("book", "BOOK", "book"),
    "chapter": ("incollection", "CHAP", "chapter"),
    "article": ("article", "JOUR", "article-journal"),
    "web page": ("online", "ELEC", "webpage"),
}
CHAPTERS = ("CHAP", "CONF", "CPAPER", "ENCYC", "chapter", "paper-conference", "entry-encyclopedia")
WEB_PAGES = ("online", "electronic", "www", "ELEC", "BLOG", "WEB", "webpage", "post-weblog", "post")
VERBATIM = ("doi", "url")
LATEX_SIGNS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {
    sign: "\\" + sign for sign in "&%$#_{}"
}
# Zotero keeps an original date in its field "Extra", which RIS exports as a note.
ORIGINAL_DATE = re.compile(r"(?i)original[- ]date: *(-?\d{1,4})")


def read_references(text: str) -> list[Reference]:
    """Whichever of the three forms the text has."""
    text = text.strip("\ufeff \t\r\n")
    if text.startswith(("[", "{")):
        found = list(_from_csl(text))
    elif re.search(r"(?m)^\s*TY\s{1,2}-", text):
        found = list(map(_from_ris, ris.entries_in(text.splitlines())))
    else:
        found = list(map(_from_bibtex, bibtex.entries_in(text)))
    if not any(reference.title for reference in found):
        raise LecternError("This holds no reference with a title. Export it again as BibTeX, RIS or CSL JSON.")
    return [reference for reference in found if reference.title]


def _reference(
    form: int, kind: str, text: Callable[[str], str], people: Callable[[str], list[Name]], *dates: str
) -> Reference:
    """`kind` is the type of the entry, as its form names it. `dates` are the edition's and the original's."""
    fields: dict[str, Any] = {}
    for field, names in PLAIN.items():
        fields[field] = " ".join(next(filter(None, map(text, names[form].split())), "").split())
    for field, names in PEOPLE.items():
        fields[field] = tuple(next(filter(None, map(people, names[form].split())), ()))
    # RIS and CSL have one field for a journal, a chapter's book, a book's series and a website.
    if form != BIBTEX:
        fields["journal" if kind in CHAPTERS else "book_title"] = ""
    fields |= {"journal": "", "date": dates[0]} if kind in WEB_PAGES else {"site": ""}
    if kind == KINDS["book"][form]:
        fields |= {"journal": "", "book_title": "", "page_range": "", "issue": ""}
    issued, original = map(year_in, dates)
    return Reference(**fields, year=original or issued, edition_year=issued if original else None)


def _from_bibtex(entry: bibtex.Entry) -> Reference:
    if entry.fault:
        raise LecternError(entry.fault)

    def text(name: str) -> str:
        value = entry.fields.get(name, "")
        return value.replace("\\_", "_") if name in VERBATIM else bibtex.plain_text(value)

    def person(written: str) -> Name:
        is_one_name = re.fullmatch(r"\s*\{[^{}]*\}\s*", written)
        return Name(bibtex.plain_text(written).strip()) if is_one_name else Name.of(bibtex.plain_text(written).strip())

    def people(name: str) -> list[Name]:
        return [person(one) for one in bibtex.names_in(entry.fields.get(name, "")) if one.strip() not in ("", "others")]

    original = text("origdate") or text("origyear") or "".join(ORIGINAL_DATE.findall(text("note"))[:1])
    return _reference(BIBTEX, entry.kind, text, people, text("date") or text("year"), original)


def _from_ris(entry: Mapping[str, list[str]]) -> Reference:
    def text(tag: str) -> str:
        first = "".join(entry.get(tag, [])[:1]).strip()
        return "-".join(filter(None, (first, text("EP")))) if tag == "SP" else first

    def people(tag: str) -> list[Name]:
        return [Name.of(name.strip()) for name in entry.get(tag, []) if name.strip()]

    noted = ORIGINAL_DATE.findall(" ".join([*entry.get("N1", []), *entry.get("M2", [])]))
    original = text("OP") if re.fullmatch(r"-?\d{1,4}", text("OP")) else "".join(noted[:1])
    issued = text("PY") or text("Y1")
    date = text("DA") if text("DA").startswith(issued) else issued  # DA may add the month and the day
    return _reference(RIS, text("TY"), text, people, date.strip("/").replace("/", "-"), original)


def _from_csl(written: str) -> Iterator[Reference]:
    try:
        items = json.loads(written)
    except (ValueError, RecursionError) as error:
        raise LecternError("This is not valid JSON. Export it again as CSL JSON.") from error
    return (_from_item(item) for item in (items if isinstance(items, list) else [items]) if isinstance(item, dict))


def _from_item(item: Mapping[str, Any]) -> Reference:
    def text(name: str) -> str:
        value = item.get(name) or ""
        return str(value[0] if isinstance(value, list) else value)

    def people(name: str) -> list[Name]:
        listed = item[name] if isinstance(item.get(name), list) else []
        parts = ("non-dropping-particle", "family", "literal"), ("given", "dropping-particle"), ("suffix",)
        persons = (person for person in listed if isinstance(person, dict))
        return [Name(*(" ".join(str(one[key]) for key in keys if one.get(key)) for keys in parts)) for one in persons]

    def date_in(name: str) -> str:
        """Of {"date-parts": [[1651, 4]]}, {"raw": "1651-04"} or {"literal": "375 BC"}."""
        date = item.get(name) or ""
        if isinstance(date, dict):
            date = date.get("date-parts") or date.get("raw") or date.get("literal") or ""
        while isinstance(date, list) and date and isinstance(date[0], list):
            date = date[0]
        return "-".join(str(part).zfill(2) for part in date) if isinstance(date, list) else str(date)

    return _reference(
        CSL,
        text("type"),
        text,
        people,
        date_in("issued"),
        date_in("original-date") or "".join(ORIGINAL_DATE.findall(text("note"))[:1]),
    )


def _keys(references: Sequence[Reference]) -> Iterator[str]:
    """Such as "hobbes1651leviathan"."""
    seen: Counter[str] = Counter()
    for work in references:
        parts = (
            work.authors[0].family if work.authors else "",
            str(abs(work.year or 0) or ""),
            work.short_title.split()[0],
        )
        key = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", "".join(parts)).lower()) or "work"
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}-{seen[key]}"


def _full_date(work: Reference) -> list[int]:
    """Empty unless it is cited with more than its year."""
    return [work.issued, *work.month_and_day] if work.issued and work.month_and_day and work.is_web_page else []


def _kind(work: Reference, form: int) -> str:
    if work.is_web_page:
        return KINDS["web page"][form]
    return KINDS["article" if work.journal else "chapter" if work.book_title else "book"][form]


def _values(work: Reference, form: int) -> tuple[dict[str, str], dict[str, tuple[Name, ...]]]:
    work = work if work.is_web_page else replace(work, site="")
    plain = {names[form].split()[0]: getattr(work, field) for field, names in PLAIN.items() if getattr(work, field)}
    people = {names[form].split()[0]: getattr(work, field) for field, names in PEOPLE.items() if getattr(work, field)}
    return plain, people


def _as_bibtex(references: Sequence[Reference]) -> str:
    def latex(text: str) -> str:
        return "".join(LATEX_SIGNS.get(character, character) for character in text)

    def person(name: Name) -> str:
        return (
            latex(", ".join(filter(None, (name.family, name.suffix, name.given))))
            if name.given
            else f"{{{latex(name.family)}}}"
        )

    entries = []
    for key, work in zip(_keys(references), references, strict=True):
        plain, people = _values(work, BIBTEX)
        fields = {role: " and ".join(map(person, names)) for role, names in people.items()}
        fields |= {name: value if name in VERBATIM else latex(value) for name, value in plain.items()}
        fields |= {name: str(year) for name, year in (("year", work.issued), ("origdate", work.original_year)) if year}
        if date := _full_date(work):
            fields["date"] = "-".join(f"{part:02}" for part in date)
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        entries.append(f"@{_kind(work, BIBTEX)}{{{key},\n{lines}}}\n")
    return "\n".join(entries)


def _as_ris(references: Sequence[Reference]) -> str:
    lines = []
    for work in references:
        plain, people = _values(work, RIS)
        lines += [("TY", _kind(work, RIS))]
        # Zotero reads the editors of a whole book from A3, and all others from A2.
        people = {"A2" if tag == "A3" and work.is_part else tag: names for tag, names in people.items()}
        lines += [(tag, name.inverted) for tag, names in people.items() for name in names]
        lines += plain.items()
        lines += [("PY", str(work.issued))] if work.issued else []
        lines += [("DA", "/".join(f"{part:02}" for part in _full_date(work)))] if _full_date(work) else []
        lines += [("N1", f"Original Date: {work.original_year}")] if work.original_year else []
        lines += [("ER", "")]
    return "".join(f"{tag}  - {value}\n" for tag, value in lines)


def _as_csl(references: Sequence[Reference]) -> str:
    def person(name: Name) -> dict[str, str]:
        return (
            {part: value for part, value in name._asdict().items() if value} if name.given else {"literal": name.family}
        )

    items = []
    for key, work in zip(_keys(references), references, strict=True):
        plain, people = _values(work, CSL)
        years = {"issued": work.issued, "original-date": work.original_year}
        item: dict[str, Any] = {"id": key, "type": _kind(work, CSL), **plain}
        item |= {role: list(map(person, names)) for role, names in people.items()}
        item |= {name: {"date-parts": [[year]]} for name, year in years.items() if year}
        if date := _full_date(work):
            item["issued"] = {"date-parts": [date]}
        items.append(item)
    return json.dumps(items, ensure_ascii=False, indent=2) + "\n"


WRITERS: dict[str, Callable[[Sequence[Reference]], str]] = {".bib": _as_bibtex, ".ris": _as_ris, ".json": _as_csl}
