"""What a document says about itself: in its properties, or in labelled lines on its first page."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engines.errors import LecternError
from engines.readers.fragments import cell_text
from engines.readers.records import NO_LANGUAGE, NO_VALUE, Record, keyword_list
from engines.text.document import Kind, Piece, one_line
from engines.text.languages import language_code

DATE = re.compile(r"(?<!\d)([12]\d{3})(?:[-/.](1[0-2]|0?[1-9])(?:[-/.](3[01]|[12]\d|0?[1-9]))?)?(?!\d)")
# In English, French, German, Dutch and Spanish, and cut short after any of their letters from the third.
MONTHS = {
    name[:length]: str(number)
    for names in (
        "january february march april may june july august september october november december",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "januar februar märz april mai juni juli august september oktober november dezember",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    )
    for number, name in enumerate(names.split(), 1)
    for length in range(3, len(name) + 1)
}
DAY = r"(?<!\d)(?:3[01]|[12]\d|0?[1-9])(?![\d:])"
NAMED_MONTH = re.compile(
    rf"(?:(?P<before>{DAY})(?:st|nd|rd|th|er| de)?[ .-]+)?\b(?P<month>{'|'.join(MONTHS)})\b(?:[ .-]+(?P<after>{DAY}))?"
)
ABSTRACT_LABEL = re.compile(
    r"(?i)(?:a ?b ?s ?t ?r ?a ?c ?t|résumé|resumen|resumo|riassunto|kurzfassung|аннотация"
    r"|概\s?要|要\s?旨|抄録|あらまし)\s*(?:[:：.—–]\s*|$)"
)
KEYWORDS_LABEL = re.compile(
    r"(?i)(?:key[ -]?words(?: and phrases)?|index terms|mots[- ]cl[ée]f?s|schl(?:ag|üssel)w[öo]rte?r?|palabras clave"
    r"|palavras-chave|parole chiave|ключевые слова|キーワード)\s*(?:[:：.—–]\s*|$)"
)
OPENING_BLOCKS = 40
LONGEST_ABSTRACT = 3_000
LONGEST_KEYWORD = 80


def record_of(
    pieces: list[Piece],
    *,
    title: str = "",
    authors: Sequence[str] = (),
    date: str = "",
    language: str = "",
    likely_language: str = "",
    keywords: Sequence[str] | str = (),
    abstract: str = "",
    row: int | None = None,
    **metadata: Any,
) -> Record:
    """Builds the record for any format. A title in the text wins over `title`, as file properties go stale."""
    first = next((place for place, piece in enumerate(pieces) if piece.kind == Kind.TITLE), None)
    if first is not None and len(pieces) > 1:
        title, pieces = pieces[first].text, pieces[:first] + pieces[first + 1 :]
    # A later title opens a part. But no document consists of headings alone.
    later = Kind.HEADING if len(pieces) > 1 else Kind.PARAGRAPH
    pieces = [p._replace(kind=later, level=int(later == Kind.HEADING)) if p.kind == Kind.TITLE else p for p in pieces]
    names = list(dict.fromkeys(filter(None, map(one_line, ";".join(authors).split(";")))))
    date = iso_date(date)
    fields = {"title": title, "author": names[0] if len(names) == 1 else names, "date": date, "year": date[:4]}
    listed = keyword_list(keywords if isinstance(keywords, str) else list(keywords))
    record = Record(pieces, row, keywords=listed)
    record = replace(record, language=known_language(language), likely_language=known_language(likely_language))
    return record.described({**fields, "abstract": abstract, **metadata})


def reference_of(title: str, abstract: str, **facts: Any) -> Record:
    """An entry of a bibliography. Its text is its abstract or, lacking one, its title."""
    title, abstract = cell_text(title), "" if NO_VALUE.fullmatch(abstract) else cell_text(abstract)
    pieces = [Piece(Kind.ABSTRACT, one_line(part)) for part in abstract.split("\n\n") if part.strip()]
    return record_of(pieces or [Piece(Kind.PARAGRAPH, one_line(title))], title=title, **facts)


def full_title(title: str, subtitle: str) -> str:
    if not (title and subtitle):
        return title or subtitle
    return f"{title} {subtitle}" if title.endswith((".", ":", "?", "!")) else f"{title}: {subtitle}"


def iso_date(written: str) -> str:
    """As much of year, month and day as it gives."""
    if not (found := DATE.search(written)):
        return ""
    parts = found.groups()
    if not found[2] and (named := NAMED_MONTH.search(written.replace(found[1], " ").lower())):
        parts = found[1], MONTHS[named["month"]], named["before"] or named["after"]
    return "-".join(part.zfill(2) for part in parts if part)


def known_language(language: str) -> str:
    """The language's code if it is known. A file is not refused because its program wrote an unknown one."""
    with suppress(LecternError):
        if language.strip() and language.strip().lower() not in NO_LANGUAGE and not language.startswith("x-"):
            return language_code(language)
    return ""


