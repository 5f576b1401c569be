"""How the answers move with each input, while the others stay as they are asked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model import Model
from ..table import Table
from .sweeps import Sweep

INTERVAL = 0.9
USUAL_INTERVALS = (0.5, 0.8, 0.9, 0.95, 0.99)  # Those that the window offers.


@dataclass(frozen=True, eq=False)
class Response:
    positions: Floats  # Along its sweep.
    outputs: Floats  # (positions, outputs), still encoded.
    bands: dict[int, Floats]  # (positions, 2) in its own units, by the id of a standard with any.


def response_curves(
    model: Model,
    asked: Table,
    sweeps: Sequence[Sweep],
    memory: Floats | None = None,
    points: int = 41,
) -> tuple[Response, list[Response]]:
    """The answer to the first row of `asked`, as a curve of one point, and a curve for each sweep.

    Derived inputs follow their sources.
    """
    encoder, first = model.encoder, np.array([0])
    places = [sweep.places(points, float(sweep.positions(asked)[0])) for sweep in sweeps]
    places.insert(0, np.zeros(1))
    ends = np.cumsum([len(each) for each in places]).tolist()
    parts = [slice(end - len(each), end) for end, each in zip(ends, places, strict=True)]
    inputs = model.inputs_for(asked, first).repeat(ends[-1], axis=0)
    for sweep, positions, part in zip(sweeps, places[1:], parts[1:], strict=True):
        column = sweep.column_at(asked.column(sweep.code.column_id), positions)
        encoder.encode_instead([column], asked, first, inputs[part])
    outputs = model.pass_through(inputs, memory)
    bounds = zip(encoder.standards, model.bounds_around(inputs, outputs, INTERVAL), strict=True)
    bands = {code.column_id: np.column_stack(each) for code, each in bounds if each}
    answer, *curves = (
        Response(positions, outputs[part], {key: band[part] for key, band in bands.items()})
        for positions, part in zip(places, parts, strict=True)
    )
    return answer, curves
