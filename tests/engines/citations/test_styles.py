from dataclasses import replace

import pytest

from engines.citations import exchange
from engines.citations.places import Place
from engines.citations.references import Name, Reference, fields_of, names_in, reference_of
from engines.citations.styles import bibliography, cite
from engines.errors import LecternError

BOOK = Reference(
    "Critique of Pure Reason",
    (Name("Kant", "Immanuel"),),
    translators=(Name("Kemp Smith", "Norman"),),
    year=1781,
    edition_year=1933,
    edition="2",
    publisher="Macmillan",
)
ARTICLE = Reference(
    "Is Justified True Belief Knowledge?",
    (Name("Gettier", "Edmund L."),),
    year=1963,
    journal="Analysis",
    volume="23",
    issue="6",
    page_range="121-123",
    doi="10.1093/analys/23.6.121",
)
CHAPTER = Reference(
    "Tides & Winds",
    (Name("Lee", "Ann"), Name("van Dam", "Jean-Luc")),
    editors=(Name("Chen", "Bo"),),
    year=2001,
    book_title="The Sea",
    page_range="5-19",
    publisher="Harbour Press",
)
ANCIENT = Reference("The Republic", (Name("Plato"),), year=-375, edition_year=1888)
URL = "https://example.org/tides"
PAGE = Reference("Spring Tides", (Name("Lee", "Ann"),), year=2021, url=URL, site="Harbour News", date="2021-09-05")
LINK = "https://doi.org/10.1093/analys/23.6.121"


def shown(styled):
    return "".join(f"*{text}*" if is_italic else text for text, is_italic in styled.runs())


@pytest.mark.parametrize(
    ("style", "work", "place", "citation", "entry"),
    [
        (
            "chicago",
            BOOK,
            Place(("part 1",), "§ 2"),
            "Immanuel Kant, *Critique of Pure Reason*, trans. Norman Kemp Smith, 2nd ed. (1781; Macmillan, 1933), "
            "part 1, § 2.",
            "Kant, Immanuel. *Critique of Pure Reason*. 1781. Translated by Norman Kemp Smith. "
            "2nd ed. Macmillan, 1933.",
        ),
        (
            "apa",
            BOOK,
            Place(("ch. 2",), "¶ 3"),
            "(Kant, 1781/1933, ch. 2, para. 3)",
            "Kant, I. (1933). *Critique of Pure Reason* (N. Kemp Smith, Trans.; 2nd ed.). Macmillan. "
            "(Original work published 1781)",
        ),
        (
            "mla",
            BOOK,
            Place(("ch. 2",), page="41"),
            "(Kant 41)",
            "Kant, Immanuel. *Critique of Pure Reason*. 1781. Translated by Norman Kemp Smith, "
            "2nd ed., Macmillan, 1933.",
        ),
        (
            "chicago",
            ARTICLE,
            Place(page="122"),
            f"Edmund L. Gettier, “Is Justified True Belief Knowledge?” *Analysis* 23, no. 6 (1963): 122, {LINK}.",
            f"Gettier, Edmund L. “Is Justified True Belief Knowledge?” *Analysis* 23, no. 6 (1963): 121–123. {LINK}.",
        ),
        (
            "apa",
            ARTICLE,
            Place(page="122"),
            "(Gettier, 1963, p. 122)",
            f"Gettier, E. L. (1963). Is Justified True Belief Knowledge? *Analysis, 23*(6), 121–123. {LINK}",
        ),
        (
            "chicago",
            CHAPTER,
            Place(page="7"),
            "Ann Lee and Jean-Luc van Dam, “Tides & Winds,” in *The Sea*, ed. Bo Chen (Harbour Press, 2001), 7.",
            "Lee, Ann, and Jean-Luc van Dam. “Tides & Winds.” In *The Sea*, edited by Bo Chen. Harbour Press, 2001.",
        ),
        (
            "apa",
            CHAPTER,
            Place(page="7–8"),
            "(Lee & van Dam, 2001, pp. 7–8)",
            "Lee, A., & van Dam, J.-L. (2001). Tides & Winds. In B. Chen (Ed.), *The Sea* (pp. 5–19). Harbour Press.",
        ),
        (
            "mla",
            CHAPTER,
            Place(within="¶ 4"),
            "(Lee and van Dam, par. 4)",
            "Lee, Ann, and Jean-Luc van Dam. “Tides & Winds.” *The Sea*, edited by Bo Chen, Harbour Press, 2001, "
            "pp. 5–19.",
        ),
        (
            "apa",
            ANCIENT,
            Place(("bk. 1",), "327a"),
            "(Plato, 375 B.C.E./1888, bk. 1, 327a)",
            "Plato. (1888). *The Republic*. (Original work published 375 B.C.E.)",
        ),
        (
            "chicago",
            PAGE,
            Place((), "¶ 3"),
            f"Ann Lee, “Spring Tides,” Harbour News, September 5, 2021, ¶ 3, {URL}.",
            f"Lee, Ann. “Spring Tides.” Harbour News. September 5, 2021. {URL}.",
        ),
        (
            "apa",
            PAGE,
            Place((), "¶ 3"),
            "(Lee, 2021, para. 3)",
            f"Lee, A. (2021, September 5). *Spring Tides*. Harbour News. {URL}",
        ),
        (
            "mla",
            replace(PAGE, authors=()),
            Place(),
            "(“Spring Tides”)",
            f"“Spring Tides.” *Harbour News*, 5 Sept. 2021, {URL}.",
        ),
        ("apa", Reference("A Leaflet"), Place(), "(*Leaflet*, n.d.)", "*A Leaflet*. (n.d.)."),
    ],
)
def test_citations_and_entries_follow_their_style(style, work, place, citation, entry):
    assert shown(cite(style, work, place)) == citation
    assert [shown(one) for one in bibliography(style, [work, work])] == [entry]


