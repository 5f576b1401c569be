"""A series: its forecast, and how such forecasts have done."""

import numpy as np

from ..messages import counted, quoted
from ..model import SeriesModel
from ..pages import FULL, Chart, Html, clipped, figure, figures, note, paragraph, section, table
from ..responses import INTERVAL
from ..scores import HorizonScores
from .evidence import MOST_IN_DETAIL, Evidence
from .figures import amount, axis_of, cell

_MOST_STEPS = 36  # In the table.
_HORIZONS_SHOWN, _FEWEST_SHOWN = 8, 100


def forecast_cards(evidence: Evidence, series: HorizonScores) -> list[tuple[str, str, str]]:
    column = evidence.model.schema.standards[0]
    own, baseline, smoothing = (
        amount(each[0].rmse, column) for each in (series.own, series.baseline, series.smoothing)
    )
    ahead = f"RMSE, up to {counted(series.horizon, 'step')} ahead"
    return [
        (f"Error in {quoted(column.name)}", own, f"{ahead}, on the {series.judged} rows"),
        ("Without a model", baseline, f"by {series.baseline_name}"),
        ("Without the network", smoothing, "by smoothing alone"),
    ]


def forecast_section(evidence: Evidence) -> list[Html] | None:
    if not isinstance(model := evidence.model, SeriesModel):
        return None
    heads = model.schema.standards
    parts = [_forecast(evidence, model, place) for place in range(len(heads[:MOST_IN_DETAIL]))]
    if len(heads) > 1:
        parts = [section(h.name, part, level=3) for h, part in zip(heads, parts, strict=False)]
    held = model.why_held(model.horizon)
    return [section("Forecast", parts, paragraph(held) if held else None), *_scores(evidence)]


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
        chart.line(past_times[first:], past[first:], "plain", "Samples")
        if first == recent:
            chart.line(
                past_times[len(past) - len(trial) :],
                trial,
                "validation",
                "As it would have been forecast",
            )
        # Joined to the last value, so that even one step has a width.
        lines = [np.r_[past[-1:], each] for each in (values, low, high)]
        later = np.r_[past_times[-1:], times.numbers]
        chart.line(later, lines[0], "main", "Forecast")
        chart.band(later, lines[1], lines[2], "main", f"{INTERVAL:.0%} band")
        return [
            chart.svg(f"The forecast of {column.name}"),
            chart.key() if first == recent else None,
        ]

    recent = max(0, len(past) - max(_HORIZONS_SHOWN * model.horizon, _FEWEST_SHOWN))
    recent *= recent > len(past) / 2
    plots = [figure(f"The next {counted(model.horizon, 'step')}", drawn(recent))]
    plots += [figure("The whole series", drawn(0))] if recent else []
    rows = [
        [cell(time, times), *(amount(each, column, 4) for each in own)]
        for time, *own in np.column_stack([times.numbers, values, low, high])[:_MOST_STEPS].tolist()
    ]
    return [
        figures(plots, 1),
        table([clipped(times.name, 60), "Forecast", "Low", "High"], rows),
        note(
            f"These are the first {_MOST_STEPS} steps." * (model.horizon > _MOST_STEPS),
            f"About {INTERVAL:.0%} of the values should lie between low and high.",
        ),
    ]


def _scores(evidence: Evidence) -> list[Html]:
    if not (evidence.scores and (series := evidence.scores.series)):
        return []
    rows = [
        [
            clipped(own.name, 60),
            name.capitalize(),
            f"{len(scores.rows):,}",
            *(amount(each.rmse, evidence.standard(own.name)) for each in (own, baseline)),
        ]
        for name, scores in evidence.sets.items()
        for own, baseline in zip(scores.numbers, scores.baselines, strict=True)
    ]
    heads = ["Standard", "", "Rows", "RMSE", f"RMSE of {series.baseline_name}"]
    leading = range(len(series.own) * (len(evidence.sets) > 1))
    others = [series.verdict(place) for place in range(1, len(series.own))]
    words = (
        f"Forecasts of up to {counted(series.horizon, 'step')} were made from many moments in the "
        "past. Training rows were learned, so their scores flatter."
    )
    later = "Validation rows are the latest, and may have chosen when to stop."
    return [
        section(
            "Scores",
            table(heads, rows, (0, 1), leading),
            note(words, later * ("validation" in evidence.sets)),
            paragraph(*others) if others else None,
        )
    ]
