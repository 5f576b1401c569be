import numpy as np
import pytest
from tables import column, flowers, typed

from backproplab.engine import InputError, prepare, score, table_of, train


def test_scaling_and_filling_come_from_the_training_rows_alone():
    run = prepare(flowers(), scale_inputs=True)
    held, training = run.samples.validation, run.samples.training
    spoiled = typed(flowers(), int(held[0]), "length", "115")
    spoiled = typed(spoiled, int(held[1]), "soil", "gravel")
    spoiled = typed(spoiled, int(training[0]), "width", "")
    run = prepare(spoiled, scale_inputs=True)
    assert np.array_equal(run.samples.validation, held)
    inputs = run.samples.inputs[: len(training)]
    lengths = column(spoiled, "length").numbers[training]
    assert np.allclose(inputs[:, 0], (lengths - lengths.mean()) / lengths.std())
    assert inputs[0, 1] == 0
    assert run.model.input_names == [
        "length",
        "width",
        "soil = clay",
        "soil = loam",
        "soil = sand",
        "constant",
    ]
    assert not inputs[:, -1].any()


def test_the_classic_recipes_take_numbers_as_typed():
    table = table_of([[10, -3], [20, 4]], [0.2, 0.9])
    for recipe in ("batch", "online", "textbook"):
        samples = prepare(table, recipe=recipe).samples
        assert (samples.inputs.tolist(), samples.standards.tolist()) == (
            [[10, -3], [20, 4]],
            [[0.2], [0.9]],
        )


def test_a_row_with_no_standard_is_not_trained_on_but_gets_an_output():
    table = typed(flowers(), 0, "species", "?")
    run = train(table, validation=0)
    assert 0 not in run.samples.training
    assert run.model.predict(table)["species"][0] == "aster"


def test_flags_with_one_1_in_each_row_form_a_class():
    run = prepare(table_of(np.arange(6.0), np.eye(3)[[0, 0, 1, 1, 2, 2]]))
    assert run.model.network.shape.output_activations == ("softmax",) * 3
    assert score(run).sets["training"].classes[0].classes == ("y1", "y2", "y3")


def test_other_flags_are_independent_and_all_must_be_right():
    table = table_of([0, 1, 2, 3], [[0, 0], [0, 1], [1, 1], [1, 1]])
    start = [{"weights": [[10], [10]], "biases": [-15, -25]}]
    run = train(table, start, recipe="textbook", cycles=0)
    assert score(run).sets["training"].accuracy == 0.5


@pytest.mark.parametrize("output", ["sigmoid", "tanh", "relu", "linear"])
def test_scaled_standards_are_reached_by_any_output(output):
    table = table_of(np.linspace(0, 1, 9), np.linspace(-500, 2000, 9))
    run = prepare(table, output=output, scale_standards=True)
    (code,), encoded = run.stage.encoder.standards, run.samples.standards
    low, high = {"sigmoid": (0, 1), "tanh": (-1, 1), "relu": (0, 1), "linear": (-2, 2)}[output]
    assert low < encoded.min() < encoded.max() < high
    assert np.allclose(code.decode(encoded), table.columns[1].numbers)


def test_predict_takes_rows_or_names_and_says_what_is_wrong():
    model = train(flowers()).model
    by_name = {"soil": ["sand"], "length": [104], "width": [0], "constant": [None]}
    assert (
        model.predict(by_name)["species"]
        == model.predict([[104, 0, "sand", 0.1]])["species"]
        == "clover"
    )
    with pytest.raises(InputError, match="'width', 'soil', 'constant' are missing"):
        model.predict({"length": [1]})
    with pytest.raises(InputError, match="Row 1, column 'length': 'long' is not a number"):
        model.predict([["long", 0, "sand", 0.1]])


def test_too_many_categories_are_refused():
    with pytest.raises(InputError, match="1,001 categories; the limit is 1,000"):
        prepare(table_of({"word": [f"w{n}" for n in range(1001)]}, np.arange(1001)), validation=0)


def test_the_neuron_of_a_lone_class_is_named_for_what_would_raise_it():
    table = table_of({"x": [1, 2, 3], "kind": ["a", "a", "a"], "y": [1.5, 2, 4]}, "y")
    run = prepare(table.with_columns(column(table, "kind").as_role("input")), validation=0)
    assert run.model.input_names == ["x", "kind ≠ a"]
    assert (run.samples.inputs[:, 1] <= 0).all()
