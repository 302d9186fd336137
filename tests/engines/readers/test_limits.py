import gzip
import io
import os
import stat
import sys
import time
import zipfile

import pytest

from engines.errors import LecternError
from engines.readers import isolation
from engines.readers.folders import gather
from engines.readers.formats import read_documents
from engines.readers.isolation import Failure, isolated
from engines.readers.source import Options, Source
from tests.engines.readers import made_files as made

ENTITY = '<!DOCTYPE a [<!ENTITY sea "sea sea sea">]>'
PARAGRAPH = "sea " * 250_000
REFUSED = {
    "long.txt": (lambda: PARAGRAPH * 21, "20 million"),
    "long.txt.gz": (lambda: gzip.compress(PARAGRAPH.encode()) * 90, "20 million"),
    "long.docx": (lambda: made.docx(made.word_paragraph(PARAGRAPH) * 21), "20 million"),
    "long.html": (lambda: made.html(f"<p>{PARAGRAPH}</p>" * 21), "20 million"),
    "long.conllu": (lambda: f"1\t{PARAGRAPH}\t_\t_\t_\t_\t0\troot\t_\t_\n\n" * 21, "20 million"),
    "long.wxr": (lambda: made.wordpress(PARAGRAPH * 11), "more than 10 MB"),
    "entity.xml": (lambda: ENTITY + made.tei("<p>&sea;</p>"), "entities"),
    "entity.html": (lambda: ENTITY + "<p>&sea;</p>", "entities"),
    "entity.docx": (lambda: made.zipped({"word/document.xml": ENTITY + "<a>&sea;</a>"}), "entities"),
    "entity.xlsx": (lambda: made.zipped({"xl/sharedStrings.xml": ENTITY + "<a>&sea;</a>"}), "entities"),
    "deep.xml": (lambda: made.tei("<div>" * 300 + "sea" + "</div>" * 300), "nested too deeply"),
    "deep.html": (lambda: made.html("<p>sea</p>" + "<div>" * 3_000 + "lost"), "nested too deeply"),
    "deep.json": (lambda: "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    "deep.md": (lambda: "sea\n\n" + ">" * 300 + " lost", "nested too deeply"),
}

IS_WINE = sys.platform == "win32" and "WINEPREFIX" in os.environ


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_past_a_limit_is_refused_by_name(read, name):
    make, cause = REFUSED[name]
    with pytest.raises(LecternError, match=cause):
        read(name, make())


@pytest.mark.skipif(sys.platform == "win32", reason="a file of holes would be written out")
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.pdf", "a.docx"])
def test_a_file_over_2_gb_is_refused_unread(write, name):
    os.truncate(path := write(name, "sea"), 2**31 + 1)
    with pytest.raises(LecternError, match="larger than 2 GB"):
        read_documents(Source(path, name))
    path.unlink()


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("../a.txt", {}, "outside"),
        ("/a.txt", {}, "outside"),
        ("a.txt", {"external_attr": stat.S_IFLNK << 16}, "outside"),
        ("a.txt", {"file_size": 2**32 + 1}, "4 GB"),
        ("a.txt", {"flag_bits": 1}, "password"),
    ],
)
def test_an_unsafe_archive_gives_no_file(write, name, change, cause):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("sound.txt", "sea")
        archive.writestr(member := zipfile.ZipInfo(name), "sea")
        for attribute, value in change.items():
            setattr(member, attribute, value)
    sources, (left_out,) = gather([write("a.zip", file.getvalue())], Options())
    assert not sources and cause in left_out.reason


def test_embedded_pictures_do_not_make_a_page_too_long(read):
    picture = f'<img src="data:image/png;base64,{"A" * 4_000_000}">'
    assert read("a.html", f"<p>Ebb.</p>{picture * 3}<p>Flow.</p>")[0].text == "Ebb.\n\nFlow."


def test_an_archive_is_read_like_a_folder(write):
    members = {"texts/é.txt": made.FIRST, "texts/metadata.csv": "file,author\né.txt,Anna", "__MACOSX/._é.txt": "\0"}
    (source,), left_out = gather([write("a.zip", made.zipped({**members, "texts/.DS_Store": "\0"}))], Options())
    (document,) = read_documents(source).documents
    assert (document.id, document.author, document.text, left_out) == ("texts/é.txt", "Anna", made.FIRST, [])
    source.member[0].unlink()  # which Windows refuses while the archive is open


def misbehave(how, progress):
    started = time.process_time()
    match how:
        case "crash":
            os._exit(1)
        case "spin":
            while True:
                pass
        case "block":
            time.sleep(600)
        case "eat":
            bytearray(2 * isolation.MEMORY)
        case "crawl":  # as on a busy machine
            for step in range(1, 13):
                time.sleep(0.25)
                while time.process_time() < started + 0.03 * step:
                    pass
    yield how


def test_a_reader_that_crashes_or_hangs_costs_one_file(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)
    items = ["first", "crash", "spin", "block", *["eat"] * (sys.platform == "linux"), "last"]
    results = {items[place]: result for place, result in isolated(misbehave, items, lambda: None, patience=1.5)}
    if sys.platform == "linux":
        assert results.pop("eat") == Failure(isolation.OUT_OF_MEMORY)
    assert results == {
        **{name: name for name in ("first", "last")},
        "crash": Failure(isolation.CRASHED),
        **dict.fromkeys(("spin", "block"), Failure(isolation.HUNG)),
    }


@pytest.mark.skipif(IS_WINE, reason="Wine 8 doesn't tell how much processor time another process has used")
def test_a_reader_that_crawls_on_a_busy_machine_has_not_hung(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)
    assert list(isolated(misbehave, ["crawl"], lambda: None, patience=1.5)) == [(0, "crawl")]
