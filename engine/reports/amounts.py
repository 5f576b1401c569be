"""One standard that is an amount: its answers against the truth, and what they miss by."""

import numpy as np

from ..language import tr
from ..messages import quoted, sentences
from ..pages import HALF, Chart, Html, figure, figures, paragraph
from ..responses import INTERVAL
from ..scores import NumberScore, Trend
from .evidence import Evidence, Judged
from .figures import amount, axis_of

_UNEVEN = 1.3  # Intervals whose widths differ by less are as good as alike.


def amount_plots(evidence: Evidence, score: NumberScore, judged: Judged) -> list[Html | None]:
    column, errors = evidence.standard(score.name), score.actual - score.predicted
    both = score.actual, score.predicted
    across = axis_of(column, *both, title=tr("True {name}", name=score.name))
    fit = Chart(across, axis_of(column, *both, title=tr("Answer")), HALF, 220)
    fit.line([across.low, across.high], [across.low, across.high], "guide")
    fit.dots(score.actual, score.predicted)

    across = axis_of(column, score.predicted, title=tr("Answer"))
    misses = Chart(across, axis_of(column, errors, 0, title=tr("Truth − answer")), HALF, 220)
    trend, caption = Trend.of(score.predicted, errors), tr("They should scatter evenly around 0.")
    misses.line([across.low, across.high], [0, 0], "guide")
    misses.dots(score.predicted, errors)
    if len(trend.position) > 2:
        misses.line(trend.position, trend.mean, 0)
        caption = sentences(caption, tr("The line is their mean."))
    drawn = (
        (
            tr("Answers against the truth"),
            fit,
            tr("The {rows}. On the diagonal they agree.", rows=judged.words),
        ),
        (tr("Errors"), misses, caption),
    )
    return [
        figures([figure(title, each.svg(title), words) for title, each, words in drawn], 2),
        paragraph(_sizes(evidence, score), _intervals(evidence, score.name)),
    ]


def _sizes(evidence: Evidence, score: NumberScore) -> str:
    sizes = np.quantile(np.abs(score.actual - score.predicted), (0.5, 0.9, 1))
    half, most, worst = (amount(size, evidence.standard(score.name)) for size in sizes.tolist())
    return tr(
        "Half of these answers for {name} are within {half} of the truth, and nine "
        "in ten within {most}. The worst is out by {worst}.",
        name=quoted(score.name),
        half=half,
        most=most,
        worst=worst,
    )


def _intervals(evidence: Evidence, name: str) -> str | None:
    if (bounds := evidence.bounds.get(name)) is None:
        return None
    narrow, usual, wide = np.quantile((bounds.high - bounds.low) / 2, (0.05, 0.5, 0.95)).tolist()
    column = evidence.standard(name)
    if wide > _UNEVEN * narrow:
        return tr(
            "A new answer's {share:.0%} prediction interval is mostly from ± {narrow} to "
            "± {wide}, by the row.",
            share=INTERVAL,
            narrow=amount(narrow, column, 2),
            wide=amount(wide, column, 2),
        )
    return tr(
        "A new answer's {share:.0%} prediction interval is about ± {reach}.",
        share=INTERVAL,
        reach=amount(usual, column, 2),
    )
