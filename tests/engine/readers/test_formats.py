"""Workbooks, databases, Parquet, ARFF, FANN and libsvm, whole and damaged."""

import datetime
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backproplab.engine.errors import InputError
from backproplab.engine.readers import ReadOptions, read_file, read_like, read_text, split_columns

ARFF = """% A comment
@RELATION test
@attribute 'wind speed' REAL
@attribute sky{clear, 'light rain'}
@attribute grade {1, 2}
@attribute remark string
@data
1.5, 'light rain', 1, 'it\\'s, wet' % why not
?,clear,2,dry
{2 2}
"""
FANN = "2 2 2\n0.5 -1 \n0 1 \n1 1\n1 0\n"
LIBSVM = "# made up\n+1 qid:3 1:0.5 4:2 # first\n-1 2:1e-3\n-1\n"
XLS = (Path(__file__).parent / "samples" / "trial.xls").read_bytes()
CSV = 'Title\n\nid;a;b\n1;1,5;"x y"\n2;NA;z\n3;1.200,5;z\n'


def workbook(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for (row, column), cells in rows.items():
                sheet.write_row(row, column, cells)
            sheet.write_blank(900, 30, None, book.add_format({"bold": True}))
    return stream.getvalue()


def open_document(span=""):
    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = [word.format("a") + word.format("b"), number.format(1.5) + word.format("x")]
    rows[1] = rows[1].replace("<table:table-cell", f"<table:table-cell{span}", 1)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    return stream.getvalue()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript('''
            CREATE TABLE empty (a, b);
            CREATE TABLE "my ""runs""" (id INTEGER PRIMARY KEY, x REAL, y TEXT);
            INSERT INTO "my ""runs""" VALUES (1, 0.1, 'a'), (9007199254740993, NULL, 'b');
        ''')
        return connection.serialize()


def parquet(table):
    pq.write_table(table, stream := io.BytesIO())
    return stream.getvalue()


PARQUET = parquet(
    pa.table(
        {
            "day": pa.array([datetime.datetime(2024, 1, 31), None], pa.timestamp("ms", "UTC")),
            "x": pa.array([0.1, None], pa.float32()),
            "exact": [1 / 3, float("nan")],
            "cost": [Decimal("1.50"), Decimal("-2.25")],
            "ok": [True, None],
            "tags": [[1], None],
            "word": [" a ", None],
            "grade": pa.array(["1", "2"]).dictionary_encode(),
        }
    )
)
BOOK = workbook(
    Notes={(0, 0): ["Read me"]},
    Data={
        (1, 1): ["Trial"],
        (3, 1): ["day", "x", "ok"],
        (4, 1): [datetime.date(2024, 1, 31), 1.234, True],
        (6, 1): [datetime.date(2024, 2, 1), "2,5", False],
    },
)


def test_a_workbook_s_table_is_found(saved, cells):
    reading = read_file(saved(BOOK))
    assert cells(reading.table) == {
        "day": ["2024-01-31", "2024-02-01"],
        "x": ["1.234", "2.5"],
        "ok": ["TRUE", "FALSE"],
    }
    assert reading.sheets == ("Notes", "Data")
    assert reading.options == ReadOptions("workbook", None, None, ",", True, 3, "Data")


def test_a_sheet_can_be_chosen(saved, cells):
    options = ReadOptions(sheet="notes", header=False)
    assert cells(read_file(saved(BOOK), options).table) == {"x1": ["Read me"]}
    with pytest.raises(InputError, match="no sheet 'Z'; choose from 'Notes', 'Data'"):
        read_file(saved(BOOK), ReadOptions(sheet="Z"))


def test_a_sheet_with_far_corners_is_refused(saved):
    with pytest.raises(InputError, match="cells; the limit is"):
        read_file(saved(workbook(Wide={(0, 0): [1], (1_000_000, 16_000): [2]})))


def test_open_document(saved, cells):
    assert cells(read_file(saved(open_document())).table) == {"a": ["1.5"], "b": ["x"]}


def test_merged_cells_in_ods_are_pointed_out(saved):
    spanned = open_document(' table:number-rows-spanned="2"')
    assert "first row only" in read_file(saved(spanned)).notes[0]
    assert not read_file(saved(open_document(' table:number-rows-spanned="1"'))).notes


def test_xls(saved, cells):
    reading = read_file(saved(XLS))
    assert reading.options.sheet == "Plots"
    assert cells(reading.table) == {
        "day": ["2024-01-31", "2024-02-01", "2024-02-02", "2024-02-03"],
        "soil": ["clay", "clay", "sand", "sand"],
        "dose": ["0.5", "1", "1.5", "2"],
        "größe": ["10", "12.25", "", "17"],
    }


def test_parquet(saved, cells):
    table = read_file(saved(PARQUET)).table
    assert cells(table) == {
        "day": ["2024-01-31 00:00:00Z", ""],
        "x": ["0.1", ""],
        "exact": [repr(1 / 3), ""],
        "cost": ["1.5", "-2.25"],
        "ok": ["TRUE", ""],
        "tags": ["(other data)", ""],
        "word": ["a", ""],
        "grade": ["1", "2"],
    }
    assert [column.name for column in table.in_role("ignored")] == ["day", "tags"]
    assert [(c.name, c.kind) for c in table.in_role("standard")] == [("grade", "category")]
    comma = read_file(saved(PARQUET), ReadOptions(decimal=",")).table
    assert cells(comma) == cells(table)


@pytest.mark.parametrize(("index", "name"), [("__index_level_0__", "index"), ("depth", "depth")])
def test_what_pandas_noted_in_parquet_is_honoured(index, name, saved):
    noted = {
        "index_columns": [index],
        "columns": [{"field_name": "zone", "pandas_type": "categorical"}],
    }
    table = pa.table({"zone": [1, 2], "b": [0.5, 2], index: [7.5, 3]})
    path = saved(parquet(table.replace_schema_metadata({"pandas": json.dumps(noted)})))
    assert [(c.name, c.kind, c.role) for c in read_file(path).table.columns] == [
        ("zone", "category", "input"),
        ("b", "number", "standard"),
        (name, "number", "ignored"),
    ]


def test_a_small_parquet_file_of_a_huge_table_is_refused(saved):
    wide = pa.table({f"c{n}": pa.nulls(1, pa.int8()) for n in range(5001)})
    with pytest.raises(InputError, match="5,001 columns"):
        read_file(saved(parquet(wide)))
    words = pa.DictionaryArray.from_arrays(pa.array([0] * 20_000), ["w" * 100_000])
    with pytest.raises(InputError, match="2,000,000,000 bytes"):
        read_file(saved(parquet(pa.table({"w": words}))))


@pytest.mark.parametrize(
    ("kinds", "masses", "note"),
    [
        (["a", "b", "Total"], [1.5, 2, 3.5], "the last row, 'Total', as a row of totals"),
        (["", "a", "b"], ["(kg)", "1.5", "2"], "row 1, a further row of the header: '(kg)'"),
    ],
)
def test_a_sheet_s_units_and_totals_are_no_sample_in_parquet_or_a_database(
    kinds, masses, note, saved, cells, tmp_path
):
    columns = {"kind": kinds, "mass": masses}
    with closing(sqlite3.connect(stored := tmp_path / "sheet.db")) as connection, connection:
        connection.execute("CREATE TABLE sheet (kind, mass)")
        connection.executemany(
            "INSERT INTO sheet VALUES (?, ?)", zip(*columns.values(), strict=True)
        )
    for path in stored, saved(parquet(pa.table(columns))):
        reading = read_file(path)
        assert cells(reading.table) == {"kind": ["a", "b"], "mass": ["1.5", "2"]}
        assert f"Skipped {note}." in reading.notes
        assert cells(read_like(path, reading.table.columns)) == cells(reading.table)


def test_a_column_named_like_parquet_s_signature(saved, cells):
    assert cells(read_file(saved("PAR1,PAR2\n1,2\n")).table) == {"PAR1": ["1"], "PAR2": ["2"]}


@pytest.mark.parametrize("kind", ["real[0,1]", "REAL [0.0, 1.0]", "integer(1,9)", "numeric%why"])
def test_arff_ranges_and_close_comments(kind, cells):
    text = f"@relation r\n@attribute a {kind}\n@attribute b {{x,'5%'}}%c\n@data\n1,x%d\n0,'5%'\n"
    table = read_text(text).table
    assert cells(table) == {"a": ["1", "0"], "b": ["x", "5%"]}
    assert table.columns[0].kind == "number"


@pytest.mark.parametrize(
    "layout",
    ["0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0", "0 0 0\n0 1 1\n1 0 1\n1 1 0", "0 0 0 0 1\n1 1\n0 1 1 1 0"],
)
@pytest.mark.parametrize("space", [" ", "\n"])
def test_fann_is_read_by_count(layout, space, cells):
    table = read_text("4 2 1\n" + layout.replace(" ", space)).table
    assert cells(table) == {"x1": list("0011"), "x2": list("0101"), "y": list("0110")}


def test_libsvm(saved, cells):
    table = read_text(LIBSVM).table
    assert cells(table) == {
        "y": ["1", "-1", "-1"],
        "x1": ["0.5", "0", "0"],
        "x2": ["0", "0.001", "0"],
        "x3": ["0", "0", "0"],
        "x4": ["2", "0", "0"],
    }
    assert [column.name for column in table.in_role("standard")] == ["y"]
    later = read_like(saved("2:7\n"), table.columns)
    assert [column.text(0) for column in later.in_role("input")] == ["0", "7", "0", "0"]
    assert list(cells(read_text("1 0:5 1:6\n").table)) == ["y", "x0", "x1"]


def test_times_of_day_are_not_libsvm():
    assert read_text("1 08:30 17:00\n2 09:15 18:00\n").options.format == "text"


def test_a_database_is_read_and_left_alone(saved, cells):
    path = saved(content := database(), "odd #name.db")
    reading = read_file(path)
    assert reading.sheets == ("empty", 'my "runs"')
    assert cells(reading.table) == {
        "id": ["1", "9007199254740993"],
        "x": ["0.1", ""],
        "y": ["a", "b"],
    }
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_arff(cells):
    table = read_text(ARFF).table
    assert cells(table) == {
        "wind speed": ["1.5", "", "0"],
        "sky": ["light rain", "clear", "clear"],
        "grade": ["1", "2", "2"],
        "remark": ["it's, wet", "dry", ""],
    }
    assert [(c.name, c.kind) for c in table.in_role("standard")] == [("grade", "category")]


def test_fann_marks_its_standards():
    table = read_text("10 1 2\n" + "0.5\n0 1\n1\n1 0\n" * 5).table
    standards = [(column.name, column.kind) for column in table.in_role("standard")]
    assert standards == [("y1", "number"), ("y2", "number")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FANN.replace("2 2 2", "3 2 2"), "promises 3 samples, but 2 follow"),
        (FANN.replace("1 1\n", "1\n"), "Line 4 has 1 number"),
        (FANN.removesuffix("1 0\n"), "ends before the outputs"),
        (FANN.replace("2 2 2", "999999999 2 2"), "the limit is"),
        (ARFF.replace(",dry", ""), "Line 9 has 3 cells"),
        (ARFF.replace("{2 2}", "{7 2}"), "Line 10: '7' is not the index"),
        (ARFF.partition("@data")[0], "no @data"),
        ("1,2 1:5\n", "Line 1: a libsvm file with several labels"),
        ("1 1:5\n" * 60 + "1 2\n", "Line 61: '2' is not libsvm's"),
        ("1 1:5 1:6\n", "index 1 twice"),
        ("1 999999999:5\n", "columns; the limit is"),
    ],
)
def test_faults_name_their_place(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


WHOLE = {
    "arff": ARFF.encode(),
    "fann": FANN.encode(),
    "csv": CSV.encode(),
    "libsvm": LIBSVM.encode(),
    "parquet": PARQUET,
    "xls": XLS,
    "xlsx": BOOK,
    "ods": open_document(),
    "sqlite": database(),
}
quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def gives_rows_or_one_line(read):
    try:
        return len(read()) > 0
    except InputError as error:
        return len(str(error).splitlines()) == 1


@pytest.mark.parametrize("name", WHOLE)
def test_the_options_given_back_repeat_the_reading(name, saved, cells):
    first = read_file(saved(WHOLE[name]))
    again = read_file(saved(WHOLE[name]), first.options)
    assert (cells(again.table), again.options) == (cells(first.table), first.options)


@pytest.mark.parametrize("name", WHOLE)
@quick
@given(st.floats(0, 1), st.sampled_from([0, 1, 3, 10**6]), st.binary(max_size=3))
def test_a_damaged_file_gives_rows_or_one_line(name, saved, place, lost, added):
    at = int(place * len(WHOLE[name]))
    path = saved(WHOLE[name][:at] + added + WHOLE[name][at + lost :])
    assert gives_rows_or_one_line(lambda: read_file(path).table)


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from([*",,;\t \n\n\n\r\"'#.-012abé$(", "NA", "1,5", "Total"])))
def test_any_text_gives_rows_or_one_line(saved, pieces):
    text = "".join(pieces)
    columns = read_text("a,b\n1,x\n").table.columns
    assert gives_rows_or_one_line(lambda: read_text(text).table)
    assert gives_rows_or_one_line(lambda: read_like(saved(text), columns))
    turned = ReadOptions(transpose=True)
    assert gives_rows_or_one_line(lambda: read_text(text, turned).table)
    assert gives_rows_or_one_line(lambda: read_like(saved(text), columns, turned))
    assert len({len(cells) for cells in split_columns(text)}) <= 1
