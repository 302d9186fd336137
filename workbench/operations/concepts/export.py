"""Passages with their citations, judgements and notes, and a paragraph that says how they were found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engines.citations.quotation import Cited
from engines.citations.styles import DEFAULT_STYLE, cite
from engines.concepts.concept import Answer, Hit
from engines.concepts.learning import INTERVAL
from engines.concepts.methods import METHODS
from workbench.operations.concepts.finding import Found
from workbench.operations.exporting import save_rows
from workbench.operations.notes.export import Section, save_sections

COLUMNS: tuple[str, ...] = (
    "citation",
    "text",
    "kind",
    "judgement",
    "note",
    "author",
    "title",
    "year",
    "section",
    "document",
    "passage",
)
COLUMNS += ("method", "place", "sentence")


def export_passages(path: Path, found: Found, hits: Sequence[Hit], style: str = DEFAULT_STYLE) -> None:
    """Writes the passages in the format that the path's suffix names."""
    if path.suffix.lower() == ".csv":
        _save_csv(path, found, hits, style)
        return
    section = Section("", [(_cited(found, hit), _remark(found, hit)) for hit in hits])
    save_sections(path, found.concept.name, statement(found, len(hits)), [section], style)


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
        f"Of the {len(found.hits):,} clear passages, {sum(hit.explicit for hit in found.hits):,} hold a word of the "
        f"concept. This file lists {exported:,} passages."
    )
    if scores.unfound:
        yield (
            f"From the judgements, an estimated {scores.unfound.likeliest:,} more were not found "
            f"({INTERVAL:.0%} interval: {scores.unfound.low:,} to {scores.unfound.high:,})."
        )
    yield "No method finds every passage, and those that were not judged may have been found wrongly."


def _save_csv(path: Path, found: Found, hits: Sequence[Hit], style: str) -> None:
    """The statement stands in the first row's `method` cell."""
    rows: list[dict[str, object]] = []
    for hit in hits:
        passage, (_, work, place) = hit.passage, _cited(found, hit)
        sentence = passage.text[slice(*found.key_sentence(found.corpus.places[passage.id]).span)]
        rows.append(
            passage._asdict()
            | {"citation": cite(style, work, place).text, "kind": _kind(found, hit), "note": hit.note}
            | {"judgement": str(hit.judgement) if hit.judgement else None, "method": None, "passage": passage.id}
            | {"place": str(place), "sentence": sentence}
        )
    rows = rows or [dict.fromkeys(COLUMNS)]
    rows[0]["method"] = statement(found, len(hits))
    save_rows(path, COLUMNS, rows)


def _cited(found: Found, hit: Hit) -> Cited:
    return found.corpus.sources[hit.passage.document].quote(hit.passage.span)


def _kind(found: Found, hit: Hit) -> str:
    """ "Implicit" is only for a passage that the search itself found without the words."""
    if hit.explicit:
        return "explicit"
    if found.scores.found[found.corpus.places[hit.passage.id]]:
        return "implicit"
    return "added by the reader" if hit.present else "not found"


def _remark(found: Found, hit: Hit) -> str:
    judged = f"judged {hit.judgement}" if hit.judgement else "not judged"
    described = "; ".join(filter(None, (_kind(found, hit), "possible" if hit.possible else "", judged)))
    return f"[{described}]\nNote: {hit.note}" if hit.note else f"[{described}]"


def _quoted(phrases: Iterable[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)
