"""What is counted in a sentence, and which of it a document's language and analysis allow."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engines.cache import Cache
from engines.contours import words as word_rules
from engines.contours.languages import CHECKS, how_checked
from engines.contours.noun_phrases import modifiers, noun_phrase_heads
from engines.contours.syntax import find_units, mend_free_relative
from engines.contours.unit_names import SYNTACTIC_UNITS, UNIT_NAMES
from engines.contours.universal import QUOTATION_MARKS, WITHOUT_COPULA, rewritten
from engines.contours.word_lists import (
    LIST_LANGUAGE,
    WORD_LISTS,
    LoadedLists,
    formulas_in,
    is_listed,
    is_rare,
)
from engines.contours.words import Word, words_of
from engines.progress import Progress
from engines.text.commonness import has_frequencies
from engines.text.document import Block, Document, Kind, Span
from engines.text.languages import language_name
from engines.text.models import PIPELINES
from engines.text.parsing import Breaks, Token, excerpt, has_given_trees, parse, part_runs
from engines.text.tree import Node, tree_of
from engines.text.universal import universal_tree

PHRASE_UNITS = (*SYNTACTIC_UNITS, "NP", "PRE", "POST")
PARSED_UNITS = (*PHRASE_UNITS, "DEP", "DIST", "LEX", "ANC", "BNC", "LKNOWN", "LZIPF", "RARE")
FREQUENCY_UNITS = ("KNOWN", "ZIPF", "LKNOWN", "LZIPF", "RARE", "UNKNOWN")
RARE_BELOW = 400  # Zipf 4: ten uses in a million words
MATTR_SPAN = 50
FRAGMENT = "fragment"  # a sentence with no verb, such as an address or a greeting
OPTIONAL_KINDS = (Kind.QUOTATION, Kind.TABLE, Kind.NOTE, FRAGMENT)


class Correction(NamedTuple):
    """What a reader says of one sentence."""

    block: int  # its index
    start: int  # within the block
    end: int
    counts: Mapping[str, int]  # by unit, in place of Lectern's
    is_left_out: bool = False


@dataclass(frozen=True)
class Counting:
    """A reader's decisions on what to count in one document."""

    lists: LoadedLists = field(default_factory=LoadedLists)
    left_out: Sequence[str] = ()  # of OPTIONAL_KINDS
    breaks: Breaks = field(default_factory=dict)
    corrections: Sequence[Correction] = ()
    span: int = MATTR_SPAN  # in words


