"""The preview of a data file: exactly what will be imported, with every guess changeable."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from ...engine import InputError, Table
from ...engine.messages import listed
from ...engine.readers import (
    DECIMALS,
    ENCODINGS,
    FORMATS,
    SEPARATORS,
    TRANSPOSABLE,
    Reading,
    ReadOptions,
    read_file,
)
from ...engine.table import (
    DATE_ORDERS,
    DATES_REASON,
    Column,
    Notation,
    describe_table,
    ignoring_note,
    order_of,
    with_choices,
)
from ..sheet.column_commands import ColumnCommands
from ..sheet.model import SheetModel
from ..sheet.view import SheetView
from ..tasks import Cancelled, run_task
from ..theme import keep_scaled, text_scale
from ..widgets import Card, FittedChooser, Flow, column, label, row, scrolling
from .series_offer import SeriesOffer
from .standard_question import StandardQuestion

_HEADERS = {True: "Column names", False: "Samples"}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "format": ("Format", FORMATS),
    "sheet": ("Sheet or table", {}),
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimal mark", DECIMALS),
    "dates": ("Order of dates", DATE_ORDERS),
    "transpose": ("Samples are in", {False: "Rows", True: "Columns"}),
    "header": ("First row", _HEADERS),
}
_MOST_NOTES = 8


class ImportDialog(QDialog):
    """Raises Cancelled if the user gives up on the first reading."""

    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {path.name}")
        self.resize((QSize(1000, 600) * text_scale()).boundedTo(parent.size() - QSize(40, 40)))
        self._path = path
        self.options = self._shown_options = ReadOptions()  # As chosen, and with the guesses.
        self._chosen: dict[str, Column] = {}  # By the name that the file gives.
        self._sheets: tuple[str, ...] = ()
        self._reading = Reading(Table.of([]), self.options)
        self.sheet = SheetModel(self, lambda _text, table: self._choose(table), is_preview=True)
        self.view = SheetView(self.sheet)
        self.view.setTabKeyNavigation(False)
        self.columns = ColumnCommands(self.view)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(
            lambda point: self.columns.menu.popup(self.view.mapToGlobal(point))
        )
        self.summary, self.notes = (
            label(style="heading", wraps=True),
            label(style="muted", wraps=True),
        )
        self.problem = label(style="problem", wraps=True)
        self.mend = QPushButton("Take as Missing", autoDefault=False)
        self.mend.clicked.connect(self._take_strays_as_missing)
        self.keep_codes = QPushButton(autoDefault=False)
        self.keep_codes.clicked.connect(
            lambda: self._change("not_missing", self.options.not_missing + self._reading.codes)
        )
        self.standard = FittedChooser("Standard")
        self.standard.activated.connect(lambda: self._choose_standard(self.standard.currentData()))
        self.question = StandardQuestion()
        self.question.answered.connect(self._choose_standard)
        self.series = SeriesOffer()
        self.series.taken.connect(self._choose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        trouble = row(self.problem, self.mend)
        trouble.setStretch(0, 1)
        notes = row(self.notes, self.keep_codes)
        notes.setStretch(0, 1)
        hint = label(
            "Click a column's name to change its role or kind, or to add a standard.",
            "muted",
            wraps=True,
        )
        choice = row(label("Standard (target)"), self.standard, buttons, spacing=10)
        choice.insertStretch(2)
        self.view.setMinimumHeight(9 * self.fontMetrics().height())
        page = column(
            self._option_row(),
            Card(self.view),
            hint,
            self.summary,
            trouble,
            notes,
            self.question,
            self.series,
            spacing=8,
        )
        page.setStretch(1, 1)
        # With large text, or many notes, all this scrolls and the buttons stay in view.
        area = scrolling(page)
        area.setStyleSheet("QScrollArea, QScrollArea > * > #page { background: transparent }")
        self.setLayout(column(area, choice, spacing=8, margin=14))
        # Only once it is in the dialog, or Enter would go to Cancel after a click elsewhere.
        self.import_button.setDefault(True)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self._read(parent, self.options)
        self.import_button.setFocus()

    @property
    def table(self) -> Table:
        return self.sheet.table

    def _option_row(self) -> Flow:
        self.choosers = {name: FittedChooser(title) for name, (title, _) in _CHOICES.items()}
        for name, chooser in self.choosers.items():
            chooser.activated.connect(lambda _, n=name, c=chooser: self._change(n, c.currentData()))
        self.skip_rows, self.missing = (
            QSpinBox(maximum=100_000),
            QLineEdit(),
        )
        self.skip_rows.setKeyboardTracking(False)
        self.skip_rows.valueChanged.connect(lambda count: self._change("skip_rows", count))
        self.missing.setPlaceholderText("-999, none")
        self.missing.setMaximumWidth(self.fontMetrics().horizontalAdvance("-999, none" + "0" * 4))
        self.missing.editingFinished.connect(self._change_missing)
        fields = [(name, _CHOICES[name][0], chooser) for name, chooser in self.choosers.items()]
        fields += [
            ("skip_rows", "Lines to skip", self.skip_rows),
            ("missing", "Also missing", self.missing),
        ]
        layout, self._boxes, self._titles = Flow(spacing=8), {}, {}
        for name, title, field in fields:
            self._titles[name] = heading = label(title, "muted")
            keep_scaled(heading, 0.86)
            field.setAccessibleName(title)
            field.setSizePolicy(field.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Preferred)
            self._boxes[name] = box = QWidget()
            box.setLayout(lines := column(heading, field, spacing=2))
            lines.setStretch(1, 1)
            layout.addWidget(box)
        return layout

    def _change_missing(self) -> None:
        words = tuple(word.strip() for word in self.missing.text().split(",") if word.strip())
        if self.missing.isModified():
            self.missing.setModified(False)
            self._change("missing", words)

    def _take_strays_as_missing(self) -> None:
        words = {
            column.text(row) for column in self.table.columns for row in column.stray_rows[:1000]
        }
        self._change("missing", (*self.options.missing, *sorted(words)))

    def _change(self, name: str, value: Any) -> None:
        """Only what the user chose is kept. The rest is guessed again to suit it."""
        options = replace(ReadOptions() if name == "format" else self.options, **{name: value})
        if options.transpose != self.options.transpose:
            # What was chosen for the rows and columns does not hold once they change places.
            options, self._chosen = replace(options, header=None), {}
        if name == "dates":  # It overrules what was chosen for single columns.
            self._chosen = {n: replace(c, notation=Notation()) for n, c in self._chosen.items()}
        try:
            self._read(self, options)
        except Cancelled:
            self._show_options(self._shown_options, self._sheets)

    def _read(self, parent: QWidget, options: ReadOptions) -> None:
        try:
            reading = run_task(
                parent,
                f"Reading {self._path.name}…",
                lambda progress: read_file(self._path, options, progress),
            )
            failure = ""
        except InputError as error:
            reading, failure = Reading(Table.of([]), options, self._sheets), str(error)
        self.options, self._reading = options, reading
        self._show_options(reading.options, reading.sheets, shows_all=bool(failure))
        self._show_table(self._with_own_choices(reading.table))
        self.import_button.setEnabled(not failure)
        if failure:
            self.summary.setText(
                "This file cannot be read as it is. Mend it, or change a choice above."
            )
            self.problem.setText(failure)
            self.problem.show()

    def _show_options(
        self, options: ReadOptions, sheets: tuple[str, ...], shows_all: bool = False
    ) -> None:
        self._shown_options, self._sheets = options, sheets
        for name, chooser in self.choosers.items():
            value, entries = getattr(options, name), dict(_CHOICES[name][1])
            entries |= {sheet: sheet for sheet in sheets if name == "sheet"}
            applies = options.format in TRANSPOSABLE if name == "transpose" else value is not None
            applies |= name == "dates" and self._reading.doubts_dates
            self._boxes[name].setVisible(bool(entries) and (shows_all or applies))
            if value not in entries:
                entries = {
                    value: ("Not known" if applies else "Guess") if value is None else str(value)
                } | entries
            chooser.offer(entries.items(), value)
        self._titles["header"].setText("First column" if options.transpose else "First row")
        self._boxes["skip_rows"].setVisible(shows_all or options.skip_rows is not None)
        self.skip_rows.blockSignals(True)
        self.skip_rows.setValue(options.skip_rows or 0)
        self.skip_rows.blockSignals(False)
        self.missing.setText(", ".join(options.missing))

    def _choose_standard(self, place: int) -> None:
        if place >= 0:
            self._choose(with_choices(self.table, standards=[place + 1]))

    def _choose(self, table: Table) -> None:
        for old, new in zip(self.table.columns, table.columns, strict=True):
            if _choices_of(old) != _choices_of(new):
                as_read = next(
                    (name for name, own in self._chosen.items() if own.id == new.id), old.name
                )
                self._chosen[as_read] = new
        self._show_table(table)

    def _with_own_choices(self, table: Table) -> Table:
        """Reading the file another way keeps what was chosen for the columns that it still has."""
        self._chosen = {
            name: own
            for name, own in self._chosen.items()
            if not table.columns or any(c.name == name for c in table.columns)
        }
        changed = []
        for found in table.columns:
            if (own := self._chosen.get(found.name)) is not None:
                order = order_of(own.notation.dates) or self.options.dates
                cells = found.as_dates(order) if own.kind == "date" else found.as_kind(own.kind)
                changed.append(
                    replace(cells, name=own.name, role=own.role, known_ahead=own.known_ahead)
                )
                self._chosen[found.name] = changed[-1]
        try:
            return table.with_columns(*changed)
        except InputError:  # A new name is now another column's.
            return table

    def _show_doubts(self, table: Table) -> None:
        """The notes, and in a toss-up the question. Those on a guess go once it is overruled."""
        reading = self._reading
        asked = [
            c.id for name in reading.candidates for c in reading.table.columns if c.name == name
        ]
        self.question.offer(table, [table.column(column_id) for column_id in asked])
        guessed, present = ([c.id for c in t.in_role("standard")] for t in (reading.table, table))
        notes = [
            *reading.without_standard_guess().notes[:_MOST_NOTES],
            *(reading.standard_notes if guessed == present else ()),
        ]
        outdated = ignoring_note([column.name for column in table.in_role("time")], DATES_REASON)
        notes = [note for note in notes if note != outdated]
        self.notes.setText(" ".join(notes))
        self.notes.setVisible(bool(notes))
        self.keep_codes.setText(f"Keep {', '.join(reading.codes[:3])} as Data")
        self.keep_codes.setVisible(bool(reading.codes))

    def _show_table(self, table: Table) -> None:
        self._show_doubts(table)
        self.series.offer(table)
        self.sheet.show_table(table)
        self.view.fit_columns()
        standards = table.in_role("standard")
        several = (
            [] if len(standards) == 1 else [(-1, listed([c.name for c in standards]) or "None")]
        )
        names = [(place, column.name) for place, column in enumerate(table.columns)]
        self.standard.offer(several + names, -1 if several else table.position(standards[0]))
        self.summary.setText(describe_table(table))
        strays = table.spoiled_columns()
        count = sum(len(column.stray_rows) for column in strays)
        more = f" In all, {count:,} cells are not." * (count > 1)
        self.problem.setText(
            strays[0].describe_stray(strays[0].stray_rows[0]) + more if strays else ""
        )
        self.problem.setVisible(bool(strays))
        # Dates that only wait for their order are not to be thrown away.
        self.mend.setVisible(
            bool(strays) and not (self._reading.doubts_dates and self._shown_options.dates is None)
        )
        if shown := strays or standards:
            row_in_view = int(strays[0].stray_rows[0]) if strays else 0
            self.view.go_to(row_in_view, table.position(shown[0]))


def _choices_of(column: Column) -> tuple[object, ...]:
    return column.name, column.kind, column.role, column.known_ahead, column.notation.dates
