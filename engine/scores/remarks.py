"""What R² would hide about rows that were not learned: one great miss, or a line as good."""

from collections.abc import Iterator

import numpy as np

from ..language import tr
from ..messages import quoted
from ..number_text import fixed, rounded
from ..table import Notation, Table
from .measures import NumberScore, SetScores

# Among so many normal errors, chance gives one such a share in under 1% of tables.
_FEWEST_ROWS, _LARGE_SHARE = 100, 0.15
_NOTICEABLE_R2, _CLEARLY_CLOSER = 0.01, 0.95
_MOST_STANDARDS = 3


def amount_remarks(scores: SetScores, table: Table) -> Iterator[str]:
    """For the first few standards that are amounts. `table` has the standards' notations."""
    classes = {score.name for score in scores.classes}
    amounts = [score for score in scores.numbers if score.name not in classes]
    for score in amounts[:_MOST_STANDARDS]:
        notation = next(c.notation for c in table.in_role("standard") if c.name == score.name)
        for remark in remarks_on(score, scores, notation):
            named = tr("{name}: {problem}", name=quoted(score.name), problem=remark)
            yield named if len(amounts) > 1 else remark


def great_miss(score: NumberScore) -> int | None:
    """The place, among the scored rows, of one that alone holds R² down."""
    if len(score.actual) < _FEWEST_ROWS or not _has_errors(score):
        return None
    worst = int(np.abs(score.residuals).argmax())
    share, r2 = _share_and_r2_without(score, worst)
    return worst if share >= _LARGE_SHARE and r2 - score.r2 >= _NOTICEABLE_R2 else None


def remarks_on(score: NumberScore, scores: SetScores, notation: Notation) -> Iterator[str]:
    if not _has_errors(score):
        return
    if (worst := great_miss(score)) is not None:
        share, r2 = _share_and_r2_without(score, worst)
        yield tr(
            "Row {row} alone makes {share:.0%} of the squared error; without it, R² is {r2}.",
            row=int(scores.scored_rows[worst]) + 1,
            share=min(share, 0.99),
            r2=notation.with_own_mark(fixed(r2, 3)),
        )
    line = next((each for each in scores.baselines if each.name == score.name), None)
    if line is None or not line.rmse <= score.rmse:
        return
    if score.mae < _CLEARLY_CLOSER * line.mae:
        yield tr(
            "A straight line has as good an R², but a mean miss of {line} against {own}.",
            line=rounded(line.mae, notation),
            own=rounded(score.mae, notation),
        )
    else:
        yield tr("A straight line does as well.")


def _has_errors(score: NumberScore) -> bool:
    return bool(np.isfinite([score.r2, score.rmse]).all() and score.rmse)


def _share_and_r2_without(score: NumberScore, place: int) -> tuple[float, float]:
    rest = NumberScore.of("", np.delete(score.actual, place), np.delete(score.predicted, place))
    return (score.residuals[place] / score.rmse) ** 2 / len(score.actual), rest.r2
