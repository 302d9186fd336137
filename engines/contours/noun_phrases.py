"""Noun phrases, and the words that modify their heads."""

from collections import Counter
from collections.abc import Sequence

from engines.text.tree import Node

HEAD_POS = frozenset({"NOUN", "PROPN", "PRON"})
WITHIN_PHRASE = frozenset({"compound", "nmod", "amod", "poss", "det", "expl"})
NO_MODIFIERS = frozenset({"det", "predet", "punct", "cc", "conj", "preconj", "case"})


def noun_phrase_heads(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.pos in HEAD_POS and node.dep not in WITHIN_PHRASE]


def modifiers(heads: Sequence[Node]) -> tuple[Counter[int], Counter[int]]:
    """By token, how many heads it modifies from the left, and from the right: nested phrases count again."""
    before: Counter[int] = Counter()
    after: Counter[int] = Counter()
    for head in heads:
        for child in head.children:
            if child.dep not in NO_MODIFIERS:
                (before if child.index < head.index else after).update(word.index for word in child.subtree())
    return before, after
