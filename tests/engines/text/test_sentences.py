"""Sentences as people type them. The texts are model-written."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engines.contours.words import words_of
from engines.text.document import Block, Document, Kind
from engines.text.parsing import parse


def document_of(text, language):
    return Document("d", "", language, text, (Block(Kind.PARAGRAPH, 0, len(text)),))


def sentences(text, language, cache, pipeline=None, breaks=None):
    """The words of each, with a bar between two."""
    found = []
    for _, tokens in parse(document_of(text, language), pipeline, cache, breaks=breaks):
        words = words_of(tokens, [text[token.start : token.end] for token in tokens])
        found.append(" ".join(word.form for word in words))
    return " | ".join(found)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "Is it far?I hope not!Mr.Brown drove.It rained.",
            "is it far | i hope not | mr. brown drove | it rained",
        ),
        ("en", "We left in 2019.Then Ann came (late).She sang.", "we left in 2019 | then ann came late | she sang"),
        ("en", "we ate lunch.then we slept", "we ate lunch | then we slept"),
        ("en", "THE SHOP WAS SHUT.WE DIDN'T WAIT.", "the shop was shut | we did n't wait"),
        ("de", "Es war kalt.Wir blieben da.", "es war kalt | wir blieben da"),
        ("ru", "Шёл дождь.Мы ждали.", "шёл дождь | мы ждали"),
        ("es", "Llovía mucho.¿Vienes hoy?Claro que sí.", "llovía mucho | vienes hoy | claro que sí"),
        ("el", "Πού είσαι; Είμαι εδώ.", "πού είσαι | είμαι εδώ"),
        ("hy", "Նա եկավ: Մենք գնացինք։Վերջ է։", "նա եկավ | մենք գնացինք | վերջ է"),
        ("am", "ሰላም፡ነው።ደህና ነህ፧ አዎ ነኝ።", "ሰላም ነው | ደህና ነህ | አዎ ነኝ"),
        ("bn", "আমি যাই।তুমি এসো।", "আমি যাই | তুমি এসো"),
        ("ar", "هل أنت هنا؟نعم أنا هنا.", "هل أنت هنا | نعم أنا هنا"),
        ("hi", "वह आया| हम गए|", "वह आया | हम गए"),
        ("ka", "ის NASA-ში მუშაობს. ჩვენ წავედით.", "ის nasa-ში მუშაობს | ჩვენ წავედით"),
        ("da", "›Kom nu!‹ Han gik.", "kom nu | han gik"),
        ("en", "It fell.[4–6] It rose[7]. It held. [8, 9] So it goes.", "it fell | it rose | it held | so it goes"),
        (
            "en",
            "It fell.[1]: 23 Ice held.[^2] Good news.(3) So true.† We go.",
            "it fell | ice held | good news | so true | we go",
        ),
        ("en", "It fell.¹² Ice³ held.[citation needed] Good news.", "it fell | ice held | good news"),
        ("en", "The ice melted.12 Boats came.", "the ice melted | boats came"),
        ("en", "It is shown in [3] for 4 m² of ice.", "it is shown in 3 for 4 m2 of ice"),
        ("en", "We won🎉🎉 Thanks to all 👩‍👩‍👧. I ❤️ Paris.", "we won | thanks to all | i paris"),
        ("de", "Die Lehrer:innen und Kolleg*innen kamen.", "die lehrer:innen und kolleg*innen kamen"),
        ("en", "I don`t know Ann´s dog.", "i do n't know ann 's dog"),
    ],
)
def test_sentences_and_their_words(cache, language, text, expected):
    assert sentences(text, language, cache) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Call System.Out.Print or Math.Abs(x) from ASP.Net today.",
        "Write to Ann.Lee@example.org or see example.com/About.Html or Amazon.Com now.",
        "She has a B.Sc. from St.Andrews and read report.PDF there.",
        "The F1.Tyr mice grew.",
        "MR. SMITH MET DR. JONES AT NOON.",
    ],
)
def test_a_stop_within_a_name_ends_nothing(cache, text):
    assert "|" not in sentences(text, "en", cache)


def test_a_french_quotation_keeps_its_closing_mark(cache):
    text = "Il dit : « Viens vite ! » Elle partit."
    parsed = parse(document_of(text, "fr"), None, cache)
    assert [text[tokens[0].start : tokens[-1].end] for _, tokens in parsed] == [text[:25], "Elle partit."]


@pytest.mark.parametrize(
    "typed",
    [
        "MY BROTHER THINKS THAT I DON'T LIKE OLD BOATS.",
        "😀 My brother 👍🏽 thinks that I don´t like old boats.[2]",
        "My brother thinkſ that I don't like old boatſ.",
    ],
)
def test_a_sentence_is_parsed_alike_however_it_was_typed(cache, pipeline, typed):
    def analysis(text):
        ((_, tokens),) = parse(document_of(text, "en"), pipeline, cache)
        return [(token.pos, token.dep, token.head) for token in tokens]

    assert analysis(typed) == analysis("My brother thinks that I don't like old boats.")


def test_a_break_that_was_set_on_an_emoji_holds_for_the_next_word(cache):
    text = "we came home 🙂 we slept"
    assert sentences(text, "en", cache, breaks={0: {text.index("🙂"): True}}) == "we came home | we slept"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*"ab İß.!?।‹›»:´ \n[]1¹🙂", "We", "innen", "[1]", "OK "]), max_size=25).map("".join))
def test_tokens_are_in_order_and_lose_no_letter(cache, text):
    spans = [token[:2] for _, tokens in parse(document_of(text, "de"), None, cache) for token in tokens]
    assert spans == sorted(spans)
    kept = "".join(text[start:end] for start, end in spans)
    assert [c for c in kept if c in "İßWO"] == [c for c in text if c in "İßWO"]
