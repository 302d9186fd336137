import pytest

from engines.errors import Cancelled
from engines.progress import silent
from engines.text.parsing import parse, parse_ahead, unparsed_parts


def sentences(document, pipeline, cache):
    return [
        document.text[block.start + tokens[0].start : block.start + tokens[-1].end]
        for block, tokens in parse(document, pipeline, cache)
    ]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Mill wrote it.", "Dr. Bain read it."],
        ["See Sect. 4 and Fig. 2 for this.", "It is short."],
        ["J. S. Mill was born in 1806.", "He died in Avignon."],
        ['"Is it free?" she asked.', '"It is."', "He left."],
        ["12. Every man is free.", "Some deny it!"],
        ["They sold it in the U.S.", "The rest stayed home."],
        ["It cost 3.5 dollars, e.g. The Times did.", "Why?"],
        ["He likes art.", "Museums are fun.", "So do I.", "Nobody saw No. 5 or Prop. IV there."],
        ["It was late (far too late.)", "We went."],
    ],
)
def test_sentence_breaks(read, pipeline, cache, expected):
    (document,) = read("a.txt", " ".join(expected), language="en")
    assert sentences(document, pipeline, cache) == expected


def test_a_sentence_per_line_binds_the_parser(read, pipeline, cache):
    lines = ["He came. He saw. He left.", "CHAPTER I", "And so on"]
    (document,) = read("a.txt", f"{lines[0]}\n{lines[1]}\n\n{lines[2]}", language="en", sentence_per_line=True)
    assert sentences(document, pipeline, cache) == lines
    assert [token.dep for token in next(parse(document, pipeline, cache)).tokens].count("ROOT") == 1


def test_a_paragraph_past_spacys_million_characters_is_analysed(read, cache):
    (document,) = read(
        "a.txt", "Incomprehensibilities notwithstanding, understandings accumulate. " * 16_000, language="en"
    )
    assert len(document.text) > 1_000_000
    assert len(sentences(document, None, cache)) == 16_000


def test_a_cancelled_parse_keeps_what_it_finished(read, cache):
    (document,) = read("a.txt", "\n\n".join(f"Paragraph {n} says little. " * 40 for n in range(100)), language="en")

    def cancel_halfway(stage, done, total):
        if done > total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        parse_ahead([(document, None)], cache, cancel_halfway)
    left = unparsed_parts(document, None, cache)
    assert 0 < sum(len(part.text) for part in left) < len(document.text) / 2
    parse_ahead([(part, None) for part in left], cache, silent)
    assert unparsed_parts(document, None, cache) == []


def test_unpunctuated_speech_is_parted_at_its_main_clauses(read, pipeline, cache):
    said = ["we went to the lake", "and uh they said it was too cold", "I think we stayed because she liked it"]
    (document,) = read("a.txt", " ".join(said * 4), language="en")
    assert sentences(document, pipeline, cache) == said * 4
