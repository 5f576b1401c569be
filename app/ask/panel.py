"""The Ask tab: give the network inputs of your own, and see how its answer moves with each."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QHideEvent, QShowEvent

from ...engine import Model, Table
from ...engine.language import tr
from ...engine.responses import Sweep
from ..charts.input_pictures import InputPicture, input_cells, picture_of
from ..charts.plotted_standard import PlottedStandard
from ..document import Document
from ..memo import Memo
from .fields import InputField
from .input_list import InputList
from .layout import ALL, AskLayout
from .live_curves import LiveCurves
from .question import question_from, with_drawing, with_positions
from .ranking import Ranking
from .readings import Reading

_MOST_ANSWERS = 6
_FEW_INPUTS = 4  # So few keep the table's order.


class AskPanel(AskLayout):
    """It starts from the selected sample, and follows the selection."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._basis: tuple[object, ...] = ()
        self._standards: list[PlottedStandard] = []
        self._picture: InputPicture | None = None  # Drawn on the pad, in place of the fields.
        self._row: int | None = None  # The sample that the question began from.
        self._question: Table | None = None
        self._curves, self._doubts = LiveCurves(document, self), Memo()
        self.inputs, self.ranking = InputList(self), Ranking(document, self)
        self._is_finding = False
        self._connect()

    def _connect(self) -> None:
        document = self._document
        self.importance_button.clicked.connect(self._weigh_inputs)
        self._predict_button.clicked.connect(document.file_prediction_wanted)
        self.pad.drawn.connect(self._take_drawing)
        self.clear_button.clicked.connect(self.pad.clear)
        self.find_button.clicked.connect(self.find_inputs)
        self.find_bar.closed.connect(self._end_finding)
        self.find_bar.wanted.connect(self._find)
        self.find_bar.chosen.connect(self._take_found)
        self.inputs.moved.connect(self._move)
        self.inputs.limited.connect(document.edit_limits)
        self.ranking.changed.connect(self._rank)
        self.standard.activated.connect(self._change_standard)
        self.search.textChanged.connect(self._show_fields)
        self.profiler.view_changed.connect(self._curves.want_soon)
        self._curves.due.connect(self._answer)
        document.turns.tabs.connect(self._refresh)
        document.contents_changed.connect(self._refresh)
        document.contents_changed.connect(self._show_limits)
        document.opened.connect(self._start_over)
        document.view_options.changed.connect(self._follow_options)
        document.selection.changed.connect(self._follow_selection)

    @property
    def fields(self) -> list[InputField]:
        return self.inputs.fields

    def find_inputs(self) -> None:
        """Open the line that asks for a search."""
        if self._picture:
            self._document.view_options.set(shows_input_picture=False)
        self._is_finding = True
        self.importance_button.setChecked(False)
        self._show_parts()
        self.find_bar.aim.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._follow_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.view_options.set(asked=None)

    def leaveEvent(self, event: QEvent) -> None:
        self._rank()

    def _start_over(self) -> None:
        self._is_finding = False
        self.search.clear()
        self._show_parts()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        model, table = self._document.model, self._document.table
        is_usable = model is not None and len(table) > 0
        self._content.setVisible(is_usable)
        self._empty.setVisible(not is_usable)
        self._empty.setText(self._document.why_no(tr("A question for the network")))
        if model is None or not is_usable:
            return
        if is_new := self._basis != (basis := self._basis_for(model)):
            self._basis = basis
            self._take_up(model)
        if len(self.inputs.sweeps) > _FEW_INPUTS:
            self.ranking.follow(model, self._document.tame_table)
        if is_new:
            self._show_fields()
            self._take_selected_sample()
        elif self._document.view_options.asked is None and self._question is not None:
            self._ask(self._question)
        else:
            self._curves.follow_weights()

    def _basis_for(self, model: Model) -> tuple[object, ...]:
        document = self._document
        shows_picture = document.view_options.shows_input_picture
        return (
            model.encoder,
            model.schema.ranges,
            model.threshold,
            document.tame_table,
            shows_picture,
        )

    def _is_current(self) -> bool:
        model = self._document.model
        return self.isVisible() and model is not None and self._basis == self._basis_for(model)

    def _follow_options(self) -> None:
        if not self._is_current():
            self._refresh()

    def _take_up(self, model: Model) -> None:
        table = self._document.tame_table
        shows_picture = self._document.view_options.shows_input_picture
        self._picture = picture_of(model, table) if shows_picture else None
        self._standards, self._question = PlottedStandard.all_of(model, table), None
        self.ranking.forget()
        self.inputs.offer([] if self._picture else Sweep.all_of(model, table))
        self.profiler.start_over()
        self._curves.forget()
        self.find_bar.offer(model)
        self._offer([each.name for each in self._standards], len(self.inputs.sweeps))
        self._show_parts()

    def _show_parts(self) -> None:
        self._arrange(bool(self._picture), self._is_finding)
        self._show_limits()

    def _show_limits(self) -> None:
        self.inputs.show_limits(self._document.contents.limits, self._is_finding)
        self.find_bar.take_limits(self.inputs.limits)

    @property
    def _plotted(self) -> list[PlottedStandard]:
        at = self.standard.currentData()
        return self._standards if at in (ALL, None) else [self._standards[at]]

    def _change_standard(self) -> None:
        self.profiler.start_over()
        self._curves.forget()
        self._rank()
        self._show_fields()

    def _rank(self) -> None:
        """Nothing moves from under the pointer while the network trains."""
        is_in_use = self.profiler.underMouse() and self._document.run.is_running
        if self._is_current() and not is_in_use:
            outputs = [standard.outputs for standard in self._plotted]
            self.inputs.order = self.ranking.order(outputs, self.inputs.order)
            self._show_fields()

    def _show_fields(self) -> None:
        fields = self.inputs.shown(self.search.text())
        self.profiler.show_fields(fields, len(self._plotted), self.search)
        self._curves.want_soon()

    def _follow_selection(self) -> None:
        if self._document.selection.row != self._row:
            self._take_selected_sample()

    def _take_selected_sample(self) -> None:
        document = self._document
        if self._is_current() and (row := document.selection.row) is not None:
            self._row, question = row, question_from(document.table, row)
            if self._picture:
                self.pad.show_sample(self._picture, input_cells(document.table, row))
            self.find_bar.forget()
            self._take_found(question, None, ())

    def _take_found(self, question: Table, earlier: Table | None, changed: tuple[int, ...]) -> None:
        self.inputs.first_ids = changed if len(self.inputs.sweeps) > _FEW_INPUTS else ()
        self.inputs.show_question(question, earlier)
        self._show_fields()
        if changed:
            self.profiler.verticalScrollBar().setValue(0)
        self._ask(question)

    def _take_drawing(self) -> None:
        if self._question is not None and self._is_current():
            self._ask(with_drawing(self._question, self.pad.cells))

    def _move(self, sweep: Sweep, position: float) -> None:
        if self._question is not None and self._is_current():
            self.find_bar.outdate()
            self.inputs.note_question(
                question := with_positions(self._question, [(sweep, position)])
            )
            self._ask(question)

    def _ask(self, question: Table) -> None:
        self._question = question
        self._document.view_options.set(asked=question)
        self._answer()

    def _answer(self) -> None:
        model, asked = self._document.model, self._question
        if model is None or asked is None or not self._is_current():
            return
        if (news := self._curves.news(model, asked, self.profiler.in_view)) is None:
            return
        named, plotted = self._standards[:_MOST_ANSWERS], self._plotted
        named = named if plotted[0] in named else [*named[:-1], plotted[0]]
        self.answers.show_answers([Reading.of(s, news.answer) for s in named], bool(self._picture))
        self.profiler.show_curves(
            [Reading.of(s, news.answer) for s in plotted], news.fields, news.curves
        )
        # Nearly any drawing inks some pixel more than the samples did, so that is no news.
        doubts = (
            []
            if self._picture
            else self._doubts.get((asked, model.schema), partial(model.doubts, asked))
        )
        warnings = [*model.cautions, *(doubt.sentence_for_one for doubt in doubts)]
        self.warning.setText(next(iter(warnings), ""))
        self.warning.setVisible(bool(self.warning.text()))

    def _find(self) -> None:
        if self._question is not None and self._is_current():
            self.find_bar.search(self._question)

    def _end_finding(self) -> None:
        self._is_finding = False
        self._show_parts()
        self.find_button.setFocus()

    def _weigh_inputs(self) -> None:
        snapshot, button = self._document.snapshot, self.importance_button
        button.setChecked(bool(button.isChecked() and snapshot and self.importance.weigh(snapshot)))
        self._show_parts()
