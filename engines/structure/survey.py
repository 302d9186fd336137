"""The paper's survey: how well each element of a paper carries its keywords."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from engines.cache import Cache, digest
from engines.keywords.outline.elements import ELEMENTS, Paper, Part
from engines.keywords.outline.places import RunFinder, Stems, distinct_keywords, stemmed_blocks
from engines.progress import Progress, tracked
from engines.structure.results import RATIOS, Share, Surveyed, SurveyRow
from engines.text.index import Corpus

NO_KEYWORDS = "keywords"


@dataclass(frozen=True)
class Coverage:
    """For each element that a paper has, the three ratios as a part and a whole. Empty if it has no keywords."""

    shares: dict[str, list[tuple[int, int]]]


def coverage_of(paper: Paper) -> Coverage:
    keywords = distinct_keywords(paper)
    if not keywords:
        return Coverage({})
    words, finder = {word for key in keywords for word in key}, RunFinder(keywords)
    found: dict[Part, set[Stems]] = defaultdict(set)
    running: dict[Part, list[str]] = defaultdict(list)
    for _, part, _, stems in stemmed_blocks(paper.document):
        found[part].update(key for key, _ in finder.find(stems))
        running[part] += stems
    shares = {}
    for name, element in ELEMENTS.items():
        if length := sum(len(running[part]) for part in element.parts):
            hits = [stem for part in element.parts for stem in running[part] if stem in words]
            covered = {key for part in element.parts for key in found[part]}
            shares[name] = [(len(covered), len(keywords)), (len(set(hits)), len(words)), (len(hits), length)]
    return Coverage(shares)


def survey(
    papers: Sequence[Paper], groups: Mapping[str, Sequence[int]], cache: Cache, progress: Progress
) -> list[SurveyRow]:
    """A row for each group of papers and each element: the means over the papers that have it and have keywords."""
    coverages = [_cached_coverage(paper, cache) for paper in tracked(papers, "Looking for the keywords", progress)]
    rows = []
    for group, members in groups.items():
        for element in ELEMENTS:
            entries = [_entry(papers[member], coverages[member], element) for member in members]
            counted = [entry for entry in entries if entry.shares]
            means = [fmean(e.shares[ratio].ratio for e in counted) if counted else None for ratio in range(len(RATIOS))]
            rows.append(SurveyRow(group, element, means, counted, [entry for entry in entries if not entry.shares]))
    return rows


def _entry(paper: Paper, coverage: Coverage, element: str) -> Surveyed:
    shares = [Share(*share) for share in coverage.shares.get(element, ())]
    lacks = "" if shares else ", ".join(ELEMENTS[element].parts) if coverage.shares else NO_KEYWORDS
    return Surveyed(paper.document.id, paper.document.title, shares, lacks)


def _cached_coverage(paper: Paper, cache: Cache) -> Coverage:
    if not paper.keywords:
        return Coverage({})
    key = digest(Corpus.of(cache, [paper.document.fingerprint()]).key, paper.keywords)
    return cache.load_or_make(Coverage, key, lambda: coverage_of(paper))
