"""Sentence breaks in English speech that was written down without punctuation.

The parser finds some of them, and takes the other main clauses for complements of their neighbours. Its tags are good
enough to find those too: a pronoun subject that nothing before it subordinates opens a sentence.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

SUBJECTS = frozenset("i you he she it we they there that".split())
FILLERS = frozenset("ah oh okay uh uh-huh um well yeah yes".split())
CONNECTIVES = frozenset("and but or so then now no".split())
SUBORDINATORS = frozenset("after although as because before cause if like once since that though unless until".split())
# The lemmas that commonly take a clause without "that".
TAKING_CLAUSES = frozenset(
    "believe bet feel figure find guess hear hope imagine know realize remember say suppose sure think wish".split()
)


class Spoken(NamedTuple):
    form: str  # in lower case
    lemma: str
    tag: str
    dep: str
    head_dep: str


def utterance_starts(words: Sequence[Spoken]) -> Iterator[int]:
    """Within what the parser took for one sentence, the index of each word that opens another."""
    has_clause = False
    for index, word in enumerate(words):
        if word.dep not in ("nsubj", "nsubjpass", "expl"):
            continue
        start = index
        while start and words[start - 1].form in FILLERS | CONNECTIVES:
            start -= 1
        is_main = word.form in SUBJECTS and word.tag != "WDT" and word.head_dep != "relcl"
        if has_clause and start and is_main and not _subordinates(words[:start], words[start].form in CONNECTIVES):
            yield start
        has_clause = True


def _subordinates(before: Sequence[Spoken], is_connective_next: bool) -> bool:
    last = before[-1]
    if is_connective_next:
        return False
    if last.tag.startswith("W") or (last.form in SUBORDINATORS and last.tag == "IN") or last.dep == "mark":
        return True
    return last.lemma in TAKING_CLAUSES and [word.form for word in before[-2:]] != ["you", "know"]
