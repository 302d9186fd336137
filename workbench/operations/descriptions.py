"""Each kind of decision in the user's words, for the history and the list of disagreements."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from workbench.project import documents
from workbench.project.decisions import Decision

OPEN = "undecided"


class Wording(NamedTuple):
    """`question` may name {subject} and {item} as they are, or as {document} and {passage}, whichever is one."""

    question: str
    answer: Callable[[Any], str]
    unanswered: str = OPEN


def _concept(value: Any) -> str:
    parts = [", ".join(value["words"]), *(f"not {word}" for word in value["excluded"]), value["definition"]]
    counts = {"examples": len(value["examples"]), "switched topics": len(value["topic_switches"])}
    return "; ".join(filter(None, [*parts, *(f"{what}: {count}" for what, count in counts.items() if count)]))


WORDINGS = {
    "keyword": Wording("Keyword “{item}” for {document}", lambda value: value["verdict"]),
    "review_state": Wording("Review of {document}", str, "open"),
    "tag_list": Wording("Tag list “{subject}”", lambda value: f"{len(value['tags']):,} tags", "removed"),
    "tag_rename": Wording("Tag “{subject}”", lambda value: f"replaces {', '.join(value['tags'])}"),
    "tag_block": Wording("Tag “{subject}”", lambda _: "blocked", "allowed"),
    "tag_restriction": Wording("Suggestions", lambda _: "from the tagset only", "free"),
    "concept": Wording("Concept “{subject}”", _concept, "deleted"),
    "judgement": Wording(
        "“{subject}” in {passage}", lambda value: value["answer"] + f" ({value['rating']})" * bool(value["rating"])
    ),
    "note": Wording("Note on {passage}", str, "removed"),
    "tagging": Wording("Concepts that {item} names in {passage}", ", ".join),
    "rating": Wording("Rating of {passage} by {item}", str),
    "word rating": Wording("Word of {document}, rated by {item}", lambda value: "in a keyword" if value else "in none"),
    "thesaurus": Wording("Thesaurus", lambda value: value["name"], "removed"),
    "section": Wording(
        "Section {passage} of {document}",
        lambda value: "excluded" if value["excluded"] else f"by {value['author']}",
        "the author's own",
    ),
    "word-list": Wording("Word list “{subject}”", lambda value: f"loaded from {value['file']}", "not loaded"),
    "left-out": Wording("Every {subject}, in contours", lambda _: "left out", "counted"),
    "sentence-break": Wording(
        "Sentence break in {passage}", lambda starts: "split" if starts else "joined", "as Lectern finds it"
    ),
    "metadata": Wording("The {item} of {document}", lambda value: value or "taken away", "as imported"),
    "removal": Wording("Document {document}", lambda _: "removed", "in the corpus"),
}


class Described(NamedTuple):
    decision: Decision
    question: str
    answer: str
    document: str | None  # the one that it concerns, if that is in the corpus


def answer_of(decision: Decision) -> str:
    wording = _wording(decision.kind)
    return " ".join((wording.unanswered if decision.value is None else wording.answer(decision.value)).split())


def describe(db: Database, entries: Sequence[Decision]) -> list[Described]:
    present = {summary.id: summary.title for summary in documents.summaries(db)}
    titles = present | {summary.id: summary.title for summary in documents.summaries(db, removed=True)}
    openings = documents.block_openings(db, {name for entry in entries for name in (entry.subject, entry.item)})
    described = []
    for entry in entries:
        template = _wording(entry.kind).question
        owner, opening = openings.get(entry.subject) or openings.get(entry.item) or (None, "a passage that is gone")
        document = entry.subject if "{document}" in template else owner
        question = template.format(
            subject=entry.subject,
            item=entry.item.replace("\n", ", for "),
            document=f"“{titles.get(entry.subject, entry.subject)}”",
            passage=f"“{opening}”" if owner else opening,
        )
        described.append(Described(entry, question, answer_of(entry), document if document in present else None))
    return described


def _wording(kind: str) -> Wording:
    """A newer Lectern may have recorded a kind that this one doesn't know."""
    return WORDINGS.get(kind) or Wording("{subject} {item}", str)
