"""One document's suggestions, kept in the order in which the editor first saw them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engines.keywords.suggestions import Suggestion
from engines.text.document import Document, Span
from widgets.keywords.review import KeywordRow
from workbench.operations.keywords.verdicts import Decided
from workbench.ui.keywords.overview import KeywordOverview

NEW_TAG = "★ new"


@dataclass(eq=False)
class SuggestionList:
    document: Document
    offered: list[tuple[Suggestion, str]] = field(default_factory=list)  # each with the method that answered
    is_suggested: bool = False
    places: dict[str, Sequence[Span]] = field(default_factory=dict)  # of the keywords that were not suggested

    def is_of(self, document: Document | None) -> bool:
        """Whether the list is for this document. A new title or field does not change the suggestions."""
        mine = self.document
        return document is not None and all(
            getattr(mine, name) == getattr(document, name) for name in ("id", "language", "analysed_text")
        )

    def extend(self, suggestions: Iterable[Suggestion], method: str, most: int, decided: Decided) -> int:
        """Appends the suggestions that are not in the list yet, and returns how many were added."""
        listed = {decided.key(suggestion.phrase) for suggestion, _ in self.offered}
        listed |= decided.verdicts.keys() if self.offered else set()
        new = [(s, method) for s in suggestions if decided.key(s.phrase) not in listed][:most]
        self.offered += new
        self.is_suggested = True
        return len(new)

    def rows(self, decided: Decided, overview: KeywordOverview) -> list[KeywordRow]:
        """The suggestions, with corrections in their place, followed by the other decided keywords."""
        rows: dict[str, KeywordRow] = {}
        for suggestion, method in self.offered:
            key = decided.key(suggestion.phrase)
            key = key if key in decided.verdicts else decided.corrections.get(key, key)
            phrase, verdict = decided.verdicts.get(key, (decided.spellings.of(suggestion.phrase), None))
            if verdict or key not in overview.tagset.blocked:
                rows.setdefault(key, KeywordRow(phrase, suggestion.spans, verdict, method, suggestion.score))
        for key, (phrase, verdict) in decided.verdicts.items():
            rows.setdefault(key, KeywordRow(phrase, self.places.get(phrase), verdict))
        # Where nothing else is tagged, every keyword is new, and saying so would tell nothing.
        has_tags = overview.lists or any(id_ != self.document.id for id_ in overview.tagset.keywords)
        for row in rows.values() if has_tags else ():
            uses = overview.uses_elsewhere(row.phrase, self.document.id)
            row.use = f"{uses:,}×" if uses or overview.is_listed(row.phrase) else NEW_TAG
        return list(rows.values())
