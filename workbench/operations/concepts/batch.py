"""Finding and judging concepts without the window."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engines.concepts.concept import RATINGS, Answer, Concept, Judgement
from engines.concepts.methods import METHODS
from engines.errors import LecternError
from engines.text.document import field_name
from engines.text.models import locate
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.concepts import browsing, comparing, finding, judging
from workbench.operations.concepts.finding import ConceptSettings, Found
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import Where, analysable_among, some_analysable_among
from workbench.operations.work import Work
from workbench.project.file import Project

COLUMNS: tuple[str, ...] = ("query", "document", "passage", "score", "present", "explicit", "judged", "text")
COLUMNS += ("possible", "sentence", "place", "defines")
INDEX_COLUMNS = ("concept", "passages", "texts", "related")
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


def passages(answers: Mapping[str, Found], within: set[str], absent_too: bool, defining: bool = False) -> Table:
    return Table(COLUMNS, _rows(answers, within, absent_too, defining))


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


def _rows(answers: Mapping[str, Found], within: set[str], absent_too: bool, defining: bool) -> Iterator[Row]:
    for query, found in answers.items():
        for place in found.places(within, absent_too, defining).tolist():
            hit, (start, end) = found.hit(place), found.key_sentence(place).span
            passage, offset = hit.passage, hit.passage.span[0]
            cited = found.corpus.sources[passage.document].places.of((offset + start, offset + end))
            values = (
                query,
                passage.document,
                passage.id,
                hit.score,
                hit.present,
                hit.explicit,
                hit.judgement is not None,
            )
            added = hit.possible, passage.text[start:end], str(cited), place in found.definitions
            yield dict(zip(COLUMNS, (*values, passage.text, *added), strict=True))


def index(project: Project, where: Where, work: Work, topics: bool = False) -> Table:
    selected, warnings = some_analysable_among(project, where)
    batch.warn(warnings)
    within = {summary.id for summary in selected}
    listed = (
        browsing.topic_index(project, ConceptSettings(), within, work)
        if topics
        else browsing.index_of(project, within, work)
    )
    rows = ((entry.name, entry.passages, len(entry.documents), entry.related) for entry in listed.entries)
    return Table(INDEX_COLUMNS, (dict(zip(INDEX_COLUMNS, row, strict=True)) for row in rows))


def compare(project: Project, query: str, by: str, where: Where, work: Work) -> Table:
    answers, within = find(project, [query], ConceptSettings(), where, work)
    found = answers[query]
    field = batch.choice("field", field_name(by), dict.fromkeys(comparing.fields(found.corpus)))

    return comparing.table(found, comparing.compare(found, None, within, field, work))
