"""The check of a paper's keywords, worded for its author, and short enough for one page."""

from collections.abc import Mapping, Sequence
from textwrap import shorten

from engines.keywords.outline.elements import KeywordPlaces, Paper, Part
from engines.structure.results import MissingKeyword, PaperCheck, Report, ReportLine

MOST_LINES = 12  # for the paper's keywords
LONGEST_LINE = 240
PLACES = {Part.TITLE: "the title", Part.ABSTRACT: "the abstract", Part.HEADINGS: "a heading"}


def author_report(paper: Paper, journal: str, check: PaperCheck, missing: Sequence[MissingKeyword]) -> Report:
    """`paper` has the keywords as they now are. What differs from those that it came with is the editor's change."""
    document = paper.document
    sections = {
        "The journal's rules": [
            ReportLine(ruling.rule, f"Not met: {ruling.fault}." if ruling.fault else "Met.", bool(ruling.fault))
            for ruling in check.rulings
        ],
        "Your keywords": _keyword_lines(check),
        "Changed by the editor": _changes(document.keywords, paper.keywords),
        "You might consider": [ReportLine(found.phrase, _where(found.counts)) for found in missing],
    }
    return Report(
        " · ".join(filter(None, (journal, "Keyword check"))),
        _short(document.title),
        _short(document.author),
        _verdict(check),
        {heading: lines for heading, lines in sections.items() if lines},
    )


def _verdict(check: PaperCheck) -> str:
    if not check.keywords:
        return "The paper has no keywords yet. Please supply some."
    if any(ruling.fault for ruling in check.rulings):
        return "Please revise your keywords, as they do not yet follow the journal's rules."
    opening = "Your keywords follow the journal's rules." if check.rulings else "We have checked your keywords."
    return f"{opening} {'Please see the remarks below.' if any(check.remarks.values()) else 'They need no change.'}"


def _keyword_lines(check: PaperCheck) -> list[ReportLine]:
    """In the author's order. Of too many for the page, those that need a change come first."""

    def line(found: KeywordPlaces) -> ReportLine:
        remarks, counts = check.remarks[found.keyword], {part: len(spans) for part, spans in found.places.items()}
        said = " ".join(remark.advice for remark in remarks) or f"Fine. {_where(counts)}"
        return ReportLine(found.keyword, said, any(remark.breaks_rule for remark in remarks))

    lines = [line(found) for found in check.keywords]
    if len(lines) <= MOST_LINES:
        return lines
    lines.sort(key=lambda line: (not line.is_fault, not check.remarks[line.subject]))
    rest = lines[MOST_LINES - 1 :]
    return [*lines[: MOST_LINES - 1], ReportLine(f"{len(rest)} more", _short("; ".join(line.subject for line in rest)))]


def _changes(given: Sequence[str], present: Sequence[str]) -> list[ReportLine]:
    """Keywords that were entered for a paper which came with none are the author's own."""

    def lacking(keywords: Sequence[str], among: Sequence[str]) -> str:
        return "; ".join(keyword for keyword in keywords if keyword.casefold() not in map(str.casefold, among))

    changes = {"Taken out": lacking(given, present), "Added": lacking(present, given) if given else ""}
    return [ReportLine(what, _short(keywords)) for what, keywords in changes.items() if keywords]


def _where(counts: Mapping[Part, int]) -> str:
    if not (total := sum(counts.values())):
        return "It is in the journal's vocabulary."
    times = "once" if total == 1 else "twice" if total == 2 else f"{total:,} times"
    *others, last = [words for part, words in PLACES.items() if counts.get(part)] or [""]
    places = f"{', '.join(others)} and {last}" if others else last
    if not places:
        return f"Used {times}."
    return f"Used {times}, {'including ' if counts.get(Part.BODY) else ''}in {places}."


def _short(text: str) -> str:
    return shorten(text, LONGEST_LINE, placeholder=" …") if " " in text[:LONGEST_LINE] else text[:LONGEST_LINE]
