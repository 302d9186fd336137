"""Scoring every passage of a corpus for a concept."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_first
from engines.cache import versions
from engines.concepts import fusion, learning, tiers
from engines.concepts.concept import Answer, Concept
from engines.concepts.fusion import Evidence
from engines.concepts.heuristics import by_topics
from engines.concepts.methods import METHODS
from engines.concepts.passages import Passages, load_old_spellings, load_passages
from engines.concepts.synonyms import other_terms
from engines.concepts.topic_list import topic_labels
from engines.concepts.training import FEWEST_PASSAGES, TopicSettings, can_have_topics, load_topics
from engines.concepts.vectors import load_embeddings, load_word_vectors
from engines.concepts.wording import QUOTED, asked_about, main_words, quoted_in, wording_of
from engines.errors import NotCached
from engines.neural.device import AUTOMATIC
from engines.progress import Progress
from engines.provenance import Provenance
from engines.text.embeddings import embed
from engines.text.index import Corpus
from engines.text.old_spellings import OldSpellings
from engines.text.words import typed_words

# With this many judgements, the cut is halfway from Lectern's own to the one that they suggest.
JUDGEMENTS_FOR_HALF_TRUST = 10
FEWEST_FOR_ESTIMATE = 10
# In choosing a key sentence, what a related word and a synonym count. The concept's own words count by their rarity.
RELATED_WEIGHT, SYNONYM_WEIGHT = 0.2, 0.8


@dataclass(frozen=True)
class Request:
    """Passages are named by their places in the corpus."""

    concept: Concept
    method: str
    topics: TopicSettings
    encoder: Path | None = None
    device: str = AUTOMATIC
    examples: Sequence[int] = ()
    answers: Mapping[int, Answer] = field(default_factory=dict)
    generosity: float = 1.0  # multiplies the number of passages above the cut
    old_documents: tuple[int, ...] = ()  # the places of those that are old by their year
    takes_old_spellings: bool = True
    takes_embeddings: bool = True  # if the corpus has them

    @property
    def takes_topics(self) -> bool:
        """Topics are slow to learn and don't improve Fusion, so it has them only if the reader has asked for them."""
        is_asked = self.concept.topic_switches or self.topics.count or self.topics.pipelines
        return bool(METHODS[self.method].trainer and (is_asked or not METHODS[self.method].is_fusion))


@dataclass(frozen=True)
class Scores:
    """Each array has an entry for each passage."""

    score: Reals
    present: Flags  # the clear tier
    possible: Flags  # the next
    explicit: Flags
    strength: Reals  # from 0 to 1
    focus: Reals  # where in the passage its best run lies, from 0 to 1
    found: Flags = field(default_factory=lambda: np.zeros(0, bool))  # in either tier, before any judgement
    is_treated: bool = True  # the corpus has the concept at all
    is_claim: bool = False
    forms: frozenset[str] = frozenset()  # of the concept's words, as the corpus has them
    spellings: Sequence[Sequence[Sequence[str]]] = ()  # the same, for each word of each phrase
    weights: Mapping[str, float] = field(default_factory=dict)  # of these and related forms, to choose a key sentence
    other_words: Sequence[str] = ()
    missing: Mapping[str, Sequence[str]] = field(default_factory=dict)  # words of no passage, with near spellings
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
    method, old = METHODS[request.method], load_old_spellings(corpus, request.old_documents)
    evidence = _gather(corpus, request, old if request.takes_old_spellings else None)
    passages, mentions = evidence.passages, evidence.mentions
    labels = topic_labels(evidence.topics, passages) if evidence.topics else []
    chosen = request.concept.topic_switches
    switches = {topic: chosen[label] for topic, label in enumerate(labels) if label in chosen}
    scores = (_by_fusion if method.is_fusion else _as_in_the_paper)(evidence, request, switches)
    present, possible = scores.present & ~evidence.excluded, scores.possible & ~evidence.excluded
    for passage, answer in _answers(request).items():
        present[passage], possible[passage] = answer == Answer.PRESENT, False
    scores = replace(
        scores,
        present=present,
        possible=possible,
        found=scores.found if len(scores.found) else scores.present,
        forms=mentions.forms,
        spellings=mentions.spellings,
        weights=dict.fromkeys(mentions.forms, 1.0) | dict(scores.weights),
        missing={word: passages.near_spellings(word) for word in mentions.missing},
        old_spellings=passages.old_spellings(_main_words(request.concept, passages), old),
        is_embedded=evidence.embeddings is not None,
    )
    return replace(
        scores, warnings=_warnings(evidence, request, scores), provenance=_provenance(evidence, request, scores)
    )


