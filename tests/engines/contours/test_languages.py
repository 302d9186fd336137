from pathlib import Path

import pytest

from engines.contours.syntax import find_units
from engines.contours.unit_names import SYNTACTIC_UNITS
from engines.contours.universal import rewritten
from engines.text.parsing import Token
from engines.text.universal import universal_tree

LINES = Path(__file__).with_name("sentences.tsv").read_text("utf-8").splitlines()
SENTENCES = [line.split("\t") for line in LINES if not line.startswith("#")]


def counts(parse, language):
    words = [(word + "///").split("/")[:7] for word in parse.split()]
    tokens = [Token(0, 0, lemma, pos, tag, dep, int(head) - 1, feats) for _, pos, dep, head, feats, tag, lemma in words]
    forms = [word[0] for word in words]
    units = find_units(rewritten(universal_tree(tokens, forms, language), forms, language))
    return " ".join(str(len(units[unit])) for unit in SYNTACTIC_UNITS)


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_twenty_sentences_worked_out_from_the_definitions(language):
    expected = {parse: wanted for code, wanted, parse in SENTENCES if code == language}
    assert len(expected) == 20 and {parse: counts(parse, language) for parse in expected} == expected


def test_languages_without_a_copula_or_without_finite_forms():
    assert counts("Он/PRON/nsubj/2 врач/NOUN/ROOT/2", "ru") == "1 1 0 0 0 0 1"
    japanese = "雨/NOUN/nsubj/3 が/ADP/case/1 降っ/VERB/advcl/6 の/SCONJ/mark/3 で/AUX/fixed/4 寝る/VERB/ROOT/6"
    assert counts(japanese, "ja") == "2 1 1 1 0 0 2"
