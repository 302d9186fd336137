"""Typed transcripts: the labels and times leave the text, and each turn keeps its speaker."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from engines.readers.flow import CELL_SEPARATOR
from engines.text.document import Kind, Piece, Span, one_line

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,-]\d{1,3})?"
STRETCH = rf"{CLOCK}(?: ?(?:-->|[-–]) ?{CLOCK})?"
SECONDS = r"\d+\.\d+s ?(?:--?>|[-–]) ?\d+\.\d+s"  # as Whisper's scripts print them
MARKED_TIME = rf"[\[(#<{{] ?(?:{STRETCH}|{SECONDS}) ?[\])#>}}]"
TIME = rf"(?P<time>{MARKED_TIME}|{STRETCH})"
NAME_WORD = r"[\p{L}\p{M}\d.'’_#-]{1,25}"
NAME = rf"(?P<name>(?=\p{{L}}){NAME_WORD}(?:,?[ \xa0]{NAME_WORD}){{0,3}}?)(?: \((?!\d)[^()]{{1,30}}\))?"
LABELS = tuple(
    regex.compile(rf"\s*{form}\s*")
    for form in (
        # "[00:04] Ann:", "Ann (00:04):" and "Ann: 00:04". A colon within a number or an address ends no label.
        rf"(?:{TIME}[\s:–-]*)?\[?{NAME}\]?\s*{TIME}?\s*(?:：|:(?![\d/\\:]))(?:\s*{MARKED_TIME}|\s*{STRETCH}\s*$)?",
        # Otter, Teams, Zoom and Word give the name and the time a line of their own.
        rf"\[?{NAME}\]?[\s–-]+{TIME}\s*$",
        rf"{TIME}[\s–-]+\[?{NAME}(?<![.])\]?\s*$",
        # Hearings have "Q." and "A.", and a table that was copied has tabs.
        rf"{TIME}?(?P<name>[QA])\.\s",
        rf"(?:{TIME}\s+)?{NAME}(?:\t{TIME})?\t(?=\D)",
        rf"(?:{TIME}\s*)?\[{NAME}\]",
    )
)
ROLE = regex.compile(
    r"(?i)(?:interview(?:er|ee|te|ter|erin|é|ée|eur|euse)|respondent(?:in|e)?|participant[e]?|speaker|moderator(?:in)?"
    r"|facilitator|researcher|informant|befragte[r]?|sprecher(?:in)?|teilnehmer(?:in)?|enquêt(?:eur|rice|ée?)|locuteur"
    r"|entrevistad(?:or|ora|o|a)|intervistat(?:ore|rice|o|a)|intervjuare|intervjuer|haastattelija|haastateltava"
    r"|интервьюер|респондент|int|[iqarpb])[ \xa0_#.]*\d*"
)
# What notes, forms and treatises put before a colon, again and again.
NO_SPEAKER = frozenset(
    """abstract address age aim author authors background caution chapter conclusion conclusions corollary cons date
    definition description duration email example examples fig figure from hint input keywords length location method
    methods n.b name nb note notes objection objective output p.s phone place price proof proposition pros ps remark
    results see sent source step subject summary table theorem time tip title to topic update url warning
    achtung anmerkung beispiel datum dauer hinweis ort quelle attention exemple lieu remarque durée ejemplo fecha lugar
    nota esempio data дата пример примечание""".split()
)
ROLE_LABEL = regex.compile(rf"(?m)^(?:{TIME}\s*)?(?=\w\w){ROLE.pattern} ?[:：]")
# One with hours, minutes and seconds is no chapter and verse, and no time of day in a programme.
BARE_TIME = rf"{STRETCH}(?= *$)|(?=\d+:\d\d:\d\d){STRETCH}(?=\s)"
OPENING_TIME = regex.compile(rf"\s*(?P<time>{MARKED_TIME}|{BARE_TIME})")
TIMES = regex.compile(rf"(?m) ?{MARKED_TIME}|^ *(?:{BARE_TIME})")
ENDS_SENTENCE = regex.compile(r"""[\p{Sentence_Terminal}…]["'”’»)\]]*\s*$""")
FEWEST_TURNS = 3
OPENING = 3_000  # characters
FEWEST_WORDS_OF_SPEECH = 5
# Of a transcript's paragraphs, at least this share open a turn.
SHARE_OF_TURNS = 0.25


