"""What has to change on a site for its tags to be the project's.

A post's tags are merged three ways: only what changed in the project since the two last agreed is applied to what the
site has now. So a tag that someone added or removed there in the meantime stays as they left it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from engines.keywords.tagsets.tagset import Spellings
from engines.keywords.wordpress.records import Term


class Difference(NamedTuple):
    """From one list of tags to another."""

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed)

    def applied_to(self, tags: Iterable[str]) -> list[str]:
        gone = {tag.casefold() for tag in (*self.removed, *self.added)}
        return [*(tag for tag in tags if tag.casefold() not in gone), *self.added]


def difference(before: Collection[str], after: Collection[str], spellings: Spellings | None = None) -> Difference:
    """Letter case is ignored and, with `spellings`, so are renames."""
    spelt = spellings or Spellings()

    def missing(tags: Collection[str], among: Collection[str]) -> tuple[str, ...]:
        present = {spelt.of(tag).casefold() for tag in among}
        return tuple(dict.fromkeys(tag for tag in tags if spelt.of(tag).casefold() not in present))

    return Difference(missing(after, before), missing(before, after))


class Retagging(NamedTuple):
    kept: list[int]  # the post's tags afterwards, as far as the site has them
    new: list[str]  # those to be created first


class SiteTags:
    """A site's tags, grouped by what the project calls them. Of a group, one tag stays and the others merge into it."""

    def __init__(self, terms: Iterable[Term], spellings: Spellings, former_names: Mapping[int, str]) -> None:
        self.terms = {term.id: term for term in terms}
        self._spellings = spellings
        self._groups: dict[str, list[Term]] = defaultdict(list)
        for term in self.terms.values():
            self._groups[self._key(term.label)].append(term)
        for group in self._groups.values():
            group.sort(key=self._rank)
        self.renames: dict[int, str] = {}
        self.merges: dict[int, int] = {}  # from the tag that goes to the one that stays
        for key, (stays, *others) in self._groups.items():
            if name := spellings.names.get(key):
                self.merges |= {other.id: stays.id for other in others}
                if stays.label != name:
                    self.renames[stays.id] = name
        # The project knows a tag that was renamed on the site by its former name, until the next pull.
        for id_, name in former_names.items():
            if id_ in self.terms:
                self._groups.setdefault(self._key(name), [self.terms[id_]])

    def add(self, name: str, id_: int) -> None:
        self._groups[self._key(name)] = [self.terms.setdefault(id_, Term(id_, name))]

    def labels(self, ids: Iterable[int]) -> list[str]:
        return [self.terms[id_].label for id_ in ids if id_ in self.terms]

    def retagging(self, present: Sequence[int], wish: Difference) -> Retagging:
        unwanted = {term.id for name in wish.removed for term in self._named(name)}
        kept = [self.merges.get(id_, id_) for id_ in present if id_ not in unwanted]
        new = []
        for name in wish.added:
            if not (group := self._named(name)):
                new.append(name)
            elif not any(term.id in kept for term in group):
                kept.append(next((term for term in group if term.label == name), group[0]).id)
        return Retagging(list(dict.fromkeys(kept)), new)

    def _named(self, name: str) -> list[Term]:
        return self._groups.get(self._key(name), [])

    def _key(self, name: str) -> str:
        return self._spellings.of(name).casefold()

    def _rank(self, term: Term) -> tuple[bool, bool, int, int]:
        """The tag that has the name already comes first, and then the most used, whose page has the most links."""
        name = self._spellings.of(term.label)
        return term.label != name, term.label.casefold() != name.casefold(), -term.count, term.id
