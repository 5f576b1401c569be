import subprocess
import sys

import pytest

from backproplab.engine.errors import InputError
from backproplab.engine.readers import ReadOptions, read_file, read_text
from backproplab.engine.readers.sources import MAX_FILE_BYTES

CLEAN = "size,mass,kind\n1.5,1200,a b\n-2,30.25,c\n4,5,a b\n"
CELLS = {"size": ["1.5", "-2", "4"], "mass": ["1200", "30.25", "5"], "kind": ["a b", "c", "a b"]}
SPELLINGS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces, then a tab": 'size mass kind\n1.5   1200.\t"a b"\n -2  30.25\t"c"\n4 5\t"a b"',
    "doubled tabs": CLEAN.replace(",", "\t").replace("-2\t", "-2\t\t"),
    "space after commas": CLEAN.replace("a b", '"a b"').replace(",", ", "),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Results of May,,\n,,\n" + CLEAN,
    "details": "Exported,2024-01-31\nBy,Ann\n\n" + CLEAN,
    "comments": "# one\n# two, three, four\n" + CLEAN + "# end\n",
    "commented header": "# " + CLEAN,
    "group names": "Measures,,Result\n" + CLEAN,
    "units": CLEAN.replace("kind\n", "kind\ncm,g,\n"),
    "totals": CLEAN + "Total,1235.25,\n",
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("c\n", "c\n\n  \n,,\n") + ",,\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below": CLEAN.replace("b\n", "b,\n").replace("c\n", "c,\n"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200,0"),
    "thousands spaces": CLEAN.replace("1200", "1\xa0200"),
    "brackets": CLEAN.replace("-2", "(2)"),
    "real minus": CLEAN.replace("-2", "−2"),
    "full width": CLEAN.replace("1.5", "１．５"),
    "units in cells": "size,mass,kind\n$1.5,1200 g,a b\n-$2,30.25 g,c\n$4,5 g,a b\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_reads_as_the_clean_file(name, saved, cells):
    path = saved(SPELLINGS[name])
    reading = read_file(path)
    assert cells(reading.table) == CELLS
    again = read_file(path, reading.options)
    assert (cells(again.table), again.options) == (CELLS, reading.options)


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("separator", ";\t")
def test_hundreds_beside_a_padded_number_show_that_its_mark_groups_thousands(
    separator, mark, cells
):
    text = "area;price\n856;208.500\n8.450;181.501\n".replace(".", mark).replace(";", separator)
    assert cells(read_text(text).table) == {"area": ["856", "8450"], "price": ["208500", "181501"]}


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a;b\n8.450;1\n3;2\n", "8.45"),
        ("a;b\n8.451;1\n856;2\n", "8.451"),
        ("a;b\n8.450;856\n2.500;2\n", "8.45"),
        ("a;b\n8.450;0.5\n856;2\n", "8.45"),
        ("a,b\n8.450,1\n856,2\n", "8.45"),
    ],
)
def test_three_decimals_are_otherwise_no_thousands(text, first, cells):
    assert cells(read_text(text).table)["a"][0] == first


@pytest.mark.parametrize("name", ["title", "comments", "units", "totals", "empty rows"])
def test_no_row_is_skipped_in_silence(name):
    assert any(note.startswith("Skipped") for note in read_text(SPELLINGS[name]).notes)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", "größe,色"),
        ("utf-16", "größe,色"),
        ("cp1252", "Größe,Qualität"),
        ("cp1251", "Рост человека,Качество"),
        ("gbk", "学生的身高,考试成绩是否合格"),
    ],
)
def test_encodings(encoding, words, saved, cells):
    table = read_file(saved(f"{words}\n1,2\n".encode(encoding))).table
    assert list(cells(table)) == words.split(",")


def test_a_cell_padded_with_nuls_is_the_same_class_or_number(saved, cells):
    table = read_file(saved("a,b\n" + "1,tea\n2,milk\n" * 100 + "3\0,tea\0\n")).table
    assert [texts[-1] for texts in cells(table).values()] == ["3", "tea"]


def test_an_accent_far_down_decides_the_encoding(saved):
    table = read_file(saved("a,b\n" + "1,tea\n" * 60_000 + "2,café\n")).table
    assert table.columns[1].text(60_000) == "café"


