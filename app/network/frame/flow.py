"""Dots that move along the lines, each as large as what its line carries."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QPainter

from ....engine.arrays import Floats
from ...painting import draw_dots
from ...theme import colours, text_scale
from ..parts import Lines, Look
from ..parts.scale import edge_colour

if TYPE_CHECKING:
    from ....engine.arithmetic import Step, Worked

_MOST_DOTS = 48  # Between two layers.
_GOLDEN = 0.618  # Spreads the dots, so that they do not march in ranks.


def draw_training_flow(painter: QPainter, lines: Lines, look: Look, phase: float) -> None:
    strengths = look.scale.strengths(lines.values[lines.pairs])
    shares = (phase + _GOLDEN * np.arange(len(strengths), dtype=np.float64)) % 1
    sizes = np.rint(3 + np.abs(strengths) ** 1.25 * lines.widest(look)) * (np.abs(strengths) > 0.08)
    _draw(painter, lines.points(shares), sizes, strengths)


def draw_walk_flow(
    painter: QPainter, lines: Lines, worked: "Worked", step: "Step", phase: float
) -> None:
    """Values go forward, and deltas go back."""
    (neurons, rows), weights = lines.pairs, lines.values[lines.pairs]
    if step.kind == "sums":
        given = worked.trace.values[lines.layer - 1]
        if lines.is_loop and worked.lookback:
            given = worked.lookback.trace.before[lines.layer][-1]
        carried = weights * given[lines.sources[rows]]
    else:
        carried = weights * worked.trace_at(step.back).deltas[lines.layer][neurons]
        phase = 1 - phase
    carried = np.nan_to_num(carried)
    sizes = 4 + 9 * np.sqrt(np.abs(carried) / (np.abs(carried).max(initial=0) or 1))
    _draw(painter, lines.points(phase), np.rint(sizes * text_scale() ** 0.5), carried)


def _draw(painter: QPainter, points: Floats, sizes: Floats, signs: Floats) -> None:
    kinds = sizes * np.where(signs < 0, -1, 1)
    kinds[np.argsort(sizes, kind="stable")[:-_MOST_DOTS]] = 0
    for kind in set(kinds.tolist()) - {0}:
        draw_dots(painter, points[kinds == kind], abs(kind), edge_colour(kind), colours().card)
