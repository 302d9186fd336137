"""Finding the passages where a concept is present."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np

from engines.arrays import Integers, best_among
from engines.concepts import search, topic_list, vectors
from engines.concepts.concept import Concept, Hit, Judgement, Topic
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import TopicSettings, build_topics
from engines.text import embeddings
from engines.text.models import PIPELINES, Model, locate
from workbench.operations.concepts.judging import judgements_and_notes
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.library.indexing import build_index
from workbench.operations.models import required
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

T = TypeVar("T")

# A signal is named as a reason if it adds at least this much to a passage's score.
NOTEWORTHY, MOST_REASONS = 0.3, 3


@dataclass(frozen=True)
class ConceptSettings:
    method: str = DEFAULT_METHOD
    topics: int | None = None
    seed: int = 0
    word_classes: bool = False
    generosity: float = 1.0
    old_spellings: bool = True


@dataclass(frozen=True)
class Found:
    concept: Concept
    settings: ConceptSettings
    corpus: CorpusPassages
    scores: search.Scores
    judgements: Mapping[str, Judgement]
    notes: Mapping[str, str]

    @cached_property
    def hits(self) -> list[Hit]:
        """The present passages, best first."""
        return self.ranked()

    @property
    def awaited_encoder(self) -> Model | None:
        """The encoder whose embeddings would give a better answer, if this one was made without them."""
        is_provisional = METHODS[self.settings.method].is_fusion and not self.scores.is_embedded
        return self.corpus.analysable.encoder if is_provisional else None

    def places(self, within: Collection[str] | None = None, absent_too: bool = False) -> Integers:
        """The passages' places in the corpus, best first. `within` keeps only those of these documents."""
        is_listed = (self.scores.present | absent_too) & (True if within is None else self.corpus.in_documents(within))
        return best_among(np.flatnonzero(is_listed), self.scores.score)

    def ranked(self, within: Collection[str] | None = None, absent_too: bool = False) -> list[Hit]:
        return list(Hits(self, self.places(within, absent_too)))

    def hit(self, place: int) -> Hit:
        passage, scores = self.corpus.passages[place], self.scores
        return Hit(
            passage,
            float(scores.score[place]),
            bool(scores.present[place]),
            bool(scores.explicit[place]),
            self.judgements.get(passage.id),
            self.notes.get(passage.id, ""),
        )

    def hits_for(self, passage_ids: Collection[str]) -> list[Hit]:
        """A hit for each of these passages that is still in the corpus, whether the concept is present or not."""
        return list(Hits(self, self.corpus.places_of(passage_ids)))

    def why(self, hit: Hit) -> str:
        """Why the passage was found, in a sentence."""
        place = self.corpus.places[hit.passage.id]
        parts = sorted((-float(values[place]), reason) for reason, values in self.scores.signals.items())
        reasons = ["is one of your examples"] if hit.passage.id in self.concept.examples else []
        if hit.explicit:
            reasons.append("holds the concept's word")
        reasons += [reason for negated, reason in parts if -negated >= NOTEWORTHY]
        del reasons[MOST_REASONS:]
        if not reasons:
            return "No single sign of the concept stands out in this passage."
        return f"This passage {' and '.join(filter(None, (', '.join(reasons[:-1]), reasons[-1])))}."


@dataclass(frozen=True, eq=False)
class Hits(Sequence[Hit]):
    """The hits at these places. Each is made on demand, since a list shows only a dozen of many thousands."""

    found: Found
    places: Integers

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, row: Any) -> Any:
        return Hits(self.found, self.places[row]) if isinstance(row, slice) else self.found.hit(int(self.places[row]))

    def __iter__(self) -> Iterator[Hit]:
        return map(self.found.hit, self.places.tolist())

    def row_of(self, passage_id: str | None) -> int | None:
        rows = (self.places == self.found.corpus.places.get(passage_id or "", -1)).nonzero()[0]
        return int(rows[0]) if len(rows) else None


def find(project: Project, concept: Concept, settings: ConceptSettings, work: Work, as_judged: bool = True) -> Found:
    """Never waits for embeddings: see `Found.awaited_encoder` and `embed_passages`."""
    corpus = passages_of(project)
    judgements, notes = judgements_and_notes(project, concept) if as_judged else ({}, {})
    request = search.Request(
        concept,
        settings.method,
        _topic_settings(corpus, settings),
        encoder=locate(corpus.analysable.encoder),
        device=work.device,
        examples=[corpus.places[id_] for id_ in concept.examples if id_ in corpus.places],
        answers={corpus.places[id_]: judged.answer for id_, judged in judgements.items() if id_ in corpus.places},
        generosity=settings.generosity,
        old_documents=corpus.old_documents,
        takes_old_spellings=settings.old_spellings,
    )
    scores = _prepared(
        corpus, settings, work, lambda: work.run(search.score_passages, corpus.analysable.corpus, request)
    )
    return Found(concept, settings, corpus, scores, judgements, notes)


def embed_passages(project: Project, work: Work) -> None:
    """Embeds one part at a time, so that other long work can run in between and a cancel loses at most one part."""
    listed = passages_of(project)
    corpus, encoder = listed.analysable.corpus, required(listed.analysable.encoder)
    words = from_cache(
        lambda: work.run(vectors.words_to_embed, corpus, long=True),
        lambda: build_index(project, listed.analysable, work),
    )
    parts = vectors.in_parts([passage.text for passage in listed.passages], words, encoder)
    missing = [(key, texts) for key, texts in parts if not corpus.cache.holds(vectors.Embedded, key)]
    before = [0, *accumulate(sum(len(text) + vectors.CHARACTERS_A_TEXT for text in texts) for _, texts in missing)]
    for done, (key, texts) in zip(before, missing, strict=False):
        work.progress(embeddings.STAGE, done, before[-1])
        work.run(vectors.embed_part, key, texts, encoder, work.device, corpus.cache, long=True)
    vectors.finish(corpus, encoder, [key for key, _ in parts])


def list_topics(found: Found, work: Work) -> list[Topic]:
    """The topics of the model that produced this result."""
    corpus, settings = found.corpus, found.settings
    if not (trainer := METHODS[settings.method].trainer):
        return []
    arguments = corpus.analysable.corpus, trainer, _topic_settings(corpus, settings)
    return _prepared(corpus, settings, work, lambda: work.run(topic_list.list_topics, *arguments))


def _topic_settings(corpus: CorpusPassages, settings: ConceptSettings) -> TopicSettings:
    is_filtered = settings.word_classes and METHODS[settings.method].trainer
    tagged = sorted({document.language for document in corpus.documents} & PIPELINES.keys()) if is_filtered else []
    pipelines = {code: required(PIPELINES[code]) for code in tagged}
    # Fusion takes its topics from passages. The paper's heuristics need the word itself to have one.
    return TopicSettings(settings.topics, settings.seed, pipelines, may_sample=METHODS[settings.method].is_fusion)


def _prepared(corpus: CorpusPassages, settings: ConceptSettings, work: Work, ask: Callable[[], T]) -> T:
    def build() -> None:
        build_index(corpus.project, corpus.analysable, work)
        if trainer := METHODS[settings.method].trainer:
            topics = _topic_settings(corpus, settings)
            tagged = corpus.documents if topics.pipelines else ()
            work.run(build_topics, corpus.analysable.corpus, tagged, trainer, topics, long=True)

    return from_cache(ask, build)
