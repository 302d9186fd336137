"""Saving concepts, judging passages and writing notes on them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from engines.concepts.concept import Concept, Judgement
from engines.errors import LecternError
from engines.text.document import normalise, one_line
from engines.text.words import WORD
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import CONCEPT, JUDGEMENT, NOTE, QUOTATION


class Annotations(NamedTuple):
    """By the passages' ids."""

    notes: dict[str, str]
    quoted: dict[str, str]  # with the notes on their quotations


def saved_concepts(project: Project) -> list[Concept]:
    with project.reading() as db:
        return sorted(_saved(db), key=lambda concept: concept.key)


def concept_named(project: Project, query: str) -> Concept:
    """The saved concept of this name, or else the query as a concept of one word or phrase."""
    name = one_line(query)
    with project.reading() as db:
        if saved := _saved(db, name.casefold()):
            return saved[0]
    if not WORD.search(name):
        raise LecternError(f"“{query}” holds no word to look for. Name the concept in a word or a phrase.")
    return Concept(name, (name,))


def save_concept(project: Project, concept: Concept) -> Concept:
    """Saves the concept, and returns it with its text tidied as it was stored."""
    concept = replace(
        concept,
        name=one_line(concept.name),
        words=_phrases(concept.words),
        excluded=_phrases(concept.excluded),
        definition=one_line(concept.definition),
    )
    if not concept.name:
        raise LecternError("The concept has no name. Give it one.")
    if not (concept.words or WORD.search(concept.definition) or concept.examples):
        raise LecternError("A concept needs a word, a definition or an example passage. Give it at least one.")
    with project.writing() as db:
        known = {example for saved in _saved(db, concept.key) for example in saved.examples}
        for example in set(concept.examples) - known:
            _require_passage(db, example)
        decisions.record(db, CONCEPT, concept.key, "", concept)
    return concept


def _change_concept(project: Project, concept: Concept, change: Callable[[Concept], Concept]) -> Concept:
    """Applied to the concept as it is saved by now, so that changes in quick succession all count."""
    with project.reading() as db:
        saved = decisions.value_of(db, CONCEPT, concept.key)
    return save_concept(project, change(saved or concept))


def add_example(project: Project, concept: Concept, passage_id: str) -> Concept:
    def with_example(saved: Concept) -> Concept:
        return replace(saved, examples=tuple(dict.fromkeys((*saved.examples, passage_id))))

    return _change_concept(project, concept, with_example)


def add_word(project: Project, concept: Concept, word: str) -> Concept:
    return _change_concept(project, concept, lambda saved: replace(saved, words=(*saved.words, word)))


def drop_word(project: Project, concept: Concept, word: str) -> Concept:
    """From its words, or from those that it excludes."""

    def without(saved: Concept) -> Concept:
        words, excluded = (tuple(one for one in its if one != word) for its in (saved.words, saved.excluded))
        return replace(saved, words=words, excluded=excluded)

    return _change_concept(project, concept, without)


def drop_examples(project: Project, concept: Concept) -> Concept:
    return _change_concept(project, concept, lambda saved: replace(saved, examples=()))


def drop_definition(project: Project, concept: Concept) -> Concept:
    return _change_concept(project, concept, lambda saved: replace(saved, definition=""))


def switch_topic(project: Project, concept: Concept, topic: str, is_on: bool) -> Concept:
    return _change_concept(
        project, concept, lambda saved: replace(saved, topic_switches={**saved.topic_switches, topic: is_on})
    )


def forget_concept(project: Project, concept: Concept) -> None:
    """Its judgements stay in the log, and hold again for a concept of the same name."""
    with project.writing() as db:
        decisions.record(db, CONCEPT, concept.key, "", None)


def judge(project: Project, concept: Concept, passage_id: str, judgement: Judgement | None) -> None:
    """On disk when this returns. The first judgement saves the concept, so that it can be found again."""
    with project.writing() as db:
        _require_passage(db, passage_id)
        if not _saved(db, concept.key):
            decisions.record(db, CONCEPT, concept.key, "", concept)
        decisions.record(db, JUDGEMENT, concept.key, passage_id, judgement)


def write_note(project: Project, passage_id: str, text: str) -> None:
    """A passage has one note, whatever the concept. An empty text removes it."""
    with project.writing() as db:
        _require_passage(db, passage_id)
        decisions.record(db, NOTE, passage_id, "", normalise(text).strip() or None)


def judgements_and_notes(project: Project, concept: Concept) -> tuple[dict[str, Judgement], dict[str, str]]:
    """The concept's judgements and all notes, each by passage id."""
    with project.reading() as db:
        judged, noted = decisions.standing(db, JUDGEMENT, concept.key), decisions.standing(db, NOTE)
    return {decision.item: decision.value for decision in judged}, {
        decision.subject: decision.value for decision in noted
    }


def annotations(project: Project) -> Annotations:
    with project.reading() as db:
        notes = {decision.subject: decision.value for decision in decisions.standing(db, NOTE)}
        quoted: dict[str, str] = {}
        for decision in decisions.standing(db, QUOTATION):
            quoted[decision.subject] = f"{quoted.get(decision.subject, '')} {decision.value.note}".strip()
        return Annotations(notes, quoted)


def _saved(db: Database, key: str | None = None) -> list[Concept]:
    return [decision.value for decision in decisions.standing(db, CONCEPT, key)]


def _phrases(typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one_line(phrase) for phrase in typed if WORD.search(phrase)))


def _require_passage(db: Database, passage_id: str) -> None:
    if not documents.has_passage(db, passage_id):
        raise LecternError(f"The project has no passage “{passage_id}”. “lectern concepts find” lists the ids.")
