"""The paper's experiment: six methods choose among the words of papers that they were not trained on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from engines.agreement import accuracy
from engines.cache import Cache
from engines.keywords.outline.classifiers import CLASSIFIERS, train
from engines.keywords.outline.elements import SCOPES, Paper
from engines.keywords.outline.features import FINE_CLASS, Word, WordClasses, labelled_words
from engines.keywords.outline.thesaurus import Thesaurus
from engines.progress import Progress, tracked
from engines.structure.baselines import WordStatistics, best_cut, statistics_of, tf_idf
from engines.structure.clusters import clusters_of
from engines.structure.results import METHODS, JudgedPaper, JudgedWord, MethodScore, Trial
from engines.structure.signs import signs_of
from engines.text.document import Document


@dataclass(frozen=True)
class Setup:
    cache: Cache
    pipelines: Mapping[str, Path]
    thesaurus: Thesaurus | None
    encoder: Path | None  # for clusters in place of a thesaurus. With neither, words have no classes
    device: str
    seed: int


@dataclass(frozen=True)
class _Prepared:
    document: Document
    labelled: Sequence[tuple[Word, bool]]
    nouns: frozenset[str]
    rankings: Mapping[str, Sequence[tuple[Word, bool]]]  # by each baseline that ranks, best first


def run_trials(papers: Sequence[Paper], tested: Collection[str], setup: Setup, progress: Progress) -> dict[str, Trial]:
    """For each scope. The papers whose ids are in `tested` are scored, and the others are trained on."""
    documents = [paper.document for paper in papers]
    statistics = [
        statistics_of(document, setup.pipelines.get(document.language), setup.cache)
        for document in tracked(documents, "Finding nouns and compounds", progress)
    ]
    thesaurus = setup.thesaurus
    if thesaurus is None and setup.encoder:
        thesaurus = clusters_of(documents, setup.encoder, setup.device, setup.seed, setup.cache, progress)
    classes, rarities = WordClasses(thesaurus), tf_idf(statistics)
    trials = {}
    for scope in tracked(SCOPES, "Training and testing", progress):
        prepared = [_prepare(*row, scope, classes) for row in zip(papers, statistics, rarities, strict=True)]
        training = [paper for paper in prepared if paper.labelled and paper.document.id not in tested]
        test = [paper for paper in prepared if paper.labelled and paper.document.id in tested]
        trials[scope] = _trial(training, test, setup)
    return trials


def _prepare(
    paper: Paper, statistics: WordStatistics, rarity: Mapping[str, float], scope: str, classes: WordClasses
) -> _Prepared:
    labelled = labelled_words(paper, scope, classes)
    in_compounds = [pair for pair in labelled if pair[0].stem in statistics.compound_scores]
    rankings = {
        "tf-idf": sorted(labelled, key=lambda pair: -rarity[pair[0].stem]),
        "compounds": sorted(in_compounds, key=lambda pair: -statistics.compound_scores[pair[0].stem]),
    }
    return _Prepared(paper.document, labelled, frozenset(statistics.nouns), rankings)


def _trial(training: Sequence[_Prepared], test: Sequence[_Prepared], setup: Setup) -> Trial:
    examples = [pair for paper in training for pair in paper.labelled]
    if not test or len({label for _, label in examples}) < 2:
        return Trial(len(training))
    weights = {name: train(name, examples, setup.seed) for name in CLASSIFIERS}
    cuts = {
        name: best_cut([[label for _, label in paper.rankings[name]] for paper in training])
        for name in training[0].rankings
    }
    tested = []
    for paper in test:
        words = [word for word, _ in paper.labelled]
        chosen = {
            **{name: {word.stem for word in words if weights[name].score(word) > 0} for name in weights},
            "all-words": {word.stem for word in words},
            "all-nouns": paper.nouns,
            **{name: {word.stem for word, _ in paper.rankings[name][:cut]} for name, cut in cuts.items()},
        }
        judged = [
            JudgedWord(word.stem, word.form, word.spans, label, frozenset(m for m in chosen if word.stem in chosen[m]))
            for word, label in paper.labelled
        ]
        tested.append(JudgedPaper(paper.document.id, paper.document.title, judged))
    scores = [
        MethodScore(method, accuracy([(method in w.chosen_by, w.in_keywords) for paper in tested for w in paper.words]))
        for method in METHODS
    ]
    shown = [(paper.document, paper.labelled) for paper in training]
    signs = signs_of(weights["maxent"], shown, setup.thesaurus is not None)
    classed = fmean(any(feature.kind == FINE_CLASS for feature in word.features) for word, _ in examples)
    return Trial(len(training), tested, scores, signs, classed)
