"""Drawing one input's small plots: what stays, the curves, and what a search may not use."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from ...engine.language import tr
from ...engine.responses import Limit, Sweep
from ..charts.axes import Axes, Axis
from ..painting import CENTRE, draw_dots, draw_line, elided
from ..theme import class_colour, colours, faded, scaled_font, text_scale
from .answers import MOST_CLASSES
from .readings import Reading


class Plot(NamedTuple):
    axis: Axis
    answer: Reading
    curve: Reading


def ticks_up(axis: Axis, height: float, is_chance: bool) -> list[tuple[float, str]]:
    if is_chance:
        shares = (0, 0.5, 1) if height > 44 * text_scale() else (0, 1)
        return [(share, f"{share:.0%}") for share in shares]
    most = min(max(int(height // (20 * text_scale())), 2), 6)
    return next(
        ticks for more in range(most, 12) if len(ticks := axis.ticks(more)) > 1 or more > 10
    )


def draw_frame(
    painter: QPainter, sweep: Sweep, frames: Sequence[tuple[Axes, bool]], line: Axes
) -> None:
    """The grid, where the samples lie, the track and its ticks."""
    theme, track = colours(), line.area
    for axes, is_chance in frames:
        painter.fillRect(axes.area, faded(theme.hover, 0.6))
        for value, _ in ticks_up(axes.y, axes.area.height(), is_chance):
            y = round(axes.point(0, value).y())
            painter.fillRect(QRectF(track.left(), y, track.width(), 1), theme.line)
    edges, shares = sweep.histogram()
    xs = np.clip(line.pixels(edges, edges)[:, 0], track.left(), track.right()).tolist()
    floor = round(track.bottom()) - 2
    for left, right, share in zip(xs, xs[1:], shares / (shares.max() or 1), strict=False):
        if share:
            height, gap = max(round(share * (track.height() - 3)), 1), (right - left > 3) * 0.5
            bar = QRectF(left + gap, floor - height, max(right - left - 2 * gap, 1), height)
            painter.fillRect(bar, theme.edge)
    painter.fillRect(QRectF(track.left(), floor, track.width(), 1), theme.faint)
    painter.setFont(scaled_font(painter.font(), 0.8))
    painter.setPen(theme.muted)
    for box, text in _ticks_across(painter, sweep, line):
        painter.drawText(box, CENTRE, text)


def _ticks_across(painter: QPainter, sweep: Sweep, line: Axes) -> list[tuple[QRectF, str]]:
    track, metrics, axis = line.area, painter.fontMetrics(), line.x
    side, top, height = track.left(), track.bottom(), metrics.height()
    if axis.labels:
        room = track.width() / len(axis.labels)
        if room < min(max(map(metrics.horizontalAdvance, axis.labels[:100])) + 2, 2.2 * height):
            text = tr("{count:,} classes", count=len(axis.labels))
            return [(QRectF(side, top, track.width(), height), text)]
        return [
            (QRectF(side + at * room, top, room, height), elided(painter, text, room - 1))
            for at, text in enumerate(axis.labels)
        ]
    usual = max(int(track.width() / (3.4 * height)), 3)
    for most in (*range(usual, 1, -1), usual + 1, usual + 2, 1):
        ticks = [tick for tick in axis.ticks(most) if sweep.step < 1 or not tick[0] % 1]
        if sweep.step >= 1 and max(-sweep.low, sweep.high) < 10_000:  # They may be years.
            ticks = [(value, text.replace(",", "")) for value, text in ticks]
        if most > 1 and len(ticks) < 2:
            continue
        if most == 1:
            ends = dict.fromkeys((sweep.low, sweep.high))
            ticks = [(end, sweep.notation.spell_rounded(end)) for end in ends]
        boxes = []
        for value, text in ticks:
            width = metrics.horizontalAdvance(text) + 1
            left = min(
                max(line.point(value, 0).x() - width / 2, side - 1), track.right() + 1 - width
            )
            boxes.append((QRectF(left, top, width, height), text))
        if all(b.left() - a.right() > 0.7 * height for (a, _), (b, _) in itertools.pairwise(boxes)):
            return boxes
    return []


def draw_plot(painter: QPainter, axes: Axes, sweep: Sweep, plot: Plot, position: float) -> None:
    theme, area, (_, answer, curve) = colours(), axes.area, plot
    xs, has_classes, size = curve.positions, bool(curve.standard.classes), round(7 * text_scale())
    is_within = axes.x.low <= position <= axes.x.high
    painter.save()
    painter.setClipRect(area.adjusted(-size, 0, size, 0))
    if is_within:
        x = round(axes.point(position, 0).x())
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), faded(theme.accent, 0.45))
    if curve.band is not None:
        _draw_band(painter, axes, curve)
    for place in sorted(answer.likeliest(MOST_CLASSES), key=lambda at: answer.answers[0, at]):
        ink = class_colour(place) if has_classes else theme.training
        points = axes.pixels(xs, curve.answers[:, place])
        if not axes.x.labels:
            draw_line(painter, points, QPen(ink, 2 * text_scale()))
        if sweep.has_few_values:
            points = points[xs % 1 == 0]
            room = area.width() / max(len(points), 1)
            draw_dots(painter, points, max(min(size - 1, math.floor(room)), 2), ink)
        if is_within:
            here = axes.pixels(np.array([position]), answer.answers[:, place])
            draw_dots(painter, here, size + 2, ink, theme.card)
    painter.restore()


def _draw_band(painter: QPainter, axes: Axes, curve: Reading) -> None:
    assert curve.band is not None
    lows, highs = (axes.pixels(curve.positions, ends) for ends in np.nan_to_num(curve.band).T)
    ink = faded(colours().training, 0.2)
    if axes.x.labels or len(lows) == 1:
        width = min(max(axes.area.width() / len(lows) * 0.6, 1), 14 * text_scale())
        for (x, bottom), (_, top) in zip(lows.tolist(), highs.tolist(), strict=True):
            painter.fillRect(QRectF(x - width / 2, top, width, bottom - top), ink)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(arrayToQPath(*np.vstack([lows, highs[::-1]]).T), ink)


def draw_barred(painter: QPainter, axes: Axes, sweep: Sweep, limit: Limit) -> None:
    if limit == Limit():
        return
    axis, area = axes.x, axes.area
    if limit.is_locked:
        stretches = [(axis.low, axis.high)]
    elif limit.classes is not None:
        allowed = set(limit.places(sweep, math.nan).tolist())
        stretches = [(at - 0.5, at + 0.5) for at in range(len(axis.labels)) if at not in allowed]
    else:
        stretches = [(axis.low, limit.low), (limit.high, axis.high)]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for low, high in stretches:
        if low < high:
            left, right = (axes.point(end, 0).x() for end in (low, high))
            box = QRectF(left, area.top(), right - left, area.height())
            painter.fillRect(box, faded(colours().card, 0.55))
            painter.fillRect(box, QBrush(colours().edge, Qt.BrushStyle.BDiagPattern))
