import pytest

from backproplab.engine.readers import split_columns


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1\t2\r\n3\t\r\n", [["1", "2"], ["3", ""]]),
        ('"a\nb"\t"say ""hi"""\n', [["a\nb", 'say "hi"']]),
        ('"5\t1\n', [['"5', "1"]]),
        ("1,2,3\n4,5,6", [["1", "2", "3"], ["4", "5", "6"]]),
        ("1.5,2\n", [["1.5", "2"]]),
        ("0,0\n0,1\n1,0\n", [["0", "0"], ["0", "1"], ["1", "0"]]),
        ("1,5;2\n", [["1,5", "2"]]),
        ("1,5\n2,25\n3\n", [["1,5"], ["2,25"], ["3"]]),
        ("1,5", [["1,5"]]),
        ("1\n\n2\n", [["1"], [""], ["2"]]),
        ("1 2\n3 4\n", [["1", "2"], ["3", "4"]]),
        ("New York City", [["New York City"]]),
        ("Smith, John\nLee, Ann\n", [["Smith, John"], ["Lee, Ann"]]),
        ("", []),
    ],
)
def test_split_columns(text, rows):
    assert list(map(list, zip(*split_columns(text), strict=True))) == rows
