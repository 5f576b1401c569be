"""The preview of a data file: exactly what will be imported, with every guess changeable."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QWidget,
)

from ...engine import InputError, Table
from ...engine.language import tr
from ...engine.messages import listed, quoted, sentences, with_commas
from ...engine.readers import (
    Reading,
    ReadOptions,
    read_file,
)
from ...engine.table import (
    awaits_order,
    describe_table,
    likely_sequence,
    with_choices,
)
from ..sheet.column_commands import ORDER_NAMES, ColumnCommands
from ..sheet.model import SheetModel
from ..sheet.view import SheetView
from ..tasks import Cancelled, run_task
from ..theme import text_scale
from ..widgets import Card, FittedChooser, column, label, row, scrolling
from .column_choices import ColumnChoices
from .reading_form import ReadingForm
from .series_offer import SeriesOffer
from .standard_question import StandardQuestion

_MOST_NOTES = 8


class ImportDialog(QDialog):
    """Raises Cancelled if the user gives up on the first reading."""

    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import {name}", name=path.name))
        self.resize((QSize(1000, 600) * text_scale()).boundedTo(parent.size() - QSize(40, 40)))
        self._path = path
        self.options = ReadOptions()  # As chosen, without the guesses.
        self.form = ReadingForm(self)
        self.form.changed.connect(self._change)
        self._chosen = ColumnChoices()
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
        self.mend = QPushButton(tr("Take as Missing"), autoDefault=False)
        self.mend.clicked.connect(self._take_strays_as_missing)
        self.orders = {
            order: QPushButton(ORDER_NAMES[order], autoDefault=False) for order in ("dmy", "mdy")
        }
        for order, button in self.orders.items():
            button.clicked.connect(lambda _=False, order=order: self._change("dates", order))
        self.keep_codes = QPushButton(autoDefault=False)
        self.keep_codes.clicked.connect(
            lambda: self._change("not_missing", self.options.not_missing + self._reading.codes)
        )
        self.standard = FittedChooser(tr("Standard"))
        self.standard.activated.connect(lambda: self._choose_standard(self.standard.currentData()))
        self.question = StandardQuestion()
        self.question.answered.connect(self._choose_standard)
        self.series = SeriesOffer()
        self.series.taken.connect(self._choose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        trouble = row(self.problem, self.mend, *self.orders.values())
        trouble.setStretch(0, 1)
        notes = row(self.notes, self.keep_codes)
        notes.setStretch(0, 1)
        hint = label(
            tr("Click a column's name to change its role or kind, or to add a standard."),
            "muted",
            wraps=True,
        )
        choice = row(label(tr("Standard (target)")), self.standard, buttons, spacing=10)
        choice.insertStretch(2)
        self.view.setMinimumHeight(9 * self.fontMetrics().height())
        page = column(
            self.form.fields,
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
            options, self._chosen = replace(options, header=None), ColumnChoices()
        if name == "dates":  # It overrules what was chosen for single columns.
            self._chosen.forget_date_orders()
        try:
            self._read(self, options)
        except Cancelled:
            self.form.show_reading(self._reading)

    def _read(self, parent: QWidget, options: ReadOptions) -> None:
        try:
            reading = run_task(
                parent,
                tr("Reading {name}…", name=self._path.name),
                lambda progress: read_file(self._path, options, progress),
            )
            failure = ""
        except InputError as error:
            reading, failure = Reading(Table.of([]), options, self._reading.sheets), str(error)
        self.options, self._reading = options, reading
        self.form.show_reading(reading, shows_all=bool(failure))
        self._show_table(self._chosen.applied_to(reading.table, options))
        self.import_button.setEnabled(not failure)
        if failure:
            self.summary.setText(
                tr("This file cannot be read as it is. Mend it, or change a choice above.")
            )
            self.problem.setText(failure)
            self.problem.show()

    def _choose_standard(self, place: int) -> None:
        if place >= 0:
            self._choose(with_choices(self.table, standards=[place + 1]))

    def _choose(self, table: Table) -> None:
        self._chosen.note(self.table, table)
        self._show_table(table)

    def _show_doubts(self, table: Table) -> None:
        """The notes, and in a toss-up the question. Those on a guess go once it is overruled."""
        reading = self._reading
        asked = [
            c.id for name in reading.candidates for c in reading.table.columns if c.name == name
        ]
        self.question.offer(table, [table.column(column_id) for column_id in asked])
        chosen = reading.as_chosen(table)
        notes = [*chosen.without_standard_guess().notes[:_MOST_NOTES], *chosen.standard_notes]
        if (runs := likely_sequence(table)) is not None:
            notes.append(
                tr(
                    "The rows come in runs by {name}. To learn and hold out each run "
                    "as a whole, click that column's name and choose Sequence, or Group if the "
                    "order within a run means nothing.",
                    name=quoted(runs.name),
                )
            )
        self.notes.setText(sentences(*notes))
        self.notes.setVisible(bool(notes))
        self.keep_codes.setText(tr("Keep {codes} as Data", codes=with_commas(reading.codes[:3])))
        self.keep_codes.setVisible(bool(reading.codes))

    def _show_table(self, table: Table) -> None:
        self._show_doubts(table)
        self.series.offer(table)
        self.sheet.show_table(table)
        self.view.fit_columns()
        standards = table.in_role("standard")
        several = (
            [] if len(standards) == 1 else [(-1, listed([c.name for c in standards]) or tr("None"))]
        )
        names = [(place, column.name) for place, column in enumerate(table.columns)]
        self.standard.offer(several + names, -1 if several else table.position(standards[0]))
        self.summary.setText(describe_table(table))
        strays = table.spoiled_columns()
        count = sum(len(column.stray_rows) for column in strays)
        # Dates that only wait for their order are not to be thrown away.
        asks_order = bool(strays) and awaits_order(strays[0])
        more = tr("In all, {count:,} cells cannot be read.", count=count)
        first = strays[0].describe_stray(strays[0].stray_rows[0]) if strays else ""
        self.problem.setText(sentences(first, more if count > 1 and not asks_order else ""))
        self.problem.setVisible(bool(strays))
        self.mend.setVisible(bool(strays) and not asks_order)
        for button in self.orders.values():
            button.setVisible(asks_order)
        if shown := strays or standards:
            row_in_view = int(strays[0].stray_rows[0]) if strays else 0
            self.view.go_to(row_in_view, table.position(shown[0]))
