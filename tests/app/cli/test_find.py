import csv

import pytest
from tables import prices

from backproplab.engine import find_inputs, open_project, prepare, save, train


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    save(train(prices()), path := tmp_path_factory.mktemp("find") / "prices.bplab")
    return path


def rows(printed):
    return list(csv.DictReader(printed.out.splitlines()))


def test_it_prints_what_python_finds_and_how_near_that_is(call, project):
    printed = call("find", project, "--maximise", "price", "--bound", "size=..150")
    best = rows(printed)[0]
    assert (float(best["size"]), float(best["age"])) == (
        pytest.approx(150, abs=1),
        pytest.approx(25, abs=4),
    )
    found = find_inputs(open_project(project), maximise="price", bounds={"size": (None, 150)})
    assert float(best["price"]) == found["price"][0]
    assert int(best["nearest row"]) == found["nearest row"][0] + 1
    assert f"The nearest sample is row {best['nearest row']}," in printed.err


def test_a_row_is_started_from_and_a_chance_is_reached(call, project):
    printed = call("find", project, "--reach", "band=large=50%", "--row", 3, "--lock", "age")
    best = rows(printed)[0]
    assert float(best["age"]) == prices().columns[1].numbers[2]
    assert float(best["size"]) == pytest.approx(110, abs=10)
    assert f"changes size from {prices().columns[0].text(2)} to {best['size']}." in printed.err


def test_a_value_out_of_reach_gives_the_closest_and_status_1(call, project):
    printed = call("find", project, "--reach", "price=9000", "--lock", "size=50", status=1)
    assert "'price' cannot reach 9000" in printed.err
    assert [row["size"] for row in rows(printed)] == ["50"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ((), "one of the arguments"),
        (("--reach", "price"), "NAME=VALUE"),
        (("--maximise", "band"), "'band=large'"),
        (("--maximise", "price", "--bound", "size=5"), "LOW..HIGH"),
        (("--maximise", "price", "--set", "size"), "needs a value"),
        (("--maximise", "price", "--lock", "colour"), "'colour'"),
        (("--maximise", "price", "--row", "0"), "no such row"),
    ],
)
def test_faults_are_one_line(call, project, flags, words):
    assert words in call("find", project, *flags, status=2).err


def test_an_untrained_network_is_refused(call, tmp_path):
    save(prepare(prices()), path := tmp_path / "new.bplab")
    assert "not been trained" in call("find", path, "--maximise", "price", status=2).err
