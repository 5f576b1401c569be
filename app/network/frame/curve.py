"""A layer's activation as a curve, with the selected sample's sums on it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPen

from ....engine.arrays import Floats
from ....engine.formulas import evaluate
from ....engine.language import tr
from ....engine.network import ACTIVATIONS, RESET
from ....engine.number_text import round_up
from ...charts.network_names import GATE_TITLES
from ...painting import draw_dots, draw_line, draw_rounded
from ...theme import colours
from .scene import Scene

_POINTS = 41
_MOST_DOTS = 64
_SOFTMAX = "softmax"


def title_of_activation(scene: Scene, layer: int) -> str:
    names, gate = dict.fromkeys(_names(scene, layer)), scene.gate_of(layer)
    title = "/".join("Softmax" if name == _SOFTMAX else ACTIVATIONS[name].label for name in names)
    is_gated = len(scene.model.network.shape[layer].gates) > 1
    return (
        GATE_TITLES[gate]
        if gate
        else tr("{activation} candidate", activation=title)
        if is_gated
        else title
    )


def _names(scene: Scene, layer: int) -> tuple[str, ...]:
    shape = scene.model.network.shape
    if scene.gate_of(layer):
        return ("sigmoid",)
    return shape.output_activations if layer == len(shape.layers) else (shape[layer].activation,)


def _sums(scene: Scene, layer: int, sources: Floats, gate: str) -> Floats:
    network = scene.model.network
    sums, memory = network.sums(layer, sources, gate), scene.memory_of(layer)
    if memory is None or not network.shape[layer].has_loops:
        return sums
    recalled = network.loops(layer, gate) @ memory
    if not gate and RESET in network.shape[layer].gates:
        recalled *= evaluate(ACTIVATIONS["sigmoid"].value, z=_sums(scene, layer, sources, RESET))
    return sums + recalled


@dataclass(frozen=True, eq=False)
class ActivationCurve:
    """Outputs may have several activations. Then it is the first one's."""

    name: str
    sums: Floats

    @classmethod
    def of(cls, scene: Scene, layer: int) -> Self:
        network = scene.model.network
        shape, sums = network.shape, np.empty(0)
        names = _names(scene, layer)
        if scene.values:
            sums = np.nan_to_num(_sums(scene, layer, scene.values[layer - 1], scene.gate_of(layer)))
            if names[0] == _SOFTMAX:
                sums = sums[: shape.groups[0].size]
            elif len(set(names)) > 1:
                sums = sums[np.array(names) == names[0]]
        return cls(names[0], sums)

    @property
    def usual_reach(self) -> float:
        """Of the sums, either side of 0, in which its whole shape is seen."""
        if self.name == _SOFTMAX:
            return min(float(np.abs(self.sums).max(initial=1)), 1e9)
        return 6.0 if self.name == "sigmoid" else 3.0

    @property
    def whole_reach(self) -> float:
        return max(self.usual_reach, round_up(min(float(np.abs(self.sums).max(initial=1)), 1e9)))

    def values(self, sums: Floats) -> Floats:
        if self.name != _SOFTMAX:
            return np.broadcast_to(evaluate(ACTIVATIONS[self.name].value, z=sums), sums.shape)
        # All its chances lie on one exponential, whose height the sample's sums settle.
        return np.exp(np.minimum(sums - np.logaddexp.reduce(self.sums, initial=-700), 0))

    def draw(self, painter: QPainter, box: QRectF, reach: float) -> None:
        """Sums beyond the reach stand at its ends."""
        theme, dot = colours(), round(3 + box.height() / 18)
        xs = np.linspace(-reach, reach, _POINTS)
        sums = np.clip(self.sums[:: len(self.sums) // _MOST_DOTS + 1], -reach, reach)
        ys = self.values(xs)
        low, high = min(float(ys.min()), 0), max(float(ys.max()), 1)
        inner = box.adjusted(dot, dot, -dot, -dot)

        def points(across: Floats, up: Floats) -> Floats:
            return np.column_stack(
                [
                    inner.center().x() + across / reach * inner.width() / 2,
                    inner.bottom() - (up - low) / (high - low) * inner.height(),
                ]
            )

        draw_rounded(painter, box, 4, theme.hover, theme.line)
        x, y = points(np.zeros(1), np.zeros(1))[0].tolist()
        painter.setPen(QPen(theme.edge, 1))
        painter.drawLines(
            [QLineF(inner.left(), y, inner.right(), y), QLineF(x, inner.top(), x, inner.bottom())]
        )
        draw_line(painter, points(xs, ys), QPen(theme.text, 1))
        draw_dots(painter, points(sums, self.values(sums)), dot, theme.training, theme.hover)
