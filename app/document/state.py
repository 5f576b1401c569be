"""The contents and the last report, kept in step with the training thread."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ...engine import Project, Settings, Table
from ...engine.training import Snapshot
from ..contents import Contents
from ..training.findings import RunFindings
from ..training.report import Report
from ..training.thread import Call, TrainingThread
from .locks import Locks
from .notices import Notices
from .turns import Turns


class DocumentState(QObject):
    """A report may be older than a command. The tickets say how much of it still holds."""

    contents_changed = Signal()
    progressed = Signal()
    running_changed = Signal()

    def __init__(self, parent: QObject, notices: Notices) -> None:
        super().__init__(parent)
        self._notices, self.turns = notices, Turns(self)
        self.locks = Locks(self)
        self.training_thread = TrainingThread(self)
        self.training_thread.reported.connect(self._receive)

    def open(self, project: Project) -> None:
        self.contents = contents = Contents.of(project)
        self.report = Report()
        self.is_running = False
        self.training_thread.post(lambda worker: worker.open(project, contents))
        ticket = self.training_thread.last_ticket
        self._running_set_at = self._restarted_at = self._replaced_at = ticket

    @property
    def past(self) -> Snapshot | None:
        """The cycle on show, if the run is rewound."""
        return self.report.snapshot if self.report.is_rewound else None

    @property
    def shown_table(self) -> Table:
        return self.past.stage.table if self.past else self.contents.table

    @property
    def shown_settings(self) -> Settings:
        return self.past.stage.settings if self.past else self.contents.settings

    @property
    def contents_to_edit(self) -> Contents:
        """What goes on from a past cycle has that cycle's settings, but the present samples."""
        return replace(self.contents, settings=self.shown_settings) if self.past else self.contents

    @property
    def is_report_of_replaced_run(self) -> bool:
        return self.report.ticket < self._replaced_at

    def change(
        self, contents: Contents, call: Call, replaces_run: bool, topic: object = None
    ) -> None:
        """`call` brings the run into step with the new contents."""
        self.contents = contents
        self.training_thread.post(call, topic)
        self._notices.dismiss_if_passing()
        if replaces_run:
            self._replaced_at = self.training_thread.last_ticket
        if replaces_run or self.report.is_rewound:
            self.report = replace(self.report, latest=self.report.snapshot, findings=RunFindings())
            self._restarted_at = self.training_thread.last_ticket
            self.set_running(False)
        if self._would_show_old_network:
            self.report = replace(self.report, snapshot=None, latest=None, is_ready=False)
            self._restarted_at = self.training_thread.last_ticket
            self.progressed.emit()
            self.turns.deal(is_hurried=False)
        self.contents_changed.emit()

    @property
    def _would_show_old_network(self) -> bool:
        """For seconds, since no command is obeyed while kernels compile."""
        snapshot, is_loading = self.report.snapshot, self.training_thread.is_loading
        return bool(
            is_loading
            and snapshot
            and self.contents.settings.needs_new_run(snapshot.stage.settings)
        )

    def change_beside_run(self, contents: Contents, call: Call, topic: object = None) -> None:
        self.contents = contents
        self.training_thread.post(call, topic)
        self.contents_changed.emit()

    def set_running(self, is_running: bool) -> None:
        """As the last command will leave it, without waiting for the thread to say so."""
        self._running_set_at = self.training_thread.last_ticket
        self._show_running(is_running)

    def _show_running(self, is_running: bool) -> None:
        if is_running != self.is_running:
            self.is_running = is_running
            self.running_changed.emit()
            if self.turns.are_behind:
                self.turns.deal(is_hurried=False)

    def _receive(self, report: Report) -> None:
        if self.training_thread.is_stopping:  # Queued signals arrive after closing, too.
            return
        self.training_thread.acknowledge()
        if report.ticket >= self._restarted_at:  # Otherwise it is of a run that is gone.
            table, settings, before = self.shown_table, self.shown_settings, self.report
            self.report = replace(report, findings=RunFindings()) if self.locks.conceals else report
            if report.ticket >= self._running_set_at:
                self._show_running(report.is_running)
            if table is not self.shown_table or settings is not self.shown_settings:
                self.contents_changed.emit()
            self.progressed.emit()
            self.turns.deal(
                self.is_running and report.is_hurried and _has_only_trained(before, report)
            )
            if report.news:
                self._notices.tell(report.news)
        if report.failure:
            raise report.failure


def _has_only_trained(before: Report, report: Report) -> bool:
    one, other = before.snapshot, report.snapshot
    return bool(one and other and one.stage is other.stage)
