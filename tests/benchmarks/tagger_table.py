"""The paper's table for one keyword set: each method alone, each tagger filled up, both taggers, and all three."""

import json
import time
from pathlib import Path

from harness import lectern, parser, read_records, scorer, write_records

from engines.keywords.scoring import MEASURES
from engines.keywords.taggers.presets import COMPACT, PRESETS, TAGGERS
from engines.keywords.taggers.steps import Training, estimate_seconds, tag, train
from engines.progress import silent
from engines.readers.formats import read_documents
from engines.readers.source import Options, Source
from engines.text import downloads, models

LABELS = ("keywords", "controlled_keywords", "reader_keywords")


def documents_of(path):
    return read_documents(Source(path, path.name, Options()))[0]


def by_tagger(name, options, source, scored):
    """Its marked phrases and its runners-up for each document. The scored texts have no part in training."""
    documents = documents_of(source / "train.jsonl.gz")[: getattr(options, name.replace("-", "_"))]
    english = sum(document.language == "en" for document in documents) / len(documents)
    model = TAGGERS[name].model(options.preset, models.encoder_for(english))
    keywords = {document.id: document.keywords for document in documents}
    training = Training(name, options.preset, documents, keywords, model and downloads.fetch(model, silent))
    folder, started = options.folder / f"{options.set}-{name}", time.process_time()
    estimate = estimate_seconds(training, folder, silent)
    trained = train(training, folder, silent)
    print(
        f"{name}: {len(documents)} documents; estimated {estimate:.0f} s, took {trained.seconds:.0f} s "
        f"({time.process_time() - started:.0f} CPU s in this run); validation F1@10 by epoch:",
        *(f"{epoch.f1:.3f}" for epoch in trained.curve if epoch.f1 is not None),
        flush=True,
    )
    kept = options.folder / f"{options.set}-{name}-{trained.identity}-{len(scored)}.json"
    if not kept.exists():
        started, results = time.process_time(), tag(scored, folder, "auto")
        print(f"{name}: tags {len(scored) / (time.process_time() - started):.1f} documents a CPU second", flush=True)
        lists = [[[s.phrase for s in its] for its in (result.phrases, result.runners_up)] for result in results]
        kept.write_text(json.dumps(lists))
    return zip(*json.loads(kept.read_text()), strict=True)


def by_tagset(options, source, texts):
    project, results = options.folder / f"{options.set}.lectern", options.folder / f"{options.set}-tagset.jsonl"
    lectern("import", project, texts, "--set", "part=scored")
    lectern("import", project, source / "train.jsonl.gz")
    suggest = ["keywords", "suggest", project, "--method", "tagset", "--where", "part=scored"]
    lectern(*suggest, "--format", "jsonl", output=results)
    return {row["id"]: row["keywords"] for row in map(json.loads, results.read_text("utf-8").splitlines())}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("set", help="such as inspec or ru-rt")
    arguments.add_argument("folder", type=Path, help="keeps the taggers, so that a second run resumes or reuses them")
    arguments.add_argument("--preset", default=COMPACT, choices=PRESETS)
    arguments.add_argument("--scored", type=int, metavar="N", help="score the first N test documents only")
    for name in TAGGERS:
        arguments.add_argument(f"--{name}", type=int, metavar="N", help="train it on the first N documents only")
    options = arguments.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    source = options.data / "keywords" / options.set
    records = read_records(source / "test.jsonl.gz")[: options.scored]
    gold = write_records(options.folder / "gold.jsonl", records)
    texts = write_records(options.folder / "texts.jsonl", records, LABELS)
    scored = documents_of(texts)

    bert, bert_runners_up = by_tagger("bert", options, source, scored)
    tnt_kid, tnt_kid_runners_up = by_tagger("tnt-kid", options, source, scored)
    matched = by_tagset(options, source, texts)
    tagset = [matched[document.id] for document in scored]
    rows = {
        "Tagset matching": [tagset],
        "TNT-KID": [tnt_kid],
        "BERT": [bert],
        "TNT-KID + tagset": [tnt_kid, tagset],
        "BERT + tagset": [bert, tagset],
        "TNT-KID + BERT": [tnt_kid, bert],
        "TNT-KID + BERT + tagset": [tnt_kid, bert, tagset],
        "TNT-KID + its runners-up": [tnt_kid, tnt_kid_runners_up],
        "BERT + its runners-up": [bert, bert_runners_up],
    }
    print("| |", " | ".join(MEASURES), "| Suggested |\n" + "|---" * (len(MEASURES) + 2) + "|")
    for title, methods in rows.items():
        # The scorer drops a phrase whose stems came before, and then cuts: that is the paper's filling up.
        joined = [
            {"id": document.id, "keywords": [phrase for method in methods for phrase in method[place]]}
            for place, document in enumerate(scored)
        ]
        found = json.loads(scorer(options, "keywords.py", gold, write_records(options.folder / "row.jsonl", joined)))
        figures = " | ".join(f"{100 * found[measure]:.1f}" for measure in MEASURES)
        print(f"| {title} | {figures} | {found['returned@10']:.1f} |")


if __name__ == "__main__":
    main()
