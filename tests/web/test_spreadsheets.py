import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from web.spreadsheets import csv_bytes, plain_cell, safe_cell, xlsx_bytes

FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "\t=1"]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_is_written_as_text(text):
    (row,) = csv.reader(io.StringIO(csv_bytes([[text, -3, None]]).decode("utf-8-sig")))
    assert row == [f"'{text}", "-3", ""]
    cell = load_workbook(io.BytesIO(xlsx_bytes({"Results": [[text]]})))["Results"]["A1"]
    assert (cell.data_type, cell.value) == ("s", f"'{text}")


def test_a_semicolon_cannot_begin_a_formula_in_a_cell_of_its_own():
    assert csv_bytes([["Ada;=1+1"]]).decode("utf-8-sig") == '"Ada;=1+1"\r\n'


@settings(derandomize=True, deadline=None)
@given(st.text("'=+-@ \ta", max_size=5))
def test_the_guard_comes_off_again(text):
    assert plain_cell(safe_cell(text)) == text
