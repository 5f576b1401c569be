import numpy as np
import pytest
from sklearn.metrics import r2_score

from backproplab.engine.scores import NumberScore, SetScores, remarks_on
from backproplab.engine.table import Notation

TRUTH, NOISE, OTHER_NOISE = np.random.default_rng(0).normal(size=(3, 200))


def remarks(answers, line):
    own, rival = (NumberScore.of("y", TRUTH, each) for each in (answers, line))
    scores = SetScores(np.arange(200) + 10, (), (own,), None, None, (rival,))
    return list(remarks_on(own, scores, Notation()))


def test_one_great_miss_is_named_and_told_from_a_line_that_is_as_good():
    answers = TRUTH + 0.2 * NOISE
    assert remarks(answers, TRUTH + 0.3 * OTHER_NOISE) == []
    assert remarks(answers, answers) == ["A straight line does as well."]
    answers[4] += 5
    row, line = remarks(answers, TRUTH + 0.3 * OTHER_NOISE)
    without = r2_score(np.delete(TRUTH, 4), np.delete(answers, 4))
    assert row.startswith("Row 15 alone") and row.endswith(f"R² is {without:.3f}.")
    assert line.endswith(f"against {abs(answers - TRUTH).mean():.3f}.")


@pytest.mark.parametrize("answers", [TRUTH, TRUTH * np.nan, TRUTH * 1e200])
def test_perfect_or_diverged_answers_have_no_remark(answers):
    assert remarks(answers, TRUTH + NOISE) == []
