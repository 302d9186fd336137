"""Counts by nltk of the tokens that tests/benchmarks/words.py wrote, and association-measures of quanteda's counts."""

import json
import sys
from pathlib import Path

import nltk
import pandas
from association_measures.measures import score

folder, nodes = Path(sys.argv[1]), sys.argv[2:]
sentences = [line.split("\t")[1].split(" ") for line in (folder / "tokens.txt").read_text("utf-8").splitlines()]
found = {
    str(length): nltk.FreqDist(" ".join(gram) for words in sentences for gram in nltk.ngrams(words, length))
    for length in (1, 2, 5)
}
for node in nodes:
    pairs = [pair for words in sentences if node in words for pair in nltk.skipgrams(words, 2, 4)]
    found[node] = nltk.FreqDist([*(b for a, b in pairs if a == node), *(a for a, b in pairs if b == node)])
    names = ["word", "f", "f1", "f2", "N"]
    table = pandas.read_table(folder / f"quanteda-{node}.tsv", names=names, index_col=0, quoting=3, na_filter=False)
    scores = score(
        table, measures=["log_likelihood", "t_score", "mutual_information"], signed=False, freq=False, digits=12
    )
    found[f"scores of {node}"] = scores.to_dict()
(folder / "nltk.json").write_text(json.dumps(found))
