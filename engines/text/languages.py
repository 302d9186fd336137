"""Language codes, names and detection."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from engines.errors import LecternError
from engines.text import japanese

NAMES = {
    "af": "Afrikaans", "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "bs": "Bosnian", "ca": "Catalan",
    "cs": "Czech", "cy": "Welsh", "da": "Danish", "de": "German", "el": "Greek", "en": "English", "eo": "Esperanto",
    "es": "Spanish", "et": "Estonian", "eu": "Basque", "fa": "Persian", "fi": "Finnish", "fr": "French",
    "ga": "Irish", "gl": "Galician", "he": "Hebrew", "hi": "Hindi", "hr": "Croatian", "hu": "Hungarian",
    "hy": "Armenian", "id": "Indonesian", "is": "Icelandic", "it": "Italian", "ja": "Japanese", "ka": "Georgian",
    "ko": "Korean", "la": "Latin", "lt": "Lithuanian", "lv": "Latvian", "mk": "Macedonian", "ms": "Malay",
    "nb": "Norwegian", "nl": "Dutch", "nn": "Nynorsk", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian",
    "ru": "Russian", "sk": "Slovak", "sl": "Slovenian", "sq": "Albanian", "sr": "Serbian", "sv": "Swedish",
    "sw": "Swahili", "ta": "Tamil", "th": "Thai", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
CODES = {name.lower(): code for code, name in NAMES.items()} | {"no": "nb"}
# Written without spaces between words.
UNSPACED = frozenset({"ja", "zh", "th", "km", "lo", "my"})

SAMPLE_CHARACTERS = 3_000
GLANCE = 40  # characters
# How many times likelier than the alternative a language must be, for a text to count as long enough to tell.
CONVINCING_ODDS = 300
POSSIBLE_ODDS = 30  # the same between files, which share a language less often than the records of one
FALLBACK = "en"


def language_name(code: str) -> str:
    return NAMES.get(code, code)


def why_unanalysable(language: str) -> str | None:
    """What to tell the user if Lectern can't find the words of this language."""
    if language == japanese.JAPANESE:
        return None if japanese.is_installed() else japanese.MISSING
    if language in UNSPACED:
        return f"Texts in {language_name(language)} can be read but not analysed: Lectern finds words by their spaces."
    return None


def language_code(typed: str) -> str:
    """The code for `en`, `EN-us`, `eng` or `English`."""
    import langcodes

    code = typed.strip().lower()
    if code not in NAMES and code not in CODES and langcodes.tag_is_valid(code):
        code = langcodes.Language.get(code).language or code
    code = CODES.get(code, code)
    if code not in NAMES and not langcodes.tag_is_valid(code):
        raise LecternError(f"“{typed}” is not a language that Lectern knows. Use a code such as en, fr or ru.")
    return code


def detect_languages(texts: Sequence[str]) -> list[str]:
    """The language of each text of one file. A text too short to tell takes that of the file."""
    if not texts:
        return []
    spread = texts[:: max(1, len(texts) // 50)]
    whole = _chances(" ".join(_middle(text, SAMPLE_CHARACTERS // len(spread) + 100) for text in spread))
    of_file = max(whole, key=whole.__getitem__)
    if whole[of_file] < 3 * whole[FALLBACK]:
        of_file = FALLBACK
    languages = []
    for text in texts:
        # Most texts are in their file's language, which a short sample from each third confirms.
        third = len(text) // 3
        glance = text if third < GLANCE else " ".join(_middle(text[n * third :][:third], GLANCE) for n in range(3))
        if _identifier().classify(glance)[0] == of_file:
            languages.append(of_file)
            continue
        chances = _chances(_middle(text, SAMPLE_CHARACTERS))
        best = max(chances, key=chances.__getitem__)
        languages.append(best if chances[best] > CONVINCING_ODDS * chances[of_file] else of_file)
    return languages


def possible_languages(text: str) -> frozenset[str]:
    """Those that the text does not rule out: several, if it is too short to tell."""
    chances = _chances(_middle(text, SAMPLE_CHARACTERS))
    best = max(chances.values())
    return frozenset(code for code, chance in chances.items() if POSSIBLE_ODDS * chance >= best)


def has_words_of(text: str, language: str, rather_than: str) -> bool:
    """Whether more of its words are common in the one language. False if either has no list of words."""
    from wordfreq import available_languages, get_frequency_dict

    if not {language, rather_than} <= available_languages("small").keys():
        return False
    words = re.findall(r"[^\W\d]+", text.casefold())
    known, other = (
        sum(word in get_frequency_dict(code, "small") for word in words) for code in (language, rather_than)
    )
    return known > other


def _middle(text: str, size: int) -> str:
    """The middle of the text, since front matter is often in another language than the work."""
    start = max(0, (len(text) - size) // 2)
    return text[start : start + size]


def _chances(text: str) -> dict[str, float]:
    return {CODES.get(code, code): chance for code, chance in _identifier().rank(text)}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if CODES.get(code, code) in NAMES])
    return identifier
