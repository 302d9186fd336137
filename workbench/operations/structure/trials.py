"""Which words become keywords: the thesaurus, the split, the methods' scores, and their check by people."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.agreement import shuffled
from engines.cache import versions
from engines.errors import LecternError
from engines.keywords.outline.elements import Paper, part_of
from engines.keywords.outline.thesaurus import Thesaurus
from engines.provenance import Provenance
from engines.structure import study
from engines.structure.clusters import STAND_IN
from engines.structure.results import RatedScores, Trial
from engines.structure.study import Question
from engines.structure.thesaurus import read_thesaurus
from engines.structure.trials import Setup, run_trials
from engines.text.document import Summary
from engines.text.keys import matching_key
from engines.text.models import Model, locate
from workbench.operations import ratings
from workbench.operations.keywords.outlines import keywords_of, load_papers
from workbench.operations.library.corpus import Analysable, Where, field_values, unanalysable_warnings
from workbench.operations.library.fields import in_order
from workbench.operations.library.filters import matching
from workbench.operations.models import installed_pipelines, missing_pipelines
from workbench.operations.structure.papers import lack_message, lack_messages
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import THESAURUS, WORD_RATING

SCORE_COLUMNS = ("element", "method", "precision", "recall", "f_measure")
MOST_PAPERS_DRAWN = 100
MOST_VALUES_TO_SPLIT_BY = 30
TOO_FEW = (
    "There are too few papers to both learn from and test on: it takes several whose keywords' words stand in the "
    "title, headings or abstract. Clear the search and the filter, or import more papers."
)


@dataclass(frozen=True)
class Split:
    test_on: Where = ()  # with none, half of the papers, drawn by the seed
    seed: int = 0


@dataclass(frozen=True)
class Experiment:
    trials: Mapping[str, Trial]  # by scope
    thesaurus: str | None  # its name
    has_clusters: bool
    missing_models: Sequence[Model]  # those that would improve the result
    provenance: Provenance
    warnings: Sequence[str]


def read_thesaurus_file(path: Path, work: Work) -> Thesaurus:
    return work.run(read_thesaurus, path, long=True)


def set_thesaurus(project: Project, thesaurus: Thesaurus | None) -> None:
    with project.writing() as db:
        decisions.record(db, THESAURUS, "", "", thesaurus)


def thesaurus_of(project: Project) -> Thesaurus | None:
    with project.reading() as db:
        return decisions.value_of(db, THESAURUS)


def models_wanted(project: Project, summaries: Sequence[Summary]) -> list[Model]:
    """The models that this computer lacks. Without them, nouns are guessed and words have no clusters."""
    encoder = [_encoder(project)] if summaries and thesaurus_of(project) is None else []
    return [*missing_pipelines(s.language for s in summaries), *(model for model in encoder if not locate(model))]


def splits_of(summaries: Sequence[Summary]) -> list[tuple[str, str]]:
    """Each field and value that some of the documents have, but not all."""
    return [
        (field, value)
        for field, counts in sorted(field_values(summaries).items())
        if len(counts) <= MOST_VALUES_TO_SPLIT_BY
        for value in in_order(counts)
        if counts[value] < len(summaries)
    ]


def run_experiment(
    project: Project, summaries: Sequence[Summary], split: Split, work: Work, also_tested: Collection[str] = ()
) -> Experiment:
    keywords, tested = _split(project, summaries, split)
    if not tested:
        raise LecternError(TOO_FEW)
    used = [summary for summary in summaries if summary.id in keywords]
    thesaurus, pipelines = thesaurus_of(project), installed_pipelines(summary.language for summary in used)
    encoder = None if thesaurus else locate(_encoder(project))
    setup = Setup(project.cache, pipelines, thesaurus, encoder, work.device, split.seed)
    papers = load_papers(project, keywords)
    trials = work.run(run_trials, papers, {*tested, *also_tested}, setup, long=True)
    classes = thesaurus.name if thesaurus else f"{STAND_IN} by {encoder.name}" if encoder else "none"
    settings = {"word classes": classes, "seed": split.seed}
    provenance = Provenance("Which words become keywords", settings, versions("lectern-workbench", "scikit-learn"))
    present = {part_of(block.kind) for paper in papers for block in paper.document.blocks}
    warnings = [*unanalysable_warnings(summaries), *lack_messages(present)]
    name = thesaurus.name if thesaurus else None
    return Experiment(trials, name, bool(encoder), models_wanted(project, used), provenance, warnings)


def score_records(experiment: Experiment) -> list[dict[str, Any]]:
    return [
        dict(zip(SCORE_COLUMNS, (scope, method, *accuracy[1:]), strict=True))
        for scope, trial in experiment.trials.items()
        for method, accuracy in trial.scores
    ]


@dataclass(frozen=True)
class WordStudy:
    """The words that are put to every rater, and the papers that they are asked about."""

    scope: str
    questions: Sequence[Question]
    papers: Mapping[str, Paper]


def draw_study(project: Project, summaries: Sequence[Summary], split: Split, scope: str, work: Work) -> WordStudy:
    """Draws from the tested papers, preferring those already rated, so that a later import wastes no answers."""
    keywords, tested = _split(project, summaries, split)
    rated = {document for document, _ in ratings.answers(project, WORD_RATING)}
    ids = dict.fromkeys([*shuffled(rated & keywords.keys()), *shuffled(tested)])
    by_id = {
        p.document.id: p for p in load_papers(project, {id_: keywords[id_] for id_ in list(ids)[:MOST_PAPERS_DRAWN]})
    }
    questions = work.run(study.sample, [by_id[id_] for id_ in ids if id_ in by_id], scope)
    if not questions:
        raise LecternError(TOO_FEW)
    return WordStudy(scope, questions, {question.document: by_id[question.document] for question in questions})


def unanswered(project: Project, drawn: WordStudy, rater: str) -> list[Question]:
    answers, who = _answers(project, drawn), ratings.rater_name(rater).casefold()
    return [question for question in drawn.questions if who not in answers.get(question[:2], {})]


def answer(project: Project, rater: str, question: Question, is_in_keyword: bool) -> None:
    ratings.record_answer(project, WORD_RATING, rater, question.document, question.stem, is_in_keyword)


def study_results(
    project: Project, summaries: Sequence[Summary], split: Split, drawn: WordStudy, work: Work
) -> RatedScores:
    """No method is trained on a paper that was rated."""
    answers = _answers(project, drawn)
    if not any(question[:2] in answers for question in drawn.questions):
        raise LecternError("No word has been rated yet. Type your name, and answer the questions under “Rate”.")
    trial = run_experiment(project, summaries, split, work, drawn.papers).trials[drawn.scope]
    if not trial.scores:
        raise LecternError(TOO_FEW)
    return work.run(study.score_by_raters, trial, drawn.questions, answers)


def _answers(project: Project, drawn: WordStudy) -> dict[tuple[str, str], dict[str, bool]]:
    """By paper and stem, each rater's answer. A stored stem may still have accents that its matching key lacks."""
    answers: dict[tuple[str, str], dict[str, bool]] = {}
    for (document, stem), by_rater in ratings.answers(project, WORD_RATING).items():
        if paper := drawn.papers.get(document):
            answers.setdefault((document, matching_key(stem, paper.document.language)), {}).update(by_rater)
    return answers


def _encoder(project: Project) -> Model:
    """The encoder of the whole project, so that a filter never causes a second download."""
    return Analysable.of(project).encoder


def _split(project: Project, summaries: Sequence[Summary], split: Split) -> tuple[dict[str, list[str]], list[str]]:
    """The keywords of the papers that have some, and the ids of those to test on."""
    keywords = keywords_of(project, summaries)
    if not keywords:
        raise LecternError(next(iter(unanalysable_warnings(summaries)), lack_message("keywords")))
    if not split.test_on:
        return keywords, shuffled(keywords, str(split.seed))[: len(keywords) // 2]
    tested = [summary.id for summary in matching(project, summaries, split.test_on) if summary.id in keywords]
    if len(tested) in (0, len(keywords)):
        raise LecternError(
            f"{'All' if tested else 'None'} of the papers with keywords would be tested on. "
            "Choose a value that only some of them have."
        )
    return keywords, tested
