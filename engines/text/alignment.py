"""Which passages of a text's new version are those of its old one, so that they keep their ids and their decisions."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from heapq import nlargest

from engines.cache import digest
from engines.text.document import Document, Kind

# By Dice's coefficient on runs of characters. Unrelated paragraphs of one book reach about 0.2.
LEAST_SIMILARITY = 0.5
SHORT_TEXT = 200
# Likely partners are looked up by runs of this many characters that few passages have.
LOOKUP_LENGTH, MOST_HOLDERS, CANDIDATES = 8, 10, 3


def with_ids_of(old: Document, new: Document) -> Document:
    """The new version, in which each block that continues an old one has that one's id."""
    old_ids, content_ids = old.block_ids(), replace(new, carried_ids={}).block_ids()
    ids = {new_place: old_ids[old_place] for old_place, new_place in align(old, new).items()}
    taken = set(ids.values())
    for place, id_ in enumerate(content_ids):
        if place not in ids:
            while id_ in taken:  # the passage that first had these words has since been edited
                id_ = "p" + digest(id_)[:15]
            ids[place] = id_
            taken.add(id_)
    return replace(new, carried_ids={id_: ids[place] for place, id_ in enumerate(content_ids) if ids[place] != id_})


def align(old: Document, new: Document) -> dict[int, int]:
    """For each old block that lives on, the place of the new one."""
    old_texts, new_texts = list(map(old.text_of, old.blocks)), list(map(new.text_of, new.blocks))
    if old_texts == new_texts:
        return {place: place for place in range(len(old_texts))}
    pairs: dict[int, int] = {}
    _pair(old_texts, new_texts, _passage_places(old), _passage_places(new), pairs)
    # A heading goes with the passage under it, as renumbering gives one chapter's heading to another.
    for old_place, new_place in sorted(pairs.items()):
        while _is_heading(old, old_place - 1) and _is_heading(new, new_place - 1):
            old_place, new_place = old_place - 1, new_place - 1
            pairs[old_place] = new_place
    _pair(old_texts, new_texts, range(len(old_texts)), range(len(new_texts)), pairs)
    return pairs


def likeliest_place(text: str, document: Document, unlike: str) -> tuple[str, str] | None:
    """The id and the text of the block that holds most of a lost passage's words, other than the block `unlike`."""
    runs, words = _runs(text, 5), set(text.split())
    blocks = [
        pair
        for pair in zip(document.block_ids(), map(document.text_of, document.blocks), strict=True)
        if pair[0] != unlike
    ]
    nearest = nlargest(MOST_HOLDERS, blocks, key=lambda pair: len(words.intersection(pair[1].split())))
    shares = {pair: len(runs & _runs(pair[1], 5)) / len(runs) for pair in nearest}
    return max((pair for pair in nearest if shares[pair] >= LEAST_SIMILARITY), key=shares.__getitem__, default=None)


def similarity(one: str, other: str) -> float:
    length = 3 if max(len(one), len(other)) < SHORT_TEXT else 5
    first, second = _runs(one, length), _runs(other, length)
    return 2 * len(first & second) / (len(first) + len(second))


def _passage_places(document: Document) -> list[int]:
    return [place for place, block in enumerate(document.blocks) if block.is_passage]


def _is_heading(document: Document, place: int) -> bool:
    return place >= 0 and document.blocks[place].kind == Kind.HEADING


def _pair(
    old: Sequence[str], new: Sequence[str], old_places: Sequence[int], new_places: Sequence[int], pairs: dict[int, int]
) -> None:
    """Add pairs among these places: equal texts in their order, then equal ones that moved, then similar ones."""

    def unpaired() -> tuple[list[int], list[int]]:
        taken = set(pairs.values())
        return [p for p in old_places if p not in pairs], [p for p in new_places if p not in taken]

    olds, news = unpaired()
    matcher = SequenceMatcher(None, [old[place] for place in olds], [new[place] for place in news])
    for old_start, new_start, size in matcher.get_matching_blocks():
        pairs |= zip(olds[old_start : old_start + size], news[new_start : new_start + size], strict=True)

    olds, news = unpaired()
    by_text: dict[str, deque[int]] = defaultdict(deque)
    for place in news:
        by_text[new[place]].append(place)
    for place in olds:
        if by_text[old[place]]:
            pairs[place] = by_text[old[place]].popleft()

    olds, news = unpaired()
    free = set(news)
    for _, old_place, new_place in sorted(_similar(old, new, olds, news, pairs)):
        if old_place not in pairs and new_place in free:
            pairs[old_place] = new_place
            free.remove(new_place)


def _similar(
    old: Sequence[str], new: Sequence[str], olds: Sequence[int], news: Sequence[int], pairs: dict[int, int]
) -> list[tuple[tuple[float, int], int, int]]:
    """Pairs that are similar enough, each after a key that sorts the most similar first, and then the nearest."""
    if not (olds and news):
        return []
    holders: dict[str, list[int]] = defaultdict(list)
    for place in news:
        for run in _runs(new[place], LOOKUP_LENGTH):
            holders[run].append(place)
    found, free, wanted, shift = [], set(news), set(olds), 0
    for place in range(olds[-1] + 1):
        shift = pairs[place] - place if place in pairs else shift
        if place in wanted:
            held = (holders.get(run, ()) for run in _runs(old[place], LOOKUP_LENGTH))
            shared = Counter(other for others in held if len(others) <= MOST_HOLDERS for other in others)
            likeliest = sorted(shared, key=lambda other: (-shared[other], other))[:CANDIDATES]
            for other in free.intersection([*likeliest, *range(place + shift - 1, place + shift + 2)]):
                if (score := similarity(old[place], new[other])) >= LEAST_SIMILARITY:
                    found.append(((-score, abs(other - place - shift)), place, other))
    return found


def _runs(text: str, length: int) -> set[str]:
    folded = " ".join(["", *text.casefold().split(), ""])
    return {folded[start : start + length] for start in range(max(len(folded) - length + 1, 1))}
