"""The Japanese here is model-written."""

import sys

import pytest

from engines.text import japanese, japanese_tags
from engines.text.languages import why_unanalysable
from engines.text.words import is_stop_word, lower_lemma, spans_of, stems, typed_words, word_spans, words_of


def test_words_are_found_without_spaces_and_latin_ones_stay_whole():
    assert words_of("機械翻訳をword2vecとC++で評価した。", "ja") == "機械 翻訳 を word2vec と C++ で 評価 し た".split()
    assert typed_words("自由意志 free will") == ["自由", "意志", "free", "will"]


def test_inflections_and_spellings_of_a_word_match():
    assert lower_lemma("走っ", "ja") == "走る"
    assert stems("サーバとＷｅｂ Ｓｉｔｅ", "ja") == stems("サーバーとweb sites", "ja")
    assert is_stop_word("の", "ja") and not is_stop_word("心", "ja")


def test_a_word_is_not_marked_inside_another():
    assert spans_of(["心"], "町の中心で心が動く", offset=10) == [(15, 16)]


@pytest.mark.parametrize("unit", ["川が流れる。", "川", "ﷺ川"])
def test_a_paragraph_beyond_the_tokenizers_limit_loses_no_character(unit):
    text = unit * (20_000 // len(unit))
    assert "".join(text[start:end] for start, end in word_spans(text, "ja")) == text.replace("。", "")


def test_parts_of_speech_and_lemmas():
    tagged = [(word.lemma, word.pos) for word in japanese_tags.morphemes("美しい川を 渡った。")]
    assert tagged == [
        ("美しい", "ADJ"),
        ("川", "NOUN"),
        ("を", "ADP"),
        ("渡る", "VERB"),
        ("た", "AUX"),
        ("。", "PUNCT"),
    ]


def test_a_lone_word_is_a_noun_if_it_may_be_part_of_one():
    guessed = [japanese_tags.lone_part_of_speech(form) for form in "素 受け 誤り SVM 示す 表立っ 高い".split()]
    assert guessed == ["NOUN"] * 4 + ["VERB", "VERB", "ADJ"]


def test_affixes_join_their_word():
    joined = [(word.lemma, word.pos) for word in japanese_tags.affixed_words("統計的形態素解析とword2vec")]
    assert joined == [("統計的", "ADJ"), ("形態素", "NOUN"), ("解析", "NOUN"), ("と", "ADP"), ("word2vec", "NOUN")]


def test_a_full_stop_in_a_quotation_ends_no_sentence():
    text = "「雨だ。帰ろう。」と言った。本当か！？精度は3.5である．次へ\n終わり"
    spans = [(word.start, word.end) for word in japanese_tags.morphemes(text)]
    assert [text[spans[first][0]] for first in japanese.sentence_starts(text, spans, False)] == list("「本精次終")
    assert [text[spans[first][0]] for first in japanese.sentence_starts(text, spans, True)] == list("「終")


def test_without_the_extra_the_user_learns_how_to_add_it(monkeypatch):
    assert why_unanalysable("ja") is None and "Thai" in why_unanalysable("th")
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    assert "[japanese]" in why_unanalysable("ja")
    assert typed_words("自由意志") == ["自由意志"]
