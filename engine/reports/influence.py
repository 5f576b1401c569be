"""What matters: which inputs the answers rest on, and which way each moves them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..encoding import CategoryCode
from ..language import tr
from ..messages import counted, quoted
from ..pages import (
    THIRD,
    Axis,
    Chart,
    Html,
    bar,
    clipped,
    figure,
    figures,
    note,
    paragraph,
    section,
    table,
)
from ..responses import Sweep, response_curves
from .evidence import Evidence
from .figures import axis_of

_MOST_BARS, _MOST_CURVES, _MOST_LINES, _MOST_NAMES = 10, 6, 6, 5
_ROWS, _POINTS = 60, 25


class _Response(NamedTuple):
    sweep: Sweep
    positions: Floats
    answers: Floats  # (positions, lines): the first standard's amount, or its classes' chances.


def influence_section(evidence: Evidence) -> Html | None:
    if evidence.model.series:
        return None
    parts = [*_ranking(evidence), *_responses(evidence)]
    return section(tr("What matters"), parts) if parts else None


def _ranking(evidence: Evidence) -> list[Html]:
    rises = evidence.importance
    if len(rises) < 2:
        return []
    if (most := max(rises.values())) <= 0:
        return [
            paragraph(tr("No input matters: the answers are as good with any of them shuffled."))
        ]
    rows = [
        [clipped(name, 80), bar(rise / most), f"{100 * max(rise, 0) / most:.0f}"]
        for name, rise in list(rises.items())[:_MOST_BARS]
    ]
    rest = len(rises) - len(rows)
    rise = {
        "validation": tr("How much the error on the validation rows grows"),
        "training": tr("How much the error on the training rows grows"),
        "": tr("How much the answers move"),
    }[evidence.shuffled]
    return [
        table([tr("Input"), tr("Importance"), ""], rows, (0, 1)),
        note(
            tr("{how_much} when one input is shuffled, with the largest as 100.", how_much=rise),
            tr("Inputs that say the same thing share the credit."),
            tr("Left out: {inputs} with less.", inputs=counted(rest, "input")) * bool(rest),
        ),
    ]


def _responses(evidence: Evidence) -> list[Html | None]:
    model = evidence.model
    if model.depends_on_earlier_rows or model.encoder.is_joined:
        return []
    sweeps = {s.name: s for s in Sweep.all_of(model, evidence.table) if s.high > s.low}
    names = [name for name in evidence.importance if name in sweeps][:_MOST_CURVES]
    found = _averaged(evidence, [sweeps[name] for name in names] or list(sweeps.values()))
    if not evidence.importance:
        found.sort(key=lambda response: -np.ptp(response.answers, axis=0).max())
    if not (found := found[:_MOST_CURVES]):
        return []
    code, head = model.encoder.standards[0], model.schema.standards[0]
    standard = quoted(head.name)
    subject, labels = tr("the answer for {name}", name=standard), [""]
    if isinstance(code, CategoryCode):
        moves = sum(np.ptp(response.answers, axis=0) for response in found)
        lines = np.sort(np.argsort(-np.asarray(moves), kind="stable")[:_MOST_LINES])
        if len(code.classes) == 2:  # The rarer.
            lines = [int(found[0].answers.mean(axis=0).argmin())]
        found = [response._replace(answers=response.answers[:, lines]) for response in found]
        labels = [code.classes[at] for at in lines]
        if len(labels) == 1:
            subject = tr(
                "the chance that {name} is {label}", name=standard, label=quoted(labels[0])
            )
        elif len(labels) == len(code.classes):
            subject = tr("the chance of each class of {name}", name=standard)
        else:
            subject = tr("the chance of some classes of {name}", name=standard)
        top = min(1.0, 1.08 * max(float(np.nan_to_num(each.answers).max()) for each in found))
        up = Axis(0, max(top, 0.01), is_share=True)
    else:
        ends = [0, 1] * (code.takes_threshold or code.is_flag)
        up = axis_of(head, ends, *(response.answers for response in found), margin=0.08)
    rows = len(evidence.some_rows(_ROWS))
    how = (
        tr("How {subject} moves as one input changes, averaged over {samples}.")
        if evidence.scores
        else tr("How {subject} moves as one input changes, with the rest typical.")
    )
    charts = [_plot(evidence, each, up, labels) for each in found]
    words = paragraph(how.format(subject=subject, samples=counted(rows, "sample")))
    plots = figures([plot for plot, _ in charts], 3)
    return [section(tr("Which way"), words, charts[0][1], plots, level=3)]


def _averaged(evidence: Evidence, sweeps: Sequence[Sweep]) -> list[_Response]:
    model, code = evidence.model, evidence.model.encoder.standards[0]
    places = [sweep.places(_POINTS) for sweep in sweeps]
    totals: list[list[Floats]] = [[] for _ in sweeps]
    for row in evidence.some_rows(_ROWS).tolist():
        _, curves = response_curves(
            model, evidence.table.take(np.array([row])), sweeps, points=_POINTS
        )
        for curve, positions, total in zip(curves, places, totals, strict=True):
            own = model.encoder.split_outputs(curve.outputs)[0]
            lines = code.chances(own).T if isinstance(code, CategoryCode) else [code.decode(own)]
            if len(curve.positions):  # A date's differ from row to row.
                total.append(
                    np.column_stack([np.interp(positions, curve.positions, y) for y in lines])
                )
    return [
        _Response(sweep, positions, np.mean(total, axis=0))
        for sweep, positions, total in zip(sweeps, places, totals, strict=True)
        if total
    ]


def _plot(
    evidence: Evidence, response: _Response, up: Axis, labels: list[str]
) -> tuple[Html, Html | None]:
    """With its key."""
    sweep, positions, answers = response
    names, caption = [], ""
    if sweep.is_category:
        counts = np.bincount(sweep.cells.astype(int), minlength=len(positions))
        kept = np.sort(np.argsort(-counts, kind="stable")[:_MOST_NAMES])
        if len(kept) < len(positions):
            caption = tr(
                "The commonest {shown} of {count:,}", shown=len(kept), count=len(positions)
            )
        names, answers = [sweep.labels[at] for at in kept], answers[kept]
        positions, across = np.arange(len(kept)), Axis(-0.5, len(kept) - 0.5)
    else:
        column = evidence.table.column(sweep.code.column_id)
        across = axis_of(column, positions, margin=0.02, is_whole=sweep.step == 1)
    chart = Chart(across, up, THIRD, 110)
    for at, (label, line) in enumerate(zip(labels, answers.T, strict=True)):
        ink = at if len(labels) > 1 else "main"
        draw = chart.dots if sweep.is_category else chart.line
        draw(positions, line, ink, label * (len(labels) > 1))
    picture = chart.svg(tr("The response to {name}", name=sweep.name), names)
    return figure(clipped(sweep.name, 60), picture, caption), chart.key()
