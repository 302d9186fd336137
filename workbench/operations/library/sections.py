"""Excluding a section or a speaker from analysis, or crediting their words to someone else."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from engines.errors import LecternError
from engines.text.document import one_line
from engines.text.sections import SPEAKER_PREFIX, Attribution, Section, sections_of, speakers_of
from workbench.project import decisions, documents, texts
from workbench.project.file import Project
from workbench.project.kinds import SECTION, SPEAKER


def attributions(db: Database) -> dict[str, dict[str, Attribution]]:
    """What was decided about each section, by document and then by section."""
    found: dict[str, dict[str, Attribution]] = defaultdict(dict)
    for decision in decisions.standing(db, SECTION):
        found[decision.subject][decision.item] = decision.value
    for decision in decisions.standing(db, SPEAKER):
        found[decision.subject][SPEAKER_PREFIX + decision.item] = decision.value
    return dict(found)


def list_sections(project: Project, document_id: str) -> list[tuple[Section, Attribution]]:
    """The speakers first, if there are any."""
    with project.reading() as db:
        (document,), decided = documents.load(db, [document_id]), attributions(db).get(document_id, {})
    parts = speakers_of(document) + sections_of(document, decided)
    return [(part, decided.get(part.id, Attribution())) for part in parts]


def attribute(
    project: Project, document_id: str, section_ids: Sequence[str], attribution: Attribution, everywhere: bool = False
) -> None:
    """With `everywhere`, what is decided about a speaker holds in every document that has one of that name."""
    attribution = replace(attribution, author=one_line(attribution.author))
    value = None if attribution == Attribution() else attribution
    with project.writing() as db:
        for section_id in section_ids:
            if section_id.startswith(SPEAKER_PREFIX):
                _attribute_speaker(
                    db, section_id.removeprefix(SPEAKER_PREFIX), value, None if everywhere else [document_id]
                )
            else:
                decisions.record(db, SECTION, document_id, section_id, value)


class Speaker(NamedTuple):
    document: str
    speaker: str
    excluded: bool


def list_speakers(project: Project, document_ids: Collection[str]) -> list[Speaker]:
    with project.reading() as db:
        decided = attributions(db)
        return [
            Speaker(id_, name, decided.get(id_, {}).get(SPEAKER_PREFIX + name, Attribution()).excluded)
            for id_, name in _speakers(db, document_ids)
        ]


def set_excluded(project: Project, excluded: Mapping[str, bool], document_ids: Collection[str]) -> None:
    """Leave speakers out of these documents, or take them back in, by their names."""
    with project.writing() as db:
        for name, is_excluded in excluded.items():
            if not _attribute_speaker(db, name, Attribution(excluded=True) if is_excluded else None, document_ids):
                raise LecternError(f"No speaker is called “{name}”. “lectern speakers” lists them.")


def _attribute_speaker(
    db: Database, name: str, value: Attribution | None, document_ids: Collection[str] | None
) -> bool:
    """Whether anyone has that name, in any letter case."""
    found = [(id_, its) for id_, its in _speakers(db, document_ids) if its.casefold() == one_line(name).casefold()]
    for id_, its in found:
        decisions.record(db, SPEAKER, id_, its, value)
    return bool(found)


def _speakers(db: Database, document_ids: Collection[str] | None) -> list[tuple[str, str]]:
    wanted = {summary.id for summary in documents.summaries(db)} if document_ids is None else set(document_ids)
    return [(id_, name) for id_, names in texts.speakers(db).items() if id_ in wanted for name in names]
