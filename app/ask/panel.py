"""The Ask tab: give the network inputs of your own, and see which of them matter."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from ...engine import Model
from ...engine.responses import Span, permutation_importance
from ..charts.input_pictures import InputPicture, input_cells, picture_of
from ..charts.plotted_standard import PlottedStandard
from ..document import Document
from ..number_text import as_in_column, fixed, significant
from ..tasks import Cancelled, run_task
from ..theme import keep_scaled
from ..widgets import STRETCH, column, label, placeholder, row, scrolling, tab_after
from .bars import Bar, Bars
from .fields import InputField, field_for
from .pad import Pad
from .response_curve import ResponseCurve

_MOST_FIELDS = 100
_MOST_CLASSES, _MOST_BESIDE_A_PAD = 3, 10
_MOST_ANSWERS = 6
_MOST_IMPORTANCES = 20


class AskPanel(QWidget):
    """It starts from the selected sample, and follows the selection."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: list[InputField] = []
        self._basis: tuple[object, ...] = ()
        self._standards: list[PlottedStandard] = []
        self._picture: InputPicture | None = None  # Drawn on the pad, in place of the fields.
        self._row: int | None = None  # The sample that the fields began from.
        self._followed: Span | None = None
        self.answers, self.importances, self.response = (
            Bars("Answer"),
            Bars("Importance of inputs"),
            ResponseCurve(),
        )
        self.warning, self._importance_note = (
            label(style="problem", wraps=True),
            label(style="muted", wraps=True),
        )
        keep_scaled(self._importance_note, 0.86)
        self.importance_button = QPushButton("What Matters?")
        self.importance_button.setCheckable(True)
        self.importance_button.clicked.connect(self._weigh_inputs)
        self._predict_button = QPushButton("Predict a File…")
        self._predict_button.clicked.connect(document.file_prediction_wanted)
        self.pad, self.clear_button = Pad(), QPushButton("Clear")
        self.pad.drawn.connect(self._ask)
        self.clear_button.clicked.connect(self.pad.clear)
        self._inputs = column(spacing=3)
        self._scroll = scrolling(
            column(self._importance_note, self.importances, self._inputs, STRETCH, margin=2)
        )
        self._empty = placeholder("")
        buttons = row(self.clear_button, self.importance_button, self._predict_button, STRETCH)
        self._content = QWidget()
        top = row(self.pad, self.answers, spacing=12)
        top.setStretch(0, 3)
        top.setStretch(1, 2)
        self._content.setLayout(
            column(top, self.warning, self._scroll, self.response, buttons, spacing=3)
        )
        self.setLayout(column(self._content, self._empty, margin=5))
        document.turns.tabs.connect(self._refresh)
        document.contents_changed.connect(self._refresh)
        document.view_options.changed.connect(self._follow_options)
        document.selection.changed.connect(self._follow_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.view_options.set(asked=None)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        model, table = self._document.model, self._document.table
        is_usable = model is not None and len(table) > 0
        self._content.setVisible(is_usable)
        self._empty.setVisible(not is_usable)
        self._empty.setText(self._document.why_no("A question for the network"))
        if model is None or not is_usable:
            return
        if self._basis != (basis := self._basis_for(model)):
            self._basis = basis
            self._make_fields(model)
            self._take_selected_sample()
        elif self._document.view_options.asked is None:
            self._ask()
        else:
            self._answer()

    def _basis_for(self, model: Model) -> tuple[object, ...]:
        document = self._document
        return model.encoder, document.tame_table, document.view_options.shows_input_picture

    def _follow_options(self) -> None:
        if not self._is_current():
            self._refresh()

    def _make_fields(self, model: Model) -> None:
        table = self._document.tame_table
        shows_picture = self._document.view_options.shows_input_picture
        self._picture = picture_of(model, table) if shows_picture else None
        spans = [
            Span.over(code, table.column(code.column_id))
            for code in model.encoder.given[: 0 if self._picture else _MOST_FIELDS]
        ]
        self._standards = PlottedStandard.all_of(model, table)
        if spans != [field.span for field in self.fields]:
            for field in self.fields:
                field.deleteLater()
            self.fields = [field_for(span, self._ask) for span in spans]
            for field in self.fields:
                self._inputs.addWidget(field)
            tab_after(self._predict_button, *self.fields)
            self._followed = spans[0] if spans else None
        self._show_importances({}, "")

    def _follow_selection(self) -> None:
        if self._document.selection.row != self._row:
            self._take_selected_sample()

    def _take_selected_sample(self) -> None:
        document = self._document
        if self.isVisible() and self._is_current() and (row := document.selection.row) is not None:
            self._row = row
            if self._picture:
                self.pad.show_sample(self._picture, input_cells(document.table, row))
            for field in self.fields:
                cells = document.table.column(field.span.code.column_id)
                field.show_text("" if row in cells.stray_rows else cells.text(row))
            self._ask()

    def _is_current(self) -> bool:
        model = self._document.model
        return model is not None and self._basis == self._basis_for(model)

    def _ask(self, changed: Span | None = None) -> None:
        document, first = self._document, np.array([0])
        if not self._is_current() or (row := document.selection.row) is None:
            return
        sample = document.table.take(slice(row, row + 1))
        typed = [
            sample.column(f.span.code.column_id).with_texts(first, [f.text]) for f in self.fields
        ]
        if self._picture:
            pairs = zip(sample.in_role("input"), self.pad.cells[:, None], strict=True)
            typed = [
                replace(column, numbers=cell, codes=first.astype(np.int32))
                for column, cell in pairs
            ]
        blank = [column.with_texts(first, [""]) for column in sample.in_role("standard")]
        self._followed = changed or self._followed
        document.view_options.set(asked=sample.with_columns(*typed, *blank))
        self._answer()

    def _answer(self) -> None:
        model, asked = self._document.model, self._document.view_options.asked
        if model is None or asked is None or not model.encoder.reads(asked):
            return
        memory, bars = self._document.memory_of(model), []
        outputs = model.pass_through(model.inputs_for(asked, np.array([0])), memory)
        most = _MOST_BESIDE_A_PAD if self._picture and len(self._standards) == 1 else _MOST_CLASSES
        for standard in self._standards[:_MOST_ANSWERS]:
            bars += _bars(standard, standard.answers(outputs)[0], most)
        self.answers.show_bars(bars)
        # Nearly any drawing inks some pixel more than the samples did, so that is no news.
        doubts = [] if self._picture else model.doubts(asked)
        warnings = [*model.cautions, *(doubt.sentence_for_one for doubt in doubts)]
        self.warning.setText(next(iter(warnings), ""))
        self.warning.setVisible(bool(self.warning.text()))
        if self._followed:
            self.response.show_response(model, asked, self._followed, self._standards[0], memory)

    def _weigh_inputs(self) -> None:
        if not (snapshot := self._document.snapshot) or not self.importance_button.isChecked():
            self._show_importances({}, "")
            return
        model, rows = snapshot.model, snapshot.validation_rows
        try:
            rises = run_task(
                self,
                "Shuffling each input…",
                lambda progress: permutation_importance(
                    model, snapshot.stage.table, rows, progress
                ),
            )
        except Cancelled:
            self._show_importances({}, "")
            return
        which = "validation" if len(rows) else "training"
        self._show_importances(
            rises,
            f"The rise in the {which} rows' mean error when an input is "
            f"shuffled, at cycle {snapshot.cycle:,}:",
        )
        self._scroll.verticalScrollBar().setValue(0)

    def _show_importances(self, rises: dict[str, float], note: str) -> None:
        ranked = sorted(rises.items(), key=lambda item: -item[1])[:_MOST_IMPORTANCES]
        self.importances.show_bars(
            [(name, rise / max(ranked[0][1], 1e-12), fixed(rise, 3), None) for name, rise in ranked]
        )
        self._importance_note.setText(note)
        self._importance_note.setVisible(bool(note))
        self.importance_button.setChecked(bool(rises))
        for widget in (self.answers, *self.fields):
            widget.setVisible(not rises)
        for widget in (self.pad, self.clear_button):
            widget.setVisible(bool(self._picture) and not rises)
        self.response.setVisible(not (self._picture or rises))
        self._scroll.setVisible(bool(rises) or not self._picture)


def _bars(standard: PlottedStandard, answer: np.ndarray, most: int) -> list[Bar]:
    if standard.threshold and not standard.classes:
        chance = ("1", float(answer[0]), f"{answer[0]:z.1%}", 1)
        return [(standard.name, None, str(standard.chosen(answer)), None), chance]
    if not standard.classes:
        figure = as_in_column(float(answer[0]), standard.notation, partial(significant, digits=5))
        return [(standard.name, None, figure, None)]
    likeliest = np.argsort(-answer, kind="stable")[:most].tolist()
    chances = [
        (standard.classes[at], float(answer[at]), f"{answer[at]:z.1%}", at)
        for at in sorted(likeliest)
    ]
    return [(standard.name, None, standard.classes[standard.chosen(answer)], None), *chances]
