"""The network during a walk through the arithmetic: values flow forward and deltas flow back."""

import numpy as np
from PySide6.QtGui import QPainter

from ...engine import Network
from ...engine.arithmetic import Step, Worked
from ...engine.arrays import Floats
from ..painting import draw_dots
from ..theme import colours, signed_colour
from .edges import Edges

_MOST_DOTS = 120


def neuron_numbers(worked: Worked, step: Step) -> tuple[list[Floats | None], dict[int, str]]:
    """What each layer's neurons show at this step, and what that is called where it is no value."""
    traced, (kind, at) = worked.trace, step
    numbers: list[Floats | None] = list(traced.values)
    names = {}
    for layer in traced.sums:
        if kind in ("inputs", "sums", "values") and layer > at:
            numbers[layer] = None
        elif kind == "sums" and layer == at:
            numbers[layer], names[layer] = traced.sums[layer], "sums"
        elif kind == "error" and layer == at and worked.standards is not None:
            numbers[layer], names[layer] = worked.standards - traced.values[layer], "errors"
        elif kind in ("deltas", "changes") and layer >= at:
            numbers[layer], names[layer] = traced.deltas[layer], "deltas"
    return numbers, names


def changes_of(worked: Worked) -> Network:
    before = worked.model.network
    after = worked.update.after if worked.update else before
    return Network(before.shape, np.nan_to_num(after.parameters - before.parameters))


def active_layer(step: Step) -> int | None:
    """The layer whose incoming edges this step is about."""
    return {"sums": step.layer, "deltas": step.layer + 1, "changes": step.layer}.get(step.kind)


def draw_flow(painter: QPainter, edges: Edges, worked: Worked, step: Step, phase: float) -> None:
    """A dot on each edge, as large as what the edge carries."""
    if step.kind == "sums":
        carried = edges.values * worked.trace.values[edges.layer - 1][edges.sources]
    else:
        carried, phase = edges.values * worked.trace.deltas[edges.layer][edges.neurons], 1 - phase
    carried = np.nan_to_num(carried)
    sizes = np.rint(4 + 9 * np.sqrt(np.abs(carried) / (np.abs(carried).max() or 1)))
    points = edges.lines[:, :2] + (edges.lines[:, 2:] - edges.lines[:, :2]) * phase
    for edge in np.argsort(sizes)[-_MOST_DOTS:].tolist():
        draw_dots(
            painter,
            points[edge : edge + 1],
            float(sizes[edge]),
            signed_colour(float(np.sign(carried[edge]))),
            colours().card,
        )
