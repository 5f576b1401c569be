import pytest
from PySide6.QtGui import QFontMetrics

from backproplab.app.painting.names import distinct_parts, narrowest, shortened, words, wrapped


@pytest.fixture
def metrics(application):
    return QFontMetrics(application.font())


@pytest.mark.parametrize(
    "parted",
    [
        "sensor_|reading_|left",
        "free |sulfur  |dioxide",
        "Total|Bsmt|SF",
        "1st|Flr|SF",
        "HTTP|Status",
        "Sepal.|Length",
        "Größe|Über",
        "pixel|12",
        "x1",
        "CO2",
        "-1.5",
        "2024-05",
        "__id",
        "",
    ],
)
def test_where_a_name_may_break(parted):
    assert "|".join(words(parted.replace("|", ""))) == parted


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Iris-setosa Iris-virginica", "setosa virginica"),
        ("sensor_reading_left sensor_reading_right speed", "…left …right speed"),
        ("bill_length_mm bill_depth_mm", "length depth"),
        ("left_speed right_speed", "left right"),
        ("top_speed top_speed_max", "speed speed_max"),
        ("BsmtQual BsmtCond GarageQual GarageCars", "BsmtQual BsmtCond GarageQual GarageCars"),
        ("only_one", "only_one"),
        ("1.5 1.7", "1.5 1.7"),
    ],
)
def test_what_a_family_shares_is_lost_unless_two_would_be_alike(names, expected):
    assert distinct_parts(names.split()) == expected.split()


def test_a_name_is_whole_at_its_narrowest_and_cut_below_it(metrics):
    name = "total sulfur dioxide"
    width = narrowest(name, metrics)
    assert wrapped(name, metrics, width) == ["total sulfur", "dioxide"]
    cut = wrapped(name, metrics, width - 1)
    assert "…" in cut[1]
    assert max(map(metrics.horizontalAdvance, cut)) < width


def test_only_a_family_that_does_not_fit_is_shortened(metrics):
    names = ["sensor_reading_left", "sensor_reading_right", "x_1", "x_2"]
    width = metrics.horizontalAdvance(names[0])
    assert shortened(names, metrics, width) == ["…left", "…right", "x_1", "x_2"]
    assert shortened(names, metrics, width, most_lines=2) == names


def test_chinese_parts_between_characters_and_keeps_its_punctuation():
    assert words("面积（m2）上限") == ("面", "积", "（m2）", "上", "限")
    assert distinct_parts(["山鸢尾", "变色鸢尾"]) == ["山", "变色"]
    assert distinct_parts(["合格", "不合格"]) == ["合格", "不合格"]
