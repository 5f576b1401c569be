"""The line along the bottom, which says what the run is doing or why it ended."""

from collections.abc import Iterator

from ...engine.language import tr, tr_count
from ...engine.messages import sentences
from ...engine.training import Snapshot
from ..document import Document
from ..widgets import LiveLabel, key_name


class StatusLine(LiveLabel):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("Status"))
        self._document = document
        document.progressed.connect(self._refresh)
        document.run.changed.connect(self._refresh)
        document.training_thread.reported.connect(self._refresh)  # Also one that is out of date.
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
            return sentences(
                report.problem.text, tr("Type in the table, or paste from a spreadsheet.")
            )
        if report.problem:
            return report.problem.text
        if (snapshot is None or latest is None) and not self._document.training_thread.is_loading:
            return tr("Preparing the samples…")
        if snapshot is None or latest is None or not report.is_ready:
            return tr("Loading the engine. The first time, compiling it takes some seconds…")
        if report.is_rewound:
            place = tr("cycle {cycle:,} of {last:,}", cycle=snapshot.cycle, last=latest.cycle)
            if self._document.shows_old_samples and not is_running:
                return tr(
                    "Rewound to {place}, before the table changed. Train goes on from here with "
                    "the present samples; Train > Use the Old Samples keeps these.",
                    place=place,
                )
            return (
                tr("Replaying {place}.", place=place)
                if is_running
                else tr(
                    "Rewound to {place}. Train goes on from here, in place of what followed.",
                    place=place,
                )
            )
        if self._document.locks.conceals:
            return tr("The network's own numbers are hidden while you work them out.")
        if stop := None if is_running else snapshot.stage.stop:
            return stop.message
        number = snapshot.stage.attempt
        attempt = tr("Attempt {number}.", number=number) if number > 1 else ""
        if is_running:
            training = tr("Training {network}.", network=snapshot.model.outline)
            return sentences(training, attempt, *_outlook(snapshot))
        if "training" in self._document.locks.locked:
            return ""
        if snapshot.cycle:
            return sentences(
                tr("Paused."), attempt, tr("Press Train ({key}) to go on.", key=key_name("train"))
            )
        return tr("Ready. Press Train ({key}).", key=key_name("train"))


def _outlook(snapshot: Snapshot) -> Iterator[str]:
    settings = snapshot.stage.settings
    if (limit := settings.in_force("stall_limit")) and snapshot.stall_count:
        yield tr_count(
            "No gain for {stalled:,} of {count:,} cycle.",
            "No gain for {stalled:,} of {count:,} cycles.",
            limit,
            stalled=snapshot.stall_count,
        )
    if settings.in_force("fade"):
        end = snapshot.stage.limit_from + settings.cycles
        yield tr("The rate fades to zero by cycle {cycle:,}.", cycle=end)
