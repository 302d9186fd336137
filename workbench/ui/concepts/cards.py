"""Passages as the cards that the lists show."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from engines.arrays import Integers
from engines.text.document import Span
from engines.text.words import spans_of
from widgets.concepts.card import PassageCard
from workbench.operations.concepts.finding import Found
from workbench.operations.concepts.passages import CorpusPassages
from workbench.operations.concepts.works import source_of


class Cards(Sequence[PassageCard]):
    """Each is made when it is first shown, since a list shows only a dozen of many thousands."""

    def __init__(self, places: Sequence[int] | Integers, make: Callable[[int], PassageCard]) -> None:
        self.places, self._make = [int(place) for place in places], make
        self._made: dict[int, PassageCard] = {}

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, slice):
            return [self[number] for number in range(len(self))[row]]
        if (place := self.places[row]) not in self._made:
            self._made[place] = self._make(place)
        return self._made[place]


def card_of(corpus: CorpusPassages, place: int, within: Span, forms: Collection[str], why: str) -> PassageCard:
    """`within` is the part of the passage to show."""
    passage = corpus.passages[place]
    span = passage.span[0] + within[0], passage.span[0] + within[1]
    words, work, cited = corpus.sources[passage.document].quote(span)
    marked = spans_of(forms, words.text)
    where = ", ".join(filter(None, (work.contribution, str(cited))))
    return PassageCard(passage, span, source_of(corpus, passage), where, words.text, words.italics, marked, why)


def found_card(found: Found, place: int) -> PassageCard:
    scores = found.scores
    card = card_of(found.corpus, place, found.key_sentence(place).span, scores.forms, found.why(place))
    return card._replace(strength=float(scores.strength[place]), is_possible=bool(scores.possible[place]))


def read_places(corpus: CorpusPassages, places: Iterable[int]) -> None:
    """A book's places are worked out when it is first cited. A job calls this, so that the window needn't wait."""
    for document in {corpus.passages[place].document for place in places}:
        corpus.sources[document].quote((0, 0))
