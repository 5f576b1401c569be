import warnings

from tables import prices

from backproplab.engine import explain, train


def test_weights_whose_squares_overflow_are_written_up_without_a_warning():
    settings = {"optimiser": "descent", "rate": 100, "l2": 10, "input_penalty": 0.01, "ease_in": 0}
    run = train(prices(), recipe="batch", hidden=(2,), cycles=500, stall_limit=0, **settings)
    run = max(
        map(run.at, range(run.cycle + 1)), key=lambda r: abs(r.model.network.weights(1)).max()
    )
    assert abs(run.model.network.weights(1)).max() > 1e155
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "‖w‖" in explain(run, int(run.samples.training[0]))
