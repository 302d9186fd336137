"""Where keywords stand: in one paper, and in the survey of a corpus."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from engines.agreement import shuffled
from engines.keywords.outline.elements import KeywordPlaces, Paper, Part
from engines.structure import check, survey
from engines.structure.results import RATIOS, SurveyRow, UsualCoverage
from engines.text.document import Document, Summary
from engines.text.languages import why_unanalysable
from workbench.operations.keywords.outlines import MOST_LEARNT_FROM, keywords_of, load_papers
from workbench.operations.keywords.verdicts import decided_on
from workbench.operations.library.corpus import (
    Analysable,
    field_values,
    require_analysable,
    unanalysable_warnings,
)
from workbench.operations.library.fields import members_by_value
from workbench.operations.work import Work
from workbench.project.file import Project

SURVEY_COLUMNS = ("element", *RATIOS, "documents", "without_element", "without_keywords")
# Surveying more than this takes over a second, and so is long work.
QUICKLY_SURVEYED = 2_000_000
HOW_TO_SUPPLY = {
    "keywords": "Import the documents with a “keywords” column or line, or type them in under One paper.",
    "title": "Import the documents with a “title” column, or from a format that marks the title.",
    "headings": "Import the papers from Word, PDF, Markdown, HTML or JATS files, or as records with “sections”.",
    "abstract": "Import the documents with an “abstract” column, or from files that have the heading “Abstract”.",
}


@dataclass(frozen=True)
class Survey:
    rows: Sequence[SurveyRow]
    warnings: Sequence[str]  # what all documents lack or which can't be analysed, and what to do about it


def lack_message(what: str) -> str:
    article = {"title": "a ", "abstract": "an "}.get(what, "")
    which = "documents" if what == "keywords" else "documents with keywords"
    return f"None of these {which} has {article}{what}. {HOW_TO_SUPPLY[what]}"


def lack_messages(present: Collection[str | None]) -> list[str]:
    return [lack_message(part) for part in (Part.TITLE, Part.HEADINGS, Part.ABSTRACT) if part not in present]


def fields_of(summaries: Sequence[Summary]) -> list[str]:
    """The fields by which a survey can be grouped."""
    return sorted(field_values(summaries))


def run_survey(project: Project, summaries: Sequence[Summary], work: Work, by: str | None = None) -> Survey:
    """With `by`, a group for each value of that field. A document with several values is in each of their groups."""
    warnings = unanalysable_warnings(summaries)
    summaries = [summary for summary in summaries if not why_unanalysable(summary.language)]
    papers = {paper.document.id: paper for paper in load_papers(project, keywords_of(project, summaries))}
    groups = members_by_value(summaries, by) if by else {"": list(range(len(summaries)))}
    # A document without keywords is only counted, so its text is not loaded.
    listed = [papers.get(s.id) or Paper(Document(s.id, s.title, s.language, "", ()), ()) for s in summaries]
    is_long = sum(len(paper.document.text) for paper in listed) > QUICKLY_SURVEYED
    rows = work.run(survey.survey, listed, groups, project.cache, long=is_long)
    if summaries and not papers:
        warnings.append(lack_message("keywords"))
    elif papers:
        warnings += lack_messages({row.element for row in rows if row.counted})
    return Survey(rows, warnings)


def survey_table(rows: Sequence[SurveyRow], is_grouped: bool) -> tuple[Sequence[str], list[dict[str, Any]]]:
    """The columns and the records that the command prints and the window exports."""
    records = []
    for row in rows:
        untagged = sum(entry.lacks == survey.NO_KEYWORDS for entry in row.left_out)
        values = (row.group, row.element, *row.means, len(row.counted), len(row.left_out) - untagged, untagged)
        records.append(dict(zip(("group", *SURVEY_COLUMNS), values, strict=True)))
    return ("group", *SURVEY_COLUMNS) if is_grouped else SURVEY_COLUMNS, records


def keyword_places(project: Project, document: Document, work: Work) -> list[KeywordPlaces]:
    return work.run(check.places_of, paper_of(project, document))


def usual_coverage(project: Project, work: Work) -> UsualCoverage:
    """The mean coverage in the whole project, ignoring the filter. A large project is sampled."""
    summaries = Analysable.of(project).summaries
    drawn = set(shuffled(keywords_of(project, summaries))[:MOST_LEARNT_FROM])
    rows = run_survey(project, [summary for summary in summaries if summary.id in drawn], work).rows
    means = {row.element: row.means[0] for row in rows}
    return UsualCoverage(len(drawn), {part: mean for part in Part if (mean := means.get(part)) is not None})


def paper_of(project: Project, document: Document) -> Paper:
    require_analysable(document)
    return Paper(document, decided_on(project, document.id).applied_to(document.keywords))
