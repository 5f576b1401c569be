"""The samples and the inputs' grid as a layer sees them, or on their way from one to the next."""

import itertools
import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from ...engine import Model
from ...engine.arrays import Floats
from ...engine.language import tr
from ...engine.network import ACTIVATIONS
from ...engine.responses import GRID_SIDE, LayerSpace, affordable_side, layer_spaces
from ..charts.axes import Axes, Axis, largest_within
from ..charts.network_names import NetworkNames
from ..charts.outputs import answer_shades, draw_surface
from ..charts.plotted_standard import PlottedStandard
from ..charts.samples import Dots, draw_samples, draw_selected
from ..document import Document
from ..memo import Memo
from ..painting import CENTRE, draw_line, draw_message, draw_rounded
from ..theme import class_colour, colours, faded
from ..widgets import DrawnView
from .cloud import Cloud

_UNIT = Axis("", 0, 1)
_MARGIN = 0.07
_MOST_COUNTED = 16  # Samples. Among more, nobody misses one.


class HiddenView(DrawnView):
    drawn = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(tr("Hidden space"))
        self.setToolTip(tr("<qt>Click a sample to select it.</qt>"))
        self.position = 0.0  # A layer's number, or a place between two.
        self.standard: PlottedStandard | None = None  # What the colours stand for.
        self.chosen: dict[int, tuple[int, int]] = {}  # Neurons to plot, by layer.
        self.space: LayerSpace | None = None  # As last painted: the layer at or after `position`,
        self.dots: Dots | None = None  # its samples as shares of the frame,
        self.frame = Axes(_UNIT, _UNIT, QRectF())  # and that frame.
        self._document, self._cloud = document, Memo()
        document.turns.tabs.connect(self.update)
        for signal in (document.selection.changed, document.contents_changed):
            signal.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        document, model = self._document, self._document.model
        self.space = self.dots = None
        if model is None or document.snapshot is None or not len(document.table):
            draw_message(painter, QRectF(self.rect()), document.why_no(tr("The hidden space")))
            return
        basis = (
            model.encoder,
            model.threshold,
            document.tame_table,
            document.report.run_number,
            model.network.shape.build,
        )
        cloud = self._cloud.get(basis, lambda: Cloud.of(document, model))
        self.standard = cloud.standard
        values, count = cloud.values(model, document.table), len(cloud.rows)
        depth = min(self.position, len(values) - 1)
        first, last = math.floor(depth), math.ceil(depth)
        chosen = {
            at: two
            for at, two in self.chosen.items()
            if at < len(values) and max(two) < values[at].shape[1]
        }
        spaces = list(itertools.islice(layer_spaces(values, count, chosen), last + 1))
        start, end = (_shares(spaces[at], *_axes(model, at, spaces[at])) for at in (first, last))
        share = depth - first
        points = start + (end - start) * share * share * (3 - 2 * share)

        line = painter.fontMetrics().height()
        area = largest_within(QRectF(self.rect()).adjusted(3.4 * line, 4, -8, -2 * line - 1))
        self.frame, self.space = Axes(_UNIT, _UNIT, area), spaces[last]
        draw_rounded(painter, area, 0, colours().card, colours().line)
        if first == last and self.space.neurons:
            axes = Axes(*_axes(model, last, self.space), area)
            if (
                values[last].shape[1] == 2
                and last < len(values) - 1
                and not model.depends_on_earlier_rows
            ):
                _draw_ground(painter, axes, model, last, cloud)
            axes.draw(painter)
        self._draw_grid(painter, points[count:], cloud, values[-1][count:])
        self.dots = Dots(
            cloud.rows, points[:count, 0], points[:count, 1], cloud.truths, cloud.is_held_out
        )
        draw_samples(painter, self.frame, self.dots, cloud.standard, is_curve=False)
        for at in np.flatnonzero(cloud.rows == document.selection.row).tolist():
            draw_selected(painter, self.frame.point(*points[at]), self.dots.size_in(area))
        if count <= _MOST_COUNTED:
            _draw_counts(painter, self.frame, points[:count], self.dots.size_in(area))
        self.drawn.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dots = self.dots
        at = self.frame.nearest(dots.xs, dots.ys, event.position()) if dots else None
        if dots and at is not None and dots.rows[at] < len(self._document.table):
            self._document.selection.select_row(int(dots.rows[at]))

    def _draw_grid(self, painter: QPainter, points: Floats, cloud: Cloud, outputs: Floats) -> None:
        """Each piece has the colour of the answer that the network gives there."""
        if not len(points):
            return
        shades, classes = answer_shades(cloud.standard, outputs)
        classes = ((shades > 0).astype(int) if classes is None else classes).reshape(-1, GRID_SIDE)
        lines = self.frame.pixels(*points.T).reshape(-1, GRID_SIDE, 2)
        for number in np.unique(classes).tolist():
            is_own = classes == number
            is_own[:, 1:] |= is_own[:, :-1].copy()  # So that neighbouring pieces meet.
            own = np.pad(
                np.where(is_own[..., None], lines, np.nan),
                [(0, 0), (0, 1), (0, 0)],
                constant_values=np.nan,
            )
            draw_line(painter, own.reshape(-1, 2), QPen(faded(class_colour(number), 0.55), 1))


