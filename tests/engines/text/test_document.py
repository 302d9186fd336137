import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from engines.text.document import Document, Kind, Piece, assemble, batches, normalise


def document(*pieces, id_="d"):
    return Document(id_, "", "en", *assemble(pieces))


@given(st.lists(st.tuples(st.sampled_from(Kind), st.text())))
def test_offsets_cut_the_text_that_they_name(raw):
    text, blocks = assemble(Piece(*pair) for pair in raw)
    expected = [(kind, normalise(content).split()) for kind, content in raw if normalise(content).split()]
    assert [(block.kind, text[block.start : block.end].split()) for block in blocks] == expected
    assert unicodedata.is_normalized("NFC", text) and "\r" not in text


def test_invisible_characters_do_not_split_words():
    assert normalise("lib\xader\u200bty\r\ncafe\u0301") == "liberty\ncafé"


def test_a_passage_keeps_its_id_when_the_text_around_it_changes():
    one, two = Piece(Kind.PARAGRAPH, "One."), Piece(Kind.PARAGRAPH, "Two.")
    assert document(one, two).block_ids()[1] == document(two).block_ids()[0]


def test_equal_passages_have_different_ids():
    yes = Piece(Kind.PARAGRAPH, "Yes.")
    assert len({*document(yes, yes).block_ids(), *document(yes, id_="other").block_ids()}) == 3


def test_a_section_is_named_by_its_number_and_its_name():
    kinds = [Kind.PARAGRAPH, Kind.HEADING, Kind.HEADING, Kind.PARAGRAPH, Kind.HEADING, Kind.PARAGRAPH]
    sections = document(*map(Piece, kinds, ["a", "II.", "Of Law", "b", "III.", "c"])).section_titles()
    assert [sections[0], sections[3], sections[5]] == ["", "II. Of Law", "III."]


def test_appending_changes_only_the_last_batch():
    assert list(batches([4, 4, 9, 1], 8)) == [slice(0, 2), slice(2, 3), slice(3, 4)]
    assert list(batches([4, 4, 9, 1, 2], 8)) == [slice(0, 2), slice(2, 3), slice(3, 5)]
