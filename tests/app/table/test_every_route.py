"""A cell means one thing, whichever way it reaches the model."""

import csv
import io
import shutil

import numpy as np
import pytest
import xlsxwriter
from exported import c_answers, onnx_outputs, python_answers, runtime_for, workbook_answers
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QGuiApplication

from backproplab.engine import ReadOptions, open_project, read_like, read_table, save, train
from backproplab.engine.exports import export_model

NAMES = ["weight", "rate", "price", "sex", "zone", "paid"]
SWAP = str.maketrans(".,", ",.")
GAPS = ["", "?", "NA", "n/a", "#DIV/0!", "-999", "-999.0"]
# Each class, and other ways to write it. The last of each column is none that training met.
CLASSES = [
    {"Male": ["male", "MALE", "Male."], "Female": ["female", " Female"], "other": []},
    {"01": ["1", "1.0"], "02": ["2", "002"], "03": ["3"], "9": []},
    {"TRUE": ["True", "true", "1"], "FALSE": ["False", "0"], "maybe": []},
]


@pytest.fixture(scope="module", params=".,")
def trained(request, tmp_path_factory):
    """A saved project, and its decimal mark. Sex and weight have gaps; the others have none."""
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp("routes")
    lines = [";".join([*NAMES, "y"])]
    for _ in range(80):
        weight, rate, price = random.uniform(0, 1, 3)
        numbers = [f"{weight * 9000:,.1f}" if weight > 0.1 else "-999", f"{rate:.0%}"]
        words = [random.choice(each) for each in (["Male", "Female", "NA"], ["01", "02", "03"])]
        cells = [*numbers, f"${price * 50:.2f}", *words, random.choice(["TRUE", "FALSE"])]
        lines.append(";".join([*cells, f"{weight + rate - price:.3f}"]))
    text = "\n".join(lines)
    (folder / "train.csv").write_text(text.translate(SWAP) if request.param == "," else text)
    table = read_table(folder / "train.csv", options=ReadOptions(missing=("-999",)))
    save(train(table, cycles=20), folder / "model.bplab")
    return folder / "model.bplab", request.param


def numbers(values, *styles):
    """Pairs of a number, or None, and one way to write it with a decimal point."""
    written = st.tuples(values, st.sampled_from(styles)).map(lambda p: (p[0], p[1](p[0])))
    return written | written | st.sampled_from(GAPS).map(lambda gap: (None, gap))


def classes(spellings):
    pairs = [(name, each) for name, others in spellings.items() for each in (name, *others)]
    return st.sampled_from(pairs) | st.sampled_from(GAPS).map(lambda gap: (None, gap))


def accounted(number):
    return f"(${-number:.2f})" if number < 0 else f"${number:.2f}"


ROW = st.tuples(
    numbers(st.integers(0, 20_000).map(float), "{:,.0f}".format, "{:,.2f}".format, "{:g}".format),
    numbers(st.integers(0, 150).map(lambda n: n / 100), "{:.0%}".format, "{:.2f}".format),
    numbers(st.integers(-99, 6000).map(lambda n: n / 100), accounted, "{:.2f}".format),
    *map(classes, CLASSES),
)
LAST = (
    (5000.0, "5000"),
    (0.5, "50%"),
    (9.0, "9"),
    *((name, name) for name in ("Male", "01", "TRUE")),
)


def clean_and_messy(rows, mark):
    rows = [*rows, LAST]  # Blank rows at a file's end are no rows.
    clean = [[value for value, _ in row] for row in rows]
    messy = [[text for _, text in row] for row in rows]
    if mark == ",":
        messy = [[cell.translate(SWAP) for cell in row[:3]] + row[3:] for row in messy]
    return clean, messy


