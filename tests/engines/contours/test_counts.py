import pytest

from engines.contours import words
from engines.contours.counts import count_sentences
from engines.contours.landmarks import sections_of
from engines.contours.units import Correction
from engines.contours.word_lists import read_entries
from engines.errors import LecternError
from engines.progress import silent
from engines.text import parsing


@pytest.fixture
def count(counts_of):
    return lambda *text, **options: {unit: each.tolist() for unit, each in counts_of(*text, **options).units.items()}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [  # W, C, T, DC, CT, CP, CN, VP
        ("The dog barked.", (3, 1, 1, 0, 0, 0, 0, 1)),
        ("The dog barked, and the cat ran away.", (8, 2, 2, 0, 0, 0, 0, 2)),
        ("She opened the door and left the room.", (8, 1, 1, 0, 0, 1, 0, 1)),
        ("We stayed inside because it was raining.", (7, 2, 1, 1, 1, 0, 0, 2)),
        ("He said that she had left.", (6, 2, 1, 1, 1, 0, 1, 2)),
        ("The man who called you wants to leave.", (8, 2, 1, 1, 1, 0, 1, 3)),
        ("They bought apples and pears.", (5, 1, 1, 0, 0, 1, 0, 1)),
        ("The old house on the steep hill collapsed.", (8, 1, 1, 0, 0, 0, 2, 1)),
        ("Close the door.", (3, 1, 1, 0, 0, 0, 0, 1)),
        ("The rain stopped; the sun came out.", (7, 2, 2, 0, 0, 0, 0, 2)),
        ('"We are late," she said.', (5, 2, 1, 0, 0, 0, 0, 2)),
        ("What he said surprised everyone.", (5, 2, 1, 1, 1, 0, 1, 2)),
        ("What she wrote amazed us.", (5, 2, 1, 1, 1, 0, 1, 2)),
        ("The house.", (2, 0, 0, 0, 0, 0, 0, 0)),
    ],
)
def test_units_as_lu_defines_them(count, sentence, expected):
    units = count(sentence)
    assert tuple(units[unit][0] for unit in ("W", "C", "T", "DC", "CT", "CP", "CN", "VP")) == expected


def test_a_clitic_is_a_word_and_a_compound_is_one(count):
    assert count("She doesn't like well-known songs - at all!")["W"] == [8]


def test_lexical_words(count):
    # old, dog, quickly, eaten, food
    assert count("The old dog has very quickly eaten its food, and is here.")["LEX"] == [5]


def test_titles_and_headings_are_not_counted(count):
    assert count("# A title\n\nOne two.\n\n## A heading\n\nOne two three.", "a.md")["W"] == [2, 3]


def test_what_a_language_lacks_has_a_reason(counts_of):
    counts = counts_of("Je pense, donc je suis. Tu doutes.", language="fr")
    assert list(counts.units) == ["S", "W", "CHAR", "SYL", "KNOWN", "ZIPF", "UNKNOWN"]
    assert counts.units["W"].tolist() == [5, 2]
    assert "grammar model" in counts.lacking["C"] and "French" in counts.lacking["DIST"]


def test_stand_ins_are_labelled_and_lists_without_one_are_asked_for(counts_of):
    counts = counts_of("The house had a crenellated parapet.")
    assert [counts.units[unit][0] for unit in ("ANC", "BNC", "NGSL")] == [2, 2, 2]
    assert list(counts.caveats) == ["ANC", "BNC", "NGSL"] and list(counts.lacking) == ["NAWL", "AFL"]
    assert "ANC" not in counts_of("A house.", lists={"anc": "house"}).caveats


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", {"made": 1, "table": 2, "wanted": 2, "walked": 1, "boxes": 2, "being": 2, "well-known": 2, "n't": 0}),
        ("de", {"haus": 1, "liebe": 2, "quelle": 2, "theater": 3}),
        ("es", {"poeta": 3, "ciudad": 2, "día": 2}),
        ("ru", {"молоко": 3, "в": 1}),
    ],
)
def test_syllables(language, expected):
    assert {form: words.syllables(form, language) for form in expected} == expected


