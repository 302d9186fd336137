"""What stands between words in marked-up text, and how the words look."""

import io
import zipfile

import pytest

from engines.readers.folders import gather
from engines.readers.formats import read_documents
from engines.readers.source import Options
from tests.engines.readers import made_files as made
from tests.engines.readers.made_files import blocks_of


def paragraphs(document):
    return [text for kind, text in blocks_of(document) if kind == "paragraph"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("La li-<lb/>berté est une belle et grande chose.", "La liberté est une belle et grande chose."),
        ("Die <hi>Frei¬</hi>\n<lb/><pb/><fw>12</fw> heit siegt.", "Die Freiheit siegt."),
        ("Наша сво-<pb/>бода дорога нам всем.", "Наша свобода дорога нам всем."),
        ("It is a well-<lb/>known and ad-<lb/>mirable thing.", "It is a well-known and admirable thing."),
        ('In Nord-<lb break="no"/>Amerika und Süd-<lb/>Afrika.', "In Nord-Amerika und Süd-Afrika."),
        ("De in-<lb/>en uitgang van het huis zijn niet open.", "De in- en uitgang van het huis zijn niet open."),
        ("A <app><rdg>red</rdg><lem>blue</lem></app> sky.", "A blue sky."),
        ("A <app>\n<rdgGrp><rdg>red</rdg> <rdg>rad</rdg></rdgGrp><wit>B</wit></app> sky.", "A red sky."),
        ("A <choice><unclear>red</unclear><unclear>rad</unclear></choice> sky.", "A red sky."),
        ("Ich gehe<stage>ab</stage>nun, <stage>leise</stage> Vater.", "Ich gehe nun, Vater."),
        ("Ita,<note>a</note>inquit<note>b</note>.", "Ita, inquit."),
        ("天地<note>a</note>玄黄", "天地玄黄"),
    ],
)
def test_tei_gives_the_words_whole_and_apart(read, markup, text):
    assert paragraphs(read("a.xml", made.tei(f"<p>{markup}</p>"))[0]) == [text]


def test_tei_takes_the_headers_main_language_where_the_text_names_none(read):
    usage = '<langUsage><language ident="lat" usage="5"/><language ident="fre" usage="95"/></langUsage><textClass>'
    content = made.tei("<p>Oui.</p>").replace("<text>", '<text xml:lang="unk">').replace("<textClass>", usage)
    assert read("a.xml", content)[0].language == "fr"


def word_runs(text):
    look = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    return "".join(f"<w:r>{look if n % 2 else ''}<w:t>{part}</w:t></w:r>" for n, part in enumerate(text.split("^")))


def between_marks(text, start, end):
    return "".join(f"{start}{part}{end}" if n % 2 else part for n, part in enumerate(text.split("^")))


RAISING = {
    "a.docx": lambda text: made.docx(f"<w:p>{word_runs(text)}</w:p>"),
    "a.html": lambda text: made.html(f"<p>{between_marks(text, '<sup>', '</sup>')}</p>"),
    "a.jats": lambda text: made.jats(f"<p>{between_marks(text, '<sup>', '</sup>')}</p>"),
    "a.tei": lambda text: made.tei("<p>" + between_marks(text, '<hi rend="sup">', "</hi>") + "</p>"),
    "a.rtf": lambda text: made.rtf(between_marks(text, "{\\super ", "}")),
}


@pytest.mark.parametrize("name", RAISING)
@pytest.mark.parametrize(
    ("raised", "text"),
    [
        ("Das Eis hielt^12^ bis März.^3–5^ Dann taute es.", "Das Eis hielt bis März. Dann taute es."),
        ("Лёд,^1, 2^как писал Иванов^[7]^, тает.", "Лёд, как писал Иванов, тает."),
        ("It fell in 2019^4^ in the UK^15^.", "It fell in 2019 in the UK."),
        ("Take 10^6^ cells of ^14^C in 3 cm^2^ at x^2^.", "Take 10⁶ cells of 14C in 3 cm2 at x2."),
        ("Le 1^er^ mai, M^me^ Roux a pris du Ca^2+^.", "Le 1er mai, Mme Roux a pris du Ca2+."),
    ],
)
def test_a_raised_citation_leaves_and_an_exponent_stays(read, name, raised, text):
    assert paragraphs(read(name, RAISING[name](raised))[0]) == [text]


