"""Measuring a step's goals on each report of the run."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from ...engine.lessons import Goal, Standing
from ..document import Document


class GoalWatch(QObject):
    measured = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._goals: Sequence[Goal] = ()
        self._ticket: int | None = None  # Older reports are of the step before.
        self._untouched: tuple[object, ...] | None = None
        self.values: list[object] = []
        self.has_changed = False  # Since the step was opened.
        for signal in (
            *(document.progressed, document.run.changed),
            *(document.selection.changed, document.view_options.changed),
        ):
            signal.connect(self._measure)

    @property
    def is_current(self) -> bool:
        """The report on show is of this step."""
        return self._ticket is not None and self._document.report.ticket >= self._ticket

    @property
    def is_at_rest(self) -> bool:
        """While it trains, the scores can be of earlier weights than those on show."""
        return not (self._document.report.is_running or self._document.run.is_running)

    @property
    def are_met(self) -> bool:
        pairs = zip(self._goals, self.values, strict=False)
        return bool(self.values) and all(goal.is_met(value) for goal, value in pairs)

    def watch(self, goals: Sequence[Goal], ticket: int) -> None:
        self._goals, self._ticket = goals, ticket

    def stop(self) -> None:
        self._ticket, self._untouched, self.values = None, None, []

    def _measure(self) -> None:
        document, report = self._document, self._document.report
        if not (self.is_current and report.snapshot and report.is_ready):
            return
        row, asked = document.selection.row, document.view_options.asked
        pins = len(document.contents.pins)
        now = Standing(report.snapshot, report.findings.scores, row, asked, pins)
        self.values = [goal.value(now) for goal in self._goals]
        state = document.contents, report.run_number, report.snapshot.cycle, row, asked
        self._untouched = self._untouched or state
        self.has_changed = state != self._untouched
        self.measured.emit()
