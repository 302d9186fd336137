"""Which articles have which tags, the machine's and the blocked ones included."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engines.keywords.dates import date_of
from engines.keywords.tagsets.patterns import Patterns, patterns
from engines.keywords.tagsets.tagset import Tag, Tagset
from engines.text.document import Summary
from workbench.operations.keywords.article_tags import article_tags, unconfirmed_tags
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project.file import Project


class TagUse(NamedTuple):
    tag: Tag
    articles: Sequence[Summary]  # the latest first


def tag_uses(project: Project) -> list[TagUse]:
    """The most used first."""
    tagset, present, having = load_tagset(project), article_tags(project), defaultdict(list)
    tags = dict(tagset.tags)
    for summary in latest_first(list_documents(project)):
        for name in present.get(summary.id, ()):
            having[name.casefold()].append(summary)
            tags.setdefault(name.casefold(), Tag(name, 0, (), not tagset.has_lists, False))
    return sorted((TagUse(tag, having[key]) for key, tag in tags.items()), key=lambda use: -len(use.articles))


def latest_first(summaries: Sequence[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: str(date_of(summary.metadata) or ""))[::-1]


def tag_patterns(project: Project, summaries: Sequence[Summary], work: Work) -> Patterns:
    present, tagset = article_tags(project), load_tagset(project)
    tags = {summary.id: _as_the_house_spells(present.get(summary.id, ()), tagset) for summary in summaries}
    dates = {summary.id: day for summary in summaries if (day := date_of(summary.metadata))}
    half_tagged = {id_ for id_, its in unconfirmed_tags(project).items() if len(its) == len(present.get(id_, ()))}
    return work.run(patterns, tags, dates, half_tagged)


def _as_the_house_spells(tags: Sequence[str], tagset: Tagset) -> list[str]:
    return [tagset.spelling(tag) for tag in tags]
