"""A house's tags, from its lists and its archive, after renames, merges and blocks. Letter case is ignored."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engines.text.keys import search_key

LONGEST_TAG = 200  # in characters


class Entry(NamedTuple):
    """A tag as a list gives it."""

    name: str
    alternatives: tuple[str, ...] = ()


class Rename(NamedTuple):
    """A merge is a rename of several tags, or one to a name that exists."""

    tags: Sequence[str]
    to: str


class Duplicate(NamedTuple):
    tag: str
    of: str  # the more used one
    reason: str


class Tag(NamedTuple):
    name: str
    uses: int  # documents that have it
    alternatives: tuple[str, ...]  # other labels that stand for it, and its former names
    is_member: bool  # in a list, or there are no lists
    is_blocked: bool


@dataclass(frozen=True)
class Spellings:
    """What people chose to call tags, in lists and by renaming, by the case-folded label."""

    names: Mapping[str, str] = field(default_factory=dict)

    def of(self, keyword: str) -> str:
        return self.names.get(keyword.casefold(), keyword)

    def of_all(self, keywords: Iterable[str]) -> list[str]:
        return list({name.casefold(): name for name in map(self.of, keywords)}.values())


@dataclass(frozen=True)
class Tagset:
    tags: Mapping[str, Tag] = field(default_factory=dict)  # by the case-folded name, the most used first
    keywords: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each document that has any unblocked
    spellings: Spellings = Spellings()
    blocked: frozenset[str] = frozenset()  # case-folded
    is_restricted: bool = False
    has_lists: bool = False

    def find(self, phrase: str) -> Tag | None:
        """By its name, an alternative label or a former name, in any letter case."""
        return self.tags.get(self.spellings.of(phrase).casefold())

    def spelling(self, phrase: str) -> str:
        """As the house writes it; unchanged if it is new to the house."""
        return tag.name if (tag := self.find(phrase)) else phrase

    def allows(self, phrase: str) -> bool:
        """Whether it may be suggested."""
        tag = self.find(phrase)
        if phrase.casefold() in self.blocked or (tag and tag.is_blocked):
            return False
        return not self.is_restricted or bool(tag and tag.is_member)

    def labels(self) -> dict[str, str]:
        """Every label to look for in a text, and the name of the tag to suggest for it."""
        allowed = [tag for tag in self.tags.values() if self.allows(tag.name)]
        alternatives = {label: tag.name for tag in reversed(allowed) for label in tag.alternatives}
        return alternatives | {tag.name: tag.name for tag in allowed}

    @cached_property
    def listed_labels(self) -> dict[str, str]:
        """The same, for the tags of the lists only."""
        labels = self.labels() if self.has_lists else {}
        return {label: name for label, name in labels.items() if self.tags[name.casefold()].is_member}


class Completions:
    """Finds tags by a part of any of their labels."""

    def __init__(self, tagset: Tagset) -> None:
        usable = [tag for tag in tagset.tags.values() if not tag.is_blocked]
        self._labels = [(" " + search_key(label), t.name) for t in usable for label in (t.name, *t.alternatives)]

    def __call__(self, typed: str, count: int = 7) -> list[str]:
        """Those that start so, then those with a word that does, then the rest; each the most used first."""
        if not (typed := search_key(typed.strip())):
            return []
        holding = [(label.find(" " + typed), name) for label, name in self._labels if typed in label]
        holding.sort(key=lambda match: (match[0] < 0, match[0] > 0))
        return list(dict.fromkeys(name for _, name in holding))[:count]


def spellings_of(entries: Sequence[Entry], renames: Iterable[Rename]) -> Spellings:
    """An alternative label stands for its tag, unless it is a tag itself or several tags share it."""
    names = {entry.name.casefold(): entry.name for entry in entries}
    claims = defaultdict(set)
    for entry in entries:
        for label in entry.alternatives:
            claims[label.casefold()].add(entry.name.casefold())
    names |= {label: names[min(by)] for label, by in claims.items() if len(by) == 1 and label not in names}
    labels = defaultdict(set)
    for label, name in names.items():
        labels[name.casefold()].add(label)
    for rename in renames:
        target = rename.to.casefold()
        sources = {target, *(tag.casefold() for tag in rename.tags)}
        moved = sources.union(*(labels.pop(source, ()) for source in sources))
        for label in moved & names.keys():
            labels[names[label].casefold()].discard(label)
        labels[target] = moved
        names |= dict.fromkeys(moved, rename.to)
    return Spellings(names)


def build_tagset(
    keywords: Mapping[str, Sequence[str]],
    entries: Sequence[Entry] = (),
    renames: Sequence[Rename] = (),
    blocked: Collection[str] = (),
    is_restricted: bool = False,
) -> Tagset:
    """`keywords` are each document's. A tag that no one has spelled by choice takes its commonest spelling."""
    spellings = spellings_of(entries, renames)
    respelled = {id_: spellings.of_all(its) for id_, its in keywords.items() if its}
    names: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for name, count in Counter(name for its in respelled.values() for name in its).most_common():
        names.setdefault(name.casefold(), name)
        uses[name.casefold()] += count
    for name in [*spellings.names.values(), *map(spellings.of, blocked)]:
        names.setdefault(name.casefold(), name)
    members = {spellings.of(entry.name).casefold() for entry in entries}
    barred = frozenset(name.casefold() for name in blocked)
    others = _other_labels(entries, renames, spellings, names.keys())
    tags = {
        key: Tag(names[key], uses[key], tuple(others.get(key, ())), key in members or not members, key in barred)
        for key in sorted(names, key=lambda key: (-uses[key], key))
    }
    kept = {id_: [names[key] for key in map(str.casefold, its) if key not in barred] for id_, its in respelled.items()}
    return Tagset(tags, {id_: its for id_, its in kept.items() if its}, spellings, barred, is_restricted, bool(members))


def _other_labels(
    entries: Sequence[Entry], renames: Sequence[Rename], spellings: Spellings, tags: Collection[str]
) -> dict[str, list[str]]:
    pairs = [(label, entry.name) for entry in entries for label in (entry.name, *entry.alternatives)]
    pairs += [(label, label) for rename in renames for label in rename.tags]
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for label, name in pairs:
        if label.casefold() not in tags:
            owner = spellings.names.get(label.casefold()) or spellings.of(name)
            found[owner.casefold()].setdefault(label.casefold(), label)
    return {key: list(labels.values()) for key, labels in found.items()}
