"""Where some words stand in a work, as a scholar cites it: "part 2, ch. 21, ¶ 1", "ch. 4, § 22" or "bk. 1, 327a"."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import regex

from engines.citations.divisions import LIST_HEADING, NOTES, Nesting, divisions_of
from engines.citations.labels import DIVISIONS, NUMERAL, RANKS, Label, arabic, kind_of, sort_key
from engines.text.document import PAGE, Document, Kind, Span

# What a paragraph may call itself, as in Spinoza's geometrical order.
ITEMS = {
    "§": r"§+|sect(?:ion)?|sec",
    "prop.": r"prop(?:osition|ositio)?|lehrsatz",
    "def.": r"def(?:inition|initio)?|définition",
    "ax.": r"ax(?:iom[ae]?)?",
    "post.": r"postulate?",
    "lemma": r"lemma|lemme",
    "theorem": r"theorem|théorème",
    "art.": r"art(?:icle|ikel)?",
    "rule": r"rule|règle",
    "aph.": r"aph(?:orism)?",
}
SUPPLEMENTS = {
    "proof": r"(?:another )?proof|demonstration|démonstration|beweis",
    "cor.": r"coroll(?:ary|aire)?|zusatz",
    "note": r"note|anmerkung",
    "schol.": r"scholium|scolie",
    "expl.": r"explanation|explication",
}
ITEM = regex.compile(rf"(?i)(?P<kind>{'|'.join(ITEMS.values())})\.? ?(?P<number>{NUMERAL})(?:[.:—–-]|(?<=§ ?\d+) )")
SUPPLEMENT = regex.compile(
    rf"(?i)(?P<kind>{'|'.join(SUPPLEMENTS.values())})\.?(?: (?P<number>{NUMERAL}))?(?:[.:]|--|—)"
)
OWN_NUMBER = regex.compile(r"(\d{1,4}(?:\.\d+)+|\d{1,4}[A-Za-z]?(?=\.))\.?(?:\s|$)")
ROMAN_NUMBER = regex.compile(r"([IVXLC]{1,9})\.\s")
NOTE_NUMBER = regex.compile(r"\[(?:Footnote |FN )?(\d{1,3}|[A-Z])(?:[\]:.]|(?<=Footnote \d+) )")
UNNUMBERED_NOTE = regex.compile(r"\[\**Footnote\b")
STARRED_NOTE = regex.compile(r"\*+ ?[^\s*]")
# A heading that was read as a paragraph: a short line that ends in a letter, or one with a title's capitals.
SUBHEADING = regex.compile(r"[^\n.?!]{1,80}\p{L}")
SMALL_WORD = "a|an|and|as|at|by|for|from|in|into|is|of|on|or|the|to|with|all"
IN_TITLE_CASE = regex.compile(
    rf"(?=.{{,200}}$)\p{{Lu}}\p{{Ll}}*(?:,? (?:\p{{Lu}}[\p{{Ll}}-]+|{SMALL_WORD})){{3,}}[.?:,]?"
)
# A list in the running text is shorter than this. A work's own numbering is longer, and may skip a few.
FEWEST_NUMBERED, WIDEST_STEP = 12, 3
LONGEST_SUBTITLE, FEWEST_ENDNOTES = 400, 4
LONGEST_NOTE = 30  # paragraphs
# Stephanus's "327a" and Bekker's "1094a" are cited without a unit.
STANDARD_PAGE = regex.compile(r"\d+[a-e]")
UNITS = {PAGE: "p.", "line": "l.", "verse": "v.", "para": "¶", "paragraph": "¶", "section": "§"}


class Place(NamedTuple):
    divisions: tuple[str, ...] = ()
    within: str = ""  # the text's own number, a milestone, or else the paragraph's number
    page: str = ""  # as printed

    def __str__(self) -> str:
        page = self.page and f"{'pp.' if '–' in self.page else 'p.'} {self.page}"
        return ", ".join(filter(None, (*self.divisions, self.within, page)))


class Places:
    """Those of one document, as it was imported."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts = [block.start for block in document.blocks]
        self._of_block = list(_block_places(document))
        self._milestone_starts = [milestone.start for milestone in document.milestones]
        self._at_milestone = list(_milestone_states(document))

    def of(self, span: Span) -> Place:
        """The place at which the words begin. Pages are given as a range if the words run over."""
        number = max(0, bisect_right(self._starts, span[0]) - 1)
        place, first, last = self._of_block[number], self._marks(span[0]), self._marks(max(span[0], span[1] - 1))
        page = _range(first.pop(PAGE, ""), last.get(PAGE, ""))
        standard = [unit for unit, label in first.items() if STANDARD_PAGE.fullmatch(label)]
        if standard:
            within = _range(first[standard[-1]], last.get(standard[-1], ""))
            return Place(place.divisions, within if "line" not in first else first[standard[-1]] + first["line"])
        open_kinds = {division.partition(" ")[0] for division in place.divisions}
        units = sorted(
            ((_unit(unit), label) for unit, label in first.items()), key=lambda it: RANKS.get(it[0], len(RANKS))
        )
        if marked := [f"{unit} {label}" for unit, label in units if unit not in open_kinds]:
            return Place(place.divisions, ", ".join(marked), page)
        if page:  # which is shorter and surer than a heading's words
            place = place._replace(divisions=tuple(name for name in place.divisions if not name.startswith("“")))
        is_counted = place.within.startswith("¶")
        if is_counted and not page and (sheet := self._document.blocks[number].page):
            return Place(place.divisions, f"PDF p. {sheet}")
        return Place(place.divisions, "" if is_counted and page else place.within, page)

    def _marks(self, offset: int) -> dict[str, str]:
        passed = bisect_right(self._milestone_starts, offset)
        return dict(self._at_milestone[passed - 1]) if passed else {}


