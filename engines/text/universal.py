"""Any language's parse in the labels and the shape of Universal Dependencies.

Most pipelines give that already. The German one follows the TIGER treebank, and the English one ClearNLP: both make
prepositions and copulas heads, and chain their conjuncts. Word classes (`Token.pos`) are universal in every parse.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from engines.cache import Cache
from engines.progress import Progress, silent
from engines.text.document import Document
from engines.text.parsing import Sentence, Token, has_given_trees, parse
from engines.text.tree import Node, tree_of

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
CLEARNLP = {
    "dobj": "obj", "dative": "iobj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
    "relcl": "acl:relcl", "poss": "nmod:poss", "prt": "compound:prt", "preconj": "cc:preconj", "predet": "det:predet",
    "npadvmod": "obl", "intj": "discourse", "neg": "advmod", "quantmod": "advmod", "agent": "obl:agent",
    "acomp": "xcomp", "attr": "xcomp", "oprd": "xcomp", "pobj": "obj", "pcomp": "advcl", "meta": "dep",
}  # fmt: skip
TIGER = {
    "oa": "obj", "oa2": "obj", "og": "obj", "da": "obl:arg", "sbp": "obl:agent", "ag": "nmod", "pg": "nmod",
    "rc": "acl:relcl", "cp": "mark", "pm": "mark", "ac": "case", "ep": "expl", "ph": "expl", "svp": "compound:prt",
    "ng": "advmod", "ju": "cc", "cd": "cc", "cj": "conj", "pnc": "flat", "uc": "flat", "adc": "flat", "avc": "fixed",
    "app": "appos", "nmc": "compound", "dm": "discourse", "vo": "vocative", "ams": "obl", "pd": "xcomp",
    "rs": "parataxis",
}  # fmt: skip
TIGER_KERNEL = {"DET": "det", "PRON": "det", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod", "VERB": "amod"}
# STTS tags such as VVFIN and VAINF: full verbs, auxiliaries and modals, each finite or not.
GERMAN_AUXILIARY, GERMAN_FINITE = ("VA", "VM"), ("FIN", "IMP")


def parse_universal(
    document: Document, pipeline: Path | None, cache: Cache, progress: Progress = silent
) -> Iterator[Sentence]:
    """Like `parse`, whose cache it shares. The root's relation is "root"."""
    language = "" if has_given_trees(document) else document.language
    for block, tokens in parse(document, pipeline, cache, progress):
        forms = [document.text[block.start + token.start : block.start + token.end] for token in tokens]
        yield Sentence(block, as_universal(tokens, forms, language))


def as_universal(tokens: Sequence[Token], forms: Sequence[str], pipeline_language: str) -> list[Token]:
    if not tokens[0].dep:
        return list(tokens)
    return [
        token._replace(dep=node.dep, head=(node.head or node).index, pos=node.pos)
        for token, node in zip(tokens, universal_tree(tokens, forms, pipeline_language), strict=True)
    ]


def universal_tree(tokens: Sequence[Token], forms: Sequence[str], pipeline_language: str) -> list[Node]:
    """`pipeline_language` is empty for a parse that came with the text."""
    nodes = tree_of(tokens, forms)
    if pipeline_language == "de":
        _from_tiger(nodes)
    elif pipeline_language == "en":
        _from_clearnlp(nodes)
    for node in nodes:
        if node.head is None:
            node.dep = "root"
    return nodes


def _from_clearnlp(nodes: Sequence[Node]) -> None:
    for node in nodes:
        for conjunction in node.with_dep(("cc",)):
            following = [other for other in node.with_dep(("conj",)) if other.index > conjunction.index]
            conjunction.hang_on(following[0] if following else node)
    for node in [node for node in nodes if node.dep in ("pobj", "pcomp")]:
        if node.head and node.head.pos in ("ADP", "SCONJ") and node.head.dep not in ("case", "mark"):
            _replace_head(node, "mark" if node.is_verb else "case")
    for node in [node for node in nodes if node.dep in ("attr", "acomp")]:
        if node.head and node.head.lemma == "be" and not node.head.with_dep(("expl",)):
            _replace_head(node, "cop")
    for node in nodes:
        if node.dep == "prep":
            node.dep = _modifier(node)
        else:
            node.dep = "mark" if node.tag == "TO" and node.dep == "aux" else CLEARNLP.get(node.dep, node.dep)
    _flatten_conjuncts(nodes)


