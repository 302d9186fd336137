"""The units of Lu's (2010) L2 Syntactic Complexity Analyzer, counted on a dependency parse.

The labels are those of the English pipeline. `universal.py` rewrites the parses of other languages in them.
"""

from collections.abc import Sequence

from engines.text.tree import Node

# Only rewritten parses have these: a verb whose form shows that it is finite, a complement clause that is no quotation,
# a main clause that follows another without a conjunction, and a noun in the genitive.
FINITE, COMPLEMENT, JUXTAPOSED, GENITIVE = "VBFIN", "complement", "juxtaposed", "genitive"
FINITE_TAGS = frozenset({"VBD", "VBP", "VBZ", "MD"})
AUXILIARIES = frozenset({"aux", "auxpass"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
CLAUSAL_SUBJECTS = frozenset({"csubj", "csubjpass"})
SUBORDINATE = frozenset({"advcl", "relcl", "acl", "ccomp", "pcomp", "csubj", "csubjpass", "xcomp", COMPLEMENT})
WITHIN_WORD_GROUP = frozenset({"amod", "compound", "nmod", "npadvmod", "quantmod", "nummod"})
NOMINAL_POS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
CLAUSE_BREAKS = frozenset({",", ";", ":", "--", "—", "–", "-", '"', "”", "“"})
WHETHER = frozenset({"whether", "if", "ob", "si"})
REPORTING_VERBS = frozenset(
    """add added adds admits admitted argued argues ask asked asks believe believes called claimed concluded continued
    cried declared explained explains guess insisted know mean muttered noted notes observed recalled recalls replied
    reported said say saying says see shouted suggested suppose tell tells think thought told warned whispered wondered
    writes wrote""".split()
)


def find_units(nodes: Sequence[Node]) -> dict[str, list[Node]]:
    """For each unit, the word that heads each instance of it."""
    predicates = [node for node in nodes if _heads_predicate(node)]
    clauses = [node for node in predicates if _is_finite(node) or _is_imperative(node)]
    dependent = [node for node in clauses if _is_dependent(node, nodes)]
    t_units = [node for node in clauses if _heads_t_unit(node, nodes)]
    root = next(node for node in nodes if node.head is None)
    if not t_units and (clauses or _is_fragment(root, nodes)):
        t_units = [root]
        clauses = clauses or [root]
    return {
        "C": clauses,
        "T": t_units,
        "DC": dependent,
        "CT": _complex_t_units(t_units, dependent),
        "CP": [node for node in nodes if _heads_coordinate_phrase(node, predicates)],
        "CN": [node for node in nodes if _heads_complex_noun_phrase(node)]
        + [node for node in predicates if _is_nominal_clause(node, dependent)],
        "VP": [node for node in predicates if not _is_reduced_relative(node)],
    }


def mend_free_relative(nodes: Sequence[Node]) -> None:
    """The English parser takes "surprised" in "What he said surprised everyone" for an adjective."""
    root = next(node for node in nodes if node.head is None)
    if root.tag == "JJ" and root.form.endswith("ed") and root.with_dep(CLAUSAL_SUBJECTS):
        root.pos, root.tag = "VERB", "VBD"
    opening = next((node for node in nodes if node.pos != "PUNCT"), root)
    if opening.form not in ("what", "whatever", "whoever") or any(node.form == "?" for node in nodes):
        return
    verb = nodes[min(root.index + 1, len(nodes) - 1)]
    looks_finite = verb.tag in ("VBD", "VBZ") or (verb.tag in ("VBN", "JJ") and verb.form.endswith("ed"))
    has_own_subject = any(opening.index < word.index < root.index for word in root.with_dep(("nsubj",)))
    if verb is root or not (looks_finite and has_own_subject):
        return
    while verb.head is not root:
        assert verb.head
        verb.rise("dobj")
    verb.rise("csubj")
    verb.pos, verb.tag = "VERB", "VBZ" if verb.tag == "VBZ" else "VBD"


def _heads_predicate(node: Node) -> bool:
    """A main verb. Verbs coordinated under one subject count once, at the first."""
    if node.dep in AUXILIARIES or node.dep == "fixed" or not (node.is_verb or node.with_dep(AUXILIARIES)):
        return False
    if node.with_dep(SUBJECTS):
        return True
    if node.dep in WITHIN_WORD_GROUP or node.dep in ("prep", "acomp", "case"):
        return False
    return not (node.dep == "conj" and node.head and node.head.is_verb) or _has_implied_subject(node, node.head)


def _has_implied_subject(verb: Node, before: Node) -> bool:
    """Where subjects may be left out, a coordinated verb shows its own by its ending, or by its own subordinator."""
    own, other = _agreement(verb), _agreement(before)
    return bool(own and other and (own != other or verb.with_dep(("mark",))))


def _agreement(verb: Node) -> list[str]:
    finite = next((word for word in (verb, *verb.with_dep(AUXILIARIES)) if word.tag == FINITE), None)
    return [each for each in finite.features.split("|") if each.startswith(("Person=", "Number="))] if finite else []


def _is_finite(node: Node) -> bool:
    auxiliaries = node.with_dep(AUXILIARIES)
    if any(word.tag == FINITE for word in (node, *auxiliaries)):
        return True
    if node.dep in SUBORDINATE and not (auxiliaries or node.with_dep(SUBJECTS) or has_subordinator(node)):
        return False  # with none of these it is a participle, whatever its tag
    if any(word.tag in FINITE_TAGS for word in (node, *auxiliaries)):
        return True
    # The tagger often takes a past tense for a participle, or a present for an infinitive.
    is_main_or_marked = node.dep in ("ROOT", "relcl", "conj") or node.with_dep(("mark",))
    return bool(is_main_or_marked and node.with_dep(SUBJECTS) and not auxiliaries and node.tag in ("VB", "VBN"))


def _is_imperative(node: Node) -> bool:
    return node.head is None and node.tag == "VB" and not any(child.tag == "TO" for child in node.children)


def _is_fragment(root: Node, nodes: Sequence[Node]) -> bool:
    """A sentence with no finite verb, unless it is a bare noun phrase or an interjection."""
    return root.pos not in NOMINAL_POS and root.pos not in ("INTJ", "X", "PUNCT", "SYM") and len(nodes) > 1


def has_subordinator(node: Node) -> bool:
    opening = min(node.subtree(), key=lambda word: word.index if word.pos != "PUNCT" else float("inf"))
    return bool(node.with_dep(("mark",))) or opening.tag.startswith("W")


def _is_set_off(node: Node, nodes: Sequence[Node]) -> bool:
    """A complement that punctuation parts from its verb: a quotation, or a main clause beside another."""
    if node.dep != "ccomp" or node.head is None or node.with_dep(("mark",)):
        return False
    if node.index < node.head.index:
        return True
    start = min(word.index for word in node.subtree() if word.pos != "PUNCT" or word is node)
    return nodes[start - 1].form in CLAUSE_BREAKS


def _is_dependent(node: Node, nodes: Sequence[Node]) -> bool:
    if node.dep == "conj":
        return node.first_conjunct.head is not None and has_subordinator(node)
    if node.head is None or node.dep in ("parataxis", JUXTAPOSED) or _is_set_off(node, nodes):
        return False
    return node.dep in SUBORDINATE or has_subordinator(node)


def _heads_t_unit(node: Node, nodes: Sequence[Node]) -> bool:
    if node.head is None:
        return True
    if any(above.dep not in ("ROOT", "conj") and not _is_spliced(above, nodes) for above in node.ancestors()):
        return False
    return (node.dep == "conj" and not _is_dependent(node, nodes)) or _is_spliced(node, nodes)


def _is_spliced(node: Node, nodes: Sequence[Node]) -> bool:
    """The parser hangs "A; B" and "A, B" on B as if B reported A."""
    if node.dep == JUXTAPOSED:
        return True
    if node.head is None or not _is_set_off(node, nodes):
        return False
    first, last = sorted((node.index, node.head.index))
    between = {word.form for word in nodes[first:last]}
    return ";" in between or node.head.form not in REPORTING_VERBS


def _complex_t_units(t_units: Sequence[Node], dependent: Sequence[Node]) -> list[Node]:
    """As in Lu's patterns, the first T-unit stands for the whole sentence, and so is complex if any is."""
    if not dependent:
        return []
    first, *others = sorted(t_units, key=lambda node: node.index)
    owners = {
        next((above for above in (clause, *clause.ancestors()) if above in t_units), None) for clause in dependent
    }
    return [first, *(node for node in others if node in owners)]


def _heads_coordinate_phrase(node: Node, predicates: Sequence[Node]) -> bool:
    """Coordinated clauses and prepositional phrases don't count."""
    if node.dep == "conj":
        return False
    conjuncts, waiting = [], [node]
    while waiting:
        conjuncts.append(conjunct := waiting.pop())
        waiting.extend(conjunct.with_dep(("conj",)))
    return any(
        conjunct.with_dep(("cc",)) and _is_phrasal_conjunct(following, predicates)
        for conjunct in conjuncts
        for following in conjunct.with_dep(("conj",))
    )


def _is_phrasal_conjunct(node: Node, predicates: Sequence[Node]) -> bool:
    return node not in predicates and node.pos not in ("ADP", "SCONJ")


def _heads_complex_noun_phrase(node: Node) -> bool:
    """A whole noun phrase with an adjective, possessive, prepositional phrase, clause, participle or apposition."""
    is_nominal = node.pos in NOMINAL_POS or (node.dep in ("nsubj", "nsubjpass", "dobj", "pobj") and not node.is_verb)
    if node.tag == "PRP" or not is_nominal or node.dep in WITHIN_WORD_GROUP - {"npadvmod"} or node.dep == "poss":
        return False
    if node.dep in ("conj", "appos") and node.head and not node.head.is_verb:
        return False
    return any(
        word.tag in ("JJ", "POS", "VBG") or (word is not node and _expands_noun(word)) for word in node.subtree()
    )


def _is_apposition(word: Node) -> bool:
    """An apposition must follow a comma, since the parser also gives this label to brackets and runs of names."""
    if word.dep not in ("appos", "nummod") or word.head is None:
        return False
    return any(mark.form == "," and word.head.index < mark.index < word.index for mark in word.head.children)


def _expands_noun(word: Node) -> bool:
    is_in_comma_list = word.dep == "conj" and word.head is not None and not word.head.with_dep(("cc",))
    return (
        word.dep in ("prep", "agent", "relcl", GENITIVE)
        or _is_apposition(word)
        or is_in_comma_list
        or any(child.tag == "TO" or child.dep in SUBJECTS for child in word.children)
    )


def _is_nominal_clause(node: Node, dependent: Sequence[Node]) -> bool:
    """A clause as subject, or a "that", "wh-" or bare clause as the complement of a verb."""
    if node.dep in CLAUSAL_SUBJECTS:
        return True
    if node not in dependent or node.dep not in ("ccomp", COMPLEMENT) or not (node.head and node.head.is_verb):
        return False
    marks = [mark.form for mark in node.with_dep(("mark",))]
    opening = min(node.subtree(), key=lambda word: word.index)
    if marks and node.dep == COMPLEMENT:
        return marks[0] not in WHETHER
    return marks[0] in ("that", "for") if marks else opening.tag != "WRB"


def _is_reduced_relative(node: Node) -> bool:
    return node.dep in ("acl", "relcl") and node.tag in ("VBN", "VBG") and not node.with_dep(SUBJECTS | AUXILIARIES)