def _gather(corpus: Corpus, request: Request, old: OldSpellings | None) -> Evidence:
    method, concept, passages = METHODS[request.method], request.concept, load_passages(corpus)
    has_topics = request.takes_topics and can_have_topics(passages)
    topics = load_topics(corpus, method.trainer, request.topics) if has_topics else None
    phrases = [passages.words_of(asked_about(phrase), old) for phrase in concept.words]
    mentions, excluded = passages.mentions(phrases), passages.holding_in_a_row(concept.excluded, old)
    if any(map(quoted_in, concept.words)):
        exact = [_holding_quoted(passages, phrase, old) for phrase in concept.words]
        explicit = np.any(
            [passages.mentions([one]).explicit & has for one, has in zip(phrases, exact, strict=True)], axis=0
        )
        mentions, excluded = replace(mentions, explicit=explicit), excluded | ~np.any(exact, axis=0)
    evidence = Evidence(passages, mentions, excluded, request.examples, topics)
    if not method.is_fusion:
        return evidence
    words = embeddings = nearness = None
    if request.encoder:
        words = load_word_vectors(corpus, request.encoder)
        with suppress(NotCached):
            embeddings = load_embeddings(corpus, request.encoder) if request.takes_embeddings else None
        if embeddings and (texts := [*concept.words, *filter(None, [concept.definition])]):
            nearness = embeddings.cosines(embed(texts, request.encoder, request.device).mean(axis=0))
    phrases, defining = list(filter(None, phrases)), passages.words_of(concept.definition, old)
    wording = wording_of(passages, phrases, words) if phrases else None
    defined = wording_of(passages, [defining], words) if defining else None
    return replace(evidence, wording=wording, defined=defined, words=words, embeddings=embeddings, nearness=nearness)


def _main_words(concept: Concept, passages: Passages) -> list[str]:
    return [word.typed for phrase in concept.words for word in main_words(passages.words_of(asked_about(phrase)))]


def _holding_quoted(passages: Passages, phrase: str, old: OldSpellings | None) -> Flags:
    holds = np.ones(len(passages), bool)
    for quoted in filter(typed_words, quoted_in(phrase)):
        holds &= passages.holding_in_a_row([quoted], old, exactly=True)
    return holds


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
    none = np.zeros(len(score), bool)
    return Scores(score, present, none, mentions.explicit, score, np.zeros(len(score)), signals=signals, topics=topics)


def _by_fusion(evidence: Evidence, request: Request, switches: Mapping[int, bool]) -> Scores:
    passages, explicit = evidence.passages, evidence.mentions.explicit
    fused = fusion.fuse(evidence, switches)
    if fused is None:
        zeros = np.zeros(len(passages))
        return Scores(
            explicit + zeros, explicit, zeros > 0, explicit, explicit + zeros, zeros, explicit, bool(explicit.any())
        )
    fused = replace(fused, score=np.where(evidence.excluded, fused.score.min() - 1, fused.score))
    clear, possible, is_treated = tiers.tiers_of(evidence, fused)
    if any(QUOTED.fullmatch(phrase) for phrase in request.concept.words):
        clear, is_treated = clear | explicit, is_treated or bool(explicit.any())
    is_treated &= not evidence.excluded.all()
    synonyms = other_terms(evidence, fused, is_treated)
    weights = dict.fromkeys(passages.forms_of_terms(fused.related_terms), RELATED_WEIGHT)
    weights |= dict.fromkeys(passages.forms_of_terms(synonyms), SYNONYM_WEIGHT)
    for wording in reversed(evidence.wordings):
        weights |= wording.weights
    runs = passages.runs
    middles = runs.starts[fused.run] + runs.lengths[fused.run] / 2
    scores = Scores(
        fused.score,
        clear,
        possible,
        explicit,
        fused.score,
        np.clip((middles - runs.passage_starts[:-1]) / np.maximum(passages.lengths, 1), 0, 1),
        clear | possible,
        is_treated,
        evidence.is_claim,
        weights=weights,
        other_words=[passages.commonest_form(term) for term in synonyms],
        signals={name: values[fused.run] for name, values in fused.signals.items()},
        topics=fused.topics,
    )
    scores = _as_judged(scores, evidence, request)
    return replace(scores, strength=tiers.strength_of(scores.score, scores.present))


