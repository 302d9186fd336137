"""A publisher's copyright line, which exports append to an abstract. It says nothing of the subject."""

import regex

from engines.text.document import Span

YEAR = r"(?:19|20)\d\d"
OPENING = regex.compile(
    rf"(?:(?:Crown )?(?i:copyright):? ?)?(?:[©Ⓒⓒ]|\([Cc]\)(?= ?{YEAR}))"
    rf"|(?<=^|[.\n] ?)(?:(?:Crown )?Copyright:? {YEAR}\b|Published by Elsevier|This article is protected by copyright)"
    r"|(?i:all rights reserved|tous droits réservés|alle rechte vorbehalten|todos los derechos reservados)"
)
STOCK_SENTENCE = r"All [Rr]ights|Published|Licensee|This is an [Oo]pen|The [Aa]uthor"
# Some notices stand before the abstract. One ends at a sentence that is not of its stock; and after an initial or a
# year, only if that reads as prose.
END = regex.compile(
    rf"\n|(?<!\b(?:\p{{Lu}}|Co|{YEAR}))\. (?=\p{{Lu}})(?!{STOCK_SENTENCE})"
    rf"|\. (?=\p{{Lu}}\p{{Ll}}*(?: \p{{Ll}}+){{2}})(?!{STOCK_SENTENCE})"
)
LONGEST_NOTICE = 400
# Every opening has one of these, and they are far quicker to look for.
SIGNS = ("©", "ⓒ", "(c)", "copyright", "by elsevier", "rights reserved", "droits réservés", "vorbehalten", "reservados")


def notice_spans(text: str) -> list[Span]:
    spans, small = [], text.lower()
    for opening in OPENING.finditer(text) if any(sign in small for sign in SIGNS) else ():
        # A sign that follows a name, as in "Photo©", opens nothing.
        if not text[opening.start() - 1 : opening.start()].isalnum():
            end = END.search(text, opening.end(), opening.end() + LONGEST_NOTICE)
            spans.append((opening.start(), end.start() if end else opening.end() + LONGEST_NOTICE))
    return spans
