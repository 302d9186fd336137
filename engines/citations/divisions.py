"""The parts, books, chapters and sections in which a text's blocks stand, from its headings.

Which division holds which differs from book to book: Hume's Enquiry has parts within sections, and his Treatise has
sections within parts. So a label closes the open division of its own kind, and otherwise opens within the others.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import regex

from engines.citations.labels import NUMERAL, RANKS, Form, Label, arabic, label_in, sort_key
from engines.text.document import Document, Kind

NAMED = regex.compile(
    r"(?i)(?:the |\w+['’]s )?(?P<name>preface(?: to the \w+ edition)?|foreword|introduction|prologue|epilogue|"
    r"advertisement|dedication|appendix(?: [A-Z]\b)?|conclusion(?= *\W*$)|afterword|postscript|"
    r"(?:index|references|bibliography|acknowledge?ments)(?=\W*$)|"
    r"préface|avant-propos|vorwort|vorrede|einleitung|anhang|введение|предисловие|заключение)\b"
    r"|(?-i:[\p{Lu}, ]+ (?P<name>CONCLUSION)\W*$)"
)
LIST_HEADING = regex.compile(
    r"(?i)(?:general )?(?P<kind>definition|axiom|postulate|proposition|aphorism)(?P<plural>s)?\b"
    r"(?P<rest> of the \w+)?\W*$"
)
NOTES = regex.compile(r"(?i)(?:foot|end)?notes?\W*")
LONE_NUMBER = regex.compile(rf"({NUMERAL})\.?")
NUMBERED_NAME = regex.compile(rf"({NUMERAL})\.? +(?=\p{{L}})")
CLOSING_SECTION = regex.compile(r" § ?(\d+)\.?$")
NAMED_IN_CAPITALS = regex.compile(r"(?:INTRODUCTION|PREFACE|APPENDIX)\. ")
LONGEST_HEADING, LONGEST_NAME = 200, 60

Nesting = tuple[Label, ...]


def divisions_of(document: Document) -> dict[int, Nesting]:
    """For each block that opens a division, all the divisions that are open from there on, the widest first."""
    headings = dict(_headings(document))
    labels = {place: label for place, text in headings.items() if (label := label_in(text))}
    labels |= _numbers(headings, labels) | dict(_sections_of_introductions(document, headings, labels))
    labels = dict(sorted(labels.items()))
    headings = {place: document.text_of(document.blocks[place]) for place in sorted({*headings, *labels})}
    labels = _without_sole_book(labels)
    lacking = _only_in_contents(document, labels)
    opened: dict[int, Nesting] = {}
    path: Nesting = ()
    for place, text in headings.items():
        if label := labels.get(place):
            if label.form == Form.ORDINAL and _is_a_subject(label, path):
                continue
            if name_place := _unlabelled_parent(label, path, place, headings, opened):
                path = opened[name_place] = (_named(headings[name_place]),)
            if wider := lacking.get(label[:2]):
                path = _with(path, wider)
            path = _with(path, label)
            if label.kind != "§" and (section := CLOSING_SECTION.search(text)):
                path = _with(path, Label("§", section[1]))
        elif named := NAMED.match(text):
            path = (*_around_named(path, place, labels, opened), Label("", named["name"].lower(), Form.STANDARD_NAME))
        elif not labels and not NOTES.fullmatch(text):
            path = (_named(text),)
        elif path and path[-1].form == Form.STANDARD_NAME and _begins_the_work(text, document):
            path = path[:-1]
        else:
            continue
        opened[place] = path
    return dict(sorted(opened.items()))


def _headings(document: Document) -> Iterator[tuple[int, str]]:
    """Also a label in capitals that was read as a paragraph for its length, or as the last line of the contents."""
    blocks = document.blocks
    for place, block in enumerate(blocks):
        if block.kind == Kind.HEADING:
            yield place, document.text_of(block)
        elif block.end - block.start <= 2 * LONGEST_HEADING and place + 1 < len(blocks):
            text, is_last_line = document.text_of(block), blocks[place + 1].kind == Kind.HEADING
            may_be_one = block.kind == Kind.PARAGRAPH or (block.kind == Kind.TABLE and is_last_line)
            if may_be_one and text[:40].isupper() and label_in(text[:40]):
                if block.kind == Kind.PARAGRAPH or len(text.split()) == 2:
                    yield place, text
            elif block.kind == Kind.PARAGRAPH and (regex.search(r"[^.;] § \d+$", text) or _is_named(text)):
                yield place, text


def _is_named(paragraph: str) -> bool:
    return len(paragraph) <= LONGEST_HEADING and bool(NAMED_IN_CAPITALS.match(paragraph))


def _sections_of_introductions(
    document: Document, headings: dict[int, str], labels: dict[int, Label]
) -> Iterator[tuple[int, Label]]:
    """Lines numbered from I on, the first of which stands right under "Introduction", as in Kant's first Critique."""
    named = {place for place, text in headings.items() if NAMED.match(text)}
    for start in named:
        series: list[tuple[int, Label]] = []
        for place, block in enumerate(document.blocks[start + 1 :], start + 1):
            if place in labels or place in named or (not series and place > start + 1):
                break
            found = block.end - block.start <= LONGEST_HEADING and NUMBERED_NAME.match(document.text_of(block))
            if found and found[1].isalpha() and (number := arabic(found[1])) == str(len(series) + 1):
                series.append((place, Label("sect.", number, Form.NUMBER)))
        yield from series if len(series) > 1 else ()


