"""Suggestions that are names: whose they are, and their fullest form in the text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import regex

from engines.cache import Cache
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.house_style import HouseStyle
from engines.keywords.suggestions import Suggestion
from engines.progress import Progress, silent
from engines.text.document import Document, Kind, Span
from engines.text.entities import OTHER_NAME, PERSON, Entity, named_entities
from engines.text.parsing import excerpt

AFTER_CAPITAL = regex.compile(r"(?<=\p{Lu}[\p{L}.]* (?:(?:of|van|von|de) )?)")
BEFORE_CAPITAL = regex.compile(r" (?:of (?:the )?)?\p{Lu}")
AROUND_A_NAME = regex.compile(r"(?:[Tt]he )?(.+?)(?:['’]s?)?")
# Finding names is slow, so only the passages with a suggestion's first places are read, if they are this short.
PLACES_READ, LONGEST_READ = 3, 3_000
LONGEST_NAME = 6  # words


def in_fullest_form(
    ranking: Iterable[Suggestion], document: Document, style: HouseStyle, pipeline: Path, cache: Cache
) -> Iterator[Suggestion]:
    """Gives "Ngozi Okafor" for "Okafor". A tag of the house stays as the house writes it."""
    for suggestion in ranking:
        spans = suggestion.spans[:PLACES_READ]
        if style.tagset.find(suggestion.phrase) or not any(_may_be_part(span, document.text) for span in spans):
            yield suggestion
            continue
        names = [_name_at(span, document, pipeline, cache) for span in spans]
        longer = [name for name, span in zip(names, spans, strict=True) if name and _is_longer(name, span)]
        # A person is called by a part of their name, but "London" is not short for "London Zoo".
        if longer and (
            longer[0].kind == PERSON or (len(longer) == len(suggestion.spans) and _are_one(longer, document))
        ):
            fullest = max(longer, key=lambda name: name.end - name.start)[:2]
            whole = {name[:2] for name in longer}
            others = [span for span in suggestion.spans if not any(start <= span[0] < end for start, end in whole)]
            phrase = written_form(Occurrence.all_at([fullest], document), document)
            phrase = phrase.lower() if suggestion.phrase.islower() else phrase
            yield from style.applied_to([replace(suggestion, phrase=phrase, spans=sorted([*whole, *others]))])
        else:
            yield suggestion


def kinds_of_name(
    places: Sequence[Sequence[Span]], document: Document, pipeline: Path, cache: Cache, progress: Progress = silent
) -> list[str]:
    """For each phrase's places: "person", "place", "organisation", or nothing if it is mostly no such name."""
    kinds = []
    for spans in places:
        found = Counter[str]()
        for span in _fullest([span for span in spans if not _is_in_heading(span, document)], document)[:PLACES_READ]:
            name = _name_at(span, document, pipeline, cache) if _is_capitalised(span, document.text) else None
            is_it = name and name.kind != OTHER_NAME and (name.kind == PERSON or not _is_longer(name, span))
            found[name.kind if name and is_it else ""] += 1
        kinds.append(max(found, key=lambda kind: (found[kind], kind), default=""))
    return kinds


def _fullest(spans: Sequence[Span], document: Document) -> list[Span]:
    """The places with the most words. A pipeline that knows "Ngozi Okafor" often misses a bare "Okafor"."""
    lengths = [len(document.text[start:end].split()) for start, end in spans]
    most = max(lengths, default=0)
    return [span for span, length in zip(spans, lengths, strict=True) if length == most]


def _is_capitalised(span: Span, text: str) -> bool:
    return text[span[0]].isupper()


def _is_in_heading(span: Span, document: Document) -> bool:
    return Occurrence.all_at([span], document)[0].kind in (Kind.TITLE, Kind.HEADING)


def _may_be_part(span: Span, text: str) -> bool:
    is_name = all(word.istitle() for word in text[slice(*span)].split())
    return is_name and bool(AFTER_CAPITAL.match(text, span[0]) or BEFORE_CAPITAL.match(text, span[1]))


def _is_longer(name: Entity, span: Span) -> bool:
    return name.end - name.start > span[1] - span[0]


def _are_one(names: Sequence[Entity], document: Document) -> bool:
    return len({document.text[name.start : name.end] for name in names}) == 1


def _name_at(span: Span, document: Document, pipeline: Path, cache: Cache) -> Entity | None:
    """The name that holds the span, without "the" and "'s". A heading's capitals would mislead the pipeline."""
    number, block = next((n, block) for n, block in enumerate(document.blocks) if span[0] < block.end)
    if block.kind in (Kind.TITLE, Kind.HEADING) or block.end - block.start > LONGEST_READ:
        return None
    for start, end, kind in named_entities(excerpt(document, slice(number, number + 1)), pipeline, cache):
        bare = AROUND_A_NAME.fullmatch(document.text, block.start + start, block.start + end)
        if bare and bare.start(1) <= span[0] and span[1] <= bare.end(1) and len(bare[1].split()) <= LONGEST_NAME:
            return Entity(*bare.span(1), kind)
    return None
