def test_the_command_has_the_options_of_the_preview(lectern, rows, write, tmp_path):
    table = write("a.csv", "No:Answer:Themes:Email\n7:Ačiū, labai gerai.:ačiū/gerai:a@example.org\n".encode("cp1257"))
    columns = [f"--column={pair}" for pair in ("id=No", "text=Answer", "keywords=Themes", "skip=Email")]
    reading = ["--separator=:", "--keyword-separator=/", "--encoding=cp1257", "--language=Lithuanian"]
    assert lectern("import", tmp_path / "a.lectern", table, *columns, *reading)[0] == 0
    (row,) = rows("documents", tmp_path / "a.lectern")
    assert (row["id"], row["text"], row["language"]) == ("7", "Ačiū, labai gerai.", "lt")
    assert (row["keywords"], row["metadata"]) == (["ačiū", "gerai"], {})
