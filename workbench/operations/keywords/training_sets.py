"""The project's training data for keyword models: its keywords, its rejections, and the documents to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from engines.cache import digest
from engines.keywords.ranker.reading import opening_of
from engines.keywords.ranker.training_set import PRESETS, TrainingSet
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Summary
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.keywords.verdicts import all_decided
from workbench.operations.library.corpus import Analysable, Where, load_documents, matching
from workbench.operations.models import installed_pipelines, parse_if_long
from workbench.operations.work import Work
from workbench.project.file import Project

# The ranker reads the latest documents up to these limits, so that a refit's time and memory are bounded.
MOST_DOCUMENTS, MOST_CHARACTERS = 4_000, 16_000_000


@dataclass(frozen=True)
class TrainingData:
    project: Project
    summaries: Sequence[Summary]  # all that may be read
    tagset: Tagset  # of those whose keywords may be learned from
    rejected: Mapping[str, Sequence[str]]
    accepted: frozenset[str]  # the documents on which something was accepted

    @classmethod
    def of(cls, project: Project, where: Where = (), without: Iterable[str] = ()) -> "TrainingData":
        summaries, decided, barred = Analysable.of(project).summaries, all_decided(project), set(without)
        labelled = [summary for summary in matching(summaries, where) if summary.id not in barred]
        its = {summary.id: decided[summary.id] for summary in labelled if summary.id in decided}
        rejected = {id_: verdicts.rejected for id_, verdicts in its.items() if verdicts.rejected}
        accepted = frozenset(id_ for id_, verdicts in its.items() if verdicts.accepted)
        return cls(project, summaries, load_tagset(project, labelled, decided), rejected, accepted)

    @property
    def labelled(self) -> list[Summary]:
        return [
            summary for summary in self.summaries if summary.id in self.tagset.keywords or summary.id in self.rejected
        ]

    @property
    def label_count(self) -> int:
        return sum(map(len, [*self.tagset.keywords.values(), *self.rejected.values()]))

    @property
    def alternatives(self) -> dict[str, str]:
        return {label: tag.name for tag in self.tagset.tags.values() if tag.uses for label in tag.alternatives}

    def identity(self) -> str:
        """Changes with whatever there is to learn, but not with a document that has neither keyword nor rejection."""
        return digest([s.fingerprint for s in self.labelled], self.tagset.keywords, self.rejected)

    def to_read(self) -> list[Summary]:
        """Within the limits: first what was decided here, then the archive, then documents with no keywords."""
        labelled = {summary.id for summary in self.labelled}
        decided_here = self.accepted | self.rejected.keys()
        ordered = sorted(self.summaries, key=lambda s: (s.id in decided_here, s.id in labelled))[::-1]
        before = accumulate((summary.characters for summary in ordered), initial=0)
        kept = {s.id for s, size in zip(ordered[:MOST_DOCUMENTS], before, strict=False) if size < MOST_CHARACTERS}
        return [summary for summary in self.summaries if summary.id in kept]

    def pipelines(self, preset: str) -> dict[str, Path]:
        return {} if PRESETS[preset].is_light else installed_pipelines(summary.language for summary in self.labelled)

    def training_set(self, preset: str, taggers: Mapping[str, Path], seed: int, work: Work) -> TrainingSet:
        documents, pipelines = load_documents(self.project, [s.id for s in self.to_read()]), self.pipelines(preset)
        labelled = {summary.id for summary in self.labelled}
        parsed = [document for document in documents if document.id in labelled and document.language in pipelines]
        parse_if_long(self.project, [(opening_of(document), pipelines[document.language]) for document in parsed], work)
        return TrainingSet(
            documents,
            self.tagset.keywords,
            self.project.cache,
            self.rejected,
            frozenset(summary.id for summary in self.labelled if summary.keywords),
            self.alternatives,
            pipelines,
            {} if PRESETS[preset].is_light else taggers,
            preset,
            work.device,
            seed,
        )
