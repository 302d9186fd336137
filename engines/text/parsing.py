"""Tokens and sentences for any language; with a spaCy pipeline, also tags and a dependency parse."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engines.cache import Cache, digest, versions
from engines.imports import import_without
from engines.progress import Progress, silent
from engines.text import japanese, japanese_tags
from engines.text.document import Block, Document, Span, batches
from engines.text.models import cache_name
from engines.text.pipelines import NEEDING_PYMORPHY, load_pipeline, one_thread
from engines.text.sentences import is_unpunctuated, sentence_starts
from engines.text.speech import Spoken, utterance_starts
from engines.text.tokens import as_usually_typed, tokenize
from engines.text.words import lemma

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# A document is parsed and cached in parts of about this size: a book fits in memory, and a cancel loses one part.
PART_CHARACTERS = 30_000
# Text with no sentence breaks at all would otherwise reach the parser in one piece.
LONGEST_SENTENCE = 1_000
# Raise this when a change to the sentence rules or the parser's input alters a parse.
RULES_REVISION = 4

# A reader's corrections: by a block's index and then a token's offset in it, whether a sentence starts there.
Breaks = Mapping[int, Mapping[int, bool]]


class Token(NamedTuple):
    """Offsets count from the start of the block. Without a pipeline, the fields after `lemma` are empty."""

    start: int
    end: int
    lemma: str
    pos: str = ""
    tag: str = ""
    dep: str = ""
    head: int = 0  # index within the sentence; the root is its own head
    features: str = ""  # as in Universal Dependencies. The English pipeline's tags say the same, so it gives none


class Sentence(NamedTuple):
    block: Block
    tokens: list[Token]


@dataclass(frozen=True)
class ParsedBlocks:
    """For each block its sentences, and for each sentence its tokens."""

    blocks: list[list[list[Token]]]


class Part(NamedTuple):
    key: str
    blocks: Sequence[Block]
    first: int  # the index of its first block


def parse(
    document: Document,
    pipeline: Path | None,
    cache: Cache,
    progress: Progress = silent,
    breaks: Breaks | None = None,
    within: Span | None = None,
) -> Iterator[Sentence]:
    """Every sentence in order, those of the title and headings too. A parse that came with the text is kept.

    `within` keeps to the blocks that this span touches.
    """
    start, end = within or (0, len(document.text))
    if has_given_trees(document):
        for block, given in zip(document.blocks, document.given_parse, strict=True):
            if start <= block.end and block.start <= end:
                yield from (Sentence(block, [Token(*token) for token in tokens]) for tokens in given)
    for part in parts_of(document, pipeline):
        if part.blocks[-1].end < start or end < part.blocks[0].start:
            continue
        progress("Analysing sentences", part.blocks[0].start, len(document.text))
        parsed = cache.load_or_make(ParsedBlocks, part.key, partial(_parse_part, document, part, pipeline))
        for index, (block, sentences) in enumerate(zip(part.blocks, parsed.blocks, strict=True), part.first):
            if block.end < start or end < block.start:
                continue
            if breaks and index in breaks and not document.given_parse:
                # Only this block is parsed again.
                starts = _corrected_starts(document.text_of(block), sentences, breaks[index])
                key = digest(part.key, index - part.first, starts)
                corrected = partial(_parse_corrected, document, block, starts, pipeline)
                (sentences,) = cache.load_or_make(ParsedBlocks, key, corrected).blocks
            for tokens in sentences:
                yield Sentence(block, [Token(*token) for token in tokens])


def sentence_offsets(text: str, language: str, sentence_per_line: bool) -> list[int]:
    """Where the sentences of a block begin, by the rules alone. Not for Japanese."""
    spans = [(start, start + len(form)) for start, form, _ in tokenize(text, language, _blank(language).tokenizer)]
    return [spans[place][0] for place in sentence_starts(text, spans, sentence_per_line, language)]


def has_given_trees(document: Document) -> bool:
    """A text may also come with sentences and tokens alone, which the pipeline then parses."""
    return any(token.dep for block in document.given_parse for tokens in block for token in tokens)


def unparsed_parts(document: Document, pipeline: Path | None, cache: Cache) -> list[Document]:
    """The parts that the cache lacks, each as a document of its own that has the same cache key."""
    missing = [part for part in parts_of(document, pipeline) if not cache.holds(ParsedBlocks, part.key)]
    return [excerpt(document, slice(part.first, part.first + len(part.blocks))) for part in missing]


def excerpt(document: Document, run: slice) -> Document:
    """A run of blocks, with offsets from its own start."""
    start, end = document.blocks[run][0].start, document.blocks[run][-1].end
    blocks = tuple(block._replace(start=block.start - start, end=block.end - start) for block in document.blocks[run])
    return replace(document, text=document.text[start:end], blocks=blocks, given_parse=document.given_parse[run])


def parse_seconds(characters: int, pipeline: Path | None) -> float:
    """Estimates the seconds that parsing takes on one core."""
    return characters / (30_000 if pipeline else 300_000)


def parse_ahead(work: Sequence[tuple[Document, Path | None]], cache: Cache, progress: Progress) -> None:
    """Fill the cache, so that later steps on these documents are quick."""
    total, done = sum(len(document.text) for document, _ in work), 0
    for document, pipeline in work:
        for part in parts_of(document, pipeline):
            if not cache.holds(ParsedBlocks, part.key):
                progress("Analysing sentences", done + part.blocks[0].start, total)
                cache.save(part.key, _parse_part(document, part, pipeline))
        done += len(document.text)


def parse_settings(document: Document, pipeline: Path | None) -> tuple[object, ...]:
    """What a parse depends on besides the text."""
    libraries = versions("spacy", "simplemma")
    return document.language, document.sentence_per_line, pipeline and cache_name(pipeline), libraries, RULES_REVISION


def part_runs(document: Document) -> list[slice]:
    """The blocks of each part."""
    return list(batches([block.end - block.start for block in document.blocks], PART_CHARACTERS))


def parts_of(document: Document, pipeline: Path | None) -> Iterator[Part]:
    if has_given_trees(document):
        return
    settings = parse_settings(document, pipeline)
    for run in part_runs(document):
        blocks = document.blocks[run]
        texts = [document.text_of(block) for block in blocks]
        yield Part(digest(settings, texts, document.given_parse[run]), blocks, run.start)


def _parse_part(document: Document, part: Part, pipeline: Path | None) -> ParsedBlocks:
    texts = [document.text_of(block) for block in part.blocks]
    if document.given_parse:
        split = [
            [[Token(t.start, t.end, t.lemma or text[t.start : t.end].lower()) for t in tokens] for tokens in given]
            for text, given in zip(texts, document.given_parse[part.first :], strict=False)
        ]
    else:
        split = []
        for text in texts:
            tokens = _tokens(text, document.language, pipeline)
            spans = [(token.start, token.end) for token in tokens]
            if document.language == japanese.JAPANESE:
                starts = japanese.sentence_starts(text, spans, document.sentence_per_line)
            else:
                starts = sentence_starts(text, spans, document.sentence_per_line, document.language)
            split.append(_cut(tokens, list(starts)))
    is_bound = document.sentence_per_line or bool(document.given_parse)
    return ParsedBlocks(_annotate(texts, split, pipeline, is_bound) if pipeline else split)


def _corrected_starts(text: str, sentences: Sequence[Sequence[Token]], corrections: Mapping[int, bool]) -> list[int]:
    """A correction anywhere within a token applies to that token. Of two, the later one wins.

    One that stands on an emoji or a citation mark, which are no tokens, applies to the next token.
    """
    offsets = [token[0] for tokens in sentences for token in tokens]
    ends = [token[1] for tokens in sentences for token in tokens]
    wanted = {tokens[0][0]: True for tokens in sentences}
    for offset, is_start in corrections.items():
        place = bisect_right(offsets, offset) - 1 if text[offset : offset + 1].isspace() else bisect_right(ends, offset)
        if 0 <= place < len(offsets):
            wanted[offsets[place]] = is_start
    return sorted(offset for offset, is_start in wanted.items() if is_start)


def _parse_corrected(document: Document, block: Block, starts: Sequence[int], pipeline: Path | None) -> ParsedBlocks:
    text, wanted = document.text_of(block), set(starts)
    tokens = _tokens(text, document.language, pipeline)
    split = [_cut(tokens, [index for index, token in enumerate(tokens) if index == 0 or token.start in wanted])]
    return ParsedBlocks(_annotate([text], split, pipeline, is_bound=True) if pipeline else split)


def _tokens(text: str, language: str, pipeline: Path | None) -> list[Token]:
    """Until a pipeline finds the lemma, that field holds the normal form that it reads, such as "not" for "n't"."""
    if language == japanese.JAPANESE:
        return [Token(*morpheme) for morpheme in japanese_tags.morphemes(text)]
    nlp = load_pipeline(pipeline) if pipeline else _blank(language)
    return [
        Token(start, start + len(form), norm if pipeline else lemma(form, language))
        for start, form, norm in tokenize(text, language, nlp.tokenizer)
    ]


def _cut(tokens: list[Token], starts: Sequence[int]) -> list[list[Token]]:
    return [
        tokens[start : min(start + LONGEST_SENTENCE, end)]
        for first, end in pairwise([*starts, len(tokens)])
        for start in range(first, end, LONGEST_SENTENCE)
    ]


def _annotate(
    texts: Sequence[str], split: Sequence[list[list[Token]]], pipeline: Path, is_bound: bool
) -> list[list[list[Token]]]:
    nlp = load_pipeline(pipeline)
    with one_thread():
        if not is_bound:
            split = [
                [part for tokens in sentences for part in _part_speech(nlp, text, tokens)]
                for text, sentences in zip(texts, split, strict=True)
            ]
        unparsed = (as_doc(nlp, text, tokens) for text, block in zip(texts, split, strict=True) for tokens in block)
        docs = nlp.pipe(unparsed, batch_size=128)
        return [[_annotated(tokens, next(docs)) for tokens in sentences] for sentences in split]


def _part_speech(nlp: "Language", text: str, tokens: list[Token]) -> list[list[Token]]:
    """Lets the parser split unpunctuated speech, the one case where it finds sentence ends better than the rules."""
    if not is_unpunctuated([text[token.start : token.end] for token in tokens]):
        return [tokens]
    starts = []
    for sentence in nlp(as_doc(nlp, text, tokens, may_break=True)).sents:
        words = [Spoken(word.lower_, word.lemma_, word.tag_, word.dep_, word.head.dep_) for word in sentence]
        starts += [sentence.start + index for index in (0, *(utterance_starts(words) if nlp.lang == "en" else ()))]
    return _cut(tokens, starts)


def as_doc(nlp: "Language", text: str, tokens: Sequence[Token], may_break: bool = False) -> "Doc":
    from spacy.tokens import Doc

    forms = as_usually_typed([text[token.start : token.end] for token in tokens], nlp.lang or "")
    doc = Doc(
        nlp.vocab,
        words=forms,
        spaces=[text[token.end : token.end + 1].isspace() for token in tokens],
        sent_starts=None if may_break else [index == 0 for index in range(len(tokens))],
    )
    for word, token in zip(doc, tokens, strict=True):
        word.norm_ = token.lemma
    return doc


def _annotated(tokens: Sequence[Token], doc: "Doc") -> list[Token]:
    language = doc.lang_
    return [
        Token(
            token.start,
            token.end,
            lemma(word.text, language) if language in NEEDING_PYMORPHY else word.lemma_ or token.lemma,
            word.pos_,
            word.tag_ or token.tag,
            word.dep_,
            word.head.i,
            "" if language == "en" else str(word.morph),
        )
        for token, word in zip(tokens, doc, strict=True)
    ]


@cache
def _blank(language: str) -> "Language":
    import_without("thinc", "torch")
    import spacy

    try:
        return spacy.blank(language)
    except ImportError:  # spaCy lacks the language, or needs a further library for it
        return spacy.blank("xx")
