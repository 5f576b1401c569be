import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, norm, spearmanr

from backproplab.engine import GiveawayWarning, giveaways, read_table, train
from backproplab.engine.advice import ties
from backproplab.engine.examples import examples

ROWS = 600
RANDOM = np.random.default_rng(3)
A, B, NOISE, SPARE = RANDOM.normal(size=(4, ROWS))
AMOUNT = np.exp((A + B + NOISE) / 3)
KINDS = np.array(["cat", "dog", "hen"])[np.digitize(A + B + NOISE, [-1, 1])]
IS_HEN = KINDS == "hen"


def found(y, **inputs):
    table = read_table(pd.DataFrame(inputs | {"y": y}), standards=["y"])
    return [(each.kind, *each.inputs) for each in giveaways(table)]


@pytest.mark.parametrize(
    ("kind", "y", "leak"),
    [
        ("copy", AMOUNT, np.log(AMOUNT).round(3)),
        ("copy", AMOUNT, np.where(SPARE > 1, np.nan, 1 / AMOUNT)),
        ("bands", AMOUNT, np.where(AMOUNT > 1.5, "dear", "cheap")),
        ("gap", AMOUNT, np.where(AMOUNT > 1.5, np.nan, SPARE)),
        ("code", KINDS, pd.factorize(KINDS)[0] * 7),
        ("code", KINDS, np.char.add(KINDS, np.where(SPARE > 0, "1", "2"))),
        ("cut", KINDS, A + B + NOISE),
        ("gap", KINDS, np.where(IS_HEN, np.nan, SPARE)),
        ("gap", KINDS, np.where(IS_HEN & (SPARE > -0.5), SPARE, np.nan)),
        ("blank", KINDS, np.where(IS_HEN, 0, np.exp(SPARE))),
    ],
)
def test_each_kind_is_found(kind, y, leak):
    assert found(y, a=A, b=B, extra=leak) == [(kind, "extra")]
    assert not found(y, a=A, b=B, extra=RANDOM.permutation(leak))


def test_a_count_of_sorted_rows():
    order = np.argsort(KINDS, kind="stable")
    assert found(KINDS[order], a=A[order], visit=np.arange(ROWS)) == [("order", "visit")]
    assert not found(KINDS, a=A, visit=np.arange(ROWS))


def test_a_class_that_is_cut_from_a_named_input_needs_no_rival():
    rise = np.where(A > 0, "up", "down")
    assert found(rise, today=A, yesterday=B, volume=SPARE) == [("cut", "today")]
    assert not found(rise, x1=A, x2=B, x3=SPARE)


def test_the_parts_of_a_sum():
    assert found(2 * A + B + NOISE, a=A, p=A + B, q=A + NOISE, s=SPARE) == [("sum", "p", "q")]
    assert not found(A + B, a=A, b=B, s=SPARE)


def test_a_law_is_no_giveaway_unless_it_has_the_standard_s_name():
    assert not found(np.exp(A), length=A)
    assert not found(np.exp(A), length=A, mass=B, colour=SPARE)
    assert not found(np.where(A > 0, "yes", "no"), a=A, b=B)
    frame = pd.DataFrame({"logwage": A, "b": B, "wage": np.exp(A)})
    assert giveaways(read_table(frame, standards=["wage"]))[0].inputs == ("logwage",)


def test_strong_and_honest_inputs():
    assert not found(AMOUNT, a=A, b=B, estimate=AMOUNT * np.exp(0.1 * SPARE))
    assert not found(IS_HEN, a=A, b=B, size=IS_HEN * 12 + SPARE)  # Two species, far apart.
    growth = np.cumsum(np.exp([A, B]), axis=1)
    assert not found(growth[0], year=np.arange(1400, 2000), people=growth[1], c=growth[0] + 90 * A)


def test_the_examples_are_quiet():
    assert not [each for one in examples() for each in giveaways(one.project().table)]


def test_a_rare_class_in_a_large_table():
    random = np.random.default_rng(0)
    x, is_rare = random.normal(size=200_000), np.arange(200_000) % 5_000 == 7
    y = np.where(is_rare, "fraud", "fine")
    assert found(y, a=x, refund=np.where(is_rare, x, np.nan)) == [("gap", "refund")]


def test_the_measures_against_scipy():
    table = read_table(pd.DataFrame({"a": A.round(1), "y": AMOUNT.round(1)}), standards=["y"])
    a, y = (ties.Cells.of(column, np.arange(ROWS)) for column in table.columns)
    rho = spearmanr(a.numbers, y.numbers).statistic
    assert ties.unexplained_by_rank(a, y) == pytest.approx(1 - rho**2)
    first, second = np.digitize(A, [-1, 0, 1]), np.digitize(SPARE + A / 7, [-1, 0, 1])
    chance = chi2_contingency(pd.crosstab(first, second)).pvalue
    assert ties._surprise(first, second) == pytest.approx(norm.isf(chance), abs=0.05)


def test_python_warns_and_its_hint_works(recwarn):
    table = read_table(pd.DataFrame({"a": A, "b": B, "z": AMOUNT * 2, "y": AMOUNT}))
    with pytest.warns(GiveawayWarning, match=r"ignore=\['z'\]"):
        train(table, cycles=1)
    assert len(train(table, cycles=1, ignore=["z"]).stage.table.given) == 2
    train(table, cycles=1, lags=2)
    assert not [each for each in recwarn if each.category is GiveawayWarning]
