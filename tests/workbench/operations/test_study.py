import pytest

from engines.agreement import Accuracy
from engines.concepts.concept import Concept, Judgement
from engines.concepts.methods import METHODS
from engines.concepts.study import Pair, figures, pairs_to_rate
from engines.errors import LecternError
from workbench.operations.concepts import judging, study
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.kinds import RATING


def test_each_passage_is_rated_for_three_of_its_own_concepts_and_three_others():
    tags = {"p1": list("abcde"), "p2": list("vwxyz")}
    pairs = pairs_to_rate(tags)
    assert len(set(pairs)) == 12 and sum(pair.concept in tags[pair.passage] for pair in pairs) == 6


def test_the_figures_by_hand():
    named, implied, absent, tied = (Pair("p", name) for name in ("law", "order", "free will", "tea"))
    ratings = {named: {"a": 4, "b": 2}, implied: {"a": 3, "b": 3}, absent: {"a": 1, "b": 1}, tied: {"a": 1, "b": 4}}
    has_word = {named: True, implied: False, absent: False, tied: False}
    result = figures(
        {"p": ["law", "order", "tea", "free will"]}, ratings, has_word, {"all": dict.fromkeys(ratings, True)}
    )
    assert (result.raters, result.pairs, result.ties) == (2, 4, 1)
    assert (result.reuse_in_tagging, result.reuse_in_rating) == (1 / 3, 1 / 2)
    assert result.agreement == pytest.approx((3 / 4 - 15 / 32) / (1 - 15 / 32))
    assert result.methods[0][1:] == (Accuracy(3, 2 / 3, 1, 4 / 5), Accuracy(1, 1, 1, 1), Accuracy(2, 1 / 2, 1, 2 / 3))


def test_two_raters_get_the_same_pairs_and_judgements_do_not_sway_the_results(project_of, two_themes, encoder):
    project = project_of(*two_themes)
    with pytest.raises(LecternError, match="No pair has been rated"):
        study.results(project, ConceptSettings(), Work())
    for _ in range(6):
        passage = study.tasks_for(project, "First").to_tag
        study.tag(project, "First", passage.id, [passage.document.split("-")[0].upper(), " "])
    rated = {}
    for rater in ("First", "Second"):
        while task := study.tasks_for(project, rater).to_rate:
            rated.setdefault(rater, []).append(pair := Pair(task[0].id, task[1]))
            study.rate(project, rater, pair, 4 if task[0].document.startswith(pair.concept) else 1)
    assert rated["First"] == rated["Second"] and len(rated["First"]) == 12
    with project.reading() as db:
        assert {entry.who for entry in decisions.standing(db, RATING)} == {"First", "Second"}

    result = study.results(project, ConceptSettings(topics=2), Work())
    by_method = {method.method: method for method in result.methods}
    assert result.agreement == 1 and list(by_method) == list(METHODS)
    assert (by_method["keyword"].without_word.recall, by_method["gibbs-most-likely"].overall.f1) == (0, 1)
    for pair in rated["First"]:
        judging.judge(project, Concept(pair.concept, (pair.concept,)), pair.passage, Judgement.rated(4))
    assert study.results(project, ConceptSettings(topics=2), Work()) == result
