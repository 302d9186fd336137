"""BibTeX and biblatex. A reference's text is its abstract."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.readers.imprint import full_title, reference_of
from engines.readers.limits import LONGEST_DOCUMENT
from engines.readers.records import Record, keyword_list
from engines.readers.source import Source

BIBTEX_OPENING = re.compile(
    r"(?i)\A(?:\s|%.*\n|Scopus\s|EXPORT DATE.*\n|@(?:string|comment|preamble)\b.*\n)*+@[a-z]+\s*\{[^\n,]*,\s*[\w-]+\s*="
)
ENTRY = re.compile(r"(?m)(?:^|(?<=\}))[ \t]*@(\w+)\s*[{(]")
# Scopus makes keys of names, with their spaces and brackets.
KEY = re.compile(r"\s*+([^\n,=]{0,300}?)\s*(?:,|(?=[})]\s*(?:@|\n|\Z)))")
GAP = r"(?:[\s,]|%.*\n)*+"
FIELD = re.compile(rf"{GAP}([\w:.+-]+)\s*=\s*")
END = re.compile(rf"{GAP}[}})]")
BARE_VALUE = re.compile(r"[^\s,#})]*")
CONCATENATION = re.compile(r"\s*#\s*")
DELIMITER = re.compile(r'\\.|[{}"]')
MONTHS = {name: str(n) for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
# What an entry takes from the volume that its `crossref` names.
INHERITED = {"title": "booktitle"} | {name: name for name in ("booktitle", "year", "month", "date", "publisher")}
HAS_LATEX = re.compile(r"[\\~$]|--|``|''")
BRACED_OR_AND = re.compile(r"(?i)[{}]|\s+and\s+")
# Commands with an argument that is not printed, or only points elsewhere. What follows it is text.
UNPRINTED = re.compile(
    r"\\(?:href|foreignlanguage|foreignquote|colorbox|label|index|[a-z]{0,4}ref|[a-zA-Z]*cite[a-z]*)\*?"
    r"(?:\s*\[[^\[\]]*\])*\s*\{(?:[^{}]|\{[^{}]*\})*\}"
)
INNER_LINK = re.compile(r"\\hyperref\s*\[[^\[\]]*\]")
ADDRESS = re.compile(r"\\(?:url|path|nolinkurl)\s*\{([^{}]*)\}")
PRICES = re.compile(r"(?<!\\)\$\d[^$\\^_=<>]*\s(?:[A-Z]{2})?\$\d")


class Entry(NamedTuple):
    kind: str
    key: str
    fields: dict[str, str]
    fault: str = ""


def read_bibtex(source: Source) -> Iterator[Record]:
    entries = list(entries_in(source.text(), source.keep_alive))
    if not entries:
        raise LecternError("It has no entry such as “@article{…}”. Export it again as BibTeX.")
    by_key = {entry.key.lower(): entry for entry in reversed(entries)}
    seen = set()
    for row, entry in enumerate(entries, 1):
        if entry.fault:
            yield Record([], row, fault=entry.fault)
            continue
        parent = by_key.get(entry.fields["crossref"].lower()) if "crossref" in entry.fields else None
        inherited = (
            {INHERITED[name]: value for name, value in parent.fields.items() if name in INHERITED} if parent else {}
        )
        # Databases make keys of a name and a year, and so give one key to several papers.
        is_taken = entry.key in seen and entry.fields != by_key[entry.key.lower()].fields
        seen.add(entry.key)
        key = "" if is_taken else entry.key
        yield _record(entry.kind, key, inherited | entry.fields, row, source.options.keyword_separator)


def entries_in(text: str, keep_alive: Callable[[], object] = lambda: None) -> Iterator[Entry]:
    macros, position = dict(MONTHS), 0
    while entry := ENTRY.search(text, position):
        keep_alive()
        kind, position = entry[1].lower(), entry.end()
        if kind in ("comment", "preamble", "set", "xdata"):
            continue
        key = None if kind == "string" else KEY.match(text, position)
        try:
            fields, position = _fields(text, key.end() if key else position, macros)
        except ValueError:
            line = text.count("\n", 0, entry.end()) + 1
            yield Entry(kind, "", {}, f"The entry on line {line} has an open brace or lacks a comma. Mend it.")
            continue
        if kind == "string":
            macros |= fields
        else:
            yield Entry(kind, key[1] if key else "", fields)


def _fields(text: str, position: int, macros: dict[str, str]) -> tuple[dict[str, str], int]:
    """The fields, and where the entry ends."""
    fields: dict[str, str] = {}
    while field := FIELD.match(text, position):
        value, position = _value(text, field.end(), macros)
        while joined := CONCATENATION.match(text, position):
            more, position = _value(text, joined.end(), macros)
            value += more
            if len(value) > LONGEST_DOCUMENT:  # macros that double one another
                raise ValueError
        name = field[1].lower()
        fields[name] = f"{fields[name]}; {value}" if name in fields and name.startswith("keyword") else value
    if not (end := END.match(text, position)):
        raise ValueError
    return fields, end.end()


def _value(text: str, start: int, macros: dict[str, str]) -> tuple[str, int]:
    opener = text[start : start + 1]
    if opener not in ("{", '"'):
        bare = BARE_VALUE.match(text, start)
        assert bare
        return macros.get(bare[0].lower(), bare[0]), bare.end()
    depth = 0
    for mark in DELIMITER.finditer(text, start + 1):
        if not depth and mark[0] == ("}" if opener == "{" else '"'):
            return text[start + 1 : mark.start()], mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    raise ValueError


def _record(kind: str, key: str, fields: dict[str, str], row: int, keyword_separator: str | None) -> Record:
    def plain(*names: str) -> str:
        return plain_text(next((fields[name] for name in names if fields.get(name)), ""))

    month = plain("month")
    keywords = " ".join(plain("author_keywords", "keywords", "keyword").split())
    return reference_of(
        full_title(plain("title"), plain("subtitle")),
        plain("abstract"),
        row=row,
        id=key,
        authors=[
            plain_text(name) for name in names_in(fields.get("author") or fields.get("editor", "")) if name != "others"
        ],
        date=plain("date") or f"{plain('year')}-{MONTHS.get(month[:3].lower(), month)}-{plain('day')}",
        likely_language=plain("langid", "language").replace("ngerman", "german"),
        keywords=keyword_list(keywords, keyword_separator),
        journal=plain("journal", "journaltitle", "booktitle"),
        publisher=plain("publisher"),
        doi=fields.get("doi", "").replace("\\_", "_"),
        url=fields.get("url", ""),
        type=kind,
    )


def names_in(written: str) -> Iterator[str]:
    """Splits the names at each "and" that is not within braces."""
    depth = start = 0
    for mark in BRACED_OR_AND.finditer(written):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth and mark[0] not in "{}":
            yield written[start : mark.start()]
            start = mark.end()
    yield written[start:]


def plain_text(latex: str) -> str:
    if not HAS_LATEX.search(latex):
        return latex.replace("{", "").replace("}", "")
    parts = ADDRESS.split(UNPRINTED.sub("{}", INNER_LINK.sub("", latex)))
    latex = "".join(part.replace("~", r"{\textasciitilde}") if place % 2 else part for place, part in enumerate(parts))
    latex = re.sub(r"\\par\b", "\n\n", latex)
    # Exporters leave these characters unescaped, and mean them literally.
    latex = re.sub(r"(?<!\\)([%&#])", r"\\\1", latex)
    if len(re.findall(r"(?<!\\)\$", latex)) % 2 or PRICES.search(latex):
        latex = re.sub(r"(?<!\\)\$", r"\\$", latex)
    try:
        text: str = _converter().latex_to_text(latex)
    except LookupError:  # a command lacks its arguments, as in an abstract that a database cut short
        text = re.sub(r"\\[a-zA-Z]*|[{}$]", "", latex)
    return text.replace("ı\u0301", "í").replace("ı\u0308", "ï").replace("ı\u0302", "î")


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    known = get_default_latex_context_db()
    symbols = {"textless": "<", "textgreater": ">", "textbar": "|", "LaTeX": "LaTeX", "TeX": "TeX"}
    symbols |= {"textunderscore": "_", "textalpha": "α", "textbeta": "β", "textperiodcentered": "·"}
    symbols |= dict.fromkeys(("mathsf", "mathtt", "mathbf", "mathit"), "%s")  # not the letters for formulas
    known.add_context_category("exports", [MacroTextSpec(*symbol) for symbol in symbols.items()], prepend=True)
    # The library drops a command that it has no text for, together with the words within it.
    known.set_unknown_macro_spec(MacroTextSpec("", discard=False))
    return LatexNodes2Text(known)
