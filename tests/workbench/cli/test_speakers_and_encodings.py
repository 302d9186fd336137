import json

import pytest

from tests.engines.readers import made_files as made
from workbench.cli.app import run
from workbench.operations.library.corpus import load_documents
from workbench.project.file import Project

LITHUANIAN = "Žąsys skrido virš ežero, o vėjas pūtė iš šiaurės."


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p.lectern"


@pytest.fixture
def lectern(path, capsys):
    """The rows of a command that lists, and what any command says."""

    def command(name, *arguments, status=0):
        listing = [] if name in ("import", "undo") else ["--format", "jsonl"]
        assert run([*name.split(), str(path), *map(str, arguments), *listing]) == status
        printed = capsys.readouterr()
        return [json.loads(line) for line in printed.out.splitlines()] if listing and not status else printed.err

    return command


def test_the_interviewer_is_left_out_of_every_interview_and_taken_back(lectern, write):
    for name in "ab":
        folder = write(f"talks/{name}.txt", "Interviewer: Do you like boats?\n\nAnn: I like small boats.\n").parent
    lectern("import", folder, "--language", "en")

    def found():
        return [row["text"] for row in lectern("concepts find", "boat", "--method", "keyword") if row["present"]]

    assert len(found()) == 4
    listed = lectern("speakers", "--exclude", "interviewer")
    assert [tuple(row.values()) for row in listed[:2]] == [("a.txt", "Interviewer", True), ("a.txt", "Ann", False)]
    assert found() == ["I like small boats."] * 2
    lectern("speakers", "--include", "Interviewer", "--where", "id=b.txt")
    assert len(found()) == 3
    assert "No speaker is called “Ben”" in lectern("speakers", "--exclude", "Ben", status=1)


def test_italics_and_speakers_are_stored(lectern, write, read, path):
    text = "Q: Is it *very* old?\nA: Yes.\nQ: Really?\nA: No."
    lectern("import", write("a.md", text))
    (stored,), (fresh,) = load_documents(Project.open(path), ["a.md"]), read("a.md", text)
    assert (stored.italics, stored.speakers, stored.blocks) == (((6, 10),), ["Q", "A"], fresh.blocks)
    assert lectern("import", write("a.md", text)) == "Added 0 documents, 1 already there.\n"


def test_a_guess_is_reported_and_the_file_is_read_again_with_its_options(lectern, write):
    table = f"Nr;Atsakymas\nŽ1;{LITHUANIAN}\nŽ2;Taip.\n".encode("cp1257")
    archive = write("in.zip", made.zipped({"old/a.csv": table, "b.csv": "Nr;Atsakymas\n3;Ačiū."}))
    said = lectern("import", archive, "--column", "text=Atsakymas", "--column", "id=Nr", "--set", "wave=1")
    (guess,) = lectern("encodings")
    assert guess["guessed"] and f"Guessed the encoding {guess['encoding']} for old/a.csv." in said
    lectern("encodings", "old/a.csv", "--encoding", "cp1251")
    assert LITHUANIAN not in [row["text"] for row in lectern("documents")]
    listed = lectern("encodings", "old/a.csv", "--encoding", "windows-1257")
    assert listed == [{"file": "old/a.csv", "encoding": "cp1257", "guessed": False, "documents": 2}]
    documents = {row["id"]: (row["text"], row["metadata"]) for row in lectern("documents")}
    assert documents.keys() == {"Ž1", "Ž2", "3"} and documents["Ž1"] == (LITHUANIAN, {"wave": "1"})


def test_reading_again_finds_the_language_anew_and_a_failure_changes_nothing(lectern, write):
    text = "Старый паром всю зиму простоял у берега, потому что никто не хотел его чинить."
    file = write("a.txt", text.encode("cp1251"))
    lectern("import", file, "--encoding", "cp1252")
    lectern("encodings", "a.txt", "--encoding", "cp1251")
    assert "not valid utf-8" in lectern("encodings", "a.txt", "--encoding", "utf-8", status=1)
    file.unlink()
    assert "no longer there" in lectern("encodings", "a.txt", "--encoding", "koi8-r", status=1)
    assert [(row["text"], row["language"]) for row in lectern("documents")] == [(text, "ru")]


def test_a_file_that_was_one_document_and_is_now_many_is_offered_as_an_update(lectern, write):
    file = write("export.txt", "TY  - JOUR\nTI  - Owls\nER  - \nTY  - JOUR\nTI  - Bats\nER  - \n")
    lectern("import", file, "--sentence-per-line")  # which reads it as plain text, as the first release did
    assert "--update" in lectern("import", file, status=1)
    assert [row["id"] for row in lectern("documents")] == ["export.txt"]
    assert "Added 2 documents, 1 replaced." in lectern("import", file, "--update")
    assert [row["title"] for row in lectern("documents")] == ["Owls", "Bats"]


def test_a_file_whose_name_in_a_zip_was_misread_keeps_its_id(lectern, write):
    name = "Søren på øya.txt".encode("cp850")
    lectern("import", write(name.decode("cp437"), "The ferry is late."))
    archive = write("a.zip", made.zipped({"x" * len(name): "The ferry is late."}).replace(b"x" * len(name), name))
    assert "1 updated" in lectern("import", archive, "--update")
    assert [(row["id"], row["title"]) for row in lectern("documents")] == [(name.decode("cp437"), "Søren på øya")]


def test_a_chosen_encoding_outlasts_the_next_import_unless_the_file_is_now_unicode(lectern, write):
    file = write("a.txt", LITHUANIAN.encode("cp1257"))
    lectern("import", file, "--encoding", "cp1251")
    assert lectern("import", file, "--update") == "Added 0 documents, 1 already there.\n"
    lectern("import", write("a.txt", LITHUANIAN), "--update")
    assert ([row["text"] for row in lectern("documents")], lectern("encodings")) == ([LITHUANIAN], [])


def test_importing_a_file_from_where_it_is_now_lets_it_be_read_again(lectern, write):
    saved = LITHUANIAN.encode("cp1257")
    lectern("import", old := write("old/a.txt", saved))
    old.unlink()
    assert "1 already there." in lectern("import", write("new/a.txt", saved))
    lectern("encodings", "a.txt", "--encoding", "cp1251")
    assert [row["text"] for row in lectern("documents")] == [saved.decode("cp1251")]
