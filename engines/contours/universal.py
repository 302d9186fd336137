"""A Universal Dependencies tree, rewritten in the labels of spaCy's English pipeline, which the unit rules read."""

from collections.abc import Sequence
from itertools import pairwise

from engines.text.parsing import Token
from engines.text.tree import Node, tree_of

RELATIONS = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass",
    "aux:pass": "auxpass", "acl:relcl": "relcl", "nmod:poss": "poss", "det:poss": "poss", "compound:prt": "prt",
    "cc:preconj": "preconj", "flat": "compound", "obl": "npadvmod", "discourse": "intj",
}  # fmt: skip
# What belongs to the clause of a copula, not to the noun or adjective after it.
OF_THE_CLAUSE = frozenset("nsubj nsubjpass csubj expl aux auxpass mark advcl parataxis intj punct cc vocative".split())
VERB_TAGS = {"Mood=Imp": "VB", "VerbForm=Fin": "VBZ", "VerbForm=Inf": "VB", "VerbForm=Part": "VBN", "VerbForm": "VBG"}
PENN_VERB_TAGS = frozenset("VB VBD VBG VBN VBP VBZ MD".split())


def tree_of_universal(tokens: Sequence[Token], forms: Sequence[str]) -> list[Node]:
    nodes = tree_of(tokens, forms)
    for node in nodes:
        general = node.dep.partition(":")[0]
        node.dep = RELATIONS.get(node.dep) or RELATIONS.get(general, general)
    for node, token in zip(nodes, tokens, strict=True):
        node.tag = _penn_tag(node, token.features)
        if node.dep == "mark" and node.tag == "TO":
            node.dep = "aux"
    for copula in [node for node in nodes if node.dep == "cop" and node.head]:
        _raise_copula(copula)
    for case in [node for node in nodes if node.dep == "case" and node.pos == "ADP"]:
        _raise_preposition(case)
    for node, conjuncts in [(node, node.with_dep(("conj",))) for node in nodes]:
        _chain([node, *sorted(conjuncts, key=lambda conjunct: conjunct.index)])
    return nodes


def _penn_tag(node: Node, features: str) -> str:
    """The Penn tags that the rules need, derived from the features if the treebank has other tags or none."""
    if node.pos in ("VERB", "AUX"):
        if node.tag in PENN_VERB_TAGS:
            return node.tag
        guess = "VBZ" if node.pos == "AUX" or node.with_dep(("nsubj", "nsubjpass")) else "VB"
        return next((tag for feature, tag in VERB_TAGS.items() if feature in features), guess)
    if node.pos == "ADJ":
        is_compared = node.tag in ("JJR", "JJS") or "Degree=Cmp" in features or "Degree=Sup" in features
        return "JJR" if is_compared else "JJ"
    if node.pos == "PART" and node.dep in ("case", "mark"):
        return "POS" if node.dep == "case" else "TO"
    if "PronType=Rel" in features or "PronType=Int" in features:
        return "WRB" if node.pos in ("ADV", "SCONJ") else "WP"
    return node.tag if node.tag in ("WP", "WP$", "WDT", "WRB") else node.pos


def _raise_copula(copula: Node) -> None:
    predicate = copula.head
    assert predicate
    _swap(copula, predicate, predicate.dep, "acomp" if predicate.pos == "ADJ" else "attr")
    for child in list(predicate.children):
        is_clause = child.dep == "conj" and (child.is_verb or child.with_dep(("cop", "nsubj")))
        is_fronted = child.dep in ("advmod", "npadvmod") and child.index < copula.index
        if child.dep in OF_THE_CLAUSE or is_clause or is_fronted:
            child.hang_on(copula)


def _raise_preposition(preposition: Node) -> None:
    noun = preposition.head
    if noun is None or noun.dep == "pobj":
        return
    _swap(preposition, noun, noun.dep if noun.dep in ("conj", "ROOT") else "prep", "pobj")
    for child in list(noun.children):
        if child.dep == "cc" or (child.dep == "conj" and (child.pos == "ADP" or child.with_dep(("case",)))):
            child.hang_on(preposition)


def _swap(child: Node, head: Node, upper_relation: str, lower_relation: str) -> None:
    child.hang_on(head.head)
    head.hang_on(child)
    child.dep, head.dep = upper_relation, lower_relation


def _chain(conjuncts: Sequence[Node]) -> None:
    """Each conjunct, and the conjunction before it, hangs on the one before."""
    for before, conjunct in pairwise(conjuncts):
        for word in [conjunct, *(word for word in conjunct.with_dep(("cc",)) if word.index < conjunct.index)]:
            word.hang_on(before)