def _range(first: str, last: str) -> str:
    return f"{first}–{last}" if first and last and first != last else first


def _unit(unit: str) -> str:
    return UNITS.get(unit) or kind_of(unit, DIVISIONS) or unit


def _milestone_states(document: Document) -> Iterator[dict[str, str]]:
    """The label of each unit, after each milestone. A line belongs to its page or section, and ends with it."""
    state: dict[str, str] = {}
    for _, unit, label in document.milestones:
        state = {other: its for other, its in state.items() if other not in ("line", "verse") or unit == PAGE}
        state[unit] = label
        yield state


def _block_places(document: Document) -> Iterator[Place]:
    opened, numbered, subtitles = divisions_of(document), _own_numbers(document), _subtitles(document)
    counter, first_endnote = _Counter(()), _first_endnote(document)
    note_end, note = -1, Place()
    for number, block in enumerate(document.blocks):
        text = document.text_of(block)
        if number in opened:
            counter = _Counter(opened[number])
        is_subheading = number in subtitles or (bool(counter.path) and _is_subheading(text))
        if number >= first_endnote:
            yield Place(("notes",))
        elif number <= note_end:
            yield note
        elif number in opened or block.kind == Kind.HEADING:
            counter.pass_heading(text)
            yield Place(counter.divisions)
        elif not block.is_passage or (is_subheading and number not in numbered):
            yield Place(counter.divisions)
        elif within := counter.as_note(text, block.kind):
            note_end, note = _end_of_note(document, number), Place(counter.divisions, within)
            yield note
        else:
            yield Place(counter.divisions, counter.as_paragraph(text, numbered.get(number)))


def _end_of_note(document: Document, first: int) -> int:
    """A note that leaves its square bracket open runs on to the paragraph that closes it, if one does."""
    depth = 0
    for number, block in enumerate(document.blocks[first : first + LONGEST_NOTE], first):
        text = document.text_of(block)
        if number > first and (block.kind == Kind.HEADING or UNNUMBERED_NOTE.match(text)):
            break
        if (depth := depth + text.count("[") - text.count("]")) <= 0:
            return number
    return first


def _is_subheading(text: str) -> bool:
    if ITEM.match(text) or SUPPLEMENT.match(text):
        return False
    return bool(SUBHEADING.fullmatch(text) or IN_TITLE_CASE.fullmatch(text))


def _first_endnote(document: Document) -> int:
    """Where many notes close the text, they belong to all of it and not to its last paragraph."""
    count = len(list(takewhile(lambda block: block.kind == Kind.NOTE, reversed(document.blocks))))
    return len(document.blocks) - (count if count >= FEWEST_ENDNOTES else 0)


