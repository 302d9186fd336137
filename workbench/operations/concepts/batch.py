"""Finding and judging concepts without the window."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engines.concepts.concept import RATINGS, Answer, Concept, Judgement
from engines.concepts.methods import METHODS
from engines.errors import LecternError
from engines.text.models import locate
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.concepts import finding, judging
from workbench.operations.concepts.finding import ConceptSettings, Found, Hits
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import Where, analysable_among
from workbench.operations.work import Work
from workbench.project.file import Project

COLUMNS = ("query", "document", "passage", "score", "present", "explicit", "judged", "text")
ANSWERS = {str(answer): Judgement(answer) for answer in Answer} | {str(n): Judgement.rated(n) for n in RATINGS}


def find(
    project: Project, queries: Sequence[str], settings: ConceptSettings, where: Where, work: Work
) -> tuple[dict[str, Found], set[str]]:
    """The answer to each query in the whole corpus, and the ids of the documents that the filter keeps."""
    batch.choice("concept method", settings.method, METHODS)
    wanted = _concepts(project, queries)
    selected, warnings = analysable_among(project, where)
    answers = _find_all(project, wanted, settings, work)
    batch.warn([*warnings, *(warning for found in answers.values() for warning in found.scores.warnings)])
    for found in answers.values():
        if settings.old_spellings and found.scores.old_spellings:
            batch.say(f"Old spellings taken for “{found.concept.name}”: {', '.join(found.scores.old_spellings)}.")
    return answers, {summary.id for summary in selected}


def passages(answers: Mapping[str, Found], within: set[str], absent_too: bool) -> Table:
    return Table(COLUMNS, _rows(answers, within, absent_too))


def judge(project: Project, query: str, passage_id: str, answer: str) -> None:
    judgement = ANSWERS[batch.choice("answer", answer.lower(), ANSWERS)]
    judging.judge(project, judging.concept_named(project, query), passage_id, judgement)


def _concepts(project: Project, queries: Sequence[str]) -> dict[str, Concept]:
    """A query that holds no word is a warning, unless there is no other."""
    wanted, refusals = {}, []
    for query in queries:
        try:
            wanted[query] = judging.concept_named(project, query)
        except LecternError as refusal:
            refusals.append(refusal)
    if not wanted:
        raise refusals[0]
    batch.warn(map(str, refusals))
    return wanted


def _find_all(
    project: Project, wanted: Mapping[str, Concept], settings: ConceptSettings, work: Work
) -> dict[str, Found]:
    def find_one(concept: Concept) -> Found:
        return batch.with_models(partial(finding.find, project, concept, settings, work), work)

    encoder = find_one(next(iter(wanted.values()))).awaited_encoder
    if encoder and (locate(encoder) or batch.download_if_possible(encoder, work)):
        finding.embed_passages(project, work)
    return {query: find_one(concept) for query, concept in wanted.items()}


def _rows(answers: Mapping[str, Found], within: set[str], absent_too: bool) -> Iterator[Row]:
    for query, found in answers.items():
        for passage, score, present, explicit, judgement, _ in Hits(found, found.places(within, absent_too)):
            values = query, passage.document, passage.id, score, present, explicit, judgement is not None, passage.text
            yield dict(zip(COLUMNS, values, strict=True))
