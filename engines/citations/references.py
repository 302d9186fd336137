"""What a bibliography says of a work, read from a text's fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import regex

from engines.text.document import as_texts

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
    "journal": "Journal",
    "volume": "Volume",
    "issue": "Issue",
    "page_range": "Pages",
    "doi": "DOI",
    "url": "Web address",
}
TRANSLATOR_IN_TITLE = regex.compile(r"(?i)\s*[(\[](?:tr|trans|transl|translated by)\b\.? *([^)\]]+)[)\]]\s*$")
TRANSLATED_BY = regex.compile(
    r"(?i:translated(?: from the \w+| into \w+)? by) +(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)+)"
)
PARTICLES = frozenset("van von de der den di da du del della la le ter ten zu bin ibn".split())
SUFFIX = regex.compile(r"(?:Jr|Sr)\.?|I{2,3}")
YEAR = regex.compile(r"(?i)(?P<minus>^[-−])?(?P<digits>\d{1,4})(?P<era>\s*(?:B\.?C\.?(?:E\.?)?|v\. ?Chr|av\. ?J))?")
ORGANISATION = regex.compile(r"(?i)\b(?:of|for|the|press|society|university|institute|organi[sz]ation|committee)\b")


class Name(NamedTuple):
    family: str  # or the whole name of an organisation, or of Plato
    given: str = ""
    suffix: str = ""

    @classmethod
    def of(cls, written: str) -> "Name":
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
    journal: str = ""
    volume: str = ""
    issue: str = ""
    page_range: str = ""
    doi: str = ""
    url: str = ""
    # For words that someone else added to the work: what they are, such as "introduction", and the work's authors.
    contribution: str = ""
    work_authors: tuple[Name, ...] = ()

    @property
    def issued(self) -> int | None:
        return self.edition_year or self.year

    @property
    def original_year(self) -> int | None:
        """If it is another than the edition's."""
        return self.year if self.year != self.issued else None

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

    def text(field: str) -> str:
        return "; ".join(as_texts(metadata.get(field, [])))

    translator, in_title, on_title_page = (
        text("translator"),
        TRANSLATOR_IN_TITLE.search(title),
        TRANSLATED_BY.search(opening),
    )
    if not translator and on_title_page and (not in_title or in_title[1].strip() in on_title_page[1]):
        translator = regex.sub(r"(?<=\w\w)\.$", "", on_title_page[1])
    plain = ("edition", "publisher", "publisher_place", "journal", "volume", "issue", "page_range", "doi", "url")
    return Reference(
        title[: in_title.start()] or title if in_title else title,
        names_in(text("author")),
        names_in(translator or (in_title[1] if in_title else "")),
        names_in(text("editor")),
        year_in(text("year") or text("date")),
        year_in(text("edition_year")),
        **{field: text(field) for field in plain},  # type: ignore[arg-type]
    )


def fields_of(reference: Reference) -> dict[str, str]:
    """The reference as the fields of a text, all of them, some empty."""
    people = {"author": reference.authors, "translator": reference.translators, "editor": reference.editors}
    written = {field: "; ".join(map(_as_typed, names)) for field, names in people.items()}
    return {field: written[field] if field in written else str(getattr(reference, field) or "") for field in FIELDS}


def _as_typed(name: Name) -> str:
    """In the usual order, unless the family name could then not be told."""
    return str(name) if Name.of(str(name)) == name else name.inverted


def names_in(written: str) -> tuple[Name, ...]:
    parts = [written] if ORGANISATION.search(written) and ";" not in written else regex.split(r";| and | & ", written)
    return tuple(Name.of(part.strip()) for part in parts if part.strip(" ,"))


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
