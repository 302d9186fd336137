"""A pasted or typed article as a document."""

import textwrap

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.prose import prose_pieces
from engines.text.document import Document, Kind, Piece, assemble, normalise, one_line
from engines.text.languages import detect_languages

SOURCE = "typed or pasted"
LONGEST_HEADLINE, LONGEST_STAND_IN = 200, 60
LONGEST_ARTICLE = 1_000_000
SHORTEST_TO_DETECT = 60


def compose(id_: str, typed: str, usual_language: str, progress: Progress = silent) -> Document:
    """The first line is the headline, unless it ends like a sentence or runs on into the next."""
    typed = normalise(typed).strip()
    if len(typed) > LONGEST_ARTICLE:
        raise LecternError("This is over a million characters long. Save it as a file, and import that.")
    first, _, rest = typed.partition("\n")
    first = one_line(first)
    runs_on = rest[:1].islower() or (first.endswith((".", ",", ";")) and not first.endswith(".."))
    title = first if len(first) <= LONGEST_HEADLINE and not runs_on and prose_pieces(rest) else ""
    text, blocks = assemble([Piece(Kind.TITLE, title), *prose_pieces(rest if title else typed)])
    if not text:
        raise LecternError("The article has no words yet. Paste or type its text.")
    language = detect_languages([text])[0] if len(text) >= SHORTEST_TO_DETECT else usual_language
    stand_in = textwrap.shorten(text[: 2 * LONGEST_STAND_IN], LONGEST_STAND_IN, placeholder="…")
    return Document(id_, title or stand_in, language, text, blocks, source=SOURCE)
