"""One standard of classes: each class's scores, the mistakes, and the curves."""

import numpy as np

from ..language import tr, tr_as
from ..messages import quoted, sentences
from ..pages import (
    THIRD,
    Axis,
    Chart,
    Html,
    clipped,
    figure,
    figures,
    heat_table,
    note,
    table,
)
from ..scores import ClassScore
from .evidence import Judged
from .figures import percent, ratio
from .words import ROWS

_MOST_CLASSES, _MOST_IN_A_MATRIX, _MOST_CURVES, _MOST_MISTAKES = 40, 12, 6, 10
_FEWEST_FOR_CURVES, _MOST_SIDE_BY_SIDE, _SHORT_NAME = 30, 3, 12


def class_plots(score: ClassScore, judged: Judged) -> list[Html | None]:
    mistakes, (each, words) = _mistakes(score, judged), _by_class(score)
    parts = [figures([mistakes], 1), each]
    if len(score.classes) <= _MOST_SIDE_BY_SIDE and max(map(len, score.classes)) <= _SHORT_NAME:
        parts = [figures([mistakes, figure(tr("Each class"), each)], 2)]
    return [*parts, words, *(_curves(score) if len(score.actual) >= _FEWEST_FOR_CURVES else ())]


def _mistakes(score: ClassScore, judged: Judged) -> Html:
    caption = tr("Counts of the {rows}.", rows=judged.words)
    if score.threshold is not None:
        rule = tr(
            "The answer is {name} where its chance is above {percent:.4g}%.",
            name=quoted(score.classes[1]),
            percent=100 * score.threshold,
        )
        caption = sentences(caption, rule)
    if len(score.classes) <= _MOST_IN_A_MATRIX:
        matrix = heat_table(score.classes, score.confusion, tr("True class"), tr("Answer"))
        return figure(tr("Answers against the truth"), matrix, caption)
    wrong = score.confusion * (1 - np.eye(len(score.classes), dtype=int))
    worst = np.argsort(-wrong, axis=None, kind="stable")[: min(_MOST_MISTAKES, np.sum(wrong > 0))]
    rows = [
        [
            clipped(score.classes[true], 60),
            clipped(score.classes[given], 60),
            f"{wrong[true, given]:,}",
        ]
        for true, given in zip(*np.unravel_index(worst, wrong.shape), strict=True)
    ]
    heads = [tr("True class"), tr("Answer"), ROWS]
    return figure(
        tr("The commonest mistakes"), table(heads, rows or [[tr("None"), "", ""]], (0, 1)), caption
    )


def _by_class(score: ClassScore) -> list[Html]:
    places = np.flatnonzero(score.counts).tolist()
    if (count := len(places)) > _MOST_CLASSES:
        places = sorted(places, key=lambda at: score.recalls[score.classes[at]])[:_MOST_CLASSES]
    rows = [
        [
            clipped(name := score.classes[at], 80),
            f"{score.counts[at]:,}",
            percent(score.recalls[name]),
            percent(score.precisions.get(name)),
            ratio(score.ranking(at).roc_auc),
        ]
        for at in places
    ]
    return [
        table(
            [tr("Class"), ROWS, tr("Recall"), tr_as("of a class", "Precision"), tr("ROC area")],
            rows,
        ),
        note(
            tr(
                "These are the {shown} hardest of {count:,} classes.",
                shown=len(places),
                count=count,
            )
            * (count > len(places)),
            tr(
                "Recall is the share of a class's rows that are found. Precision is the share of "
                "the answers with that class that are right. A ROC area of 0.5 is guessing, and 1 "
                "perfect."
            ),
        ),
    ]


def _curves(score: ClassScore) -> list[Html | None]:
    places = [at for at in np.flatnonzero(score.counts).tolist() if score.ranking(at).has_both]
    if not places:
        return []
    if len(score.classes) == 2:
        places = [score.rarest]
    elif len(places) > _MOST_CURVES:
        places = sorted(places, key=lambda at: score.recalls[score.classes[at]])[:3]

    def chart(x: str, y: str) -> Chart:
        return Chart(Axis(0, 1, x, is_share=True), Axis(0, 1, y, is_share=True), THIRD, 150)

    roc, gains = (
        chart(tr("False alarms"), tr("Recall")),
        chart(tr("Recall"), tr_as("of a class", "Precision")),
    )
    trust = chart(tr("Stated chance"), tr("True share"))
    for each in (roc, trust):
        each.line([0, 1], [0, 1], "guide")
    for number, at in enumerate(places):
        ranking, ink = score.ranking(at), number if len(places) > 1 else "main"
        curve, bins = ranking.curve, ranking.calibration
        roc.line(curve.false_alarms, curve.recall, ink, score.classes[at] * (len(places) > 1))
        gains.line(curve.recall, curve.precision, ink)
        trust.dots(bins.chance, bins.share, ink)
        if len(places) == 1:
            gains.line([0, 1], [ranking.share] * 2, "guide")
            trust.whiskers(bins.chance, bins.low, bins.high)
        else:
            trust.line(bins.chance, bins.share, ink)
    of = tr("For {name}.", name=quoted(score.classes[places[0]])) * (len(places) == 1)
    of += tr("For the hardest classes.") * (1 < len(places) < len(score.recalls))
    drawn = (
        (tr("ROC curve"), roc, sentences(of, tr("Top left is best."))),
        (tr("Precision and recall"), gains, tr("Top right is best.")),
        (tr("Calibration"), trust, tr("On the diagonal, chances are true.")),
    )
    return [
        roc.key(),
        figures([figure(name, each.svg(name), words) for name, each, words in drawn], 3),
    ]