def _without_sole_book(labels: dict[int, Label]) -> dict[int, Label]:
    """Locke's Second Treatise is headed "Book II", which tells nothing about a place in it."""
    kinds = [label.kind for label in labels.values()]
    is_sole = len(kinds) > 1 and kinds[0] in ("vol.", "bk.") and kinds.count(kinds[0]) == 1
    return dict(list(labels.items())[1:]) if is_sole else labels


def _begins_the_work(heading: str, document: Document) -> bool:
    """After a preface come the definitions, or the work's title once more."""
    return bool(LIST_HEADING.fullmatch(heading.strip(".:"))) or document.title.lower().startswith(
        heading.strip(".:").lower()
    )


def _numbers(headings: dict[int, str], labels: dict[int, Label]) -> dict[int, Label]:
    """Headings that are only numbered. They are the chapters of a book that names none, and otherwise sections."""
    has_chapters = any(RANKS["lect."] <= RANKS[label.kind] <= RANKS["ch."] for label in labels.values())
    found = {}
    for place, text in headings.items():
        if lone := LONE_NUMBER.fullmatch(text):
            found[place] = Label("sect." if has_chapters else "ch.", arabic(lone[1]), Form.NUMBER)
        elif not labels and (numbered := NUMBERED_NAME.match(text)) and not text.startswith("I "):
            found[place] = Label("sect.", arabic(numbered[1]))
    return found if len(found) > 1 else {}


def _with(path: Nesting, label: Label) -> Nesting:
    kinds = [open_.kind for open_ in path]
    if label.kind in kinds and (_is_lone_section(label) or not _is_lone_section(path[kinds.index(label.kind)])):
        return (*path[: kinds.index(label.kind)], label)
    # An introduction has numbered sections of its own, but no chapters.
    inner = () if _is_lone_section(label) else (Form.STANDARD_NAME,)
    return (*takewhile(lambda open_: open_.form not in inner and open_.kind != "§", path), label)


def _is_lone_section(label: Label) -> bool:
    return label.kind == "sect." and label.form == Form.NUMBER


def _is_a_subject(label: Label, path: Nesting) -> bool:
    """ "The First Book", within a chapter, is some other book that the author discusses."""
    kinds = [open_.kind for open_ in path]
    return "ch." in kinds and label.kind not in kinds and RANKS[label.kind] < RANKS["part"]


def _unlabelled_parent(
    label: Label, path: Nesting, place: int, headings: dict[int, str], opened: dict[int, Nesting]
) -> int | None:
    """Where numbering starts again with no label to account for it, a heading without a label has opened a division."""
    last = max(opened, default=-1)
    between = [other for other in headings if last < other < place and not NOTES.fullmatch(headings[other])]
    starts_again = any(open_.kind == label.kind == "ch." for open_ in path)
    starts_a_poem = _is_lone_section(label) and headings[place][0].isdecimal() and between and place - between[-1] < 4
    return between[-1] if between and label.number == "1" and (starts_again or starts_a_poem) else None


def _around_named(path: Nesting, place: int, labels: dict[int, Label], opened: dict[int, Nesting]) -> Nesting:
    """A preface or an appendix belongs to the division that it opens, or to the one that ends with it."""
    numbered = tuple(open_ for open_ in path if open_.form != Form.STANDARD_NAME)
    if opened and place - max(opened) <= 2:
        return numbered
    following = next((label for other, label in labels.items() if other > place and not _is_lone_section(label)), None)
    kinds = [open_.kind for open_ in numbered]
    if following is None:
        return ()
    return numbered[: kinds.index(following.kind) + 1] if following.kind in kinds else numbered


def _named(heading: str) -> Label:
    name = NUMBERED_NAME.sub("", " ".join(heading.split()), 1).strip(" .:_")
    name = name.capitalize() if name.isupper() else name
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rpartition(" ")[0] + "…"
    return Label("", f"“{name}”", Form.OWN_NAME)


def _only_in_contents(document: Document, labels: dict[int, Label]) -> dict[Sequence[object], Label]:
    """Parts whose heading the text has lost, by the chapter that the table of contents lists first in them."""
    present = {label[:2] for label in labels.values()}
    lacking: dict[Sequence[object], Label] = {}
    waiting = None
    for block in document.blocks[: min(labels, default=0)]:
        line = document.text_of(block) if block.kind == Kind.TABLE else ""
        label, numbered = label_in(line), NUMBERED_NAME.match(line)
        if label and RANKS[label.kind] < RANKS["ch."]:
            is_of_a_series = any(kind == label.kind for kind, _ in present)
            waiting = label if is_of_a_series and label[:2] not in present else None
        elif waiting and (number := label.number if label else numbered and arabic(numbered[1])):
            if sort_key(number) > (1,):
                lacking["ch.", number] = waiting
            waiting = None
    return lacking
