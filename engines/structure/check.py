"""One paper: where its keywords stand, and what its title and headings offer besides."""

from collections.abc import Iterator, Sequence

from engines.cache import Cache
from engines.keywords.house_style import HouseStyle
from engines.keywords.outline.classifiers import Weights
from engines.keywords.outline.elements import KeywordPlaces, Paper, Part, part_of
from engines.keywords.outline.places import keyword_places
from engines.keywords.outline_phrases import outline_phrases
from engines.keywords.suggestions import Suggestion, shortlist
from engines.keywords.tagsets.tagset import Tagset
from engines.progress import Progress
from engines.structure.results import MissingKeyword, OutlineEntry, PaperCheck
from engines.text.document import Block, Document, Kind
from engines.text.words import folded_words, lower_lemma, stem, stems

MOST_MISSING = 6
# A heading such as "Conclusions" names a section, not a subject: the text doesn't come back to it.
FEWEST_PLACES = 3
FULL_PAPER_CHARACTERS = 5_000
# The words of stock headings. The classifier learns to pass them over, but only from dozens of papers.
STOCK_WORDS = {
    "en": "abstract introduction background overview related previous future work materials methods proposed approach "
    "experiments experimental setup evaluation results discussion summary conclusions acknowledgements acknowledgments "
    "references appendix section chapter and of",
    "ja": "概要 関連研究 提案手法 評価実験 結果 考察 結論 謝辞 参考文献 付録",
}


def check_paper(paper: Paper, progress: Progress) -> PaperCheck:
    document, places = paper.document, keyword_places(paper)
    outline = [_entry(document, block, places) for block in document.blocks if block.kind in (Kind.TITLE, Kind.HEADING)]
    if abstract := [block for block in document.blocks if block.kind == Kind.ABSTRACT]:
        whole = abstract[0]._replace(end=abstract[-1].end)
        outline.append(_entry(document, whole, places)._replace(text="(Abstract)"))
    parts = frozenset(filter(None, (part_of(block.kind) for block in document.blocks)))
    return PaperCheck(places, sorted(outline, key=lambda entry: entry.span), parts)


def missing_keywords(
    paper: Paper, rejected: Sequence[str], tagset: Tagset, weights: Weights, cache: Cache, progress: Progress
) -> list[MissingKeyword]:
    """The best phrases of the title and headings that are no part of a keyword, nor of a better phrase."""
    document, language = paper.document, paper.document.language
    title_end = max((block.end for block in document.blocks if block.kind == Kind.TITLE), default=0)
    fewest_if_in_title = 1 if len(document.text) < FULL_PAPER_CHARACTERS else 2

    def adding_a_word() -> Iterator[Suggestion]:
        known = [words for keyword in paper.keywords for words in _word_sets(keyword, language)]
        stock = set(stems(STOCK_WORDS.get(language, ""), language))
        phrases = outline_phrases(document, weights, cache, progress, whole_only=True)
        for found in HouseStyle(tagset, language).applied_to(phrases):
            own = _word_sets(found.phrase, language)
            if found.spans[0][0] < title_end:
                is_subject = len(found.spans) >= fewest_if_in_title
            else:
                is_subject = len(found.spans) >= FEWEST_PLACES and not own[0] <= stock
            if is_subject and not any(words <= other for words in own for other in known):
                known += own
                yield found

    best = shortlist(adding_a_word(), 2 * MOST_MISSING, rejected, language, varied=True)
    # "resource" adds nothing beside "resource management".
    within_longer = {
        word for found in best[:MOST_MISSING] if len(key := stems(found.phrase, language)) > 1 for word in key
    }
    return [
        MissingKeyword(found.phrase, Part.TITLE if found.spans[0][0] < title_end else Part.HEADINGS, found.spans)
        for found in best
        if " ".join(stems(found.phrase, language)) not in within_longer
    ][:MOST_MISSING]


def _word_sets(phrase: str, language: str) -> list[set[str]]:
    """Its stems, and its lemmas."""
    return [{reduced(word, language) for word in folded_words(phrase, language)} for reduced in (stem, lower_lemma)]


def _entry(document: Document, block: Block, places: Sequence[KeywordPlaces]) -> OutlineEntry:
    held = [
        found.keyword
        for found in places
        if any(block.start <= start < block.end for spans in found.places.values() for start, _ in spans)
    ]
    return OutlineEntry(document.text_of(block), block.level, (block.start, block.end), held)
