"""The script that a colleague would write, on all cores. Arguments: the corpus, and spaCy's pipeline."""

import json
import os
import sys
import time
from pathlib import Path

import spacy
from gensim.corpora import Dictionary
from gensim.models import LdaModel

TOPICS, PASSES = 150, 5


def cpu_seconds():
    return sum(os.times()[:4])


records = map(json.loads, Path(sys.argv[1]).read_text("utf-8").splitlines())
paragraphs = [paragraph for record in records for paragraph in record["text"].split("\n\n")]
nlp = spacy.load(sys.argv[2], exclude=["parser", "ner"])
started, cpu_started = time.monotonic(), cpu_seconds()
parsed = nlp.pipe(paragraphs, n_process=len(os.sched_getaffinity(0)))
lemmas = [[token.lemma_.lower() for token in tokens if token.is_alpha and not token.is_stop] for tokens in parsed]
lemmatised = time.monotonic()
words = Dictionary(lemmas)
bags = [words.doc2bow(paragraph) for paragraph in lemmas]
model = LdaModel(bags, TOPICS, words, passes=PASSES, eval_every=None, random_state=0)
topic = model.get_topics()[:, words.token2id["justice"]].argmax()
ranking = sorted(range(len(bags)), key=lambda place: -dict(model[bags[place]]).get(topic, 0))
ended = time.monotonic()
stages = {"Lemmas": lemmatised - started, "Topics": ended - lemmatised}
print(json.dumps({"seconds": ended - started, "cpu_seconds": cpu_seconds() - cpu_started, "stages": stages}))
