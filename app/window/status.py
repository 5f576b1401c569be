"""The line along the bottom, which says what the run is doing or why it ended."""

from ...engine.messages import counted
from ..document import Document
from ..widgets import LiveLabel


class StatusLine(LiveLabel):
    def __init__(self, document: Document) -> None:
        super().__init__("Status")
        self._document = document
        document.progressed.connect(self._refresh)
        document.run.changed.connect(self._refresh)
        document.locks.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        report = self._document.report
        stop = report.snapshot and report.snapshot.stage.stop
        has_problem = report.problem and report.problem.kind != "nothing-to-learn"
        is_bad = has_problem or (stop and stop.reason == "diverged")
        self.show_text(self._sentence(), "danger" if is_bad else "text")

    def _sentence(self) -> str:
        report, is_running = self._document.report, self._document.run.is_running
        snapshot, latest = report.snapshot, report.latest
        if report.problem and report.problem.kind == "nothing-to-learn":
            return f"{report.problem.text} Type in the table, or paste from a spreadsheet."
        if report.problem:
            return report.problem.text
        if snapshot is None or latest is None:
            return "Preparing the samples…"
        if not report.is_ready:
            return "Loading the engine. The first time, compiling it takes some seconds…"
        if report.is_rewound:
            place = f"cycle {snapshot.cycle:,} of {latest.cycle:,}"
            if self._document.shows_old_samples and not is_running:
                return (
                    f"Rewound to {place}, before the table changed. Train goes on from here with "
                    "the present samples; Train > Use the Old Samples keeps these."
                )
            return (
                f"Replaying {place}."
                if is_running
                else f"Rewound to {place}. Train goes on from here, in place of what followed."
            )
        if self._document.locks.conceals:
            return "The network's own numbers are hidden while you work them out."
        if stop := None if is_running else snapshot.stage.stop:
            return stop.message
        attempt = f" Attempt {snapshot.stage.attempt}." if snapshot.stage.attempt > 1 else ""
        if is_running:
            limit = snapshot.stage.settings.in_force("stall_limit")
            outlook = (
                f" No gain for {snapshot.stall_count:,} of {counted(limit, 'cycle')}."
                if limit and snapshot.stall_count
                else ""
            )
            if (settings := snapshot.stage.settings).in_force("fade"):
                end = snapshot.stage.limit_from + settings.cycles
                outlook += f" The rate fades to zero by cycle {end:,}."
            return f"Training {snapshot.model.outline}.{attempt}{outlook}"
        if "training" in self._document.locks.locked:
            return ""
        return (
            f"Paused.{attempt} Press Train (F5) to go on."
            if snapshot.cycle
            else "Ready. Press Train (F5)."
        )
