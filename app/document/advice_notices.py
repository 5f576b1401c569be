"""Turning the trainer's advice into a notice with its fix."""

from PySide6.QtCore import QObject

from ...engine.advice import Advice
from .document import Document
from .notices import Notice


class AdviceNotices(QObject):
    """Each kind of advice is given once in a run, so that dismissing it is the end of it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._run_number = -1
        self._given: set[str] = set()
        self._notice: Notice | None = None
        self._kind, self._error_then = "", 0.0
        self._basis: object = None
        document.progressed.connect(self._check)

    def _check(self) -> None:
        document, report = self._document, self._document.report
        stage, advice = report.latest and report.latest.stage, report.findings.advice
        has_succeeded = stage and stage.stop and stage.stop.reason == "precision" and not advice
        basis = report.run_number, stage and stage.table, stage and stage.settings
        has_gained = report.latest and not advice and report.latest.error < self._error_then / 2
        if self._notice and report.is_rewound and document.notices.current is self._notice:
            self._given.discard(self._kind)  # It is about the present, and comes back with that.
        is_outdated = basis != self._basis or has_succeeded or has_gained or report.is_rewound
        if self._notice and is_outdated:
            document.notices.withdraw(self._notice)
            self._notice = None
        if report.run_number != self._run_number:
            self._run_number, self._given = report.run_number, set()
        must_wait = report.is_rewound or ((shown := document.notices.current) and shown.is_pressing)
        if advice and advice.kind not in self._given and not must_wait:
            self._given.add(advice.kind)
            self._kind = advice.kind
            self._error_then = report.latest.error if report.latest else 0.0
            remedy = (lambda: self._fix(advice)) if advice.fix else None
            self._notice, self._basis = Notice(advice.text, advice.fix, remedy), basis
            document.notices.show(self._notice)

    def _fix(self, advice: Advice) -> None:
        document = self._document
        if advice.rows is not None:
            document.selection.want_rows(advice.rows)
            return
        if "recipe" in advice.changes:
            document.edit_settings(advice.fix, **advice.changes)
        else:
            document.restart_with(advice.fix, document.contents.settings.but(**advice.changes))
        document.run.train()
