import numpy as np
from tables import prices

from backproplab.engine import table_of, train
from backproplab.engine.responses.importance import permutation_importance


def test_importance_ranks_the_inputs():
    known = prices()
    size, age, price = (column.numbers for column in known.columns[:3])
    inputs = {"luck": np.random.default_rng(9).random(120), "age": age, "size": size}
    table = table_of(inputs, price)
    rises = permutation_importance(train(table).model, table)
    assert rises["size"] > 3 * rises["age"] > 9 * abs(rises["luck"])
