import json

import pytest

from backproplab.app.cli.main import main


def test_a_perceptron_says_why_it_cannot_learn_xor(capsys):
    assert main(["train", "--example", "xor", "--recipe", "perceptron"]) == 0
    said = capsys.readouterr()
    assert said.out.startswith("Stopped at the cycle limit")
    assert "No straight line separates" in said.err
    assert "Loss (squared error): " in said.err
    assert main(["train", "--example", "xor", "--recipe", "perceptron", "--hidden", "2"]) == 2
    assert "A step has no slope" in capsys.readouterr().err


def test_json_has_the_loss_and_the_error_in_own_units(capsys):
    assert main(["train", "--example", "sine", "--validation", "0", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    (rmse,) = report["scores"]["training"]["rmse"].values()
    scale = report["own_error"] / report["mean_error"]
    assert report["loss"] == pytest.approx((rmse / scale) ** 2 / 2, rel=1e-4)
    assert (report["loss_name"], report["validation_loss"]) == ("squared", None)
