"""Suggesting with a trained ranker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.ranker import model
from engines.keywords.ranker.corpus_statistics import all_features, as_rows
from engines.keywords.ranker.keys import Keys, look_up
from engines.keywords.ranker.model import MEMBERS, Ranker
from engines.keywords.ranker.phrases import KnownTags, Phrases, find_phrases, tag_key
from engines.keywords.ranker.reading import KINDS, Gap, Words
from engines.keywords.ranker.stages import (
    SHORT_LIST,
    blended_with_prior,
    chance,
    out_of_fold_odds,
    ranks,
    read_in_batches,
    spans_of,
    tagger_evidence,
    with_competitors,
)
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.taggers import steps
from engines.progress import Progress
from engines.text.document import Document

RANKER = "ranker"
# Added for a listed tag that no other document has yet, and of which the trees therefore know nothing.
LISTED_BONUS = 1.5


@dataclass(frozen=True, eq=False)
class Vocabulary:
    known: KnownTags
    names: Mapping[int, str]  # by key; of spellings that match alike, the most used
    listed: Keys


def by_ranker(
    documents: Sequence[Document], knowledge: Knowledge, progress: Progress
) -> Iterator[Iterator[Suggestion]]:
    """The documents are of one language. A suggestion's score is its chance of being chosen."""
    ranker = model.load(knowledge.models[RANKER])
    tagset = knowledge.tagset
    listed = [tag for tag in tagset.tags.values() if tagset.has_lists and tag.is_member and not tag.is_blocked]
    offered = tuple((label, tag.name) for tag in listed for label in (*tag.alternatives, tag.name))
    vocabulary = _vocabulary(ranker, offered, documents[0].language)
    for places, words in read_in_batches(
        documents, lambda d: knowledge.pipelines.get(d.language), knowledge.corpus.cache
    ):
        yield from _rank_batch([documents[place] for place in places], words, ranker, vocabulary, knowledge, progress)


def _rank_batch(
    documents: Sequence[Document],
    words: Words,
    ranker: Ranker,
    vocabulary: Vocabulary,
    knowledge: Knowledge,
    progress: Progress,
) -> Iterator[Iterator[Suggestion]]:
    folds, were_counted = ranker.statistics.place(documents)
    phrases = find_phrases(words, vocabulary.known, parts_relatives=True)
    is_used = ranker.statistics.verdicts.without(phrases.keys, folds[phrases.documents])[0] > 0
    is_listed = look_up(vocabulary.listed, phrases.keys)[1] & ~is_used
    kept = phrases.is_run | is_used | is_listed
    if not kept.any():
        yield from (iter(()) for _ in documents)
        return
    phrases, is_tag, bonus = phrases.only(kept), (is_used | is_listed)[kept], LISTED_BONUS * is_listed[kept]
    columns, its_folds = all_features(phrases, ranker.statistics, folds, were_counted), folds[phrases.documents]
    rows = as_rows(columns)
    first_odds = blended_with_prior(out_of_fold_odds(ranker.shortlisters, rows, its_folds, 1), columns, ranker.trust)
    is_short = ranks(phrases.documents, first_odds + bonus) < SHORT_LIST
    reranked: Reals = np.zeros(len(rows))
    reranked[is_short] = out_of_fold_odds(
        ranker.rerankers, with_competitors(phrases, rows, first_odds)[is_short], its_folds[is_short], MEMBERS
    )
    reranked = _with_taggers(
        documents, phrases, is_short, blended_with_prior(reranked, columns, ranker.trust), ranker, knowledge, progress
    )
    odds = np.where(is_short, reranked, first_odds) + bonus
    order = np.lexsort((-odds, ~is_short, phrases.documents))

    def ranking(document: Document, candidates: Integers) -> Iterator[Suggestion]:
        scores = np.minimum.accumulate(chance(odds[candidates]))
        for candidate, score in zip(candidates.tolist(), scores.tolist(), strict=True):
            if is_tag[candidate]:
                key, place = int(phrases.keys[candidate]), phrases.offsets[candidate]
                written = words.written[phrases.firsts[place] : phrases.lasts[place] + 1]
                phrase = vocabulary.known.tag_written(key, written) or vocabulary.names[key]
            else:
                phrase = written_form(_occurrences(phrases, candidate), document)
                phrase = phrase.lower() if ranker.writes_lower_case else phrase
            yield Suggestion(phrase, score, spans_of(phrases, candidate))

    yield from map(ranking, documents, np.split(order, np.searchsorted(phrases.documents, range(1, len(documents)))))


def _with_taggers(
    documents: Sequence[Document],
    phrases: Phrases,
    is_short: Flags,
    odds: Reals,
    ranker: Ranker,
    knowledge: Knowledge,
    progress: Progress,
) -> Reals:
    """The mean of the blends with each tagger that was not trained on the document, if there is one."""
    sums, counts = np.zeros((2, len(odds)))
    for name in sorted(ranker.tagger_weights.keys() & knowledge.models.keys()):
        seen = set(steps.read_trained(knowledge.models[name]).trained_on)
        unseen = {number: document for number, document in enumerate(documents) if document.id not in seen}
        tagged = steps.tag(list(unseen.values()), knowledge.models[name], knowledge.device, progress) if unseen else []
        for number, its in zip(unseen, tagged, strict=True):
            candidates = np.flatnonzero(is_short & (phrases.documents == number))
            sums[candidates] += tagger_evidence(phrases, candidates, odds, its) @ ranker.tagger_weights[name]
            counts[candidates] += 1
    return np.where(counts, sums / np.maximum(1, counts), odds)


def _occurrences(phrases: Phrases, candidate: int) -> list[Occurrence]:
    words, firsts = phrases.words, phrases.firsts[phrases.offsets[candidate] :]
    return [
        Occurrence(*span, KINDS[words.kinds[first]], words.gaps[first] >= Gap.FULL_STOP)
        for span, first in zip(spans_of(phrases, candidate), firsts, strict=False)
    ]


@lru_cache(4)
def _vocabulary(ranker: Ranker, offered: tuple[tuple[str, str], ...], language: str) -> Vocabulary:
    labels = {**dict(offered), **ranker.labels}
    listed = np.unique(np.array([tag_key(tag, language) for _, tag in offered], np.uint64))
    return Vocabulary(KnownTags.of(labels, language), {tag_key(t, language): t for t in labels.values()}, listed)
