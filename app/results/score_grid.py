"""Each set's scores beside their baselines. Choosing a line picks the set that is pictured."""

from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.scores import ClassScore, NumberScore, SetScores
from ..number_text import DASH, fixed, significant
from ..painting import LEFT, RIGHT, elided
from ..theme import colours, faded, scaled_font
from ..widgets import arrow_step

Measure = Literal["balanced", "accuracy", "commonest", "r2", "line_r2", "rmse", "line_rmse"]
Cells = dict[Measure, str]

_TITLES: dict[Measure, str] = {
    "balanced": "Balanced",
    "accuracy": "Accuracy",
    "commonest": "Baseline",
    "r2": "R²",
    "line_r2": "Baseline",
    "rmse": "RMSE",
    "line_rmse": "Baseline",
}
_BASELINES: tuple[Measure, ...] = ("commonest", "line_r2", "line_rmse")


def score_cells(scores: SetScores, shown: ClassScore | NumberScore, is_lopsided: bool) -> Cells:
    """With a rare class, the score that counts every class alike comes first."""
    if isinstance(shown, ClassScore):
        cells: Cells = {"balanced": f"{shown.balanced_accuracy:.1%}"} if is_lopsided else {}
        cells["accuracy"] = f"{scores.accuracy:.1%}"
        cells["commonest"] = f"{scores.commonest_accuracy:.1%}"
        return cells
    line = next((line for line in scores.straight_lines if line.name == shown.name), None)
    return {
        "r2": fixed(shown.r2, 3) if not shown.r2 < -99 else significant(shown.r2, 2),
        "line_r2": fixed(line.r2, 3) if line else DASH,
        "rmse": significant(shown.rmse, 3),
        "line_rmse": significant(line.rmse, 3) if line else DASH,
    }


def _stands_out(measure: Measure, cells: Cells) -> bool:
    return measure not in _BASELINES and not (measure == "accuracy" and "balanced" in cells)


def _spoken(cells: Cells) -> str:
    return ", ".join(f"{_TITLES[measure]} {text}" for measure, text in cells.items())


class ScoreGrid(QWidget):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Scores")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setToolTip("Click a line to picture its rows")
        self.lines: dict[str, Cells] = {}
        self.chosen = ""
        self.wanted = ""  # The line that the user picked.

    def show_lines(self, lines: dict[str, Cells]) -> None:
        if len(lines) != len(self.lines):
            self.updateGeometry()
        self.update()
        if lines != self.lines:
            self.lines = lines
            said = (f"{name}: {_spoken(cells)}" for name, cells in lines.items())
            self.setAccessibleDescription(". ".join(said))

    def sizeHint(self) -> QSize:
        return QSize(240, self._step * (len(self.lines) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, step = colours(), self._step
        titles: Cells = {each: _TITLES[each] for each in next(iter(self.lines.values()), ())}
        left = self.fontMetrics().horizontalAdvance("Validation") + 8
        width = (self.width() - left - 6) / max(len(titles), 1)
        with QPainter(self) as painter:
            for at, (name, cells) in enumerate([("", titles), *self.lines.items()]):
                box = QRectF(0, at * step, self.width(), step)
                if name == self.chosen and len(self.lines) > 1:
                    painter.fillRect(box, faded(theme.accent, 0.2 if self.hasFocus() else 0.1))
                painter.setFont(self.font())
                painter.setPen(theme.text)
                painter.drawText(box.adjusted(6, 0, 0, 0), LEFT, name.capitalize())
                for place, (measure, text) in enumerate(cells.items()):
                    is_main = bool(name) and _stands_out(measure, cells)
                    painter.setFont(scaled_font(self.font(), 1 if name else 0.86, bold=is_main))
                    painter.setPen(theme.text if is_main else theme.muted)
                    cell = QRectF(left + place * width, box.top(), width, step)
                    painter.drawText(cell, RIGHT, elided(painter, text, width))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(int(event.position().y() // self._step) - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = arrow_step(event.key())[1]
        if move and self.chosen in self.lines:
            self._choose(list(self.lines).index(self.chosen) + move)
        else:
            super().keyPressEvent(event)

    @property
    def _step(self) -> int:
        return self.fontMetrics().height() + 5

    def _choose(self, place: int) -> None:
        if 0 <= place < len(self.lines):
            self.wanted = list(self.lines)[place]
            self.update()
            self.chosen_changed.emit()
