"""All contour measures, on one core and on two."""

from bench import empty_cache, english_pipeline, lectern
from harness import read_records, write_records

TEXTS, PEER_SHARE = 160, 4


def measured(project, cores=None):
    english_pipeline()
    return lectern("contours", "measure", empty_cache(project), "--format", "jsonl", cores=cores)


def contours(bench):
    records = read_records(bench.data / "contours" / "genres-brown.jsonl.gz")[::2][: bench.scaled(TEXTS, least=2)]
    texts, some = bench.folder / "texts.jsonl", records[::PEER_SHARE]
    project = bench.kept("contours", lambda path: lectern("import", path, write_records(texts, records)))
    theirs = bench.peer("descriptives", write_records(texts, some), english_pipeline(), cores=1)
    their_rate = _words(some) / theirs.report["seconds"]
    yield f"TextDescriptives, one core, {_words(some):,} words: {their_rate:,.0f} words/s after its start; {theirs}"
    one, two = measured(project, 1), measured(project, 2)
    for cores, cost in ("one core", one), ("two cores", two):
        rate = _words(records) / cost.seconds
        yield f"Lectern, {cores}, {_words(records):,} words: {rate:,.0f} words/s, {rate / their_rate:.2f} times; {cost}"
    yield f"Two cores are {one.seconds / two.seconds:.2f} times as fast as one"


def _words(records):
    return sum(len(record["text"].split()) for record in records)
