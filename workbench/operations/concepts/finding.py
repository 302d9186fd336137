"""Finding the passages where a concept is present."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np

from engines.arrays import Flags, Integers, best_among
from engines.concepts import search, tiers, vectors
from engines.concepts.concept import Concept, Hit, Judgement
from engines.concepts.key_sentences import Definitions, KeySentence, key_of, key_sentence
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import TopicSettings, build_topics
from engines.text import embeddings
from engines.text.models import PIPELINES, Model, locate
from engines.text.words import spans_of
from workbench.operations.concepts.judging import judgements_and_notes
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.library.indexing import build_index
from workbench.operations.models import required
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

T = TypeVar("T")

MOST_RELATED = 3
# A definition closes this share of its distance to the best score.
DEFINITION_GAIN = 0.8
# Definitions are sought in so many of the best passages that hold the words.
SEARCHED_FOR_DEFINITIONS = 1_500


@dataclass(frozen=True)
class ConceptSettings:
    method: str = DEFAULT_METHOD
    topics: int | None = None
    seed: int = 0
    word_classes: bool = False
    generosity: float = 1.0
    old_spellings: bool = True
    embeddings: bool = True  # or else the first answer, which needs none


@dataclass(frozen=True)
class Found:
    concept: Concept
    settings: ConceptSettings
    corpus: CorpusPassages
    scores: search.Scores
    judgements: Mapping[str, Judgement]
    notes: Mapping[str, str]
    definitions: Mapping[int, int] = field(default_factory=dict)  # for a passage, where in it the words are defined

    @cached_property
    def hits(self) -> list[Hit]:
        """The clear passages, best first."""
        return self.ranked()

    @property
    def awaited_encoder(self) -> Model | None:
        """The encoder whose embeddings would give a better answer, if this one was made without them."""
        is_provisional = (
            METHODS[self.settings.method].is_fusion and self.settings.embeddings and not self.scores.is_embedded
        )
        return self.corpus.analysable.encoder if is_provisional else None

    def places(
        self, within: Collection[str] | None = None, absent_too: bool = False, defining: bool = False
    ) -> Integers:
        """The passages' places in the corpus, best first. `within` keeps only those of these documents."""
        return self.among((self.scores.present | absent_too) & (self.defines if defining else True), within)

    def among(self, is_listed: Flags, within: Collection[str] | None = None) -> Integers:
        is_listed = is_listed & (True if within is None else self.corpus.in_documents(within))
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
            bool(scores.possible[place]),
        )

    def hits_for(self, passage_ids: Collection[str]) -> list[Hit]:
        """A hit for each of these passages that is still in the corpus, whether the concept is present or not."""
        return list(Hits(self, self.corpus.places_of(passage_ids)))

    @cached_property
    def defines(self) -> Flags:
        """For each passage, whether it defines the concept's words."""
        defines = np.zeros(len(self.corpus.passages), bool)
        defines[list(self.definitions)] = True
        return defines

    @cached_property
    def _weights(self) -> dict[str, float]:
        return {key_of(form): weight for form, weight in self.scores.weights.items()}

    def key_sentence(self, place: int) -> KeySentence:
        """Its span is within the passage."""
        passage = self.corpus.passages[place]
        language = self.corpus.sources[passage.document].document.language
        focus = float(self.scores.focus[place])
        return key_sentence(passage.text, language, self._weights, focus, self.definitions.get(place))

    def why(self, place: int) -> str:
        """Why the passage is listed, in a few words."""
        passage, scores, sentence = self.corpus.passages[place], self.scores, self.key_sentence(place)
        own = set(map(key_of, scores.forms))
        related = [word.lower() for word in sentence.related if key_of(word) not in own][:MOST_RELATED]
        if passage.id in self.concept.examples:
            return "One of your examples"
        if sentence.defines:
            return "Defines the word"
        if scores.is_claim:
            return (
                f"Has {', '.join(sentence.related[: MOST_RELATED + 1]).lower()}"
                if sentence.related
                else "Close in meaning"
            )
        if scores.explicit[place]:
            if any(len(words) > 1 for words in scores.spellings):
                return "Has the words"
            times = len(spans_of(scores.forms, passage.text))
            return (
                f"Has the word {times} times" if times > 2 else "Has the word twice" if times == 2 else "Has the word"
            )
        if not self.concept.words:
            return " · ".join(
                filter(
                    None, ("Close in meaning" if self.concept.definition else "Like your examples", ", ".join(related))
                )
            )
        strongest = max(scores.signals, key=lambda name: float(scores.signals[name][place]), default="")
        return " · ".join(filter(None, ("Without the word", ", ".join(related) or strongest)))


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
        topic_settings(corpus, settings),
        encoder=locate(corpus.analysable.encoder),
        device=work.device,
        examples=[corpus.places[id_] for id_ in concept.examples if id_ in corpus.places],
        answers={corpus.places[id_]: judged.answer for id_, judged in judgements.items() if id_ in corpus.places},
        generosity=settings.generosity,
        old_documents=corpus.old_documents,
        takes_old_spellings=settings.old_spellings,
        takes_embeddings=settings.embeddings,
    )
    scores = prepared(
        corpus, settings, work, lambda: work.run(search.score_passages, corpus.analysable.corpus, request)
    )
    return _with_definitions(Found(concept, settings, corpus, scores, judgements, notes))


