import numpy as np
import pytest

from backproplab.engine import InputError, Settings, example, prepare
from backproplab.engine.settings import DECLARATIONS


@pytest.mark.parametrize("name", DECLARATIONS)
def test_a_setting_reads_back_as_it_is_shown(name):
    for settings in (Settings(), example("xor-classic").settings, example("spirals").settings):
        assert DECLARATIONS[name].parse(settings.text(name)) == getattr(settings, name)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("hidden", "8,4", (8, 4)),
        ("hidden", " 8  4 ", (8, 4)),
        ("hidden", "None", ()),
        ("cycles", "1,000,000", 10**6),
        ("cycles", "1e6", 10**6),
        ("rate", "0,5", 0.5),
        ("hidden", "８，４、2；1", (8, 4, 2, 1)),
        ("hidden", "ｎｏｎｅ", ()),
        ("cycles", "１，０００", 1000),
        ("rate", "０。５", 0.5),
        ("class_weights", "是（Ａ）＝５，否=1", (("是（Ａ）", 5), ("否", 1))),
        ("activation", "ReLU, tanh", ("relu", "tanh")),
    ],
)
def test_settings_are_read_as_people_type_them(name, text, value):
    assert DECLARATIONS[name].parse(text) == value


@pytest.mark.parametrize(
    "changes",
    [
        {"rate": 0},
        {"rate": float("nan")},
        {"hidden": (3, 0)},
        {"seed": -1},
        {"cycles": 1.5},
        {"biases": "no"},
        {"speed": 1},
        {"activation": ()},
    ],
)
def test_bad_settings_are_refused(changes):
    with pytest.raises(InputError):
        Settings().but(**changes)


def test_a_setting_that_does_not_apply_has_no_effect():
    assert Settings(optimiser="adam", momentum=0.9).in_force("momentum") == 0


def test_numpy_values_are_taken_as_plain_ones():
    run = prepare(example("xor").table, hidden=np.array([3, 2]), shuffle=np.False_)
    assert run.stage.settings.hidden == (3, 2)
    assert run.stage.settings.shuffle is False


def test_a_value_is_checked_before_the_recipe_goes_by_it():
    with pytest.raises(InputError, match="Optimiser must be one of"):
        prepare(example("xor").table, optimiser=["adam"])
