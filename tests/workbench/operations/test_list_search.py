from itertools import product

from engines.progress import silent
from workbench.operations.library import list_search
from workbench.operations.library.corpus import list_documents

RECORDS = (
    {"id": "a", "title": "Free will", "text": "Die Straße (50%) isn't\nfree.", "year": 1950},
    {"id": "b", "text": "Willingly, C++ and freedom.", "author": "Émile Zola"},
    {"id": "c", "text": "Nothing else."},
)
TYPED = "", "free", "WILL", "strasse", "(50%)", "195", "émile", "c++", "n't", "zebra", "e"


def ids(project, search, where=()):
    return [summary.id for summary in list_documents(project, where, search)]


def test_the_word_table_finds_what_reading_the_texts_finds(project_of, monkeypatch):
    project, searches = project_of(*RECORDS), [" ".join(pair) for pair in product(TYPED, repeat=2)]
    by_reading = [ids(project, search) for search in searches]
    monkeypatch.setattr(list_search, "INDEXED_FROM", 1)
    list_search.prepare_search(project, silent)
    monkeypatch.delattr(list_search.documents, "searchable")
    assert [ids(project, search) for search in searches] == by_reading
    assert ids(project, "free will") == ["a", "b"]
    assert ids(project, "free will", [("year", "1950")]) == ["a"]


def test_a_search_finds_what_was_imported_after_the_table_was_made(project_of, monkeypatch):
    monkeypatch.setattr(list_search, "INDEXED_FROM", 1)
    list_search.prepare_search(project_of(*RECORDS), silent)
    assert ids(project_of({"id": "d", "text": "A zebra."}), "zebra") == ["d"]
