"""How time and memory grow when the corpus is ten times the size."""

from bench import LARGE, english_pipeline, lectern
from contour_rows import measured
from corpora import PARAGRAPHS_A_DOCUMENT
from keyword_rows import suggested

PARSED = 300 * PARAGRAPHS_A_DOCUMENT


def growth(bench):
    english_pipeline()
    large, parsed = bench.scaled(LARGE), bench.scaled(PARSED, least=10 * PARAGRAPHS_A_DOCUMENT)

    def project(paragraphs):
        corpus = bench.corpus(paragraphs)
        return bench.kept(f"plain-{paragraphs}", lambda path: lectern("import", path, corpus, "--set", "part=new"))

    commands = {
        "import": (large, lambda paragraphs: bench.first_answer(paragraphs)[0]),
        "find": (large, lambda paragraphs: bench.first_answer(paragraphs)[1]),
        "suggest": (parsed, lambda paragraphs: suggested(project(paragraphs))),
        "measure": (parsed, lambda paragraphs: measured(project(paragraphs))),
    }
    for name, (paragraphs, cost_at) in commands.items():
        small, big = cost_at(paragraphs // 10), cost_at(paragraphs)
        yield (
            f"{name}, {paragraphs // 10:,} to {paragraphs:,} paragraphs: {big.seconds / small.seconds:.1f} times the "
            f"time, {big.megabytes / small.megabytes:.1f} times the memory; from {small} to {big}"
        )
