"""What Try Many is asked: the settings to vary, and how each combination is run."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from ...engine import InputError, Settings
from ...engine.language import tr, tr_as
from ...engine.settings import DECLARATIONS
from ...engine.trials import MOST_TRIALS, parse_values
from ..theme import icon
from ..widgets import (
    FittedChooser,
    Flow,
    action,
    column,
    label,
    plain_tip,
    row,
    tab_after,
    tool_button,
)
from .suggestions import suggestion, variable_settings

_MOST_LINES = 5


class Request(NamedTuple):
    vary: dict[str, list[Any]]
    seeds: int | None
    test_folds: int | None
    cluster: str


class _Line:
    def __init__(self, form: "TrialsForm", title: str) -> None:
        self.title, self.varied, self.values = label(title), FittedChooser(tr("Vary")), QLineEdit()
        self.values.setAccessibleName(tr("Values"))
        self.values.setPlaceholderText(tr("Values, between semicolons"))
        self.remove_button = tool_button(
            action(form, tr("Do Not Vary This"), lambda: form.remove_line(self), icon_name="close")
        )
        self.widgets = (self.title, self.varied, self.values, self.remove_button)


class TrialsForm(QWidget):
    def __init__(self, present: Callable[[], Settings]) -> None:
        super().__init__()
        self._present = present
        self.lines: list[_Line] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(2, 1)
        self.seeds = QSpinBox(minimum=0, maximum=MOST_TRIALS)
        self.seeds.setSpecialValueText(tr("Auto"))
        self.test_folds, self.cluster = FittedChooser(tr("Test folds")), QLineEdit()
        self.test_folds.offer(
            [
                (-1, tr("Auto")),
                (0, tr_as("test folds", "None")),
                *((n, str(n)) for n in (2, 3, 5, 10, 20)),
            ]
        )
        self.cluster.setPlaceholderText(tr("This computer"))
        self.add_button, self.run_button = (
            QPushButton(icon("plus"), tr("&Vary Another")),
            QPushButton(),
        )
        self.add_button.setAutoDefault(False)
        self.add_button.clicked.connect(lambda: self.add_line().varied.setFocus())
        options = Flow(
            _titled(
                tr("Seeds"),
                self.seeds,
                tr("Runs from other start weights. Auto is 1 with folds, else 3."),
            ),
            _titled(
                tr("Test folds"),
                self.test_folds,
                tr(
                    "Cross-validation: each part of the rows in turn is kept out of training, "
                    "and scored. Auto is 5 for a table of data, and none for a drawn example or "
                    "a series."
                ),
            ),
            _titled(
                tr("Run on"),
                self.cluster,
                tr("The address of a Dask cluster, as in tcp://HOST:8786"),
            ),
            self.add_button,
            self.run_button,
            spacing=10,
        )
        self.setLayout(column(self._grid, options))

    def start_over(self) -> None:
        for line in self.lines[:]:
            self._drop(line)
        self.seeds.setValue(0)
        self.test_folds.setCurrentIndex(0)

    def add_line(self) -> _Line:
        line, taken = _Line(self, tr_as("vary", "and") if self.lines else tr("Vary")), self._names()
        names = variable_settings(self._present())
        entries = [(name, DECLARATIONS[name].label) for name in names]
        unused = next(name for name in names if name not in taken)
        line.varied.offer([*entries, ("", tr_as("vary", "Nothing"))], unused)
        line.varied.activated.connect(lambda: self._suggest(line))
        self.lines.append(line)
        self._suggest(line)
        self._arrange()
        return line

    def remove_line(self, line: _Line) -> None:
        self._drop(line)
        self._arrange()
        self.lines[-1].values.setFocus()

    def request(self) -> Request:
        vary = {}
        for line, name in zip(self.lines, self._names(), strict=True):
            if name in vary:
                raise InputError(
                    tr(
                        "{setting} is varied twice. Remove one line.",
                        setting=DECLARATIONS[name].label,
                    )
                )
            if name:
                vary[name] = parse_values(name, line.values.text())
        folds = self.test_folds.currentData()
        cluster = self.cluster.text().strip()
        return Request(vary, self.seeds.value() or None, None if folds < 0 else folds, cluster)

    def _names(self) -> list[str]:
        return [line.varied.currentData() for line in self.lines]

    def _suggest(self, line: _Line) -> None:
        name = line.varied.currentData()
        line.values.setEnabled(bool(name))
        line.values.setText(
            suggestion(name, self._present()) if name else tr("The present settings")
        )
        line.values.setToolTip(plain_tip(DECLARATIONS[name].help if name else ""))

    def _drop(self, line: _Line) -> None:
        self.lines.remove(line)
        for widget in line.widgets:
            self._grid.removeWidget(widget)
            widget.hide()
            widget.deleteLater()  # Later, since one of them may be the caller.

    def _arrange(self) -> None:
        for number, line in enumerate(self.lines):
            line.title.setText(tr_as("vary", "and") if number else tr("Vary"))
            for place, widget in enumerate(line.widgets):
                self._grid.removeWidget(widget)
                self._grid.addWidget(widget, number, place)
                widget.show()
            line.remove_button.setVisible(len(self.lines) > 1)
        self.add_button.setEnabled(len(self.lines) < _MOST_LINES)
        fields = [widget for line in self.lines for widget in line.widgets[1:]]
        tab_after(self.run_button, *fields)


def _titled(title: str, field: QWidget, tip: str) -> QWidget:
    """They stay together when their row wraps."""
    field.setAccessibleName(title)
    pair = QWidget()
    pair.setToolTip(plain_tip(tip))
    pair.setLayout(row(label(title), field))
    return pair
