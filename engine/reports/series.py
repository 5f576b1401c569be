"""A series: its forecast, and how such forecasts have done."""

import numpy as np

from ..language import tr, tr_as
from ..messages import counted, quoted
from ..model import SeriesModel
from ..pages import FULL, Chart, Html, clipped, figure, figures, note, paragraph, section, table
from ..responses import INTERVAL
from ..scores import SET_NAMES, HorizonScores
from .evidence import MOST_IN_DETAIL, Evidence
from .figures import amount, axis_of, cell
from .words import ROWS, TRAINING_FLATTERS

_MOST_STEPS = 36  # In the table.
_HORIZONS_SHOWN, _FEWEST_SHOWN = 8, 100


def forecast_cards(evidence: Evidence, series: HorizonScores) -> list[tuple[str, str, str]]:
    column = evidence.model.schema.standards[0]
    own, baseline, smoothing = (
        amount(each[0].rmse, column) for each in (series.own, series.baseline, series.smoothing)
    )
    ahead = (
        tr("RMSE, up to {steps} ahead, on the validation rows")
        if series.judged == "validation"
        else tr("RMSE, up to {steps} ahead, on the training rows")
    ).format(steps=counted(series.horizon, "step"))
    return [
        (tr("Error in {name}", name=quoted(column.name)), own, ahead),
        (tr("Without a model"), baseline, tr("by {baseline}", baseline=series.baseline_name)),
        (tr("Without the network"), smoothing, tr("by smoothing alone")),
    ]


def forecast_section(evidence: Evidence) -> list[Html] | None:
    if not isinstance(model := evidence.model, SeriesModel):
        return None
    heads = model.schema.standards
    parts = [_forecast(evidence, model, place) for place in range(len(heads[:MOST_IN_DETAIL]))]
    if len(heads) > 1:
        parts = [section(h.name, part, level=3) for h, part in zip(heads, parts, strict=False)]
    held = model.why_held(model.horizon)
    return [section(tr("Forecast"), parts, paragraph(held) if held else None), *_scores(evidence)]


def _forecast(evidence: Evidence, model: SeriesModel, place: int) -> list[Html | None]:
    ahead, column = model.lines_ahead(model.horizon, INTERVAL), model.schema.standards[place]
    times, (values, low, high) = ahead.times, (lines[:, place] for lines in ahead[1:])
    series = evidence.scores and evidence.scores.series
    past_times = past = trial = np.empty(0)
    if series:
        history = model.encoder.history(evidence.table)
        past_times = history.timeline.times(evidence.table, len(history.values))
        past, trial = history.values[:, place], series.trial[:, place]

    def drawn(first: int) -> list[Html | None]:
        across = axis_of(
            times,
            past_times[first:],
            times.numbers,
            margin=0.01,
            is_whole=not np.any(times.numbers % 1),
        )
        chart = Chart(
            across,
            axis_of(column, past[first:], trial, low, high),
            FULL,
            120 + 90 * (first == recent),
        )
        chart.line(past_times[first:], past[first:], "plain", tr("Samples"))
        if first == recent:
            chart.line(
                past_times[len(past) - len(trial) :],
                trial,
                "validation",
                tr("As it would have been forecast"),
            )
        # Joined to the last value, so that even one step has a width.
        lines = [np.r_[past[-1:], each] for each in (values, low, high)]
        later = np.r_[past_times[-1:], times.numbers]
        chart.line(later, lines[0], "main", tr("Forecast"))
        chart.band(later, lines[1], lines[2], "main", tr("{share:.0%} band", share=INTERVAL))
        return [
            chart.svg(tr("The forecast of {name}", name=column.name)),
            chart.key() if first == recent else None,
        ]

    recent = max(0, len(past) - max(_HORIZONS_SHOWN * model.horizon, _FEWEST_SHOWN))
    recent *= recent > len(past) / 2
    plots = [figure(tr("The next {steps}", steps=counted(model.horizon, "step")), drawn(recent))]
    plots += [figure(tr("The whole series"), drawn(0))] if recent else []
    rows = [
        [cell(time, times), *(amount(each, column, 4) for each in own)]
        for time, *own in np.column_stack([times.numbers, values, low, high])[:_MOST_STEPS].tolist()
    ]
    return [
        figures(plots, 1),
        table(
            [
                clipped(times.name, 60),
                tr("Forecast"),
                tr_as("end of a band", "Low"),
                tr_as("end of a band", "High"),
            ],
            rows,
        ),
        note(
            tr("These are the first {count} steps.", count=_MOST_STEPS)
            * (model.horizon > _MOST_STEPS),
            tr("About {share:.0%} of the values should lie between low and high.", share=INTERVAL),
        ),
    ]


def _scores(evidence: Evidence) -> list[Html]:
    if not (evidence.scores and (series := evidence.scores.series)):
        return []
    rows = [
        [
            clipped(own.name, 60),
            SET_NAMES[name],
            f"{len(scores.rows):,}",
            *(amount(each.rmse, evidence.standard(own.name)) for each in (own, baseline)),
        ]
        for name, scores in evidence.sets.items()
        for own, baseline in zip(scores.numbers, scores.baselines, strict=True)
    ]
    heads = [
        tr("Standard"),
        "",
        ROWS,
        "RMSE",
        tr("RMSE of {baseline}", baseline=series.baseline_name),
    ]
    leading = range(len(series.own) * (len(evidence.sets) > 1))
    others = [series.verdict(place) for place in range(1, len(series.own))]
    words = tr(
        "Forecasts of up to {steps} were made from many moments in the past.",
        steps=counted(series.horizon, "step"),
    )
    later = tr("Validation rows are the latest, and may have chosen when to stop.")
    return [
        section(
            tr("Scores"),
            table(heads, rows, (0, 1), leading),
            note(words, TRAINING_FLATTERS, later * ("validation" in evidence.sets)),
            paragraph(*others) if others else None,
        )
    ]