class _Counter:
    """Follows the blocks of one division, and says how each is cited within it."""

    def __init__(self, path: Nesting) -> None:
        self.path, self.divisions = path, tuple(map(str, path))
        self._paragraphs = 0
        self._item = self._supplement = self._proposition = ""  # such as "prop. 7" and "proof"
        self._listed = ""  # what the paragraphs are under a heading such as "Axioms"
        self._note = ""
        self._is_in_notes = self._has_star = False

    def pass_heading(self, text: str) -> None:
        self._is_in_notes, self._note = bool(NOTES.fullmatch(text)), ""
        if heading := LIST_HEADING.match(text):
            kind = kind_of(heading["kind"], ITEMS)
            self._listed = heading[0].lower().strip(" .:") + "," if heading["rest"] else kind
            # A sole axiom has no number.
            self._item, self._supplement = "" if heading["plural"] else self._listed.rstrip(","), ""
        elif self._item and not self._item.startswith("§") and not self._is_in_notes:
            self._item = self._supplement = self._listed = ""

    def as_note(self, text: str, kind: Kind) -> str:
        """Empty if it is none."""
        found = NOTE_NUMBER.match(text)
        is_marked = UNNUMBERED_NOTE.match(text) or (self._has_star and STARRED_NOTE.match(text))
        if not (found or is_marked or self._is_in_notes or kind == Kind.NOTE):
            return ""
        self._note = f"n. {found[1]}" if found else self._note if self._is_in_notes else ""
        return self._note or f"{self._item or f'¶ {max(1, self._paragraphs)}'}, note"

    def as_paragraph(self, text: str, number: str | None) -> str:
        self._paragraphs += 1
        self._has_star = "*" in text[1:]
        if own := _own_item(text, number, self._listed, self.path):
            self._proposition = own if own.startswith("prop.") else self._proposition
            # Axioms between the propositions are numbered afresh.
            is_inserted = self._proposition and self._listed == "prop." and own.startswith(("ax.", "def.", "lemma"))
            self._item, self._supplement = f"{own} after {self._proposition}" if is_inserted else own, ""
        elif self._item and not self._item.startswith("§") and (found := SUPPLEMENT.match(text)):
            its_number = arabic(found["number"]) if found["number"] else ""
            supplement = str(Label(kind_of(found["kind"], SUPPLEMENTS), its_number))
            is_of_corollary = supplement == "proof" and self._supplement.startswith("cor.")
            self._supplement = f"{self._supplement.partition(',')[0]}, proof" if is_of_corollary else supplement
        return ", ".join(filter(None, (self._item, self._supplement))) or f"¶ {self._paragraphs}"


def _own_item(text: str, number: str | None, listed: str, path: Nesting) -> str:
    """What the paragraph calls itself, if anything."""
    if found := ITEM.match(text):
        return f"{kind_of(found['kind'], ITEMS)} {arabic(found['number'])}"
    if number:
        return f"§ {number}"
    is_in_appendix = bool(path) and path[-1].number == "appendix"
    if (listed or is_in_appendix) and (found := ROMAN_NUMBER.match(text)):
        return f"{listed or '§'} {arabic(found[1])}"
    return ""


def _own_numbers(document: Document) -> dict[int, str]:
    """The blocks that open with a number of a long rising series, which short lists may interrupt."""
    series: list[list[tuple[int, str]]] = []
    for place, block in enumerate(document.blocks):
        if block.kind == Kind.PARAGRAPH and (found := OWN_NUMBER.match(document.text, block.start, block.end)):
            going_on = [one for one in series[-FEWEST_NUMBERED:] + series[:1] if _follows(found[1], one[-1][1])]
            going_on += [one for one in series if len(one) >= FEWEST_NUMBERED and _follows(found[1], one[-1][1])]
            if going_on:
                max(going_on, key=len).append((place, found[1]))
            else:
                series.append([(place, found[1])])
    return dict(entry for one in series if len(one) >= FEWEST_NUMBERED for entry in one)


def _follows(number: str, last: str) -> bool:
    step = sort_key(number)[0] - sort_key(last)[0]
    return 0 < step <= WIDEST_STEP or (step == 0 and number > last)


def _subtitles(document: Document) -> set[int]:
    """A chapter's name that was read as its first paragraph, in a book where every numbered chapter opens so."""
    blocks = document.blocks
    firsts = [
        place + 1
        for place, block in enumerate(blocks[:-1])
        if block.kind == Kind.HEADING
        and blocks[place + 1].kind == Kind.PARAGRAPH
        and regex.fullmatch(rf"(?i)(?:chapter |part )?(?:{NUMERAL})\W*", document.text_of(block))
    ]
    texts: Sequence[str] = [document.text_of(blocks[place]) for place in firsts]
    are_names = len(texts) > 2 and all(len(text) < LONGEST_SUBTITLE and text[0].isalpha() for text in texts)
    return {place for place, text in zip(firsts, texts, strict=True) if are_names or text.isupper()}
