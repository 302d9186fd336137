"""JATS, the XML of PubMed Central and most journals. References and peer reviews are not the article's text."""

import re
from collections.abc import Iterator

from engines.readers import flow
from engines.readers.imprint import full_title, iso_date, record_of
from engines.readers.markup import Element, attribute, text_at, text_in, texts_at
from engines.readers.records import Record
from engines.text.document import Kind

ROLES = flow.roles(
    {
        flow.BLOCK: "p sec list list-item def-item verse-group statement boxed-text attrib app ack",
        flow.QUOTATION: "disp-quote",
        flow.LINE: "verse-line",
        flow.BREAK: "break",
        flow.ITALIC: "italic",
        flow.INLINE._replace(italic=False): "roman",
        flow.RAISED: "sup",
        flow.WORD: "term disp-formula",
        # Figures and tables often stand within a paragraph, which they must not cut in two.
        flow.NOTE: "fn fig fig-group table-wrap-foot",
        flow.TABLE: "table",
        flow.ROW: "tr row",
        flow.CELL: "td th entry",
        flow.CAPTION: "caption",
        flow.CODE: "code preformat",
        flow.SKIPPED: "label object-id ref-list graphic media inline-graphic alt-text long-desc permissions tex-math "
        "annotation annotation-xml supplementary-material sec-meta kwd-group index-term rt rp speaker",
    }
)
TITLES = ("article-title", "subtitle")
NAME_PARTS = ("given-names", "surname")
NOT_KEYWORDS = ("organism", "abbrev", "jel", "pacs", "msc")
CITATION_NUMBER = re.compile(r"(?:\d[a-z]?|[\s,;–—-])+")
RAISED_CITATIONS = re.compile(rf"[\[(]?{CITATION_NUMBER.pattern}[\])]?")
BETWEEN_CITATIONS = re.compile(r"[\s,;–—-]*")
# Dates in an article's life that are not that of its publication.
NOT_PUBLICATION = re.compile(r"release|manuscript|nihms|submitted|received|accepted|correct|retract|update|preprint")


def read_jats(root: Element) -> Iterator[Record]:
    articles = [root] if root.tag == "article" else root.findall("article")
    for row, article in enumerate(articles, 1):
        yield _record(article, row if len(articles) > 1 else None)


def _record(article: Element, row: int | None) -> Record:
    meta = "front/article-meta/"
    # Digests, highlights and teasers have a type.
    abstracts = article.xpath(f"{meta}abstract[not(@abstract-type)]") or article.findall(f"{meta}abstract")
    abstracts, groups = _in_language_of(article, abstracts), article.findall(f"{meta}title-group")
    for wrap in reversed(article.xpath("body//p/table-wrap")):
        after = wrap.makeelement("table-wrap")
        after.extend(wrap)
        wrap.getparent().addnext(after)
    _mark_citations(article)
    titles = [flow.line_of(group.find(tag), _role) for group in _in_language_of(article, groups) for tag in TITLES]
    parts = article.xpath("body | back/app-group | floats-group | back/fn-group/fn[not(@fn-type) or @fn-type='other']")
    authors = article.xpath(f"{meta}contrib-group/contrib[@contrib-type='author' or not(@contrib-type)]")
    return record_of(
        flow.flow(abstracts, _role, Kind.ABSTRACT) + flow.flow(parts, _role),
        row=row,
        title=full_title(*titles) if titles else "",
        authors=[_name(author) for author in authors],
        date=_published(article.findall(f"{meta}pub-date")),
        language=attribute(article, "lang"),
        keywords=_keywords(article.findall(f"{meta}kwd-group"), attribute(article, "lang")),
        journal=text_at(article, "front/journal-meta//journal-title"),
        doi=text_at(article, f"{meta}article-id[@pub-id-type='doi']"),
    )


def _in_language_of(article: Element, versions: list[Element]) -> list[Element]:
    """At most one: a title or an abstract may come in several languages."""
    own = [version for version in versions if attribute(version, "lang") in ("", attribute(article, "lang"))]
    return (own or versions)[:1]


def _mark_citations(article: Element) -> None:
    """A number that is raised, or stands hard by a word, is a mark like a footnote's. "[1]" and "ref. 1" are text."""
    for raised in article.xpath(".//sup[xref[@ref-type='bibr']]"):
        if RAISED_CITATIONS.fullmatch(text_in(raised)):  # with its brackets
            raised.tag = "xref"
            raised.set("ref-type", "fn")
    for comma in article.xpath(".//xref/following-sibling::*[1][self::sup][following-sibling::*[1][self::xref]]"):
        if BETWEEN_CITATIONS.fullmatch(text_in(comma)) and not comma.tail:
            comma.text = None
    for citation in article.xpath(".//xref[@ref-type='bibr' or not(@ref-type)]"):
        if not CITATION_NUMBER.fullmatch(text_in(citation)):
            continue
        parent, previous = citation.getparent(), citation.getprevious()
        before = (parent.text if previous is None else previous.tail or text_in(previous)) or " "
        if previous is not None and previous.tag == "xref" and BETWEEN_CITATIONS.fullmatch(previous.tail or ""):
            if previous.get("ref-type") == "fn":
                citation.set("ref-type", "fn")
                previous.tail = None
        elif citation.find("sup") is not None or not (before[-1].isspace() or before[-1] in "[("):
            citation.set("ref-type", "fn")


def _role(element: Element) -> flow.Role:
    tag = element.tag
    if tag == "title":
        outer = [ancestor.tag for ancestor in element.iterancestors()]
        if outer[0] == "abstract":
            return flow.SKIPPED
        if outer[0] not in ("sec", "app") or "abstract" in outer:
            return flow.BLOCK
        return flow.heading(outer.count("sec") + outer.count("app"))
    if tag == "xref" and element.get("ref-type") in ("fn", "table-fn", "aff", "author-notes", "corresp"):
        return flow.MARK
    if tag == "speech":
        return flow.BLOCK._replace(speaker=text_at(element, "speaker").rstrip(".: "))
    if tag == "def" and element.getparent().tag == "abbrev":  # which is shown only on request
        return flow.SKIPPED
    if tag == "p" and len(element) and element[0].text == "DOI:":
        return flow.SKIPPED
    return ROLES.get(tag, flow.INLINE)


def _name(author: Element) -> str:
    forms = "(name | name-alternatives/name | string-name)[1]"
    name = " ".join(filter(None, (text_at(author, f"{forms}/{part}") for part in NAME_PARTS)))
    group = author.find("collab")
    return name or text_at(author, "string-name") or (group is not None and group.text) or ""


def _published(dates: list[Element]) -> str:
    """The fullest date of publication. That of the release to an archive may be years later."""
    own = [date for date in dates if not NOT_PUBLICATION.search(date.get("pub-type", "") + date.get("date-type", ""))]
    return max(map(_date, own or dates), key=len, default="")


def _date(date: Element) -> str:
    parts = "-".join(text_at(date, part) for part in ("year", "month", "day"))
    return iso_date(parts) or iso_date(date.get("iso-8601-date") or text_in(date))


def _keywords(groups: list[Element], language: str) -> list[str]:
    """The authors' own, in the article's language."""
    kinds = {group: group.get("kwd-group-type", "").lower() for group in groups}
    groups = [group for group in groups if "author" in kinds[group]] or [
        group for group in groups if not any(word in kinds[group] for word in NOT_KEYWORDS)
    ]
    groups = [group for group in groups if attribute(group, "lang") in ("", language)] or groups[:1]
    return [keyword for group in groups for keyword in texts_at(group, ".//kwd | .//compound-kwd-part[last()]")]
