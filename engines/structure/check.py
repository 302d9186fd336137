"""One paper: where its keywords stand, and whether they follow the journal's rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engines.keywords.house_style import HouseStyle
from engines.keywords.outline.elements import KeywordPlaces, Paper, Part, part_of
from engines.keywords.outline.places import keyword_places
from engines.keywords.tagsets.duplicates import nearly
from engines.keywords.tagsets.tagset import Tagset
from engines.progress import Progress
from engines.structure.results import OutlineEntry, PaperCheck, Remark, Ruling
from engines.structure.rules import FROM_VOCABULARY, NOT_IN_TITLE, Rules
from engines.structure.stock_words import is_stock
from engines.text.document import Block, Document, Kind

IN_TITLE = Remark("in the title", "It stands in the title. Please choose another.", True)
NOT_LISTED = Remark("not in the vocabulary", "It is not in the journal's vocabulary. Please replace it.", True)
TOO_GENERAL = Remark("very general", "Almost any paper could have it. A narrower term would help readers find yours.")
NOWHERE = Remark("nowhere in the paper", "The paper never uses it. Is it the term that you meant?")


def vocabulary_of(tagset: Tagset) -> Tagset:
    """Only the terms of the lists. A keyword does not become a term by being used."""
    listed = {key: tag for key, tag in tagset.tags.items() if tagset.has_lists and tag.is_member and not tag.is_blocked}
    return replace(tagset, tags=listed, keywords={})


def places_of(paper: Paper, progress: Progress) -> list[KeywordPlaces]:
    return keyword_places(paper)


def check_paper(paper: Paper, rules: Rules, vocabulary: Tagset, progress: Progress) -> PaperCheck:
    document, places = paper.document, keyword_places(paper)
    outline = [_entry(document, block, places) for block in document.blocks if block.kind in (Kind.TITLE, Kind.HEADING)]
    if abstract := [block for block in document.blocks if block.kind == Kind.ABSTRACT]:
        whole = abstract[0]._replace(end=abstract[-1].end)
        outline.append(_entry(document, whole, places)._replace(text="(Abstract)"))
    parts = frozenset(filter(None, (part_of(block.kind) for block in document.blocks)))
    rules = replace(rules, from_vocabulary=rules.from_vocabulary and bool(vocabulary.tags))
    terms = _terms([found.keyword for found in places], vocabulary, document.language) if rules.from_vocabulary else {}
    remarks = {found.keyword: list(_remarks(found, rules, terms.get(found.keyword), document)) for found in places}
    return PaperCheck(
        places,
        sorted(outline, key=lambda entry: entry.span),
        parts,
        remarks,
        {keyword: term for keyword, term in terms.items() if term.casefold() != keyword.casefold()},
        list(_rulings(rules, remarks)),
    )


def _terms(keywords: Sequence[str], vocabulary: Tagset, language: str) -> dict[str, str]:
    """The vocabulary's term for each keyword that is one, or another label, form or spelling of one."""
    style = HouseStyle(vocabulary, language)
    terms = {keyword: tag.name for keyword in keywords if (tag := vocabulary.find(style.spelling(keyword)))}
    unlisted = [keyword for keyword in keywords if keyword not in terms]
    return terms | nearly(unlisted, [tag.name for tag in vocabulary.tags.values()], language)


def _remarks(found: KeywordPlaces, rules: Rules, term: str | None, document: Document) -> Iterator[Remark]:
    if rules.not_in_title and found.places[Part.TITLE]:
        yield IN_TITLE
    if not rules.from_vocabulary:  # a listed term is rightly general, or absent from the text
        if is_stock(found.keyword, document.language):
            yield TOO_GENERAL
        elif not found.occurs:
            yield NOWHERE
    elif term is None:
        yield NOT_LISTED
    elif term.casefold() != found.keyword.casefold():
        yield Remark(f"listed as “{term}”", f"The journal's vocabulary has “{term}”. Please use that.", True)


def _rulings(rules: Rules, remarks: Mapping[str, Sequence[Remark]]) -> Iterator[Ruling]:
    count = len(remarks)
    if rules.number:
        over, under = count - rules.most if rules.most else 0, rules.fewest - count
        yield Ruling(rules.number, f"{over} too many" if over > 0 else f"{under} too few" if under > 0 else "")
    if rules.not_in_title:
        yield Ruling(NOT_IN_TITLE, _so_many(sum(IN_TITLE in its for its in remarks.values()), ""))
    if rules.from_vocabulary:
        unlisted = sum(remark.breaks_rule and remark != IN_TITLE for its in remarks.values() for remark in its)
        yield Ruling(FROM_VOCABULARY, _so_many(unlisted, " not"))


def _so_many(count: int, ending: str) -> str:
    return f"{count} {'is' if count == 1 else 'are'}{ending}" if count else ""


def _entry(document: Document, block: Block, places: Sequence[KeywordPlaces]) -> OutlineEntry:
    held = [
        found.keyword
        for found in places
        if any(block.start <= start < block.end for spans in found.places.values() for start, _ in spans)
    ]
    return OutlineEntry(document.text_of(block), block.level, (block.start, block.end), held)
