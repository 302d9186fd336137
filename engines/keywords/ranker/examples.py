"""A training set's candidates with their labels, and the statistics that are counted from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.ranker.corpus_statistics import CorpusStatistics, counted_keys, document_keys
from engines.keywords.ranker.features import traits
from engines.keywords.ranker.keys import Keys, joined, look_up
from engines.keywords.ranker.phrases import KnownTags, Phrases, find_phrases, tag_key
from engines.keywords.ranker.stages import ranks, read_in_batches
from engines.keywords.ranker.tallies import FOLDS, UNSEEN, Entries, Frequencies, Tally
from engines.keywords.ranker.training_set import TrainingSet
from engines.progress import Progress

SHOWN = 10


@dataclass(frozen=True, eq=False)
class Examples:
    """The examples of one batch of documents. The last four arrays have an entry for each candidate."""

    phrases: Phrases
    places: Integers  # of the batch's documents in the training set
    folds: Integers
    is_chosen: Flags
    is_decided: Flags
    is_complete: Flags

    def labelled(self, scores: Reals) -> Flags:
        """Which candidates count as examples.

        In a document that was tagged in Lectern, the best by these scores were shown, and one that the editor left
        undecided is no example. Those too far down to be shown are negative examples.
        """
        documents = self.phrases.documents
        has_keyword = np.bincount(documents, self.is_chosen)[documents] > 0
        return self.is_decided | (has_keyword & (self.is_complete | (ranks(documents, scores) >= SHOWN)))


def assign_folds(training: TrainingSet) -> Integers:
    """Each document's fold. Assigning them in turn keeps the folds even, however few the documents."""
    labelled = [p for p, d in enumerate(training.documents) if training.is_labelled(d)]
    folds = np.full(len(training.documents), UNSEEN)
    folds[np.random.default_rng(training.seed).permutation(np.array(labelled, int))] = np.arange(len(labelled)) % FOLDS
    return folds


def count_verdicts(training: TrainingSet, folds: Integers, unread_language: str) -> Tally:
    read = {document.id: (document.language, fold) for document, fold in zip(training.documents, folds, strict=True)}
    keys, its_folds, columns = list[int](), list[int](), list[int]()
    for column, by_document in enumerate((training.keywords, training.rejected)):
        for id_, phrases in by_document.items():
            language, fold = read.get(id_, (unread_language, UNSEEN))
            distinct = {tag_key(phrase, language) for phrase in phrases}
            keys += distinct
            its_folds += [fold] * len(distinct)
            columns += [column] * len(distinct)
    return Tally.of([Entries(np.array(keys, np.uint64), np.array(its_folds), np.eye(2)[columns])])


def gather(
    training: TrainingSet, labels: Mapping[str, str], folds: Integers, verdicts: Tally, progress: Progress
) -> list[Examples]:
    known = cache(lambda language: KnownTags.of(labels, language))
    gathered, done = [], 0
    for places, words in read_in_batches(training.documents, training.pipeline_of, training.cache):
        progress("Reading the documents", done, len(training.documents))
        done += len(places)
        documents = [training.documents[place] for place in places]
        language = documents[0].language
        phrases = find_phrases(words, known(language))
        # Drop tags that are known only from the document's own fold. Their being candidates would leak the label.
        phrases = phrases.only(
            phrases.is_run | (verdicts.without(phrases.keys, folds[places][phrases.documents])[0] > 0)
        )
        if len(phrases.keys):
            is_chosen, is_rejected = (
                pairs_among(
                    phrases.documents, phrases.keys, [by_id.get(document.id, ()) for document in documents], language
                )
                for by_id in (training.keywords, training.rejected)
            )
            is_complete = np.array([document.id in training.complete for document in documents])[phrases.documents]
            its_folds = folds[places][phrases.documents]
            gathered.append(Examples(phrases, places, its_folds, is_chosen, is_chosen | is_rejected, is_complete))
    return gathered


def count_statistics(
    training: TrainingSet, folds: Integers, verdicts: Tally, gathered: Sequence[Examples], labelled: Sequence[Flags]
) -> CorpusStatistics:
    choices, shared = [], []
    for examples, is_labelled in zip(gathered, labelled, strict=True):
        phrases, amounts = examples.phrases, np.stack([is_labelled, examples.is_chosen], axis=1).astype(np.float32)
        tags = is_labelled & look_up(verdicts.keys, phrases.keys)[1]
        choices.append(Entries(phrases.keys[tags], examples.folds[tags], amounts[tags]))
        for keys, owners in traits(phrases).values():
            counted, shares = is_labelled[owners], np.bincount(owners).astype(np.float32)[owners, None]
            shared.append(Entries(keys[counted], examples.folds[owners][counted], (amounts[owners] / shares)[counted]))
    documents = document_keys(training.documents)
    order = np.argsort(documents)
    frequencies = Frequencies.of([counted_keys(examples.phrases) for examples in gathered])
    return CorpusStatistics(documents[order], folds[order], frequencies, verdicts, Tally.of(choices), Tally.of(shared))


def pairs_among(documents: Integers, keys: Keys, by_document: Sequence[Sequence[str]], language: str) -> Flags:
    """Whether each key is among its document's phrases."""
    pairs = [(place, tag_key(tag, language)) for place, tags in enumerate(by_document) for tag in tags]
    return np.isin(joined(documents, keys), joined(*np.array(pairs, np.uint64).reshape(-1, 2).T))
