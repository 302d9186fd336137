"""TEI, P4 and P5: one text, or a corpus of them."""

from collections.abc import Iterator

from engines.readers import flow
from engines.readers.imprint import record_of
from engines.readers.markup import Element, attribute, text_at, text_in, texts_at
from engines.readers.records import Record
from engines.text.document import Kind

ROLES = flow.roles(
    {
        flow.BLOCK: "p ab div div1 div2 div3 div4 div5 div6 div7 lg item list sp u opener closer salute signed byline "
        "dateline trailer argument titlePage titlePart docTitle docImprint castItem front body back text postscript",
        flow.QUOTATION: "epigraph",
        flow.CAPTION: "figure",
        flow.LINE: "l speaker addrLine",
        flow.NOTE: "note",
        flow.TABLE: "table",
        flow.ROW: "row",
        flow.CELL: "cell",
        flow.WORD: "lb cb gap space",
        flow.SKIPPED: "teiHeader fw del figDesc desc rdg rdgGrp index listBibl interp interpGrp binaryObject",
    }
)
# Of the readings in a <choice>, the edited one.
UNEDITED = frozenset({"sic", "orig", "abbr"})
BLOCK_CONTENT = frozenset({"p", "l", "lg"})
HEADER = "teiHeader/fileDesc/"


def read_tei(root: Element) -> Iterator[Record]:
    texts = [element for element in root.iter("TEI", "TEI.2") if element.find("text") is not None] or [root]
    for row, text in enumerate(texts, 1):
        yield _record(text, row if len(texts) > 1 else None)


def _record(tei: Element, row: int | None) -> Record:
    _space_tokens(tei)
    titles = tei.xpath(f"{HEADER}titleStmt/title[@type='main' or @level='a']") or tei.xpath(f"{HEADER}titleStmt/title")
    authors = tei.xpath(f"{HEADER}titleStmt/author") or tei.xpath(f"{HEADER}sourceDesc/biblStruct/analytic/author")
    keywords = "teiHeader/profileDesc/textClass/keywords"
    abstract = flow.flow(tei.xpath("teiHeader/profileDesc/abstract"), _role, Kind.ABSTRACT)
    return record_of(
        abstract + flow.flow(tei.findall("text"), _role),
        row=row,
        title=flow.line_of(titles[0], _role) if titles else "",
        authors=[_name(author) for author in authors],
        date=_date(tei),
        language=attribute(tei.find("text"), "lang") or attribute(tei.find("teiHeader//langUsage/language"), "ident"),
        likely_language=attribute(tei, "lang"),
        keywords=texts_at(tei, f"{keywords}//term | {keywords}//item") or text_at(tei, keywords),
    )


def _role(element: Element) -> flow.Role:
    tag, parent = element.tag, element.getparent()
    if tag in ("lb", "pb", "cb") and element.get("break") == "no":
        return flow.JOINT
    if tag == "head":
        if parent.tag in ("figure", "table", "list"):
            return flow.CAPTION
        return flow.heading(sum(outer.tag.startswith("div") for outer in element.iterancestors()))
    if tag in ("quote", "q", "cit"):
        stands_alone = parent.tag.startswith(("div", "body")) or any(inner.tag in BLOCK_CONTENT for inner in element)
        return flow.QUOTATION if stands_alone else flow.INLINE
    if tag == "div" and (role := {"abstract": flow.ABSTRACT, "contents": flow.SKIPPED}.get(element.get("type"))):
        return role
    if tag in UNEDITED and parent.tag == "choice" and any(other.tag not in UNEDITED for other in parent):
        return flow.SKIPPED
    if tag == "ref" and element.get("type") in ("foot", "noteAnchor"):
        return flow.SKIPPED
    return ROLES.get(tag, flow.INLINE)


def _space_tokens(tei: Element) -> None:
    """White space that only lays out the XML: within a choice, and between the tokens of an annotated text."""
    for choice in tei.iter("choice", "app", "subst"):
        choice.text = None
        for reading in choice:
            reading.tail = None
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
    """That of the work, before that of the edition or the file."""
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
