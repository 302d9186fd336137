"""Reading a query. It becomes phrases, any of which may match; a phrase is slots, with gaps between them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import regex

from engines.errors import LecternError
from engines.text.document import one_line
from engines.text.words import typed_words, word_spans

# Universal Dependencies' parts of speech, and what else people call them.
WORD_CLASSES = tuple("NOUN PROPN VERB AUX ADJ ADV PRON DET ADP NUM CCONJ SCONJ PART INTJ".split())
CLASS_NAMES = {name: name for name in WORD_CLASSES} | {
    "NAME": "PROPN", "ADJECTIVE": "ADJ", "ADVERB": "ADV", "PRONOUN": "PRON", "PREPOSITION": "ADP", "PREP": "ADP",
}  # fmt: skip
USUAL_GAP, LONGEST_GAP, MOST_PHRASES, LONGEST_QUERY, DEEPEST = 5, 20, 200, 4_000, 10

QUOTES = '"“”„«»「」'
TOKEN = regex.compile(
    rf"""(?P<either>(?<=\s)\||\|(?=\s)|(?<![^\s)])OR(?![^\s(])) | (?P<bar>\|) | (?P<open>\() | (?P<close>\))
    | (?P<dots>\.{{3,}}|…) | \{{\s*(?P<gap>\d{{1,9}}(?:\s*[,-]\s*\d{{1,9}})?)\s*\}}
    | (?: [{QUOTES}](?P<quoted>(?:[^{QUOTES}]|(?<=\p{{Hebrew}})"(?=\p{{Hebrew}}))*)[{QUOTES}]
        | \[(?P<lemma>[^][]*)\] ) (?:/(?P<class>\p{{L}}+))?
    | (?P<plain>(?:(?!\.{{3}})[^\s|(){{}}[\]…{QUOTES}]|(?<=\p{{Hebrew}})"(?=\p{{Hebrew}}))+)
    | (?P<stray>\S)""",
    regex.VERBOSE,
)
WILDCARD = regex.compile(r"[*?]")
# Within quotation marks, a question mark that no letter follows is only punctuation.
QUESTION_MARK = regex.compile(r"\?(?!\?*\p{L})")
STRAY = {
    "{": "A gap is written {2} or {0,3}",
    "}": "This bracket closes nothing",
    "[": "This bracket is never closed",
    "]": "This bracket closes nothing",
}


class QueryError(LecternError):
    def __init__(self, message: str, place: int = 0) -> None:
        super().__init__(message)
        self.place = place  # in the query as it was typed


class Match(Enum):
    FORMS = auto()  # any inflection
    EXACT = auto()
    LEMMA = auto()  # what the lists count under this lemma
    PATTERN = auto()


class Word(NamedTuple):
    text: str
    match: Match
    word_class: str = ""


class Gap(NamedTuple):
    fewest: int = 0
    most: int = 0


class Slot(NamedTuple):
    gap: Gap  # before it
    words: tuple[Word, ...]  # alternatives


Phrase = tuple[Slot, ...]
Query = tuple[Phrase, ...]
# A phrase while it is being read: gaps, and alternative words.
_Pieces = tuple[Gap | tuple[Word, ...], ...]


def read_query(typed: str) -> Query:
    """Raises QueryError, which says where the query can't be read."""
    if len(typed) > LONGEST_QUERY:
        raise QueryError(f"A query can have at most {LONGEST_QUERY:,} characters. Shorten it.", LONGEST_QUERY)
    if not typed.strip():
        raise QueryError("The query is empty. Type a word or a phrase.")
    return _Reader(typed).read()


def needs_parse(query: Query) -> bool:
    return any(word.word_class for phrase in query for slot in phrase for word in slot.words)


def query_for(phrases: Iterable[str]) -> str:
    """A query for any of these phrases in any inflection, whatever signs they hold."""
    plain = (" ".join(word.lower() if word == "OR" else word for word in typed_words(one_line(p))) for p in phrases)
    return " | ".join(dict.fromkeys(filter(None, plain)))


def query_for_row(words: str, is_lemma: bool) -> str:
    """A query for just what a list counted in one row."""
    return " ".join(f"[{word}]" for word in words.split(" ")) if is_lemma else f'"{words}"'


class _Reader:
    """By recursive descent. A bar without spaces binds words, and one with spaces whole phrases."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._tokens = list(TOKEN.finditer(typed))
        self._next = self._depth = 0

    def read(self) -> Query:
        phrases = self._alternatives()
        if self._next < len(self._tokens):
            raise self._error("This bracket closes nothing")
        return tuple(tuple(_slots(pieces)) for pieces in phrases)

    def _alternatives(self) -> list[_Pieces]:
        phrases = self._phrase()
        while self._take("either"):
            phrases += self._phrase()
        return self._gathered(phrases)

    def _phrase(self) -> list[_Pieces]:
        phrases: list[_Pieces] = [()]
        last_gap = None
        while self._next < len(self._tokens) and not (self._is_at("either") or self._is_at("close")):
            if self._is_at("dots") or self._is_at("gap"):
                if phrases == [()] or last_gap is not None:
                    raise self._error("A gap needs a word on each side")
                last_gap = self._next
                following: list[_Pieces] = [(self._gap(),)]
            elif (following := self._choice()) != [()]:
                last_gap = None
            self._check_count(len(phrases) * len(following))
            phrases = [first + second for first, second in product(phrases, following)]
        if last_gap is not None:
            raise self._error("A gap needs a word on each side", last_gap)
        if phrases == [()]:
            raise self._error("A word is missing here, since punctuation is not searched")
        return phrases

    def _choice(self) -> list[_Pieces]:
        phrases = self._term()
        while self._take("bar"):
            phrases += self._term()
        if len(phrases) > 1 and () in phrases:
            raise self._error("A word is missing beside the bar", self._next - 1)
        return self._gathered(phrases)

    def _term(self) -> list[_Pieces]:
        opening = self._next
        if self._take("open"):
            self._depth += 1
            if self._depth > DEEPEST:
                raise self._error("There are too many brackets within brackets", opening)
            phrases = self._alternatives()
            if not self._take("close"):
                raise self._error("This bracket is never closed", opening)
            self._depth -= 1
            return phrases
        if self._is_at("stray"):
            raise self._error(STRAY.get(self._tokens[opening][0], "This quotation mark is never closed"))
        if not any(map(self._is_at, ("plain", "quoted", "lemma"))):
            raise self._error("A word is missing beside the bar")
        words = self._words(self._tokens[opening])
        self._next += 1
        return [tuple((word,) for word in words)]

    def _words(self, token: regex.Match[str]) -> list[Word]:
        named = token["class"]
        if token["lemma"] is not None:
            if len(token["lemma"].split()) != 1:
                raise self._error("Square brackets hold one lemma, as in [be]")
            words = [Word(one_line(token["lemma"]), Match.LEMMA)]
        elif token["quoted"] is not None:
            words = _split(QUESTION_MARK.sub(" ", token["quoted"]), Match.EXACT)
        else:
            text, slash, named = token["plain"].rpartition("/")
            # "and/or" and "TCP/IP" name no word class, while "light/NOM" tries to.
            if not slash or (named.upper() not in CLASS_NAMES and (text.isupper() or not named.isupper())):
                text, named = token["plain"], ""
            words = _split(text or "*", Match.FORMS)
        if not (named and words):
            return words
        if named.upper() not in CLASS_NAMES:
            raise self._error(f"“{named}” is not one of the word classes {', '.join(WORD_CLASSES)}")
        return [*words[:-1], words[-1]._replace(word_class=CLASS_NAMES[named.upper()])]

    def _gap(self) -> Gap:
        written = self._tokens[self._next]["gap"]
        ends = [int(number) for number in regex.findall(r"\d+", written)] if written else [0, USUAL_GAP]
        if not ends[0] <= ends[-1] <= LONGEST_GAP:
            raise self._error(f"A gap goes from fewer words to more, and to {LONGEST_GAP} at most")
        self._next += 1
        return Gap(ends[0], ends[-1])

    def _gathered(self, phrases: Sequence[_Pieces]) -> list[_Pieces]:
        """Single words become the alternatives of one slot, which is looked for in one pass."""
        singles = tuple(word for pieces in phrases if len(pieces) == 1 for word in pieces[0] if isinstance(word, Word))
        gathered = [pieces for pieces in phrases if len(pieces) != 1] + ([(singles,)] if singles else [])
        self._check_count(len(gathered))
        return gathered

    def _check_count(self, phrases: int) -> None:
        if phrases > MOST_PHRASES:
            raise self._error(f"The alternatives make more than {MOST_PHRASES} phrases", self._next - 1)

    def _is_at(self, kind: str) -> bool:
        return self._next < len(self._tokens) and self._tokens[self._next][kind] is not None

    def _take(self, kind: str) -> bool:
        if is_there := self._is_at(kind):
            self._next += 1
        return is_there

    def _error(self, reason: str, token: int | None = None) -> QueryError:
        token = self._next if token is None else token
        place = self._tokens[token].start() if token < len(self._tokens) else len(self._typed)
        around = one_line(f"{self._typed[max(0, place - 30) : place]}▸{self._typed[place : place + 30]}")
        return QueryError(f"{reason}. See character {place + 1}: {around}", place)


def _split(text: str, match: Match) -> list[Word]:
    """Into words, as the texts are."""
    words = []
    for run in one_line(text).split():
        if WILDCARD.search(run):
            parts = [run[start:end] for start, end in word_spans(WILDCARD.sub("x", run), "")]
        else:
            parts = typed_words(run)
        words += [Word(part, Match.PATTERN if WILDCARD.search(part) else match) for part in parts]
    return words


def _slots(pieces: _Pieces) -> Iterator[Slot]:
    gap = Gap()
    for piece in pieces:
        if isinstance(piece, Gap):
            gap = piece
        else:
            yield Slot(gap, piece)
            gap = Gap()
