"""The paper's study on the user's corpus: tagging, blind rating, and the figures for each method."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engines.agreement import shuffled
from engines.concepts import study
from engines.concepts.concept import RATINGS, Concept, Passage
from engines.concepts.methods import METHODS
from engines.concepts.study import Figures, Pair
from engines.errors import LecternError
from engines.progress import tracked
from engines.text.document import one_line
from engines.text.words import WORD
from workbench.operations.concepts import finding
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.ratings import answers, rater_name, record_answer
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import RATING, TAGGING

MOST_TAGS = 5
SHORTEST_SAMPLED = 100


@dataclass(frozen=True)
class Tasks:
    """What one rater has done, and is asked next."""

    tagged: int
    to_tag: Passage | None
    rated: int
    to_rate: tuple[Passage, str] | None
    left_to_rate: int


def tasks_for(project: Project, rater: str) -> Tasks:
    corpus, who = passages_of(project), rater_name(rater).casefold()
    taggings, ratings = _taggings(project, corpus), _ratings(project, corpus)
    sampled = [p.id for p in corpus.passages if len(p.text) >= SHORTEST_SAMPLED] or list(corpus.places)
    untagged = shuffled([id_ for id_ in sampled if who not in taggings.get(id_, {})])
    # What others have rated comes first, so that raters can be compared.
    pairs = dict.fromkeys([*ratings, *study.pairs_to_rate(_pooled(taggings))])
    unrated = [pair for pair in pairs if who not in ratings.get(pair, {})]
    return Tasks(
        tagged=sum(who in by_rater for by_rater in taggings.values()),
        to_tag=corpus.passages[corpus.places[untagged[0]]] if untagged else None,
        rated=len(pairs) - len(unrated),
        to_rate=(corpus.passages[corpus.places[unrated[0].passage]], unrated[0].concept) if unrated else None,
        left_to_rate=len(unrated),
    )


def tag(project: Project, rater: str, passage_id: str, names: Sequence[str]) -> None:
    """Records the concepts that a rater names for a passage. An empty list skips the passage."""
    tags = list(dict.fromkeys(one_line(name).lower() for name in names if WORD.search(name)))
    if len(tags) > MOST_TAGS:
        raise LecternError(f"Name at most {MOST_TAGS} concepts for a passage.")
    with project.writing() as db:
        decisions.record(db, TAGGING, passage_id, rater_name(rater).casefold(), tags, who=rater_name(rater))


def rate(project: Project, rater: str, pair: Pair, rating: int) -> None:
    if rating not in RATINGS:
        raise LecternError("A rating runs from 1 (absent) to 4 (clearly present).")
    record_answer(project, RATING, rater, pair.passage, pair.concept, rating)


def results(project: Project, settings: ConceptSettings, work: Work) -> Figures:
    """Scores the methods. Each is given only the concept's name, uses its own cut, and sees no judgement."""
    corpus = passages_of(project)
    tags, ratings = _pooled(_taggings(project, corpus)), _ratings(project, corpus)
    if not ratings:
        raise LecternError("No pair has been rated yet. Tag some passages, and then rate.")
    by_concept = defaultdict(list)
    for pair in {*ratings, *(Pair(passage, name) for passage in tags for name in tags[passage])}:
        by_concept[pair.concept].append(pair)
    finding.embed_passages(project, work)
    has_word: dict[Pair, bool] = {}
    claims: dict[str, dict[Pair, bool]] = defaultdict(dict)
    for method, name in tracked([(m, n) for m in METHODS for n in by_concept], "Scoring the methods", work.progress):
        plain = replace(settings, method=method, generosity=1.0)
        scores = finding.find(project, Concept(name, (name,)), plain, work, as_judged=False).scores
        for pair in by_concept[name]:
            has_word[pair] = bool(scores.explicit[corpus.places[pair.passage]])
            claims[method][pair] = bool(scores.present[corpus.places[pair.passage]])
    return study.figures(tags, ratings, has_word, claims)


def _taggings(project: Project, corpus: CorpusPassages) -> dict[str, dict[str, list[str]]]:
    """The concepts that were named, by passage and then by rater."""
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    with project.reading() as db:
        for decision in decisions.standing(db, TAGGING):
            if decision.subject in corpus.places:
                found[decision.subject][decision.item] = decision.value
    return dict(found)


def _pooled(taggings: Mapping[str, Mapping[str, list[str]]]) -> dict[str, list[str]]:
    pooled = {passage: [name for names in given.values() for name in names] for passage, given in taggings.items()}
    return {passage: names for passage, names in pooled.items() if names}


def _ratings(project: Project, corpus: CorpusPassages) -> dict[Pair, dict[str, int]]:
    given = answers(project, RATING)
    return {Pair(*question): by_rater for question, by_rater in given.items() if question[0] in corpus.places}
