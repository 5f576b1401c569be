"""How the answers move with each input, while the others stay as they are asked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model import Model
from ..table import Table
from .sweeps import Sweep


@dataclass(frozen=True, eq=False)
class Curve:
    positions: Floats  # Along its sweep.
    outputs: Floats  # (positions, outputs), still encoded.


def response_curves(
    model: Model,
    asked: Table,
    sweeps: Sequence[Sweep],
    memory: Floats | None = None,
    points: int = 49,
) -> list[Curve]:
    """One for each sweep, through the first row of `asked`. Derived inputs follow their sources."""
    if not sweeps:
        return []
    encoder, first = model.encoder, np.array([0])
    places = [sweep.places(points, float(sweep.positions(asked)[0])) for sweep in sweeps]
    ends = np.cumsum([len(each) for each in places])
    inputs = encoder.encode_inputs(asked, first).repeat(ends[-1], axis=0)
    for sweep, positions, own in zip(sweeps, places, np.split(inputs, ends[:-1]), strict=True):
        column = sweep.column_at(asked.column(sweep.code.column_id), positions)
        encoder.encode_instead([column], asked, first, own)
    outputs = np.split(model.pass_through(inputs, memory), ends[:-1])
    return [Curve(*parts) for parts in zip(places, outputs, strict=True)]
