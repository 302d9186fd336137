"""Words as pieces: TNT-KID's SentencePiece model, learnt from the user's texts, or a pretrained encoder's tokenizer."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from engines.arrays import Integers
from engines.keywords.taggers.networks.windows import Encoded

# Limits the pieces of a word, so that a web address can't fill a window.
MOST_PIECES_A_WORD = 12
REMEMBERED_WORDS = 2**18
LEARNT_FROM_WORDS = 500_000


class Vocabulary:
    FILE: str
    unknown: int
    marks: tuple[Sequence[int], Sequence[int]] = (), ()

    def __init__(self, stored: bytes) -> None:
        self.stored = stored
        self._pieces = lru_cache(REMEMBERED_WORDS)(lambda word: self.split(word)[:MOST_PIECES_A_WORD] or [self.unknown])

    def split(self, word: str) -> list[int]:
        raise NotImplementedError

    def encode(self, words: Sequence[str], labels: Integers | None = None) -> Encoded:
        pieces = [self._pieces(word) for word in words]
        return Encoded(
            np.fromiter(chain.from_iterable(pieces), np.int32),
            np.cumsum([0, *map(len, pieces)], dtype=np.int32),
            np.zeros(len(words), np.int8) if labels is None else labels,
        )


class OwnVocabulary(Vocabulary):
    """Byte-pair encoding of lower-cased words. Its pieces are numbered from about the commonest to the rarest."""

    FILE = "sentencepiece.model"

    def __init__(self, stored: bytes) -> None:
        import sentencepiece

        super().__init__(stored)
        self._model = sentencepiece.SentencePieceProcessor(model_proto=stored)
        self.unknown, self.size = self._model.unk_id(), self._model.get_piece_size()

    @classmethod
    def learnt(cls, texts: Iterable[Sequence[str]], most_pieces: int) -> "OwnVocabulary":
        import sentencepiece

        counts, model = Counter(word.lower() for words in texts for word in words), io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{word[:100]}\t{count}" for word, count in counts.most_common(LEARNT_FROM_WORDS)),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",
            # Chinese alone has more characters than a compact vocabulary has pieces.
            vocab_size=max(most_pieces, 2 * len(set("".join(counts)))),
            hard_vocab_limit=False,
            num_threads=1,
            minloglevel=2,
        )
        return cls(model.getvalue())

    def split(self, word: str) -> list[int]:
        return list(self._model.encode(word.lower()))


class PretrainedVocabulary(Vocabulary):
    FILE = "tokenizer.json"

    def __init__(self, stored: bytes) -> None:
        from tokenizers import Tokenizer

        super().__init__(stored)
        self._tokenizer = Tokenizer.from_buffer(stored)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        opening, closing = self._tokenizer.encode("").ids
        self.unknown, self.marks = closing, ([opening], [closing])

    def split(self, word: str) -> list[int]:
        """Drops the piece for a bare space, which a punctuation mark gets only because it is encoded alone here."""
        encoding = self._tokenizer.encode(word, add_special_tokens=False)
        return [number for number, piece in zip(encoding.ids, encoding.tokens, strict=True) if piece != "▁"]