def _with_definitions(found: Found) -> Found:
    """In Lectern's own ranking a passage that defines the words is clear, and near the top, unless it was judged."""
    scores, passages, sought = found.scores, found.corpus.passages, Definitions(found.scores.spellings)
    holders = found.among(scores.explicit & (scores.present | scores.possible))
    searched = [] if scores.is_claim else holders[:SEARCHED_FOR_DEFINITIONS].tolist()
    offsets = {place: offset for place in searched if (offset := sought.first_in(passages[place].text)) is not None}
    if METHODS[found.settings.method].is_fusion and offsets:
        places = list(offsets)
        score, present = scores.score.copy(), scores.present.copy()
        score[places] += DEFINITION_GAIN * np.maximum(tiers.best_score(score) - score[places], 0)
        present[places] = True
        strength = tiers.strength_of(score, present)
        scores = replace(scores, score=score, strength=strength, present=present, possible=scores.possible & ~present)
    return replace(found, scores=scores, definitions=offsets)


def embed_passages(project: Project, work: Work) -> None:
    """Embeds one part at a time, so that other long work can run in between and a cancel loses at most one part."""
    listed = passages_of(project)
    corpus, encoder = listed.analysable.corpus, required(listed.analysable.encoder)
    runs = from_cache(
        lambda: work.run(vectors.runs_in, corpus, long=True),
        lambda: build_index(project, listed.analysable, work),
    )
    parts = vectors.in_parts(list(runs.texts([passage.text for passage in listed.passages])), encoder)
    missing = [(key, texts) for key, texts in parts if not corpus.cache.holds(vectors.Embedded, key)]
    before = [0, *accumulate(sum(len(text) + vectors.CHARACTERS_A_TEXT for text in texts) for _, texts in missing)]
    for done, (key, texts) in zip(before, missing, strict=False):
        work.progress(embeddings.STAGE, done, before[-1])
        work.run(vectors.embed_part, key, texts, encoder, work.device, corpus.cache, long=True)
    vectors.finish(corpus, encoder, [key for key, _ in parts])


def topic_settings(corpus: CorpusPassages, settings: ConceptSettings) -> TopicSettings:
    is_filtered = settings.word_classes and METHODS[settings.method].trainer
    tagged = sorted({document.language for document in corpus.documents} & PIPELINES.keys()) if is_filtered else []
    pipelines = {code: required(PIPELINES[code]) for code in tagged}
    # Fusion takes its topics from passages. The paper's heuristics need the word itself to have one.
    return TopicSettings(settings.topics, settings.seed, pipelines, may_sample=METHODS[settings.method].is_fusion)


def prepared(corpus: CorpusPassages, settings: ConceptSettings, work: Work, ask: Callable[[], T]) -> T:
    """`ask()`, once the corpus has its index and, if that is not enough, the method's topics."""

    def index() -> None:
        build_index(corpus.project, corpus.analysable, work)

    def learn_topics() -> None:
        if trainer := METHODS[settings.method].trainer:
            topics = topic_settings(corpus, settings)
            tagged = corpus.documents if topics.pipelines else ()
            work.run(build_topics, corpus.analysable.corpus, tagged, trainer, topics, long=True)

    return from_cache(lambda: from_cache(ask, index), learn_topics)