class Label(NamedTuple):
    name: str
    end: int  # where the words begin
    time: str = ""

    @property
    def key(self) -> str:
        return self.name.casefold()


def label_of(line: str) -> Label | None:
    """What may be a speaker's label. Only the rest of the text can tell."""
    opening = line[:100]
    if not (":" in opening or "：" in opening or "\t" in opening or "[" in line[:2] or line[:2] in ("Q.", "A.")):
        return None
    for form in LABELS:
        if found := form.match(line):
            name = one_line(found["name"])
            is_bare_bracket = form is LABELS[-1] and not ROLE.fullmatch(name)  # as "[Laughter]" is
            if name.casefold().split()[0].rstrip(".") not in NO_SPEAKER and not is_bare_bracket:
                return Label(name, found.end(), found["time"] or "")
    return None


def speakers_labels(lines: Sequence[str], paragraphs: int) -> dict[int, Label]:
    """By the line's place. Empty unless a few people take turns to speak through much of the text."""
    found = {place: label for place, line in enumerate(lines) if (label := label_of(line))}
    counts = Counter(label.key for label in found.values())
    sure = {place: label for place, label in found.items() if counts[label.key] > 1 or ROLE.fullmatch(label.name)}
    if not sure or not _ascend([label.time for label in sure.values() if label.time]):
        return {}
    # Someone may speak just once. What precedes the first turn is the transcript's heading.
    first = min(sure)
    once = {
        place: label
        for place, label in found.items()
        if _is_name(label.name) and (place >= first - 1 or label.time) and place not in sure
    }
    labels = dict(sorted((sure | once).items()))
    keys = [label.key for label in labels.values()]
    has_roles = any(len(label.name) > 1 and ROLE.fullmatch(label.name) for label in sure.values())
    is_timed = all(label.time for label in labels.values())
    changes = sum(one != other for one, other in pairwise(keys))
    if has_roles:
        is_talk = len(keys) > 1 and 2 * len(keys) >= SHARE_OF_TURNS * paragraphs
    else:
        takes_turns = is_timed or (4 * changes >= len(keys) and _sound_like_speech(lines, labels))
        is_talk = len(keys) >= max(FEWEST_TURNS, SHARE_OF_TURNS * paragraphs) and len(sure) >= len(once) and takes_turns
    spellings = {label.key: label.name for label in reversed(labels.values())}
    return {place: label._replace(name=spellings[label.key]) for place, label in labels.items()} if is_talk else {}


def _is_name(name: str) -> bool:
    words = name.split()
    return not words[0][0].islower() and not words[-1][0].islower()


def _ascend(times: Sequence[str]) -> bool:
    """As those of a recording mostly do, and references to chapter and verse don't."""
    clocks = [[int(part) for part in regex.findall(r"\d+(?=:)|(?<=:)\d+", time)[:3]] for time in times]
    return 5 * sum((len(one), one) > (len(other), other) for one, other in pairwise(clocks)) <= len(clocks)


def _sound_like_speech(lines: Sequence[str], labels: dict[int, Label]) -> bool:
    """As against the values of a form."""
    said = [lines[place][label.end :] or "".join(lines[place + 1 : place + 2]) for place, label in labels.items()]
    return 2 * sum(bool(ENDS_SENTENCE.search(s)) or len(s.split()) >= FEWEST_WORDS_OF_SPEECH for s in said) >= len(said)


def names_roles(text: str) -> bool:
    """Whether a line opens with a label such as "Interviewer:"."""
    return "\n" in text and ":" in text and bool(ROLE_LABEL.search(text, 0, OPENING))


def with_speakers(pieces: Sequence[Piece]) -> list[Piece]:
    return with_turns_continued(split_turns(pieces))


