"""The word classes and grammatical relations of the index's words, taken from a parse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers
from engines.cache import Cache, digest, versions
from engines.progress import Progress
from engines.text.document import Document, Kind
from engines.text.japanese import JAPANESE
from engines.text.models import cache_name
from engines.text.parsing import RULES_REVISION, Token, has_given_trees, parse
from engines.words.corpus import Scope, load_subcorpus
from engines.words.places import word_offsets
from engines.words.query import WORD_CLASSES

MODIFIER, SUBJECT, OBJECT, CONJUNCT = range(4)
# The labels of Universal Dependencies, and those of spaCy's English. What is done to a passive's subject makes it an
# object here, as in Sketch Engine's word sketches.
LINKS = {
    "amod": MODIFIER, "advmod": MODIFIER, "compound": MODIFIER, "compound:prt": None, "nsubj": SUBJECT, "obj": OBJECT,
    "dobj": OBJECT, "nsubjpass": OBJECT, "nsubj:pass": OBJECT, "conj": CONJUNCT,
}  # fmt: skip
NO_CLASS = -1
CLASS_NUMBERS = {name: place for place, name in enumerate(WORD_CLASSES)}


class Relation(NamedTuple):
    title: str
    link: int
    is_head: bool  # whether the word that was asked for governs its collocate


RELATIONS = {
    "modifiers": Relation("Modified by", MODIFIER, True),
    "subject-of": Relation("Subject of", SUBJECT, False),
    "object-of": Relation("Object of", OBJECT, False),
    "modifies": Relation("Modifies", MODIFIER, False),
    "subjects": Relation("Its subjects", SUBJECT, True),
    "objects": Relation("Its objects", OBJECT, True),
    "and-or": Relation("And, or", CONJUNCT, True),
}


@dataclass(frozen=True, eq=False)
class Grammar:
    classes: Integers  # for each word
    links: Integers  # rows of a kind, and the positions of a head and its dependent

    def pairs(self, relation: Relation) -> tuple[Integers, Integers]:
        """The positions of all words that have this relation, and of their collocates."""
        _, heads, dependents = self.links[self.links[:, 0] == relation.link].T
        return (heads, dependents) if relation.is_head else (dependents, heads)


def grammar_settings(pipeline: Path | None) -> str:
    """All that a `Grammar` depends on besides its text."""
    return digest(pipeline and cache_name(pipeline), versions("spacy"), RULES_REVISION)


def has_parse(document: Document, pipeline: Path | None) -> bool:
    return bool(pipeline) or has_given_trees(document) or document.language == JAPANESE


def note_grammar(work: Sequence[tuple[str, Document, Path | None]], cache: Cache, progress: Progress) -> None:
    for key, document, pipeline in work:
        cache.save(key, _grammar_of(document, pipeline, cache, progress))


@lru_cache(1)
def load_grammar(scope: Scope) -> Grammar:
    """That of the whole corpus, in which only the scope's words have classes and links."""
    running = load_subcorpus(scope).running
    classes = np.full(len(running.index.words), NO_CLASS, np.int8)
    links: list[Integers] = [np.zeros((0, 3), np.int32)]
    for document, grammar in zip(scope.documents, scope.corpus.cache.load_all(Grammar, scope.parses), strict=True):
        first = running.document_bounds[document]
        classes[first : first + len(grammar.classes)] = grammar.classes
        links.append(grammar.links + np.array([0, first, first], np.int32))
    return Grammar(classes, np.concatenate(links))


def _grammar_of(document: Document, pipeline: Path | None, cache: Cache, progress: Progress) -> Grammar:
    """The parser and the index may cut words differently: a token stands for the words that begin within it."""
    tokens: list[tuple[int, int, int]] = []
    linked: list[tuple[int, int, int]] = []
    for block, its in parse(document, pipeline, cache, progress) if has_parse(document, pipeline) else ():
        if block.kind != Kind.EXCLUDED:
            linked += [(kind, len(tokens) + head, len(tokens) + dependent) for kind, head, dependent in _links(its)]
            tokens += [(block.start + t.start, block.start + t.end, CLASS_NUMBERS.get(t.pos, NO_CLASS)) for t in its]
    starts = word_offsets(document)[:, 0]
    table, links = np.array(tokens, np.int32).reshape(-1, 3), np.array(linked, np.int32).reshape(-1, 3)
    firsts, ends = np.searchsorted(starts, table[:, 0]), np.searchsorted(starts, table[:, 1])
    classes = np.full(len(starts), NO_CLASS, np.int8)
    for first, end, word_class in zip(firsts.tolist(), ends.tolist(), table[:, 2].tolist(), strict=True):
        classes[first:end] = word_class
    links = links[(firsts < ends)[links[:, 1:]].all(axis=1)]
    links[:, 1:] = firsts[links[:, 1:]]
    return Grammar(classes, links[links[:, 1] != links[:, 2]])


def _links(tokens: Sequence[Token]) -> Iterator[tuple[int, int, int]]:
    for place, token in enumerate(tokens):
        if _link(token) == CONJUNCT:
            yield CONJUNCT, token.head, place
            yield CONJUNCT, place, token.head
        # In "love liberty and justice", justice is an object too.
        first = token
        for _ in tokens:  # a tree that came with the text may have a circle
            if _link(first) != CONJUNCT:
                break
            first = tokens[first.head]
        if (kind := _link(first)) is not None and kind != CONJUNCT:
            yield kind, first.head, place


def _link(token: Token) -> int | None:
    return LINKS.get(token.dep, LINKS.get(token.dep.partition(":")[0]))
