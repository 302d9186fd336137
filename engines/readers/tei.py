"""TEI, P4 and P5: one text, or a corpus of them."""

import re
from collections.abc import Iterator
from functools import cache, partial

from engines.readers import flow
from engines.readers.hyphens import LineJoiner
from engines.readers.imprint import known_language, record_of
from engines.readers.markup import Element, attribute, text_at, text_in, texts_at
from engines.readers.records import Record
from engines.text.document import PAGE, Kind

ROLES = flow.roles(
    {
        flow.BLOCK: "p ab div div1 div2 div3 div4 div5 div6 div7 lg item list opener closer salute signed byline "
        "person entry entryFree sense dateline trailer argument "
        "titlePage titlePart docTitle docImprint castItem front body back text postscript",
        flow.QUOTATION: "epigraph",
        flow.CAPTION: "figure",
        flow.LINE: "l addrLine",
        flow.NOTE: "note stage",
        flow.TABLE: "table",
        flow.ROW: "row",
        flow.CELL: "cell",
        flow.WORD: "gap space pause vocal kinesic incident label roleDesc docAuthor docDate",
        flow.LINE_END: "lb cb",
        flow.PAGE_END: "pb",
        flow.MARK: "fw ptr milestone",
        flow.SKIPPED: "teiHeader del figDesc desc speaker wit witDetail index listBibl interp interpGrp "
        "binaryObject am metamark surplus rt fs spanGrp linkGrp",
    }
)
# Of the readings in a <choice>, the edited one.
UNEDITED = frozenset({"sic", "orig", "abbr"})
BLOCK_CONTENT = frozenset({"p", "l", "lg"})
# No word is made of two of these, though no space stands between them.
WHOLE_WORDS = (
    *("forename", "surname", "roleName", "genName", "addName", "nameLink", "persName", "placeName", "orgName", "name"),
    *("date", "quote", "bibl", "author", "title", "form", "orth", "gramGrp", "def"),
)
NOTE_SIGN = re.compile(r"[\[(]?(?:\d{1,4}|[*†‡]+)[\])]?")
HEADER = "teiHeader/fileDesc/"
# TEI leaves the names of looks to each project. These are the ones in use.
ITALIC = re.compile(r"(?i)ital|kursiv|cursiv|(?<![\w-])(?:i|it|em)(?![\w-])")
RAISED = re.compile(r"(?i)\bsup(?:er(?:script)?)?\b")
UNCITED = frozenset({"edition", "translation", "commentary", "card", "tale", "textpart", "speaker", "absent"})
ITALIC_UNLESS_SAID = frozenset({"hi", "emph", "foreign", "title"})


def read_tei(root: Element) -> Iterator[Record]:
    texts = [element for element in root.iter("TEI", "TEI.2") if element.find("text") is not None] or [root]
    for row, text in enumerate(texts, 1):
        yield _record(text, row if len(texts) > 1 else None)


def _record(tei: Element, row: int | None) -> Record:
    _space_tokens(tei)
    titles = tei.xpath(f"{HEADER}titleStmt/title[@type='main' or @level='a']") or tei.xpath(f"{HEADER}titleStmt/title")
    authors = tei.xpath(f"{HEADER}titleStmt/author") or tei.xpath(f"{HEADER}sourceDesc/biblStruct/analytic/author")
    keywords = "teiHeader/profileDesc/textClass/keywords"
    abstract = flow.flow(tei.xpath("teiHeader/profileDesc/abstract"), partial(_styled_role, {}, {}), Kind.ABSTRACT)

    @cache
    def joiner() -> LineJoiner:
        return LineJoiner(text.strip() for text in tei.xpath("text//text()") if text.strip())

    def hyphenation(line: str, following: str) -> str:
        return joiner().hyphenation(line, following)

    role = partial(_styled_role, _renditions(tei), _cast(tei))
    return record_of(
        abstract + flow.flow(tei.findall("text"), role, hyphenation=hyphenation),
        row=row,
        title=flow.line_of(titles[0], _role) if titles else "",
        subtitle=text_at(tei, f"{HEADER}titleStmt/title[@type='sub']"),
        authors=[_name(author) for author in authors],
        date=_date(tei),
        language=_language(tei),
        likely_language=attribute(tei, "lang"),
        keywords=texts_at(tei, f"{keywords}//term | {keywords}//item") or text_at(tei, keywords),
    )


def _language(tei: Element) -> str:
    listed = tei.findall("teiHeader//langUsage/language")
    by_usage = sorted(listed, key=lambda entry: -int(usage) if (usage := entry.get("usage", "")).isdecimal() else 0)
    said = [attribute(tei.find("text"), "lang"), *(attribute(entry, "ident") for entry in by_usage)]
    return next(filter(None, map(known_language, said)), "")


def _renditions(tei: Element) -> dict[str, str]:
    return {f"#{attribute(look, 'id')}": text_in(look) for look in tei.xpath("teiHeader//rendition")}


def _cast(tei: Element) -> dict[str, str]:
    """Each speaker's name by the pointer to them."""
    people = tei.xpath("teiHeader//person | teiHeader//personGrp | text//role")
    return {attribute(one, "id"): text_at(one, "persName", "name", "self::role") for one in people}


