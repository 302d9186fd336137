"""Citations and bibliographies in Chicago (18th edition, notes), APA (7th) and MLA (9th)."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from engines.citations.capitals import in_sentence_case
from engines.citations.places import Place
from engines.citations.references import Name, Reference, year_in_words
from engines.citations.styled_text import Styled

# While a citation is put together, these enclose its italics. No stored text holds them.
OPEN, CLOSE = "\x02", "\x03"
MONTHS = "January February March April May June July August September October November December".split()
MLA_MONTHS = "Jan. Feb. Mar. Apr. May June July Aug. Sept. Oct. Nov. Dec.".split()


class Style(NamedTuple):
    title: str
    bibliography: str  # the heading
    uses_notes: bool  # or else citations in brackets
    # Both take the works that are cited in the same piece of writing, from which this one must be told apart.
    citation: Callable[[Reference, Place, Sequence[Reference], bool], str]
    entry: Callable[[Reference, Sequence[Reference]], str]


def cite(style: str, work: Reference, place: Place, among: Sequence[Reference] = (), again: bool = False) -> Styled:
    """A footnote or a citation in brackets. `again` says that an earlier footnote has the work in full."""
    return _styled(STYLES[style].citation(work, place, among, again))


def bibliography(style: str, works: Iterable[Reference]) -> list[Styled]:
    listed = list(dict.fromkeys(works))
    entries = [_styled(STYLES[style].entry(work, listed)) for work in listed]
    return sorted(entries, key=lambda entry: re.sub(r"^\W*(?:(?:the|an?) )?", "", entry.text.casefold()))


def _styled(marked: str) -> Styled:
    # A stop or a comma is dropped after a title or an initial that ends in a stop of its own.
    marked = re.sub(rf"([.?!])({CLOSE}?”?)\.(?=”?(?: |$))", r"\1\2", re.sub(r"([?!])[.,]”", r"\1”", marked))
    text, italics = "", []
    for number, stretch in enumerate(re.split(f"[{OPEN}{CLOSE}]", marked)):
        if number % 2:
            italics.append((len(text), len(text) + len(stretch)))
        text += stretch
    return Styled(text, tuple(italics))


def _italic(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}" if text else ""


def _capitalised(text: str) -> str:
    return text if text.startswith("http") else text[:1].upper() + text[1:]


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def _sentences(*parts: str) -> str:
    return " ".join(part if part.endswith(".”") else f"{part}." for part in parts if part)


def _after(words: str, value: str) -> str:
    return f"{words}{value}" if value else ""


def _series(names: Iterable[object], conjunction: str = "and", has_comma: bool = False) -> str:
    *others, last = [*map(str, names)] or [""]
    if not others:
        return last
    return f"{', '.join(others)}{',' if has_comma or len(others) > 1 else ''} {conjunction} {last}"


def _at_most_two(names: Sequence[object], conjunction: str = "and") -> str:
    return f"{names[0]} et al." if len(names) > 2 else _series(names, conjunction)


def _families(names: Sequence[Name], conjunction: str = "and") -> str:
    return _at_most_two([name.family for name in names], conjunction)


def _first_inverted(names: Sequence[Name], most: int, shown: int) -> str:
    written = [name.inverted if number == 0 else str(name) for number, name in enumerate(names)]
    if len(written) > most:
        return ", ".join([*written[:shown], "et al."])
    return _series(written, has_comma=bool(names and names[0].given))


def _edition(work: Reference) -> str:
    if not work.edition.isdecimal():
        return work.edition if re.search(r"(?i)\bed(?:\.|ition|n)|^$", work.edition) else f"{work.edition} ed."
    number = int(work.edition)
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return "" if number == 1 else f"{number}{ending} ed."


def _pages(work: Reference) -> str:
    return re.sub(r"\s*-+\s*", "–", work.page_range)


def _month_and_day(work: Reference, months: Sequence[str] = MONTHS) -> list[str]:
    return [months[work.month_and_day[0] - 1], *map(str, work.month_and_day[1:])] if work.month_and_day else []


def _locator(place: Place, paragraph: str = "¶") -> str:
    """A page by itself is a bare number."""
    return place.page if place.page and not place.within else str(place).replace("¶", paragraph)


def _by_work(work: Reference) -> str:
    return _after("by ", _series(work.work_authors))


def _quoted(title: str, mark: str = "") -> str:
    return f"“{title}{mark}”"


def _short_title(work: Reference) -> str:
    return _quoted(work.short_title) if work.is_part else _italic(work.short_title)


def _chicago_note(work: Reference, place: Place, among: Sequence[Reference], again: bool) -> str:
    locator = _locator(place)
    if again and work.is_part:
        title = f"{_quoted(work.short_title, ',')} {locator}." if locator else _quoted(work.short_title, ".")
        return _joined(", ", _families(work.authors), title)
    if again:
        title = _joined(" to ", work.contribution, _italic(work.short_title))
        return _joined(", ", _families(work.authors), title, locator) + "."
    authors = _at_most_two(work.authors)
    if work.is_web_page:
        source = f"{_quoted(work.title, ',')} {_joined(', ', work.site, _chicago_date(work), locator, work.link)}"
        return _joined(", ", authors, source) + "."
    if work.journal:
        source = f"{_quoted(work.title, ',')} {_chicago_journal(work)}"
        return (
            _joined(", ", authors, _joined(": " if locator == place.page else ", ", source, locator), work.link) + "."
        )
    title = _joined(" to ", work.contribution, _italic(work.title))
    if work.book_title:
        title = f"{_quoted(work.title, ',')} in {_italic(work.book_title)}"
    contributors = _after("ed. ", _at_most_two(work.editors)), _after("trans. ", _at_most_two(work.translators))
    facts = _joined("; ", year_in_words(work.original_year), _joined(", ", work.publisher, year_in_words(work.issued)))
    described = _joined(
        ", ", authors, title, _by_work(work), *contributors, _edition(work), _after("vol. ", work.volume)
    )
    return _joined(", ", _joined(" ", described, facts and f"({facts})"), locator, work.link) + "."


def _chicago_date(work: Reference) -> str:
    """As in "March 5, 2021" or "March 2021"."""
    parts = _month_and_day(work)
    return _joined(", " if len(parts) > 1 else " ", " ".join(parts), year_in_words(work.issued))


def _chicago_journal(work: Reference) -> str:
    numbers = _joined(", ", _joined(" ", _italic(work.journal), work.volume), _after("no. ", work.issue))
    return _joined(" ", numbers, f"({year_in_words(work.issued)})" if work.issued else "")


def _chicago_entry(work: Reference, among: Sequence[Reference]) -> str:
    authors = _first_inverted(work.authors, 6, 3)
    if work.is_web_page:
        return _sentences(authors, _quoted(work.title, "."), work.site, _chicago_date(work), work.link)
    if work.journal:
        return _sentences(authors, f"“{work.title}.”", _joined(": ", _chicago_journal(work), _pages(work)), work.link)
    editors, translators = _series(work.editors), _series(work.translators)
    if work.book_title:
        book = _joined(
            ", ", _italic(work.book_title), _after("edited by ", editors), _after("translated by ", translators)
        )
        described = [_quoted(work.title, "."), year_in_words(work.original_year), f"In {book}"]
    else:
        described = [
            _joined(", ", _joined(" to ", _capitalised(work.contribution), _italic(work.title)), _by_work(work)),
            year_in_words(work.original_year),
            _after("Edited by ", editors),
            _after("Translated by ", translators),
        ]
    return _sentences(
        authors,
        *described,
        _capitalised(_edition(work)),
        _after("Vol. ", work.volume),
        _joined(", ", work.publisher, year_in_words(work.issued)),
        work.link,
    )


def _apa_year(work: Reference, among: Sequence[Reference]) -> str:
    """With a letter, if the same authors have another work of that year."""
    same_year = sorted(
        {other.title for other in (work, *among) if (other.authors, other.issued) == (work.authors, work.issued)}
    )
    letter = ascii_lowercase[same_year.index(work.title) % 26] if len(same_year) > 1 and work.authors else ""
    year = year_in_words(work.issued, "B.C.E.")
    return year + letter if year else _joined("-", "n.d.", letter)


def _apa_citation(work: Reference, place: Place, among: Sequence[Reference], again: bool) -> str:
    who = _families(work.authors, "&") or (_italic(work.short_title) if work.is_web_page else _short_title(work))
    year = _joined("/", year_in_words(work.original_year, "B.C.E."), _apa_year(work, among))
    locator = str(Place(page=place.page) if place.page and not place.within else place).replace("¶", "para.")
    return f"({_joined(', ', who, year, locator)})"


def _apa_entry(work: Reference, among: Sequence[Reference]) -> str:
    def initialled(names: Sequence[Name]) -> str:
        return _series((_joined(" ", name.initials, name.family) for name in names), "&")

    def credited(names: Sequence[Name], role: str) -> str:
        return f"{initialled(names)}, {role}" if names else ""

    written = [_joined(", ", name.family, name.initials, name.suffix) for name in work.authors]
    authors = f"{', '.join(written[:19])}, . . . {written[-1]}" if len(written) > 20 else _series(written, "&", True)
    year = _apa_year(work, among)
    title, book_title = (in_sentence_case(one, work.common_words) for one in (work.title, work.book_title))
    work = replace(work, title=title, book_title=book_title)
    if work.is_web_page:
        year = _joined(", ", year, " ".join(_month_and_day(work)))
        title, source = _italic(work.title), "" if work.site in map(str, work.authors) else work.site
    elif work.journal:
        numbers = _italic(_joined(", ", work.journal, work.volume)) + (f"({work.issue})" if work.issue else "")
        title, source = work.title, _joined(", ", numbers, _pages(work))
    elif work.book_title:
        role, pages = "Eds." if len(work.editors) > 1 else "Ed.", str(Place(page=_pages(work)))
        editors = work.editors and f"{initialled(work.editors)} ({role})"
        numbers = _joined(", ", _capitalised(_edition(work)), _after("Vol. ", work.volume), pages)
        details = _joined("; ", credited(work.translators, "Trans."), numbers)
        book = _joined(", ", editors or "", _joined(" ", _italic(work.book_title), details and f"({details})"))
        title, source = f"{work.title}. In {book}", work.publisher
    else:
        editors = credited(work.editors, "Eds." if len(work.editors) > 1 else "Ed.")
        numbers = _joined(", ", _capitalised(_edition(work)), _after("Vol. ", work.volume))
        details = _joined("; ", editors, credited(work.translators, "Trans."), numbers)
        title, source = _joined(" ", _italic(work.title), details and f"({details})"), work.publisher
    if work.contribution:
        title = f"{_capitalised(work.contribution)}. In {_joined(', ', initialled(work.work_authors), title)}"
    described = _sentences(authors, f"({year})", title, source) if authors else _sentences(title, f"({year})", source)
    original = f"(Original work published {year_in_words(work.year, 'B.C.E.')})" if work.original_year else ""
    return _joined(" ", described, work.link, original)


def _mla_citation(work: Reference, place: Place, among: Sequence[Reference], again: bool) -> str:
    has_others = any(other.authors == work.authors and other.title != work.title for other in among)
    title = _short_title(work)
    who = _joined(", ", _families(work.authors), title if has_others or not work.authors else "")
    locator = _locator(place, "par.")
    return f"({_joined(' ' if locator == place.page else ', ', who, locator)})"


def _mla_entry(work: Reference, among: Sequence[Reference]) -> str:
    authors, year = _first_inverted(work.authors, 2, 1), year_in_words(work.issued)
    if work.is_web_page:
        date = _joined(" ", *reversed(_month_and_day(work, MLA_MONTHS)), year)
        return _sentences(authors, _quoted(work.title, "."), _joined(", ", _italic(work.site), date, work.link))
    if work.journal:
        numbers = _after("vol. ", work.volume), _after("no. ", work.issue), year, str(Place(page=_pages(work)))
        return _sentences(authors, f"“{work.title}.”", _joined(", ", _italic(work.journal), *numbers, work.link))
    contributors = (
        _after("edited by ", _at_most_two(work.editors)),
        _after("translated by ", _at_most_two(work.translators)),
    )
    facts = _joined(", ", *contributors, _edition(work), _after("vol. ", work.volume), work.publisher, year)
    if work.book_title:
        book = _joined(", ", _italic(work.book_title), facts, str(Place(page=_pages(work))), work.link)
        return _sentences(authors, _quoted(work.title, "."), year_in_words(work.original_year), book)
    facts = _joined(", ", facts, work.link)
    if work.contribution:
        return _sentences(
            authors, _capitalised(work.contribution), _joined(", ", _italic(work.title), _by_work(work), facts)
        )
    return _sentences(authors, _italic(work.title), year_in_words(work.original_year), _capitalised(facts))


STYLES = {
    "chicago": Style("Chicago", "Bibliography", True, _chicago_note, _chicago_entry),
    "apa": Style("APA", "References", False, _apa_citation, _apa_entry),
    "mla": Style("MLA", "Works Cited", False, _mla_citation, _mla_entry),
}
DEFAULT_STYLE = "chicago"
