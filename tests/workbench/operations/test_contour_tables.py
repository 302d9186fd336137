import json

import pytest

from engines.contours.windows import Windowing
from engines.errors import LecternError
from workbench.operations.contour_tables import Export
from workbench.operations.work import Work


def test_a_text_that_cannot_be_analysed_costs_only_its_rows(project_of, tmp_path):
    project = project_of(
        {"id": "fr", "language": "fr", "text": "Je pense."}, {"id": "zh", "language": "zh", "text": "我思。"}
    )
    warnings = Export(project, ["zh", "fr"], "text", Windowing()).save(table := tmp_path / "t.jsonl", Work())
    assert json.loads(table.read_text("utf-8"))["document"] == "fr" and "Chinese" in warnings[0]
    with pytest.raises(LecternError, match="Chinese"):
        Export(project, ["zh"], "text", Windowing()).save(table, Work())
