import json

import openpyxl
import pytest

from engines.contours.windows import Windowing
from engines.errors import LecternError
from workbench.operations.contours.tables import Export
from workbench.operations.contours.workbook import save_workbook
from workbench.operations.library.corpus import list_documents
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


def test_the_workbook_has_counts_and_measures_as_numbers_and_a_key_to_every_column(project_of, tmp_path):
    project = project_of(
        {"id": "=1+1", "language": "en", "level": "A2", "t": "letter", "text": "We stayed inside because it rained."},
        {"id": "greeting", "language": "en", "level": "A1", "text": "Dear Anna."},
        {"id": "blank", "language": "en", "text": "…"},
    )
    warnings = save_workbook(project, list_documents(project), path := tmp_path / "t.xlsx", Work())
    book = openpyxl.load_workbook(path)
    header, *rows = book["Texts"].values
    first, second = (dict(zip(header, row, strict=True)) for row in rows)
    assert [first[name] for name in ("level", "metadata_t", "W", "C", "T", "DC_C")] == ["A2", "letter", 6, 2, 1, 0.5]
    assert second["DC_C"] is None and "NAWL" not in header and "“blank”" in warnings[0]
    assert (book["Texts"]["A2"].value, book["Texts"]["A2"].data_type) == ("=1+1", "s")
    key = {name: rest for name, *rest in list(book["Key"].values)[1:]}
    assert list(key) == list(header) and key["MLT"] == ["Mean length of T-unit", "words / T-units"]
    assert any("en_core_web_sm" in sentence for (sentence,) in book["Method"].values)
