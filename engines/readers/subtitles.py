"""SRT and WebVTT. A sentence runs on over its cues, and a paragraph is a turn or what lies between two pauses."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import regex

from engines.errors import LecternError
from engines.readers.hyphens import UNSPACED_END
from engines.readers.imprint import record_of
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.transcripts import ENDS_SENTENCE, speakers_labels
from engines.text.document import Kind, Piece, normalise, one_line

SRT_OPENING = re.compile(r"\A\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->")
VTT_OPENING = re.compile(r"\A\s*WEBVTT\b")
NO_CUES = "It has no subtitles: no text follows a line such as “00:00:01,000 --> 00:00:03,000”. Export it again."
CLOCK = r"(?:\d+:)?[0-5]?\d:[0-5]?\d[,.]\d{1,3}"
TIMES, MEANT_AS_TIMES = re.compile(rf"\s*{CLOCK}\s*-->\s*{CLOCK}"), re.compile(r"\s*\d+:[\d:,.\s]+-+>")
SHORT_TIME = re.compile(r"(?<![\d:])\d+:\d+[,.]")
LANGUAGE = re.compile(r"(?m)^Language: *(\S+)")
VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]([^<>]*)>")
# Tags, the times of single words, readings of ideographs, and the positions that SubStation editors leave.
MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|\{/?[biu]\}")
SOUND = re.compile(r"\[[^\[\]]*\](?!\s*:)|^\([^()]*\)$|\([A-Z]{5}[A-Z ]*\)|[♪♫]")
# Subtitles for the deaf name a speaker in capitals, and only where it is unclear who speaks.
CALLED_OUT = regex.compile(r"\p{Lu}[\p{Lu}\d .'’-]{1,25}: +(?=.*\p{Ll})")
NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![-\d]))\s*")
RUNS_ON = re.compile(r"(?:\.\.\.|…)\s*")
PAUSE_SECONDS = 2
# Of a paragraph, in characters: where the next sentence starts a new one, and where the next cue does.
FULL, OVERFULL = 600, 1_500


class Line(NamedTuple):
    text: str
    voice: str = ""
    is_new_voice: bool = False  # a dash or ">>" says so, without a name
    pause: float = 0  # before it, in seconds


def read_subtitles(source: Source) -> Iterator[Record]:
    from webvtt import srt, vtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    text = normalise(source.document_text()).replace("\xa0", " ").strip()
    is_vtt = bool(VTT_OPENING.match(text))
    _check_times(text)
    try:
        cues = vtt.parse(_vtt_lines(text)).captions if is_vtt else srt.parse(_srt_lines(text))
    except (MalformedCaptionError, MalformedFileError) as error:
        raise LecternError(NO_CUES) from error
    if not cues:
        raise LecternError(NO_CUES)
    source.keep_alive()
    language = LANGUAGE.search(text.partition("\n\n")[0]) if is_vtt else None
    yield record_of(list(_paragraphs(_labelled(list(_lines(cues))))), likely_language=language[1] if language else "")


def _check_times(text: str) -> None:
    """The parser would pass over such a cue in silence."""
    for number, line in enumerate(text.split("\n"), 1):
        if MEANT_AS_TIMES.match(line) and not TIMES.match(line):
            raise LecternError(f"The times on line {number} are not like “00:00:01,000 --> 00:00:03,000”. Mend them.")


def _srt_lines(text: str) -> list[str]:
    """Players need no numbers above the times, so files lack them. The parser needs one, whichever it is."""
    lines: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if TIMES.match(line):
            if lines and lines[-1].isdecimal():
                lines.pop()
            lines += ["", "1"] if lines else ["1"]
            line = SHORT_TIME.sub(r"00:\g<0>", line)
        lines.append(line)
    return lines


def _vtt_lines(text: str) -> list[str]:
    """A line of spaces belongs to a cue only at its start, as YouTube has it. Elsewhere it was meant to be empty."""
    lines = text.split("\n")
    lines = [line.replace(",", ".") if TIMES.match(line) else line for line in lines]
    return [line if "-->" in before else line.strip() for before, line in zip(["", *lines], lines, strict=False)]


def _lines(cues: Sequence[Any]) -> Iterator[Line]:
    last_end, last_text = 0.0, ""
    is_rolling = any("<c>" in cue.raw_text for cue in cues[:20])  # each cue repeats the line before
    for cue in cues:
        pause = cue.start_time.in_milliseconds() / 1000 - last_end
        last_end = cue.end_time.in_milliseconds() / 1000
        parts = VOICE.split(cue.raw_text)
        for voice, said in zip(["", *parts[1::2]], parts[::2], strict=True):
            for line in said.replace("\\N", "\n").split("\n"):
                text = one_line(html.unescape(MARKUP.sub("", line)))
                if not text or (is_rolling and text == last_text):
                    continue
                last_text, dash = text, NEW_VOICE.match(text)
                yield Line(text[dash.end() :] if dash else text, one_line(html.unescape(voice)), bool(dash), pause)
                pause = 0


def _labelled(lines: list[Line]) -> list[Line]:
    """Zoom and most people write the speaker's name into the cue."""
    if any(line.voice for line in lines):
        return lines
    labels = speakers_labels([line.text for line in lines], paragraphs=0)
    if not labels:  # then nothing says where such a turn ends, so it gets no speaker
        return [
            line._replace(text=line.text[name.end() :], is_new_voice=True)
            if (name := CALLED_OUT.match(line.text))
            else line
            for line in lines
        ]
    voice = ""
    for place, line in enumerate(lines):
        label = labels.get(place)
        voice = label.name if label else "" if line.is_new_voice else voice
        lines[place] = line._replace(text=line.text[label.end :] if label else line.text, voice=voice)
    return lines


def _paragraphs(lines: Sequence[Line]) -> Iterator[Piece]:
    is_punctuated = 10 * sum(bool(ENDS_SENTENCE.search(line.text)) for line in lines) >= len(lines)
    text = voice = ""
    for line in lines:
        if not (said := one_line(SOUND.sub("", line.text))):
            continue
        if dots := RUNS_ON.match(said):  # "I thought…" and "…you knew" are one sentence
            said, text = said[dots.end() :], text.rstrip(".…") if text.endswith(("...", "…")) else text
        may_end = bool(ENDS_SENTENCE.search(text[-8:])) or not is_punctuated
        is_break = (may_end and (line.pause >= PAUSE_SECONDS or len(text) > FULL)) or len(text) > OVERFULL
        if text and (line.voice != voice or line.is_new_voice or is_break):
            yield Piece(Kind.PARAGRAPH, text, speaker=voice)
            text = ""
        text += said if not text or UNSPACED_END.search(text[-2:]) else f" {said}"
        voice = line.voice
    yield Piece(Kind.PARAGRAPH, text, speaker=voice)
