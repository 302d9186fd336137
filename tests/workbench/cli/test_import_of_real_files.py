"""Public files in every format, against what their SOURCES.md lists. Set LECTERN_DATA to the evaluation data."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.operations.library.corpus import load_documents
from workbench.project.file import Project

FOLDER = Path(os.environ.get("LECTERN_DATA", "no data")).absolute() / "formats"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="LECTERN_DATA does not name the evaluation data")

HEADINGS = {
    "elife-06003.xml": 7, "elife-09853.xml": 0, "elife-56337.nxml": 17, "plos-pntd-0008301.nxml": 13,
    "ENG18872_Lyall.xml": 8, "DEU060.xml": 12, "word_sample.docx": 2, "unit_test_headers.docx": 7,
    "purvis_poetry.epub": 15,
}  # fmt: skip
NO_DOCUMENTS = ("scanned-c02-22.pdf", "yso-archaeology.rdf", "yso-archaeology.ttl")


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "workbench", *map(str, arguments)], capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def listed():
    """The cells of each file's row."""
    rows = [row.strip("|").split("|") for row in (FOLDER / "SOURCES.md").read_text("utf-8").splitlines()]
    return {row[0].strip(): [cell.strip() for cell in row] for row in rows if len(row) > 4 and "." in row[0]}


@pytest.fixture(scope="module")
def imported(listed, tmp_path_factory):
    path = tmp_path_factory.mktemp("formats") / "formats.lectern"
    return path, command("import", path, *(FOLDER / name for name in listed)).stderr.splitlines()


@pytest.fixture(scope="module")
def by_file(imported):
    rows = list(map(json.loads, command("documents", imported[0], "--format", "jsonl").stdout.splitlines()))
    found = {}
    for row, stored in zip(rows, load_documents(Project.open(imported[0]), [row["id"] for row in rows]), strict=True):
        found.setdefault(Path(stored.source.split(", record")[0]).name, []).append(row | {"stored": stored})
    return found


def test_only_the_scan_and_the_vocabularies_are_left_out(imported, listed, by_file):
    assert listed.keys() - by_file.keys() == set(NO_DOCUMENTS)
    left_out = [line for line in imported[1] if line.startswith("Left out")]
    assert len(left_out) == 3 and "scanned" in left_out[0] and "no text layer" in left_out[0]
    assert "Guessed the encoding cp1257 for lt-cp1257.txt." in imported[1]


def test_every_listed_phrase_appears(listed, by_file):
    for name, documents in by_file.items():
        phrase = re.search("`(.*?)`", listed[name][-1])[1]
        assert any(phrase in " ".join(document["text"].split()) for document in documents), name


def test_titles_headings_and_languages(listed, by_file):
    for name, (document, *others) in by_file.items():
        if name.endswith(".txt"):
            assert document["language"] == name[:2]
        elif name.endswith("xml") and not others:
            assert document["title"] == listed[name][3].split("; ")[0]
        elif not others:
            assert f'"{document["title"]}"' in listed[name][3]
    assert {name: len(by_file[name][0]["headings"]) for name in HEADINGS} == HEADINGS
    levels = [block.level for block in by_file["unit_test_headers.docx"][0]["stored"].blocks if block.level]
    assert levels == [1, 2, 2, 3, 1, 3, 2]


def test_keywords_and_authors(listed, by_file):
    for name in (name for name in HEADINGS if name.startswith(("elife", "plos"))):
        assert ("; ".join(by_file[name][0]["keywords"]) or "none") == listed[name][4].split(" (")[0]
    for name, language in (("ENG18872_Lyall.xml", "en"), ("DEU060.xml", "de")):
        (novel,) = by_file[name]
        assert (
            listed[name][3].split("; ")[1:] == [novel["metadata"]["author"], language] and novel["language"] == language
        )
    for name, form in (("purvis_poetry.epub", "subjects: {}."), ("globalvoices-de-nicaragua.html", "Categories: {}.")):
        (document,) = by_file[name]
        assert form.format(("; " if "epub" in name else ", ").join(document["keywords"])) in listed[name][3]
        assert document["metadata"]["author"] in listed[name][3]


def test_web_pages_give_their_article_and_date(listed, by_file):
    for name, words in (("wikimedia-news-turkey.html", 530), ("globalvoices-de-nicaragua.html", 1390)):
        (page,) = by_file[name]
        assert len(page["text"].split()) == pytest.approx(words, rel=0.03) and "Donate" not in page["text"]
        assert f"; {page['metadata']['date']};" in listed[name][3]


def test_pdfs_have_their_pages_and_whole_words(by_file):
    for name, pages in (("two-column-N18-3011.pdf", 8), ("two-column-2020.acl-main.207.pdf", 13)):
        (paper,) = by_file[name]
        assert {block.page for block in paper["stored"].blocks[1:]} == set(range(1, pages + 1))
        assert not re.search("documentlevel|stateof|ofthe|[\ufb00-\ufb06\ufffe\x00-\x08]", paper["text"])


def test_the_treebank_and_the_blog(by_file):
    parts = by_file["de_pud-first50.conllu"]
    sentences = [sentence for part in parts for block in part["stored"].given_parse for sentence in block]
    assert (len(parts), len(sentences), sum(map(len, sentences))) == (22, 50, 1104)
    posts = {post["title"]: post for post in by_file["wordpress_export_example.xml"]}
    tagged = posts["Indentation Test"]
    assert (tagged["keywords"], tagged["metadata"]["categories"]) == (["Design Patterns", "Python"], ["programming"])
    assert len(posts) == 5 and not any(re.search(r"\[/?caption|<img|<p>", post["text"]) for post in posts.values())
