"""The preview's row of choices on how a file is read."""

import re
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox, QWidget

from ...engine.language import tr, tr_as
from ...engine.readers import DECIMALS, ENCODINGS, FORMATS, SEPARATORS, TRANSPOSABLE, Reading
from ...engine.table import DATE_ORDERS
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import FittedChooser, Flow, column, label

_HEADERS = {True: tr("Column names"), False: tr("Samples")}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "format": (tr("Format"), FORMATS),
    "sheet": (tr("Sheet or table"), {}),
    "encoding": (tr_as("reading a file", "Encoding"), ENCODINGS),
    "separator": (tr("Separator"), SEPARATORS),
    "decimal": (tr("Decimal mark"), DECIMALS),
    "dates": (tr("Order of dates"), DATE_ORDERS),
    "transpose": (tr("Samples are in"), {False: tr("Rows"), True: tr("Columns")}),
    "header": (tr("First row"), _HEADERS),
}


class ReadingForm(QObject):
    changed = Signal(str, object)  # The name of one of the ReadOptions, and its new value.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.choosers = {name: FittedChooser(title) for name, (title, _) in _CHOICES.items()}
        for name, chooser in self.choosers.items():
            chooser.activated.connect(
                lambda _, n=name, c=chooser: self.changed.emit(n, c.currentData())
            )
        self.skip_rows, self.missing = (
            QSpinBox(maximum=100_000),
            QLineEdit(),
        )
        self.skip_rows.setKeyboardTracking(False)
        self.skip_rows.valueChanged.connect(lambda count: self.changed.emit("skip_rows", count))
        self.missing.setPlaceholderText("-999, none")
        self.missing.setMaximumWidth(
            self.missing.fontMetrics().horizontalAdvance("-999, none" + "0" * 4)
        )
        self.missing.editingFinished.connect(self._change_missing)
        fields = [(name, _CHOICES[name][0], chooser) for name, chooser in self.choosers.items()]
        fields += [
            ("skip_rows", tr("Lines to skip"), self.skip_rows),
            ("missing", tr("Also missing"), self.missing),
        ]
        self.fields, self._boxes, self._titles = Flow(spacing=8), {}, {}
        for name, title, field in fields:
            self._titles[name] = heading = label(title, "muted")
            keep_scaled(heading, SMALL_TEXT)
            field.setAccessibleName(title)
            field.setSizePolicy(field.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Preferred)
            self._boxes[name] = box = QWidget()
            box.setLayout(lines := column(heading, field, spacing=2))
            lines.setStretch(1, 1)
            self.fields.addWidget(box)

    def _change_missing(self) -> None:
        parts = re.split("[,，、]", self.missing.text())
        words = tuple(filter(None, map(str.strip, parts)))
        if self.missing.isModified():
            self.missing.setModified(False)
            self.changed.emit("missing", words)

    def show_reading(self, reading: Reading, shows_all: bool = False) -> None:
        options, sheets = reading.options, reading.sheets
        for name, chooser in self.choosers.items():
            value, entries = getattr(options, name), dict(_CHOICES[name][1])
            entries |= {sheet: sheet for sheet in sheets if name == "sheet"}
            applies = options.format in TRANSPOSABLE if name == "transpose" else value is not None
            applies |= name == "dates" and reading.doubts_dates
            self._boxes[name].setVisible(bool(entries) and (shows_all or applies))
            if value not in entries:
                entries = {
                    value: (tr("Not known") if applies else tr_as("reading a file", "Guess"))
                    if value is None
                    else str(value)
                } | entries
            chooser.offer(entries.items(), value)
        self._titles["header"].setText(tr("First column") if options.transpose else tr("First row"))
        self._boxes["skip_rows"].setVisible(shows_all or options.skip_rows is not None)
        self.skip_rows.blockSignals(True)
        self.skip_rows.setValue(options.skip_rows or 0)
        self.skip_rows.blockSignals(False)
        self.missing.setText(", ".join(options.missing))
