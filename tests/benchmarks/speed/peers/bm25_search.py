"""Indexes the texts of a JSON list with bm25s, and prints the CPU seconds of each query. Argument: the list."""

import json
import sys
import time
from pathlib import Path

import bm25s
import Stemmer

QUERIES = "justice", "free will", "memory", "virtue", "state of nature", "beauty", "cause", "god", "punishment", "mind"
SHOWN = 20


def tokens(texts):
    return bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)


index, times = bm25s.BM25(), []
index.index(tokens(json.loads(Path(sys.argv[1]).read_text())), show_progress=False)
for query in QUERIES:
    started = time.process_time()
    index.retrieve(tokens(query), k=SHOWN, show_progress=False)
    times.append(time.process_time() - started)
print(json.dumps(times))
