"""Each set's scores beside their baselines. Choosing a line picks the set that is pictured."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.language import tr, tr_as
from ...engine.messages import with_commas
from ...engine.number_text import DASH, fixed, rounded, significant
from ...engine.scores import SET_NAMES, ClassScore, NumberScore, SetScores
from ...engine.table import Notation
from ..painting import LEFT, RIGHT
from ..theme import SMALL_TEXT, colours, faded, scaled_font
from ..widgets import arrow_step

Measure = Literal["balanced", "even", "accuracy", "commonest", "r2", "line_r2", "rmse", "line_rmse"]
Cells = dict[Measure, str]

_TITLES: dict[Measure, str] = {
    "balanced": tr_as("accuracy", "Balanced"),
    "even": tr("Baseline"),
    "accuracy": tr("Accuracy"),
    "commonest": tr("Baseline"),
    "r2": "R²",
    "line_r2": tr("Baseline"),
    "rmse": "RMSE",
    "line_rmse": tr("Baseline"),
}
_MARGIN = 6
_BASELINES: tuple[Measure, ...] = ("even", "commonest", "line_r2", "line_rmse")


def score_cells(
    scores: SetScores, shown: ClassScore | NumberScore, is_lopsided: bool, notation: Notation
) -> Cells:
    """With a rare class, the score that counts every class alike comes first."""
    if isinstance(shown, ClassScore):
        cells: Cells = {}
        if is_lopsided:
            cells["balanced"] = f"{shown.balanced_accuracy:.1%}"
            # Always giving one answer finds all of one class, and none of the others.
            cells["even"] = f"{1 / len(shown.recalls):.1%}" if shown.recalls else DASH
        cells["accuracy"] = f"{scores.accuracy:.1%}"
        cells["commonest"] = f"{scores.commonest_accuracy:.1%}"
        return cells
    line = next((line for line in scores.baselines if line.name == shown.name), None)
    amount = partial(rounded, notation=notation)
    return {
        "r2": notation.with_own_mark(_r2_text(shown.r2)),
        "line_r2": notation.with_own_mark(_r2_text(line.r2)) if line else DASH,
        "rmse": amount(shown.rmse),
        "line_rmse": amount(line.rmse) if line else DASH,
    }


def _r2_text(r2: float) -> str:
    return significant(r2, 2) if r2 < -99 else fixed(r2, 3)


def _stands_out(measure: Measure, cells: Cells) -> bool:
    return measure not in _BASELINES and not (measure == "accuracy" and "balanced" in cells)


def _spoken(cells: Cells) -> str:
    return with_commas(f"{_TITLES[measure]} {text}" for measure, text in cells.items())


class ScoreGrid(QWidget):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Scores"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setToolTip(tr("Click a line to picture its rows"))
        self.lines: dict[str, Cells] = {}
        self.blocks: list[dict[Measure, int]] = []  # The measures that share lines, with widths.
        self._height = 0
        self.chosen = ""
        self.wanted = ""  # The line that the user picked.

    def show_lines(self, lines: dict[str, Cells]) -> None:
        self.update()
        if lines != self.lines:
            self.lines = lines
            self._arrange()
            said = (f"{SET_NAMES[name]}: {_spoken(cells)}" for name, cells in lines.items())
            self.setAccessibleDescription(". ".join(said))

    def sizeHint(self) -> QSize:
        return QSize(0, self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, step = colours(), self._step
        lines = [(block, name) for block in self.blocks for name in ("", *self.lines)]
        with QPainter(self) as painter:
            for at, (block, name) in enumerate(lines):
                spare = self.width() - self._names_width - sum(block.values()) - _MARGIN
                extra = min(spare / len(block), 6 * step)
                right = self._names_width
                box = QRectF(0, at * step, self.width() - spare + extra * len(block), step)
                if name == self.chosen and len(self.lines) > 1:
                    painter.fillRect(box, faded(theme.accent, 0.2 if self.hasFocus() else 0.1))
                painter.setFont(self.font())
                painter.setPen(theme.text)
                painter.drawText(box.adjusted(_MARGIN, 0, 0, 0), LEFT, SET_NAMES.get(name, ""))
                for measure, width in block.items():
                    right += width + extra
                    is_main = bool(name) and _stands_out(measure, self.lines[name])
                    painter.setFont(
                        scaled_font(self.font(), 1 if name else SMALL_TEXT, bold=is_main)
                    )
                    painter.setPen(theme.text if is_main else theme.muted)
                    text = (self.lines[name] if name else _TITLES)[measure]
                    painter.drawText(QRectF(0, box.top(), right, step), RIGHT, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(int(event.position().y() // self._step) % (len(self.lines) + 1) - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = arrow_step(event.key())[1]
        if move and self.chosen in self.lines:
            self._choose(list(self.lines).index(self.chosen) + move)
        else:
            super().keyPressEvent(event)

    @property
    def _step(self) -> int:
        return self.fontMetrics().height() + 5

    @property
    def _names_width(self) -> float:
        names = [SET_NAMES[name] for name in ("validation", *self.lines)]
        return max(map(self.fontMetrics().horizontalAdvance, names)) + _MARGIN

    def _arrange(self) -> None:
        """Scores that do not fit side by side go on below, each with its baseline if possible."""
        bold = QFontMetrics(scaled_font(self.font(), 1, bold=True)).horizontalAdvance
        small = QFontMetrics(scaled_font(self.font(), SMALL_TEXT)).horizontalAdvance
        widths: list[tuple[Measure, int]] = []
        for measure in next(iter(self.lines.values()), ()):
            advance = self.fontMetrics().horizontalAdvance if measure in _BASELINES else bold
            texts = ["−0.000", *(cells[measure] for cells in self.lines.values())]
            widths.append((measure, max(small(_TITLES[measure]), *map(advance, texts)) + _MARGIN))
        room = self.width() - self._names_width - _MARGIN
        for size in (4, 2, 1):
            self.blocks = [dict(widths[at : at + size]) for at in range(0, len(widths), size)]
            if all(sum(block.values()) <= room for block in self.blocks):
                break
        if self._height != (height := self._step * (len(self.lines) + 1) * len(self.blocks)):
            self._height = height
            self.updateGeometry()

    def _choose(self, place: int) -> None:
        if 0 <= place < len(self.lines):
            self.wanted = list(self.lines)[place]
            self.update()
            self.chosen_changed.emit()
