"""Scoring every passage of a corpus for a concept."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from engines.arrays import Flags, Reals, best_first
from engines.cache import versions
from engines.concepts import fusion, learning
from engines.concepts.concept import Answer, Concept
from engines.concepts.fusion import Evidence
from engines.concepts.heuristics import by_topics
from engines.concepts.methods import METHODS
from engines.concepts.passages import load_old_spellings, load_passages
from engines.concepts.topic_list import topic_labels
from engines.concepts.training import FEWEST_PASSAGES, TopicSettings, can_have_topics, load_topics
from engines.concepts.vectors import load_vectors
from engines.errors import NotCached
from engines.neural.device import AUTOMATIC
from engines.progress import Progress
from engines.provenance import Provenance
from engines.text.embeddings import embed
from engines.text.index import Corpus
from engines.text.words import typed_words

# With this many judgements, the cut is halfway from the threshold's to the one that they suggest.
JUDGEMENTS_FOR_HALF_TRUST = 10
FEWEST_FOR_ESTIMATE = 10
# If the word is frequent, its passages would fill any cut by score and leave no room for implicit ones.
LEAST_PER_EXPLICIT = 1.5


@dataclass(frozen=True)
class Request:
    """Passages are named by their places in the corpus."""

    concept: Concept
    method: str
    topics: TopicSettings
    encoder: Path | None = None  # used once the corpus is embedded
    device: str = AUTOMATIC
    examples: Sequence[int] = ()
    answers: Mapping[int, Answer] = field(default_factory=dict)
    generosity: float = 1.0  # multiplies the number of passages above the cut
    old_documents: tuple[int, ...] = ()  # the places of those that are old by their year
    takes_old_spellings: bool = True


@dataclass(frozen=True)
class Scores:
    """Each array has an entry for each passage."""

    score: Reals
    present: Flags
    explicit: Flags
    forms: frozenset[str] = frozenset()  # of the concept's words, as the corpus has them
    related_forms: frozenset[str] = frozenset()
    old_spellings: Sequence[str] = ()  # of the concept's words, the commonest first, whether they were taken or not
    signals: Mapping[str, Reals] = field(default_factory=dict)
    topics: Sequence[int] = ()
    questions: Sequence[int] = ()
    unfound: learning.Estimate | None = None
    is_embedded: bool = False
    warnings: Sequence[str] = ()
    provenance: Provenance = field(default_factory=lambda: Provenance("", {}, {}))


def score_passages(corpus: Corpus, request: Request, progress: Progress) -> Scores:
    """Raises NotCached until the corpus has its index and topics. A judgement overrides the method."""
    method, evidence = METHODS[request.method], _gather(corpus, request)
    labels = topic_labels(evidence.topics, evidence.passages) if evidence.topics else []
    chosen = request.concept.topic_switches
    switches = {topic: chosen[label] for topic, label in enumerate(labels) if label in chosen}
    scores = (_by_fusion if method.is_fusion else _as_in_the_paper)(evidence, request, switches)
    present = scores.present & ~evidence.excluded
    for passage, answer in _answers(request).items():
        present[passage] = answer == Answer.PRESENT
    return replace(
        scores,
        present=present,
        forms=evidence.mentions.forms,
        old_spellings=evidence.mentions.old_spellings,
        is_embedded=evidence.vectors is not None,
        warnings=_warnings(evidence, request, scores),
        provenance=_provenance(evidence, request),
    )


def _gather(corpus: Corpus, request: Request) -> Evidence:
    method, concept, passages = METHODS[request.method], request.concept, load_passages(corpus)
    has_topics = method.trainer and can_have_topics(passages)
    topics = load_topics(corpus, method.trainer, request.topics) if has_topics else None
    vectors = query = None
    if method.is_fusion and request.encoder:
        with suppress(NotCached):
            vectors = load_vectors(corpus, request.encoder)
        if vectors and (texts := [*concept.words, *filter(None, [concept.definition])]):
            query = embed(texts, request.encoder, request.device).mean(axis=0)
    defining = passages.mentions(typed_words(concept.definition)).terms if query is None else []
    old = load_old_spellings(corpus, request.old_documents)
    excluded = passages.holding_in_a_row(concept.excluded, old if request.takes_old_spellings else None)
    mentions = passages.mentions(concept.words, old, request.takes_old_spellings)
    return Evidence(passages, mentions, excluded, request.examples, defining, topics, vectors, query)


def _answers(request: Request) -> dict[int, Answer]:
    """The examples, and the judgements other than "unsure"."""
    answers = dict.fromkeys(request.examples, Answer.PRESENT) | dict(request.answers)
    return {passage: answer for passage, answer in answers.items() if answer != Answer.UNSURE}


def _as_in_the_paper(evidence: Evidence, request: Request, switches: Mapping[int, bool]) -> Scores:
    """Present passages score above absent ones, all from 0 to 1."""
    method, mentions = METHODS[request.method], evidence.mentions
    present = mentions.explicit & method.uses_word
    strengths = [mentions.strength] if method.uses_word else []
    topics: list[int] = []
    signals = {}
    if method.heuristic and evidence.topics:
        topics, has_topic, strength = by_topics(
            evidence.topics, method.heuristic, mentions.terms, switches, evidence.passages
        )
        present = present | has_topic
        strengths.append(strength)
        signals[fusion.IN_TOPICS] = has_topic.astype(float)
    tier = present.astype(float) + (mentions.explicit if method.uses_word else present)
    score = (tier + (np.mean(strengths, axis=0) if strengths else 0)) / 3
    return Scores(score, present, mentions.explicit, signals=signals, topics=topics)


def _by_fusion(evidence: Evidence, request: Request, switches: Mapping[int, bool]) -> Scores:
    passages, explicit = evidence.passages, evidence.mentions.explicit
    fused = fusion.fuse(evidence, switches)
    if fused is None:
        return Scores(explicit.astype(float), explicit, explicit)
    threshold = fusion.threshold(passages, evidence.mentions, request.concept.words)
    score, signals, chances = fused.score, dict(fused.signals), None
    count = float(max((score > threshold).sum(), min(LEAST_PER_EXPLICIT * explicit.sum(), (score > 0).sum())))
    # Examples were picked for being present, and would bias the chances.
    answers = {passage: answer for passage, answer in _answers(request).items() if passage in request.answers}
    if answers:
        judged, is_present = np.array(list(answers)), np.array([a == Answer.PRESENT for a in answers.values()])
        places = learning.log_ranks_of(best_first(score))[judged]
        expected = learning.fit_chances(places, is_present, threshold).at(places).mean(axis=0)
        learnt = learning.correction(passages, evidence.vectors, judged, is_present, expected)
        signals[learning.LIKE_JUDGED] = learnt - np.median(learnt)
        score = score + np.minimum(learnt, learnt * fusion.length_weight(passages))
    score = np.where(evidence.excluded, score.min() - 1, score)
    order = best_first(score)
    is_open = ~evidence.excluded
    is_open[[*request.answers, *request.examples]] = False
    if answers:
        log_ranks = learning.log_ranks_of(order)
        chances = learning.fit_chances(log_ranks[judged], is_present, threshold)
        trust = len(answers) / (len(answers) + JUDGEMENTS_FOR_HALF_TRUST)
        count = max(count, 1) ** (1 - trust) * learning.best_cut(chances.mean_at(log_ranks)[order]) ** trust
    present = explicit.copy()
    present[order[: round(count * request.generosity)]] = True
    unfound = None
    if chances and len(answers) >= FEWEST_FOR_ESTIMATE:
        unfound = learning.estimate_count(chances, log_ranks[is_open & ~present], request.topics.seed)
    return Scores(
        score,
        present,
        explicit,
        related_forms=passages.forms_of_terms(fused.related_terms),
        signals=signals,
        topics=fused.topics,
        questions=learning.questions(order[is_open[order]], request.topics.seed + len(request.answers)),
        unfound=unfound,
    )


def _warnings(evidence: Evidence, request: Request, scores: Scores) -> list[str]:
    method, warnings = METHODS[request.method], []
    for word in evidence.mentions.missing:
        near = " or ".join(f"“{spelling}”" for spelling in evidence.passages.near_spellings(word))
        warnings.append(f"“{word}” is not in the corpus." + (f" Did you mean {near}?" if near else ""))
    if method.trainer and not evidence.topics:
        warnings.append(f"The corpus is too small for topics, which need at least {FEWEST_PASSAGES} passages.")
    elif method.heuristic and not scores.topics and not evidence.mentions.missing:
        warnings.append(f"“{request.concept.name}” belongs to no topic, so no passage is found without its words.")
    return warnings


def _provenance(evidence: Evidence, request: Request) -> Provenance:
    method = METHODS[request.method]
    settings: dict[str, object] = {}
    libraries = ["lectern-workbench", "simplemma"]
    if evidence.topics:
        settings |= {"topics": request.topics.topic_count(evidence.passages), "seed": request.topics.seed}
        libraries.append("gensim" if method.trainer == "online" else "tomotopy")
    if evidence.mentions.old_spellings:
        settings["old spellings"] = "taken" if request.takes_old_spellings else "left out"
    if request.topics.pipelines:
        settings["word classes filtered in"] = " and ".join(request.topics.pipelines)
    if method.is_fusion:
        settings["encoder"] = request.encoder.name if request.encoder and evidence.vectors else "none"
        settings["generosity"] = round(request.generosity, 2)
    if evidence.vectors:
        libraries.append("transformers")
    return Provenance(method.title, settings, versions(*libraries))
