import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.text.alignment import align, with_ids_of
from engines.text.anchors import Anchor
from engines.text.document import Document, Kind, Piece, assemble

TIDE, BREAD = "The tide came in over the sand at dusk.", "Our bread rose slowly in a cold kitchen."


def document(*texts):
    pieces = [Piece(Kind.HEADING, text[2:]) if text.startswith("# ") else Piece(Kind.PARAGRAPH, text) for text in texts]
    return Document("d", "", "en", *assemble(pieces))


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ([TIDE, BREAD], [BREAD, TIDE], {0: 1, 1: 0}),
        ([TIDE, BREAD], ["Nothing of the kind was said.", BREAD.replace("slowly", "slowlie")], {1: 1}),
        (["Yes.", TIDE, "Yes.", BREAD], ["Yes.", "Quite new.", "Yes.", TIDE, "Yes.", BREAD], {0: 2, 1: 3, 2: 4, 3: 5}),
        (["# Chapter 1", TIDE], ["# Chapter 1", BREAD, "# Chapter 2", TIDE], {0: 2, 1: 3}),
        (["# Prefce", TIDE], ["# Preface", BREAD], {0: 0}),
        ([TIDE, "Certianly.", BREAD], [TIDE, "Certainly.", BREAD], {0: 0, 1: 1, 2: 2}),
        (
            ["吾輩は猫である。名前はまだ無い。どこで生れたか見当がつかぬ。"],
            [TIDE, TIDE, "吾輩は猫である。名前はまだない。どこで生れたか見当がつかぬ。"],
            {0: 2},
        ),
        ([f"{TIDE} {BREAD} So it went."], [f"{TIDE} {BREAD}", "So it went."], {0: 0}),
    ],
)
def test_blocks_are_followed_through_edits(old, new, pairs):
    assert align(document(*old), document(*new)) == pairs


blocks = st.lists(
    st.sampled_from([TIDE, TIDE + "!", BREAD, BREAD[:-9], "Yes.", "# One", "# One."]), min_size=1, max_size=7
)


@given(st.lists(blocks, min_size=2, max_size=4))
def test_ids_stay_distinct_and_go_with_the_aligned_blocks(versions):
    old = document(*versions[0])
    for texts in versions[1:]:
        new = with_ids_of(old, document(*texts))
        assert len(set(new.block_ids())) == len(texts)
        assert all(old.block_ids()[before] == new.block_ids()[after] for before, after in align(old, new).items())
        old = new


SENTENCE = "It went out, and it came in, and nobody saw it go over the sand."


@pytest.mark.parametrize(
    ("words", "edited", "expected"),
    [
        ("it go", "Well. " + SENTENCE, "it go over the sand."),
        ("it", SENTENCE.replace("went", "wandered"), "it came in, and nobody saw it go over the sand."),
        ("nobody", SENTENCE.replace("nobody", "no one"), "no one saw it go over the sand."),
        ("nobody", "It went out.", None),
        ("it", "Bread rises when it is warm.", None),
    ],
)
def test_a_range_is_found_again_by_its_words_and_their_context(words, edited, expected):
    start = SENTENCE.index(words)
    span = Anchor.from_item(Anchor.of(SENTENCE, (start, start + len(words))).as_item()).find_in(edited)
    assert (span and edited[span[0] :]) == expected


@given(st.text("ab ", min_size=1, max_size=120), st.data())
def test_a_range_stays_where_it_is_in_an_unchanged_text(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    span = start, data.draw(st.integers(start + 1, len(text)))
    assert Anchor.of(text, span).find_in(text) == span
