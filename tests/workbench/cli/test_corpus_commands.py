STORY = "The dog barked because the postman came. " * 12


def test_import_reports_what_it_left_out_and_keeps_the_rest(lectern, rows, write, tmp_path):
    project, good, bad = tmp_path / "new.lectern", write("good.txt", "Un texte."), write("bad.txt", "")
    status, out, messages = lectern("import", project, good, bad, "--language", "fr", "--set", "shelf=a=b")
    assert (status, out, messages) == (1, [], ["Added 1 document, 1 left out.", f"Left out {bad}: It is empty."])
    assert [(row["language"], row["metadata"]) for row in rows("documents", project)] == [("fr", {"shelf": "a=b"})]


def test_documents(rows, path):
    assert rows("documents", path, "--where", "year=1900") == [
        {
            "id": "long",
            "title": "Dogs",
            "language": "en",
            "text": f"CHAPTER I\n\n{STORY.strip()}",
            "keywords": ["dog", "post"],
            "headings": ["CHAPTER I"],
            "metadata": {"year": 1900},
        }
    ]
