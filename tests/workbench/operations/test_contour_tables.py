import json

import pytest

from engines.contours.windows import Windowing
from engines.errors import LecternError
from workbench.operations.contours.tables import Export
from workbench.operations.work import Work


def test_a_text_that_cannot_be_analysed_costs_only_its_rows(project_of, tmp_path):
    project = project_of(
        {"id": "fr", "language": "fr", "text": "Je pense."}, {"id": "zh", "language": "zh", "text": "我思。"}
    )
    warnings = Export(project, ["zh", "fr"], "text", Windowing()).save(table := tmp_path / "t.jsonl", Work())
    assert json.loads(table.read_text("utf-8"))["document"] == "fr" and "Chinese" in warnings[0]
    with pytest.raises(LecternError, match="Chinese"):
        Export(project, ["zh"], "text", Windowing()).save(table, Work())


def test_a_table_says_how_it_was_made(project_of, tmp_path):
    project = project_of({"id": "fr", "language": "fr", "text": "Je pense. Je suis.", "method": "doubt"})
    Export(project, ["fr"], "window", Windowing(2), 7, ["quotation"]).save(table := tmp_path / "t.jsonl", Work())
    row = json.loads(table.read_text("utf-8"))
    assert row["metadata_method"] == "doubt"
    assert all(part in row["method"] for part in ("sliding, of 2 sentences", "quotation", "seed 7", "spacy 3."))
