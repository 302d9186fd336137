"""Passages with their citations, judgements and notes, and a paragraph that says how they were found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engines.concepts.concept import Answer, Hit
from engines.concepts.learning import INTERVAL
from engines.concepts.methods import METHODS
from engines.errors import LecternError
from workbench.operations.concepts.finding import Found
from workbench.operations.exporting import save_rows, saving

COLUMNS = ("citation", "text", "kind", "judgement", "note", "author", "title", "year", "section", "document", "passage")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|&~]|^[-+=]|(?<=\d)[.)](?=\s)", re.MULTILINE)


def export_passages(path: Path, found: Found, hits: Sequence[Hit]) -> None:
    """Writes the passages in the format that the path's suffix names."""
    writers = {".csv": _save_csv, ".md": _save_markdown, ".docx": _save_docx}
    if path.suffix.lower() not in writers:
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .docx, .md or .csv.")
    writers[path.suffix.lower()](path, found, hits)


def statement(found: Found, exported: int) -> str:
    """The method and settings, in words that can go into print."""
    return " ".join(_sentences(found, exported))


def _sentences(found: Found, exported: int) -> Iterator[str]:
    concept, scores, corpus = found.concept, found.scores, found.corpus
    answers = Counter(hit.judgement.answer for hit in found.hits_for(found.judgements) if hit.judgement)
    switched = [f"{'on' if is_on else 'off'} ({words})" for words, is_on in concept.topic_switches.items()]
    excluded = sum(a.excluded for sections in corpus.analysable.attributions.values() for a in sections.values())
    yield (
        f"Passages where the concept “{concept.name}” is present were sought with Lectern in "
        f"{len(corpus.passages):,} passages of {len(corpus.documents):,} documents."
    )
    if excluded:
        yield f"Sections excluded from the search: {excluded}."
    if concept.words:
        yield f"Its words: {_quoted(concept.words)}."
    if concept.excluded:
        yield f"Passages with {_quoted(concept.excluded)} were left out."
    if concept.definition:
        yield f"Its definition: “{concept.definition}”."
    if concept.examples:
        yield f"Example passages: {len(concept.examples)}."
    yield f"Method: {scores.provenance}. {METHODS[found.settings.method].description}"
    if switched:
        yield f"Topics switched by the reader: {'; '.join(switched)}."
    if answers:
        yield "The reader judged " + ", ".join(f"{answers[answer]} {answer}" for answer in Answer) + "."
    yield (
        f"Of the {len(found.hits):,} passages found, {sum(hit.explicit for hit in found.hits):,} hold a word of the "
        f"concept. This file lists {exported:,} passages."
    )
    if scores.unfound:
        yield (
            f"From the judgements, an estimated {scores.unfound.likeliest:,} more were not found "
            f"({INTERVAL:.0%} interval: {scores.unfound.low:,} to {scores.unfound.high:,})."
        )
    yield "No method finds every passage, and those that were not judged may have been found wrongly."


def _save_csv(path: Path, found: Found, hits: Sequence[Hit]) -> None:
    """The statement stands in the first row's `method` cell."""
    rows = [
        hit.passage._asdict()
        | {"citation": hit.passage.citation, "kind": _kind(hit), "note": hit.note, "passage": hit.passage.id}
        | {"judgement": str(hit.judgement) if hit.judgement else None, "method": None}
        for hit in hits
    ] or [dict.fromkeys(COLUMNS)]
    rows[0]["method"] = statement(found, len(hits))
    save_rows(path, (*COLUMNS, "method"), rows)


def _save_markdown(path: Path, found: Found, hits: Sequence[Hit]) -> None:
    blocks = [f"# {_escaped(found.concept.name)}", _escaped(statement(found, len(hits)))]
    for hit in hits:
        blocks += ["> " + _escaped(hit.passage.text).replace("\n", "  \n> "), _escaped(_credit(hit))]
        if hit.note:
            blocks.append(f"*Note:* {_escaped(hit.note)}")
    with saving(path) as partial:
        partial.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def _save_docx(path: Path, found: Found, hits: Sequence[Hit]) -> None:
    import docx

    document = docx.Document()
    document.core_properties.title, document.core_properties.author = found.concept.name[:255], ""
    document.core_properties.comments = ""
    document.add_heading(found.concept.name)
    document.add_paragraph(statement(found, len(hits)))
    quotation = document.styles["Quote"].style_id
    for hit in hits:
        # The style is set by id, since python-docx's search by name, once for each paragraph, takes seconds in all.
        document.add_paragraph(_for_xml(hit.passage.text))._p.style = quotation
        document.add_paragraph(_for_xml(f"{_credit(hit)}\nNote: {hit.note}" if hit.note else _credit(hit)))
    with saving(path) as partial:
        document.save(str(partial))


def _kind(hit: Hit) -> str:
    return "explicit" if hit.explicit else "implicit"


def _credit(hit: Hit) -> str:
    return f"— {hit.passage.citation} [{_kind(hit)}; {f'judged {hit.judgement}' if hit.judgement else 'not judged'}]"


def _quoted(phrases: Iterable[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)


def _escaped(text: str) -> str:
    return MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def _for_xml(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "", text)
