import json

import pytest

from engines.errors import LecternError
from engines.readers.imprint import iso_date
from tests.engines.readers import made_files as made
from tests.engines.readers.made_files import blocks_of

ABSTRACT = "Owls nested in a third of the barns."
TABLES = {
    "scopus.csv": "Authors,Title,Year,Source title,Abstract,Author Keywords,Index Keywords,EID\n"
    f'"Roe A., Poe B.",Owls,2020,Ibis,{ABSTRACT},barn owl; nests,bird,2-s2\n'
    "Roe A.,Bats,2021,Ibis,[No abstract available],,,2-s3\n",
    "zotero.csv": "Key,Item Type,Publication Year,Author,Title,Abstract Note,Language,Manual Tags\n"
    f"K1,book,2020,Roe A.; Poe B.,Owls,{ABSTRACT},Plain English!,barn owl; nests\nK2,book,2021,,Bats,,,\n",
    "embase.csv": '"SEARCH QUERY","owl:ti"\n-----\n\nTitle;Author Names;Publication Year;Abstract;Author Keywords\n'
    f"Owls;Roe A., Poe B.;2020;{ABSTRACT};barn owl,nests\nBats;;2021;;\n",
    "wos.xlsx": made.xlsx(
        [
            ["Authors", "Article Title", "Source Title", "Author Keywords", "Abstract", "Publication Year"],
            ["Roe A.; Poe B.", "Owls", "Ibis", "barn owl; nests", ABSTRACT, 2020],
            ["", "Bats", "Ibis", "", "", 2021],
        ]
    ),
    "wos.tsv": f"PT\tAU\tTI\tDE\tID\tAB\tPY\tUT\nJ\tRoe A.; Poe B.\tOwls\tbarn owl; nests\tBIRD\t{ABSTRACT}\t2020\tW1\n"
    "J\t\tBats\t\tBIRD\t\t2021\tW2\n",
    "savedrecs.txt": (
        f"PT\tAU\tTI\tDE\tAB\tPY  \r\nJ\tRoe A.; Poe B.\tOwls\tbarn owl; nests\t{ABSTRACT}\t2020\t\r\n"
        "J\t\tBats\t\t\t2021\t\r\n"
    ).encode("utf-16"),
    "joined.txt": f"FN Web of Science\nVR 1.0\nPT J\nAU Roe A.\n   Poe B.\nTI Owls\nDE barn owl; nests\nAB {ABSTRACT}\n"
    "PY 2020\nER\n\nEF\n\ufeffFN Web of Science\nVR 1.0\nPT J\nTI Bats\nDA \nPY 2021\nER\n",
    "pubmed.txt": f"PMID- 1\nTI  - Owls\nAB  - {ABSTRACT}\nDP  - 2020\nAU  - Roe A.\nAU  - Poe B.\nOT  - barn owl\n"
    "OT  - nests\n\nPMID- 2\nTI\xa0 – Bats\nDP  - 2021 Spring\n",
    "ris.txt": f"From: A press\n\nTY  - JOUR\nTI  - Owls\nAB  - {ABSTRACT}\nAU  - Roe A.\nAU  - Poe B.\nPY  - 2020\n"
    "KW  - barn owl\nKW  - nests\nER  - \nTY  - JOUR\nTI  - Bats\nPY  - 2021\nER  - \n",
    "bib.txt": f"@article{{Van Roe (2020),\ntitle={{Owls}}, abstract={{{ABSTRACT}}}, author={{Roe A. And Poe B.}},\n"
    "keywords={barn owl; nests}, year=2020}\n@misc{de la Poe,title={Bats},year={2021}}",
}


@pytest.mark.parametrize("name", TABLES)
def test_every_database_gives_the_same_references(read, name):
    owls, bats = read(name, TABLES[name])
    assert (owls.title, blocks_of(owls), owls.keywords) == ("Owls", [("abstract", ABSTRACT)], ("barn owl", "nests"))
    assert (owls.metadata["author"], owls.metadata["year"]) == (["Roe A.", "Poe B."], "2020")
    assert (bats.title, bats.body, bats.metadata["year"]) == ("Bats", "Bats", "2021")


def test_an_exports_columns_stay_as_metadata_and_the_users_mapping_comes_first(read):
    owls, _ = read("a.csv", TABLES["scopus.csv"], columns={"index keywords": "keywords"})
    assert (owls.id, owls.keywords, owls.metadata["source title"]) == ("a.csv#1", ("bird",), "Ibis")


