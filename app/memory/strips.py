"""A strip for each neuron, with a cell for each step of one sequence."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from ...engine import Model, Table
from ...engine.arrays import Floats, Integers
from ...engine.language import tr
from ...engine.model import SequenceValues
from ..charts.network_names import NetworkNames
from ..charts.shading import Shading
from ..painting import RIGHT, value_picture, wrapped
from ..theme import colours

_MOST_AT_AN_END = 6


@dataclass(frozen=True, eq=False)
class Strips:
    """Those of one layer, or of the standards."""

    title: str  # Empty where each has its own name.
    names: list[str]
    values: Floats  # (neurons, steps)
    shades: Floats
    classes: Integers | None

    @classmethod
    def all_of(
        cls, model: Model, table: Table, steps: SequenceValues, shading: Shading
    ) -> list[Self]:
        shape, names, found = model.network.shape, NetworkNames(model), []
        last = len(shape.layers)

        def add(layer: int, values: Floats, pattern: str = "{name}") -> None:
            is_hidden = 0 < layer < last
            count = values.shape[1] if is_hidden else min(values.shape[1], _MOST_AT_AN_END)
            shades = shading.shades(shape, layer, values) * np.isfinite(values)
            found.append(
                cls(
                    f"{count:,} {shape[layer].label}" if is_hidden else "",
                    [pattern.format(name=names.neuron(layer, at)) for at in range(count)],
                    values.T[:count],
                    shades.T[:count],
                    shading.classes[:count, None] if layer == last else None,
                )
            )

        for layer, values in enumerate(steps.values):
            add(layer, values)
        if not model.series:
            standards = model.encoder.encode_standards(table, steps.rows)
            for column in table.in_role("standard"):
                standards[column.missing[steps.rows]] = np.nan
            add(last, standards, tr("standard {name}") if shape.sizes[-1] > 1 else tr("standard"))
        return found

    def draw(self, painter: QPainter, box: QRectF) -> None:
        theme, (count, steps) = colours(), self.values.shape
        painter.drawImage(box, value_picture(self.shades, self.classes))
        height, width = box.height() / count, box.width() / steps
        lines = [
            QLineF(box.left(), y, box.right(), y)
            for y in box.top() + height * np.arange(1, count * (height >= 7))
        ]
        lines += [
            QLineF(x, box.top(), x, box.bottom())
            for x in box.left() + width * np.arange(1, steps * (width >= 7))
        ]
        painter.setPen(theme.card)
        painter.drawLines(lines)
        painter.setPen(theme.line)
        painter.drawRect(box)
        painter.setPen(theme.text)
        names = [self.title] if self.title else self.names
        for at, name in enumerate(names):
            room = QRectF(
                0,
                box.top() + box.height() * at / len(names),
                box.left() - 6,
                box.height() / len(names),
            )
            painter.drawText(
                room.adjusted(0, -4, 0, 4),
                RIGHT,
                wrapped(name, painter.fontMetrics(), room.width() - 2, 1)[0],
            )

    def cell_at(self, box: QRectF, point: QPointF) -> tuple[int, int] | None:
        """Its neuron and its step."""
        if not box.contains(point):
            return None
        inside, (count, steps) = point - box.topLeft(), self.values.shape
        return min(int(inside.y() / box.height() * count), count - 1), min(
            int(inside.x() / box.width() * steps), steps - 1
        )
