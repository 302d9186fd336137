"""Training the ranker's last stage."""

from collections.abc import Iterator, Sequence

import numpy as np

from engines.arrays import Flags, Integers
from engines.keywords.ranker.archive.evidence import evidence_for
from engines.keywords.ranker.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.archive.model import Archive, build_archive
from engines.keywords.ranker.archive.vectors import UNDATED, Counted
from engines.keywords.ranker.examples import Examples, pairs_among
from engines.keywords.ranker.joining import NONE, InText, join
from engines.keywords.ranker.keys import Keys
from engines.keywords.ranker.phrases import tag_key
from engines.keywords.ranker.stages import ranks, read_in_batches
from engines.keywords.ranker.training_set import PRESETS, TrainingSet
from engines.keywords.ranker.trees import Binned, Trees, fit_trees
from engines.progress import Progress, tracked
from engines.text.document import Document
from engines.text.models import cache_name

# The trees learn from every keyword and likely candidate, and from this share of the rest.
LIKELY, SAMPLED_SHARE = 12, 0.3
# A pasted article is answered before it is embedded, so this share of the examples go without their meaning.
WITHOUT_MEANING = 0.12
MOST_HIDDEN = 400


def fit_joining(
    training: TrainingSet, gathered: Sequence[Examples], in_text: Sequence[InText], progress: Progress
) -> tuple[Archive, Trees]:
    meanings = Meanings.kept(training.encoder, training.cache)
    batches = [[training.documents[place] for place in examples.places] for examples in gathered]
    counted = [Counted.of(documents, e.phrases.words) for documents, e in zip(batches, gathered, strict=True)]
    archive = _archive(training, batches, counted, meanings, progress)
    random, columns = np.random.default_rng(training.seed), []
    for number, documents in enumerate(tracked(batches, "Comparing the articles", progress)):
        language, examples = documents[0].language, gathered[number]
        if not any(map(training.is_labelled, documents)):
            continue
        vectors = meanings.of([opening_text(document) for document in documents])
        vectors[random.random(len(documents)) < WITHOUT_MEANING] = 0
        places = archive.places_of(documents)
        hidden = _contemporaries(archive, places, random)
        evidence = evidence_for(archive, counted[number], places, vectors, language, hidden)
        joined = join(in_text[number], archive, evidence, language)
        keys = examples.phrases.keys[joined.candidates]
        is_absent = joined.candidates == NONE
        keys[is_absent] = _keys_of([archive.names[tag] for tag in joined.tags[is_absent].tolist()], language)
        is_chosen, is_rejected = (
            pairs_among(joined.documents, keys, [by_id.get(document.id, ()) for document in documents], language)
            for by_id in (training.keywords, training.rejected)
        )
        # The chance is that of being taken, so on an article with tags, whatever was not taken counts against it.
        is_labelled = np.array([d.id in training.keywords for d in documents])[joined.documents] | is_rejected
        is_likely = is_chosen | is_rejected | (ranks(joined.documents, joined.formula) < LIKELY)
        share = np.where(is_likely, 1, SAMPLED_SHARE)
        kept = is_labelled & (random.random(len(share)) < share)
        columns.append((joined.rows[kept], is_chosen[kept], 1 / share[kept]))
    rows, labels, weights = (np.concatenate(column) for column in zip(*columns, strict=True))
    progress("Learning to weigh tags against phrases", 0, 0)
    return archive, fit_trees(Binned.of(rows), labels, weights, PRESETS[training.preset].joiner, training.seed)


def _contemporaries(archive: Archive, places: Integers, random: np.random.Generator) -> Flags:
    """For each article, some of those nearest to it in time. A house's habits drift, so those are too good a guide."""
    order = np.argsort(np.argsort(archive.days, kind="stable"))
    reach = random.uniform(-0.5, 1, len(places)) * min(MOST_HIDDEN, len(order) / 3) / 2
    is_dated = archive.days != UNDATED
    reach *= (places >= 0) & is_dated[places]
    hidden: Flags = (abs(order - order[places, None]) < reach[:, None]) & is_dated
    return hidden


def _keys_of(tags: Sequence[str], language: str) -> Keys:
    return np.array([tag_key(tag, language) for tag in tags], np.uint64)


def _archive(
    training: TrainingSet,
    batches: Sequence[Sequence[Document]],
    counted: Sequence[Counted],
    meanings: Meanings,
    progress: Progress,
) -> Archive:
    """Of every tagged article, also those that the stages before had no room to read."""
    read = {document.id for documents in batches for document in documents}
    unread = [d for d in (*training.documents, *training.further) if d.id in training.keywords and d.id not in read]
    tagged, parts = list[Document](), []
    for documents, its in (*zip(batches, counted, strict=True), *_counted(unread, training, progress)):
        rows = np.flatnonzero([document.id in training.keywords for document in documents])
        tagged += [documents[row] for row in rows.tolist()]
        parts.append(its if len(rows) == len(documents) else its.only(rows))
    encoder = cache_name(training.encoder) if training.encoder else ""
    stacked = Counted.stacked(parts)
    return build_archive(tagged, stacked, training.keywords, training.rejected, meanings, encoder, progress)


def _counted(
    documents: Sequence[Document], training: TrainingSet, progress: Progress
) -> Iterator[tuple[list[Document], Counted]]:
    done = 0
    for places, words in read_in_batches(documents, lambda _: None, training.cache):
        progress("Reading the older articles", done, len(documents))
        done += len(places)
        batch = [documents[place] for place in places]
        yield batch, Counted.of(batch, words)
