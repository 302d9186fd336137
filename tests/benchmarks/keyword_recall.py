"""Recall at 10 and calibration on each keyword set, beside Annif's ensemble, and what the commands cost.

The scored split is imported without its keywords.
"""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from runpy import run_path
from statistics import fmean

from harness import lectern, parser, read_records, scorer, write_records

CONTROLLED = "inspec-controlled"  # inspec with the terms of its thesaurus as keywords
SETS = ["digitalgov", "ru-rt", CONTROLLED, "inspec", "semeval2010", "taln-fr"]
LABELS = ("keywords", "controlled_keywords", "reader_keywords")
UNTRAINED = ("phrases", "meaning")
# The ranker's presets, by the names under which they are reported. The default gets no option at all.
TRAINED = {"default": [], "fast": ["--preset", "fast"], "full": ["--preset", "full"]}
ANNIF = Path(__file__).parent / "speed" / "peers" / "annif_subjects.py"
LEAST_IN_A_BAND = 100


def cpu_seconds(run, *arguments, **options):
    before = os.times()
    run(*arguments, **options)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def splits(options, name):
    """The records to train on, and those to score. For tuning, the last quarter of the training split is scored."""
    source = options.data / "keywords" / name.removesuffix("-controlled")
    training, test = (read_records(source / f"{part}.jsonl.gz") for part in ("train", "test"))
    for record in (*training, *test) if name == CONTROLLED else ():
        record["keywords"] = record["controlled_keywords"]
    if options.tuning:
        cut = len(training) * 3 // 4
        training, test = training[:cut], training[cut:]
    return training[: options.documents], test


def recall(options, gold, results, *counted):
    return 100 * json.loads(scorer(options, "keywords.py", gold, results, *counted))["R@10"]


def calibration(options, scored, results):
    """For each tenth of chance with enough suggestions: their number, mean chance and share that is right."""
    scoring = run_path(str((options.scorers or options.data.parent / "score") / "keywords.py"))
    records, bands = {record["id"]: record for record in scored}, defaultdict(list)
    for row in map(json.loads, results.read_text("utf-8").splitlines()):
        record = records[row["id"]]
        gold = scoring["every"](record)
        for keyword, chance in zip(row["keywords"], row["chances"], strict=True):
            bands[min(9, int(10 * chance))].append((chance, scoring["normalise"](keyword, record["language"]) in gold))
    full = [band for _, band in sorted(bands.items()) if len(band) >= LEAST_IN_A_BAND]
    return [(len(band), *(100 * fmean(column) for column in zip(*band, strict=True))) for band in full]


def by_annif(options, folder, files):
    results = folder / "annif.jsonl"

    def annif(records):
        printed = subprocess.run([options.peers, ANNIF, "ensemble", model, records], check=True, capture_output=True)
        # Omikuji logs among the results.
        results.write_bytes(b"\n".join(line for line in printed.stdout.splitlines() if line.startswith(b"{")))

    with tempfile.TemporaryDirectory() as model:
        trained, suggested = cpu_seconds(annif, files["training"]), cpu_seconds(annif, files["texts"])
    found = recall(options, files["gold"], results, "--all"), recall(options, files["gold"], results)
    return found, trained, suggested


def by_lectern(options, folder, files, method):
    project, every, in_text = folder / "project.lectern", folder / f"{method}.jsonl", folder / f"{method}-in-text.jsonl"
    trained = cpu_seconds(lectern, "keywords", "train", project, *TRAINED[method]) if method in TRAINED else 0
    chosen = [] if method in TRAINED else ["--method", method]
    suggest = ["keywords", "suggest", project, *chosen, "--where", "part=scored", "--format", "jsonl"]
    # This one also embeds the scored articles, which is done once and is not timed.
    lectern(*suggest, "--in-text", output=in_text)
    suggested = cpu_seconds(lectern, *suggest, output=every)
    found = recall(options, files["gold"], every, "--all"), recall(options, files["gold"], in_text)
    return found, trained, suggested


def recalls(options, name, folder):
    """By method: recall on all tags, and on those in the text."""
    folder.mkdir(parents=True, exist_ok=True)
    (project := folder / "project.lectern").unlink(missing_ok=True)
    training, scored = splits(options, name)
    files = {
        "training": write_records(folder / "training.jsonl", training, LABELS[1:]),
        "texts": write_records(folder / "texts.jsonl", scored, LABELS),
        "gold": write_records(folder / "gold.jsonl", scored),
    }
    found, to_import = {}, {"texts": ["--set", "part=scored"], "training": []}
    # The untrained methods come first, so that they never see the training split.
    for method in sorted(options.methods, key=lambda method: method not in UNTRAINED):
        if method == "annif":
            found[method], trained, suggested = by_annif(options, folder, files)
        else:
            for part in [part for part in to_import if part == "texts" or method not in UNTRAINED]:
                lectern("import", project, files[part], *to_import.pop(part))
            found[method], trained, suggested = by_lectern(options, folder, files, method)
        costs = f"train {trained:.1f} CPU s, suggest {suggested:.1f} CPU s"
        print(f"{name:18} {method:8} all {found[method][0]:.1f}  in text {found[method][1]:.1f}  {costs}", flush=True)
        if method in TRAINED:
            bands = calibration(options, scored, folder / f"{method}.jsonl")
            print(" " * 19 + "chance/right (number): " + " ".join(f"{c:.0f}/{r:.0f} ({n})" for n, c, r in bands))
    return found


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--methods", nargs="+", default=["default"], help="default, fast, full, annif or a --method")
    arguments.add_argument("--peers", type=Path, metavar="PYTHON", help="that of an environment with Annif")
    arguments.add_argument("--sets", nargs="+", default=SETS)
    arguments.add_argument("--documents", type=int, metavar="N", help="train on the first N documents only")
    arguments.add_argument("--tuning", action="store_true", help="leave the test splits alone")
    arguments.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keeps the caches, so a second run embeds nothing"
    )
    options = arguments.parse_args()
    if "annif" in options.methods and not options.peers:
        arguments.error("annif needs --peers")
    with tempfile.TemporaryDirectory() as temporary:
        by_set = {name: recalls(options, name, (options.keep or Path(temporary)) / name) for name in options.sets}
    for method in options.methods if by_set.keys() - {CONTROLLED} else ():
        columns = zip(*(found[method] for name, found in by_set.items() if name != CONTROLLED), strict=True)
        print(f"{'mean':18} {method:8} " + "all {:.1f}  in text {:.1f}".format(*map(fmean, columns)))


if __name__ == "__main__":
    main()
