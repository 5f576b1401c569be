"""The workbook in a real spreadsheet, whose array formulas have rules of their own."""

import shutil
import subprocess

import numpy as np
import openpyxl
import pytest
from exported import FIRST_PASTED, MANY
from python_calamine import CalamineWorkbook

from backproplab.engine.exports import export_model

from .cases import CASES, Case, assert_agrees
from .test_accuracy import with_margins
from .test_many_rows import filled, standards

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

NAMES = (
    "committee",
    "derived ramps",
    "every activation",
    "awkward names",
    "lookalikes",
    "no numbers",
)


def write_filled(case, path):
    """openpyxl drops the stored results, so LibreOffice works out every one."""
    export_model(case.model, path, rows=len(case.rows))
    book = openpyxl.load_workbook(path)
    sheet = book.worksheets[MANY]
    left = [cell.value for cell in sheet[FIRST_PASTED - 1]].index(None) + 2
    for row, cells in enumerate(filled(case), FIRST_PASTED):
        for column, cell in enumerate(cells, left):
            if isinstance(cell, str):
                sheet.cell(row, column, cell).data_type = "s"
            elif cell == cell:
                sheet.cell(row, column, cell)
    book.save(path)


def answers(path, titles, count):
    with CalamineWorkbook.from_path(path) as book:
        rows = book.get_sheet_by_index(MANY, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
    heads, *rows = rows[FIRST_PASTED - 2 :]
    return [[row[heads.index(title)] for title in titles] for row in rows[:count]]


def test_many_rows_agree_with_predict(tmp_path):
    cases = {name: CASES[name] for name in NAMES}
    logs = CASES["committee of logs"]
    cases["bounded"] = bounded = Case(with_margins(logs), logs.rows[:3])
    for name, case in cases.items():
        write_filled(case, tmp_path / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out"]
    subprocess.run([*command, *tmp_path.glob("*.xlsx")], cwd=tmp_path, check=True, timeout=120)
    for name, case in cases.items():
        found = answers(tmp_path / "out" / f"{name}.xlsx", standards(case), len(case.rows))
        assert_agrees(case, found, 1e-6)  # openpyxl has cut the scaling of the times to 16 digits.
    wanted = bounded.model.bounds(bounded.model.schema.read(bounded.rows), np.arange(3))[0]
    found = answers(tmp_path / "out" / "bounded.xlsx", ["90% low", "90% high"], 3)
    np.testing.assert_allclose(np.transpose(found), wanted, 1e-8)
