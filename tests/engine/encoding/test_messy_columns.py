import numpy as np
import pytest

from backproplab.engine import prepare, score, table_of, train
from backproplab.engine.encoding import wild
from backproplab.engine.readers import read_text

RANDOM = np.random.default_rng(0)
A, B = RANDOM.uniform(0, 10, (2, 400))


def test_a_gap_that_means_something_is_learned():
    is_gap = B < 3
    run = train(table_of({"income": np.where(is_gap, np.nan, A)}, np.where(is_gap, 40, A)))
    assert run.model.input_names == ["income", "income is missing"]
    assert score(run).sets["validation"].r2 > 0.999


def test_an_unmet_class_is_a_blend_and_never_another():
    model = train(table_of({"kind": ["ant"] * 30 + ["bee"] * 10}, [0] * 30 + [100] * 10)).model
    ant, bee, cat, missing = model.predict(["ant", "bee", "cat", None])["y"]
    assert ant + 5 < cat == missing < bee - 5


@pytest.mark.parametrize(
    ("x", "y", "rows"),
    [
        (np.r_[-1e4, A[1:]], A, [0]),
        (A, np.r_[A[:-2], 900, 4e5], [398, 399]),
        (np.exp(RANDOM.normal(0, 2, 400)), A, []),
        (np.r_[5e3, np.zeros(399)], A, []),
        (np.r_[5e3, 6e3, A[2:]], ["fraud"] * 2 + ["fine"] * 398, []),
    ],
    ids=["input", "standard", "long tail", "sparse", "rare class"],
)
def test_only_lone_wild_cells_are_skipped(x, y, rows):
    samples = prepare(table_of(x, y)).samples
    assert sorted(set(range(400)) - {*samples.training, *samples.validation}) == rows


@pytest.mark.parametrize(
    ("x", "y", "is_log"),
    [(A, np.exp(A), True), (np.exp(A), 3 * np.exp(A) + B, False), (A, np.exp(A) - 5, False)],
    ids=["exponential", "a line through skewed inputs", "sometimes negative"],
)
def test_a_logarithm_is_taken_only_where_it_helps(x, y, is_log):
    (code,) = prepare(table_of(x, y)).stage.encoder.standards
    assert (code.log_shift is not None) == is_log


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ([*range(20), -999], 1),
        ([*range(0, 4000, 200), -99, -99], 2),
        ([*[1, 2, 3, 4, 5] * 4, 99, 99], 2),
        ([*range(20), 9999], 0),
        ([*range(20, 90), 99, 99], 0),
        ([*range(-150, 150, 10), -200, -200], 0),
        ([0, 1, -1] * 8, 0),
    ],
)
def test_only_what_is_plainly_a_code_is_missing(cells, missing):
    table = read_text("value,y\n" + "".join(f"{cell},0.5\n" for cell in cells)).table
    assert table.columns[0].missing.sum() == missing


def test_sparing_the_sort_loses_no_wild_cell(monkeypatch):
    random, columns = np.random.default_rng(1), {}
    for number in range(120):
        cells = (random.normal, random.uniform, random.exponential)[number % 3](size=5000)
        cells[random.integers(5000)] = (-1) ** number * (1 + number / 4)
        columns[f"x{number}"] = cells
    table = table_of(columns, random.normal(size=5000))

    def found():
        return [(w.column.name, *w.rows) for w in wild.wild_cells(table, np.arange(5000))]

    quickly = found()
    monkeypatch.setattr(wild, "_are_all_near", lambda *_: False)
    assert quickly == found() and 20 < len(quickly) < 110
