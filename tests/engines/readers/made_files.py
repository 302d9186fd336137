"""One small paper in every format that Lectern reads, and the means to make other files."""

import gzip
import io
import json
import zipfile
import zlib

import openpyxl

TITLE, AUTHOR, KEYWORDS = "On Tides", "Anna Müller", ("tide", "full moon")
ABSTRACT = "We ask why the sea rises twice a day."
HEADING = "The moon"
FIRST, SECOND = "The moon pulls at the water, and the sea follows her.", "Sailors have always known it."
NOTE = "Newton says so."


def zipped(members):
    """The same bytes on every run."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def word_paragraph(text, style="", more=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r>{more}</w:p>'


def docx(body):
    w = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'

    def links(**targets):
        listed = (f'<Relationship Type="x/{kind.replace("_", "-")}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    return zipped(
        {
            "_rels/.rels": links(officeDocument="word/document.xml", core_properties="docProps/core.xml"),
            "word/_rels/document.xml.rels": links(styles="styles.xml", footnotes="footnotes.xml"),
            "word/document.xml": f"<w:document {w}><w:body>{body}</w:body></w:document>",
            # As a German Word names it.
            "word/styles.xml": f'<w:styles {w}><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
            "</w:styles>",
            "word/footnotes.xml": f'<w:footnotes {w}><w:footnote w:id="2">{word_paragraph(NOTE)}</w:footnote>'
            "</w:footnotes>",
            "docProps/core.xml": f"<p><title>{TITLE}</title><creator>{AUTHOR}</creator>"
            "<keywords>tide; full moon</keywords><created>2021-03-04T10:00:00Z</created></p>",
        }
    )


def odt(body):
    spaces = 'xmlns:office="urn:office" xmlns:text="urn:text" xmlns:table="urn:table"'
    return zipped(
        {
            "content.xml": f"<office:document-content {spaces}><office:body><office:text>{body}</office:text>"
            "</office:body></office:document-content>",
            "meta.xml": f"<m><meta><title>{TITLE}</title><initial-creator>{AUTHOR}</initial-creator><keyword>tide"
            "</keyword><keyword>full moon</keyword><creation-date>2021-03-04T10:00:00</creation-date></meta></m>",
        }
    )


def epub(*bodies, more=None):
    names = [f"{len(bodies) - place}.xhtml" for place in range(len(bodies))]  # not in the order of the spine
    items = "".join(f'<item id="p{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in names)
    spine = "".join(f'<itemref idref="p{name}"/>' for name in names)
    page = '<html xmlns:epub="http://www.idpf.org/2007/ops"><body>{}</body></html>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
            "book/content.opf": f"<package><metadata><title>{TITLE}</title><creator>{AUTHOR}</creator>"
            '<creator role="trl">A Translator</creator><date>2021-03-04</date><language>en-GB</language>'
            f"<subject>tide</subject><subject>full moon</subject></metadata><manifest>{items}</manifest>"
            f"<spine>{spine}</spine></package>",
            **{f"book/{name}": page.format(body) for name, body in zip(names, bodies, strict=True)},
            **(more or {}),
        }
    )


def html(body):
    return (
        f'<!DOCTYPE html><html><head><title>{TITLE}</title><meta name="author" content="{AUTHOR}">'
        '<meta name="keywords" content="tide, full moon"><meta name="date" content="2021-03-04">'
        f"</head><body>{body}</body></html>"
    )


def tei(body):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>{TITLE}</title>'
        "<author><forename>Anna</forename><surname>Müller</surname></author></titleStmt><sourceDesc>"
        '<date when="2021-03-04"/></sourceDesc></fileDesc><profileDesc><textClass><keywords><term>tide</term>'
        f"<term>full moon</term></keywords></textClass><abstract><p>{ABSTRACT}</p></abstract></profileDesc></teiHeader>"
        f"<text><body>{body}</body></text></TEI>"
    )


def jats(body):
    return (
        f"<article><front><article-meta><title-group><article-title>{TITLE}</article-title></title-group>"
        "<contrib-group><contrib><name><surname>Müller</surname><given-names>Anna</given-names></name></contrib>"
        "</contrib-group><pub-date><day>4</day><month>3</month><year>2021</year></pub-date>"
        f'<abstract><p>{ABSTRACT}</p></abstract><kwd-group kwd-group-type="author-keywords"><title>Keywords</title>'
        '<kwd>tide</kwd><kwd>full moon</kwd></kwd-group><kwd-group kwd-group-type="research-organism"><kwd>Human</kwd>'
        f"</kwd-group></article-meta></front><body>{body}</body><back><ref-list><ref>Principia</ref></ref-list></back>"
        "<sub-article><body><p>Revise it.</p></body></sub-article></article>"
    )


def wordpress(content):
    return (
        '<rss xmlns:wp="urn:wp" xmlns:content="urn:content" xmlns:excerpt="urn:excerpt"><channel>'
        "<item><title>moon.png</title><wp:post_type>attachment</wp:post_type></item>"
        f"<item><title>{TITLE}</title><creator>{AUTHOR}</creator><wp:post_date>2021-03-04 10:00:00</wp:post_date>"
        f"<content:encoded><![CDATA[{content}]]></content:encoded><excerpt:encoded>{ABSTRACT}</excerpt:encoded>"
        '<wp:post_type>post</wp:post_type><category domain="category">Science</category>'
        '<category domain="post_tag">tide</category><category domain="post_tag">full moon</category></item>'
        "</channel></rss>"
    )


def rtf(body, page=1252):
    return rf"{{\rtf1\ansi\ansicpg{page}{{\fonttbl{{\f0 Times;}}}}{body}}}"


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as saved:  # less the time of saving
        return zipped({name: saved.read(name) for name in saved.namelist() if name != "docProps/core.xml"})


def line(text, x, y, size=10, bold=False):
    """Of a PDF page, with y from the top. Each letter is 0.6 of the size wide. ^1^ is raised, and \\1 is ﬁ."""
    parts = [
        f"/{'B' if bold else 'R'} {size * (0.6 if place % 2 else 1)} Tf {size * 0.4 * (place % 2)} Ts ({part}) Tj"
        for place, part in enumerate(text.split("^"))
    ]
    return f"BT {x} {800 - y} Td {' '.join(parts)} ET\n"


def lines(texts, x, y, step=12, **look):
    return "".join(line(text, x, y + step * place, **look) for place, text in enumerate(texts))


PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def pdf(*pages, info=""):
    encoding = "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}{encoding}>>"
        for key, name in (("R", "Courier"), ("B", "Courier-Bold"))
    )
    kids = " ".join(f"{4 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", f"<<{info}>>"]
    for content in pages:
        packed = zlib.compress(content.encode("cp1252")).decode("latin-1")
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Filter/FlateDecode/Length {len(packed)}>>stream\n{packed}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return (file + table + trailer).encode("latin-1")


CONLLU = """# newdoc id = harbour
# text = Er ist am Meer.
1 Er er PRON _ _ 5 nsubj _ _
2 ist sein AUX _ _ 5 cop _ _
3-4 am _ _ _ _ _ _ _ _
3 an an ADP _ _ 5 case _ _
4 dem der DET _ _ 5 det _ _
5 Meer Meer NOUN _ _ 0 root _ SpaceAfter=No
6 . . PUNCT _ _ 5 punct _ _
"""
CONLLU = "".join(row if row[0] == "#" else row.replace(" ", "\t") for row in CONLLU.splitlines(keepends=True))
FIELDS = {"title": TITLE, "author": AUTHOR, "date": "2021-03-04", "keywords": "tide; full moon", "abstract": ABSTRACT}
RECORD = {**FIELDS, "text": f"{FIRST}\n\n{SECOND}"}

# These hold the heading, the two paragraphs and the note.
PAPERS = {
    "paper.md": f"---\ntitle: {TITLE}\nauthor: {AUTHOR}\ndate: 2021-03-04\ntags: [tide, full moon]\n"
    f"abstract: {ABSTRACT}\n---\n# {HEADING}\n\n{FIRST}[^a]\n\n[^a]: {NOTE}\n\n{SECOND}\n",
    "paper.docx": docx(
        word_paragraph(f"Abstract: {ABSTRACT}")
        + word_paragraph(HEADING, "berschrift1")
        + word_paragraph(FIRST, more='<w:r><w:footnoteReference w:id="2"/></w:r>')
        + word_paragraph(SECOND)
    ),
    "paper.odt": odt(
        f'<text:p text:style-name="Abstract">{ABSTRACT}</text:p><text:h text:outline-level="1">{HEADING}</text:h>'
        f"<text:p>{FIRST}<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>{NOTE}</text:p>"
        f"</text:note-body></text:note></text:p><text:p>{SECOND}</text:p>"
    ),
    "paper.epub": epub(
        f'<section epub:type="titlepage"><h1>{TITLE}</h1></section>',
        f'<p epub:type="abstract">{ABSTRACT}</p><h1>{HEADING}</h1><p>{FIRST}<a epub:type="noteref" href="#a">1</a></p>'
        f'<aside epub:type="footnote" id="a"><p>{NOTE}</p></aside>',
        f"<p>{SECOND}</p>",
    ),
    "paper.html": html(
        f'<h1>{TITLE}</h1><p class="abstract">{ABSTRACT}</p><h2>{HEADING}</h2><script>let moon</script>'
        f'<p>{FIRST}<sup><a href="#fn1">1</a></sup></p><p class="footnote">{NOTE}</p><p>{SECOND}</p>'
    ),
    "tei.xml": tei(f"<div><head>{HEADING}</head><p>{FIRST}<note>{NOTE}</note></p><p>{SECOND}</p></div>"),
    "jats.xml": jats(f"<sec><title>{HEADING}</title><p>{FIRST}<fn><p>{NOTE}</p></fn></p><p>{SECOND}</p></sec>"),
    "wordpress.xml": wordpress(f'<h2>{HEADING}</h2>{FIRST}[ref]{NOTE}[/ref]\n\n[gallery ids="1"]<em>{SECOND}</em>'),
    "paper.rtf": rtf(
        rf"{{\info{{\title {TITLE}}}{{\author Anna M\'fcller}}{{\keywords tide; full moon}}"
        rf"{{\creatim\yr2021\mo3\dy4}}}}Abstract: {ABSTRACT}\par\pard\outlinelevel0 {HEADING}\par"
        rf"\pard {FIRST}{{\super\chftn{{\*\footnote\pard\plain {NOTE}}}}}\par {SECOND}"
    ),
    "paper.pdf": pdf(
        line(TITLE, 200, 60, 20)
        + line(f"Abstract. {ABSTRACT}", 60, 100)
        + line(HEADING, 60, 140, 13, bold=True)
        + lines(["The moon pulls at the water, and the sea fol-", "lows her.^1^"], 60, 170)
        + line(f"^1^{NOTE}", 60, 740, 8),
        line(SECOND, 80, 60),
        info=f"/Author({AUTHOR})/Keywords(tide, full moon)/CreationDate(D:20210304100000)",
    ),
}
# These hold the two paragraphs.
RECORDS = {
    "records.csv": ",".join(RECORD) + "\n" + ",".join(f'"{cell}"' for cell in RECORD.values()) + "\n",
    "records.xlsx": xlsx([list(RECORD), list(RECORD.values())]),
    "records.json": json.dumps({"results": [RECORD]}),
    "records.jsonl": json.dumps(RECORD) + "\n",
    "records.jsonl.gz": gzip.compress(json.dumps(RECORD).encode(), mtime=0),
}
# These hold only the abstract.
REFERENCES = {
    "library.ris": f"TY  - JOUR\nTI  - {TITLE}\nAU  - {AUTHOR}\nPY  - 2021\nDA  - 2021/03/04/\nKW  - tide\n"
    "KW  - full moon\nAB  - We ask why the sea\nrises twice a day.\nER  - \n",
    "library.bib": '@string{tides = "Tides"}\n@article{mueller2021,\n  title = "On " # tides,\n'
    '  author = {Anna M{\\"u}ller},\n  year = 2021, month = mar, day = 4,\n  keywords = {tide, full moon},\n'
    f"  abstract = {{{ABSTRACT}}},\n}}\n",
    "library.ciw": f"FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAF {AUTHOR}\nTI On\n   Tides\n"
    f"DE tide; full\n   moon\nAB {ABSTRACT}\nCR Newton I, 1687, PRINCIPIA\nPD MAR 4\nPY 2021\nER\n\nEF\n",
    "library.nbib": f"PMID- 7\nDP  - 2021 Mar 4\nTI  - {TITLE}\nAB  - We ask why the sea\n      rises twice a day.\n"
    f"FAU - {AUTHOR}\nMH  - *Moon/physics\nOT  - *tide\nOT  - full moon\n",
    "library.json": json.dumps(
        [
            {"type": "book", "title": TITLE, "abstract": ABSTRACT, "keyword": "tide, full moon"}
            | {"author": [{"literal": AUTHOR}], "issued": {"date-parts": [[2021, 3, 4]]}}
        ]
    ),
}
EVERY_FORMAT = {
    name: content if isinstance(content, bytes) else content.encode()
    for name, content in {
        **PAPERS,
        **RECORDS,
        **REFERENCES,
        "paper.txt": f"CHAPTER I\n\n{FIRST}\n\n{SECOND} So says {AUTHOR}.\n",
        "film.srt": f"1\n00:00:01,000 --> 00:00:03,000\n{FIRST}\n\n2\n00:00:09,000 --> 00:00:11,000\n{SECOND}\n",
        "film.vtt": f"WEBVTT\n\n00:01.000 --> 00:03.000\n<v {AUTHOR}>{FIRST}\n\n00:09.000 --> 00:11.000\n{SECOND}\n",
        "talk.cha": f"@UTF8\n@Begin\n@Languages:\teng\n*MOT:\t<the sun> [//] {FIRST}\n*CHI:\t{SECOND}\n@End\n",
        "talk.txt": f"[00:01] I: Why?\n[00:02] R: {FIRST}\n[00:09] I: Who says so?\n[00:11] R: {SECOND}\n",
        "news.txt": f"1 of 1 DOCUMENTS\n\nThe Post\n\nMarch 4, 2021\n\n{TITLE}\n\nLENGTH: 9 words\n\n{FIRST}\n",
        "blog.json": json.dumps({"db": [{"meta": {}, "data": {"posts": [{"id": 1, "html": f"<p>{FIRST}</p>"}]}}]}),
        "treebank.conllu": CONLLU,
    }.items()
}


def blocks_of(document):
    """Less the title."""
    return [(block.kind, document.text_of(block)) for block in document.blocks if block.kind != "title"]


def check_blocks(document):
    """The blocks, in order, are the whole text, and none is empty or ragged."""
    texts = [document.text_of(block) for block in document.blocks]
    assert "\n\n".join(texts) == document.text
    assert all(text and text == text.strip() and "\n\n" not in text for text in texts)
    assert document.body
    json.dumps([document.id, document.text, document.keywords, document.metadata], ensure_ascii=False).encode()
