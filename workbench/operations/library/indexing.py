"""Building the index of a corpus's words."""

from functools import partial

from engines.text.index import Corpus, CorpusIndex, index_shard, join_shards, shards_of
from workbench.operations.library.corpus import Analysable, load_documents
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

CHARACTERS_A_SECOND = 8_000_000  # on one core, roughly


def shards_in(analysable: Analysable) -> list[tuple[Corpus, slice]]:
    """Each shard of the index, with the run of documents that it holds."""
    runs = shards_of([summary.characters for summary in analysable.summaries])
    return [(Corpus.of(analysable.corpus.cache, analysable.fingerprints[run]), run) for run in runs]


def build_index(project: Project, analysable: Analysable, work: Work) -> None:
    """Reads only the documents of the shards that the cache lacks. A cancel keeps those that were finished."""
    cache, ids, sizes = project.cache, analysable.ids, [summary.characters for summary in analysable.summaries]
    shards = shards_in(analysable)

    def index_missing() -> None:
        missing = [(shard, run) for shard, run in shards if not cache.holds(CorpusIndex, shard.key)]
        calls = [(shard, load_documents(project, ids[run])) for shard, run in missing]
        list(
            work.map(
                index_shard, calls, [sum(sizes[run]) / CHARACTERS_A_SECOND for _, run in missing], "Listing the words"
            )
        )

    index_missing()
    # Joining the shards detects any that are damaged.
    from_cache(partial(work.run, join_shards, analysable.corpus, [shard.key for shard, _ in shards]), index_missing)
