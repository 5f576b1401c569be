"""The exported workbook, calculated by IronCalc."""

import re
import zipfile

import pytest
from exported import FIRST_ROW, PREDICTION, VALUE, WARNING, opened, shown, type_in, workbook_answers
from python_calamine import CalamineWorkbook

from backproplab.engine import InputError
from backproplab.engine.exports import export_model

from .cases import AWKWARD, CASES, PADDED, Case, assert_agrees, model_of


def sheet_xml(folder, number):
    with zipfile.ZipFile(folder / "model.xlsx") as archive:
        return archive.read(f"xl/worksheets/sheet{number}.xml").decode()


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_predict(name, tmp_path):
    assert_agrees(CASES[name], workbook_answers(*CASES[name], tmp_path))


def test_a_source_that_is_no_number_spoils_the_prediction(tmp_path):
    rows = [["many", "q", 1.0], [1.0, "q", "many"]]
    assert list(workbook_answers(CASES["derived alone"].model, rows, tmp_path)) == [["#VALUE!"]] * 2


def test_reads_cells_as_predict_does(tmp_path):
    loose = [["red", "2.5", "no", "N/A", 10, ""], ["?", " ? ", "no", 1.7e9, 2.5, "earth"]]
    case = Case(PADDED.model, PADDED.rows + loose)
    assert_agrees(case, workbook_answers(*case, tmp_path))


@pytest.mark.parametrize(
    "name",
    [
        *("every activation", "no biases", "ties", "empty inputs", "derived", "derived alone"),
        *("derived ramps", "committee"),
    ],
)
def test_every_stored_result_is_what_its_formula_gives(name, tmp_path):
    book = opened(CASES[name].model, tmp_path)
    stored = {cell: book.get_cell_value(*cell) for cell in book.get_all_cells()}
    book.evaluate()
    assert {cell: book.get_cell_value(*cell) for cell in stored} == pytest.approx(stored, abs=1e-9)


@pytest.mark.parametrize("name", ["every activation", "awkward names"])
def test_a_viewer_that_does_not_calculate_shows_the_answer(name, tmp_path):
    model = CASES[name].model
    export_model(model, tmp_path / "model.xlsx", rows=0)
    with CalamineWorkbook.from_path(tmp_path / "model.xlsx") as book:
        rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()[FIRST_ROW - 1 :]
    inputs, standards = model.schema.inputs, model.schema.standards
    typed, predicted = rows[: len(inputs)], rows[: len(standards)]
    assert [row[0] for row in typed] == [column.name for column in inputs]
    case = Case(model, [[row[VALUE - 1] for row in typed]])
    assert_agrees(case, [[row[PREDICTION - 1] for row in predicted]])


def test_says_what_is_wrong_with_an_input(tmp_path):
    book = opened(PADDED.model, tmp_path)
    type_in(book, ["pink", "heavy", None, 5.0, "?", "earth"])
    notes = shown(book, WARNING, 6)
    assert notes == [
        "Training never met this class",
        "Not a number",
        "Missing",
        "Outside the training range",
        "Missing",
        "",
    ]
    assert "only a guess" in book.get_cell_value(0, 3, WARNING)
    assert shown(book, PREDICTION, 5) == ["#VALUE!"] * 5


def test_each_category_has_a_drop_down_of_its_classes(tmp_path):
    book = opened(PADDED.model, tmp_path)
    pattern = r'type="list"[^>]*sqref="B(\d+)"><formula1>Classes!\$B\$(\d+):\$B\$(\d+)<'
    choices = {
        book.get_cell_value(0, int(row), 1): [
            book.get_cell_value(2, at, 2) for at in range(int(first), int(last) + 1)
        ]
        for row, first, last in re.findall(pattern, sheet_xml(tmp_path, 1))
    }
    assert choices == {
        "colour": ["blue", "green", "red", None],
        "smokes": ["no", "yes"],
        "floor": ["1", "2", "2.5", "10"],
        "planet": ["earth"],
    }


def test_no_name_enters_a_formula(tmp_path):
    book = opened(CASES["awkward names"].model, tmp_path)
    formulas = [text for cell in book.get_all_cells() if (text := book.get_cell_formula(*cell))]
    assert formulas
    assert not [name for name in AWKWARD if any(name in text for text in formulas)]


def test_formulas_stay_short_with_more_sources_than_a_sheet_has_columns(tmp_path):
    names = [f"class {at}" for at in range(1000)]
    model = model_of({f"x{at}": names for at in range(17)}, {"y": range(1000)}, (), ("linear",))
    export_model(model, tmp_path / "model.xlsx", rows=0)
    formulas = re.findall("<f>(.*?)</f>", "".join(sheet_xml(tmp_path, n) for n in range(1, 5)))
    assert "SUMPRODUCT($B7:$B17006,C7:C17006)+C5" in formulas
    assert max(map(len, formulas)) < 500


@pytest.mark.parametrize(
    ("standards", "hidden", "fault"),
    [
        ({"y": [1, 2]}, (16_383,), "layer 1 would have 16,385 columns; the limit is 16,384"),
        ({"y": ["a", "😀" * 16_384]}, (2,), "characters; the limit is 32,767"),
    ],
)
def test_refuses_what_excel_cannot_hold(standards, hidden, fault, tmp_path):
    with pytest.raises(InputError, match=fault):
        export_model(model_of({"x": [1, 2]}, standards, hidden), tmp_path / "model.xlsx")
    assert not list(tmp_path.iterdir())
