"""The document owns the samples, the settings, the selection and the run.

Views read it and ask it for changes. No view knows another.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from ...engine import InputError, Model, Place, Project, Settings, Table, WeightEdit
from ...engine.arithmetic import Worked
from ...engine.project import Notes, Pin, SavedRun, arranged_like, have_same_samples
from ...engine.recipes import recipe_settings
from ...engine.table import rebased
from ...engine.training import Snapshot, Split, why_outgrown
from ..contents import Contents, Step
from ..training.findings import Findings
from ..training.report import Report
from ..training.run_worker import Command, RunWorker
from ..training.thread import TrainingThread
from .lens import Lens
from .notice import Notice
from .pins import MOST_PINS

_SECONDS_BETWEEN_EDITS = 6
# A step may hold a copy of the whole table, so a large one has fewer.
_UNDO_CELLS, _FEWEST_UNDO_STEPS = 400_000_000, 20


class Document(QObject):
    opened = Signal()
    closing = Signal()
    contents_changed = Signal()  # The table, the settings or the test rows.
    progressed = Signal()  # There is a new report.
    running_changed = Signal()  # Or the speed.
    selection_changed = Signal()
    rows_wanted = Signal(object)  # Positions of rows for the table to select.
    file_prediction_wanted = Signal()
    noticed = Signal(object)  # A Notice, or None for no notice.
    withdrawn = Signal(object)  # A Notice that no longer holds.

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.training_thread = TrainingThread(self)
        self.training_thread.reported.connect(self._receive)
        self.open(project)
        self.lens = Lens(self)

    def start(self) -> None:
        self.training_thread.start()

    def close(self) -> None:
        self.closing.emit()
        self.training_thread.stop()

    def open(self, project: Project) -> None:
        self.contents = contents = Contents.of(project)
        self.notes: Notes = project.notes
        self._described = _columns_in_use(project.table)
        self.report = Report()
        self.is_running = False
        self._pinned: tuple[object, ...] = ()  # The pins, run and revision when one was last made.
        self._editing_until = 0.0
        self._passing: Notice | None = None
        self._kept_split: Split | None = None  # Of a run that the user keeps, outgrown as it is.
        self.selected_place: Place | None = None
        self._selected_id = int(project.table.row_ids[0]) if len(project.table) else -1
        self._selected_row: tuple[Table | None, int | None] = (None, None)
        self._post(lambda worker: worker.open(project, contents))
        self._running_set_at = self._restarted_at = self._afresh_at = (
            self.training_thread.last_ticket
        )
        self.undo_stack.clear()
        cells = len(project.table) * len(project.table.columns)
        self.undo_stack.setUndoLimit(max(_FEWEST_UNDO_STEPS, _UNDO_CELLS // max(cells, 1)))
        self.set_speed(project.notes.speed)
        for signal in (self.opened, self.contents_changed, self.selection_changed, self.progressed):
            signal.emit()

    # What is on show. While the run is rewound, that is the past.

    @property
    def snapshot(self) -> Snapshot | None:
        return self.report.snapshot

    @property
    def table(self) -> Table:
        is_past = self.snapshot and self.report.is_rewound
        return self.snapshot.stage.table if self.snapshot and is_past else self.contents.table

    @property
    def shows_old_samples(self) -> bool:
        """They are only looked at. Whatever goes on from here has the present ones."""
        return self.table is not self.contents.table

    @property
    def settings(self) -> Settings:
        return self._shown_contents().settings

    @property
    def description(self) -> str:
        """An example's words hold for as long as its columns do."""
        return self.notes.description if _columns_in_use(self.table) == self._described else ""

    @property
    def model(self) -> Model | None:
        """The network on show, if it can work out outputs for the table on show."""
        snapshot = self.snapshot
        if snapshot is None or not self.report.is_ready:
            return None
        fits = snapshot.stage.table is self.table or snapshot.model.encoder.reads(self.table)
        return snapshot.model if fits else None

    @property
    def selected_row(self) -> int | None:
        table = self.table
        if self._selected_row[0] is not table:
            found = np.flatnonzero(table.row_ids == self._selected_id)
            self._selected_row = table, int(found[0]) if len(found) else 0 if len(table) else None
        return self._selected_row[1]

    def select_row(self, row: int) -> None:
        if row != self.selected_row:
            self._selected_id, self._selected_row = int(self.table.row_ids[row]), (self.table, row)
            self.selection_changed.emit()

    def select_place(self, place: Place | None) -> None:
        self.selected_place = place
        self.selection_changed.emit()

    def notify(
        self, text: str, remedy_label: str = "", remedy: Callable[[], object] | None = None
    ) -> None:
        """Tell of one event. The next edit ends the notice."""
        self._passing = Notice(text, remedy_label, remedy, is_passing=True)
        self.noticed.emit(self._passing)

    # Changes. Each is one undo step.

    def edit_table(self, text: str, table: Table, gesture: object = None) -> None:
        """`table` is an edit of the one on show."""
        before = self.contents.table
        if self.shows_old_samples:
            table = rebased(table, self.table, before)
        contents, snapshot = replace(self._shown_contents(), table=table), self.snapshot
        has_trained = (snapshot.cycle or self.is_running) if snapshot else self.report.has_trained
        if not has_trained or _columns_in_use(table) != _columns_in_use(before):
            contents = contents.chosen_afresh()
        stop = snapshot and snapshot.stage.stop
        # One edit of several may be learned before the next is typed. Training then goes on.
        has_just_ended = (
            stop and stop.reason == "precision" and time.monotonic() < self._editing_until
        )
        goes_on = bool(has_just_ended) and not (self.is_running or self.report.is_rewound)
        self.edit(text, contents, gesture)
        if goes_on or (self.is_running and gesture is None and self._renew()):
            self.train()
        self._editing_until = time.monotonic() + _SECONDS_BETWEEN_EDITS if self.is_running else 0.0

    def edit_settings(self, text: str, **changes: Any) -> None:
        shown = self._shown_contents()
        contents = (
            shown.with_recipe(changes["recipe"])
            if "recipe" in changes
            else shown.with_settings(**changes)
        )
        if contents.settings != shown.settings:
            # A run that has just been pinned is one side of a comparison. Start the other.
            is_pinned = self._pinned == (shown.pins, self.report.run_number, self.report.revision)
            self.edit(text, contents, afresh=is_pinned)

    def edit(
        self, text: str, contents: Contents, gesture: object = None, afresh: bool = False
    ) -> None:
        self._push(text, contents, lambda worker: worker.follow(contents, afresh), afresh, gesture)

    def edit_weight(self, place: Place, value: float) -> None:
        if self.snapshot is None:
            return
        self.snapshot.model.network.with_value(place, value)  # Raises if it cannot be taken.
        contents = replace(self._shown_contents(), has_network_edits=True)

        def act(worker: RunWorker) -> None:
            worker.follow(contents)
            worker.edit_weight(WeightEdit(place, value))

        self._push(
            "Edit Bias" if place.source is None else "Edit Weight", contents, act, alters_run=True
        )

    def restore(self, text: str, pin: Pin, with_its_samples: bool = False) -> None:
        """Take up a kept run with its settings, for the present samples unless asked otherwise."""
        saved = pin.run
        own = saved.stage.table if saved else self.contents.table
        table = own if with_its_samples else arranged_like(self.contents.table, own)
        preset = recipe_settings(own, pin.settings.recipe)
        contents = replace(self.contents, settings=pin.settings, preset=preset)
        if saved and table is not None:
            contents = replace(contents, table=table)
            self._push(text, contents, lambda worker: worker.restore(saved, contents), afresh=True)
            said = "That run learned other samples. It goes on with the present ones."
        else:
            self.edit(text, contents, afresh=True)
            said = "That run's weights need a column that is gone, so only its settings are back."
        if saved is None:
            self.notify(said)
        elif table is None or not have_same_samples(table, own):
            self.notify(said, "Use Its Samples", lambda: self.restore(text, pin, True))

    def use_old_samples(self) -> None:
        self.edit("Use the Old Samples", replace(self._shown_contents(), table=self.table))

    def edit_test(self, text: str, test: Table | None) -> None:
        self._push_aside(text, replace(self.contents, test=test))

    def pin(self, runs: Sequence[SavedRun], revision: int | None = None) -> None:
        """`revision` is the present run's, if that is the one being pinned."""
        pins = (*self.contents.pins, *map(Pin.of, runs))
        if len(pins) > MOST_PINS:
            raise InputError(
                f"Up to {MOST_PINS} runs can be pinned, and that would make {len(pins)}."
            )
        self._push_aside("Pin Run", replace(self.contents, pins=pins))
        self._pinned = pins, self.report.run_number, revision

    def unpin(self, pin: Pin) -> None:
        pins = tuple(each for each in self.contents.pins if each is not pin)
        self._push_aside("Unpin Run", replace(self.contents, pins=pins))

    # The run.

    def set_speed(self, speed: float) -> None:
        self.notes = replace(self.notes, speed=speed)
        self._post(lambda worker: worker.set_speed(speed), "speed")
        self.running_changed.emit()

    def train(self) -> None:
        if self.report.is_rewound:
            self.edit("Go On from the Past", self._shown_contents())
        self._renew()
        self._post(RunWorker.train)
        self._set_running(True)

    def pause(self) -> None:
        self._post(RunWorker.pause)
        self._set_running(False)

    def step(self) -> None:
        self._post(RunWorker.step)
        self._set_running(False)

    def reset(self) -> None:
        contents, latest = self.contents, self.report.latest
        if self.is_running or (latest and latest.cycle):
            self.edit("Reset", contents, afresh=True)
        else:
            self._set(contents, lambda worker: worker.follow(contents, afresh=True), afresh=True)

    def new_weights(self) -> None:
        self.pause()
        self.edit_settings("New Weights", seed=(self.settings.seed + 1) % 2**32)

    def rewind(self, cycle: int) -> None:
        self._post(lambda worker: worker.rewind(cycle), "rewind")
        self._set_running(False)

    def replay(self) -> None:
        self._post(RunWorker.replay)
        self._set_running(True)

    def request_project(self, as_shown: bool = False) -> Future[tuple[Project, int]]:
        """All the work as it now stands, and its revision, from the training thread."""
        contents, notes = self.contents, replace(self.notes, description=self.description)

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
            )
            return project, revision

        return self._post(collect)

    def request_arithmetic(self) -> Future[Worked | None]:
        """The selected sample's, for the cycle on show."""
        row_id = self._selected_id
        if (row := self.selected_row) is not None:
            row_id = int(self.table.row_ids[row])
        return self._post(lambda worker: worker.work_out(row_id))

    def _renew(self) -> bool:
        """Start afresh if the table has outgrown the run. Until Train, its weights still serve."""
        snapshot, contents = self.snapshot, self.contents
        is_stale = self.report.ticket < self._afresh_at
        if snapshot is None or is_stale or snapshot.stage.split is self._kept_split:
            return False
        stage, fresh = snapshot.stage, contents.chosen_afresh()
        if contents.settings.needs_new_run(stage.settings) or not snapshot.cycle:
            return False
        if not (reason := why_outgrown(stage, contents.table, fresh.settings)):
            return False

        def keep() -> None:
            self._kept_split = stage.split
            self.undo_stack.undo()

        self.edit("Start Afresh", fresh, afresh=True)
        self.notify(f"Started afresh, since {reason}.", "Keep the Old Run", keep)
        return True

    def _post(self, call: Command, topic: object = None) -> Future[Any]:
        return self.training_thread.post(call, topic)

    def _shown_contents(self) -> Contents:
        if self.snapshot is None or not self.report.is_rewound:
            return self.contents
        return replace(self.contents, settings=self.snapshot.stage.settings)

    def _push(
        self,
        text: str,
        after: Contents,
        act: Command,
        afresh: bool = False,
        gesture: object = None,
        alters_run: bool = False,
    ) -> None:
        """While the run is rewound, the step also gives up the cycles after the one on show."""
        before, step = self.contents, gesture or object()
        past = (
            self.snapshot.cycle if self.snapshot and self.report.is_rewound and not afresh else None
        )

        def forward(worker: RunWorker) -> None:
            if past is not None:
                worker.go_on_from_past(past)
            act(worker)

        def take(is_undo: bool, contents: Contents, way: Command) -> None:
            # Of a drag's many steps only the newest need be obeyed, but never the first skipped.
            topic = gesture if past is None and not is_undo else None
            self._set(
                contents,
                lambda worker: worker.take_step(step, is_undo, contents, way, alters_run),
                afresh,
                topic,
            )

        redo, undo = (
            partial(take, False, after, forward),
            partial(take, True, before, lambda worker: worker.follow(before)),
        )
        self.undo_stack.push(Step(text, redo, undo, gesture))

    def _set(
        self, contents: Contents, command: Command, afresh: bool, topic: object = None
    ) -> None:
        self.contents = contents
        self._post(command, topic)
        if self._passing:
            self.withdrawn.emit(self._passing)
        if afresh:
            self._afresh_at = self.training_thread.last_ticket
        if afresh or self.report.is_rewound:
            self.report = replace(self.report, latest=self.snapshot, findings=Findings())
            self._restarted_at = self.training_thread.last_ticket
            self._set_running(False)
        self.contents_changed.emit()

    def _push_aside(self, text: str, after: Contents) -> None:
        """A step that leaves the run alone."""

        def show(contents: Contents) -> None:
            self.contents = contents
            self._post(lambda worker: worker.set_test(contents.test))
            self.contents_changed.emit()

        self.undo_stack.push(Step(text, partial(show, after), partial(show, self.contents)))

    def _set_running(self, is_running: bool) -> None:
        self._running_set_at = self.training_thread.last_ticket
        if is_running != self.is_running:
            self.is_running = is_running
            self.running_changed.emit()

    def _receive(self, report: Report) -> None:
        self.training_thread.acknowledge()
        if report.ticket >= self._restarted_at:  # Otherwise it is of a run that is gone.
            table, settings = self.table, self.settings
            self.report = report
            if report.ticket >= self._running_set_at and report.is_running != self.is_running:
                self.is_running = report.is_running
                self.running_changed.emit()
            if table is not self.table or settings is not self.settings:
                self.contents_changed.emit()
            self.progressed.emit()
            if report.news:
                self.notify(report.news)
        if report.failure:
            raise report.failure


def _columns_in_use(table: Table) -> list[tuple[int, str, str]]:
    return [(c.id, c.kind, c.role) for c in table.columns if c.role != "ignored"]
