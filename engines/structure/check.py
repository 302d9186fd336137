"""One paper: where its keywords stand, and what its title and headings offer besides."""

from collections.abc import Sequence

from engines.cache import Cache
from engines.keywords.suggestions import shortlist
from engines.progress import Progress
from engines.structure.classifiers import Weights
from engines.structure.elements import Paper, Part, part_of
from engines.structure.places import distinct_keywords, keyword_places
from engines.structure.results import KeywordPlaces, MissingKeyword, OutlineEntry, PaperCheck
from engines.structure.suggestions import outline_phrases
from engines.text.document import Block, Document, Kind
from engines.text.words import stems

MOST_MISSING = 6
# A heading such as "Conclusions" names a section, not a subject: the text doesn't come back to it.
FEWEST_PLACES = 3


def check_paper(paper: Paper, progress: Progress) -> PaperCheck:
    document, places = paper.document, keyword_places(paper)
    outline = [_entry(document, block, places) for block in document.blocks if block.kind in (Kind.TITLE, Kind.HEADING)]
    if abstract := [block for block in document.blocks if block.kind == Kind.ABSTRACT]:
        whole = abstract[0]._replace(end=abstract[-1].end)
        outline.append(_entry(document, whole, places)._replace(text="(Abstract)"))
    parts = frozenset(filter(None, (part_of(block.kind) for block in document.blocks)))
    return PaperCheck(places, sorted(outline, key=lambda entry: entry.span), parts)


def missing_keywords(
    paper: Paper, rejected: Sequence[str], weights: Weights, cache: Cache, progress: Progress
) -> list[MissingKeyword]:
    """The best phrases of the title and headings that add a word to its keywords."""
    document = paper.document
    title_end = max((block.end for block in document.blocks if block.kind == Kind.TITLE), default=0)
    known = [set(key) for key in distinct_keywords(paper)]
    ranking = (
        suggestion
        for suggestion in outline_phrases(document, weights, cache, progress)
        if (len(suggestion.spans) >= FEWEST_PLACES or suggestion.spans[0][0] < title_end)
        and not any(key.issuperset(stems(suggestion.phrase, document.language)) for key in known)
    )
    return [
        MissingKeyword(found.phrase, Part.TITLE if found.spans[0][0] < title_end else Part.HEADINGS, found.spans)
        for found in shortlist(ranking, MOST_MISSING, rejected, document.language, varied=True)
    ]


def _entry(document: Document, block: Block, places: Sequence[KeywordPlaces]) -> OutlineEntry:
    held = [
        found.keyword
        for found in places
        if any(block.start <= start < block.end for spans in found.places.values() for start, _ in spans)
    ]
    return OutlineEntry(document.text_of(block), block.level, (block.start, block.end), held)
