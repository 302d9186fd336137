"""Excluding a section from analysis, or crediting it to someone else."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlite_utils import Database

from engines.text.document import one_line
from engines.text.sections import Attribution, Section, sections_of
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import SECTION


def attributions(db: Database) -> dict[str, dict[str, Attribution]]:
    """What was decided about each section, by document and then by section."""
    found: dict[str, dict[str, Attribution]] = defaultdict(dict)
    for decision in decisions.standing(db, SECTION):
        found[decision.subject][decision.item] = decision.value
    return dict(found)


def list_sections(project: Project, document_id: str) -> list[tuple[Section, Attribution]]:
    with project.reading() as db:
        (document,), decided = documents.load(db, [document_id]), attributions(db).get(document_id, {})
    return [(section, decided.get(section.id, Attribution())) for section in sections_of(document)]


def attribute(project: Project, document_id: str, section_ids: Sequence[str], attribution: Attribution) -> None:
    attribution = replace(attribution, author=one_line(attribution.author))
    value = None if attribution == Attribution() else attribution
    with project.writing() as db:
        for section_id in section_ids:
            decisions.record(db, SECTION, document_id, section_id, value)
