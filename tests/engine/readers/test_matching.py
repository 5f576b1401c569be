import pytest

from backproplab.engine.errors import InputError
from backproplab.engine.readers import read_like, read_text

TRAINING = "id,Leaf Size,colour,grade\n" + "".join(
    f"{n},{n}.5,{['red', 'blue'][n % 2]},{n % 2}\n" for n in range(12)
)


def columns_of(text):
    return read_text(text).table.take(slice(0)).columns


@pytest.mark.parametrize(
    "text",
    [
        "COLOUR , leaf_size,extra\nRed,2.5,x\n",
        "A title\n\nLeaf Size;colour\n2,5;red\n;\n",
        "2.5,red\n",
        "7,2.5,red\n",
        "7,2.5,red,1\n",
    ],
)
def test_one_row_by_name_or_position(text, saved, cells):
    columns = columns_of(TRAINING)
    table = read_like(saved(text), columns)
    assert (cells(table)["Leaf Size"], cells(table)["colour"]) == (["2.5"], ["red"])
    facts = {(c.id, c.name, c.role) for c in columns}
    assert {(c.id, c.name, c.role) for c in table.columns} <= facts


def test_a_category_matches_any_spelling_of_its_number(saved, cells):
    table = read_like(saved("1,1,red,1.0\n2,1,red,0\n3,1,red,7.0\n"), columns_of(TRAINING))
    assert cells(table)["grade"] == ["1", "0", "7"]


def test_no_row_is_skipped(saved):
    text = "colour,leaf size\nred,1\n,\nblue,\nTotal,1\n"
    assert len(read_like(saved(text), columns_of(TRAINING))) == 4


@pytest.mark.parametrize("text", ["x\n1\n2.5\n", "1\n2.5", "X\n1\n2,5\n"])
def test_a_single_column(text, saved, cells):
    assert cells(read_like(saved(text), columns_of("x,y\n1,2\n"))) == {"x": ["1", "2.5"]}


@pytest.mark.parametrize(
    "text",
    ["sun,hot\n", "fog,mild\n", "fog,\nrain,cold\nsun,hot\n", "rain,cold\nsun,hot\nsun,hot\n"],
)
def test_a_first_row_of_words_is_a_sample(text, saved):
    columns = columns_of("sky,air,go\nsun,hot,yes\nrain,cold,no\nsun,cold,no\n")
    assert len(read_like(saved(text), columns)) == text.count("\n")


def test_any_header_fits_a_table_that_had_none(saved, cells):
    table = read_like(saved("a,b\n5,6\n"), columns_of("1,2,u\n3,4,v\n"))
    assert cells(table) == {"x1": ["5"], "x2": ["6"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour,grade\nred,1\n", "no column for the input 'Leaf Size'"),
        ("width,hue\n1,red\n", "no column for the inputs 'Leaf Size', 'colour'"),
        ("leaf size,colour\n1,red\nbig,red\n", "Row 2, column 'Leaf Size': 'big'"),
        ("big,red\n1,red\n", "Row 1, column 'Leaf Size': 'big'"),
        ("1\n2\n", "1 column cannot be the 2 inputs"),
    ],
)
def test_faults_name_the_column(text, message, saved):
    with pytest.raises(InputError, match=message):
        read_like(saved(text), columns_of(TRAINING))


@pytest.mark.parametrize(("last", "count"), [("Total,4,9", 2), ("Total,3,7", 3), ("c,4,9", 3)])
def test_a_later_file_s_row_of_totals_is_no_sample(last, count, tmp_path):
    columns = read_text("id,x,y\np,1,2\nq,2,3\nr,4,1\n").table.columns
    (path := tmp_path / "later.csv").write_text(f"id,x,y\na,1.5,4\nb,2.5,5\n{last}\n")
    notes = []
    assert len(read_like(path, columns, notes=notes)) == count
    assert any("row of totals" in note for note in notes) == (count == 2)


def test_a_blank_row_below_a_title_is_no_sample(tmp_path):
    columns = read_text("1,2,3\n2,3,4\n4,1,7\n").table.columns
    (path := tmp_path / "later.csv").write_text("My report,,\n,,\n5,6,7\n6,7,8\n")
    assert read_like(path, columns).columns[0].texts() == ["5", "6"]
