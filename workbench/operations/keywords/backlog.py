"""Tagging many articles at once. What is applied so is the machine's, until a person confirms it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.errors import LecternError
from engines.keywords.lacking import worth_reading
from engines.keywords.matching import key_of
from engines.keywords.methods import LEARNED_METHOD
from engines.keywords.ranker.training_set import LEAST_DOCUMENTS
from engines.text.words import lemma_key
from workbench.operations.keywords import suggesting
from workbench.operations.keywords.article_tags import article_tags
from workbench.operations.keywords.models import usable_models
from workbench.operations.keywords.tagset import load_tagset, main_language
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.work import Work
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD, MACHINE_TAG

MOST_FOR_AN_ARTICLE, LEAST_CHANCE = 30, 0.05
ARTICLES_AT_ONCE = 2_000

Pair = tuple[str, str]  # an article's id, or nothing for any article, and a tag


class Proposal(NamedTuple):
    id: str
    tag: str
    chance: float
    is_new: bool  # to the house


class Chosen(NamedTuple):
    tags: dict[str, list[str]]  # by article
    taken: Sequence[Proposal]
    right: int  # how many should be: the sum of their chances

    @property
    def number(self) -> int:
        return len(self.taken)


@dataclass(frozen=True)
class Proposals:
    """The tags that some articles lack, each article's likeliest first."""

    all: Sequence[Proposal]

    def above(self, least_chance: float, has_new_tags: bool = True, left_out: Collection[Pair] = ()) -> Chosen:
        likely = (p for p in self.all if p.chance >= least_chance and (has_new_tags or not p.is_new))
        taken = [p for p in likely if (p.id, p.tag) not in left_out and ("", p.tag) not in left_out]
        tags: dict[str, list[str]] = {}
        for proposal in taken:
            tags.setdefault(proposal.id, []).append(proposal.tag)
        return Chosen(tags, taken, round(sum(proposal.chance for proposal in taken)))


def require_chance(chance: float) -> None:
    if not 0 < chance <= 1:
        raise LecternError(f"A chance is above 0 and at most 1, and {chance:g} is not. For 80%, give 0.8.")


def proposals(project: Project, ids: Sequence[str], work: Work, waits_for_meanings: bool = True) -> Proposals:
    if LEARNED_METHOD not in usable_models(project):
        raise LecternError(
            f"Lectern can tell how likely a tag is once it has learned from {LEAST_DOCUMENTS} tagged articles. "
            "Import your archive, or tag some articles first."
        )
    present, tagset, found = article_tags(project), load_tagset(project), []
    for start in range(0, len(ids), ARTICLES_AT_ONCE):
        articles = load_documents(project, ids[start : start + ARTICLES_AT_ONCE])
        suggested = suggesting.suggest_for(
            project, articles, LEARNED_METHOD, work, MOST_FOR_AN_ARTICLE, waits_for_meanings=waits_for_meanings
        )
        for article in articles:
            # An article that has "river" doesn't lack "rivers".
            has = {key_of(tag, article.language, lemma_key) for tag in present.get(article.id, ())}
            found += [
                Proposal(article.id, suggestion.phrase, suggestion.score, tagset.find(suggestion.phrase) is None)
                for suggestion in suggested.by_document[article.id]
                if key_of(suggestion.phrase, article.language, lemma_key) not in has
            ]
    return Proposals(found)


def lacking(project: Project, tag: str, ids: Sequence[str], work: Work) -> list[Proposal]:
    """Those of the articles that probably lack this tag, the likeliest first."""
    key, present = tag.casefold(), article_tags(project)
    without: Sequence[str] = [id_ for id_ in ids if key not in map(str.casefold, present.get(id_, ()))]
    if ranker := usable_models(project).get(LEARNED_METHOD):
        without = work.run(worth_reading, tag, without, main_language(list_documents(project)), ranker.folder)
    found = proposals(project, without, work, waits_for_meanings=False).all
    return sorted((p for p in found if p.tag.casefold() == key and p.chance >= LEAST_CHANCE), key=lambda p: -p.chance)


def apply(project: Project, tags: Mapping[str, Sequence[str]]) -> None:
    """As one action, which one undo takes back. Whatever a person has decided on meanwhile is left alone."""
    with project.writing() as db:
        for id_, its in tags.items():
            for tag in its if documents.exists(db, id_) else ():
                if decisions.value_of(db, KEYWORD, id_, tag.casefold()) is None:
                    decisions.record(db, MACHINE_TAG, id_, tag.casefold(), tag)
