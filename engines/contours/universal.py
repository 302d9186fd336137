"""A Universal Dependencies tree, rewritten in the labels of spaCy's English pipeline, which the unit rules read."""

from collections.abc import Sequence
from itertools import pairwise

from engines.contours.syntax import COMPLEMENT, FINITE, GENITIVE, JUXTAPOSED, SUBJECTS, has_subordinator
from engines.text.tree import Node

RELATIONS = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass",
    "aux:pass": "auxpass", "acl:relcl": "relcl", "nmod:poss": "poss", "det:poss": "poss", "compound:prt": "prt",
    "cc:preconj": "preconj", "flat": "compound", "obl": "npadvmod", "discourse": "intj",
    # Reflexive and other clitics, which are no subjects.
    "expl:pv": "prt", "expl:pass": "prt", "expl:comp": "prt", "expl:poss": "prt",
}  # fmt: skip
# What belongs to the clause of a copula, not to the noun or adjective after it.
OF_THE_CLAUSE = SUBJECTS | frozenset("aux auxpass mark advcl parataxis intj punct cc vocative".split())
VERB_TAGS = {
    "VerbForm=Fin": FINITE, "VerbForm=Inf": "VB", "VerbForm=Sup": "VBN", "VerbForm=Part": "VBN", "VerbForm": "VBG",
    "Mood=": FINITE,
}  # fmt: skip
PENN_VERB_TAGS = frozenset("VB VBD VBG VBN VBP VBZ MD".split())
# A noun, an adjective or a participle is a predicate without any verb, as in Russian "Он врач".
WITHOUT_COPULA = frozenset("ar he hu id ja ko lt mk pl ru tr uk".split())
# Verbs show no person, and the treebanks mark none as finite, so every verb heads a clause.
WITHOUT_FINITENESS = frozenset({"ja", "ko"})
QUOTATION_MARKS = frozenset('"“”„«»「」')
# Treebanks disagree on whether these are adjectives or determiners. They make no nominal complex.
LIKE_DETERMINERS = {
    "es": frozenset("propio mismo otro semejante todo cierto vario varios tal demás mucho poco tanto".split()),
    "fr": frozenset("propre même autre tout tel certain plusieurs quelque".split()),
}
COMPLEMENTS = frozenset("dobj attr acomp xcomp ccomp prt".split()) | {COMPLEMENT}


def rewritten(nodes: list[Node], forms: Sequence[str], language: str) -> list[Node]:
    for node in nodes:
        if language != "en":
            node.pos = _word_class(node, forms[node.index], language)
        general = node.dep.partition(":")[0]
        node.dep = RELATIONS.get(node.dep) or RELATIONS.get(general, general)
    for node in nodes:
        node.tag = _penn_tag(node, language)
        if node.dep == "mark" and node.tag == "TO":
            node.dep = "aux"
        if node.dep == "cop" and node.head and "VerbForm=Part" in node.head.features:
            node.dep = "aux"  # "elle était partie" has one verb phrase
    for copula in [node for node in nodes if node.dep == "cop" and node.head]:
        _raise_copula(copula)
    for word in [node for node in nodes if node.dep == "fixed" and node.pos == "NOUN"]:
        _open_fixed_expression(word)
    for case in [node for node in nodes if node.dep == "case" and node.pos == "ADP"]:
        _raise_preposition(case, language)
    for node, conjuncts in [(node, node.with_dep(("conj",))) for node in nodes]:
        _chain([node, *sorted(conjuncts, key=lambda conjunct: conjunct.index)])
    for node in nodes:
        node.dep = _closer_relation(node, nodes, language)
    return nodes


def _word_class(node: Node, form: str, language: str) -> str:
    """Settles what treebanks tag differently, as the Penn Treebank does, on which Lu's patterns are defined."""
    if node.pos != "ADJ":
        return node.pos
    if node.lemma in LIKE_DETERMINERS.get(language, ()):
        return "DET"
    if form.istitle() and node.head and 0 < node.head.index < node.index:
        return "PROPN"  # "Estados Unidos"
    if node.dep in ("case", "mark", "fixed"):
        return "ADP"  # "debido a"
    is_nominal = node.with_dep(("det", "case")) or node.dep.startswith("nsubj")
    return "NOUN" if is_nominal and node.dep != "amod" else node.pos


