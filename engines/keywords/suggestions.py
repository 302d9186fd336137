"""What a keyword method is given and what it yields, and the choice of a short list from its ranking."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engines.keywords.inflection import are_relatives
from engines.keywords.outline.classifiers import Weights
from engines.keywords.tagsets.tagset import Tagset
from engines.keywords.terms import LINKS
from engines.neural.device import AUTOMATIC
from engines.text.document import Span
from engines.text.index import Corpus
from engines.text.words import folded_words, stem, stems

MOST_USES_OF_A_WORD = 3


@dataclass(frozen=True)
class Knowledge:
    """All that a method may draw on besides the document."""

    corpus: Corpus
    tagset: Tagset = field(default_factory=Tagset)
    tagged: Sequence[int] = ()  # the places in the corpus of the documents that have keywords
    models: Mapping[str, Path] = field(default_factory=dict)  # the folders of trained ones, by name
    pipelines: Mapping[str, Path] = field(default_factory=dict)
    encoder: Path | None = None
    device: str = AUTOMATIC
    outline_weights: Weights = field(default_factory=Weights)  # the classifier of the words of titles and headings
    corrections: Mapping[str, str] = field(default_factory=dict)  # suggestions that were respelt, and how
    name_finders: Mapping[str, Path] = field(default_factory=dict)  # by language, the pipelines that are installed
    is_in_text_only: bool = False


@dataclass(frozen=True)
class Suggestion:
    phrase: str
    score: float
    spans: Sequence[Span]  # none for a tag that the text doesn't hold
    similar: Sequence[str] = ()  # the ids of the most similar articles that have it, the nearest first


def shortlist(
    ranking: Iterable[Suggestion], count: int, rejected: Iterable[str], language: str, varied: bool
) -> list[Suggestion]:
    """The first `count` that are not a form of a rejected or better phrase. `varied` drops near-duplicates too."""
    taken: dict[str, list[str]] = defaultdict(list)  # by identity
    for phrase in rejected:
        for identity in _identities(phrase, language, varied):
            taken[identity].append(phrase)
    shown: set[str] = set()
    chosen: list[Suggestion] = []
    uses: Counter[str] = Counter()
    for suggestion in ranking:
        identities = _identities(suggestion.phrase, language, varied)
        words = _content_stems(suggestion.phrase, language)
        alike = (phrase for identity in identities for phrase in taken[identity])
        is_taken = not all(are_relatives(suggestion.phrase, phrase, language) for phrase in alike)
        is_repetitive = varied and (
            not shown.isdisjoint(identities)
            or any(uses[word] >= max(MOST_USES_OF_A_WORD, len(chosen) // 3) for word in words)
            or any(_mostly_coincide(suggestion.spans, other.spans) for other in chosen)
        )
        if not is_taken and not is_repetitive:
            chosen.append(suggestion)
            shown |= identities
            for identity in identities:
                taken[identity].append(suggestion.phrase)
            uses.update(words)
        if len(chosen) >= count:
            break
    return chosen


def _identities(phrase: str, language: str, in_any_order: bool) -> set[str]:
    """Keys that equal phrases share, such as "web sites" and "website", or "freedom of speech" and "speech freedom"."""
    words = sorted(_content_stems(phrase, language)) if in_any_order else stems(phrase, language)
    return {stem("".join(folded_words(phrase, language)) or phrase, language), " ".join(words)} - {""}


def _content_stems(phrase: str, language: str) -> list[str]:
    return [stem(word, language) for word in folded_words(phrase, language) if word not in LINKS.get(language, ())]


def _mostly_coincide(first: Sequence[Span], second: Sequence[Span]) -> bool:
    """Whether at least half of the places of the commoner phrase overlap the other one. Spans are in text order."""
    commoner, rarer = (first, second) if len(first) >= len(second) else (second, first)
    if 2 * len(rarer) < len(commoner):
        return False
    shared = index = 0
    for start, end in commoner:
        while index < len(rarer) and rarer[index][1] <= start:
            index += 1
        shared += index < len(rarer) and rarer[index][0] < end
    return 2 * shared >= len(commoner)
