"""One article's suggestions, kept in the order in which the editor first saw them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engines.keywords.methods import METHODS
from engines.keywords.suggestions import Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Document, Span
from engines.text.entities import ORGANISATION, PERSON, PLACE
from widgets.keywords.suggestions import SuggestionRow
from widgets.parts.style import counted
from workbench.operations.keywords.review_queue import Review

YOURS, NAMES, NEW, SUBJECTS, REJECTED = "Your tags that fit", "Names", "New subjects", "Subjects", "Rejected"
WEAKEST_BAR = 0.1
LIKELY = 0.5
GROUPS, KINDS = (YOURS, NAMES, NEW, SUBJECTS), ("", PERSON, PLACE, ORGANISATION)


class Answer(NamedTuple):
    """A method's suggestions, with what the project said of them when they were made."""

    suggestions: Sequence[Suggestion]
    method: str
    kinds: Mapping[str, str]  # of those that are names
    tagset: Tagset
    review: Review


class Offer(NamedTuple):
    row: SuggestionRow
    kind: str


@dataclass(eq=False)
class SuggestionList:
    document: Document
    shown: list[Offer] = field(default_factory=list)
    held_back: list[Offer] = field(default_factory=list)
    asked_for: int = 0  # how many suggestions; 0 until they have come
    places: dict[str, Sequence[Span]] = field(default_factory=dict)  # of the article's tags

    @property
    def is_suggested(self) -> bool:
        return self.asked_for > 0

    def is_of(self, document: Document | None) -> bool:
        """Whether the list is for this document. A new title or field does not change the suggestions."""
        mine = self.document
        return document is not None and all(
            getattr(mine, name) == getattr(document, name) for name in ("id", "language", "analysed_text")
        )

    def take(self, answer: Answer, asked_for: int) -> None:
        """Holds back those that are not here yet. A tag that the article came with is no suggestion."""
        review, key = answer.review, answer.review.decided.key
        given = {key(tag) for tag in review.tags} - {key(tag) for tag in review.unconfirmed}
        known = (given - review.decided.verdicts.keys()) | {key(o.row.phrase) for o in (*self.shown, *self.held_back)}
        self.held_back += [self._offer(s, answer) for s in answer.suggestions if key(s.phrase) not in known]
        self.asked_for = asked_for

    def reveal(self, offers: Sequence[Offer]) -> None:
        self.shown += offers
        self.shown.sort(key=lambda offer: (GROUPS.index(offer.row.group), KINDS.index(offer.kind)))
        self.held_back = [offer for offer in self.held_back if offer not in offers]

    def rows(self, review: Review, tagset: Tagset) -> list[SuggestionRow]:
        """The suggestions, with corrections in their place, followed by what else was rejected."""
        decided, rows = review.decided, dict[str, SuggestionRow]()
        unconfirmed = {decided.key(tag) for tag in review.unconfirmed}
        for row, _ in self.shown:
            key = decided.key(row.phrase)
            key = decided.corrections.get(key, key)
            phrase, verdict = decided.verdicts.get(key, (decided.spellings.of(row.phrase), None))
            detail = "applied by Lectern" if key in unconfirmed else row.detail
            if verdict or key not in tagset.blocked:
                rows.setdefault(key, replace(row, phrase=phrase, verdict=verdict, detail=detail))
        for phrase in decided.rejected:
            if decided.key(phrase) not in decided.corrections:
                rows.setdefault(
                    decided.key(phrase), SuggestionRow(phrase, REJECTED, verdict=decided.verdict_on(phrase))
                )
        return list(rows.values())

    def _offer(self, suggestion: Suggestion, answer: Answer) -> Offer:
        tagset, kind, own = answer.tagset, answer.kinds.get(suggestion.phrase, ""), self.document.id
        tag = tagset.find(suggestion.phrase)
        uses = tag.uses - (tag.name in tagset.keywords.get(own, ())) if tag else 0
        is_known = bool(uses or (tag and tagset.has_lists and tag.is_member))
        # Where nothing else is tagged, every tag is new, and saying so would tell nothing.
        has_tags = tagset.has_lists or any(id_ != own for id_ in tagset.keywords)
        in_text = f"{len(suggestion.spans):,}× in the text" if suggestion.spans else "not in the text"
        chance = suggestion.score if METHODS[answer.method].gives_chances else None
        if is_known and chance is not None and chance >= LIKELY:
            kind = ""  # Among the names it would stand below your weakest tags, and out of sight in a small window.
        if kind:
            group = NAMES
            parts = [
                kind,
                f"on {counted(uses, 'article')}" if uses else "new tag" if has_tags and not is_known else in_text,
            ]
        else:
            group = YOURS if is_known else NEW if has_tags else SUBJECTS
            parts = [
                in_text,
                *([f"on {counted(len(suggestion.similar), 'similar article')}"] * bool(suggestion.similar)),
            ]
        strength = _relative(suggestion.score, answer.suggestions) if chance is None else chance
        row = SuggestionRow(
            suggestion.phrase, group, " · ".join(parts), strength, chance, suggestion.spans, suggestion.similar
        )
        return Offer(replace(row, suggested_by=answer.method), kind)


def _relative(score: float, suggestions: Sequence[Suggestion]) -> float:
    """Each method has a scale of its own, so its bars run from its weakest suggestion to its best."""
    lowest, highest = min(s.score for s in suggestions), max(s.score for s in suggestions)
    return WEAKEST_BAR + (1 - WEAKEST_BAR) * ((score - lowest) / (highest - lowest) if highest > lowest else 1)
