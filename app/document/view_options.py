"""Choices that the views share, and that change no data."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal

from ...engine import Table
from ..training.findings import WantedFindings
from .selection import Selection
from .state import DocumentState

if TYPE_CHECKING:
    from ...engine.arithmetic import Step, Worked
    from ...engine.finding import Findings

_MOST_LINES_UNASKED = 4  # On the map. More are a tangle.


class ViewOptions(QObject):
    changed = Signal()

    def __init__(self, state: DocumentState, selection: Selection) -> None:
        super().__init__(state)
        self._state, self._selection = state, selection
        self.shows_gradient = self.shows_neuron_maps = self.shows_arithmetic = False
        self.shows_flow = bool(QSettings().value("flow", True, bool))
        self.shows_input_picture = True  # Where the inputs form one.
        self.interval = 0.9  # The share of a series' values that a forecast's band should hold.
        self.is_unrolled = False  # A network with feedback.
        self.shows_neuron_lines = True  # On the map.
        self.adds_samples = False  # By a double-click on the map.
        self.asked: Table | None = None  # One row of inputs, shown in place of the selected sample.
        self.found: Findings | None = None  # By the last search for inputs.
        self.step_number: int | None = None  # While the arithmetic is being walked through.
        self.axes: tuple[int, ...] = ()  # The map's, as column ids.
        self.member: int | None = None  # Of a committee, to look into. None is the leading one.
        self._is_sketch = self._is_plane = self._had_few_neurons = self._is_past_update = False
        self._wanted = WantedFindings()
        selection.changed.connect(self._ask_for_findings)
        state.contents_changed.connect(self._ask_for_findings)
        state.contents_changed.connect(self._follow_source)
        state.contents_changed.connect(self._end_walk_if_past_update)
        state.running_changed.connect(self._end_walk_if_running)

    def start_over(self) -> None:
        self._is_sketch = self._state.shown_table.is_sketch
        self._is_plane, self._had_few_neurons = self._has_two_inputs, self._has_few_neurons
        self.set(shows_neuron_lines=self._had_few_neurons)
        self.set(shows_neuron_maps=self._is_plane, shows_input_picture=True, is_unrolled=False)
        self.set(axes=(), step_number=None, asked=None, adds_samples=self._is_sketch, member=None)
        self.set(found=None)

    def set(self, **choices: object) -> None:
        for name, value in choices.items():
            setattr(self, name, value)
        if "step_number" in choices:  # Noted now, since an edit may clear the findings first.
            self._is_past_update = bool((walk := self.walk) and walk[1].kind == "outcome")
        if "shows_flow" in choices:
            QSettings().setValue("flow", self.shows_flow)
        if "member" in choices:
            member = self.member
            self._state.training_thread.post(lambda worker: worker.show_member(member), "member")
        self._ask_for_findings()
        self.changed.emit()

    @property
    def walk(self) -> "tuple[Worked, Step] | None":
        worked = self._state.report.findings.worked
        if worked is None or self.step_number is None:
            return None
        from ...engine.arithmetic import steps_of

        steps = steps_of(worked)
        return worked, steps[min(self.step_number, len(steps) - 1)]

    @property
    def _has_two_inputs(self) -> bool:
        """And nothing else that an output depends on."""
        table = self._state.shown_table
        return len(table.given) == 2 and not self._state.shown_settings.has_feedback

    @property
    def _has_few_neurons(self) -> bool:
        return sum(self._state.shown_settings.hidden[:1]) <= _MOST_LINES_UNASKED

    def _follow_source(self) -> None:
        """A paste can put a user's own table in place of a blank one, or add a third input."""
        if self._is_sketch != self._state.shown_table.is_sketch:
            self._is_sketch = not self._is_sketch
            self.set(adds_samples=self._is_sketch)
        if self._is_plane != self._has_two_inputs:
            self._is_plane = not self._is_plane
            self.set(shows_neuron_maps=self._is_plane)
        if self._had_few_neurons != self._has_few_neurons:
            self._had_few_neurons = not self._had_few_neurons
            self.set(shows_neuron_lines=self._had_few_neurons)

    def _end_walk_if_running(self) -> None:
        if self._state.is_running and self.step_number is not None:
            self.set(step_number=None)

    def _end_walk_if_past_update(self) -> None:
        """That step draws the weights after the update, in place of those just typed or reset."""
        if self._is_past_update:
            self.set(step_number=None)

    def _ask_for_findings(self) -> None:
        row_id = self._selection.row_id if self.shows_arithmetic else None
        wanted = WantedFindings(row_id, self.shows_gradient)
        if wanted != self._wanted:
            self._wanted = wanted
            self._state.training_thread.post(lambda worker: worker.want(wanted), "findings")
