"""Telling the headings of a plain text from its paragraphs."""

from collections.abc import Sequence

import regex

from engines.text.document import Kind, Piece

# The words that open a division, by level, in English, French, German, Spanish, Italian, Russian and Baltic languages.
DIVISIONS = {
    1: "volume|book|part|tome|livre|partie|buch|teil|libro|parte|том|книга|часть",
    2: "chapter|chap|lecture|essay|letter|act|chapitre|kapitel|cap[ií]tulo|capitolo|глава|peatükk|nodaļa|poglavlje",
    3: "section|sect|scene|abschnitt|sección|раздел|§",
}
NUMBER = r"\d+(?:\.\d+)*|(?-i:[IVXLC]+)|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|premier"
ORDINAL = (
    r"first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|première|seconde|\p{L}+ième"
    r"|(?:erst|zweit|dritt|viert|fünft|sechst)e[rs]"
)
LABELS = {
    level: regex.compile(rf"(?i)(?:(?:{words})\.? ?(?:{NUMBER})|(?:the )?(?:{ORDINAL}) (?:{words}))\b[.:]?")
    for level, words in DIVISIONS.items()
}
LONE_NUMBER = regex.compile(r"(?:[IVXLC]+|\d{1,2})\.?")
CONTENTS = regex.compile(r"(?i)(?:table of )?contents\b.{0,20}|table des matières|inhalt(?:sverzeichnis)?|содержание")
STANDARD_NAME = regex.compile(
    r"(?i)(?:\d+\.? )?(?:preface|foreword|introduction|prologue|epilogue|conclusions?|appendix|index|abstract|"
    r"references|bibliography|(?:foot)?notes|préface|vorwort|einleitung|введение|заключение)[.:]?"
)
# Speech, a byline, or a sentence that runs on.
NO_HEADING = regex.compile(r"""^["'“‘«—–(\[-]|^(?:BY|By) |[,;!?"”»…—-]$""")
LONG_PARTICLES = frozenset("about between from into over that under upon which with without".split())
SENTENCE_END = regex.compile(r"""[.:'’)\]]$""")
FULL_STOP = regex.compile(r"""\p{Sentence_Terminal}["'”’»)]?$""")
PHRASE = regex.compile(r"(?:\d+(?:\.\d+)*\.? )?\p{Lu}[\w '’:-]*\w")

LONGEST_PHRASE = 60
LONGEST_HEADING = 160
LONGEST_UNMARKED_HEADING = 100
SHORTEST_PARAGRAPH = 150
LONGEST_CONTENTS_ENTRY = 300
FEWEST_CONTENTS_ENTRIES = 3
FEW_WORDS = 5
OTHER_LEVEL = 4


def classify(paragraphs: Sequence[str]) -> list[Piece]:
    """Mark headings, and mark a table of contents as a table. A text never consists of headings alone."""
    pieces = []
    in_capitals = 2 * sum(len(text) for text in paragraphs if text.isupper()) > sum(map(len, paragraphs))
    for index, text in enumerate(paragraphs):
        is_last = index == len(paragraphs) - 1
        level = 0 if is_last else _level(text, paragraphs[index - 1] if index else "", paragraphs[index + 1])
        # Where the sentences are in capitals too, capitals mark nothing.
        if in_capitals and level == OTHER_LEVEL and not _stands_out(text, paragraphs[index + 1]):
            level = 0
        pieces.append(Piece(Kind.HEADING if level else Kind.PARAGRAPH, text, level))
    for index, text in enumerate(paragraphs):
        if CONTENTS.fullmatch(text) and (end := _contents_end(pieces, index + 1)) - index > FEWEST_CONTENTS_ENTRIES:
            pieces[index] = Piece(Kind.HEADING, text, 2)
            pieces[index + 1 : end] = [Piece(Kind.TABLE, entry) for entry in paragraphs[index + 1 : end]]
    return pieces


def _level(text: str, before: str, after: str) -> int:
    """The heading's level, or 0 for a paragraph."""
    if len(text) > LONGEST_HEADING:
        return 0
    for level, label in LABELS.items():
        if (found := label.match(text)) and _reads_as_name(text[found.end() :].lstrip(" —–-")):
            return level
    if STANDARD_NAME.fullmatch(text) or LONE_NUMBER.fullmatch(text):
        return 2
    if NO_HEADING.search(text) or sum(map(str.isalpha, text)) < 3:
        return 0
    if text.isupper():
        return OTHER_LEVEL
    if len(text) > LONGEST_UNMARKED_HEADING or len(after) < SHORTEST_PARAGRAPH or text.endswith(":"):
        return 0
    follows_bare_label = any(label.fullmatch(before) for label in LABELS.values())
    is_unpunctuated_name = _is_title_case(text) and not before.endswith(":") and not after[0].islower()
    # Most languages, and today's English, write a heading like a sentence without its stop.
    stands_between = len(text) <= LONGEST_PHRASE and after[0].isupper() and bool(FULL_STOP.search(before[-2:]))
    is_phrase = stands_between and bool(PHRASE.fullmatch(text))
    is_name = follows_bare_label or is_unpunctuated_name or is_phrase
    return OTHER_LEVEL if is_name and not SENTENCE_END.search(text) else 0


def _stands_out(text: str, after: str) -> bool:
    if FULL_STOP.search(text):
        return not after.isupper() and len(text.split()) <= FEW_WORDS
    return len(text) <= LONGEST_PHRASE and (len(after) >= SHORTEST_PARAGRAPH or bool(FULL_STOP.search(after)))


def _reads_as_name(rest: str) -> bool:
    """Whether what follows "Chapter 2" names the chapter, as against "Chapter 2 shows that…"."""
    if rest[:1].islower() or rest.startswith((",", ";")) or rest.endswith((",", ";")):
        return False
    return not SENTENCE_END.search(rest) or _is_title_case(rest) or len(rest.split()) <= FEW_WORDS


def _is_title_case(text: str) -> bool:
    words = regex.findall(r"\p{L}[\p{L}'’-]*", text)
    long_words = [word for word in words if len(word) > 3 and word not in LONG_PARTICLES]
    capitalised = sum(word[0].isupper() for word in long_words)
    return bool(words) and words[0][0].isupper() and capitalised >= 0.75 * len(long_words)


def _contents_end(pieces: Sequence[Piece], first: int) -> int:
    """Where the table of contents ends: before the first prose and the headings that belong to that prose."""
    end = first
    while end < len(pieces) and not _is_prose(pieces[end].text):
        end += 1
    if end == len(pieces):
        return first
    opening = [_letters(piece.text) for piece in pieces[first : min(end, first + 3)]]
    for index in range(first + FEWEST_CONTENTS_ENTRIES, end):
        letters = _letters(pieces[index].text)
        if pieces[index].kind == Kind.HEADING and any(entry[: len(letters)] == letters for entry in opening):
            return index
    return end - 1 if pieces[end - 1].kind == Kind.HEADING else end


def _is_prose(text: str) -> bool:
    return len(text) > LONGEST_CONTENTS_ENTRY and not _is_title_case(text)


def _letters(text: str) -> list[str]:
    return regex.findall(r"\w+", text.lower())
