"""What a bibliography says of a work, read from a text's fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from engines.text.document import as_texts, one_line
from engines.text.ordering import quantity

# The fields of a text that make its reference, as the user reads them. `year` is the work's own, so that the works
# of a shelf fall into their periods whatever their editions.
FIELDS = {
    "author": "Author",
    "title": "Title",
    "year": "First published",
    "translator": "Translator",
    "editor": "Editor",
    "edition": "Edition",
    "edition_year": "Year of this edition",
    "publisher": "Publisher",
    "publisher_place": "Publisher's place",
    "book_title": "In the book",
    "journal": "In the journal",
    "volume": "Volume",
    "issue": "Issue",
    "page_range": "Pages",
    "doi": "DOI",
    "url": "Web address",
    "site": "Website",
    "date": "Date",
}
PEOPLE, YEARS = ("author", "translator", "editor"), ("year", "edition_year")
TRANSLATOR_IN_TITLE = regex.compile(r"(?i)\s*[(\[](?:tr|trans|transl|translated by)\b\.? *([^)\]]+)[)\]]\s*$")
# A line of a title page, and not a sentence about some other book.
TRANSLATED_BY = regex.compile(
    r"(?m)^\W*(?i:translated(?: from the \w+| into \w+)?\s+by)\s+(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)+)"
)
NO_TRANSLATOR = "none"  # as a field's value, it overrules the title and the title page
PARTICLES = frozenset("van von de der den di da du del della la le ter ten zu bin ibn".split())
# A library's catalogue adds "1608-1674" or "[pseud.]" to a name.
CATALOGUE_REMARKS = regex.compile(r"\s*(?:\[[^\]]*\]|\(\W*\d[^)]*\)\.?|,\s*(?:[bdc]a?\. |fl\. )?\d{3,4}\b.*)")
SUFFIX = regex.compile(r"(?:Jr|Sr)\.?|I{2,3}")
YEAR = regex.compile(r"(?i)(?P<minus>^[-−])?(?P<digits>\d{1,4})(?P<era>\s*(?:B\.?C\.?(?:E\.?)?|v\. ?Chr|av\. ?J))?")
ORGANISATION = regex.compile(r"(?i)\b(?:of|for|the|press|society|university|institute|organi[sz]ation|committee)\b")


class Name(NamedTuple):
    family: str  # or the whole name of an organisation, or of Plato
    given: str = ""
    suffix: str = ""

    @classmethod
    def of(cls, written: str) -> "Name":
        written = (
            regex.sub(r"(?<=\p{Ll}{3})\.$", "", CATALOGUE_REMARKS.sub("", one_line(written)).strip(" ,")) or written
        )
        first_part, *others = [part.strip() for part in written.split(",")]
        suffix = "".join(part for part in others if SUFFIX.fullmatch(part))
        parts = [first_part, *(part for part in others if part and part != suffix)]
        if len(parts) > 1:
            return cls(parts[0], " ".join(parts[1:]), suffix)
        words = parts[0].split()
        if len(words) > 2 and SUFFIX.fullmatch(words[-1]):
            suffix = words.pop()
        if len(words) < 2 or ORGANISATION.search(written):
            return cls(parts[0])
        first = next((place for place, word in enumerate(words[1:], 1) if word in PARTICLES), len(words) - 1)
        return cls(" ".join(words[first:]), " ".join(words[:first]), suffix)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.given, self.family, self.suffix)))

    @property
    def inverted(self) -> str:
        return ", ".join(filter(None, self))

    @property
    def initials(self) -> str:
        """ "J. S." for "John Stuart", and "J.-J." for "Jean-Jacques"."""
        names = regex.findall(r"\p{Lu}[^\s.]*(?:\.?-\p{L}[^\s.]*)?", self.given)
        return " ".join("-".join(part[0] + "." for part in name.split("-") if part) for name in names)


@dataclass(frozen=True)
class Reference:
    title: str
    authors: tuple[Name, ...] = ()
    translators: tuple[Name, ...] = ()
    editors: tuple[Name, ...] = ()
    year: int | None = None  # negative before the common era
    edition_year: int | None = None
    edition: str = ""
    publisher: str = ""
    publisher_place: str = ""
    book_title: str = ""  # of the book in which it is a chapter
    journal: str = ""
    volume: str = ""
    issue: str = ""
    page_range: str = ""
    doi: str = ""
    url: str = ""
    site: str = ""
    date: str = ""  # as it was written. Only a web page is cited with its month and day
    # For words that someone else added to the work: what they are, such as "introduction", and the work's authors.
    contribution: str = ""
    work_authors: tuple[Name, ...] = ()
    # The words of the title that are known to be no names, and so lose their capital in APA.
    common_words: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def issued(self) -> int | None:
        return self.edition_year or self.year

    @property
    def original_year(self) -> int | None:
        """If it is another than the edition's."""
        return self.year if self.year != self.issued else None

    @property
    def month_and_day(self) -> tuple[int, ...]:
        """As far as they are known. Empty if the date is of another year, such as that of an old book's upload."""
        year, *rest = quantity(self.date) or (None,)
        return tuple(map(int, rest)) if year == self.issued and rest and 1 <= rest[0] <= 12 else ()

    @property
    def is_web_page(self) -> bool:
        """A book can have a web address too, but it has no site and is dated only by its year."""
        is_printed = self.publisher or self.journal or self.book_title
        return bool(self.url and not is_printed and (self.site or self.month_and_day))

    @property
    def is_part(self) -> bool:
        """Of a journal, a book or a website, so that its title stands in quotation marks."""
        return bool(self.journal or self.book_title or self.is_web_page)

    @property
    def short_title(self) -> str:
        main = regex.split(r"[:;]|, or\b| \(", self.title)[0].strip()
        return regex.sub(r"^(?:The|An?) (?=\S)", "", main) or self.title

    @property
    def link(self) -> str:
        return (
            "https://doi.org/" + regex.sub(r"(?i)^(?:https?://[^/]+/|doi:\s*)", "", self.doi) if self.doi else self.url
        )


