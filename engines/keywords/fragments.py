"""Phrases that no editor would take: a name with its verb, "et al", and what stands only in a byline or a credit."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from engines.keywords.copyright import notice_spans
from engines.keywords.suggestions import Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.keywords.terms import Role, guessed_role
from engines.text.document import Document, Kind, Span, as_texts

CITATION = regex.compile(r"(?:^|\s)(?:(?i:et al|et alii|ibid|op\.? cit|и др)\b|et$)|^al(?:\.|$|\s\p{Ll})")
REPORTING = frozenset(
    "said says told tells added adds asked asks explained explains wrote writes noted argued argues announced "
    "warned warns replied insisted admitted stated sagte sagt erklärte erklärt betonte meinte dijo afirmó explicó "
    "dit déclaré explique disse sanoi sanoo kertoi kertoo ütles sõnul teica rekao rekla".split()
)
NAME = r"\p{Lu}[\p{L}\p{M}.'’-]*(?: (?:\p{Lu}[\p{L}\p{M}.'’-]*|van|von|de|der|del|da|bin)){1,4}"
# "By Design We Mean…" is a sentence, and so a byline ends with its names, or goes on after a comma or a bar.
BYLINE = regex.compile(
    rf"(?:(?:(?i:written|posted|story|words) )?(?:[Bb]y|BY|Von|Par|Por|Door|Av):? {NAME}"
    rf"(?:(?:, | & | and | und | et | y ){NAME})*(?:(?:,| [|•·–—-]| on| in) .{{0,60}}(?<![a-z]\.))?"
    r"|\(?(?i:(?:additional )?reporting by|editing by|photo(?:graph)?s? by"
    r"|(?:authors?|photo(?:graph)?s?|image|credit|foto|autor|tekst|teksti|kuva|автор|фото|текст):) .{1,160})"
)
LONGEST_BYLINE = 200


def without_fragments(ranking: Iterable[Suggestion], document: Document, tagset: Tagset) -> Iterator[Suggestion]:
    """A tag of the house is never a fragment, whatever its words."""
    credits = [*notice_spans(document.text), *_bylines(document)]
    for suggestion in ranking:
        inside = (any(start <= place < end for start, end in credits) for place, _ in suggestion.spans)
        if suggestion.spans and all(inside) and not suggestion.similar:
            continue
        if tagset.find(suggestion.phrase) or not _is_fragment(suggestion, document):
            yield suggestion


def _is_fragment(suggestion: Suggestion, document: Document) -> bool:
    # As the text has it, since the suggestion may have lost its capitals.
    written = document.text[slice(*suggestion.spans[0])] if suggestion.spans else suggestion.phrase
    words = written.split()
    if CITATION.search(written):
        return True
    if len(words) < 2:
        return written.lower() in REPORTING
    if words[0].lower() in REPORTING and words[1][0].isupper():
        return words[0].islower() or words[0].lower() in ("said", "says")
    if any(word in REPORTING and before[0].isupper() for before, word in pairwise(words)):
        return True
    last = words[-1]
    is_after_name = words[-2].istitle() and last.isalpha() and last.islower()
    return is_after_name and guessed_role(last, document.language, False) == Role.OTHER


def _bylines(document: Document) -> Iterator[Span]:
    authors = {name.casefold() for name in as_texts(document.metadata.get("author", []))}
    for block in document.blocks:
        start = block.start
        for line in document.text_of(block).split("\n") if block.kind != Kind.TITLE else ():
            if len(line) <= LONGEST_BYLINE and (line.casefold() in authors or BYLINE.fullmatch(line)):
                yield start, start + len(line)
            start += len(line) + 1