def test_a_dated_post_is_a_web_page_but_a_book_with_an_address_is_not():
    assert reference_of("Tides", {"url": URL, "date": "2021-09-05T10:00:00"}).is_web_page
    assert not reference_of("Leviathan", {"url": URL, "year": 1651, "date": "2002-05-01"}).is_web_page
    assert not replace(PAGE, publisher="Harbour Press").is_web_page


def test_works_of_one_author_are_told_apart_and_a_later_note_is_short():
    other, place = replace(BOOK, title="Prolegomena"), Place(("ch. 2",))
    assert cite("apa", other, place, [BOOK]).text == "(Kant, 1781/1933b, ch. 2)"
    assert shown(cite("mla", other, place, [BOOK])) == "(Kant, *Prolegomena*, ch. 2)"
    assert shown(cite("chicago", BOOK, place, again=True)) == "Kant, *Critique of Pure Reason*, ch. 2."


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("John Stuart Mill", ["Mill, John Stuart"]),
        ("Mill, John Stuart; Harriet Taylor", ["Mill, John Stuart", "Taylor, Harriet"]),
        ("Ann Lee, Bo Chen and Al Roy", ["Lee, Ann", "Chen, Bo", "Roy, Al"]),
        ("Milton, John, 1608-1674.", ["Milton, John"]),
        ("Lyall, Edna [pseud.] (1857-1903).", ["Lyall, Edna"]),
        ("Martin Luther King, Jr.", ["King, Martin Luther, Jr."]),
        ("Society for Tides and Winds", ["Society for Tides and Winds"]),
    ],
)
def test_names_are_read_as_people_and_catalogues_write_them(written, names):
    assert [name.inverted for name in names_in(written)] == names


def test_the_translator_comes_from_a_title_or_a_title_page_but_not_from_a_sentence():
    def translators(title, opening, **fields):
        return list(map(str, reference_of(title, fields, opening).translators))

    assert translators("Ethics (tr. Elwes)", "Ethics\n\nTranslated from the Latin by R. H. M. Elwes") == [
        "R. H. M. Elwes"
    ]
    assert translators("A review", "Her new book, translated by Bo Chen, is long.") == []
    assert translators("Ethics (tr. Elwes)", "", translator="none") == []


@pytest.mark.parametrize("suffix", exchange.WRITERS)
def test_references_come_back_as_they_were_exported(suffix):
    works = [BOOK, ARTICLE, CHAPTER, PAGE, ANCIENT, Reference("100% of $5_a #1 {x}", (Name("Society for Tides"),))]
    assert exchange.read_references("\ufeff" + exchange.WRITERS[suffix](works).replace("\n", "\r\n")) == works
    assert [reference_of(work.title, fields_of(work)) for work in works] == works


def test_references_are_read_as_zotero_writes_them():
    bibtex = r"@book{k, title={Critique of {Pure} {Reason}}, author={Kant, Immanuel}, translator={Kemp Smith, Norman},"
    bibtex += r"edition={2}, publisher={Macmillan}, year={1933}, note={Original Date: 1781}}"
    ris = "TY  - BOOK\nTI  - Critique of Pure Reason\nAU  - Kant, Immanuel\nT2  - A Series\nA4  - Kemp Smith, Norman\n"
    ris += "DA  - 1933///\nET  - 2\nSP  - 681\nPB  - Macmillan\nN1  - Original Date: 1781\nER  - \n"
    csl = '[{"type": "book", "title": "Critique of Pure Reason", "author": [{"family": "Kant", "given": "Immanuel"}],'
    csl += '"translator": [{"family": "Kemp Smith", "given": "Norman"}], "edition": 2, "publisher": "Macmillan",'
    csl += '"issued": {"date-parts": [["1933", 10, 12]]}, "original-date": {"raw": "1781"}}]'
    assert [exchange.read_references(text) for text in (bibtex, ris, csl)] == [[BOOK]] * 3


@pytest.mark.parametrize("text", ["", "Kant 1781", "[1, 2]", "{", "@book{k, title={Open", '[{"title": null}]'])
def test_what_is_no_reference_is_refused_with_advice(text):
    with pytest.raises(LecternError, match=r"Export it again|Mend it"):
        exchange.read_references(text)
