import io

import pytest

from workbench.operations.exporting import write_csv


@pytest.mark.parametrize(
    ("value", "cell"),
    [(-1e-7, "-1e-07"), ("-375", "-375"), ("-0.5", "-0.5"), ("-1+2", "'-1+2"), ("+44", "'+44"), ("@A1", "'@A1")],
)
def test_numbers_stay_numbers_and_no_text_becomes_a_formula(value, cell):
    write_csv(sheet := io.StringIO(), ["year"], [{"year": value}])
    assert sheet.getvalue().split() == ["year", cell]
