import pytest

from backproplab.engine.readers import ReadOptions, read_table, read_text


def reading_of(words, name="value", **options):
    text = f"{name};y\n" + "".join(f"{word};{row}.5\n" for row, word in enumerate(words))
    return read_text(text, ReadOptions(header=True, **options))


def column_of(words, name="value", **options):
    return reading_of(words, name, **options).table.columns[0]


@pytest.mark.parametrize("word", ["oops", "inf", "1e999", "10²", "5 kg", "1,5"])
def test_one_stray_word_leaves_a_number_column(word):
    column = column_of(["1", word, "3"])
    assert (column.kind, column.stray_rows.tolist(), column.text(1)) == ("number", [1], word)


def test_missing_words():
    column = column_of(["1", "?", "NA", "", "nan", "Err1", "-999.0"], missing=("err1", "-999"))
    assert (column.kind, column.missing.sum(), len(column.stray_rows)) == ("number", 6, 0)


def test_a_common_word_among_few_numbers_is_a_level():
    reading = reading_of(["2", "4", "more"] * 4)
    assert reading.table.columns[0].kind == "category"
    assert "'more' beside numbers" in reading.notes[0]


def test_a_common_word_among_many_numbers_is_a_stray():
    column = column_of([*range(20), *["none"] * 30])
    assert (column.kind, len(column.stray_rows)) == ("number", 30)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("id", ["007", "008", "010"]),
        ("id", ["1.10", "1.1", "1e5"]),
        ("key", [str(10**19 + n) for n in range(9)]),
        ("when", ["1 Feb", "2 Feb", "3 Feb"]),
    ],
)
def test_ignored_columns_keep_their_text(name, words):
    reading = reading_of(words, name)
    column = reading.table.columns[0]
    assert (column.role, column.texts()) == ("ignored", words)
    assert reading.notes[0].startswith(f"Ignored '{name}'")


def test_letter_case_joins_words_but_not_symbols():
    reading = reading_of(["Male", "male", "male", "a", "A"])
    assert reading.table.columns[0].texts() == ["male", "male", "male", "a", "A"]
    assert "took 'Male' as 'male'" in reading.notes[0]


@pytest.mark.parametrize(
    ("row", "role"), [("{},0.5,a\n", "ignored"), ("{},0.5\n", "input")], ids=["index", "curve"]
)
def test_a_headerless_count_is_an_index_unless_it_is_the_only_input(row, role):
    table = read_text("".join(row.format(n) for n in range(1, 13))).table
    assert table.columns[0].role == role


def test_read_table_applies_choices(saved):
    table = read_table(saved("a,b,c\n1,2,3\n"), standards=["A"], ignore=[2], kinds={3: "category"})
    assert [(column.kind, column.role) for column in table.columns] == [
        ("number", "standard"),
        ("number", "ignored"),
        ("category", "input"),
    ]
