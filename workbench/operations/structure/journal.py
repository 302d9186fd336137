"""A journal editor's work on one paper: the rules, entering and mending its keywords, and checking them."""

from dataclasses import replace
from typing import NamedTuple

from engines.errors import LecternError
from engines.keywords.outline.elements import Paper
from engines.keywords.verdicts import Verdict
from engines.structure import check, missing
from engines.structure.pasted import pasted_keywords
from engines.structure.results import MissingKeyword, PaperCheck
from engines.structure.rules import Rules
from engines.text.document import Document, one_line
from workbench.operations.keywords import suggesting, verdicts
from workbench.operations.keywords.outlines import outline_weights
from workbench.operations.keywords.tagset import list_sizes, load_tagset
from workbench.operations.library.corpus import Analysable
from workbench.operations.structure.papers import paper_of
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import JOURNAL_RULES

MOST_ENTERED = 50
CONSIDERED = 60  # suggestions, of which the rules may leave few


class Offered(NamedTuple):
    phrases: list[MissingKeyword]
    method: str


def rules_of(project: Project) -> Rules:
    with project.reading() as db:
        return decisions.value_of(db, JOURNAL_RULES) or Rules()


def set_rules(project: Project, rules: Rules) -> None:
    rules = replace(rules, journal=one_line(rules.journal))
    rules.require_possible()
    if rules.from_vocabulary and not list_sizes(project):
        raise LecternError("There is no vocabulary to check against. Load one first.")
    with project.writing() as db:
        decisions.record(db, JOURNAL_RULES, "", "", None if rules == Rules() else rules)


def enter_keywords(project: Project, document: Document, typed: str) -> list[str]:
    """Adds what was typed or pasted, as one action. Returns those that are new to the paper, as they are now spelt."""
    keywords = pasted_keywords(typed, check.vocabulary_of(load_tagset(project)))
    if len(keywords) > MOST_ENTERED:
        raise LecternError(f"That would make {len(keywords):,} keywords. Paste only the paper's list of them.")
    decided = verdicts.decided_on(project, document.id)
    present = set(map(decided.key, decided.applied_to(document.keywords)))
    new = [keyword for keyword in keywords if decided.key(keyword) not in present]
    verdicts.decide_all(project, [(document.id, keyword) for keyword in new], Verdict.ACCEPTED)
    return decided.spellings.of_all(new)


def remove_keyword(project: Project, document: Document, keyword: str) -> None:
    """One that was entered here may be a slip of the keyboard, so it is only withdrawn, and not rejected."""
    decided = verdicts.decided_on(project, document.id)
    came_with_it = decided.key(keyword) in map(decided.key, document.keywords)
    verdicts.decide(project, document.id, keyword, Verdict.REJECTED if came_with_it else None)


def check_paper(project: Project, document: Document, work: Work) -> tuple[Paper, PaperCheck]:
    paper, vocabulary = paper_of(project, document), check.vocabulary_of(load_tagset(project))
    return paper, work.run(check.check_paper, paper, rules_of(project), vocabulary)


def missing_keywords(project: Project, document: Document, work: Work) -> Offered:
    """From the project's default keyword method. Only a vocabulary's terms may be absent from the text."""
    paper, rules = paper_of(project, document), rules_of(project)
    suggested = suggesting.suggest_for(project, [document], None, work, CONSIDERED, not rules.from_vocabulary)
    ranking = suggested.by_document[document.id]
    if None in suggested.chances(document.id):
        # The classifier is trained without this paper, which would tell it that the missing phrases are no keywords.
        weights = outline_weights(project, Analysable.of(project), work, held_out=document.id)
        ranking = work.run(missing.with_outline, document, ranking, weights, project.cache)
    rejected, vocabulary = verdicts.decided_on(project, document.id).rejected, check.vocabulary_of(load_tagset(project))
    return Offered(work.run(missing.missing_keywords, paper, ranking, rejected, rules, vocabulary), suggested.method)