@pytest.mark.parametrize(
    ("cited", "text"),
    [
        ("Moss^1^,^2^–^5^ grows.", "Moss grows."),
        ("Moss grows.^9^It is green.", "Moss grows. It is green."),
        ("Moss grows [^1^, ^2^], as ref. ^3^ says.", "Moss grows [1, 2], as ref. 3 says."),
        ("Moss grows (^Roe, 2009^).", "Moss grows (Roe, 2009)."),
        ("Moss grows, as Roe (^2009^) says.", "Moss grows, as Roe (2009) says."),
    ],
)
def test_a_jats_citation_stays_only_as_part_of_the_sentence(read, cited, text):
    body = between_marks(cited, '<xref ref-type="bibr">', "</xref>")
    assert paragraphs(read("a.xml", made.jats(f"<p>{body}</p>"))[0]) == [text]


@pytest.mark.parametrize("kind", ['pub-type="nihms-submitted"', 'date-type="retracted"', 'pub-type="pmc-release"'])
def test_a_jats_article_has_its_subtitle_and_the_date_of_its_publication(read, kind):
    dates = f'<pub-date iso-8601-date="2017-02"/><pub-date {kind}>'
    content = (
        made.jats("")
        .replace("<pub-date>", dates)
        .replace("</title-group>", "<subtitle>A note</subtitle></title-group>")
    )
    (document,) = read("a.xml", content)
    assert (document.title, document.metadata["date"]) == ("On Tides: A note", "2017-02")


@pytest.mark.parametrize(
    "latex",
    [
        r"An \textsc{open} map",
        r"An \href{http://a.example/a%20b#c_d}{open} map",
        r"An \mkbibemph{\textsf{open}} \mbox{map}",
        r"An {\ttfamily open} \textup{map}",
        r"An \textcolor{red}{open} map",
    ],
)
def test_a_latex_command_gives_its_words(read, latex):
    assert read("a.bib", f"@misc{{a, title={{{latex}}}}}")[0].title == "An open map"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        (
            'Eins.\n\n<p class="x">Zwei\nund.</p>\n\nDrei.\nVier.\n\nFünf.',
            ["Eins.", "Zwei und.", "Drei.\nVier.", "Fünf."],
        ),
        (
            "<!-- wp:paragraph -->\n<p>One.</p>\n<!-- /wp:paragraph -->\n\n<ul><li>Two\nmore.</li></ul>",
            ["One.", "Two more."],
        ),
        ("<em>One.</em>\n\n<b>Two.</b><br />\nMore.", ["One.", "Two.\nMore."]),
        ("<div>One.\n \nTwo.</div>", ["One.", "Two."]),
        ('<a\nhref="x">One</a>.\r\n\r\nTwo.', ["One.", "Two."]),
    ],
)
def test_a_post_has_the_paragraphs_that_wordpress_shows(read, post, expected):
    assert paragraphs(read("a.xml", made.wordpress(post))[0]) == expected


@pytest.mark.parametrize(
    "opening",
    [
        "<hgroup><h2>II</h2><p>Le départ</p></hgroup>",
        '<header><h2>II</h2><p epub:type="subtitle">Le départ</p></header>',
    ],
)
def test_a_chapters_name_beside_its_number_is_a_heading(read, opening):
    assert read("a.epub", made.epub(f"{opening}<p>Il partit.</p>"))[0].headings == ["II", "Le départ"]


