"""The title, author and year that a book's first lines give, for a file that has no fields of its own."""

from pathlib import PurePosixPath

import regex

from engines.citations.capitals import in_title_case
from engines.citations.references import Reference, reference_of
from engines.text.document import Document

TITLE_PAGE = 3_000  # characters
OPENING_LINES, LONGEST_TITLE = 8, 120
NAME = r"\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|de|van|von|der|la|le|du|di)){0,4}"
# Only capitals tell a title before "by" from a sentence that happens to end in a name.
BYLINE = regex.compile(rf"(?:(?P<title>[^\p{{Ll}}]+?),? )?(?:by|By|BY) (?P<name>{NAME})")
OTHER_HAND = regex.compile(
    r"(?i)\b(?:translated|edited|illustrated|introduction|preface|printed|published|produced|prepared|notes)\W*$"
)
YEAR = regex.compile(r"(1[4-9]\d\d|20\d\d)\.?")


def printed_reference(document: Document) -> Reference:
    """The document's reference, with what its title page adds to its fields."""
    printed = title_page_fields(document)
    title, fields = printed.get("title", document.title), {**document.metadata, **printed}
    return reference_of(title, fields, document.text[:TITLE_PAGE])


def title_page_fields(document: Document) -> dict[str, str]:
    """Only those that the document lacks. A title that is just its file's name counts as lacking."""
    opening = regex.sub(r"(?im)^(by)\s*\n\s*", r"\1 ", document.text[:TITLE_PAGE])
    lines = [line for line in map(str.strip, opening.splitlines()) if line and not line.startswith("(")][:OPENING_LINES]
    bylines = ((number, found) for number, line in enumerate(lines) if (found := BYLINE.fullmatch(line)))
    number, byline = next(bylines, (0, None))
    title = (byline and byline["title"]) or (lines[number - 1] if number else "")
    if not byline or not title or len(title) > LONGEST_TITLE or OTHER_HAND.search(title):
        return {}
    name = regex.sub(r"(?<=\w\w)\.$", "", byline["name"])
    years = [found[1] for line in lines[max(0, number - 2) : number + 2] if (found := YEAR.fullmatch(line))]
    fields = {}
    if not document.metadata.get("author"):
        fields["author"] = name.title() if name.isupper() else name
    if document.title == PurePosixPath(document.id).stem and not YEAR.fullmatch(title):
        fields["title"] = in_title_case(title.rstrip(".,")) if title.isupper() else title.rstrip(".,")
    if years and not (document.metadata.get("year") or document.metadata.get("date")):
        fields["year"] = years[0]
    return fields
