import pytest

from engines.contours.counts import count_sentences
from engines.contours.units import Counting, Rules
from engines.contours.word_lists import LoadedLists, read_entries
from engines.progress import silent


@pytest.fixture
def rules_of(read, pipeline):
    """`lists` are the texts of word lists, by name."""

    def make(text, name="a.txt", language="en", lists=None, **counting):
        (document,) = read(name, text, language=language)
        loaded = LoadedLists({key: read_entries(entries, key) for key, entries in (lists or {}).items()})
        return Rules(document, pipeline if language == "en" else None, Counting(loaded, **counting))

    return make


@pytest.fixture
def counts_of(rules_of, cache):
    return lambda *arguments, **options: count_sentences(rules_of(*arguments, **options), cache, silent)