def test_json_is_read_as_html_only_if_its_text_has_paragraphs_of_it(read):
    texts = ["<p>Tea &amp; cake.</p>", "Type <b>x</b> &amp; y."]
    documents = read("a.jsonl", [{"title": "Q&amp;A", "text": text} for text in texts])
    assert [(d.title, d.body) for d in documents] == [("Q&A", "Tea & cake."), ("Q&amp;A", texts[1])]


def test_a_table_with_whole_texts_is_not_taken_for_a_list_of_titles(read):
    with pytest.raises(LecternError, match="no column named “text”"):
        read("a.csv", "title,doi,body\nOwls,10.1/a,They hunt.\n")


def test_an_export_that_is_cut_short_is_refused(read):
    with pytest.raises(LecternError, match="cut short"):
        read("a.txt", "FN Web of Science\nVR 1.0\nPT J\nTI Owls\nAB Owls nes")


@pytest.mark.parametrize(
    ("cell", "paragraphs"),
    [
        ("<h2>Thé</h2>\n<ul><li>Vert</li><li>Noir</li></ul>", ["Thé", "Vert", "Noir"]),
        ("Первый <b>день</b>.\n\nВторой&nbsp;день &#8212; дождь.", ["Первый день.", "Второй день — дождь."]),
        ("CO<inf>2</inf> rose (p<0.05) where x<y and z>1.", ["CO2 rose (p<0.05) where x<y and z>1."]),
        ("<jats:p>One\nline.</jats:p><jats:p>Two.</jats:p>", ["One line.", "Two."]),
        ("One.<BR><br/>Two.", ["One.", "Two."]),
        ("Use the <p> element at R&D, or ?a=1&copy=2.", ["Use the <p> element at R&D, or ?a=1&copy=2."]),
        ("Write to Ann <ann@example.org> if a < b.", ["Write to Ann <ann@example.org> if a < b."]),
    ],
)
def test_html_in_a_cell_is_read_as_html_and_nothing_else_is(read, cell, paragraphs):
    (document,) = read("a.csv", f'title,text,keywords\nQ&amp;A,"{cell}",R&amp;D; tea\n')
    assert [text for _, text in blocks_of(document)] == paragraphs
    assert (document.title, document.keywords) == ("Q&A", ("R&D", "tea"))


@pytest.mark.parametrize(
    ("written", "year"), [("1999.0", "1999"), ("1999,00", "1999"), (1999.0, 1999), ("c. 1999", "c. 1999")]
)
def test_a_year_is_a_whole_number(read, written, year):
    metadata = read("a.jsonl", [{"text": "Hi.", "year": written, "score": "4.0"}])[0].metadata
    assert json.dumps(metadata) == json.dumps({"year": year, "score": "4.0"})


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("July 1, 2019 Monday 9:20 AM GMT", "2019-07-01"),
        ("Montag 11. März 2010", "2010-03-11"),
        ("mardi 1er juin 2021", "2021-06-01"),
        ("15-OCT-1962", "1962-10-15"),
        ("JAN-FEB 2004", "2004-01"),
        ("Printed at Marburg, 1644", "1644"),
    ],
)
def test_a_month_may_be_named(written, date):
    assert iso_date(written) == date


ARTICLE = [
    "Ferry returns", "The Post", "4. März 2021", "Copyright 2021 The Post", "Section: NEWS", "Length: 9 words",
    "Byline: Ann Lee", "Body", "The ferry runs again.", "Note: it is slow.", "Graphic", "The ferry at dawn.",
    "Classification", "Language: ENGLISH", "Load-Date: March 5, 2021", "End of Document",
]  # fmt: skip
DOWNLOAD = ["Job Number: 1", "Documents (2)", "1. Ferry returns in 2021", "Search Terms: ferry", *ARTICLE, *ARTICLE]
OLDER = [
    "Dokument 1 von 2", "The Post", "4. März 2021", "Ferry returns", "AUTOR: Ann Lee", "LÄNGE: 9 Wörter",
    "The ferry\nruns again.", "Note: it is slow.", "UPDATE: 5. März 2021",
    "GRAFIK: The ferry at dawn.", "Copyright 2021",
]  # fmt: skip
NEWS = {
    "a.docx": made.docx("".join(map(made.word_paragraph, DOWNLOAD))),
    "a.rtf": made.rtf(r"\par ".join(DOWNLOAD).replace("ä", r"\'e4")),
    "a.txt": "\n".join(DOWNLOAD),
    "older.txt": "\n\n  ".join(["Terms: ferry", *OLDER, *OLDER]),
    "older.docx": made.docx("".join(map(made.word_paragraph, OLDER * 2))),
}


