def test_undo_redo_and_history(lectern, rows, project_of):
    project = project_of({"id": "a", "title": "Tides", "text": "The tide came in."}).path
    assert lectern("undo", project)[2] == ["There is nothing to undo."]
    lectern("keywords", "accept", project, "a", "tide")
    assert lectern("undo", project) == (0, [], ["Keyword “tide” for “Tides”: now undecided."])
    (step,) = rows("history", project)
    assert list(step) == ["at", "who", "what", "undone"]
    assert (step["what"], step["undone"]) == ("Keyword “tide” for “Tides”: accepted", True)
    lectern("redo", project)
    assert rows("keywords", "export", project)[0]["accepted"] == ["tide"]


def test_a_lost_judgement_is_listed_and_placed(lectern, rows, project_of):
    project = project_of({"id": "a", "text": "The tide came in."}).path
    (old,) = rows("concepts", "find", project, "tide", "--method", "keyword")
    lectern("concepts", "judge", project, "tide", old["passage"], "present")
    project_of({"id": "a", "text": "Nobody waited for high tide on that day."}, update=True)
    (new,) = rows("concepts", "find", project, "tide", "--method", "keyword")
    assert [lost["text"] for lost in rows("unplaced", project)] == ["The tide came in."]
    assert rows("unplaced", project, "--place", f"{old['passage']}={new['passage']}") == []
    assert rows("history", project)[0]["what"] == "“tide” in “Nobody waited for high tide on that day.”: present"
