"""Suggesting keywords."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engines.cache import versions
from engines.errors import LecternError
from engines.keywords import matching, methods
from engines.keywords.methods import METHODS
from engines.keywords.suggestions import Knowledge, Suggestion, Tagset
from engines.provenance import Provenance
from engines.text.document import Document, Span, Summary
from engines.text.index import build_index
from workbench.operations.corpus import Analysable, load_documents, require_analysable
from workbench.operations.keyword_decisions import Decided, all_decided
from workbench.operations.models import installed_pipelines, parse_if_long, project_encoder, required
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

SUGGESTION_COUNT = 10


@dataclass(frozen=True)
class Suggested:
    by_document: Mapping[str, Sequence[Suggestion]]
    provenance: Provenance


def suggest(project: Project, ids: Sequence[str], method: str, work: Work, count: int = SUGGESTION_COUNT) -> Suggested:
    """Leaves out what was rejected. The corpus statistics and the tagset come from the whole project."""
    chosen = METHODS[method]
    analysable, decided = Analysable.of(project), all_decided(project)
    wanted = load_documents(project, ids)
    for document in wanted:
        require_analysable(document)
    knowledge = Knowledge(
        analysable.corpus,
        tagset=_tagset(analysable.summaries, decided) if chosen.uses_tagset else Tagset(),
        pipelines={} if chosen.uses_tagset else installed_pipelines(document.language for document in wanted),
        encoder=required(project_encoder(analysable.summaries)) if chosen.uses_encoder and wanted else None,
        device=work.device,
    )
    pipelines = knowledge.pipelines
    parse_if_long(project, [(d, pipelines[d.language]) for d in wanted if d.language in pipelines], work)
    rejected = {id_: decided[id_].rejected for id_ in ids if id_ in decided}
    lists = from_cache(
        lambda: work.run(methods.suggest, method, wanted, knowledge, count, rejected, long=len(wanted) > 1),
        lambda: work.run(build_index, analysable.corpus, load_documents(project, analysable.ids), long=True),
    )
    models = [folder.name for folder in (*pipelines.values(), knowledge.encoder) if folder]
    provenance = Provenance(
        chosen.title, {"models": " and ".join(models) or "none"}, versions("lectern-workbench", "spacy", "simplemma")
    )
    return Suggested(dict(zip(ids, lists, strict=True)), provenance)


def locate_keywords(document: Document, phrases: Sequence[str], work: Work) -> dict[str, list[Span]]:
    """Where each phrase stands, in any inflection. Those that occur nowhere are left out."""
    return work.run(matching.locate, phrases, document) if phrases else {}


def _tagset(summaries: Sequence[Summary], decided: Mapping[str, Decided]) -> Tagset:
    """The keywords that came with the documents and were not rejected, and those that were accepted."""
    uses: Counter[str] = Counter()
    tagged = []
    for place, summary in enumerate(summaries):
        if keywords := decided.get(summary.id, Decided()).applied_to(summary.keywords):
            uses.update(keywords)
            tagged.append(place)
    if not uses:
        raise LecternError(
            "There are no known tags to match yet. Import documents that have keywords, or accept some suggestions."
        )
    return Tagset(dict(uses), tagged)
