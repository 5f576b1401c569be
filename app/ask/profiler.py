"""The inputs' fields in a grid that scrolls, with one axis up for each line of plots."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ...engine.language import tr
from ...engine.responses import Response
from ..charts.axes import Axes, Axis
from ..painting import CENTRE, RIGHT, draw_message, elided
from ..theme import colours, scaled_font, text_scale
from ..widgets import tab_after
from .curve_drawing import Plot, ticks_up
from .fields import InputField
from .readings import Reading, axis_for

# In pixels of unscaled text.
_LEAST_WIDTH, _LEAST_PLOT, _AROUND_PLOTS, _GAP = 160, 40, 50, 4
_MOST_ACROSS, _MOST_ON_SHOW = 6, 30
_SETTING_THE_AXES = (
    4  # The first fields always do, so that the least ones look as flat as they are.
)


class Profiler(QScrollArea):
    view_changed = Signal()  # Other fields may be in view.

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[InputField] = []  # In the order shown.
        self.axes: list[Axis] = []
        self.page = _Page(self)
        self._plot_count, self._gutter = 1, 0
        self.setWidget(self.page)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().valueChanged.connect(self.view_changed)

    def show_fields(self, fields: Sequence[InputField], plot_count: int, tab_from: QWidget) -> None:
        if (list(fields), plot_count) == (self.fields, self._plot_count):
            return
        for field in set(self.fields) - set(fields):
            field.hide()
        self.fields, self._plot_count = list(fields), plot_count
        for field in fields:
            if field.parentWidget() is not self.page:
                field.setParent(self.page)
        self._arrange()
        for field in fields:
            field.show()
        tab_after(tab_from, *fields)

    def start_over(self) -> None:
        self.axes, self._gutter = [], 0

    @property
    def in_view(self) -> list[InputField]:
        view = QRect(-self.page.pos(), self.viewport().size())
        return [
            field
            for at, field in enumerate(self.fields)
            if at < _SETTING_THE_AXES or field.geometry().intersects(view)
        ]

    def show_curves(
        self, answers: Sequence[Reading], fields: Sequence[InputField], curves: Sequence[Response]
    ) -> None:
        readings = [[Reading.of(answer.standard, curve) for curve in curves] for answer in answers]
        befores = self.axes if len(self.axes) == len(answers) else [None] * len(answers)
        axes = list(map(axis_for, answers, readings, befores))
        for at, field in enumerate(fields):
            field.slider.show_plots(list(map(Plot, axes, answers, (own[at] for own in readings))))
        if axes != self.axes:
            self.axes, self.page.are_chances = axes, [bool(a.standard.classes) for a in answers]
            self.page.update()
            if (gutter := self.page.gutter_width()) > self._gutter:
                self._gutter = gutter
                self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def follow_font(self) -> None:
        self._gutter = self.page.gutter_width()
        self._arrange()

    def _arrange(self) -> None:
        count, scale = max(len(self.fields), 1), text_scale()
        gap = round(_GAP * scale)
        width, height = self.width() - self._gutter + 2 * gap, self.height()
        least = _LEAST_WIDTH * scale, (_AROUND_PLOTS + _LEAST_PLOT * self._plot_count) * scale
        across, line, scrolls = _grid(count, width, height, *least)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        width -= self.verticalScrollBar().sizeHint().width() * scrolls
        self.verticalScrollBar().setSingleStep(max(line // 3, 1))
        self.page.resize(
            width + self._gutter - 2 * gap, max(math.ceil(count / across) * line, height)
        )
        self.page.across, self.page.gutter = across, self._gutter
        for at, field in enumerate(self.fields):
            left, top = self._gutter + at % across * (width // across), at // across * line
            field.setGeometry(left, top, width // across - 2 * gap, line - gap)
        self.page.update()
        self.view_changed.emit()


def _grid(
    count: int, width: int, height: int, narrowest: float, lowest: float
) -> tuple[int, int, bool]:
    """How many fields go across, how high a line is, and whether some are out of view."""
    fitting = [
        (min(width / across / 1.5, height / lines), across, height // lines)
        for across in range(1, max(int(width // narrowest), 1) + 1)
        if height / (lines := math.ceil(count / across)) >= lowest
    ]
    if fitting and count <= _MOST_ON_SHOW:
        _, across, line = max(fitting, key=lambda each: each[0])
        return across, int(min(line, max(width / across, lowest))), False
    across = min(max(int(width // narrowest), 1), _MOST_ACROSS, count)
    lowest = max(lowest, min(width / across, 2 * narrowest) * 0.55 if across > 2 else 0)
    line = math.ceil(max(height / max(height // lowest, 1), lowest))
    return across, line, math.ceil(count / across) * line > height


class _Page(QWidget):
    def __init__(self, profiler: Profiler) -> None:
        super().__init__()
        self.setObjectName("page")
        self._profiler = profiler
        self.are_chances: list[bool] = []
        self.across, self.gutter = 1, 0

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self._profiler.axes:
            self._profiler.follow_font()

    def gutter_width(self) -> int:
        metrics, axes = QFontMetricsF(scaled_font(self.font(), 0.8)), self._profiler.axes
        texts = (
            text
            for axis, is_chance in zip(axes, self.are_chances, strict=False)
            for _, text in ticks_up(axis, 1_000, is_chance)
        )
        widest = max(map(metrics.horizontalAdvance, texts), default=0)
        return math.ceil(widest + 1 + metrics.height() * (len(axes) > 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        fields, axes = self._profiler.fields, self._profiler.axes
        with QPainter(self) as painter:
            if not fields:
                draw_message(painter, QRectF(self.rect()), tr("No input has that in its name."))
            painter.setFont(scaled_font(self.font(), 0.8))
            painter.setPen(colours().muted)
            for field in fields[:: self.across]:
                if event.rect().intersects(QRect(0, field.y(), self.gutter, field.height())):
                    corner = field.slider.mapTo(self, QPoint())
                    areas = (area.translated(corner) for area in field.slider.areas(len(axes)))
                    for axis, area, is_chance in zip(axes, areas, self.are_chances, strict=False):
                        self._draw_axis(painter, Axes(axis, axis, area), is_chance, len(axes) > 1)

    def _draw_axis(self, painter: QPainter, axes: Axes, is_chance: bool, is_named: bool) -> None:
        area, line = axes.area, painter.fontMetrics().height()
        for value, text in ticks_up(axes.y, area.height(), is_chance):
            y = min(max(axes.point(0, value).y(), area.top() + line / 3), area.bottom() - line / 3)
            painter.drawText(QRectF(0, y - line / 2, self.gutter, line), RIGHT, text)
        if is_named:
            painter.save()
            painter.translate(0, area.bottom())
            painter.rotate(-90)
            name = elided(painter, axes.y.name, area.height() + 4)
            painter.drawText(QRectF(-2, 0, area.height() + 4, line), CENTRE, name)
            painter.restore()