def reference_of(title: str, metadata: Mapping[str, Any], opening: str = "") -> Reference:
    """`opening` is the start of the text, whose title page may name the translator."""

    def text(name: str) -> str:
        return "; ".join(as_texts(metadata.get(name, [])))

    in_title, on_title_page = TRANSLATOR_IN_TITLE.search(title), TRANSLATED_BY.search(opening)
    translator = in_title[1].strip() if in_title else ""
    if on_title_page and translator in on_title_page[1]:
        translator = regex.sub(r"(?<=\w\w)\.$", "", on_title_page[1])
    translator = text("translator") or translator
    if in_title:
        title = title[: in_title.start()] or title
    plain: dict[str, Any] = {name: text(name) for name in FIELDS if name not in ("title", *PEOPLE, *YEARS)}
    return Reference(
        regex.sub(r"(?<=\p{Ll}{4})\.$", "", title),
        names_in(text("author")),
        names_in("" if translator.casefold() == NO_TRANSLATOR else translator),
        names_in(text("editor")),
        year_in(text("year") or text("date")),
        year_in(text("edition_year")),
        **plain,
    )


def fields_of(reference: Reference) -> dict[str, str]:
    """The reference as the fields of a text, all of them, some empty."""
    people = {"author": reference.authors, "translator": reference.translators, "editor": reference.editors}
    written = {role: "; ".join(map(_as_typed, names)) for role, names in people.items()}
    return {name: written[name] if name in written else str(getattr(reference, name) or "") for name in FIELDS}


def _as_typed(name: Name) -> str:
    """In the usual order, unless the family name could then not be told."""
    return str(name) if Name.of(str(name)) == name else name.inverted


def names_in(written: str) -> tuple[Name, ...]:
    parts = [written] if ORGANISATION.search(written) and ";" not in written else regex.split(r";| and | & ", written)
    return tuple(Name.of(name.strip()) for part in parts for name in _apart(part) if name.strip(" ,"))


def _apart(written: str) -> list[str]:
    """Commas part whole names, as in "Ann Lee, Bo Chen, Al Roy", but not "Lee, Ann" or "Stuart Mill, John"."""
    parts = [part.strip() for part in CATALOGUE_REMARKS.sub("", written).split(",") if part.strip()]
    are_whole = all(
        " " in part and not part.endswith(".") and part.split()[0].lower() not in PARTICLES for part in parts
    )
    return parts if parts and are_whole and not ORGANISATION.search(written) else [written]


def year_in(written: str) -> int | None:
    """Of "1651", "c. 375 BC", "-375" or "12 April 1651"."""
    found = max(YEAR.finditer(written.strip()), key=lambda year: len(year["digits"]), default=None)
    if not found:
        return None
    return -int(found["digits"]) if found["minus"] or found["era"] else int(found["digits"])


def year_in_words(year: int | None, era: str = "BCE") -> str:
    if year is None:
        return ""
    return f"{-year} {era}" if year < 0 else str(year)
