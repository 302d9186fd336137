"""The methods and results of a test, written out for a paper. The paragraphs are HTML with no tag but <i>."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape, unescape

import numpy as np

from engines.cache import versions
from engines.contours.languages import how_checked
from engines.contours.measures import measure_named
from engines.contours.totals import total_name
from engines.contours.unit_names import OWN_LIST, SYNTACTIC_UNITS
from engines.contours.units import FRAGMENT, FREQUENCY_UNITS, Rules
from engines.contours.word_lists import WORD_LISTS
from engines.statistics.clusters import PERMUTATIONS
from engines.statistics.differences import RESAMPLES
from engines.text.languages import language_name
from engines.text.models import PIPELINES, revision_of
from workbench.operations.contours import results, spot_check
from workbench.operations.contours.counting_rules import loaded_lists, rules_for
from workbench.operations.contours.references import REFERENCES, SOURCES
from workbench.operations.contours.testing import ALONG, KRUSKAL, TREND, WELCH, Result, Tested
from workbench.operations.contours.whole_texts import FEWEST_WORDS, TextTable
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.library.editing import removed
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import TEXT

# Where a formula in the units' own names would say less.
DEFINITIONS = {
    "NDW": "different lemmas",
    "TTR": "different lemmas / words",
    "RTTR": "different lemmas / √words",
    "CTTR": "different lemmas / √(2 × words)",
    "CNDW": "the mean number of different lemmas in every run of 50 words",
    "MATTR": "the mean type-token ratio of lemmas in every run of {span} words",
    "HDD": "the expected type-token ratio of lemmas in a random draw of 42 words",
    "MTLD": "the mean length of the stretches in which the type-token ratio of lemmas falls to .72, in both directions",
    "MDD": "the mean number of words from a word to its head",
    "FREQ": "the mean Zipf frequency of the words that wordfreq lists",
    "FREQ_LEX": "the mean Zipf frequency of the lexical words that wordfreq lists",
    "LS_FREQ": "lexical words under Zipf 4 / lexical words that wordfreq lists",
    "OFF_FREQ": "words that wordfreq does not list / words",
}


@dataclass(frozen=True)
class WriteUp:
    methods: str
    results: str
    caption: str
    references: Sequence[str]

    def sections(self) -> dict[str, Sequence[str]]:
        return {
            "Methods": [self.methods],
            "Results": [self.results],
            "Figure caption": [self.caption],
            "References": self.references,
        }

    def html(self, results_first: bool = False) -> str:
        """Each section opens with its name, in bold."""
        sections = sorted(self.sections().items(), key=lambda section: results_first and section[0] != "Results")
        return "".join(f"<p><b>{heading}.</b> {'</p><p>'.join(texts)}</p>" for heading, texts in sections)

    def plain(self) -> str:
        marked = "\n\n".join("\n".join(texts) for texts in self.sections().values())
        return unescape(marked.replace("<i>", "").replace("</i>", ""))


def write_up(project: Project, tested: Tested, work: Work) -> WriteUp:
    rules = rules_for(project, load_documents(project, [text.id for text in tested.table.texts]))
    names = list(dict.fromkeys(result.measure for result in tested.results)) or list(tested.design.measures)
    units = {unit for name in names for unit in measure_named(name).units}
    said = [
        *_texts(tested),
        *_exclusions(project, tested),
        *_analysis(rules, units),
        *_corrections(project, tested.table, rules),
        *_own_check(project, tested, units, work),
        *_measures(project, tested, names, units, rules[0].counting.span),
        *_undefined(tested),
    ]
    methods = " ".join([*(escape(sentence, quote=False) for sentence in said), _test(tested, len(names))])
    found = [_result(tested, result) for result in tested.results]
    found += [escape(caution, quote=False) for caution in _limits(tested)]
    cited = [entry for citation, entry in REFERENCES.items() if citation in unescape(methods)]
    available = tested.table.available
    caption = _caption(tested, [name for name in tested.design.measures if name in available] or names)
    return WriteUp(methods, " ".join(found), escape(caption, quote=False), cited)


def counting_methods(project: Project, table: TextTable) -> list[str]:
    """The sentences that say how these texts were counted, as plain text."""
    rules = rules_for(project, load_documents(project, [text.id for text in table.texts]))
    units = {unit for name in table.available for unit in measure_named(name).units}
    return [*_analysis(rules, units), *_corrections(project, table, rules)]


def definition(name: str, span: int) -> str:
    measure = measure_named(name)
    return DEFINITIONS.get(name, "").format(span=span) or measure.formula({u: total_name(u) for u in measure.units})


def _texts(tested: Tested) -> Iterator[str]:
    table, design = tested.table, tested.design
    languages = _and(sorted({language_name(text.language) for text in table.texts}))
    lengths = f"median {np.median(table.words):,.0f}, range {table.words.min():,}–{table.words.max():,}"
    yield f"We analysed {len(table.texts):,} texts in {languages} ({table.words.sum():,} words; per text: {lengths})."
    if tested.learners:
        times, texts = tested.groups.names, np.bincount(tested.learners.of_text)
        each = f"{texts.min()}–{texts.max()}" if np.ptp(texts) else texts[0]
        yield (
            f"They were written by {_many(len(tested.learners.names), 'learner')} ({each} per learner), with "
            f"{design.by} ranging from {times[0]} to {times[-1]}."
        )
    for field, factor in ((None if tested.learners else design.by, tested.groups), (design.within, tested.strata)):
        if field:
            sizes = zip(factor.names, np.bincount(factor.of_text), strict=True)
            yield f"By {field}, they were {_and([f'{name} (n = {size:,})' for name, size in sizes])}."
    if table.brief:
        yield f"Of these, {table.brief:,} had fewer than {FEWEST_WORDS} words."


def _exclusions(project: Project, tested: Tested) -> Iterator[str]:
    """Also of the texts that the filter hides and those that were removed, which the test never saw."""
    reasons, selection = Counter(entry.reason for entry in tested.left_out), tested.design.selection
    unselected = len(list_documents(project)) - len(tested.table.texts) - len(tested.left_out)
    reasons[f"outside the selection “{selection}”" if selection else "outside the selection"] = unselected
    reasons["removed from the corpus"] = len(removed(project))
    causes = [f"{_many(number, 'further text')} ({reason})" for reason, number in reasons.items() if number > 0]
    yield f"We excluded {_and(causes)}." if causes else "No text was excluded."


def _analysis(rules: Sequence[Rules], units: set[str]) -> Iterator[str]:
    version = versions("lectern-workbench", "spacy")
    yield f"The texts were split into sentences and measured with Lectern {version['lectern-workbench']}."
    parsed = {each.document.language: each.pipeline for each in rules if each.pipeline and not each.is_universal}
    if models := [f"{PIPELINES[code].name} {revision_of(folder)}" for code, folder in sorted(parsed.items())]:
        yield f"Tags, lemmas and parses came from spaCy {version['spacy']} (Honnibal et al., 2020) with {_and(models)}."
    if given := sum(each.is_universal for each in rules):
        yield f"The parses that came with {_many(given, 'text')} were used as given."
    if units & set(SYNTACTIC_UNITS):
        yield "Clauses, T-units and phrases follow the patterns of L2SCA (Lu, 2010), applied to the dependency parse."
        yield from (how_checked(language, units) for language in sorted(parsed))
    kinds = ["fragments without a verb" if kind == FRAGMENT else f"{kind}s" for kind in rules[0].counting.left_out]
    yield f"{_and(['Titles', 'headings', *kinds])} were not counted."
    if units & set(SYNTACTIC_UNITS) and FRAGMENT not in rules[0].counting.left_out:
        yield "Fragments without a verb, such as greetings, were counted as sentences."


def _corrections(project: Project, table: TextTable, rules: Sequence[Rules]) -> Iterator[str]:
    ids = {text.id for text in table.texts}
    with project.reading() as db:
        edited = sum(decision.subject in ids for decision in decisions.standing(db, TEXT))
    done = {
        "corrected {}": (int(table.corrected.sum()), "count"),
        "changed {}": (sum(len(own) for each in rules for own in each.counting.breaks.values()), "sentence break"),
        "left out {}": (int(table.sentences_left_out.sum()), "sentence"),
        "edited or updated {}": (edited, "text"),
    }
    made = [verb.format(_many(number, noun)) for verb, (number, noun) in done.items() if number]
    yield f"On inspection, we {_and(made)}." if made else "No count was corrected."


def _own_check(project: Project, tested: Tested, units: set[str], work: Work) -> Iterator[str]:
    if not units & set(SYNTACTIC_UNITS) or not spot_check.has_begun(project):
        return
    check = spot_check.spot_check(project, tested.table.texts, work)
    figures = [
        f"{found.exact:.0%} of sentences for {total_name(unit)}"
        for unit, found in check.agreement().items()
        if unit in units
    ]
    if figures:
        checked = _many(len(check.checked), "randomly drawn sentence")
        yield f"In our own check of {checked}, the automatic count was right in {_and(figures)}."


def _measures(project: Project, tested: Tested, names: Sequence[str], units: set[str], span: int) -> Iterator[str]:
    sources = [SOURCES.get(measure_named(name).number) for name in names]
    shared = sources[0] if len(names) > 1 and len(set(sources)) == 1 else None
    described = [_described(name, span, None if shared else own) for name, own in zip(names, sources, strict=True)]
    subject = (
        "The measure was" if len(names) == 1 else f"The measures ({shared}) were" if shared else "The measures were"
    )
    yield f"{subject} {_and(described)}."
    if units & set(FREQUENCY_UNITS):
        yield f"Frequencies came from wordfreq {versions('wordfreq')['wordfreq']} (Speer, 2022)."
    for key, (file, entries) in loaded_lists(project).items():
        if (WORD_LISTS[key].unit if key in WORD_LISTS else OWN_LIST + key) in units:
            yield f"The list “{key}” had {entries:,} entries ({file})."
    yield from dict.fromkeys(note for name in names if "wordfreq" in (note := tested.table.caveats.get(name, "")))
    windowing = tested.design.windowing
    if tested.design.test != ALONG:
        yield "Each was computed once over the whole text, without windows."
    elif windowing.scaled:
        yield f"Each was computed in {windowing.size} equal runs of a text's sentences; a shorter text was one window."
    else:
        yield (
            f"Each was computed in a window of {_many(windowing.size, 'sentence')} that moved one sentence at a time "
            "(a shorter text was one window), and the contour was resampled to 100 points."
        )


def _described(name: str, span: int, source: str | None) -> str:
    """Without a formula that would only repeat the title, as that of "clauses per T-unit" would."""
    title, formula = _in_sentence(measure_named(name).title), definition(name, span)
    is_own_formula = title.replace(" per ", " / ") + "s" == formula
    details = "; ".join(filter(None, ["" if is_own_formula else formula, source]))
    return f"{title} ({details})" if details else title


def _test(tested: Tested, measures: int) -> str:
    design = tested.design
    how = {
        WELCH: "Groups were compared with Welch's ANOVA (Welch, 1951) and Games-Howell tests of pairs (Games &amp; "
        "Howell, 1976), with the text as the unit. The effect size is ω², with a 95% interval from the noncentral "
        "<i>F</i> distribution.",
        KRUSKAL: "Groups were compared with the Kruskal-Wallis test (Kruskal &amp; Wallis, 1952) and Holm-corrected "
        "Dunn tests of pairs (Dunn, 1964), with the text as the unit. The effect size is ε², with a 95% percentile "
        f"interval from {RESAMPLES:,} bootstrap samples.",
        ALONG: "The groups' contours were compared with a cluster permutation test (Maris &amp; Oostenveld, 2007), "
        "with the text as the unit: neighbouring points at which Welch's <i>F</i> exceeded the ordinary ANOVA's "
        "critical value formed a cluster, and its summed <i>F</i> was compared with the largest cluster in each of "
        f"{PERMUTATIONS:,} permutations of the texts (seed {design.seed}).",
        TREND: "A least-squares slope was fitted to each learner with texts from at least two times, and the slopes "
        "were tested against zero with a two-sided <i>t</i>-test, with the learner as the unit (Matthews et al., "
        "1990). The effect size is Hedges' <i>g</i>, with a 95% interval from the noncentral <i>t</i> distribution.",
    }[design.test]
    if design.within:
        how += f" The test was run separately within each value of {escape(design.within)}."
    if measures == 1:
        return f"{how} With one measure, no correction for several was needed; α = .05."
    family = f"the {measures} measures" + (" within each of those values" if design.within else "")
    return f"{how} The <i>p</i>-values were Holm-corrected for {family} (Holm, 1979); α = .05."


def _result(tested: Tested, result: Result) -> str:
    outcome, test, design = result.outcome, tested.test, tested.design
    subject = measure_named(result.measure).title
    if design.within:
        subject = f"For {design.within} “{tested.strata.names[result.stratum]}”, {_in_sentence(subject)}"
    p = results.p_value(result.p_adjusted)
    freedoms = f"({results.freedoms(result)})" if outcome.freedoms else ""
    effect = results.interval(outcome.effect, is_share=design.test != TREND, label=", 95% CI")
    figures = f"{_symbol(test.statistic)}{freedoms} = {outcome.statistic:.2f}".replace("-", "−")
    figures = f"Welch's {figures}" if design.test == WELCH else figures
    figures += f", <i>p</i> {escape(p) if p[0] in '<>' else f'= {p}'}"
    figures += f", {'peak ' if design.test == ALONG else ''}{_symbol(test.effect)} = {effect}" if effect else ""
    if outcome.slope:
        moved = "rose" if outcome.statistic > 0 else "fell"
        said = f"{moved if result.is_significant else 'did not change significantly'} over time"
        detail = f"The mean change per {escape(tested.timeline.step)} was {results.slope(outcome.slope, ', 95% CI')}"
        detail += f", in {outcome.units:,} learners."
    else:
        said = f"{'differed' if result.is_significant else 'did not differ significantly'} by {design.by}"
        if design.test == ALONG and (where := results.finding(tested, result)):
            said += f" {where}" if where == results.THROUGHOUT else f" at about {where} of the text's length"
        detail = "" if design.test == ALONG else _groups(tested, result)
    return f"{escape(f'{subject} {said}', quote=False)}, {figures}. {detail}".strip()


def _groups(tested: Tested, result: Result) -> str:
    """The lowest and the highest group, since the table has them all, and the pairs that differ."""
    samples, by_ranks = tested.samples(result.measure, result.stratum), tested.design.test == KRUSKAL
    middle, cells = np.median if by_ranks else np.mean, results.levels(tested, result, with_spread=True)
    low, *_, high = sorted((n for n, own in enumerate(samples) if len(own) > 1), key=lambda n: middle(samples[n]))
    spread = "(IQR = " if by_ranks else "(<i>SD</i> = "
    ends = [f"{cells[n].replace('(', spread)} in {escape(tested.groups.names[n], quote=False)}" for n in (low, high)]
    said = "The medians" if by_ranks else "The means"
    if len(samples) == 2:
        return f"{said} were {ends[0]} and {ends[1]}."
    return f"{said} ranged from {ends[0]} to {ends[1]}. {escape(_pairs(tested, result), quote=False)}".strip()


def _pairs(tested: Tested, result: Result) -> str:
    """Such as "In Dunn tests, B1 and B2 were higher than A1 and A2; no other pair differed significantly"."""
    if not result.is_significant:
        return ""
    tests = f"In {'Dunn' if tested.design.test == KRUSKAL else 'Games-Howell'} tests"
    if not (pairs := results.differing_pairs(result)):
        return f"{tests}, no single pair differed significantly."
    by_lower: dict[tuple[int, ...], list[int]] = {}
    for group in sorted({higher for _, higher in pairs}):
        by_lower.setdefault(tuple(sorted(lower for lower, higher in pairs if higher == group)), []).append(group)

    def named(groups: Iterable[int]) -> str:
        return _and(tested.groups.names[group] for group in groups)

    clauses = [
        f"{named(higher)} {'were' if higher[1:] else 'was'} higher than {named(lower)}"
        for lower, higher in by_lower.items()
    ]
    clauses += ["no other pair differed significantly"] if len(pairs) < len(result.outcome.pairs) else []
    return f"{tests}, {'; '.join(clauses)}."


def _caption(tested: Tested, names: Sequence[str]) -> str:
    design, (first, *others) = tested.design, (measure_named(name).title for name in names)
    marks = {
        ALONG: "Each line is a group's mean, and its band the 95% confidence interval. A bar marks the stretches "
        "where the groups differ.",
        TREND: "Each thin line joins one learner's texts, and the strong line joins the means.",
    }
    boxes = (
        "Each dot is a text. Boxes show the median and the quartiles, and whiskers reach the last values within 1.5 "
        "interquartile ranges of the box."
    )
    subject = f"{_and([first, *map(_in_sentence, others)])}, {'over' if design.test == TREND else 'by'} {design.by}"
    within = f" within each {design.within}" if design.within else ""
    return f"{subject}{within}. {marks.get(design.test, boxes)}"


def _undefined(tested: Tested) -> Iterator[str]:
    """The texts that a test could not use, as they have no clause, for example, or too few words."""
    by_number: dict[int, list[str]] = {}
    for name in dict.fromkeys(result.measure for result in tested.results):
        if lacking := int(np.isnan(tested.table.column(name)).sum()):
            by_number.setdefault(lacking, []).append(_in_sentence(measure_named(name).title))
    for number, names in by_number.items():
        measures = "these measures" if len(names) == len(tested.design.measures) > 1 else _and(names)
        yield f"Where {measures} could not be computed ({_many(number, 'text')}), the text took no part in that test."


def _limits(tested: Tested) -> Iterator[str]:
    """What a reviewer should be told, without the advice that the cautions give to the author."""
    if tested.repeated_writers:
        yield f"The texts were not independent: {_many(tested.repeated_writers, 'writer')} contributed several."
    if tested.tracking_length:
        named = [f"{_in_sentence(measure_named(n).title)} (ρ = {rho:.2f})" for n, rho in tested.tracking_length.items()]
        yield f"Text length correlated strongly with {_and(named)}.".replace("= -", "= −")


def _symbol(name: str) -> str:
    """Latin letters that stand for statistics are set in italics, and Greek ones are not."""
    return "".join(f"<i>{letter}</i>" if letter.isascii() else letter for letter in name)


def _in_sentence(title: str) -> str:
    return title if title.startswith(("T-", "Kolmogorov")) else title[0].lower() + title[1:]


def _many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _and(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
