"""The phrases that look like keywords which a paper lacks, and that the journal's rules allow."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.cache import Cache
from engines.keywords.outline.classifiers import Weights
from engines.keywords.outline.elements import Paper, Part, part_of, within
from engines.keywords.outline.places import keyword_places
from engines.keywords.outline_phrases import outline_phrases
from engines.keywords.suggestions import Suggestion, shortlist
from engines.keywords.tagset_matching import listed_tags_in
from engines.keywords.tagsets.acronyms import long_forms
from engines.keywords.tagsets.tagset import Tagset
from engines.progress import Progress
from engines.structure.results import MissingKeyword
from engines.structure.rules import Rules
from engines.structure.stock_words import is_stock
from engines.text.commonness import general_frequency
from engines.text.document import Document, Span
from engines.text.words import folded_words, lower_lemma, stem, stems

MOST_MISSING = 6
# The rank at which a phrase is half as strong as the first.
HALVING_RANK = 5
LEAST_STRENGTH = 0.05
# Ten times in a million words. Alone, a word as common as that, such as "client", says little of a paper.
COMMON_WORD = 1e-5


def with_outline(
    document: Document, ranking: Sequence[Suggestion], weights: Weights, cache: Cache, progress: Progress
) -> list[Suggestion]:
    """For a ranking that has not learned from the journal: fuses it with the classifier of titles and headings."""
    outline = [stems(found.phrase, document.language) for found in outline_phrases(document, weights, cache, progress)]
    bonus = {key: _strength(rank) for rank, key in reversed(list(enumerate(outline)))}
    fused = [
        replace(found, score=(_strength(rank) + bonus.get(stems(found.phrase, document.language), 0)) / 2)
        for rank, found in enumerate(ranking)
        if not _is_common_word(found.phrase, document.language)
    ]
    return sorted(fused, key=lambda found: -found.score)


def missing_keywords(
    paper: Paper,
    ranking: Sequence[Suggestion],
    rejected: Sequence[str],
    rules: Rules,
    vocabulary: Tagset,
    progress: Progress,
) -> list[MissingKeyword]:
    """The best of the ranking that are no stock phrase, and no part of a keyword or of a better phrase.

    An acronym that the paper explains is offered in full, unless the vocabulary has it as it is.
    """
    document, language = paper.document, paper.document.language
    in_full = long_forms(document.text)
    ranking = [
        found if vocabulary.find(found.phrase) else replace(found, phrase=in_full.get(found.phrase, found.phrase))
        for found in ranking
    ]
    if rules.from_vocabulary and vocabulary.tags:
        ranking = _terms_only(document, ranking, vocabulary)
    title = within(document, "title")

    def allowed() -> Iterator[Suggestion]:
        keywords = [form for keyword in paper.keywords for form in (keyword, vocabulary.spelling(keyword))]
        keywords += [in_full[keyword] for keyword in keywords if keyword in in_full]
        known = [words for keyword in keywords for words in _word_sets(keyword, language)]
        for found in ranking:
            own = _word_sets(found.phrase, language)
            is_in_title = rules.not_in_title and any(p.occurs for p in keyword_places(Paper(title, [found.phrase])))
            if not (is_in_title or is_stock(found.phrase, language) or any(a <= b for a in own for b in known)):
                known += own
                yield found

    best = shortlist(allowed(), 2 * MOST_MISSING, rejected, language, varied=False)
    # "resource" adds nothing beside "resource management".
    within_longer = {
        word for found in best[:MOST_MISSING] if len(key := stems(found.phrase, language)) > 1 for word in key
    }
    return [
        MissingKeyword(found.phrase, found.score, found.spans, _counts(document, found.spans))
        for found in best
        if " ".join(stems(found.phrase, language)) not in within_longer
    ][:MOST_MISSING]


def _terms_only(document: Document, ranking: Sequence[Suggestion], vocabulary: Tagset) -> list[Suggestion]:
    """After those of the ranking come the other terms that the text holds, the most frequent first."""
    ranked = {tag.name: replace(found, phrase=tag.name) for found in ranking if (tag := vocabulary.find(found.phrase))}
    held = sorted(listed_tags_in(document, vocabulary).items(), key=lambda pair: -len(pair[1]))
    least = min((found.score for found in ranking), default=LEAST_STRENGTH)
    return [*ranked.values(), *(Suggestion(term, least, spans) for term, spans in held if term not in ranked)]


def _is_common_word(phrase: str, language: str) -> bool:
    return len(stems(phrase, language)) == 1 and general_frequency(phrase, language) >= COMMON_WORD


def _strength(rank: int) -> float:
    return HALVING_RANK / (HALVING_RANK + rank)


def _word_sets(phrase: str, language: str) -> list[set[str]]:
    """Its stems, and its lemmas."""
    return [{reduced(word, language) for word in folded_words(phrase, language)} for reduced in (stem, lower_lemma)]


def _counts(document: Document, spans: Sequence[Span]) -> dict[Part, int]:
    blocks = (document.blocks[bisect_right(document.blocks, start, key=lambda b: b.start) - 1] for start, _ in spans)
    return dict(Counter(filter(None, (part_of(block.kind) for block in blocks))))
