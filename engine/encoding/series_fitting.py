"""Scaling a series' samples by its training rows."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_ENCODED_CELLS, check_limit
from ..messages import quoted
from ..series import timeline_of
from ..settings import Settings
from ..table import Table
from .codes import Code, NumberCode
from .fitting import input_code
from .series_encoder import Framing, SeriesEncoder

_LEAST_SPREAD = 1e-9  # Of the values' own size. Less is rounding noise.


def framing_of(table: Table, settings: Settings, sources: tuple[Code, ...]) -> Framing:
    return Framing(
        settings.lags,
        settings.input_lags,
        settings.season,
        settings.trend,
        settings.log_series,
        settings.validation,
        sources,
        tuple(column.known_ahead for column in table.in_role("input")),
    )


def fit_series_encoder(table: Table, training: Integers, settings: Settings) -> SeriesEncoder:
    """The numbers are always scaled: they are differences, which nobody typed."""
    check_series(table, training, settings)
    scaling = settings.but(scale_inputs=True)
    sources = tuple(input_code(column, training, scaling) for column in table.in_role("input"))
    shift = 0.0 if settings.log_series else None
    standards = tuple(NumberCode(c.id, 0.0, log_shift=shift) for c in table.in_role("standard"))
    bare = SeriesEncoder((), standards, False, (), framing_of(table, settings, sources))
    check_limit(
        len(table) * len(bare.lags),
        MAX_ENCODED_CELLS,
        tr("With its lags, the table"),
        tr_as("limited", "numbers"),
    )
    state, track = bare.states(table, training), bare.history(table).track
    inputs = state.inputs(track.others_at(state.position), bare.is_ahead)
    sizes = np.nanmax(np.abs(track.values[: track.fitted]), axis=0)
    scales = _spreads(bare.encode_standards(table, training), sizes)
    own = np.repeat(sizes, settings.lags)
    means = inputs.mean(axis=0)
    spreads = _spreads(inputs - means, np.r_[own, np.ones(len(means) - len(own))])
    return replace(
        bare,
        inputs=tuple(
            NumberCode(-1 - at, mean, mean, spread)
            for at, (mean, spread) in enumerate(zip(means.tolist(), spreads, strict=True))
        ),
        standards=tuple(
            replace(code, scale=scale) for code, scale in zip(standards, scales, strict=True)
        ),
    )


def _spreads(numbers: Floats, sizes: Floats) -> list[float]:
    spreads = np.maximum(np.sqrt(np.mean(numbers**2, axis=0)), _LEAST_SPREAD * sizes)
    return np.where(spreads > 0, spreads, _LEAST_SPREAD).tolist()


def check_series(table: Table, training: Integers, settings: Settings) -> None:
    if not (settings.lags or table.in_role("input")):
        raise InputError(tr("A series with no other input needs Lags of 1 or more."))
    if settings.output not in ("matched", "linear"):
        raise InputError(
            tr("A forecast needs a linear output, not {activation}.", activation=settings.output)
        )
    steps = timeline_of(table).first_held_out(settings.validation)
    if 2 * settings.season > steps:
        raise InputError(
            tr(
                "A season of {season:,} steps needs twice as many to train on, and there are "
                "{steps:,}.",
                season=settings.season,
                steps=steps,
            )
        )
    for column in table.in_role("standard") * settings.log_series:
        if len(rows := training[column.numbers[training] <= 0]):
            raise InputError(
                tr(
                    "Row {row} of {name} has {value}, which has no logarithm. Switch off Log "
                    "series.",
                    row=rows[0] + 1,
                    name=quoted(column.name),
                    value=column.text(int(rows[0])),
                )
            )
