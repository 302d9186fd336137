"""The table of keyword methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from engines.keywords import listed_tags
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.fragments import without_fragments
from engines.keywords.full_names import in_fullest_form
from engines.keywords.house_style import HouseStyle
from engines.keywords.outline_phrases import by_structure
from engines.keywords.ranker.ranking import RANKER, by_ranker
from engines.keywords.ranker.reading import opening_of
from engines.keywords.suggestions import Knowledge, Suggestion, shortlist
from engines.keywords.taggers import steps
from engines.keywords.taggers.presets import TAGGERS
from engines.keywords.tagset_matching import by_tagset
from engines.keywords.untrained import by_statistics, by_statistics_and_meaning
from engines.progress import Progress
from engines.text.document import Document, batches

# From documents of one language to a ranking for each.
Rank = Callable[[Sequence[Document], Knowledge, Progress], Iterator[Iterator[Suggestion]]]

CHARACTERS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    rank: Rank
    models: tuple[str, ...] = ()  # the trained models that it needs
    uses_tagset: bool = False  # it can't work without one
    uses_encoder: bool = False
    uses_pipeline: bool = False
    uses_outlines: bool = False
    parsed_part: Callable[[Document], Document] = lambda document: document
    gives_chances: bool = False  # a score is the probability that the editor takes the suggestion
    offers_listed_tags: bool = False  # also those that no article has and the text doesn't hold
    is_varied: bool = False  # near-duplicates are left out by rule, as the method has not learned to avoid them


def one_by_one(rank: Callable[[Document, Knowledge, Progress], Iterator[Suggestion]]) -> Rank:
    return lambda documents, knowledge, progress: (rank(document, knowledge, progress) for document in documents)


def by_tagger(
    name: str, documents: Sequence[Document], knowledge: Knowledge, progress: Progress
) -> Iterator[Iterator[Suggestion]]:
    tagged = steps.tag(documents, knowledge.models[name], knowledge.device, progress)
    for document, its in zip(documents, tagged, strict=True):
        yield iter(
            [replace(s, phrase=written_form(Occurrence.all_at(s.spans, document), document)) for s in its.phrases]
        )


def combined(*parts: Method) -> Method:
    """The paper's way: each method adds what is new to the list of those before it, until the list is full."""

    def rank(documents: Sequence[Document], knowledge: Knowledge, progress: Progress) -> Iterator[Iterator[Suggestion]]:
        return map(
            chain.from_iterable, zip(*(part.rank(documents, knowledge, progress) for part in parts), strict=True)
        )

    return Method(
        " + ".join(part.title for part in parts),
        f"What {parts[0].title} finds, filled up by {' and then '.join(part.title for part in parts[1:])}.",
        rank,
        tuple(name for part in parts for name in part.models),
        uses_tagset=any(part.uses_tagset for part in parts),
    )


METHODS = {
    RANKER: Method(
        "Learned from your keywords",
        "Your tags, in the text or not, and new phrases, ranked by what you chose for your other articles.",
        by_ranker,
        models=(RANKER,),
        parsed_part=opening_of,
        gives_chances=True,
        offers_listed_tags=True,
    ),
    "phrases": Method(
        "Key phrases",
        "Noun phrases that stand out by frequency, position and rarity. Needs no training.",
        one_by_one(by_statistics),
        uses_pipeline=True,
        offers_listed_tags=True,
        is_varied=True,
    ),
    "meaning": Method(
        "Key phrases, weighed by meaning",
        "Key phrases, favouring those closest in meaning to the opening of the document. Suits abstracts.",
        one_by_one(by_statistics_and_meaning),
        uses_encoder=True,
        uses_pipeline=True,
        is_varied=True,
    ),
    "tagset": Method(
        "Known tags (TF-IDF)",
        "Keywords that other documents already have, found in this one and weighed by TF-IDF.",
        by_tagset,
        uses_tagset=True,
    ),
    "structure": Method(
        "Title and headings",
        "Phrases of the title and headings, ranked by which words became keywords in your other documents.",
        one_by_one(by_structure),
        uses_outlines=True,
    ),
    **{name: Method(t.title, t.description, partial(by_tagger, name), models=(name,)) for name, t in TAGGERS.items()},
}
COMBINATIONS = ("tnt-kid+tagset", "bert+tagset", "tnt-kid+bert", "tnt-kid+bert+tagset")
METHODS |= {name: combined(*(METHODS[part] for part in name.split("+"))) for name in COMBINATIONS}
# Where no method is chosen, the learned one answers once it is trained, and the default until then.
LEARNED_METHOD, DEFAULT_METHOD = RANKER, "phrases"


def suggest(
    method: str,
    documents: Sequence[Document],
    knowledge: Knowledge,
    count: int,
    rejected: Mapping[str, Sequence[str]],
    progress: Progress,
) -> list[list[Suggestion]]:
    """The best `count` for each document. A method that reads the corpus raises NotCached until that is indexed."""
    chosen, lists = METHODS[method], dict[int, list[Suggestion]]()

    def report(stage: str = "", done: float = 0, total: float = 0) -> None:
        progress("Suggesting keywords", len(lists), len(documents))

    for language in sorted({document.language for document in documents}):
        style = HouseStyle(knowledge.tagset, language, knowledge.corrections)
        places = [place for place, document in enumerate(documents) if document.language == language]
        for run in batches([len(documents[place].text) for place in places], CHARACTERS_AT_ONCE):
            batch = [documents[place] for place in places[run]]
            rankings = chosen.rank(batch, knowledge, progress if len(documents) == 1 else report)
            if chosen.offers_listed_tags:
                merge = partial(listed_tags.merged, has_chances=chosen.gives_chances)
                rankings = map(merge, rankings, listed_tags.by_label(batch, knowledge))
            for place, document, ranking in zip(places[run], batch, rankings, strict=True):
                report()
                unwanted = [form for r in rejected.get(document.id, ()) for form in (r, style.spelling(r))]
                styled = _presentable(ranking, document, style, knowledge)
                lists[place] = shortlist(styled, count, unwanted, language, chosen.is_varied)
    return [lists[place] for place in range(len(documents))]


def _presentable(
    ranking: Iterator[Suggestion], document: Document, style: HouseStyle, knowledge: Knowledge
) -> Iterator[Suggestion]:
    if knowledge.is_in_text_only:
        ranking = (suggestion for suggestion in ranking if suggestion.spans)
    # The house's spelling comes first, by which the next steps know its tags.
    ranking = without_fragments(style.applied_to(ranking), document, knowledge.tagset)
    if pipeline := knowledge.name_finders.get(document.language):
        ranking = in_fullest_form(ranking, document, style, pipeline, knowledge.corpus.cache)
    return ranking
