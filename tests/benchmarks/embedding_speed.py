"""Embedding beside sentence-transformers' `encode`, which must be importable: CPU seconds, and the vectors' cosines."""

import time
from itertools import islice

from harness import parser, read_records
from sentence_transformers import SentenceTransformer

from engines.progress import silent
from engines.text import downloads, models
from engines.text.embeddings import MAX_TOKENS, embed

ENCODERS = {
    "inspec": models.ENGLISH_ENCODER,
    "digitalgov": models.ENGLISH_ENCODER,
    "ru-rt": models.MULTILINGUAL_ENCODER,
}


def timed(encode, texts):
    encode(texts[:4])
    started = time.process_time()
    return encode(texts), time.process_time() - started


def compare(name, texts, folder):
    peer = SentenceTransformer(str(folder), device="cpu")
    peer.max_seq_length = MAX_TOKENS
    theirs, their_seconds = timed(lambda part: peer.encode(part, normalize_embeddings=True), texts)
    ours, our_seconds = timed(lambda part: embed(part, folder, "cpu"), texts)
    print(
        f"{name:11} {len(texts) / our_seconds:6.1f} passages a CPU second, against {len(texts) / their_seconds:6.1f}: "
        f"{their_seconds / our_seconds:.2f} times; least cosine {(ours * theirs).sum(axis=1).min():.4f}",
        flush=True,
    )


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--passages", type=int, default=200)
    options = arguments.parse_args()
    for name, encoder in ENCODERS.items():
        records = read_records(options.data / "keywords" / name / "train.jsonl.gz")
        passages = (line for record in records for line in record["text"].split("\n") if line.strip())
        compare(name, list(islice(passages, options.passages)), downloads.fetch(encoder, silent))


if __name__ == "__main__":
    main()
