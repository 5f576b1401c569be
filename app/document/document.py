"""The document owns the samples, the settings, the selection and the run.

Views read it and ask it for changes. No view knows another.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from ...engine import InputError, Model, Project, Settings, Table
from ...engine.arrays import Floats
from ...engine.encoding import FEWEST_TO_SPLIT, Samples
from ...engine.language import tr
from ...engine.network import Shape
from ...engine.table import is_same_problem, rebased
from ...engine.training import (
    NOT_BY_HAND,
    Change,
    Journal,
    LayerChange,
    Snapshot,
    settings_for_shape,
)
from ..contents import Contents
from ..tasks import Lagging
from ..training.edits import ChangeNetwork, Follow, LeaveRun, Restart
from ..training.report import Report
from ..training.run_worker import RunWorker
from .described import has_same_columns, has_same_standards
from .expectation import Expectation
from .map_grid import MapGrid
from .notices import Notices
from .pins import Pins
from .run_control import RunControl
from .selection import Selection
from .state import DocumentState
from .tame_table import TameTable
from .undo import UndoStack
from .view_options import ViewOptions

if TYPE_CHECKING:
    from ...engine.arithmetic import Worked
    from ...engine.responses import Limit


class Document(QObject):
    opened = Signal()
    closing = Signal()
    file_prediction_wanted = Signal()
    forecast_wanted = Signal()
    found_inputs_wanted = Signal()
    picture_copy_wanted = Signal(object)  # Of these widgets.
    picture_saving_wanted = Signal(str, object)  # With a name for the file.

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.notices = Notices(self)
        self._state = state = DocumentState(self, self.notices)
        self.contents_changed = state.contents_changed  # The table, settings, pins or test rows.
        self.progressed = state.progressed  # There is a new report.
        self.turns, self.locks = state.turns, state.locks
        self.training_thread = state.training_thread
        self.undo_stack = UndoStack(state)
        self.run = RunControl(state, self.undo_stack, self.notices)
        self.pins = Pins(state, self.undo_stack, self.notices)
        self.selection = Selection(state)
        self.view_options = ViewOptions(state, self.selection)
        self._tame = TameTable(state)
        self.map_grid = MapGrid(state, self.selection, self.view_options, self._tame)
        self.expectation = Expectation(state)
        self.closing.connect(self.expectation.finish)
        self._memory = self.lagging()
        self.open(project)

    def open(self, project: Project) -> None:
        self._notes, self._described = project.notes, project.table
        self._state.open(project)
        self.selection.start_over(project.table)
        self.undo_stack.start_over(project.table)
        self.pins.start_over()
        self.run.start_over(project.notes.speed)
        self.map_grid.start_over()
        self.view_options.start_over()
        self.notices.clear()
        for signal in (self.opened, self.contents_changed, self.selection.changed, self.progressed):
            signal.emit()
        self.turns.deal(is_hurried=False)

    def close(self) -> None:
        self.closing.emit()
        self.training_thread.stop()

    @property
    def contents(self) -> Contents:
        return self._state.contents

    @property
    def report(self) -> Report:
        return self._state.report

    # What is on show. While the run is rewound, that is the past.

    @property
    def snapshot(self) -> Snapshot | None:
        return self._state.report.snapshot

    @property
    def table(self) -> Table:
        return self._state.shown_table

    @property
    def tame_table(self) -> Table:
        """With the wild cells that training skips left blank, so that they stretch no axis."""
        return self._tame.get()

    @property
    def settings(self) -> Settings:
        return self._state.shown_settings

    @property
    def shows_old_samples(self) -> bool:
        """They are only looked at. Whatever goes on from here has the present ones."""
        return self.table is not self.contents.table

    @property
    def is_example(self) -> bool:
        """For as long as its columns stay."""
        return bool(self._notes.description) and has_same_columns(self._described, self.table)

    @property
    def description(self) -> str:
        """An example's words hold for as long as its standards do."""
        holds = self.is_example and has_same_standards(self._described, self.table)
        return self._notes.description if holds else ""

    @property
    def model(self) -> Model | None:
        """The network on show, if it can work out outputs for the table on show."""
        snapshot = self.snapshot
        if snapshot is None or not self.report.is_ready or self.locks.conceals:
            return None
        fits = snapshot.stage.table is self.table or snapshot.model.encoder.reads(self.table)
        return snapshot.model if fits else None

    @property
    def shape(self) -> Shape | None:
        """The network's layers, with any change of them that is not yet reported."""
        if (snapshot := self.snapshot) is None:
            return None
        shape, settings = snapshot.model.network.shape, self.settings
        if not settings.needs_new_run(snapshot.stage.settings):
            return shape
        sizes = shape.sizes[0], *settings.hidden, shape.sizes[-1]
        activations = *settings.hidden_activations, settings.output
        try:
            dense = Shape.dense(sizes, activations, settings.biases, shape.groups)
            return dense.with_hidden_kind(settings.hidden_kind)
        except InputError:  # It is too large, as the next report will say.
            return None

    def memory_of(self, model: Model) -> Floats | None:
        """With feedback, what the selected row meets. A question in Ask takes its place."""
        row = self.selection.row
        if row is None or not model.network.shape.has_feedback:
            return None
        key = model.encoder, model.network.shape, self.table, row
        return self._memory.get(key, partial(model.memory_before, self.table, row))

    def lagging(self) -> Lagging:
        """For a view's own slow work. It is exact whenever training is paused."""
        lagging = Lagging(lambda: self.run.is_running)
        self.closing.connect(lagging.finish)
        return lagging

    def why_no(self, subject: str) -> str:
        """For a view that has nothing to show. Nothing, where the wait is a moment."""
        if self.report.problem:
            return tr(
                "{subject} will appear here once the table can be trained on.", subject=subject
            )
        is_loading = not self.report.is_ready and self.training_thread.is_loading
        return (
            tr("{subject} will appear here once the engine has loaded.", subject=subject)
            * is_loading
        )

    # Changes. Each is one undo step, which `text` names.

    def edit_table(self, text: str, table: Table, gesture: object = None) -> None:
        """`table` is an edit of the one on show."""
        before, snapshot, run = self.contents.table, self.snapshot, self.run
        if self.shows_old_samples:
            table = rebased(table, self.table, before)
        contents = self._state.contents_to_edit.with_table(table)
        has_trained = (snapshot.cycle or run.is_running) if snapshot else self.report.has_trained
        if not has_trained or not is_same_problem(before, table):
            contents = contents.chosen_afresh()
        had_ended = run.has_ended_between_edits
        self.undo_stack.push_edit(text, contents, Follow(), gesture)
        run.go_on_after_edit(had_ended, is_drag=gesture is not None)

    def use_old_samples(self) -> None:
        contents = replace(self._state.contents_to_edit, table=self.table)
        self.undo_stack.push_edit(tr("Use the Old Samples"), contents, Follow())

    def edit_test(self, text: str, test: Table | None) -> None:
        self.undo_stack.push_edit(text, replace(self.contents, test=test), LeaveRun())

    def edit_limits(self, changes: "Mapping[int, Limit]") -> None:
        from ...engine.responses import Limit

        limits = {
            k: each for k, each in {**self.contents.limits, **changes}.items() if each != Limit()
        }
        if limits != self.contents.limits:
            contents = replace(self.contents, limits=limits)
            self.undo_stack.push_edit(tr("Lock or Bound Inputs"), contents, LeaveRun())

    def edit_settings(self, text: str, **changes: Any) -> None:
        if changes.keys() == {"threshold"}:
            self.set_threshold(changes["threshold"])
            return
        shown = self._state.contents_to_edit
        contents = (
            shown.with_recipe(changes["recipe"])
            if "recipe" in changes
            else shown.with_settings(**changes)
        )
        if contents.settings != shown.settings:
            # A run that has just been pinned is one side of a comparison. Start the other.
            action = Restart() if self.pins.is_run_just_pinned else Follow()
            self.undo_stack.push_edit(text, contents, action)
            is_relaid = self.contents.settings.hidden != shown.settings.hidden
            if "recipe" in changes and shown.has_own_layers and is_relaid:
                self.notices.tell(
                    tr("This recipe has its own layers. Undo brings back the old ones.")
                )

    def set_threshold(self, threshold: float | None, gesture: object = None) -> None:
        """It only reads the outputs, so even a rewound or a pinned run stays as it is."""
        if threshold != self.contents.settings.threshold:
            contents = self.contents.with_settings(threshold=threshold)
            self.undo_stack.push_edit(tr("Change Threshold"), contents, LeaveRun(), gesture)

    @property
    def can_train_committee(self) -> bool:
        """As far as can be told at once. The run says why, if it refuses."""
        if (snapshot := self.snapshot) is None or self.settings.is_committee:
            return False
        if "recipe" in self.locks.locked:
            return False
        is_plain = not snapshot.model.depends_on_earlier_rows
        return is_plain and snapshot.stage.split.rows >= FEWEST_TO_SPLIT

    def train_committee(self) -> None:
        """What the user has said of the classes still holds. Undo brings back the run."""
        if self.locks.refuses("recipe", "folds"):
            return
        contents = self._state.contents_to_edit.with_recipe("committee")
        self.undo_stack.push_edit(tr("Train a Committee"), contents, Restart())
        self.run.train()

    def restart_with(self, text: str, settings: Settings) -> None:
        contents = self.contents
        if settings.recipe != contents.settings.recipe:
            contents = contents.with_recipe(settings.recipe)
        self.undo_stack.push_edit(text, replace(contents, settings=settings), Restart())

    def change_network(self, text: str, change: Change, gesture: object = None) -> None:
        """Raises an InputError for a network that cannot be changed so."""
        if (shape := self.shape) is None:
            return
        settings, action = self.settings, ChangeNetwork(change)
        if isinstance(change, LayerChange):
            settings = settings_for_shape(settings, change.reshaping(shape, settings).shape)
            action = ChangeNetwork(change, sets_settings=True)
        if settings.is_committee:
            if not isinstance(change, LayerChange):
                raise InputError(NOT_BY_HAND)
            self.edit_settings(text, **settings.differences(self.settings))  # It starts afresh.
            return
        contents = replace(self.contents, settings=settings, has_network_edits=True)
        self.undo_stack.push_edit(text, contents, action, gesture)

    def select_step(self, by: int) -> None:
        """The next or the last row of the selected one's sequence."""
        if (model := self.model) and (row := self.selection.row) is not None:
            rows = model.steps_to(self.table, row, 1).rows
            if 0 <= (place := rows.tolist().index(row) + by) < len(rows):
                self.selection.select_row(int(rows[place]))

    def new_weights(self) -> None:
        self.run.pause()
        self.edit_settings(tr("New Weights"), seed=(self.settings.seed + 1) % 2**32)

    # Answers from the training thread.

    def request_project(self, as_shown: bool = False) -> Future[tuple[Project, int]]:
        """All the work as it now stands, and its revision."""
        contents = self.contents
        notes = replace(self._notes, description=self.description, speed=self.run.speed)

        def collect(worker: RunWorker) -> tuple[Project, int]:
            run, revision = worker.saved_run(as_shown)
            project = Project(
                contents.table,
                contents.settings,
                run,
                contents.test,
                notes,
                contents.pins,
                contents.preset,
                contents.limits,
            )
            return project, revision

        return self.training_thread.post(collect)

    def request_trail(self) -> Future[tuple[Journal, Samples, Samples] | None]:
        return self.training_thread.post(RunWorker.trail)

    def request_arithmetic(self) -> "Future[Worked | None]":
        """The selected sample's, for the cycle on show."""
        row_id = self.selection.row_id
        return self.training_thread.post(lambda worker: worker.work_out(row_id))
