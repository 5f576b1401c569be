"""Copies and CSV files, for a spreadsheet in a region with decimal commas."""

import shutil
import subprocess

import openpyxl
import pytest
from PySide6.QtCore import QLocale, QStringListModel
from PySide6.QtWidgets import QApplication
from tables import cells

from backproplab.engine import read_table, table_of
from backproplab.engine.exports import write_weights
from backproplab.engine.readers import read_text
from backproplab.engine.table import blank_table

SAMPLES = {"x": [1.234, 2.125, -3.999], "size": ["1.125", "2.5", "2.5"]}


@pytest.fixture
def german(lab):
    QLocale.setDefault(QLocale("de_DE"))
    lab.load(table_of(SAMPLES, [1.375, 7.0, 4.625]))
    return lab


def copy_all(lab):
    lab.click_cell(0, "x")
    lab.click_cell(2, "y", extends=True)
    lab.press("Ctrl+C")
    return QApplication.clipboard().text()


def paste_from_a_spreadsheet(lab, text):
    maker = QStringListModel([""])  # As in copy_text.
    data = maker.mimeData([maker.index(0)])
    data.setText(text)
    data.setHtml("<table></table>")
    QApplication.clipboard().setMimeData(data)
    lab.press("Ctrl+V")


def exported(lab, entry, path):
    with lab.answering(path):
        lab.menu("File", "Export", entry)
    return path.read_text("utf-8-sig").splitlines()


def test_a_copy_has_commas_and_pastes_back_exactly(german):
    before = cells(german.document.table)
    assert copy_all(german) == "1,234\t1,125\t1,375\n2,125\t2,5\t7\n-3,999\t2,5\t4,625\n"
    german.click_cell(3, "x")
    german.press("Ctrl+V")
    german.click_cell(0, "x")
    german.press("Ctrl+V", "Up", "Down", "Ctrl+C", "Ctrl+V")
    assert cells(german.document.table) == {name: 2 * texts for name, texts in before.items()}


def test_cells_that_allow_both_marks_go_by_the_spreadsheet_s(german):
    german.click_cell(0, "x")
    paste_from_a_spreadsheet(german, "5,125\n1.000\n")
    assert german.shown("x")[:2] == ["5.125", "1000"]
    assert "Took '5,125' as 5.125" in german.notice()
    german.paste("6.125\n2.000\n")  # From a text editor.
    assert german.shown("x")[:2] == ["6.125", "2"]
    german.load(blank_table())
    paste_from_a_spreadsheet(german, "a\tb\n1,125\t2,375\n3,001\t4\n")
    assert cells(german.document.table) == {"a": ["1.125", "3.001"], "b": ["2.375", "4"]}


@pytest.mark.parametrize(
    ("region", "choice", "first"),
    [("C", "", "1,5"), ("en_GB", "", "1.5"), ("en_GB", "Comma", "1,5"), ("fr_FR", "Point", "1.5")],
)
def test_the_user_s_choice_outranks_the_region_and_that_the_table(lab, region, choice, first):
    QLocale.setDefault(QLocale(region))
    lab.load(read_text("x;y\n1,5;2\n2,5;3\n3,5;4,5\n").table)
    if choice:
        lab.menu("File", "Export", "Decimal Mark in Copies and CSV", choice)
    assert copy_all(lab).startswith(f"{first}\t2\n")


def test_every_csv_file_has_semicolons_and_commas(german, tmp_path):
    german.steps(2)
    lines = exported(german, "Table with Outputs", tmp_path / "table.csv")
    assert lines[0] == "x;size;y;y output"
    assert lines[1].startswith("1,234;1,125;1,375;")
    assert cells(read_table(tmp_path / "table.csv"))["x"] == cells(german.document.table)["x"]
    for entry in ("Error History", "Weights"):
        lines = exported(german, entry, path := tmp_path / f"{entry}.csv")
        assert "." not in (last := lines[-1].split(";")[-1])
        assert "," in last
    write_weights(german.snapshot.model, path)  # It is still known as an earlier export.


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_german_libreoffice_reads_the_numbers(german, tmp_path):
    german.steps(2)
    exported(german, "Table with Outputs", tmp_path / "table.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    in_german = "--infilter=CSV:59,34,76,1,,1031"
    command = ["soffice", profile, "--headless", in_german, "--convert-to", "xlsx", "table.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    _, first, *_ = openpyxl.load_workbook(tmp_path / "table.xlsx").active.values
    output = german.snapshot.model.predict(german.document.table)["y"][0]
    assert first == pytest.approx((1.234, 1.125, 1.375, output), 1e-12)
