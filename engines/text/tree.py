"""A sentence's dependency parse as linked words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engines.text.parsing import Token


@dataclass(eq=False)
class Node:
    index: int
    form: str
    pos: str
    tag: str
    dep: str
    lemma: str = ""
    features: str = ""
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def with_dep(self, deps: frozenset[str] | tuple[str, ...]) -> list["Node"]:
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(node.children)

    def ancestors(self) -> Iterator["Node"]:
        node = self.head
        while node:
            yield node
            node = node.head

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX") or self.tag.startswith("VB") or self.tag == "MD"

    @property
    def first_conjunct(self) -> "Node":
        node = self
        while node.dep == "conj" and node.head:
            node = node.head
        return node

    def hang_on(self, head: "Node | None") -> None:
        if self.head:
            self.head.children.remove(self)
        self.head = head
        if head:
            head.children.append(self)

    def rise(self, relation_of_head: str) -> None:
        """Takes the place and the relation of its head, which becomes its dependent."""
        head = self.head
        assert head
        self.hang_on(head.head)
        head.hang_on(self)
        self.dep, head.dep = head.dep, relation_of_head

    def take_children(self, other: "Node") -> None:
        for child in list(other.children):
            child.hang_on(self)


def tree_of(tokens: Sequence[Token], forms: Sequence[str]) -> list[Node]:
    nodes = [
        Node(index, forms[index].lower(), t.pos, t.tag, t.dep, t.lemma, t.features) for index, t in enumerate(tokens)
    ]
    for node, token in zip(nodes, tokens, strict=True):
        if token.head != node.index:
            node.hang_on(nodes[token.head])
    return nodes
