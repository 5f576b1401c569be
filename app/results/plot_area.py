"""The plots for one score, with their choosers and menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from ...engine.language import tr
from ...engine.scores import ClassScore
from ..document import Document
from ..widgets import FittedChooser, action, column, plain_tip
from . import plots
from .board import Board
from .class_commands import ClassCommands, WeightButton
from .plots import ResultPlot, Scored
from .tile import Tile

_OF_CLASSES = {
    "confusion": plots.ConfusionMatrix,
    "roc": plots.RocPlot,
    "precision": plots.PrecisionRecallPlot,
    "calibration": plots.CalibrationPlot,
    "classes": plots.ClassBars,
}
_OF_AMOUNTS = {
    "scatter": plots.Scatter,
    "by-output": plots.ResidualsByOutput,
    "by-input": plots.ResidualsByInput,
    "spread": plots.ResidualSpread,
}
_OF_ONE_CLASS = ("roc", "precision", "calibration")
_MOST_IN_A_SMALL_MATRIX = 12
_ROW_NUMBER = _POOLED = -1


class PlotArea(QWidget):
    picked = Signal(object)  # Places among the score's rows.

    def __init__(self, document: Document, classes: ClassCommands) -> None:
        super().__init__()
        self._document, self._classes = document, classes
        self._scored: Scored | None = None
        self._usual_focus = 0
        self._focus_name: str | None = None  # The class that the user chose.
        self._wants_pooled = True
        kinds = _OF_CLASSES | _OF_AMOUNTS
        self.plots: dict[str, ResultPlot] = {name: kind(document) for name, kind in kinds.items()}
        self.plots["threshold"] = strip = plots.ThresholdStrip(document)
        self.focus = {name: FittedChooser(tr("Class")) for name in _OF_ONE_CLASS}
        self.against = FittedChooser(tr("Input"))
        self.weight_button = WeightButton(classes)
        controls = self.focus | {"by-input": self.against, "confusion": self.weight_button}
        tiles = {
            name: Tile(self.plots[name], controls.get(name), strip if name == "confusion" else None)
            for name in kinds
        }
        self.board = Board(tiles)
        self.setLayout(column(self.board))
        self.setContentsMargins(0, 4, 0, 0)
        for name, tile in tiles.items():
            tile.set_menus(partial(self._swaps, name), partial(self._commands, name))
        for plot in self.plots.values():
            plot.picked.connect(self.picked)
        for chooser in self.focus.values():
            chooser.setToolTip(tr("The class that is set against the rest"))
            chooser.activated.connect(partial(self._choose_focus, chooser))
        self.against.activated.connect(self._show)
        self.board.arranged.connect(self._show)

    def show_scored(self, scored: Scored | None, trained: ClassScore | None) -> None:
        """The training rows say which class is rare."""
        self._scored, is_rare = scored, bool(trained and trained.is_lopsided)
        if trained:
            is_plain_pair = len(trained.classes) == 2 and not is_rare
            self._usual_focus = 1 if is_plain_pair else trained.rarest
        can_weight = self._document.settings.applies("class_weights")
        self.weight_button.setVisible(is_rare and can_weight and not self._classes.is_weighted)
        self.plots["threshold"].setVisible(bool(trained and trained.takes_threshold))
        if trained and len(trained.classes) > _MOST_IN_A_SMALL_MATRIX:
            self.board.offer(["classes", *(name for name in _OF_CLASSES if name != "classes")])
        elif scored:
            self.board.offer(list(_OF_CLASSES if trained else _OF_AMOUNTS))
        self._show()

    def titles(self) -> dict[str, str]:
        """Of the plots that this score has, in their usual order."""
        if not self._scored:
            return {}
        strip = ["threshold"] * (not self.plots["threshold"].isHidden())
        names = [name for name in self.plots if name in (*self.board.order, *strip)]
        return {name: self.plots[name].title for name in names}

    def picture_of(self, name: str) -> list[QWidget]:
        self.board.bring("confusion" if name == "threshold" else name)
        for _ in range(2):  # The tile's layout, and then that of what scrolls in it.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.plots[name].pointer = None
        return [self.plots[name]]

    def entries(self, menu: QMenu, reveal: Callable[[], object]) -> list[QAction | None]:
        def bring(name: str) -> None:
            reveal()
            self.board.bring(name)

        if not self._scored:
            return []
        choices = self._choices(menu, bring, self.board.on_show)
        return [*choices, None, self._only(self.board.order[0], menu)]

    def _swaps(self, own: str, menu: QMenu) -> list[QAction]:
        def swap(name: str) -> None:
            self.board.bring(name, own)
            self.board.tiles[name].title.setFocus()

        return self._choices(menu, swap, [own])

    def _choices(self, menu: QMenu, use: Callable[[str], None], ticked: list[str]) -> list[QAction]:
        menu.setToolTipsVisible(True)
        entries = []
        for name, title in self.titles().items():
            if name in self.board.order:
                entries.append(action(menu, title, partial(use, name), checked=name in ticked))
                entries[-1].setToolTip(plain_tip(self.plots[name].explanation))
        return entries

    def _only(self, name: str, menu: QMenu) -> QAction:
        is_single = self.board.is_single
        switch = partial(self.board.show_only, None if is_single else name)
        return action(menu, tr("&One Plot at a Time"), switch, checked=is_single)

    def _commands(self, name: str, menu: QMenu) -> list[QAction | None]:
        entries = self._picture_entries(name, menu, tr("Copy Picture"), tr("Save Picture…"))
        if name == "confusion" and "threshold" in self.titles():
            texts = tr("Copy Threshold's Picture"), tr("Save Threshold's Picture…")
            entries += self._picture_entries("threshold", menu, *texts)
        if self.board.is_single or len(self.board.on_show) > 1:
            entries += [None, self._only(name, menu)]
        return [*entries, None, *self._classes.entries(menu)] if name in _OF_CLASSES else entries

    def _picture_entries(
        self, name: str, menu: QMenu, copying: str, saving: str
    ) -> list[QAction | None]:
        document, title = self._document, self.plots[name].title

        def copy() -> None:
            document.picture_copy_wanted.emit(self.picture_of(name))

        def save() -> None:
            document.picture_saving_wanted.emit(title, self.picture_of(name))

        return [action(menu, copying, copy), action(menu, saving, save)]

    def _choose_focus(self, chooser: FittedChooser, _place: int) -> None:
        if chooser is self.focus["calibration"]:
            self._wants_pooled = chooser.currentData() == _POOLED
        if chooser.currentData() != _POOLED:
            self._focus_name = chooser.currentText()
        self._show()

    def _show(self) -> None:
        scored = self._scored
        if scored and isinstance(score := scored.score, ClassScore):
            is_chosen = self._focus_name in score.classes
            focus = score.classes.index(self._focus_name) if is_chosen else self._usual_focus
            has_many = score.votes.shape[1] > 2
            scored = replace(scored, focus=focus, is_pooled=has_many and self._wants_pooled)
            for name in self.focus.keys() & self.board.on_show:
                pooled = [(_POOLED, tr("All classes"))] * (has_many and name == "calibration")
                chosen = _POOLED if pooled and scored.is_pooled else focus
                self.focus[name].offer([*pooled, *enumerate(score.classes)], chosen)
        elif scored and "by-input" in self.board.on_show:
            columns = {each.id: each for each in plots.against_choices(scored.table)}
            names = [(each.id, each.name) for each in columns.values()]
            self.against.offer([*names, (_ROW_NUMBER, tr("Row number"))])
            scored = replace(scored, against=columns.get(self.against.currentData()))
        offered = self.titles()
        for name, plot in self.plots.items():
            plot.show_scored(scored if name in offered else None)
