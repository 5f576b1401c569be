"""Where the table is: headers, merged cells, sheets, transposed files and blank rows."""

import io
import sqlite3
from contextlib import closing

import pytest
import xlsxwriter

from backproplab.engine.errors import InputError
from backproplab.engine.readers import ReadOptions, read_file, read_like, read_text

TRANSPOSE = ReadOptions(transpose=True)


def workbook(merges=(), **sheets):
    """Each range in `merges` is merged on the last sheet, and keeps its first cell."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells in merges:
                sheet.merge_range(cells, "")
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return stream.getvalue()


def facts(table):
    return [(column.name, column.kind, column.role) for column in table.columns]


def lines(template, count=6):
    return "".join(template.format(n=n, half=n / 2, ab="ab"[n % 2]) + "\n" for n in range(count))


@pytest.mark.parametrize(
    ("types", "flags"),
    [
        ("d\tc\td\ts\tc", "class\t\t\tmeta\tignore"),
        ("a b\tcontinuous\tdiscrete\tstring\tc", "c\tunit=m\t\tm\ti"),
    ],
)
@pytest.mark.parametrize(("title", "end"), [("", "\n"), ("# From Orange\n", "\t\n"), ("", "\n\n")])
def test_orange_s_types_and_flags(title, end, types, flags):
    text = f"{title}k\tsize\tlegs\tw\tz\n{types}\n{flags}\n" + lines("{ab}\t{half}\t{n}\t{ab}\t{n}")
    table = read_text(text.replace("\n", end)).table
    assert len(table) == 6
    assert facts(table) == [
        ("k", "category", "standard"),
        ("size", "number", "input"),
        ("legs", "category", "input"),
        ("w", "text", "ignored"),
        ("z", "number", "ignored"),
    ]


def test_orange_s_continuous_standard_stays_a_number():
    table = read_text("a\tb\nc\tc\n\tclass\n" + "1\t0\n2\t1\n" * 9).table
    assert facts(table)[1] == ("b", "number", "standard")


@pytest.mark.parametrize("flags", ["", "\t"])
def test_orange_s_flags_may_be_blank(flags, saved):
    path = saved(f"a\tb\nd\tc\n{flags}\n" + lines("{n}\t{half}"))
    table = read_file(path).table
    assert (len(table), table.columns[0].kind) == (6, "category")
    assert len(read_like(path, table.columns)) == 6


def test_letters_like_orange_s_are_samples():
    assert len(read_text("cap,odor\nc,d\nc,m\ns,d\ns,m\n").table) == 4


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Price,Close,Open\nTicker,A,A\nDate,,\n", ["Date", "Close", "Open"]),
        ("Ticker,A,A\nPrice,Close,Open\nDate,,\n", ["Date", "Close", "Open"]),
        ("Price,Close,Close\nTicker,A,B\nDate,,\n", ["Date", "A", "B"]),
        (",mass,mass\n,min,max\nday,,\n", ["day", "mass min", "mass max"]),
        (",a,b\nday,,\n", ["day", "a", "b"]),
        ("day,a,b\ndate,float,int\n,m,kg\n,Length,Mass\n", ["day", "a", "b"]),
        ('"TOA5","st"\nday,a,b\nTS,m,kg\n,Avg,Smp\n', ["day", "a", "b"]),
        ("day,a,b\n,[m],\n", ["day", "a", "b"]),
    ],
)
def test_further_header_rows(header, names, saved, cells):
    path = saved(header + lines("2024-01-1{n},{half},{n}.5"))
    table = read_file(path).table
    assert list(cells(table)) == names
    assert cells(table)[names[1]] == ["0", "0.5", "1", "1.5", "2", "2.5"]
    assert cells(read_like(path, table.columns)) == cells(table)


@pytest.mark.parametrize(
    "header",
    [
        "400,410,420,kind",
        "400,410,420,fat",
        "400,410,420,430",
        "4000.5,3998.6,3996.7,fat",
        "400 nm,410 nm,420 nm,fat",
        "fat,443,490,560",
    ],
)
def test_a_header_of_wavelengths(header, saved, cells):
    last = "{ab}" if "kind" in header else "1{half}"
    table = read_text(header + "\n" + lines("0.{n}1,0.3{n},0.2{n}," + last)).table
    assert (list(cells(table)), len(table)) == (header.split(","), 6)
    inputs = [column.name for column in table.in_role("input")]
    assert len(read_like(saved(",".join(inputs) + "\n0.1,0.2,0.3\n"), table.columns)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4\n5,6,7,8\n2,3,4,5\n9,1,4,4\n",
        "100,200,300,a\n110,190,320,b\n90,230,280,a\n120,210,290,b\n",
        "1,2,3,x\n3,1,2,y\n2,2,1,y\n1,3,3,y\n",
    ],
)
def test_a_rising_first_sample_is_no_header(text):
    assert len(read_text(text).table) == 4


def test_merged_labels_count_for_their_rows_and_merged_titles_for_none(saved, cells):
    rows = [
        ["A trial"],
        [],
        ["site", "Treatment", None, "yield"],
        [None, "soil", "dose"],
        ["north", "clay", 1, 5],
        [None, None, 2, 6],
        [None, "sand", 3, 7],
        ["south", None, None, 8],
        [None, None, 5, 9],
    ]
    merges = ["A1:D2", "A3:A4", "B3:C3", "D3:D4", "A5:A7", "A8:A9", "B5:B6", "B7:B8"]
    assert cells(read_file(saved(workbook(merges, S=rows))).table) == {
        "site": ["north"] * 3 + ["south"] * 2,
        "soil": ["clay", "clay", "sand", "sand", ""],
        "dose": ["1", "2", "3", "", "5"],
        "yield": ["5", "6", "7", "8", "9"],
    }


DATA = [["a", "b", "y"], *([n, n * n, n / 2] for n in range(12))]
WORDS = [["sky", "air", "go"], *([["sun", "hot", "no"], ["rain", "cold", "yes"]] * 5)]
PROSE = [["column", "meaning"], *([f"v{n}", f"What v{n} means"] for n in range(30))]


@pytest.mark.parametrize(
    ("sheets", "chosen"),
    [
        ({"One": PROSE, "Two": DATA}, "Two"),
        ({"One": PROSE[:6], "Two": WORDS}, "Two"),
        ({"One": [["rate", 1], ["seed", 2], ["runs", 3]], "Two": DATA}, "Two"),
        ({"Summary": DATA, "Runs": DATA}, "Runs"),
        ({"Train": DATA[:8], "Test": DATA}, "Train"),
        ({"One": DATA, "Two": PROSE}, "One"),
        ({"Info": DATA, "Two": []}, "Info"),
    ],
)
def test_the_sheet_or_table_with_the_data_is_chosen(sheets, chosen, saved):
    assert read_file(saved(workbook(**sheets))).options.sheet == chosen
    with closing(sqlite3.connect(":memory:")) as database:
        for name, (names, *rows) in ((name, rows or [["a"]]) for name, rows in sheets.items()):
            database.execute(f"CREATE TABLE {name} ({', '.join(f'[{n}]' for n in names)})")
            database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(names))})", rows)
        database.commit()
        assert read_file(saved(database.serialize())).options.sheet == chosen


TURNED = "size,1.5,2,3,4,5,6,7\nmass,9,8,7,6,5,4,3\nkind,a,a,a,b,b,b,b\n"
UPRIGHT = {"size": ["1.5", *"234567"], "mass": list("9876543"), "kind": list("aaabbbb")}


@pytest.mark.parametrize(
    "content",
    [
        TURNED,
        TURNED.replace(",", ";").replace(".", ","),
        TURNED.replace(",", " "),
        TURNED.replace("\n", ",\n\n"),
        "A title\n# and, a comment\n" + TURNED,
        workbook(S=[["A title"], [], *(line.split(",") for line in TURNED.split())]),
    ],
    ids=range(6),
)
def test_a_file_with_names_in_its_first_column_is_transposed(content, saved, cells):
    path = saved(content)
    assert "may be transposed" in read_file(path).notes[0]
    reading = read_file(path, TRANSPOSE)
    assert cells(reading.table) == UPRIGHT
    assert read_file(path, reading.options).options == reading.options
    for options in (TRANSPOSE, ReadOptions()):
        assert cells(read_like(path, reading.table.columns, options)) == UPRIGHT


def test_more_samples_than_a_table_may_have_columns():
    text = "".join(",".join(f"{n}.{row}" for n in range(6000)) + "\n" for row in (1, 2))
    with pytest.raises(InputError, match=r"6,000 columns.*transpose"):
        read_text(text)
    table = read_text(text, TRANSPOSE).table
    assert table.columns[1].numbers.tolist() == [float(f"{n}.2") for n in range(6000)]


def test_a_merged_label_counts_for_its_columns_when_transposed(saved, cells):
    rows = [["kind", "a", None, "b", None], ["size", 1, 2, 3, 4]]
    table = read_file(saved(workbook(["B1:C1", "D1:E1"], S=rows)), TRANSPOSE).table
    assert cells(table) == {"kind": list("aabb"), "size": list("1234")}


@pytest.mark.parametrize(
    ("text", "message"),
    [("1,2,3\n4,5\n6,7,8\n", "Line 2 has 2 cells"), ("1 1:5\n", "Only text and workbooks")],
)
def test_what_cannot_be_transposed(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text, TRANSPOSE)


def asked(path, inputs):
    """The first input of each row, with a dash for a blank one."""
    columns = read_text(f"{inputs},y\n" + "1," * len(inputs.split(",")) + "2\n").table.columns
    return "".join(text or "-" for text in read_like(path, columns).columns[0].texts())


@pytest.mark.parametrize(
    ("inputs", "text", "rows"),
    [
        ("a,b", "a,b\n,\n1,1\n2,2\n", "-12"),
        ("a,b", "a,b\n\n1,1\n2,2\n\n \n3,3\n\n,\n", "-12--3"),
        ("a,b", "a b\n1 1\n\n2 2\n", "1-2"),
        ("a,b", ",\n1,1\n", "-1"),
        ("a,b", "\n\n1,1\n2,2\n", "12"),
        ("a,b", "\n,\na,b\n1,1\n", "1"),
        ("a,b", "# one\n,\n1,1\n# two\n# three, four\n2,2\n", "-12"),
        ("a,b", "a,b\n\n1,1\n\n,\n\n2,2\n\n", "1-2"),
        ("a,b", "a,b\n\n1,1\n\n", "1"),
        ("a,b", "a,b\n" + "1,1\n" * 300 + "\n2,2", "1" * 300 + "-2"),
        ("a", "a\n1\n\n2\n\n", "1-2"),
        ("a", "a\n\n1\n2\n", "-12"),
        ("a", "\n1\n2\n", "-12"),
        ("a", "1\n\n2\n", "1-2"),
        ("a", 'a\n\n1\n\n""\n\n2\n', "1-2"),
        ("a", "a\n1\n# why\n#N/A\n2\n", "1-2"),
        ("a", "a\n" + "1\n" * 300 + "#why\n2", "1" * 300 + "2"),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_each_row_of_text_is_owed_a_prediction(inputs, text, rows, end, saved):
    assert asked(saved(text.replace("\n", end)), inputs) == rows


@pytest.mark.parametrize(
    ("inputs", "sheet", "rows"),
    [
        ("a,b", [[], ["a", "b"], [], [1, 1], [2, 2], [], [], [3, 3]], "-12--3"),
        ("a,b", [[], [1, 1], [2, 2]], "12"),
        ("a,b", [["a", "b"], [], [1, 1], [], [2, 2]], "12"),
        ("a", [[], [1], [], [2], [3]], "-1-23"),
    ],
)
def test_each_row_of_a_sheet_is_owed_a_prediction(inputs, sheet, rows, saved):
    assert asked(saved(workbook(S=sheet)), inputs) == rows


def test_training_skips_a_sheet_s_blank_rows_with_a_note(saved):
    reading = read_file(saved(workbook(S=[*DATA[:4], [], *DATA[4:]])))
    assert (len(reading.table), reading.notes) == (12, ("Skipped 1 empty row.",))