SLANTED = {
    "a.docx": made.docx(
        '<w:p><w:r><w:t>A  </w:t></w:r><w:r><w:rPr><w:i/></w:rPr><w:t>very </w:t></w:r><w:r><w:rPr><w:i w:val="1"/>'
        '</w:rPr><w:t>old</w:t></w:r><w:r><w:rPr><w:i w:val="0"/></w:rPr><w:t> sea.</w:t></w:r></w:p>'
    ),
    "a.fodt": '<document><automatic-styles><style name="T1"><text-properties font-style="italic"/></style>'
    '</automatic-styles><body><text><p>A <span style-name="T1">very old</span> sea.</p></text></body></document>',
    "a.html": made.html("<p>\n\ufeffA\u00ad <em> very\n <i>old</i></em> sea.</p>"),
    "b.html": made.html(
        '<style>span.c1, .c2 {font-style: italic}</style><p>A <span class="c1">very old</span> sea.</p>'
    ),
    "a.epub": made.epub(
        '<p style="font-style:italic"><span style="font-style: normal">A </span>very old</p><p>sea.</p>'
    ),
    "a.tei": made.tei('<p><hi rend="bold">A</hi> <hi rendition="#i">ve¬<lb/>ry</hi> <emph>old</emph> sea.</p>'),
    "a.jats": made.jats("<p>A <italic>very old</italic> sea.</p>"),
    "a.md": "# Title\n\n**A** *very\nold* sea.",
    "a.rtf": made.rtf(r"A {\i very} \i old\i0  sea."),
    "a.wxr": made.wordpress("A <em>very old</em> sea."),
}


@pytest.mark.parametrize("name", SLANTED)
def test_italics_are_kept(read, name):
    (document,) = read(name, SLANTED[name])
    assert [document.text[start:end] for start, end in document.italics] == ["very old"]


def test_italics_keep_their_place_in_notes_abstracts_and_turns(read):
    (paper,) = read("a.md", "Abstract: Cafe\u0301 *one*.\n\nText.[^1]\n\n[^1]: See *two*.")
    (talk,) = read("b.md", "Q: Why [00:01] *one*?\nA: For *two*.\nQ: Really?\nA: Yes.")
    assert [[d.text[start:end] for start, end in d.italics] for d in (paper, talk)] == [["one", "two"]] * 2


def test_underscores_stay_in_a_plain_text_and_mark_its_italics(read):
    (document,) = read("a.txt", "It is _a\npriori_, and a_b or c_d is not.\n\nNor is ____ this. _Fin._")
    assert [document.text[start:end] for start, end in document.italics] == ["_a priori_", "_Fin._"]


@pytest.mark.parametrize(("folder", "is_zipped"), [("Tides.epub", False), ("shelf/Tides", False), ("Tides.epub", True)])
def test_an_unpacked_book_is_the_same_book(read, write, tmp_path, folder, is_zipped):
    book = made.epub("<p>First.</p>", "<p>Second.</p>", more={"mimetype": "application/epub+zip"})
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        files = {f"{folder}/{name}": archive.read(name) for name in archive.namelist()} | {"z.txt": b"Other."}
    if is_zipped:
        given = write("in.zip", made.zipped(files))
    else:
        given = tmp_path / "in"
        for name, content in files.items():
            write(f"in/{name}", content)
    sources, left_out = gather([given], Options())
    assert ([source.name for source in sources], left_out) == ([folder, "z.txt"], [])
    assert read_documents(sources[0]).documents[0].text == read("a.epub", book)[0].text


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("naïve café.txt", "cp850"),
        ("Søren på øya.txt", "cp850"),
        ("São João/Conceição.txt", "cp850"),
        ("Příliš žluťoučký.txt", "cp852"),
        ("Интервью с врачом.txt", "cp866"),
        ("議事録.txt", "cp932"),
        ("Ærø.txt", "utf-8"),
    ],
)
def test_names_in_a_zip_keep_their_accents(write, name, page):
    stand_in = "x" * len(name.encode(page))
    sources, _ = gather(
        [write("a.zip", made.zipped({stand_in: "Hi."}).replace(stand_in.encode(), name.encode(page)))], Options()
    )
    assert [read_documents(source).documents[0].id for source in sources] == [name]
