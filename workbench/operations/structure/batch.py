"""The survey without the window."""

from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.library.corpus import Where, analysable_among, list_documents
from workbench.operations.library.fields import known_field
from workbench.operations.structure import papers
from workbench.operations.work import Work
from workbench.project.file import Project


def survey(project: Project, where: Where, work: Work, by: str | None = None) -> Table:
    """A row for each element of a paper, and with `by` for each value of that field."""
    selected, warnings = analysable_among(project, where)
    field = known_field(list_documents(project), by) if by else None
    surveyed = papers.run_survey(project, selected, work, field)
    batch.warn([*warnings, *surveyed.warnings])
    return Table(*papers.survey_table(surveyed.rows, is_grouped=bool(field)))
