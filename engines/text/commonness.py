"""How common a word is in its language at large, by wordfreq."""

from functools import cache

WORDFREQ_CODES = {"hr": "sh", "sr": "sh", "bs": "sh"}
# wordfreq's lists end about here.
RAREST = 1e-8
# wordfreq can't tokenize these by itself, so their words are looked up whole.
NEEDING_MECAB = frozenset({"ja", "ko"})


def general_frequency(word: str, language: str) -> float:
    """Its share of all running words; 0 in a language that wordfreq lacks."""
    import wordfreq

    if language in NEEDING_MECAB:
        return wordfreq.get_frequency_dict(language).get(word, RAREST)
    code = WORDFREQ_CODES.get(language, language)
    return wordfreq.word_frequency(word, code, minimum=RAREST) if code in _languages() else 0.0


def has_frequencies(language: str) -> bool:
    return WORDFREQ_CODES.get(language, language) in _languages()


@cache
def _languages() -> frozenset[str]:
    import wordfreq

    return frozenset(wordfreq.available_languages())