def test_quotations_tables_and_notes_can_be_left_out(count):
    text = 'One. "Two words. And three more." "Four," she said twice.\n\n> Five words in a block.'
    text += "\n\n| a b | c d |\n|-|-|\n| e | f |"
    assert count(text, "a.md")["W"][:5] == [1, 2, 3, 4, 5]
    assert count(text, "a.md", left_out=["quotation", "table"])["W"] == [1, 4]
    assert count("One.[^1]\n\n[^1]: A note of five words.", "a.md", left_out=["note"])["S"] == [1]


def test_a_book_counted_in_parts_equals_one_counted_whole(rules_of, cache, monkeypatch):
    text = "\n\n".join(f"## Part {n}\n\nLe chat {n} dort. Il rêve de {'souris ' * n}grises." for n in range(9))
    corrections = [Correction(9, 0, 15, {"W": 9}), Correction(11, 0, 15, {}, True)]
    rules = rules_of(text, "a.md", "fr", breaks={15: {16: False}}, corrections=corrections)
    whole = count_sentences(rules, cache, silent)
    monkeypatch.setattr(parsing, "PART_CHARACTERS", 100)
    joined = count_sentences(rules, type(cache)(cache.folder / "other"), silent)
    assert len(rules.parts()) > 3 and len(whole) == 16 and whole.overruled == joined.overruled == [(8, "W", 4)]
    for field in ("spans", "table", "lemmas", "lengths", "left_out"):
        assert getattr(joined, field).tolist() == getattr(whole, field).tolist()
    assert (joined.spelling, joined.vocabulary) == (whole.spelling, whole.vocabulary)


def test_sections_start_at_counted_sentences(rules_of, counts_of):
    text = "# Book\n\nOne.\n\n## I\n\n### Sea\n\nTwo. Three.\n\n### Land\n\nFour.\n\n## Empty"
    found = sections_of(rules_of(text, "a.md").document, counts_of(text, "a.md").spans)
    assert [section[:2] for section in found] == [(1, "I Sea"), (3, "Land")] and found[0].level < found[1].level


TREEBANK = """\
1 Der der DET _ _ 3 det _ _
2 alte alt ADJ _ _ 3 amod _ _
3 Hund Hund NOUN _ _ 5 nsubj _ _
4 ist sein AUX _ VerbForm=Fin 5 cop _ _
5 müde müde ADJ _ _ 0 root _ _
6 . . PUNCT _ _ 5 punct _ _
7 Weil weil SCONJ _ _ 9 mark _ _
8 er er PRON _ _ 9 nsubj _ _
9 bellt bellen VERB _ VerbForm=Fin 5 advcl _ _
10 und und CCONJ _ _ 11 cc _ _
11 rennt rennen VERB _ VerbForm=Fin 9 conj _ _

""".replace(" ", "\t")


def test_a_treebank_keeps_its_sentences_and_parses(counts_of):
    counts = counts_of(TREEBANK, "a.conllu", "de")
    found = {unit: counts.units[unit].tolist() for unit in ("W", "C", "T", "DC", "CT", "CP", "CN", "VP")}
    assert found == {"W": [10], "C": [2], "T": [1], "DC": [1], "CT": [1], "CP": [1], "CN": [1], "VP": [2]}
    assert "C" not in counts.caveats
    assert "Dutch have not been checked" in counts_of(TREEBANK, "a.conllu", "nl").caveats["C"]


@pytest.mark.parametrize(
    "text",
    [
        "be\nwas\nhouse\n",
        "# Ranked\n1,BE,was\r\n2,House\r\n",
        "be\t4.5\n\twas\t2\nhouse\t1",
        "be; was\nhouse;",
        'My list\n\nCount,Lemma,Note\n"1,200",be,seen\n20,was\n3,house',
    ],
)
def test_a_word_list_as_people_save_it(text):
    assert read_entries(text, "ngsl") == ["be", "house", "was"]


@pytest.mark.parametrize(("text", "name"), [("", "ngsl"), ("This is prose of some length.", "anc"), ("be\nof", "afl")])
def test_what_is_no_such_list_is_refused(text, name):
    with pytest.raises(LecternError, match="on each line"):
        read_entries(text, name)
