"""Files in the shapes that editors, databases and word processors give them. The texts are model-written."""

import pytest

from engines.progress import silent
from engines.readers.preview import preview_table
from engines.readers.source import Source
from engines.text.document import Kind
from tests.engines.readers import made_files as made


def body(document):
    return [document.text_of(block) for block in document.blocks if block.kind != Kind.TITLE]


def tei(text):
    return f"<TEI><teiHeader/><text><body>{text}</body></text></TEI>"


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (r"\ansicpg1251{\fonttbl{\f0\fcharset1 A;}}\f0 \'ec\'e8\'f0", "мир"),
        (r"\ansicpg1252\deff0{\fonttbl{\f0\fcharset204 A;}}\'ec\'e8\'f0", "мир"),
        (r"{\fonttbl{\f0 A;}{\f1\fcharset161 B;}}\f0 caf\'e9 {\f1 \'e1} \'e0", "café α à"),
        (r"\ansicpg932{\fonttbl{\f0\fcharset128 A;}}\f0 \'83e\'83X\'83g\'95\\\'8e\'a6", "テスト表示"),
        (r"\mac caf\'8e", "café"),
        (r"{\fonttbl\f0\fcharset77 A;\f1\fcharset88 B;}\f0 \'8e \f1 \'8b", "é č"),
        (r"\uc2\u28023\'ba\'a3 {\uc0\u1103 \u1081 }\u-10179??\u-8704??", "海 яй😀"),
        (r"{\fonttbl{\f1\fcharset2 Symbol;}}{\listtext\f1 \'b7\tab}An {\f1 a} wave, \'81.", "An α wave, \ufffd."),
        (r"\b\u305?s\u305?\b0  non\_stop \{a\}", "ısı non-stop {a}"),
        (r"\intbl \cell one\par two\cell three\cell\row", "one two | three"),
    ],
)
def test_rtf_is_decoded_by_its_fonts(read, rtf, text):
    assert body(read("a.rtf", rf"{{\rtf1{rtf}\par}}")[0]) == [text]


def test_rtf_gives_its_styles_and_its_properties_in_unicode(read):
    (document,) = read(
        "a.rtf",
        r"{\rtf1{\stylesheet{\s2\b heading 2;}{\s3\i Quote;}{\s4\li9 toc 1;}{\s5\sbasedon2 Mine;}}"
        r"{\info{\upr{\title ?}{\*\ud{\title \u28023?}}}}"
        r"\pard\s4 Tides 3\par\pard\s5 Tides\par\pard\s3 So it goes.\par\pard It went.\par}",
    )
    blocks = [(block.kind, block.level) for block in document.blocks[1:]]
    assert document.title == "海" and blocks == [(Kind.HEADING, 2), (Kind.QUOTATION, 0), (Kind.PARAGRAPH, 0)]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('Le pa<lb rend="hyphen"/>lais au<lb type="inWord"/>jourd’hui.', "Le palais aujourd’hui."),
        (
            "Vous le direz vous-<lb/>même au gou-<lb/>vernement de la ville, quand il sera de retour.",
            "Vous le direz vous-même au gouvernement de la ville, quand il sera de retour.",
        ),
        ("Der Ein⸗<lb/>und Ausgang der Haupt=<lb/>stadt, x=<lb/>y.", "Der Ein- und Ausgang der Hauptstadt, x= y."),
        ("The end<fw>came</fw><pb/>came, and ven-<fw>3</fw><pb/>geance.", "The end came, and vengeance."),
        ('It ended.<milestone unit="section"/>Then<ptr target="#n"/>more.', "It ended. Then more."),
        ("An <app><rdg/><rdg>old</rdg></app> and a <app><lem/><rdg>big</rdg></app> door.", "An old and a door."),
        ("<persName><forename>Ann</forename><surname>Lee</surname></persName>’s ship.", "Ann Lee’s ship."),
        ('The sea<ref target="#n2">2</ref> of page <ref target="#p3">3</ref>.', "The sea of page 3."),
        ("He left<figure><head>A ship</head></figure> the room.", "He left the room."),
    ],
)
def test_tei_neither_fuses_words_nor_cuts_them(read, written, text):
    assert body(read("a.xml", tei(f"<p>{written}</p>"))[0])[0] == text


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>[<X>1</X>]</sup>",
        "<sup>(<X>2</X>,<X>3</X>)</sup>",
        "<X><sup>4</sup></X><sup>,</sup><X><sup>5</sup></X>",
        "<X>10a</X>",
        '<xref rid="r7">7</xref>',
    ],
)
def test_a_jats_citation_leaves_nothing_behind(read, mark):
    mark = mark.replace("<X>", '<xref ref-type="bibr">').replace("</X>", "</xref>")
    assert "The moss grows." in body(read("a.xml", made.jats(f"<p>The moss{mark} grows.</p>"))[0])


def test_a_number_that_a_word_file_lifts_is_a_citation(read):
    runs = '<w:r><w:t>It froze.</w:t></w:r><w:r><w:rPr><w:position w:val="8"/></w:rPr><w:t>3</w:t></w:r>'
    assert body(read("a.docx", made.docx(f"<w:p>{runs}</w:p>"))[0]) == ["It froze."]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"At \url{https://a.org/~me/x_y%20z}.", "At https://a.org/~me/x_y%20z."),
        (r"A \hyperref[s]{house}, a \foreignlanguage{german}{Haus}\parencite[3]{k}\label{z}.", "A house, a Haus."),
        (r"It costs $5 or $6 \& $2 + 3$ more.", "It costs $5 or $6 & $2 + 3$ more."),
        (r"In \href{https://a.org/{x}}{print}, with $\mathsf{m}$.", "In print, with m."),
        (r"Cut short at \sqrt", "Cut short at"),
    ],
)
def test_latex_gives_only_what_is_printed(read, latex, text):
    (document,) = read("a.txt", "% JabRef\n@string{j = {J}}\n@book{a,\n title = {T}, abstract = {" + latex + "}}")
    assert body(document) == [text]