def test_a_wrong_encoding_is_named(saved):
    with pytest.raises(InputError, match="Line 2 is not utf-8"):
        read_file(saved(b"a,b\n\xe9,1\n"), ReadOptions(encoding="utf-8"))
    with pytest.raises(InputError, match="no text encoding named 'rot13'"):
        read_file(saved(CLEAN), ReadOptions(encoding="rot13"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,a\n3,4,b\n", {"x1": ["1", "3"], "x2": ["2", "4"], "x3": ["a", "b"]}),
        ("a,y\nb,n\na,n\n", {"x1": ["a", "b", "a"], "x2": ["y", "n", "n"]}),
        ("sky,go\na,y\na,n\n", {"sky": ["a", "a"], "go": ["y", "n"]}),
        ("oops,2,3\n4,5,6\n", {"x1": ["oops", "4"], "x2": ["2", "5"], "x3": ["3", "6"]}),
        ("land,2020,2021\na,1,2\n", {"land": ["a"], "2020": ["1"], "2021": ["2"]}),
        ("a,a,\n1,2,3\n", {"a": ["1"], "a (2)": ["2"], "unnamed 3": ["3"]}),
        ("x\n1,5\n2,25\n", {"x": ["1.5", "2.25"]}),
        ("city\nNew York\nLos Angeles\n", {"city": ["New York", "Los Angeles"]}),
        ("a\tb\tc\n1\t\t3\n4\t5\t6\n", {"a": ["1", "4"], "b": ["", "5"], "c": ["3", "6"]}),
        ("1,5 2,5\n3,5 4\n", {"x1": ["1.5", "3.5"], "x2": ["2.5", "4"]}),
        ('a,b\n1,"x\ny"\n2,z\n', {"a": ["1", "2"], "b": ["x\ny", "z"]}),
        (
            "4 2 1\n5 6 7\n8 9 1\n",
            {"x1": ["4", "5", "8"], "x2": ["2", "6", "9"], "x3": list("171")},
        ),
    ],
)
def test_headers_and_separators(text, expected, cells):
    assert cells(read_text(text).table) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n1,2,3\n\n4,5\n6,7,8\n", "Line 4 has 2 cells, but the table has 3"),
        ("a,b\n1,2\n3,4,5\n", "Line 3 has 3 cells"),
        ("a,b,c\n1,2\n", "Line 2 has 2 cells"),
        ("1,2\n3,4,5\n6,7,8\n", "Line 1 has 2 cells"),
        ("a,b\n" + "1,2\n" * 900 + "3\n", "Line 902 has 1 cell"),
        ('a,b\n1,x\n2,"y\n3,z\n', "Line 3: a quotation mark is never closed"),
        ('a,b\n1,"x\n2,y\n', "Line 2: a quotation mark is never closed"),
        ("a\tb\n1,234\t5\n", "'1,234' could be 1234 or 1.234"),
        ("a,b\n", "a header but no rows"),
        ("\n \n", "no rows"),
        (",".join(["1"] * 5001), "5,001 columns"),
        ("1," * 600_000, "Line 1 is longer than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_faults_name_their_place(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_options_override_the_guesses(cells):
    options = ReadOptions(separator="\t", decimal=",", header=False, skip_rows=1)
    assert cells(read_text("a\tb\n1,234\t5\n", options).table) == {"x1": ["1.234"], "x2": ["5"]}


def test_files_that_cannot_be_read(saved, tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: Cannot read"):
        read_file(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="not text"):
        read_file(saved(bytes(range(32)) * 9))
    with saved("").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        read_file(stream.name)


def test_a_file_of_several_blocks_reports_progress_and_loses_no_row(saved):
    path = saved("n,word\n" + "".join(f'{n}.5,"{"é" * 90}"\n' for n in range(100_000)))
    fractions = []
    table = read_file(path, progress=fractions.append).table
    assert table.columns[0].numbers.tolist() == [n + 0.5 for n in range(100_000)]
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)


@pytest.mark.parametrize("after", [0.1, 0.7])
def test_progress_can_cancel(after, saved):
    def cancel(fraction):
        if fraction > after:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read_file(saved(CLEAN), progress=cancel)


def test_importing_loads_no_heavy_library():
    code = "import sys, backproplab.engine.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "chardet", "python_calamine", "PySide6"}.intersection(loaded)
