"""Corpora of any size, recombined from real sentences so that no paragraph repeats."""

import json
import random
import re
from itertools import count, islice

import chardet

from engines.files import replacing

PARAGRAPHS_A_DOCUMENT = 8
# A document draws on a run of this many sentences, so that it has a subject, as a real one does.
NEIGHBOURHOOD = 300
SENTENCE_END = re.compile(r"(?<=[a-z][.?!])\s+(?=[A-Z])")


def paragraphs_of(data):
    """Those of the philosophy set, as (work, sentences)."""
    for path in sorted((data / "concepts" / "philosophy").glob("*.txt")):
        text = path.read_text(chardet.detect(path.read_bytes(), max_bytes=path.stat().st_size)["encoding"])
        for paragraph in re.split(r"\n\s*\n", text):
            if paragraph.rstrip().endswith((".", "?", "!")):
                yield path.stem, SENTENCE_END.split(" ".join(paragraph.split()))


def recombined(data, seed=0):
    """Endless records, whose paragraphs have as many sentences as real ones, and at least two."""
    real = list(paragraphs_of(data))
    sentences = [(work, sentence) for work, paragraph in real for sentence in paragraph]
    chance, seen = random.Random(seed), set()
    for number in count():
        start = chance.randrange(len(sentences) - NEIGHBOURHOOD)
        pool, paragraphs = [sentence for _, sentence in sentences[start : start + NEIGHBOURHOOD]], []
        while len(paragraphs) < PARAGRAPHS_A_DOCUMENT:
            paragraph = " ".join(chance.sample(pool, max(2, len(chance.choice(real)[1]))))
            if hash(paragraph) not in seen:
                seen.add(hash(paragraph))
                paragraphs.append(paragraph)
        yield {
            "id": f"{seed}-{number}",
            "title": " ".join(chance.choice(pool).split()[:8]),
            "work": sentences[start][0],
            "year": 1900 + number % 100,
            "text": "\n\n".join(paragraphs),
        }


def write_corpus(path, data, paragraphs, seed=0):
    with replacing(path) as partial, partial.open("w", encoding="utf-8") as lines:
        for record in islice(recombined(data, seed), -(-paragraphs // PARAGRAPHS_A_DOCUMENT)):
            lines.write(json.dumps(record) + "\n")
    return path