def split_turns(pieces: Sequence[Piece]) -> list[Piece]:
    """If the paragraphs are a transcript: without labels and times, and with the speaker on each turn's first."""
    if (rows := [row for piece in pieces for row in _turns_in_rows(piece)]) != pieces:
        turns = _split_paragraphs(rows)
        if any(turn.speaker for turn in turns):
            return turns
    return _split_paragraphs(pieces)


def _turns_in_rows(piece: Piece) -> list[Piece]:
    """People type an interview into a table, with a column for the speakers and perhaps one for the times."""
    if piece.kind != Kind.TABLE:
        return [piece]
    rows = [row.replace(CELL_SEPARATOR, "\t").replace(":\t", "\t") for row in piece.text.split("\n")]
    spoken = [row for row in rows if (label := label_of(row)) and "\t" not in row[label.end :]]
    if len(spoken) < max(FEWEST_TURNS, len(rows) - 1) or 2 * sum(map(_ends_sentence, spoken)) < len(spoken):
        return [piece]
    has_header = not _ends_sentence(rows[0]) and len(rows[0].split()) < FEWEST_WORDS_OF_SPEECH
    return [Piece(Kind.PARAGRAPH, row) for row in rows[has_header:]]


def _ends_sentence(line: str) -> bool:
    return bool(ENDS_SENTENCE.search(line[-8:]))


def _split_paragraphs(pieces: Sequence[Piece]) -> list[Piece]:
    lines = [
        (place, span) for place, piece in enumerate(pieces) if piece.kind == Kind.PARAGRAPH for span in _lines(piece)
    ]
    texts = [pieces[place].text[start:end] for place, (start, end) in lines]
    is_first = [start == 0 for _, (start, _) in lines]
    paragraphs = sum(first or _ends_sentence(texts[n - 1]) for n, first in enumerate(is_first))
    labels = speakers_labels(texts, paragraphs)
    if not labels and not _is_timed(texts, paragraphs):
        return list(pieces)
    turns: dict[int, list[tuple[int, Label]]] = {}
    for number, label in labels.items():
        place, (start, _) = lines[number]
        turns.setdefault(place, []).append((start, label))
    parts = []
    waiting = ""  # a label that stands alone waits for the paragraph after it
    for place, piece in enumerate(pieces):
        for part in _parts(piece, turns.get(place, [])):
            waiting = part.speaker or waiting
            if part.text.strip():
                parts.append(part._replace(speaker=waiting) if part.kind == Kind.PARAGRAPH else part)
                waiting = ""
    return parts


def _lines(piece: Piece) -> Iterator[Span]:
    start = 0
    for line in piece.text.split("\n"):
        yield start, start + len(line)
        start += len(line) + 1


def _is_timed(lines: Sequence[str], paragraphs: int) -> bool:
    """A transcript without speakers still has its times."""
    times = [found["time"] for line in lines if not line[:1].isalpha() and (found := OPENING_TIME.match(line))]
    return len(times) >= max(FEWEST_TURNS, SHARE_OF_TURNS * paragraphs) and _ascend(times)


def _parts(piece: Piece, turns: Sequence[tuple[int, Label]]) -> Iterator[Piece]:
    if piece.kind != Kind.PARAGRAPH:
        yield piece
        return
    ends = [*(start for start, _ in turns), len(piece.text)]
    yield _without_times(piece.cut(0, ends[0]))
    for (start, label), end in zip(turns, ends[1:], strict=True):
        yield _without_times(piece.cut(start + label.end, end))._replace(speaker=label.name)


def _without_times(piece: Piece) -> Piece:
    """Spaces take their place, so that the italics keep theirs."""
    blanked = piece._replace(text=TIMES.sub(lambda time: " " * len(time[0]), piece.text))
    return blanked.respaced("\n".join(filter(None, map(one_line, blanked.text.split("\n")))))


def with_turns_continued(pieces: Sequence[Piece]) -> list[Piece]:
    """A speaker goes on until the next one, or a heading."""
    continued, speaker = [], ""
    for piece in pieces:
        speaker = "" if piece.kind == Kind.HEADING else piece.speaker or speaker
        is_spoken = speaker and piece.kind in (Kind.PARAGRAPH, Kind.QUOTATION)
        continued.append(piece._replace(speaker=speaker) if is_spoken else piece)
    return continued