def as_text(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


def examples(count):
    checks = [HealthCheck.function_scoped_fixture]
    return settings(max_examples=count, suppress_health_check=checks, phases=[Phase.generate])


@examples(8)
@given(rows=st.lists(ROW, min_size=8, max_size=12))
def test_files_python_and_the_exports_agree(trained, call, tmp_path, rows):
    path, mark = trained
    project = open_project(path)
    model, (clean, messy) = project.model, clean_and_messy(rows, mark)
    expected = model.predict(clean)["y"]
    (text_file := tmp_path / "ask.csv").write_text(as_text([NAMES, *messy], ";"))
    with xlsxwriter.Workbook(tmp_path / "ask.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([NAMES, *messy]):
            # Every other row holds its numbers as a spreadsheet does, and the rest as text.
            sheet.write_row(at, 0, [*clean[at - 1][:3], *row[3:]] if at % 2 else row)
    # These two take numbers as numbers, with a code or NaN for a missing one.
    typed = [
        [
            (-999.0 if "999" in text else np.nan) if x is None else x
            for x, text in zip(a, b[:3], strict=False)
        ]
        + b[3:]
        for a, b in zip(clean, messy, strict=True)
    ]
    routes = {
        "predict": model.predict(messy)["y"],
        "read_like": model.predict(read_like(text_file, project.table.columns))["y"],
        "workbook file": model.predict(tmp_path / "ask.xlsx")["y"],
        "command": call("predict", path, text_file).out.split()[1:],
        "Python": python_answers(model, messy, tmp_path),
        "ONNX": onnx_outputs(runtime_for(model, tmp_path), model, typed)[0],
        "workbook": list(workbook_answers(model, messy, tmp_path)),
        "workbook, typed": list(workbook_answers(model, typed, tmp_path)),
    }
    if shutil.which("gcc"):
        routes["C"] = c_answers(model, typed, tmp_path)
    for route, answers in routes.items():
        np.testing.assert_allclose(
            np.ravel(answers).astype(float), expected, 1e-9, 1e-9, err_msg=route
        )


@examples(4)
@given(rows=st.lists(ROW, min_size=3, max_size=4))
def test_pasting_typing_appending_and_asking_agree(trained, lab, tmp_path, rows):
    path, mark = trained
    lab.load(open_project(path))
    clean, messy = clean_and_messy(rows, mark)
    expected, count = lab.document.model.predict(clean)["y"], len(lab.document.table)

    def shown():
        lab.settle()
        texts = lab.shown("y", "output")[count:]
        lab.document.undo_stack.setIndex(0)
        return [float(text.replace(",", ".")) for text in texts]

    lab.click_cell(count, "weight")
    lab.paste(as_text(messy, "\t"))
    assert shown() == pytest.approx(expected, abs=1e-9)

    lab.click_cell(count, "weight")
    lab.paste("1\t1%\t1")
    for name, text in zip(NAMES, messy[0], strict=True):
        lab.edit_cell(count, name, text or "?")
    assert shown() == pytest.approx(expected[:1], abs=1e-9)

    (tmp_path / "more.csv").write_text(as_text([NAMES, *messy], ";"))
    lab.window.files.append_rows(tmp_path / "more.csv")
    filled = [any(cell is not None for cell in row) for row in clean]
    assert shown() == pytest.approx(expected[filled], abs=1e-9)

    lab.settle()
    panel = lab.window.side.show_page("ask")
    for field, text in zip(panel.fields, messy[0][:3], strict=False):
        field.entry.setFocus()
        lab.press("Ctrl+A", "Del")
        lab.type(text + "\n")
    asked = [column.numbers[0] for column in lab.document.view_options.asked.columns[:3]]
    assert np.array_equal(asked, np.array(clean[0][:3], float), equal_nan=True)


def test_what_is_copied_pastes_back_unchanged(trained, lab):
    lab.load(open_project(trained[0]))
    before = [column.numbers for column in lab.document.table.columns]
    lab.click_cell(0, "weight")
    lab.press("Ctrl+A", "Ctrl+C")
    assert "%" in QGuiApplication.clipboard().text()
    lab.click_cell(80, "weight")
    lab.press("Ctrl+V")
    for column, numbers in zip(lab.document.table.columns, before, strict=True):
        assert np.array_equal(column.numbers[80:], numbers, equal_nan=True)


def test_onnx_takes_a_spelling_that_it_cannot_forgive_for_no_other_class(trained, tmp_path):
    model = open_project(trained[0]).model
    rows = [[5000.0, 0.5, 9.0, sex, "01", "TRUE"] for sex in ("Female", "", "Male", "mALe")]
    rows.append([1e6, *rows[0][1:]])
    answers, _, doubts = onnx_outputs(runtime_for(model, tmp_path, cautions=True), model, rows)
    assert np.abs(answers[:3] - answers[3]).min() > 1e-6
    assert np.argwhere(doubts).tolist() == [[3, 3], [4, 0]]


def test_exported_python_warns_beyond_the_range(trained, tmp_path):
    export_model(open_project(trained[0]).model, tmp_path / "model.py")
    exec((tmp_path / "model.py").read_bytes(), module := {"__name__": "model"})
    with pytest.warns(UserWarning, match="'weight' is 1000000.0, outside"):
        module["predict"](1e6, 0.5, 9, "Male", 1, True)


def test_the_window_keeps_chosen_columns_and_adds_chances(lab, tmp_path):
    lab.load("iris")
    lab.train_to_the_end()
    names = [column.name for column in lab.document.table.in_role("input")]
    (source := tmp_path / "new.csv").write_text(
        f"id,{','.join(names)}\n007,5,3,1.5,0.2\n\nNA,7,3,60,2\n"
    )

    def choose(dialog):
        assert "outside the training range of 1 to 6.9 in row 3" in dialog.cautions.text()
        for at in range(1, 5):
            dialog.kept.setCurrentRow(at)
            dialog.kept.setFocus()
            lab.press("Space")
        dialog.chances.click()
        dialog.accept()

    with lab.answering(source, choose, tmp_path / "out.csv"):
        lab.menu("File", "Predict a File")
    head, *rows = csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    assert head[:3] == ["id", "species", "species=setosa"]
    assert [(row[0], bool(row[-1])) for row in rows] == [("007", False), ("", True), ("NA", True)]
    assert float(rows[0][2]) > 0.9
