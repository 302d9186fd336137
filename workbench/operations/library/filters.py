"""Applying a filter, and the filters that are saved by name.

Whatever a document really has goes before a filter's special readings: a field called `tag`, or the value `1..2`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from sqlite_utils import Database

from engines.errors import LecternError
from engines.text.conditions import LENGTH, NOT, SAVED, TAG, TEXT, Where, range_of, stored_filter
from engines.text.document import Summary, field_name, one_line
from engines.text.keys import search_key
from engines.text.ordering import is_within, quantity
from workbench.operations.library.fields import fields_among
from workbench.operations.library.list_search import ids_containing
from workbench.project import documents, settings, tags
from workbench.project.file import Project
from workbench.project.memo import memo

# As in year>=1990, whose equals sign parts the field from the value.
OPEN_RANGES = {">": "{}..", "<": "..{}"}
SAVED_SETTING = "saved filters"


@dataclass(frozen=True, eq=False)
class Fields:
    """All that the texts can be sorted and filtered by: their own fields, their present tags and their length."""

    own: frozenset[str] = frozenset()
    tags: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project) -> "Fields":
        with project.reading() as db:
            return cls(_own_fields(db), tags.by_document(db))

    def reader(self, name: str) -> Callable[[Summary], Sequence[str]]:
        if name == TAG and name not in self.own:
            return lambda summary: self.tags.get(summary.id, ())
        if name == LENGTH and name not in self.own:
            return lambda summary: [str(summary.characters)]
        return lambda summary: summary.values(name)

    def counts(self, summaries: Sequence[Summary], name: str) -> Counter[str]:
        """How many texts have each value, as it is first spelt. The empty value counts those that have none."""
        read, spellings = self.reader(name), dict[str, str]()
        spelt = cache(lambda value: spellings.setdefault(_folded(value), one_line(value)))
        return Counter(value for summary in summaries for value in set(map(spelt, read(summary))) or {""})


def matching(project: Project, summaries: Sequence[Summary], where: Where) -> list[Summary]:
    wanted = defaultdict(list)
    for typed, value in where:
        wanted[field_name(typed)].append(value)
    kept = list(summaries)
    # Words are looked for last, in the fewest texts.
    for name in sorted(wanted, key=lambda name: name.startswith(TEXT)):
        kept = _narrowed(project, kept, name, wanted[name])
    return kept


def still_possible(project: Project, where: Where) -> Where:
    """Without the conditions on fields that no document has any more."""
    with project.reading() as db:
        known = {*_own_fields(db), TAG, LENGTH, TEXT}
    return [(name, value) for name, value in where if name in known or name.removesuffix(NOT) in known]


def saved_in(stored: Mapping[str, object]) -> dict[str, Where]:
    """The saved filters among a project's settings."""
    saved = stored.get(SAVED_SETTING)
    return {name: stored_filter(saved[name]) for name in sorted(saved)} if isinstance(saved, dict) else {}


def saved_filters(project: Project) -> dict[str, Where]:
    with project.reading() as db:
        return saved_in(settings.load(db))


def save_filter(project: Project, name: str, where: Where) -> object:
    """In place of one of that name. An empty filter deletes it. Returns the setting as it now is."""
    if not (name := one_line(name)):
        raise LecternError("The filter needs a name. Type one.")
    if any(field_name(typed).removesuffix(NOT) == SAVED for typed, _ in where):
        raise LecternError("A saved filter can't hold another. Give its conditions instead.")
    with project.writing() as db:
        others = {
            other: its for other, its in saved_in(settings.load(db)).items() if other.casefold() != name.casefold()
        }
        settings.store(db, {SAVED_SETTING: others | {name: list(where)} if where else others})
        return settings.load(db)[SAVED_SETTING]


def saved_filter(project: Project, name: str) -> Where:
    saved = saved_filters(project)
    for known, where in saved.items():
        if known.casefold() == _folded(name):
            return where
    raise LecternError(f"No filter is saved as “{name}”. The saved filters are: {', '.join(saved) or 'none'}.")


@memo(*documents.LISTING)
def _own_fields(db: Database) -> frozenset[str]:
    return frozenset(fields_among(documents.summaries(db)))


def _narrowed(project: Project, summaries: list[Summary], name: str, values: Sequence[str]) -> list[Summary]:
    with project.reading() as db:
        own = _own_fields(db)
    if name in own or name in (TAG, LENGTH):
        return _with_value(project, summaries, name, values, own)
    if name.endswith(NOT):
        found = {summary.id for summary in _narrowed(project, summaries, name[:-1].strip(), values)}
        return [summary for summary in summaries if summary.id not in found]
    if form := OPEN_RANGES.get(name[-1:]):
        if unfit := [value for value in values if quantity(value) is None]:
            raise LecternError(f"“{unfit[0]}” is no number or date. Write one such as 1990 or 2020-03-31.")
        return _narrowed(project, summaries, name[:-1].strip(), [form.format(value) for value in values])
    if name == TEXT:
        found = {id_ for value in values for id_ in ids_containing(project, summaries, one_line(value).split() or [""])}
    elif name == SAVED:
        found = {kept.id for value in values for kept in matching(project, summaries, saved_filter(project, value))}
    else:
        raise LecternError(f"No document has the field “{name}”. The fields are: {', '.join(sorted(own))}.")
    return [summary for summary in summaries if summary.id in found]


def _with_value(
    project: Project, summaries: list[Summary], name: str, values: Sequence[str], own: frozenset[str]
) -> list[Summary]:
    fields = Fields(own)
    if name == TAG and name not in own:
        fields = Fields.of(project)
        with project.reading() as db:
            values = tags.spellings(db).of_all(map(one_line, values))  # so that a tag's former name still finds it
    read, exact, folded = fields.reader(name), set(map(_folded, values)), cache(_folded)
    ranges = {value: ends for value in exact if (ends := range_of(value))}
    if ranges:
        held = {folded(value) for summary in summaries for value in read(summary)}
        ranges = {value: ends for value, ends in ranges.items() if value not in held}

    # Where nobody is called Bronte, Brontë is meant.
    if unknown := exact - ranges.keys() - {""}:
        with project.reading() as db:
            held = {folded(value) for summary in documents.summaries(db) for value in read(summary)}
        if keys := set(map(search_key, unknown - held)):
            exact |= {value for value in held if search_key(value) in keys}

    @cache
    def fits(value: str) -> bool:
        measured = quantity(value) if ranges else None
        return _folded(value) in exact or bool(measured and any(is_within(measured, *ends) for ends in ranges.values()))

    return [summary for summary in summaries if any(map(fits, read(summary) or [""]))]


def _folded(value: str) -> str:
    return one_line(value).casefold()
