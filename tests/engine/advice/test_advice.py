import numpy as np
import pytest
from tables import prices

from backproplab.engine import example, prepare, table_of, train
from backproplab.engine.advice.adviser import Adviser
from backproplab.engine.examples import examples
from backproplab.engine.training.follow import restart


def noise_to_memorise():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(80, 3))
    return table_of(inputs, inputs[:, 0] + random.normal(size=80))


PLAIN = {"recipe": "textbook", "measure": "mean", "precision": 0.001}
SCALED = {"scale_inputs": True, "scale_standards": True}
TROUBLES = {
    "divergence": (
        prices(),
        PLAIN | {"activation": "linear", "output": "linear", "rate": 0.01, "cycles": 300},
    ),
    "oscillation": (
        example("sine"),
        {
            "optimiser": "descent",
            "rate": 0.3,
            "batch_size": 1,
            "shuffle": True,
            "precision": 0.001,
            "cycles": 2000,
        },
    ),
    "plateau": (example("xor"), {"hidden": 1, "cycles": 5000}),
    "saturation": (prices(), PLAIN | {"scale_standards": True, "cycles": 400}),
    "dead": (
        example("sine").table,
        PLAIN
        | SCALED
        | {"activation": "relu", "output": "linear", "optimiser": "adam", "rate": 1, "cycles": 600},
    ),
    "overfitting": (
        noise_to_memorise(),
        PLAIN
        | SCALED
        | {
            "output": "linear",
            "activation": "tanh",
            "hidden": 30,
            "optimiser": "rprop",
            "validation": 0.3,
            "cycles": 600,
        },
    ),
    "no-hidden-layer": (example("xor"), {"hidden": (), "cycles": 2000}),
}


def miss(run):
    """The mean error in the user's units, on the validation rows if there are any."""
    table, rows = run.stage.table, run.samples.validation
    standard = table.in_role("standard")[0]
    errors = np.abs(run.model.predict(table)[standard.name] - standard.numbers)
    return errors[rows].mean() if len(rows) else errors.mean()


@pytest.mark.parametrize("kind", TROUBLES)
def test_advice_is_given_and_its_fix_helps(kind):
    source, settings = TROUBLES[kind]
    run = train(source, **settings)
    advice = Adviser().advise(run)
    assert advice.kind == kind
    fixed = restart(run, run.stage.table, run.stage.settings.but(**advice.changes))
    fixed.train()
    with np.errstate(over="ignore"):
        assert miss(fixed) < 0.7 * miss(run)


def test_contradicting_rows_are_found_and_deleting_one_helps():
    table = table_of([[0, 0], [0, 1], [1, 0], [1, 1], [0, 1], [1, 1]], [0, 1, 1, 0, 0, 0])
    run = train(table, recipe="batch", stall_limit=0, cycles=50_000)
    advice = Adviser().advise(run)
    assert (advice.kind, advice.rows.tolist(), run.stop.reason) == (
        "contradiction",
        [1, 4],
        "cycle-limit",
    )
    run.change(table.delete_rows(advice.rows[1:]))
    assert run.train().reason == "precision"


def test_noise_round_a_straight_line_needs_no_hidden_layer():
    run = train(noise_to_memorise(), hidden=(), validation=0, stall_limit=0, cycles=500)
    advice = Adviser().advise(run)
    assert advice is None or advice.kind != "no-hidden-layer"


@pytest.mark.parametrize("name", [each.name for each in examples()])
def test_no_advice_is_given_at_any_point_of_an_example(name):
    run, adviser = prepare(example(name)), Adviser()
    while not run.stop:
        run.reach(run.cycle + 1 + run.cycle // 100)
        advice = adviser.advise(run)
        assert advice is None, (run.cycle, advice.text)
