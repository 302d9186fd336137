"""The paper's feature analysis: what speaks most for and against a word, in plain words and with examples."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from engines.keywords.outline.classifiers import Weights
from engines.keywords.outline.features import COARSE_CLASS, Feature, Word
from engines.structure.results import Example, Sign
from engines.text.document import Document, Span

SIGNS_A_SIDE, MOST_EXAMPLES = 25, 30
FEWEST_PAPERS = 2
CONTEXT_CHARACTERS = 24
ELEMENT_PHRASES = {
    "title": "stands in the title",
    "chapter": "stands in a main heading",
    "section": "stands in a subheading",
    "abstract": "stands in the abstract",
}
EDGE_PHRASES = {"before": "comes first, or after punctuation", "after": "comes last, or before punctuation"}
WORD_PHRASES = {"word": "is the word “{}”", "before": "comes after “{}”", "after": "is followed by “{}”"}

Labelled = Sequence[tuple[Word, bool]]


def signs_of(weights: Weights, papers: Sequence[tuple[Document, Labelled]], has_thesaurus: bool) -> list[Sign]:
    """The signs, from the strongest for to the strongest against. Features of only one paper are left out."""
    holders = Counter(f for _, labelled in papers for f in {f for word, _ in labelled for f in word.features})
    ranked = sorted(
        (pair for pair in weights.of_feature.items() if holders[pair[0]] >= FEWEST_PAPERS),
        key=lambda pair: (-pair[1], pair[0]),
    )
    strongest = dict([p for p in ranked[:SIGNS_A_SIDE] if p[1] > 0] + [p for p in ranked[-SIGNS_A_SIDE:] if p[1] < 0])
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[tuple[Feature, bool], list[Example]] = defaultdict(list)
    for document, labelled in papers:
        for word, label in labelled:
            forms[word.stem][word.form.lower()] += 1
            for feature in word.features.keys() & strongest.keys():
                if len(found := examples[feature, label]) < MOST_EXAMPLES:
                    span = word.features[feature]
                    found.append(Example(document.id, document.title, span, _in_context(document.text, span), label))
    spelled = {stem: counts.most_common(1)[0][0] for stem, counts in forms.items()}
    return [
        Sign(
            describe(feature, spelled, has_thesaurus),
            weight,
            examples[feature, weight > 0] + examples[feature, weight < 0],
        )
        for feature, weight in strongest.items()
    ]


def describe(feature: Feature, spelled: Mapping[str, str], has_thesaurus: bool) -> str:
    """`spelled` gives a word for each stem."""
    kind, value = feature
    if kind == "element":
        return ELEMENT_PHRASES[value]
    if kind == "number":
        return f"stands in a heading of section {value}"
    if kind in WORD_PHRASES:
        words = " ".join(spelled.get(stem, stem) for stem in value.split())
        return WORD_PHRASES[kind].format(words) if words else EDGE_PHRASES[kind]
    breadth = "broad" if kind == COARSE_CLASS else "narrow"
    return f"is in the {breadth} class “{value}”" if has_thesaurus else f"is in the {breadth} cluster “{value}…”"


def _in_context(text: str, span: Span) -> str:
    start, end = span
    before = text[max(0, start - CONTEXT_CHARACTERS) : start].rpartition("\n")[2]
    after = text[end : end + 3 * CONTEXT_CHARACTERS].partition("\n")[0]
    ellipsis = "…" if len(before) == CONTEXT_CHARACTERS else ""
    return f"{ellipsis}{before}[{text[start:end]}]{after}"