def _from_tiger(nodes: Sequence[Node]) -> None:
    for node in nodes:
        if node.dep == "cj" and (conjunction := node.head) and conjunction.dep == "cd":
            _replace_head(node, "cd")
            node.dep = "cj"
        elif node.dep == "re" and (placeholder := node.head) and placeholder.head:
            # "Es freut mich, dass ...": the clause takes the function of the word that stands in for it.
            node.hang_on(placeholder.head)
            node.dep = {"sb": "sb", "oa": "oc", "op": "oc"}.get(placeholder.dep, "mo")
            placeholder.dep = "ph" if placeholder.form == "es" else placeholder.dep
    for node in [node for node in nodes if node.tag.startswith("AP") and node.dep != "ac"]:
        if kernel := node.with_dep(("nk",)):
            _replace_head(next((word for word in kernel if word.pos in NOMINAL), kernel[-1]), "ac")
    for node in [node for node in nodes if node.tag.startswith(GERMAN_AUXILIARY)]:
        verbs = [child for child in node.with_dep(("oc", "pd")) if _is_bare_verb(child)]
        if verbs:
            is_passive = node.lemma == "werden" and verbs[0].tag.endswith("PP")
            _replace_head(verbs[0], "aux:pass" if is_passive else "aux")
            node.pos = "AUX"
        elif node.lemma == "sein" and (predicates := [c for c in node.with_dep(("pd",)) if not c.is_verb]):
            _replace_head(predicates[0], "cop")
            node.pos = "AUX"
        else:
            node.pos = "VERB"
    relations = [_tiger_relation(node) for node in nodes]
    for node, relation in zip(nodes, relations, strict=True):
        node.dep = relation
    _flatten_conjuncts(nodes)


def _is_bare_verb(node: Node) -> bool:
    """A participle or an infinitive that shares its auxiliary's subject, with any auxiliaries of its own."""
    group = [node, *node.with_dep(("aux", "aux:pass", "cop"))]
    is_finite = any(word.tag.endswith(GERMAN_FINITE) for word in group)
    return any(word.tag.startswith("V") for word in group) and not (is_finite and node.with_dep(("sb", "cp")))


def _tiger_relation(node: Node) -> str:
    is_clause = node.tag.startswith("V") or bool(node.with_dep(("cop",)))
    head = node.head
    if node.dep == "sb":
        is_passive = head and head.with_dep(("aux:pass",))
        return ("csubj" if is_clause else "nsubj") + (":pass" if is_passive else "")
    if node.dep == "oc":
        if head and head.pos in NOMINAL and not head.with_dep(("cop",)):
            return "acl"
        group = [node, *node.with_dep(("aux", "aux:pass", "cop"))]
        return "ccomp" if node.with_dep(("sb",)) or any(word.tag.endswith("FIN") for word in group) else "xcomp"
    if node.dep == "nk":
        return TIGER_KERNEL.get(node.pos, "flat")
    if node.dep == "par":
        return "parataxis" if is_clause else "appos"
    if node.dep == "cm":
        return "mark" if head and head.is_verb else "case"
    if node.dep == "mnr" and node.pos in NOMINAL:
        return "nmod"
    if node.dep in ("mo", "mnr", "op", "cvc", "cc", "re"):
        return _modifier(node)
    return TIGER.get(node.dep, node.dep)


def _modifier(node: Node) -> str:
    is_of_noun = node.head is not None and node.head.pos in NOMINAL and not node.head.with_dep(("cop",))
    if node.is_verb or node.with_dep(("cop",)):
        return "acl" if is_of_noun else "advcl"
    if node.pos in NOMINAL:
        return "nmod" if is_of_noun else "obl"
    return "advmod"


def _replace_head(node: Node, relation_of_head: str) -> None:
    """The function word becomes a leaf under its content word."""
    head = node.head
    assert head
    node.rise(relation_of_head)
    node.take_children(head)


def _flatten_conjuncts(nodes: Sequence[Node]) -> None:
    for node in nodes:
        # A clause that is joined to another clause keeps its own coordinated verbs.
        while node.dep == "conj" and node.head and node.head.dep == "conj" and node.head.head:
            if node.head.with_dep(("nsubj", "nsubj:pass")) and not node.with_dep(("nsubj", "nsubj:pass")):
                break
            node.hang_on(node.head.head)