def _styled_role(renditions: dict[str, str], cast: dict[str, str], element: Element) -> flow.Role:
    if element.tag in ("sp", "u"):
        pointers = [pointer.removeprefix("#") for pointer in element.get("who", "").split()]
        named = ", ".join(cast.get(pointer, "") for pointer in pointers).strip(", ")
        printed = flow.line_of(element.find("speaker"), _role).rstrip(".: ")
        return flow.BLOCK._replace(speaker=named or printed or ", ".join(pointers))
    role = _role(element)
    if milestone := _milestone(element):
        return role._replace(milestone=milestone)
    pointed = (renditions.get(pointer, pointer) for pointer in element.get("rendition", "").split())
    look = " ".join([element.get("rend", ""), element.get("style", ""), *pointed]).strip()
    if role == flow.INLINE and RAISED.search(look):
        return flow.RAISED
    if ITALIC.search(look) or (not look and element.tag in ITALIC_UNLESS_SAID):
        return role._replace(italic=True)
    return role


def _milestone(element: Element) -> tuple[str, str] | None:
    """A numbered page break or milestone, or a numbered division that has no heading to say so."""
    if not (label := element.get("n", "").strip()):
        return None
    if element.tag == "pb":
        return PAGE, label
    if element.tag == "milestone":
        unit = element.get("unit", "section").lower()
    elif element.tag.startswith("div") and element.find("head") is None:
        unit = (element.get("subtype") or element.get("type", "")).lower()
    else:
        return None
    # The pages of a standard edition are not those of this one.
    unit = "standard page" if unit == PAGE and element.get("resp", element.get("ed")) else unit
    return (unit, label) if unit and unit not in UNCITED else None


def _is_passed_over(reading: Element) -> bool:
    """Of the readings of an <app> or a <choice> one is taken: the editor's, or else the first."""
    parent = reading.getparent()
    if parent.tag == "choice":
        return reading is not next((other for other in parent if other.tag not in UNEDITED), parent[0])
    if (app := next(reading.iterancestors("app"), None)) is None:
        return bool(reading.tag == "rdg")
    readings = app.xpath("lem | rdgGrp/lem") or app.xpath("rdg | rdgGrp/rdg")
    # Where the first witness leaves the words out, the next one gives them.
    return reading is not next((one for one in readings if one.tag == "lem" or text_in(one)), None)


def _role(element: Element) -> flow.Role:
    tag, parent = element.tag, element.getparent()
    if tag in ("lb", "pb", "cb", "milestone") and _is_within_word(element):
        return flow.JOINT
    if tag == "figure" and parent.tag in ("p", "l", "s"):  # which it must not cut in two
        return flow.NOTE
    if tag == "head":
        if parent.tag in ("figure", "table", "list"):
            return flow.CAPTION
        return flow.heading(sum(outer.tag.startswith("div") for outer in element.iterancestors()))
    if tag in ("quote", "q", "cit"):
        stands_alone = parent.tag.startswith(("div", "body")) or any(inner.tag in BLOCK_CONTENT for inner in element)
        return flow.QUOTATION if stands_alone else flow.INLINE
    if tag == "div" and (role := {"abstract": flow.ABSTRACT, "contents": flow.SKIPPED}.get(element.get("type"))):
        return role
    if (tag in ("lem", "rdg") or parent.tag == "choice") and _is_passed_over(element):
        return flow.SKIPPED
    if tag == "ref" and _is_note_mark(element):
        return flow.MARK
    return ROLES.get(tag, flow.INLINE)


def _is_within_word(boundary: Element) -> bool:
    """Before TEI had `break`, each project said so in its own way."""
    said = f"{boundary.get('type', '')} {boundary.get('rend', '')}".lower().split()
    return boundary.get("break") == "no" or not {"inword", "worddiv", "hyphen", "hyphenated", "shy"}.isdisjoint(said)


def _is_note_mark(reference: Element) -> bool:
    if reference.get("type") in ("foot", "noteAnchor"):
        return True
    previous = reference.getprevious()
    before = (reference.getparent().text if previous is None else previous.tail or text_in(previous)) or " "
    is_attached = not (before[-1].isspace() or before[-1] in "([§")
    is_to_note = "note" in reference.get("type", "") or (is_attached and reference.get("target", "").startswith("#"))
    return is_to_note and bool(NOTE_SIGN.fullmatch(text_in(reference)))


def _space_tokens(tei: Element) -> None:
    """White space that only lays out the XML: within a choice, and between the tokens of an annotated text."""
    for choice in tei.iter("choice", "app", "rdgGrp", "subst"):
        choice.text = None
        for reading in choice:
            reading.tail = None
    for part in tei.iter(*WHOLE_WORDS, "seg"):
        if not part.tail and (following := part.getnext()) is not None:
            # A segment may be a syllable.
            is_apart = text_in(part).endswith(tuple(".,;:!?")) if part.tag == "seg" else following.tag in WHOLE_WORDS
            part.tail = " " if is_apart else None
    for token in tei.iter("w", "pc", "s"):
        following = token.getnext()
        if following is not None and not (token.tail or "").strip():
            if token.get("join") in ("right", "both") or following.get("join") in ("left", "both"):
                token.tail = None
            elif following.tag == token.tag != "pc":
                token.tail = " "


def _name(author: Element) -> str:
    parts = texts_at(author, "(.//forename | .//nameLink)") + texts_at(author, ".//surname")
    return " ".join(parts) or text_at(author, "persName", "name") or text_in(author)


def _date(tei: Element) -> str:
    """The date of the work if it is given, else that of the edition or the file."""
    for path in (
        "teiHeader/profileDesc/creation//date",
        f"{HEADER}sourceDesc//*[@type='firstEdition']//date",
        f"{HEADER}sourceDesc//date",
        f"{HEADER}publicationStmt//date",
    ):
        for date in tei.xpath(path):
            if written := date.get("when") or text_in(date):
                return str(written)
    return ""
