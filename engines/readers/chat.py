"""CHAT, the transcripts of CHILDES and TalkBank. The words are those that CLAN counts: no fillers and no retracings."""

import re
from collections.abc import Iterator
from itertools import groupby

from engines.errors import LecternError
from engines.readers.imprint import record_of
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import Kind, Piece, normalise

CHAT_OPENING = re.compile(r"\A\s*@(?:UTF8|Begin)\s")
TIER = re.compile(r"(?m)^([@*%])([^:\n]*):?(.*(?:\n(?![@*%]).*)*)")
# A link to the recording, between two control characters that CLAN shows as bullets.
BULLET = re.compile(r"•[^•]*•")
TOKEN = re.compile(r"\[[^\[\]]*\]|\+\S+|[<>]|[^\s<>\[\]]+")
RETRACING = frozenset({"[/]", "[//]", "[///]", "[/-]", "[/?]", "[e]"})
# Fragments, fillers, events, unspoken words, pauses, and what could not be made out.
NO_WORD = re.compile(r"[&0#].*|\([\d.:]+\)|(?:xxx?|yyy?|www)\b.*")
# Of stress, pitch, length and overlap, and the brackets around sounds that were left out.
PROSODY = re.compile(r"↫[^↫]*↫|[@$][\w:&+-]*|[():^ˈˌ↑↓⌈⌉⌊⌋‹›°∆∇≠≈≋⇗↗→↘⇘☺♋⁎⁇∙▔▁§∮∾↻]")
PAUSES = {"„": ",", "‡": ","}
CLOSING = re.compile(r" (?=[.,;?!…。？！])")


def read_chat(source: Source) -> Iterator[Record]:
    tiers = TIER.findall(normalise(source.document_text().replace("\x15", "•")))
    utterances = [(name.strip(), _spoken(line)) for sign, name, line in tiers if sign == "*"]
    if not utterances:
        raise LecternError("It has no line such as “*CHI: more juice .”, as a CHAT transcript does. Save it again.")
    source.keep_alive()
    headers = {name.strip(): " ".join(line.split()) for sign, name, line in reversed(tiers) if sign == "@"}
    people = [line.strip().split("|") for sign, name, line in tiers if (sign, name) == ("@", "ID")]
    child = next((person for person in people if person[7:8] == ["Target_Child"]), None)
    turns = groupby((utterance for utterance in utterances if utterance[1]), key=lambda utterance: utterance[0])
    yield record_of(
        # A line's end closes a sentence, however the utterance ends.
        [Piece(Kind.PARAGRAPH, "\n".join(line for _, line in turn), speaker=speaker) for speaker, turn in turns],
        date=headers.get("Date", ""),
        language=headers.get("Languages", "").replace(",", " ").partition(" ")[0],
        participants=[" ".join(entry.split()) for entry in headers.get("Participants", "").split(",") if entry],
        corpus=people[0][1] if people and len(people[0]) > 1 else "",
        age=child[3] if child else "",
        situation=headers.get("Situation", ""),
    )


def _spoken(line: str) -> str:
    """A code in square brackets concerns the word before it, or the words between < and >."""
    words: list[str] = []
    opened: list[int] = []
    scope = 0  # where what the next code concerns begins
    for token in TOKEN.findall(BULLET.sub(" ", line)):
        if token == "<":
            opened.append(len(words))
        elif token == ">":
            scope = opened.pop() if opened else scope
        elif token in RETRACING:
            del words[scope:]
        elif token.startswith("[: "):
            words[scope:] = map(_word, token[3:-1].split())
        elif not token.startswith("["):
            scope = len(words)
            words.append(_word(token))
    text = CLOSING.sub("", " ".join(filter(None, words))).lstrip(", ")
    return text if any(map(str.isalnum, text)) else ""


def _word(token: str) -> str:
    if token.startswith("+"):  # an utterance that is broken off, or one that links to another
        return "…" if token.endswith("...") else token[-1] if token[-1] in ".?!" else ""
    if NO_WORD.fullmatch(token):
        return ""
    return PAUSES.get(token) or PROSODY.sub("", token).replace("_", " ").replace("+", " ")
