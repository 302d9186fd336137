"""Training a ranker. Every number that it learns from a document is computed without that document's keywords."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.errors import TooLittleToLearn
from engines.keywords.ranker import model
from engines.keywords.ranker.corpus_statistics import all_features, as_rows
from engines.keywords.ranker.examples import SHOWN, Examples, assign_folds, count_statistics, count_verdicts, gather
from engines.keywords.ranker.features import Columns, prior, text_features
from engines.keywords.ranker.join_fitting import fit_joining
from engines.keywords.ranker.joining import InText
from engines.keywords.ranker.model import MEMBERS, Ranker
from engines.keywords.ranker.stages import (
    SHORT_LIST,
    blended_with_prior,
    out_of_fold_odds,
    ranks,
    second_odds,
    tagger_evidence,
    trust_for,
    with_competitors,
)
from engines.keywords.ranker.training_set import PRESETS, TrainingSet, require_documents
from engines.keywords.ranker.trees import Binned, Boosting, Trees, fit_trees
from engines.keywords.taggers import steps
from engines.progress import Progress, tracked

# The shortlister learns from every keyword and likely candidate, and from this share of the rest.
LIKELY, SAMPLED_SHARE = 15, 0.1
LEAST_FOR_A_TAGGER = 4
MOST_FOR_A_TAGGER = 300


@dataclass(frozen=True)
class Fitted:
    documents: int  # how many have keywords
    taggers: Sequence[str]
    embedded: int  # how many of the tagged ones it knew by meaning


@dataclass(frozen=True, eq=False)
class Table:
    """The examples of one batch, with their features."""

    examples: Examples
    rows: Reals
    columns: Columns  # views of the rows


def fit(training: TrainingSet, folder: Path, progress: Progress) -> Fitted:
    """Leaves a ranker in the folder, or raises TooLittleToLearn. Nothing is written until it is whole."""
    require_documents(len(training.keywords))
    preset, folds = PRESETS[training.preset], assign_folds(training)
    spellings = Counter(tag for tags in training.keywords.values() for tag in tags)
    labels = {phrase: phrase for phrases in training.rejected.values() for phrase in phrases}
    labels |= {**training.alternatives, **{tag: tag for tag, _ in reversed(spellings.most_common())}}
    main_language = Counter(document.language for document in training.documents).most_common(1)[0][0]
    verdicts = count_verdicts(training, folds, main_language)
    gathered = gather(training, labels, folds, verdicts, progress)
    if not any(training.documents[place].id in training.keywords for examples in gathered for place in examples.places):
        raise TooLittleToLearn(
            "The tagged documents have no words to learn from. Check their texts and their language."
        )
    keywords = sum(int(examples.is_chosen.sum()) for examples in gathered)
    trust = trust_for(keywords)

    # The lists that the editor saw are not stored. The prior estimates them at first, and then the shortlister.
    first_odds = [prior(text_features(examples.phrases)) for examples in gathered]
    for _ in range(1 if set(training.complete) >= training.keywords.keys() else 2):
        labelled = [examples.labelled(odds) for examples, odds in zip(gathered, first_odds, strict=True)]
        statistics = count_statistics(training, folds, verdicts, gathered, labelled)
        tables = [
            _table(e, all_features(e.phrases, statistics, folds[e.places], np.ones(len(e.places), int)))
            for e in tracked(gathered, "Describing the phrases", progress)
        ]
        weights = list(_sampled(tables, labelled, training.seed))
        shortlisters = _fit_members(
            tables,
            [t.rows for t in tables],
            weights,
            preset.shortlister,
            training.seed,
            "Learning what to consider",
            progress,
        )
        first_odds = [
            blended_with_prior(out_of_fold_odds(shortlisters, t.rows, t.examples.folds, 1), t.columns, trust)
            for t in tables
        ]

    pairs = list(zip(tables, first_odds, strict=True))
    short = [ranks(t.examples.phrases.documents, odds) < SHORT_LIST for t, odds in pairs]
    listed = [is_short & t.examples.labelled(odds) for is_short, (t, odds) in zip(short, pairs, strict=True)]
    rows = [with_competitors(t.examples.phrases, t.rows, odds) for t, odds in pairs]
    rerankers = _fit_members(
        tables, rows, [its * 1.0 for its in listed], preset.reranker, training.seed, "Learning to rank", progress
    )

    reranked = [
        second_odds(rerankers, its, t.examples.folds, is_short, odds, t.columns, trust)
        for (t, odds), its, is_short in zip(pairs, rows, short, strict=True)
    ]
    in_text = [
        InText.of(t.examples.phrases, t.columns, odds, is_short)
        for t, odds, is_short in zip(tables, reranked, short, strict=True)
    ]
    del tables, pairs, rows
    archive, joiner = fit_joining(training, gathered, in_text, progress)

    is_lower = len(spellings) >= 2 * SHOWN and all(tag == tag.lower() for tag in spellings)
    ranker = Ranker(statistics, shortlisters, rerankers, labels, trust, {}, is_lower, archive, joiner)
    if training.taggers:
        blends = {
            name: _blend(training, at, gathered, listed, reranked, progress) for name, at in training.taggers.items()
        }
        ranker = replace(ranker, tagger_weights={name: blend for name, blend in blends.items() if blend})
    model.save(ranker, folder)
    return Fitted(len(training.keywords), list(ranker.tagger_weights), int(archive.meanings.any(axis=1).sum()))


def _table(examples: Examples, columns: Columns) -> Table:
    rows = as_rows(columns)
    return Table(examples, rows, dict(zip(columns, rows.T, strict=True)))


def _sampled(tables: Sequence[Table], labelled: Sequence[Flags], seed: int) -> Iterator[Reals]:
    """Samples the rows. Those left out get the weight 0, and the others are weighted up to compensate."""
    random = np.random.default_rng(seed)
    for table, is_labelled in zip(tables, labelled, strict=True):
        is_likely = ranks(table.examples.phrases.documents, table.columns["prior"].astype(float)) < LIKELY
        share = np.where(table.examples.is_decided | is_likely | (table.columns["uses"] > 0), 1, SAMPLED_SHARE)
        yield is_labelled * (random.random(len(share)) < share) / share


def _fit_members(
    tables: Sequence[Table],
    rows: Sequence[Reals],
    weights: Sequence[Reals],
    boosting: Boosting,
    seed: int,
    stage: str,
    progress: Progress,
) -> list[Trees]:
    def used(columns: Sequence[Reals | Flags | Integers]) -> Reals:
        return np.concatenate([column[its > 0] for column, its in zip(columns, weights, strict=True)])

    binned, all_weights = Binned.of(used(rows)), used(weights)
    labels, members = used([t.examples.is_chosen for t in tables]), used([t.examples.folds for t in tables]) % MEMBERS
    return [
        fit_trees(binned.only(others), labels[others].astype(bool), all_weights[others], boosting, seed + member)
        for member in tracked(range(MEMBERS), stage, progress)
        for others in [members != member]
    ]


def _blend(
    training: TrainingSet,
    tagger: Path,
    gathered: Sequence[Examples],
    listed: Sequence[Flags],
    reranked: Sequence[Reals],
    progress: Progress,
) -> list[float]:
    """The weights that blend a tagger in. They are learned on documents that it has not seen, to avoid overfitting."""
    from sklearn.linear_model import LogisticRegression

    seen = set(steps.read_trained(tagger).trained_on)
    unseen = [
        (document, examples, candidates, odds)
        for examples, is_listed, odds in zip(gathered, listed, reranked, strict=True)
        for number, document in enumerate(training.documents[place] for place in examples.places)
        if document.id not in seen and document.id in training.keywords
        if len(candidates := np.flatnonzero(is_listed & (examples.phrases.documents == number)))
    ][-MOST_FOR_A_TAGGER:]
    labels = [label for _, examples, candidates, _ in unseen for label in examples.is_chosen[candidates].tolist()]
    if len(unseen) < LEAST_FOR_A_TAGGER or len(set(labels)) < 2:
        return []
    tagged = steps.tag([document for document, *_ in unseen], tagger, training.device, progress)
    rows = [
        tagger_evidence(examples.phrases, candidates, odds, its)
        for (_, examples, candidates, odds), its in zip(unseen, tagged, strict=True)
    ]
    weights: list[float] = LogisticRegression(fit_intercept=False).fit(np.vstack(rows), labels).coef_[0].tolist()
    return weights
