"""Suggesting with a trained ranker."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.ranker import model
from engines.keywords.ranker.archive.evidence import Evidence, evidence_for
from engines.keywords.ranker.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.archive.model import Archive
from engines.keywords.ranker.archive.vectors import Counted
from engines.keywords.ranker.corpus_statistics import all_features, as_rows
from engines.keywords.ranker.joining import NONE, InText, join
from engines.keywords.ranker.keys import Keys, look_up
from engines.keywords.ranker.model import Ranker
from engines.keywords.ranker.phrases import KnownTags, Phrases, find_phrases, tag_key
from engines.keywords.ranker.reading import KINDS, Gap, Words
from engines.keywords.ranker.stages import (
    SHORT_LIST,
    blended_with_prior,
    chance,
    out_of_fold_odds,
    ranks,
    read_in_batches,
    second_odds,
    spans_of,
    tagger_evidence,
    with_competitors,
)
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.taggers import steps
from engines.progress import Progress
from engines.text.document import Document
from engines.text.models import cache_name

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
    meanings = _meanings(ranker, knowledge)
    for places, words in read_in_batches(
        documents, lambda d: knowledge.pipelines.get(d.language), knowledge.corpus.cache
    ):
        batch = [documents[place] for place in places]
        yield from _rank_batch(batch, words, ranker, vocabulary, meanings, knowledge, progress)


def _rank_batch(
    documents: Sequence[Document],
    words: Words,
    ranker: Ranker,
    vocabulary: Vocabulary,
    meanings: Meanings,
    knowledge: Knowledge,
    progress: Progress,
) -> Iterator[Iterator[Suggestion]]:
    folds, were_counted = ranker.statistics.place(documents)
    phrases = find_phrases(words, vocabulary.known, parts_relatives=True)
    is_used = ranker.statistics.verdicts.without(phrases.keys, folds[phrases.documents])[0] > 0
    is_listed = look_up(vocabulary.listed, phrases.keys)[1] & ~is_used
    kept = phrases.is_run | is_used | is_listed
    if not kept.any():
        yield from map(iter, _with_archive(documents, words, InText.nothing(), ranker, meanings, None)[0])
        return
    phrases, is_tag, bonus = phrases.only(kept), (is_used | is_listed)[kept], LISTED_BONUS * is_listed[kept]
    columns, its_folds = all_features(phrases, ranker.statistics, folds, were_counted), folds[phrases.documents]
    rows = as_rows(columns)
    first_odds = blended_with_prior(out_of_fold_odds(ranker.shortlisters, rows, its_folds, 1), columns, ranker.trust)
    is_short = ranks(phrases.documents, first_odds + bonus) < SHORT_LIST
    rows = with_competitors(phrases, rows, first_odds)
    odds = second_odds(ranker.rerankers, rows, its_folds, is_short, first_odds, columns, ranker.trust)
    odds = _with_taggers(documents, phrases, is_short, odds, ranker, knowledge, progress) + bonus

    def suggestion(document: Document, candidate: int, score: float) -> Suggestion:
        if is_tag[candidate]:
            key, place = int(phrases.keys[candidate]), phrases.offsets[candidate]
            written = words.written[phrases.firsts[place] : phrases.lasts[place] + 1]
            phrase = vocabulary.known.tag_written(key, written) or vocabulary.names[key]
        else:
            phrase = written_form(_occurrences(phrases, candidate), document)
            phrase = phrase.lower() if ranker.writes_lower_case else phrase
        return Suggestion(phrase, score, spans_of(phrases, candidate))

    def ranking(document: Document, first: Iterable[Suggestion], rest: Integers) -> Iterator[Suggestion]:
        score = 1.0
        for best in first:
            score = best.score
            yield best
        for candidate, its in zip(rest.tolist(), chance(odds[rest]).tolist(), strict=True):
            score = min(score, its)
            yield suggestion(document, candidate, score)

    in_text = InText.of(phrases, columns, odds, is_short)
    firsts, joined = _with_archive(documents, words, in_text, ranker, meanings, suggestion)
    order = np.lexsort((-odds, ~is_short, phrases.documents))
    order = order[~np.isin(order, joined)]
    yield from map(ranking, documents, firsts, _by_document(order, phrases.documents, len(documents)))


def _with_archive(
    documents: Sequence[Document],
    words: Words,
    in_text: InText,
    ranker: Ranker,
    meanings: Meanings,
    of_phrase: Callable[[Document, int, float], Suggestion] | None,
) -> tuple[list[Iterable[Suggestion]], Integers]:
    """The head of each document's ranking, and the phrases that are in it."""
    archive, joiner = ranker.archive, ranker.joiner
    if not (archive and joiner):
        return [() for _ in documents], np.zeros(0, int)
    language, vectors = documents[0].language, np.zeros((len(documents), archive.meanings.shape[1]), np.float32)
    if len(meanings.keys):
        vectors = meanings.of([opening_text(document) for document in documents])
    evidence = evidence_for(archive, Counted.of(documents, words), archive.places_of(documents), vectors, language)
    joined = join(in_text, archive, evidence, language)
    chances = chance(joined.odds(joiner.log_odds(joined.rows), archive))

    def ranking(number: int, rows: Integers) -> Iterator[Suggestion]:
        similar = _similar(archive, evidence, number)
        for row in rows.tolist():
            candidate, tag, score = int(joined.candidates[row]), int(joined.tags[row]), float(chances[row])
            if of_phrase and candidate != NONE:
                yield replace(of_phrase(documents[number], candidate, score), similar=similar.get(tag, ()))
            else:
                yield Suggestion(archive.names[tag], score, (), similar.get(tag, ()))

    order = _by_document(np.lexsort((-chances, joined.documents)), joined.documents, len(documents))
    return [ranking(number, rows) for number, rows in enumerate(order)], joined.candidates


def _by_document(order: Integers, documents: Integers, count: int) -> list[Integers]:
    return np.split(order, np.searchsorted(documents[order], range(1, count)))


def _similar(archive: Archive, evidence: Evidence, number: int) -> dict[int, list[str]]:
    """By tag, the nearest articles that have it."""
    similar, tags = defaultdict(list), archive.tags
    for place in evidence.nearest[number][evidence.closeness[number] > 0].tolist():
        for tag in tags.indices[tags.indptr[place] : tags.indptr[place + 1]].tolist():
            similar[tag].append(archive.ids[place])
    return similar


def _meanings(ranker: Ranker, knowledge: Knowledge) -> Meanings:
    """None unless the ranker has learned from the same encoder's."""
    archive, encoder = ranker.archive, knowledge.encoder
    is_alike = archive and encoder and archive.meanings.any() and archive.encoder == cache_name(encoder)
    return Meanings.kept(encoder if is_alike else None, knowledge.corpus.cache)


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