def _penn_tag(node: Node, language: str) -> str:
    """The Penn tags that the rules need, derived from the features if the treebank has other tags or none."""
    features, has_subject = node.features, bool(node.with_dep(("nsubj", "nsubjpass")))
    if language in WITHOUT_COPULA and has_subject and not node.with_dep(("cop", "aux", "auxpass")):
        return FINITE
    if node.pos in ("VERB", "AUX"):
        if language == "en" and node.tag in PENN_VERB_TAGS:
            return node.tag
        if language in WITHOUT_FINITENESS:
            return FINITE
        guess = "VBZ" if node.pos == "AUX" or has_subject else "VB"
        guess = node.tag if node.tag in PENN_VERB_TAGS else "VBN" if "Tense=Past" in features else guess
        return next((tag for feature, tag in VERB_TAGS.items() if feature in features), guess)
    if node.pos == "ADJ":
        if language in WITHOUT_FINITENESS and (has_subject or node.dep in ("ROOT", "advcl", "ccomp")):
            return "JJ" if node.with_dep(("cop",)) else FINITE
        is_compared = node.tag in ("JJR", "JJS") or "Degree=Cmp" in features or "Degree=Sup" in features
        return "JJR" if is_compared else "JJ"
    if node.pos == "PART" and node.dep in ("case", "mark"):
        return "POS" if node.dep == "case" else "TO"
    if "PronType=Rel" in features or "PronType=Int" in features or node.tag in ("PWAV", "PWS", "PWAT"):
        return "WRB" if node.pos in ("ADV", "SCONJ") else "WP"
    return node.tag if node.tag in ("WP", "WP$", "WDT", "WRB") else node.pos


def _closer_relation(node: Node, nodes: Sequence[Node], language: str) -> str:
    """Tells apart what Universal Dependencies gives one label, and the English pipeline leaves to punctuation."""
    if node.dep == "ccomp":
        return "parataxis" if _is_quoted(node, nodes) else COMPLEMENT
    if node.dep == "parataxis":
        first = min(node.subtree(), key=lambda word: word.index)
        is_aside = "(" in (first.form, nodes[first.index - 1].form) or any(n.form in QUOTATION_MARKS for n in nodes)
        if is_aside or (node.head and _only_reports(max(node, node.head, key=lambda word: word.index))):
            return "parataxis"
        return "advcl" if has_subordinator(node) else JUXTAPOSED
    if node.dep == "dobj" and node.pos == "ADJ":
        return "acomp"  # "resulta interesante"
    if language != "en" and node.dep == "acl":
        return "relcl"
    if language != "en" and node.dep == "nmod" and "Case=Gen" in node.features:
        return GENITIVE
    return node.dep


def _only_reports(verb: Node) -> bool:
    """As in "…, dijo Ana": it has no complement, and no subject before it."""
    return not verb.with_dep(COMPLEMENTS) and all(word.index > verb.index for word in verb.with_dep(SUBJECTS))


def _is_quoted(clause: Node, nodes: Sequence[Node]) -> bool:
    """Direct speech stands before its verb, or after a colon or a quotation mark. In German any clause has a comma."""
    if clause.head is None or has_subordinator(clause):
        return False
    start = min(word.index for word in clause.subtree() if word.pos != "PUNCT" or word is clause)
    return clause.index < clause.head.index or nodes[start - 1].form in QUOTATION_MARKS | {":"}


def _raise_copula(copula: Node) -> None:
    predicate = copula.head
    assert predicate
    copula.rise("acomp" if predicate.pos == "ADJ" else "attr")
    for child in list(predicate.children):
        is_clause = child.dep == "conj" and (child.is_verb or child.with_dep(("cop", "nsubj")))
        is_fronted = child.dep in ("advmod", "npadvmod") and child.index < copula.index
        if child.dep in OF_THE_CLAUSE or is_clause or is_fronted:
            child.hang_on(copula)


def _open_fixed_expression(noun: Node) -> None:
    """Some treebanks make one preposition of "a cargo de". To Lu's patterns it holds a noun phrase."""
    first = noun.head
    if not (first and first.dep == "case" and (governed := first.head)):
        return
    prepositions = [*first.with_dep(("fixed",)), *governed.with_dep(("case",))]
    if last := next((word for word in prepositions if word.index > noun.index and word.pos == "ADP"), None):
        noun.hang_on(governed)
        noun.rise("nmod")
        first.hang_on(noun)
        last.hang_on(governed)
        last.dep = "case"


def _raise_preposition(preposition: Node, language: str) -> None:
    noun = preposition.head
    if noun is None or noun.dep == "pobj" or noun.is_verb:
        return
    if language in WITHOUT_FINITENESS and noun.dep in (*SUBJECTS, "dobj"):
        return  # a particle that marks the subject or the object
    preposition.rise("pobj")
    preposition.dep = preposition.dep if preposition.dep in ("conj", "ROOT") else "prep"
    for child in list(noun.children):
        if child.dep == "cc" or (child.dep == "conj" and (child.pos == "ADP" or child.with_dep(("case",)))):
            child.hang_on(preposition)


def _chain(conjuncts: Sequence[Node]) -> None:
    """Each conjunct, and the conjunction before it, hangs on the one before."""
    for before, conjunct in pairwise(conjuncts):
        for word in [conjunct, *(word for word in conjunct.with_dep(("cc",)) if word.index < conjunct.index)]:
            word.hang_on(before)
