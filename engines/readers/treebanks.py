"""CoNLL-U: texts that come with their parse."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from engines.errors import LecternError
from engines.readers.imprint import record_of
from engines.readers.limits import LONGEST_DOCUMENT, check_length
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import GivenToken, Kind, Piece, one_line

COMMENT = re.compile(r"#\s*(?:meta::)?([^=]*?)\s*(?:=\s*(.*))?")
WORD_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")


class Row(NamedTuple):
    id: str
    form: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: str
    dep: str
    enhanced: str
    misc: str


class Sentence(NamedTuple):
    comments: dict[str, str]
    text: str
    tokens: list[GivenToken]  # none if it has no tree

    def opens(self, unit: str) -> bool:
        return unit in self.comments or f"{unit} id" in self.comments


def read_conllu(source: Source) -> Iterator[Record]:
    if source.size() > LONGEST_DOCUMENT:
        _check_lengths(source)
    documents: list[list[Sentence]] = []
    for sentence in _sentences(source):
        if not documents or sentence.opens("newdoc"):
            documents.append([])
        documents[-1].append(sentence)
    for row, sentences in enumerate(documents, 1):
        yield _record(sentences, row if len(documents) > 1 else None)


def _check_lengths(source: Source) -> None:
    """Counting letters is far quicker, and needs far less memory, than building the trees."""
    length = 0
    for line in source.lines():
        if line[:1].isdecimal():
            number, _, rest = line.partition("\t")
            if number.isdecimal():
                length += rest.find("\t") + (0 if "SpaceAfter=No" in rest else 1)
            check_length(length)
        elif line.startswith("# newdoc"):
            length = 0


def _record(sentences: list[Sentence], row: int | None) -> Record:
    """Where paragraphs are not marked, each sentence is one."""
    has_paragraphs = any(sentence.opens("newpar") for sentence in sentences)
    paragraphs: list[list[Sentence]] = []
    for sentence in sentences:
        if not paragraphs or not has_paragraphs or sentence.opens("newpar"):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    said = sentences[0].comments
    record = record_of(
        [Piece(Kind.PARAGRAPH, " ".join(sentence.text for sentence in paragraph)) for paragraph in paragraphs],
        row=row,
        id=said.get("newdoc id", ""),
        title=said.get("title", ""),
        authors=[said.get("author", "")],
        date=said.get("date") or said.get("dateCreated", ""),
        genre=said.get("genre", ""),
    )
    if not all(sentence.tokens for sentence in sentences):
        return record
    return replace(record, parse=[list(_placed(paragraph)) for paragraph in paragraphs])


def _placed(paragraph: list[Sentence]) -> Iterator[list[GivenToken]]:
    offset = 0
    for sentence in paragraph:
        yield [GivenToken(token.start + offset, token.end + offset, *token[2:]) for token in sentence.tokens]
        offset += len(sentence.text) + 1


def _sentences(source: Source) -> Iterator[Sentence]:
    comments: dict[str, str] = {}
    rows: list[Row] = []
    for number, raw in enumerate(chain(source.lines(), [""]), 1):
        line = raw.strip()
        if line.startswith("#"):
            if comment := COMMENT.fullmatch(line):
                comments[comment[1]] = comment[2] or ""
        elif line:
            cells = line.split("\t")
            if len(cells) != len(Row._fields) or not WORD_ID.fullmatch(cells[0]):
                raise LecternError(f"Line {number} is not CoNLL-U: a word's number and nine more columns, with tabs.")
            if "." not in cells[0]:  # an empty node, which stands for no word of the text
                rows.append(Row(*cells))
        elif rows:
            yield _sentence(comments, rows, number - 1)
            comments, rows = {}, []


def _sentence(comments: dict[str, str], rows: list[Row], last_line: int) -> Sentence:
    # What is printed, with its syntactic words: "am" is "an" and "dem".
    printed: list[tuple[Row, list[Row]]] = []
    covered = 0
    for row in rows:
        first, _, last = row.id.partition("-")
        if last:
            printed.append((row, []))
            covered = int(last)
        elif printed and int(first) <= covered:
            printed[-1][1].append(row)
        else:
            printed.append((row, [row]))
    forms = [one_line(row.form) or "_" for row, _ in printed]
    text = one_line(comments.get("text", ""))
    if text.replace(" ", "") != "".join(forms).replace(" ", "") or any(" " in form for form in forms):
        spaces = ["" if "SpaceAfter=No" in row.misc else " " for row, _ in printed]
        text = one_line("".join(map(str.__add__, forms, spaces)))
    words = [word for _, parts in printed for word in parts]
    if any(word.head == "_" for word in words):
        return Sentence(comments, text, [])
    heads = [int(word.head) if word.head.isdecimal() else -1 for word in words]
    if [word.id for word in words] != [str(n) for n in range(1, len(words) + 1)] or not _is_tree(heads):
        raise LecternError(f"The sentence that ends on line {last_line} is not a tree. Check its numbers and heads.")
    tokens: list[GivenToken] = []
    position = 0
    for form, (_, parts) in zip(forms, printed, strict=True):
        if (start := text.find(form, position)) < 0:
            return Sentence(comments, text, [])  # a token that is a lone accent has merged with its neighbour
        position = start + len(form)
        for word, span in zip(parts, _spans(form, start, [word.form for word in parts]), strict=True):
            lemma = word.form if word.lemma == "_" else word.lemma
            pos, tag, features = ("" if cell == "_" else cell for cell in (word.pos, word.tag, word.features))
            head = heads[len(tokens)] - 1 if heads[len(tokens)] else len(tokens)
            tokens.append(GivenToken(*span, one_line(lemma), pos, tag, word.dep, head, features))
    return Sentence(comments, text, tokens)


def _spans(form: str, start: int, parts: list[str]) -> Iterator[tuple[int, int]]:
    """Each word's span. "don't" is cut into its words, but German "am" can't be, so both words get all of it."""
    is_cut = "".join(parts) == form and all(parts)
    for part in parts:
        yield start, start + len(part if is_cut else form)
        if is_cut:
            start += len(part)


def _is_tree(heads: list[int]) -> bool:
    rooted = {0}
    for word in range(1, len(heads) + 1):
        path = set()
        while word not in rooted:
            if word in path or not 0 < word <= len(heads):
                return False
            path.add(word)
            word = heads[word - 1]
        rooted |= path
    return True
