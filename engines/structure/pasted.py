"""A paper's keywords as an editor types them, or pastes them from a manuscript or a submission form."""

import regex

from engines.keywords.tagsets.tagset import Tagset
from engines.keywords.tagsets.typed import typed_tags
from engines.readers.imprint import KEYWORDS_LABEL
from engines.text.document import normalise, one_line

# Where one of these parts the keywords, a comma belongs to its keyword, as in "Diabetes Mellitus, Type 2". A dot
# between two letters is Catalan's.
SEPARATOR = regex.compile(r"[;；|•∙⋅]|(?<!\S)[·–—/](?!\S)|(?<!l)·|·(?!l)")
BARE_LABEL = regex.compile(r"Keywords\s+(?=[^·]+·)")  # as Springer prints it
COMMA = regex.compile(r"[,，、]")
LIST_MARK = regex.compile(r"^\s*(?:[-*•–]|\d{1,2}[.)])\s+")
# Not the last dot of "U.S."
FULL_STOP = regex.compile(r"(?<!\b\p{L}\.\p{L})[.。．]$")
BROKEN_WORD = regex.compile(r"(?<=\p{L}-)\n")
QUOTED = regex.compile(r'["“„]([^"“”]+)["”“]')


def pasted_keywords(pasted: str, vocabulary: Tagset) -> list[str]:
    """Without a label such as "Keywords:". A line ends a keyword, unless the list is running text that was wrapped."""
    text = normalise(pasted.replace("\t", "\n")).strip()
    if label := KEYWORDS_LABEL.match(text.partition("\n")[0]) or BARE_LABEL.match(text):
        text = text[label.end() :]
    lines = [line for line in BROKEN_WORD.sub("", FULL_STOP.sub("", text)).split("\n") if line.strip()]
    if _is_one_to_a_line(lines):
        pieces = [LIST_MARK.sub("", line).rstrip(",; ") for line in lines]
    elif SEPARATOR.search(running := " ".join(lines)):
        pieces = SEPARATOR.split(running)
    else:
        pieces = typed_tags(running, vocabulary)
    keywords: dict[str, str] = {}
    for piece in filter(None, map(one_line, pieces)):
        keyword = quoted[1] if (quoted := QUOTED.fullmatch(piece)) else piece
        keywords.setdefault(keyword.casefold(), keyword)
    return list(keywords.values())


def _is_one_to_a_line(lines: list[str]) -> bool:
    """A list may have an inverted term or two. Running text has about as many commas as lines, or more."""
    inner = " ".join(LIST_MARK.sub("", line).rstrip(",; ") for line in lines)
    is_marked = all(map(LIST_MARK.match, lines))
    return len(lines) > 1 and (is_marked or not (SEPARATOR.search(inner) or 2 * len(COMMA.findall(inner)) > len(lines)))
