"""JATS, the XML of PubMed Central and most journals. References and peer reviews are not the article's text."""

from collections.abc import Iterator

from engines.readers import flow
from engines.readers.imprint import iso_date, record_of
from engines.readers.markup import Element, attribute, text_at, texts_at
from engines.readers.records import Record
from engines.text.document import Kind

ROLES = flow.roles(
    {
        flow.BLOCK: "p sec list list-item def-item verse-group speech statement boxed-text attrib app ack",
        flow.QUOTATION: "disp-quote",
        flow.LINE: "verse-line",
        flow.BREAK: "break",
        flow.WORD: "term speaker disp-formula",
        # Figures and tables often stand within a paragraph, which they must not cut in two.
        flow.NOTE: "fn fig fig-group table-wrap-foot",
        flow.TABLE: "table",
        flow.ROW: "tr row",
        flow.CELL: "td th entry",
        flow.CAPTION: "caption",
        flow.CODE: "code preformat",
        flow.SKIPPED: "label object-id ref-list graphic media inline-graphic alt-text long-desc permissions tex-math "
        "annotation annotation-xml supplementary-material sec-meta kwd-group",
    }
)
NAME_PARTS = ("given-names", "surname")
NOT_KEYWORDS = ("organism", "abbrev", "jel", "pacs", "msc")


def read_jats(root: Element) -> Iterator[Record]:
    articles = [root] if root.tag == "article" else root.findall("article")
    for row, article in enumerate(articles, 1):
        yield _record(article, row if len(articles) > 1 else None)


def _record(article: Element, row: int | None) -> Record:
    meta = "front/article-meta/"
    # Digests, highlights and teasers have a type.
    abstracts = article.xpath(f"{meta}abstract[not(@abstract-type)]") or article.findall(f"{meta}abstract")
    for wrap in reversed(article.xpath("body//p/table-wrap")):
        after = wrap.makeelement("table-wrap")
        after.extend(wrap)
        wrap.getparent().addnext(after)
    parts = article.xpath("body | back/app-group | floats-group | back/fn-group/fn[not(@fn-type) or @fn-type='other']")
    authors = article.xpath(f"{meta}contrib-group/contrib[@contrib-type='author' or not(@contrib-type)]")
    return record_of(
        flow.flow(abstracts[:1], _role, Kind.ABSTRACT) + flow.flow(parts, _role),
        row=row,
        title=flow.line_of(article.find(f"{meta}title-group/article-title"), _role),
        authors=[_name(author) for author in authors],
        date=max(map(_date, article.findall(f"{meta}pub-date")), key=len, default=""),
        language=attribute(article, "lang"),
        keywords=_keywords(article.findall(f"{meta}kwd-group"), attribute(article, "lang")),
        journal=text_at(article, "front/journal-meta//journal-title"),
        doi=text_at(article, f"{meta}article-id[@pub-id-type='doi']"),
    )


def _role(element: Element) -> flow.Role:
    tag = element.tag
    if tag == "title":
        outer = [ancestor.tag for ancestor in element.iterancestors()]
        if outer[0] == "abstract":
            return flow.SKIPPED
        if outer[0] not in ("sec", "app") or "abstract" in outer:
            return flow.BLOCK
        return flow.heading(outer.count("sec") + outer.count("app"))
    if tag == "xref" and element.get("ref-type") in ("fn", "table-fn"):
        return flow.SKIPPED
    if tag == "p" and len(element) and element[0].text == "DOI:":
        return flow.SKIPPED
    return ROLES.get(tag, flow.INLINE)


def _name(author: Element) -> str:
    name = " ".join(filter(None, (text_at(author, f"(name | */name | string-name)/{part}") for part in NAME_PARTS)))
    group = author.find("collab")
    return name or text_at(author, "string-name") or (group is not None and group.text) or ""


def _date(date: Element) -> str:
    return iso_date("-".join(text_at(date, part) for part in ("year", "month", "day")))


def _keywords(groups: list[Element], language: str) -> list[str]:
    """The authors' own, in the article's language."""
    kinds = {group: group.get("kwd-group-type", "").lower() for group in groups}
    groups = [group for group in groups if "author" in kinds[group]] or [
        group for group in groups if not any(word in kinds[group] for word in NOT_KEYWORDS)
    ]
    groups = [group for group in groups if attribute(group, "lang") in ("", language)] or groups[:1]
    return [keyword for group in groups for keyword in texts_at(group, ".//kwd")]