@dataclass(frozen=True)
class Rules:
    """How one document is counted."""

    document: Document
    pipeline: Path | None
    counting: Counting

    @cached_property
    def is_universal(self) -> bool:
        return has_given_trees(self.document)

    @cached_property
    def lacking(self) -> dict[str, str]:
        """For each unit that can't be counted, why not."""
        language, name = self.document.language, language_name(self.document.language)
        reasons = {}
        if language not in word_rules.NUCLEI:
            reasons["SYL"] = f"Lectern has no rule for syllables in {name}."
        if not has_frequencies(language):
            reasons |= dict.fromkeys(FREQUENCY_UNITS, f"Lectern has no word frequencies for {name}.")
        if not self.is_universal and not self.pipeline:
            reason = f"This needs a grammar model, and Lectern has none for {name}."
            if language in PIPELINES:
                reason = f"This needs {PIPELINES[language]}, which is not on this computer yet."
            reasons = dict.fromkeys(PARSED_UNITS, reason) | reasons
        for key, listed in WORD_LISTS.items():
            if language != LIST_LANGUAGE:
                reasons[listed.unit] = f"The word lists are English, and say nothing about {name}."
            elif key not in self.counting.lists.entries and not listed.stand_in:
                reasons[listed.unit] = f"This needs the {listed.title}, which is not loaded yet."
        return reasons

    @cached_property
    def caveats(self) -> dict[str, str]:
        """For each unit that is counted, but with less trust, why."""
        language, name = self.document.language, language_name(self.document.language)
        notes = {
            listed.unit: f"Approximate: wordfreq stands in for the {listed.title}."
            for key, listed in WORD_LISTS.items()
            if key not in self.counting.lists.entries
        }
        if language not in CHECKS:
            notes |= dict.fromkeys(PHRASE_UNITS, how_checked(language))
        if language not in word_rules.ADVERB_LANGUAGES:
            notes["LEX"] = f"Adverbs are not counted as lexical words in {name}."
        return {unit: note for unit, note in notes.items() if unit not in self.lacking}

    @cached_property
    def units(self) -> list[str]:
        return [unit for unit in (*UNIT_NAMES, *self.counting.lists.own) if unit not in self.lacking]

    @cached_property
    def lists(self) -> dict[str, Collection[str]]:
        """By unit."""
        by_unit = self.counting.lists.by_unit if self.document.language == LIST_LANGUAGE else {}
        return {unit: entries for unit, entries in by_unit.items() if unit not in self.lacking}

    def parts(self) -> list[tuple[int, "Rules"]]:
        """The document cut as it is for parsing, with the offset of each part. Each is counted on its own."""
        document, runs, parts = self.document, part_runs(self.document), []
        if len(runs) < 2 or document.given_parse:
            return [(0, self)]
        for run in runs:
            breaks = {i - run.start: own for i, own in self.counting.breaks.items() if run.start <= i < run.stop}
            within = [each for each in self.counting.corrections if run.start <= each.block < run.stop]
            corrections = [each._replace(block=each.block - run.start) for each in within]
            counting = replace(self.counting, breaks=breaks, corrections=corrections)
            part = Rules(excerpt(document, run), self.pipeline, counting)
            parts.append((document.blocks[run.start].start, part))
        return parts

    @cached_property
    def corrections(self) -> list[tuple[Span, Correction]]:
        """Each with its place in the document's text."""
        placed = ((self.document.blocks[each.block].start, each) for each in self.counting.corrections)
        return [((offset + each.start, offset + each.end), each) for offset, each in placed]

    def sentences(self, cache: Cache, progress: Progress, within: Span | None = None) -> Iterator["Counted"]:
        """The sentences to count. Titles, headings, what is left out, and mere punctuation are skipped."""
        everything = self.all_sentences(cache, progress, within)
        return (sentence for sentence in everything if not (sentence.is_ruled_out or sentence.is_left_out))

    def all_sentences(self, cache: Cache, progress: Progress, within: Span | None = None) -> Iterator["Counted"]:
        """With those that a rule leaves out, and those that a reader has left out one by one."""
        document, counting = self.document, self.counting
        quotations = Quotations()
        for block, tokens in parse(document, self.pipeline, cache, progress, counting.breaks, within):
            if block.is_passage and block.kind not in counting.left_out:
                forms = [document.text[block.start + token.start : block.start + token.end] for token in tokens]
                is_ruled_out = Kind.QUOTATION in counting.left_out and quotations.hold(block, forms)
                is_ruled_out |= FRAGMENT in counting.left_out and _is_verbless(tokens, document.language)
                if words := words_of(tokens, forms):
                    yield Counted(self, block, tokens, forms, words, is_ruled_out)


def _is_verbless(tokens: Sequence[Token], language: str) -> bool:
    """Without a tagger no verb is known, and then no sentence is taken for a fragment."""
    classes = {token.pos for token in tokens}
    has_bare_predicate = language in WITHOUT_COPULA and any(token.dep.startswith("nsubj") for token in tokens)
    return any(classes) and not classes & {"VERB", "AUX"} and not has_bare_predicate


class Quotations:
    """Follows double quotation marks through the sentences of each block."""

    def __init__(self) -> None:
        self._block: Block | None = None
        self._is_open = False

    def hold(self, block: Block, forms: Sequence[str]) -> bool:
        """Whether every word of this sentence, the next of the text, is quoted."""
        if block != self._block:
            self._block, self._is_open = block, False
        is_quoted = True
        for form in forms:
            is_quoted &= self._is_open or not any(map(str.isalnum, form))
            self._is_open ^= sum(character in QUOTATION_MARKS for character in form) % 2 == 1
        return is_quoted


