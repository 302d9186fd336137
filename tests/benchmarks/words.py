"""Words in the philosophy books: agreement with nltk, quanteda and association-measures, speed, and growth.

Times are CPU times on one core, with the index built and loaded.
"""

import argparse
import json
import math
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import numpy as np

from engines.readers.source import Options
from engines.text.parsing import parse
from engines.words.collocations import Cooccurrence
from engines.words.corpus import load_subcorpus
from engines.words.frequencies import Counting
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.words import lists, searching
from workbench.operations.words.asking import Texts
from workbench.operations.words.searching import Search
from workbench.operations.work import Work
from workbench.project.file import Project

PEERS = Path(__file__).parent / "speed/peers"
NODES = ("indifference", "liberty", "reason")  # 61, 476 and 3,222 times
TIMES = 10


def cpu(work, times=5):
    def once():
        started = time.process_time()
        work()
        return time.process_time() - started

    return median(once() for _ in range(times))


def all_texts(project, where=()):
    return Texts.of(project, list_documents(project, where))


def timings(project):
    def lines(query):
        found = searching.search(all_texts(project), Search(query), Work())
        return found.lines(0, len(found))

    def collocates(node):
        return lists.collocates(all_texts(project), node, Cooccurrence(), Counting(), Work())

    def keyness(reference):
        return lists.key_words(all_texts(project, [("author", "David Hume")]), reference, Counting(), Work())

    seconds = {
        "first use": cpu(lambda: lines("liberty"), 1),
        "search": mean(cpu(lambda node=node: lines(f'"{node}"')) for node in NODES),
        "search, in all forms": mean(cpu(lambda node=node: lines(node)) for node in NODES),
        "phrase": cpu(lambda: lines('"the" * "of"')),
        "everything, a page": cpu(lambda: searching.search(all_texts(project), Search("*"), Work()).lines(0, 1_000)),
        "collocates": mean(cpu(lambda node=node: collocates(f'"{node}"')) for node in NODES),
        "collocates of the": cpu(lambda: collocates("the")),
        "frequencies": cpu(lambda: lists.word_list(all_texts(project), Counting(), Work())),
        "bigrams": cpu(lambda: lists.word_list(all_texts(project), Counting(2), Work()), 3),
        "keyness": cpu(lambda: keyness(all_texts(project))),
        "keyness, general, at first": cpu(lambda: keyness(None), 1),
    }
    return seconds | {"peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def timings_afresh(path):
    return json.loads(
        subprocess.run([sys.executable, __file__, "--time", path], capture_output=True, check=True).stdout
    )


def write_tokens(project, path):
    running = load_subcorpus(all_texts(project).scope()).running
    words = running.forms.spelt(running.forms.of_form[running.index.words])
    starts = np.flatnonzero(running.places.opens_sentence)
    sentences = zip(running.document_at(starts), starts, [*starts[1:], len(words)], strict=True)
    path.write_text("".join(f"{book}\t{' '.join(words[start:end])}\n" for book, start, end in sentences), "utf-8")


def read_table(path):
    return {row[0]: float(row[1]) for row in (line.split("\t") for line in path.read_text("utf-8").splitlines())}


def compare(project, folder):
    def report(name, table, peer, theirs):
        ours = {row["word"]: row["frequency"] for row in table.rows()}
        differing = [word for word in ours.keys() | theirs.keys() if ours.get(word) != theirs.get(word)]
        print(f"{name}: {len(differing)} of {len(ours):,} counts differ from {peer}'s", differing[:5])

    nltk = json.loads((folder / "nltk.json").read_text())
    tables = {str(length): lists.word_list(all_texts(project), Counting(length), Work()) for length in (1, 2, 5)}
    tables |= {
        node: lists.collocates(all_texts(project), f'"{node}"', Cooccurrence(), Counting(), Work()) for node in NODES
    }
    for name, table in tables.items():
        report(name, table, "nltk", nltk[name])
        if (path := folder / f"quanteda-{name}.tsv").exists():
            report(name, table, "quanteda", read_table(path))
    for ours, theirs in {"log_likelihood": "log_likelihood", "t": "t_score", "mi": "mutual_information"}.items():
        factor = math.log2(10) if ours == "mi" else 1  # theirs is to base 10
        differences = [
            abs(row[ours] - factor * nltk[f"scores of {node}"][theirs][row["word"]])
            for node in NODES
            for row in tables[node].rows()
        ]
        print(f"{ours}: at most {max(differences):.1e} from association-measures, over {len(differences):,} pairs")


def compare_sentences(project):
    """With those of the parse, which tokenizes every word."""
    texts = all_texts(project)
    running, same, either = load_subcorpus(texts.scope()).running, 0, 0
    for place, summary in sorted(enumerate(texts.summaries), key=lambda pair: pair[1].characters)[:4]:
        (document,), its = load_documents(project, [summary.id]), slice(*running.document_bounds[place : place + 2])
        starts = running.places.starts[its]
        offsets = [block.start + tokens[0].start for block, tokens in parse(document, None, project.cache)]
        theirs = set(np.searchsorted(starts, offsets).tolist()) - {len(starts)}
        ours = set(np.flatnonzero(running.places.opens_sentence[its]).tolist())
        same, either = same + len(ours & theirs), either + len(ours | theirs)
    print(f"Sentence starts in the four shortest books: {same:,} of {either:,} are those of the parse")


def multiplied(project, folder):
    """Each copy has a title of its own, so that nothing cached for one serves another."""
    with (folder / "copies.jsonl").open("w") as file:
        for document in load_documents(project, [summary.id for summary in list_documents(project)]):
            for copy in range(TIMES):
                record = {"id": f"{document.id} {copy}", "title": f"Copy {copy}", "text": document.body}
                file.write(json.dumps({**record, "author": document.author}) + "\n")
    import_paths(folder / "large.lectern", [folder / "copies.jsonl"], Options("en"), Work())
    return folder / "large.lectern"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the folder of evaluation data")
    parser.add_argument("--peers", help="a Python with nltk and association-measures")
    parser.add_argument("--rscript", help="an Rscript with quanteda")
    parser.add_argument("--growth", action="store_true", help=f"also at {TIMES} times the size")
    parser.add_argument("--time", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.time:
        print(json.dumps(timings(Project.open(arguments.path))))
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        import_paths(folder / "books.lectern", [arguments.path / "concepts/philosophy"], Options("en"), Work())
        ours, project, theirs = timings_afresh(folder / "books.lectern"), Project.open(folder / "books.lectern"), {}
        if arguments.peers and arguments.rscript:
            write_tokens(project, folder / "tokens.txt")
            subprocess.run([arguments.rscript, PEERS / "words_quanteda.R", folder, *NODES], check=True)
            subprocess.run([arguments.peers, PEERS / "words_nltk.py", folder, *NODES], check=True)
            theirs = read_table(folder / "quanteda-seconds.tsv")
            compare(project, folder)
            compare_sentences(project)
        large = timings_afresh(multiplied(project, folder)) if arguments.growth else {}
    for name, value in ours.items():
        beside = f"; quanteda {theirs[name]:.3f}, {theirs[name] / value:.1f} times as long" if name in theirs else ""
        growth = f"; {large[name] / value:.1f} times at {TIMES} times the size" if large else ""
        print(f"{name}: {value:.3f}{beside}{growth}")


if __name__ == "__main__":
    main()
