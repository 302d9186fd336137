"""The paper's study: which passages are tagged, which pairs are rated, and the figures that come of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.agreement import Accuracy, accuracy, gwet_ac1, majority, share_of, shuffled
from engines.concepts.concept import Answer, Judgement

CONCEPTS_A_PASSAGE, OWN_CONCEPTS = 6, 3


class Pair(NamedTuple):
    passage: str
    concept: str


class MethodFigures(NamedTuple):
    method: str
    overall: Accuracy
    with_word: Accuracy
    without_word: Accuracy


@dataclass(frozen=True)
class Figures:
    raters: int
    pairs: int
    ties: int
    agreement: float | None
    reuse_in_tagging: float | None
    reuse_in_rating: float | None
    methods: Sequence[MethodFigures]


def pairs_to_rate(tags: Mapping[str, Sequence[str]]) -> list[Pair]:
    """Six concepts for each tagged passage, shuffled: up to three of its own, and others from the pool."""
    pool = sorted({concept for concepts in tags.values() for concept in concepts})
    pairs = []
    for passage in shuffled(list(tags)):
        own = shuffled(sorted(set(tags[passage])), passage)[:OWN_CONCEPTS]
        others = shuffled([concept for concept in pool if concept not in tags[passage]], passage)
        pairs += [Pair(passage, concept) for concept in shuffled([*own, *others][:CONCEPTS_A_PASSAGE], f"{passage}!")]
    return pairs


def figures(
    tags: Mapping[str, Sequence[str]],
    ratings: Mapping[Pair, Mapping[str, int]],
    has_word: Mapping[Pair, bool],
    claims: Mapping[str, Mapping[Pair, bool]],
) -> Figures:
    """The raters' majority is the truth, and tied pairs are left out. `claims` has each method's answers."""
    answers = {
        pair: [Judgement.rated(rating).answer == Answer.PRESENT for rating in by_rater.values()]
        for pair, by_rater in ratings.items()
    }
    truth = {pair: verdict for pair, votes in answers.items() if (verdict := majority(votes)) is not None}

    def reuse(pairs: Sequence[Pair]) -> float | None:
        one_word = [pair for pair in pairs if " " not in pair.concept]
        return share_of(sum(has_word[pair] for pair in one_word), len(one_word))

    def scored(claimed: Mapping[Pair, bool], *word_is_there: bool) -> Accuracy:
        return accuracy([(claimed[pair], true) for pair, true in truth.items() if has_word[pair] in word_is_there])

    return Figures(
        raters=len({rater for by_rater in ratings.values() for rater in by_rater}),
        pairs=len(ratings),
        ties=len(ratings) - len(truth),
        agreement=gwet_ac1(answers.values()),
        reuse_in_tagging=reuse([Pair(passage, concept) for passage in tags for concept in tags[passage]]),
        reuse_in_rating=reuse([pair for pair, true in truth.items() if true]),
        methods=[
            MethodFigures(method, scored(claimed, True, False), scored(claimed, True), scored(claimed, False))
            for method, claimed in claims.items()
        ],
    )
