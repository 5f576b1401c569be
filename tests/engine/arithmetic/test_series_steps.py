"""A student who works the written numbers gets the written results."""

import math
import re

import numpy as np
import pytest
from series_tables import dated, priced, sales

from backproplab.engine import explain, train
from backproplab.engine.table import with_choices


@pytest.mark.parametrize(
    ("table", "row"),
    [
        (dated(sales()), 50),
        (dated(sales()), 0),
        (dated(np.r_[sales(), np.nan, np.nan]), 121),
        (priced(), 50),
        (with_choices(priced(blank=3), known_ahead=["price"]), 148),
    ],
)
def test_the_inputs_and_the_standard_can_be_reproduced(table, row):
    run = train(table, cycles=5)
    text, values = explain(run, row), table.columns[-1].numbers
    found = re.findall(r"^(x|t|expected|encoded) = .*\n += (.*)\n += (.*)$", text, re.MULTILINE)
    for _, numbers, result in found:
        assert eval(numbers, {"ln": math.log}) == pytest.approx(float(result), abs=1e-4)
    inputs = [numbers for name, numbers, _ in found if name == "x"]
    assert len(inputs) == run.model.network.shape.sizes[0]
    assert "(cell − mean) / spread" not in text
    if row == 50:
        (standard,) = (numbers for name, numbers, _ in found if name == "t")
        for numbers, value in ((standard, values[50]), (inputs[0], values[49])):
            assert re.search(r"[\d.]+", numbers)[0] == f"{value:.8g}"