def _as_judged(scores: Scores, evidence: Evidence, request: Request) -> Scores:
    """With the ranking and the cut that the reader's judgements and generosity give, and what to ask next."""
    passages, score, signals = evidence.passages, scores.score, dict(scores.signals)
    count, chances = float(scores.present.sum()), None
    # Examples were picked for being present, and would bias the chances.
    answers = {passage: answer for passage, answer in _answers(request).items() if passage in request.answers}
    if answers:
        cut = tiers.expected_cut(passages, evidence.mentions, request.concept.words)
        judged, is_present = np.array(list(answers)), np.array([a == Answer.PRESENT for a in answers.values()])
        places = learning.log_ranks_of(best_first(score))[judged]
        expected = learning.fit_chances(places, is_present, cut).at(places).mean(axis=0)
        learnt = learning.correction(passages, evidence.space, judged, is_present, expected)
        signals[learning.LIKE_JUDGED] = learnt - np.median(learnt)
        score = score + np.minimum(learnt, learnt * fusion.length_weight(passages))
        score = np.where(evidence.excluded, score.min() - 1, score)
    order = best_first(score)
    if answers:
        log_ranks = learning.log_ranks_of(order)
        chances = learning.fit_chances(log_ranks[judged], is_present, cut)
        # To agree with a clear passage says nothing about where the cut belongs.
        telling = float((~(scores.present[judged] & is_present)).sum())
        trust = telling**2 / (telling**2 + JUDGEMENTS_FOR_HALF_TRUST**2)
        count = max(count, 1) ** (1 - trust) * learning.best_cut(chances.mean_at(log_ranks)[order]) ** trust
    present = _resized(scores.present, order, round(count * request.generosity), scores.explicit)
    possible = scores.possible | scores.present
    possible[order[: tiers.POSSIBLE_PER_CLEAR * int(present.sum()) if answers else 0]] = True
    is_open = ~evidence.excluded
    is_open[[*request.answers, *request.examples]] = False
    unfound = None
    if chances and len(answers) >= FEWEST_FOR_ESTIMATE:
        unfound = learning.estimate_count(chances, log_ranks[is_open & ~present], request.topics.seed)
    return replace(
        scores,
        score=score,
        present=present,
        possible=possible & ~present,
        is_treated=scores.is_treated or Answer.PRESENT in answers.values(),
        found=scores.found | ((present | possible) & is_open),
        signals=signals,
        questions=learning.questions(order[is_open[order]], request.topics.seed + len(request.answers)),
        unfound=unfound,
    )


def _resized(clear: Flags, order: Integers, count: int, explicit: Flags) -> Flags:
    """The clear tier with so many passages. Those that were clear by holding the word stay."""
    resized = clear & explicit
    others = order[~resized[order]]
    if count <= clear.sum():
        others = others[clear[others]]
    resized[others[: max(0, count - int(resized.sum()))]] = True
    return resized


def _warnings(evidence: Evidence, request: Request, scores: Scores) -> list[str]:
    method, warnings = METHODS[request.method], []
    for word, spellings in scores.missing.items():
        near = " or ".join(f"“{spelling}”" for spelling in spellings)
        warnings.append(f"“{word}” is not in the corpus." + (f" Did you mean {near}?" if near else ""))
    if not scores.is_treated and not any(scores.missing.values()):
        warnings.append(
            f"No passage clearly treats “{request.concept.name}”. If the texts have it in other words, "
            "give it a definition or an example passage."
        )
    if request.takes_topics and not evidence.topics:
        warnings.append(f"The corpus is too small for topics, which need at least {FEWEST_PASSAGES} passages.")
    elif method.heuristic and not scores.topics and not evidence.mentions.missing:
        warnings.append(f"“{request.concept.name}” belongs to no topic, so no passage is found without its words.")
    return warnings


def _provenance(evidence: Evidence, request: Request, scores: Scores) -> Provenance:
    method = METHODS[request.method]
    settings: dict[str, object] = {}
    libraries = ["lectern-workbench", "simplemma"]
    if evidence.topics:
        settings |= {"topics": request.topics.topic_count(evidence.passages), "seed": request.topics.seed}
        libraries.append("gensim" if method.trainer == "online" else "tomotopy")
    if scores.old_spellings:
        settings["old spellings"] = "taken" if request.takes_old_spellings else "left out"
    if request.topics.pipelines:
        settings["word classes filtered in"] = " and ".join(request.topics.pipelines)
    if method.is_fusion:
        settings["encoder"] = request.encoder.name if request.encoder else "none"
        if request.encoder and not evidence.embeddings:
            settings["embeddings"] = "averaged from words"
        settings["generosity"] = round(request.generosity, 2)
    if evidence.embeddings:
        libraries.append("transformers")
    return Provenance(method.title, settings, versions(*libraries))