def with_labelled_parts(record: Record) -> Record:
    """Takes the abstract and the keywords from where a paper prints them: after the words "Abstract" and "Keywords"."""
    pieces, keywords = _with_keywords_apart(record.pieces), record.keywords
    if (place := _labelled(pieces, KEYWORDS_LABEL)) is not None:
        rest = KEYWORDS_LABEL.sub("", pieces[place].text, count=1)
        end = place + (1 if rest else 2)
        written = rest or "".join(piece.text for piece in pieces[place + 1 : end] if piece.kind != Kind.HEADING)
        printed = keyword_list(re.sub(r"[·•]", ";", written.rstrip(". 。．")))
        if printed and max(map(len, printed)) <= LONGEST_KEYWORD and len(pieces) > end - place:
            _mark_abstract(pieces, place)
            del pieces[place:end]
            keywords = keywords or printed
    _mark_abstract(pieces, len(pieces))
    return replace(record, pieces=pieces, keywords=keywords)


def _with_keywords_apart(pieces: list[Piece]) -> list[Piece]:
    """Splits off keywords that stand at the end of the abstract's paragraph."""
    for place, piece in enumerate(pieces[:OPENING_BLOCKS]):
        label = KEYWORDS_LABEL.search(piece.text, 1)
        if label and ":" in label[0] and piece.text[: label.start()].endswith((". ", "\n")):
            return [*pieces[:place], piece.cut(0, label.start()), piece.cut(label.start()), *pieces[place + 1 :]]
    return list(pieces)


def _labelled(pieces: list[Piece], label: re.Pattern[str]) -> int | None:
    return next((place for place, piece in enumerate(pieces[:OPENING_BLOCKS]) if label.match(piece.text)), None)


def _mark_abstract(pieces: list[Piece], limit: int) -> None:
    """The abstract runs to the next heading or, if that is far off, for one paragraph."""
    place = _labelled(pieces[:limit], ABSTRACT_LABEL)
    if place is None:
        return
    if any(piece.kind == Kind.ABSTRACT for piece in pieces):
        if ABSTRACT_LABEL.fullmatch(pieces[place].text):
            pieces[place] = pieces[place]._replace(kind=Kind.HEADING, level=pieces[place].level or 1)
        return
    if rest := ABSTRACT_LABEL.sub("", pieces[place].text, count=1):
        pieces[place] = pieces[place].cut(len(pieces[place].text) - len(rest))._replace(kind=Kind.ABSTRACT, level=0)
        return
    pieces[place] = pieces[place]._replace(kind=Kind.HEADING, level=pieces[place].level or 1)
    end = next((later for later in range(place + 1, limit) if pieces[later].kind == Kind.HEADING), limit)
    inside = [later for later in range(place + 1, end) if pieces[later].kind in (Kind.PARAGRAPH, Kind.QUOTATION)]
    is_bounded = end < len(pieces) and sum(len(pieces[later].text) for later in inside) <= LONGEST_ABSTRACT
    for later in inside if is_bounded else inside[:1]:
        pieces[later] = pieces[later]._replace(kind=Kind.ABSTRACT)
