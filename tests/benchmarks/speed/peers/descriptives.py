"""TextDescriptives' measures of length, readability and syntax. Arguments: the records, and spaCy's pipeline."""

import json
import sys
import time

import spacy
import textdescriptives
from records import read

nlp = spacy.load(sys.argv[2], exclude=["ner"])
for component in ("descriptive_stats", "readability", "dependency_distance", "pos_proportions"):
    if f"textdescriptives/{component}" not in nlp.pipe_names:
        nlp.add_pipe(f"textdescriptives/{component}")
texts = [record["text"] for record in read(sys.argv[1])]
started = time.monotonic()
assert len(textdescriptives.extract_df(nlp.pipe(texts))) == len(texts)
print(json.dumps({"seconds": time.monotonic() - started}))
