"""Every kind of decision, declared once. History, undo, merging and updating know kinds only through this table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from engines.citations.quotation import Quotation, combine_quotations
from engines.concepts.concept import Concept, Judgement, combine_concepts
from engines.keywords.outline.thesaurus import Thesaurus
from engines.keywords.tagsets.tagset import Entry
from engines.keywords.verdicts import Verdict
from engines.structure.rules import Rules
from engines.text.document import Document
from engines.text.sections import Attribution
from workbench.project import texts
from workbench.project.decision_kind import DecisionKind, HeldPassages, Names

V = TypeVar("V")

KINDS: dict[str, DecisionKind[Any]] = {}
TAGS_NAMED = 4


def declare(kind: DecisionKind[V]) -> DecisionKind[V]:
    KINDS[kind.name] = kind
    return kind


def kind_named(name: str) -> DecisionKind[Any]:
    """A newer Lectern may have recorded a kind that this one doesn't know. It is kept, shown and merged as it is."""
    return KINDS.get(name) or DecisionKind(name, object, "{subject} {item}", str)


# The library

TEXT = declare(
    DecisionKind(
        "text",
        Document,
        "Text of {document}",
        lambda document: f"updated from {texts.file_name(document)} ({len(document.text):,} characters)",
        "as first imported",
        subject=Names.DOCUMENT,
        agree=texts.are_same,
        apply=texts.show_version,
    )
)
# An empty value takes the field away.
METADATA = declare(
    DecisionKind(
        "metadata", str, "The {item} of {document}", lambda value: value or "taken away", "as imported", Names.DOCUMENT
    )
)
REMOVAL = declare(
    DecisionKind("removal", bool, "Document {document}", lambda _: "removed", "in the corpus", Names.DOCUMENT)
)
SECTION = declare(
    DecisionKind(
        "section",
        Attribution,
        "Section {passage} of {document}",
        lambda attribution: "excluded" if attribution.excluded else f"by {attribution.author}",
        "the author's own",
        subject=Names.DOCUMENT,
        item=Names.PASSAGE,
    )
)
# For a section that Lectern took for someone else's.
OWN_WORDS = declare(
    DecisionKind(
        "own-words",
        bool,
        "Writer of {passage} in {document}",
        lambda _: "the author",
        subject=Names.DOCUMENT,
        item=Names.PASSAGE,
    )
)
SPEAKER = declare(
    DecisionKind(
        "speaker",
        Attribution,
        "What {item} says in {document}",
        lambda attribution: "excluded" if attribution.excluded else f"by {attribution.author}",
        "analysed",
        subject=Names.DOCUMENT,
    )
)

# Keywords. Tags and keywords are case-folded where they name a question.


@dataclass(frozen=True)
class KeywordVerdict:
    keyword: str
    verdict: Verdict
    suggested_by: str | None = None  # the method
    corrects: str | None = None  # the suggestion that the editor respelt


@dataclass(frozen=True)
class TagList:
    name: str
    tags: Sequence[Entry]

    def __str__(self) -> str:
        named = ", ".join(entry.name for entry in self.tags[:TAGS_NAMED])
        return f"{len(self.tags):,} tags: {named}{'…' if len(self.tags) > TAGS_NAMED else ''}"


@dataclass(frozen=True)
class TagRename:
    tag: str
    to: str


KEYWORD = declare(
    DecisionKind(
        "keyword",
        KeywordVerdict,
        "Keyword “{item}” for {document}",
        lambda value: value.verdict,
        subject=Names.DOCUMENT,
        agree=lambda one, other: one.verdict == other.verdict,
    )
)
# Applied in bulk, and so nobody's judgement: nothing learns from it. The value is the tag's spelling.
MACHINE_TAG = declare(
    DecisionKind(
        "machine_tag",
        str,
        "Tag “{item}” for {document}",
        lambda _: "applied by Lectern",
        "not applied",
        Names.DOCUMENT,
        agree=lambda _one, _other: True,
    )
)
REVIEW_STATE = declare(DecisionKind("review_state", str, "Review of {document}", str, "open", Names.DOCUMENT))
TAG_LIST = declare(
    DecisionKind(
        "tag_list",
        TagList,
        "Tag list “{subject}”",
        str,
        "removed",
        agree=lambda one, other: set(one.tags) == set(other.tags),
    )
)
TAG_RENAME = declare(
    DecisionKind(
        "tag_rename",
        TagRename,
        "Name of the tag “{subject}”",
        lambda rename: rename.to,
        "unchanged",
        agree=lambda one, other: one.to == other.to,
    )
)
# The value is the tag's spelling.
TAG_BLOCK = declare(
    DecisionKind("tag_block", str, "Tag “{subject}”", lambda _: "blocked", "allowed", agree=lambda _one, _other: True)
)
# The subject is the first of the two in the alphabet.
DISTINCT_TAGS = declare(
    DecisionKind("distinct_tags", bool, "The tags “{subject}” and “{item}”", lambda _: "not duplicates")
)
TAG_RESTRICTION = declare(
    DecisionKind("tag_restriction", bool, "Suggestions", lambda _: "from the tagset only", "free")
)

# Concepts. A concept's name is case-folded where it names a question.