def test_ris_may_have_its_type_anywhere_and_one_id_twice(read):
    ris = "TY  - JOUR\nID  - 1\nTI  - Owls\nAB  - NA\nER  - \n2.\nTI  - Bats\nID  - 1\nTY  - JOUR\nAB  - Few.\nER  - "
    assert [(d.id, d.title, body(d)) for d in read("a.ris", ris)] == [
        ("1", "Owls", ["Owls"]),
        ("a.ris#2", "Bats", ["Few."]),
    ]


@pytest.mark.parametrize(
    "table",
    [
        'Title ,"Owls"\n"AUTHOR NAMES","Roe A.","Poe B."\n"PUBLICATION YEAR","2020"\n\n"TITLE","Bats"\n',
        'Authors,Title,Publication,Year\n"Roe A.; Poe B.",Owls,Ibis,2020\n,Bats,,\n',
        'Title,Source title,PubYear,Authors,Abstract\nOwls,Ibis,2020,"Roe, A., Poe, B.",N/A\nBats,,,,No abstract\n',
    ],
)
def test_a_list_of_references_needs_no_mapping(read, write, table):
    owls, bats = read("a.csv", table)
    assert body(owls) == ["Owls"] and body(bats) == ["Bats"]
    assert len(owls.metadata["author"]) == 2 and owls.metadata["year"] == "2020"
    (preview,) = preview_table(Source(write("b.csv", table), "b.csv"), silent)
    assert preview.export and len(preview.rows) == 2


def test_what_r_writes_for_a_missing_value_is_none(read):
    (document,) = read("a.csv", "title,text,abstract,keywords,year,region\nOwls,They nest.,NA,NA,NA,NA\n")
    assert (body(document), document.keywords, document.metadata) == (["They nest."], (), {"region": "NA"})


def test_wordpress_parts_paragraphs_as_the_site_does(read):
    post = (
        "<p>One.\n\nTwo.</p><div>Three\nmore.\n\nFour.</div>\nhttps://example.org/video\n\nFive.<!--more-->Six [sic]."
        "\n\n[su_divider][vc_column]Seven.[/vc_column][vc_column]Eight.[/vc_column]"
    )
    expected = ["One.", "Two.", "Three more.", "Four.", "Five.", "Six [sic].", "Seven.", "Eight."]
    assert body(read("a.xml", made.wordpress(post))[0])[-8:] == expected


SAID = ["Where did you grow up?", "On a farm.", "Was it lonely?", "Only in winter."]


def spoken(form, names=("Ann", "Ben"), gap="\n"):
    return gap.join(form.format(name=names[n % 2], said=said, n=n) for n, said in enumerate(SAID))


ROLES = ("Interviewer", "Ben")
TRANSCRIPTS = {
    "hearing.txt": (spoken("{name}. {said}", "QA"), "QA"),
    "tabs.txt": (spoken("{name}\t{said}"), ("Ann", "Ben")),
    "spaces.txt": (spoken("{name}\xa0: {said}", ("Mme\xa0Roux", "Ben")), ("Mme Roux", "Ben")),
    "seconds.txt": (spoken("{name} [{n}.0s - {n}.9s]: {said}"), ("Ann", "Ben")),
    "cell.csv": ('id,text\n1,"' + spoken("{name}: {said}") + '"\n', ("Ann", "Ben")),
    "record.jsonl": ([{"text": spoken("{name}: {said}", ROLES)}], ROLES),
    "page.html": (spoken("<p><b>{name}:</b> {said}</p>"), ("Ann", "Ben")),
    "table.html": (
        "<table><tr><th>Time<th>Speaker<th>Text" + spoken("<tr><td>00:0{n}<td>{name}:<td>{said}") + "</table>",
        ("Ann", "Ben"),
    ),
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_keeps_its_speakers_wherever_it_stands(read, name):
    content, speakers = TRANSCRIPTS[name]
    (document,) = read(name, content)
    assert body(document) == SAID and [block.speaker for block in document.blocks] == [*speakers, *speakers]


def test_bare_times_leave_a_transcript_and_a_table_of_figures_is_none(read):
    assert " ".join(body(read("a.txt", spoken("00:00:0{n} {said}"))[0])).split() == " ".join(SAID).split()
    (figures,) = read("a.html", "<table>" + spoken("<tr><td>{name}<td>about {n} days") + "</table>")
    assert [block.kind for block in figures.blocks] == [Kind.TABLE]
    (outline,) = read("b.txt", "I. Tides\n\nA. The moon pulls.\n\nII. Winds\n\nA. The sun warms.\n\nA. So it goes.")
    assert "A. The moon pulls." in body(outline)


def test_subtitles_lose_their_styles_sounds_and_lone_labels(read):
    srt = "00:01,0 --> 00:02,0\n{b}It is{/b}\\Nlate. (LAUGHS)\n\n00:02,0 --> 00:03,0\nJOHN: So?\n"
    assert body(read("a.srt", srt)[0]) == ["It is late.", "So?"]