def _axes(model: Model, layer: int, space: LayerSpace) -> tuple[Axis, Axis]:
    """Main directions share one scale. Neurons with a bounded activation keep its range."""
    points, shape = space.points, model.network.shape
    if not space.neurons:
        low, high = points.min(axis=0), points.max(axis=0)
        reach = (float((high - low).max()) or 1) * (0.5 + _MARGIN)
        across, up = (Axis("", middle - reach, middle + reach) for middle in (low + high) / 2)
        return across, up
    axes, names = [], NetworkNames(model)
    for neuron, values in zip(space.neurons, points.T, strict=False):
        activation = ACTIVATIONS.get(shape.activation(layer, neuron)) if layer else None
        if activation and math.isfinite(sum(activation.reach)):
            values = np.array(activation.reach, float)
        axes.append(Axis.around(names.neuron(layer, neuron), values, _MARGIN))
    return axes[0], axes[1] if len(axes) > 1 else Axis("", -1, 1, labels=("",))


def _shares(space: LayerSpace, across: Axis, up: Axis) -> Floats:
    return np.column_stack([across.share(space.points[:, 0]), up.share(space.points[:, 1])])


def _draw_counts(painter: QPainter, frame: Axes, points: Floats, size: float) -> None:
    """A layer may send several samples to one place, which is how it solves XOR."""
    pixels, line = frame.pixels(*points.T), painter.fontMetrics().height()
    are_near = np.linalg.norm(pixels[:, None] - pixels, axis=2) < size / 3
    painter.setPen(colours().text)
    for at, near in enumerate(are_near):
        if near.argmax() == at and near.sum() > 1:
            inwards = np.where(points[at] > 0.5, -1, 1) * (1, -1) * (size / 2 + line / 2)
            box = QRectF(0, 0, 3 * line, line)
            box.moveCenter(QPointF(*(pixels[at] + inwards).tolist()))
            painter.drawText(box, CENTRE, f"×{near.sum()}")


def _draw_ground(painter: QPainter, axes: Axes, model: Model, layer: int, cloud: Cloud) -> None:
    """Two neurons are the whole layer, so the answer is known at every point of their plane."""
    rest = replace(model.alone, network=model.network.after(layer))
    side = affordable_side(rest, 48, 2e6)
    shares = (np.arange(side) + 0.5) / side
    across, up = (axis.low + shares * (axis.high - axis.low) for axis in (axes.x, axes.y))
    grid = np.column_stack([np.tile(across, side), np.repeat(up[::-1], side)])
    painter.setOpacity(0.45)
    draw_surface(painter, axes.area, cloud.standard, rest.pass_through(grid), side)
    painter.setOpacity(1)