def _concept_in_words(concept: Concept) -> str:
    parts = [", ".join(concept.words), *(f"not {word}" for word in concept.excluded), concept.definition]
    counts = {"examples": len(concept.examples), "switched topics": len(concept.topic_switches)}
    return "; ".join(filter(None, [*parts, *(f"{what}: {count}" for what, count in counts.items() if count)]))


def _with_example_replaced(concept: Concept, old: str, new: str | None) -> Concept:
    examples = (new if example == old else example for example in concept.examples)
    return replace(concept, examples=tuple(dict.fromkeys(filter(None, examples))))


CONCEPT = declare(
    DecisionKind(
        "concept",
        Concept,
        "Concept “{subject}”",
        _concept_in_words,
        "deleted",
        held_passages=HeldPassages(lambda concept: concept.examples, _with_example_replaced),
        combine=combine_concepts,
    )
)
JUDGEMENT = declare(DecisionKind("judgement", Judgement, "“{subject}” in {passage}", str, item=Names.PASSAGE))
NOTE = declare(DecisionKind("note", str, "Note on {passage}", str, "removed", Names.PASSAGE))

# Notes


def _quotation_in_words(quotation: Quotation) -> str:
    under = f"under “{quotation.heading}”" if quotation.heading else ""
    return "; ".join(filter(None, ("kept", ", ".join(quotation.concepts), under, quotation.note)))


QUOTATION = declare(
    DecisionKind(
        "quotation",
        Quotation,
        "Quotation {words} in {passage}",
        _quotation_in_words,
        "removed",
        subject=Names.PASSAGE,
        item=Names.WORDS,
        combine=combine_quotations,
    )
)
HEADINGS = declare(DecisionKind("headings", list[str], "Headings of the notes", "; ".join, "none"))

# The studies. Their answers stay apart from judgements, which are made on what Lectern ranked and so can't measure it.
# The item is the rater's case-folded name and, for a rating, a line break and what was rated.

TAGGING = declare(
    DecisionKind("tagging", list[str], "Concepts that {item} names in {passage}", ", ".join, subject=Names.PASSAGE)
)
RATING = declare(DecisionKind("rating", int, "Rating of {passage} by {item}", str, subject=Names.PASSAGE))
WORD_RATING = declare(
    DecisionKind(
        "word rating",
        bool,
        "Word of {document}, rated by {item}",
        lambda is_in_keyword: "in a keyword" if is_in_keyword else "in none",
        subject=Names.DOCUMENT,
    )
)

# Contours


@dataclass(frozen=True)
class WordList:
    file: str
    entries: list[str]


WORD_LIST = declare(
    DecisionKind(
        "word-list",
        WordList,
        "Word list “{subject}”",
        lambda loaded: f"loaded from {loaded.file} ({len(loaded.entries):,} entries)",
        "not loaded",
        agree=lambda one, other: set(one.entries) == set(other.entries),
    )
)
LEFT_OUT = declare(DecisionKind("left-out", bool, "Every {subject}, in contours", lambda _: "left out", "counted"))
SENTENCE_BREAK = declare(
    DecisionKind(
        "sentence-break",
        bool,
        "Sentence break before {words} in {passage}",
        lambda starts_sentence: "split" if starts_sentence else "joined",
        "as Lectern finds it",
        subject=Names.PASSAGE,
        item=Names.WORDS,
    )
)


def _combine_counts(base: dict[str, int] | None, one: dict[str, int], other: dict[str, int]) -> dict[str, int] | None:
    """Two people may correct different counts of one sentence."""
    before, combined = base or {}, {}
    for unit in sorted(one.keys() | other.keys()):
        changes = {one.get(unit), other.get(unit)} - {before.get(unit)}
        if len(changes) > 1:
            return None
        if (count := changes.pop() if changes else before[unit]) is not None:
            combined[unit] = count
    return combined or None


# The words of these three are a whole sentence.
SENTENCE_COUNTS = declare(
    DecisionKind(
        "sentence-counts",
        dict[str, int],
        "Counts of {words} in {passage}",
        lambda counts: ", ".join(f"{unit} = {count}" for unit, count in counts.items()),
        "as Lectern finds them",
        subject=Names.PASSAGE,
        item=Names.WORDS,
        combine=_combine_counts,
    )
)
SENTENCE_LEFT_OUT = declare(
    DecisionKind(
        "sentence-left-out",
        bool,
        "Sentence {words} in {passage}",
        lambda _: "left out",
        "counted",
        Names.PASSAGE,
        Names.WORDS,
    )
)
SENTENCE_CHECKED = declare(
    DecisionKind(
        "sentence-checked", bool, "Check of {words} in {passage}", lambda _: "done", "open", Names.PASSAGE, Names.WORDS
    )
)
MATTR_SPAN = declare(
    DecisionKind("mattr-span", int, "Span of the moving type-token ratio", "{} words".format, "50 words")
)

# Structure

THESAURUS = declare(DecisionKind("thesaurus", Thesaurus, "Thesaurus", lambda thesaurus: thesaurus.name, "removed"))
JOURNAL_RULES = declare(DecisionKind("journal_rules", Rules, "The journal's rules", str, "none"))
