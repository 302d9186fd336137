"""The project's training data for keyword models: its keywords, its rejections, and the documents to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engines.cache import digest
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Summary
from workbench.operations.keywords.article_tags import unconfirmed_tags
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.keywords.verdicts import all_decided
from workbench.operations.library.corpus import Analysable, Where
from workbench.operations.library.filters import matching
from workbench.project.file import Project


@dataclass(frozen=True)
class TrainingData:
    project: Project
    where: Where  # the filter on the documents that may be learned from
    summaries: Sequence[Summary]  # all documents that may be read
    tagset: Tagset  # counted over the documents that may be learned from
    rejected: Mapping[str, Sequence[str]]
    accepted: frozenset[str]  # the documents on which something was accepted

    @classmethod
    def of(cls, project: Project, where: Where = (), without: Iterable[str] = ()) -> "TrainingData":
        summaries, decided, barred = Analysable.of(project).summaries, all_decided(project), set(without)
        labelled = [summary for summary in matching(project, summaries, where) if summary.id not in barred]
        its = {summary.id: decided[summary.id] for summary in labelled if summary.id in decided}
        rejected = {id_: verdicts.rejected for id_, verdicts in its.items() if verdicts.rejected}
        accepted = frozenset(id_ for id_, verdicts in its.items() if verdicts.accepted)
        return cls(project, where, summaries, load_tagset(project, labelled), rejected, accepted)

    @property
    def labelled(self) -> list[Summary]:
        return [
            summary for summary in self.summaries if summary.id in self.tagset.keywords or summary.id in self.rejected
        ]

    @property
    def complete(self) -> frozenset[str]:
        """The documents that came with keywords, other than the machine's that came back from a site."""
        spelt, applied = self.tagset.spellings, unconfirmed_tags(self.project)
        return frozenset(
            summary.id
            for summary in self.labelled
            if {spelt.of(tag).casefold() for tag in summary.keywords}
            - {tag.casefold() for tag in applied.get(summary.id, ())}
        )

    @property
    def label_count(self) -> int:
        return sum(map(len, [*self.tagset.keywords.values(), *self.rejected.values()]))

    @property
    def alternatives(self) -> dict[str, str]:
        return {label: tag.name for tag in self.tagset.tags.values() if tag.uses for label in tag.alternatives}

    def identity(self) -> str:
        """A digest of the labelled documents and their labels. Unlabelled documents don't change it."""
        return digest([s.fingerprint for s in self.labelled], self.tagset.keywords, self.rejected)