@dataclass(frozen=True)
class Counted:
    """A sentence, and what is found in it. Counting and explaining both read this, so they agree."""

    rules: Rules
    block: Block
    tokens: Sequence[Token]
    forms: Sequence[str]
    words: Sequence[Word]
    is_ruled_out: bool = False  # as a quotation, or as a fragment

    def span(self, first: int = 0, last: int = -1) -> Span:
        """From one token to another, in the document's text."""
        return self.block.start + self.tokens[first].start, self.block.start + self.tokens[last].end

    @property
    def is_left_out(self) -> bool:
        """It stays out if it is split afterwards."""
        middle = sum(self.span()) / 2
        return any(each.is_left_out and start <= middle < end for (start, end), each in self.rules.corrections)

    @property
    def corrected(self) -> dict[str, int]:
        """A reader's counts. They lapse if the sentence is split or joined, as they were of other words."""
        own = (each.counts for span, each in self.rules.corrections if span == self.span())
        return {unit: count for counts in own for unit, count in counts.items() if unit in self.rules.units}

    def counts(self) -> dict[str, int]:
        """Lectern's own, without corrections."""
        found = {unit: len(heads) for unit, heads in self.heads.items()}
        return {"S": 1, "AFL": len(self.formulas)} | found | {unit: sum(each) for unit, each in self.by_word.items()}

    @cached_property
    def heads(self) -> dict[str, list[Node]]:
        """For each kind of clause or phrase, the word that heads each one."""
        if "C" in self.rules.lacking:
            return {}
        if self.rules.is_universal or self.rules.document.language != "en":
            nodes = rewritten(self.universal_tree(), self.forms, self.rules.document.language)
        else:
            nodes = self._english_tree()
        return find_units(nodes) | {"NP": noun_phrase_heads(nodes)}

    def universal_tree(self) -> list[Node]:
        if self.rules.is_universal:
            return universal_tree(self.tokens, self.forms, "")
        if self.rules.document.language != "en":
            return universal_tree(self.tokens, self.forms, self.rules.document.language)
        mended = [
            token._replace(pos=node.pos, tag=node.tag, dep=node.dep, head=(node.head or node).index)
            for token, node in zip(self.tokens, self._english_tree(), strict=True)
        ]
        return universal_tree(mended, self.forms, "en")

    def _english_tree(self) -> list[Node]:
        nodes = tree_of(self.tokens, self.forms)
        mend_free_relative(nodes)
        return nodes

    @cached_property
    def formulas(self) -> list[Span]:
        if "AFL" not in self.rules.lists:
            return []
        start, end = self.span()
        found = formulas_in(self.rules.document.text[start:end], self.rules.lists["AFL"])
        return [(start + first, start + last) for first, last in found]

    @cached_property
    def by_word(self) -> dict[str, Sequence[int]]:
        """For each of the other units, what each word adds to it."""
        words, tokens, lacking, lists = self.words, self.tokens, self.rules.lacking, self.rules.lists
        adds: dict[str, Sequence[int]] = {"W": [1] * len(words), "CHAR": [word_rules.characters(w.form) for w in words]}
        if "SYL" not in lacking:
            adds["SYL"] = [word_rules.syllables(word.form, self.rules.document.language) for word in words]
        if "LEX" not in lacking:
            lexical = adds["LEX"] = [any(word_rules.is_lexical(tokens[index]) for index in w.tokens) for w in words]
            distances = adds["DIST"] = word_rules.dependency_distances(words, tokens)
            adds["DEP"] = [distance > 0 for distance in distances]
            for unit in lists.keys() & {"ANC", "BNC"}:
                adds[unit] = [counts and is_rare(w, lists[unit]) for w, counts in zip(words, lexical, strict=True)]
        if "ZIPF" not in lacking:
            zipf = adds["ZIPF"] = [word_rules.zipf_hundredths(w.form, self.rules.document.language) for w in words]
            adds["KNOWN"] = [value > 0 for value in zipf]
            adds["UNKNOWN"] = [not value and w.form.isalpha() for w, value in zip(words, zipf, strict=True)]
            if "LEX" in adds:
                of_lexical = [value if counts else 0 for value, counts in zip(zipf, adds["LEX"], strict=True)]
                adds["LZIPF"], adds["LKNOWN"] = of_lexical, [value > 0 for value in of_lexical]
                adds["RARE"] = [0 < value < RARE_BELOW for value in of_lexical]
        for unit, listed in self.rules.counting.lists.own.items():
            adds[unit] = [is_listed(word, listed) for word in words]
        if self.heads:
            for unit, times in zip(("PRE", "POST"), modifiers(self.heads["NP"]), strict=True):
                adds[unit] = [times.get(word.tokens[-1], 0) for word in words]
        for unit, holds in (("NAWL", is_listed), ("NGSL", is_rare)):
            if unit in lists:
                adds[unit] = [holds(word, lists[unit]) for word in words]
        return adds
