"""The real window: a long list, a long book, and how promptly it answers while it works."""

from statistics import median

from bench import LARGE, empty_cache, english_pipeline, lectern, model_folder, probe
from corpora import PARAGRAPHS_A_DOCUMENT
from keyword_rows import trained

from engines.text.models import ENGLISH_ENCODER

BOOK = "kant-pure-reason.txt"
WATCHED_SECONDS = 20


def browse(bench):
    yield f"{bench.scaled(LARGE) // PARAGRAPHS_A_DOCUMENT + 1:,} documents"
    yield from _steps(probe("browsing", bench.copy_of(bench.searched())))


def window_size(bench):
    english_pipeline()
    yield from _steps(probe("window_size", _book(bench)))


def reader(bench):
    def make(project):
        lectern("import", project, bench.data / "concepts" / "philosophy")

    yield from _steps(probe("reading", bench.copy_of(bench.kept("shelf", make))))


def pages(bench):
    def make(project):
        lectern("import", project, bench.data / "keywords" / "semeval2010" / "test.jsonl.gz")

    english_pipeline()
    yield from _steps(probe("turning", bench.copy_of(bench.kept("papers", make))))


def timer(bench):
    english_pipeline()
    model_folder(ENGLISH_ENCODER)

    def large():
        return bench.copy_of(bench.searched())

    jobs = {
        "Importing the large corpus": lambda: ("import", bench.unused("copy"), bench.corpus(bench.scaled(LARGE))),
        "Opening it, and a first suggestion": lambda: ("suggest", empty_cache(large())),
        "Indexing it and learning topics": lambda: ("find", empty_cache(large())),
        "An answer, and embedding it": lambda: ("find", large()),
        "Measuring it by groups": lambda: ("groups", large()),
        "Parsing a book": lambda: ("contour", empty_cache(bench.copy_of(_book(bench)))),
        "Training the ranker": lambda: ("train", empty_cache(bench.copy_of(trained(bench, "inspec", "fast")))),
    }
    for title, prepare in jobs.items():
        cost = probe("lateness", WATCHED_SECONDS, *prepare())
        late = cost.report["late"]
        yield (
            f"{title}: at worst {1000 * max(late):.0f} ms late, and {sum(by > 0.05 for by in late)} of {len(late):,} "
            f"ticks over 50 ms; {cost.seconds:.0f} s, {cost.megabytes:,.0f} MB"
        )


def _book(bench):
    def make(project):
        text = (bench.data / "concepts" / "philosophy" / BOOK).read_text("utf-8")
        project.with_name(BOOK).write_text(text[: bench.scaled(len(text), least=50_000)], "utf-8")
        lectern("import", project, project.with_name(BOOK))

    return bench.kept("book", make)


def _steps(cost):
    for name, times in cost.report.items():
        yield f"{name}: median {1000 * median(times):.0f} ms, slowest {1000 * max(times):.0f} ms"
    yield f"{cost.megabytes:,.0f} MB, with the engine processes"