@pytest.mark.parametrize("name", NEWS)
def test_a_nexis_download_gives_its_articles(read, name):
    documents = read(name, NEWS[name])
    assert [(d.title, d.author, d.metadata["date"], d.metadata["publication"]) for d in documents] == [
        ("Ferry returns", "Ann Lee", "2021-03-04", "The Post")
    ] * 2
    assert blocks_of(documents[1]) == [
        ("paragraph", "The ferry runs again."),
        ("paragraph", "Note: it is slow."),
        ("note", "The ferry at dawn."),
    ]


@pytest.mark.parametrize(
    "body",
    [
        {"html": "<h2>Tea</h2><p>It is hot.</p>"},
        {"markdown": "## Tea\n\nIt is *hot*."},
        {
            "mobiledoc": json.dumps(
                {
                    "sections": [[1, "h2", [[0, [], 0, "Tea"]]], [10, 0]],
                    "cards": [["markdown", {"markdown": "It is hot."}]],
                }
            )
        },
        {
            "lexical": json.dumps(
                {
                    "root": {
                        "children": [
                            {"tag": "h2", "children": [{"text": "Tea"}]},
                            {"children": [{"text": "It is "}, {"children": [{"text": "hot."}]}]},
                        ]
                    }
                }
            )
        },
    ],
    ids=range(4),
)
def test_ghost_gives_posts_with_their_public_tags(read, body):
    tables = {
        "posts": [{"id": "a", "uuid": "u1", "title": "Drinks", "published_at": "2023-05-06T10:00:00.000Z", **body}],
        "tags": [{"id": "t1", "name": "Tea"}, {"id": "t2", "name": "#wide"}, {"id": "t3", "name": "Heat"}],
        "posts_tags": [{"post_id": "a", "tag_id": f"t{n}", "sort_order": 3 - n} for n in (1, 2, 3)],
        "users": [{"id": "p", "name": "Ann", "password": "secret"}],
        "posts_authors": [{"post_id": "a", "author_id": "p"}],
    }
    (post,) = read("a.json", json.dumps({"db": [{"meta": {"version": "5.0"}, "data": tables}]}))
    assert (post.id, post.keywords, post.author, post.metadata["date"]) == ("u1", ("Heat", "Tea"), "Ann", "2023-05-06")
    assert blocks_of(post) == [("heading", "Tea"), ("paragraph", "It is hot.")]


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.rtf", made.rtf(r"\'cc\'e8\'f0 \u-10179?\u-8704?", page=1251), "Мир 😀"),
        ("a.doc", made.rtf(r"Old {\v hidden }{\deleted struck }news."), "Old news."),
        ("a.txt", made.rtf(r"One\line two\par Three \{x\}").encode("utf-16"), "One\ntwo\n\nThree {x}"),
        (
            "a.rtf",
            made.rtf(r'See {\field{\*\fldinst{HYPERLINK "http://a.example"}}{\fldrslt{\ul the map}}}.'),
            "See the map.",
        ),
        ("a.rtf", made.rtf("A{\\*\\shppict{\\pict\\bin3 }{\xff}} cat.").encode("latin-1"), "A cat."),
        (
            "a.rtf",
            made.rtf(r"\pard\intbl a\cell b\cell\row\pard\intbl c\cell d\cell\row\pard End."),
            "a | b\nc | d\n\nEnd.",
        ),
    ],
    ids=range(6),
)
def test_rtf_gives_what_a_reader_sees(read, name, content, text):
    assert read(name, content)[0].text == text


@pytest.mark.parametrize(
    ("content", "cause"), [(made.rtf("Cut")[:-1], "incomplete"), (made.rtf("{" * 999), "deeply")], ids=range(2)
)
def test_broken_rtf_is_refused(read, content, cause):
    with pytest.raises(LecternError, match=cause):
        read("a.rtf", content)
