"""The run, and what the user has asked of it. Lives on the training thread; knows no Qt."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ...engine import InputError, Project, Run
from ...engine.encoding import Samples
from ...engine.errors import NothingToLearnError
from ...engine.kernels import are_passes_loaded, load_passes
from ...engine.language import tr
from ...engine.project import SavedRun
from ...engine.training import Change, Journal, SuspendedRun, follow, rebuild, restart
from ..contents import Contents
from .edits import ChangeNetwork, Edit, Follow, LeaveRun, Restart, Restore
from .findings import FindingsCache, RunFindings, WantedFindings, work_out_by_id
from .kept_runs import Handover, KeptRuns
from .pace import Pace
from .report import Problem, Report

if TYPE_CHECKING:
    from ...engine.arithmetic import Worked
    from ...engine.assessing import Assessment

_REPLAY_SECONDS = 10


class RunWorker:
    def __init__(self) -> None:
        self.pace = Pace()
        self.is_running = False
        self.has_news = False
        self._run: Run | None = None  # Kept through a problem, to go on with once that is mended.
        self._past: Run | None = None  # The cycle on show, while rewound.
        self._kept = KeptRuns()
        self._member: int | None = None
        self._replay_speed = 0.0
        self._target = 0  # The cycle to reach before waiting.
        self._findings = FindingsCache()
        self._problem: Problem | None = None
        self._news = ""
        self._run_number = self._revision = 0

    def open(self, project: Project, contents: Contents) -> None:
        self.is_running = False
        self._adopt(project.run.resume() if project.run else None)
        self.follow(contents)
        self._kept = KeptRuns()
        self._news, self._revision = "", 0  # As it was saved.

    def follow(self, contents: Contents, afresh: bool = False) -> None:
        """Go on with these samples and settings if the run can, and otherwise start a new one."""
        if self._past or afresh:
            self.pause()
        self._findings.test, self._past, self.has_news = contents.test, None, True
        before, table, settings = self._run, contents.table, contents.settings
        try:
            run = (
                restart(before, table, settings)
                if afresh and before
                else follow(before, table, settings)
            )
        except InputError as error:
            kind = "nothing-to-learn" if isinstance(error, NothingToLearnError) else "refused"
            self._problem, self.is_running = Problem(kind, str(error)), False
            return
        self._problem = None
        self._revision += bool(before and before.cycle)
        if run is before:
            self._heed_test_file()
        else:
            self._adopt(run)
            if (
                before
                and before.cycle
                and not (afresh or settings.needs_new_run(before.stage.settings))
            ):
                self._news = tr(
                    "The columns changed, so this is a new run. Undo brings back the old one."
                )

    def apply(self, edit: Edit, is_undo: bool) -> None:
        contents = edit.before if is_undo else edit.after
        if isinstance(edit.action, LeaveRun):
            self._findings.test, self.has_news = contents.test, True
            self._heed_test_file()
            for run in filter(None, (self._run, self._past)):
                _answer_by(run, contents.settings.threshold)
            return
        handover = Handover(self._kept, edit, is_undo, self._run)
        if handover.returning:
            goes_on = self.is_running and not self._past and handover.is_same_run
            self._restore(handover.returning, contents)
            if goes_on:
                self.train()
        elif is_undo:
            self.follow(contents)
        else:
            self._do(edit)
        handover.finish(self._run)

    def want(self, wanted: WantedFindings) -> None:
        self._findings.want(wanted)
        self.has_news = True

    def show_member(self, number: int | None) -> None:
        self._member, self.has_news = number, True

    def set_speed(self, speed: float) -> None:
        self.pace.speed = speed
        self._stop_at_this_cycle()
        self.pace.restart()

    def train(self) -> None:
        if run := self._usable():
            run.resume()
            self.is_running, self._past, self._target = True, None, run.cycle
            self.pace.restart()
        else:
            self.has_news = True

    def pause(self) -> None:
        if self.is_running:
            self._stop_at_this_cycle()
            self.is_running = False
            self.has_news |= self._findings.is_behind

    def step(self) -> None:
        self.pause()
        if self._past:
            self._show(self._past.cycle + 1, at_least=self._past.cycle + 1)
        elif run := self._usable():
            run.resume()
            self._target = max(self._target, run.cycle) + 1

    def rewind(self, cycle: int) -> None:
        self.pause()
        self._show(cycle)

    def replay(self) -> None:
        """Show the run again from where it is rewound to, or from its start."""
        self.rewind(self._past.cycle if self._past else 0)
        if self._past and self._run:
            self.is_running = True
            self._replay_speed = max(2.0, self._run.cycle / _REPLAY_SECONDS)
            self.pace.restart()

    def saved_run(self, as_shown: bool) -> tuple[SavedRun | None, int]:
        """With the revision that it stands for."""
        run = (as_shown and self._past) or self._run
        return SavedRun.of(run) if run else None, self._revision

    def suspended(self) -> SuspendedRun | None:
        return SuspendedRun.of(run) if (run := self._usable()) else None

    def keep(self, assessment: "Assessment", is_work: bool) -> None:
        """One that came unasked would come again, so it leaves nothing unsaved."""
        if (run := self._usable()) and assessment.test is self._findings.test:
            from ...engine.assessing import attach

            attach(run, assessment)
            self._revision += is_work
            self.has_news = True

    def trail(self) -> tuple[Journal, Samples, Samples] | None:
        """The whole run's journal and samples, and the samples of the cycle on show."""
        if (run := self._usable()) is None:
            return None
        return run.journal.ending_at(run.checkpoint()), run.samples, (self._past or run).samples

    def work_out(self, row_id: int | None) -> "Worked | None":
        run = self._on_show()
        return work_out_by_id(run, row_id) if run else None

    @property
    def has_kernels(self) -> bool:
        if self._run is None:
            return are_passes_loaded()
        trainer = self._run.trainer
        return are_passes_loaded(trainer.shape.has_feedback) and trainer.is_compiled

    def load_kernels(self) -> None:
        load_passes()
        if self._run:
            load_passes(self._run.trainer.shape.has_feedback)
            self._run.trainer.compile()

    def seconds_to_wait(self, may_report: bool) -> float | None:
        """Until there is work to do; None if only a command can bring any."""
        run = self._usable()
        if run and not run.has_reached(self._target):
            return 0.0
        is_held_up = self.has_news and (self.pace.shows_every_cycle or self._past)
        if not self.is_running or (is_held_up and not may_report):
            return None
        return self.pace.seconds_to_wait()

    def work(self, seconds: float) -> None:
        if not (run := self._usable()):
            return
        if self._past and run.is_measured:
            cycles = self.pace.take_cycles(self._replay_speed)
            self._show(self._past.cycle + cycles, at_least=self._past.cycle + 1)
            self.is_running = self._past is not None
            return
        if self.is_running and run.has_reached(self._target):
            self._target = run.cycle + self.pace.take_cycles()
        cycle, was_measured = run.cycle, run.is_measured
        run.advance(seconds, self._target)
        if run.cycle != cycle:
            self._revision += 1
            self._kept.note_training()
        self.has_news |= run.cycle != cycle or run.is_measured != was_measured
        if run.stop and not self._past:
            self.is_running, self._target, self.has_news = False, run.cycle, True

    @property
    def can_report(self) -> bool:
        run = self._usable()
        return self.has_news and (run is None or run.is_measured)

    def report(self, ticket: int, is_ready: bool) -> Report:
        run, findings = self._usable(), RunFindings()
        shown = self._on_show()
        if shown and is_ready:
            with np.errstate(all="ignore"):  # A diverged network's numbers may be anything.
                findings = self._findings.of(shown, is_hurried=self.is_running)
        latest = run.snapshot() if run else None
        news, self._news, self.has_news = self._news, "", False
        return replace(
            self._bare_report(ticket),
            snapshot=self._past.snapshot() if self._past else latest,
            latest=latest,
            findings=findings,
            is_ready=is_ready,
            news=news,
        )

    def give_up(self, ticket: int, failure: Exception) -> Report:
        """After a fault of the program's own. The run is kept for saving."""
        self._problem = Problem(
            "fault", tr("Training stopped on an unexpected fault. Reset starts it again.")
        )
        self.is_running = self.has_news = False
        self._past = None
        return replace(self._bare_report(ticket), is_ready=True, failure=failure)

    def _do(self, edit: Edit) -> None:
        if edit.past_cycle is not None:
            self._go_on_from_past(edit.past_cycle)
        match edit.action:
            case Follow():
                self.follow(edit.after)
            case Restart():
                self.follow(edit.after, afresh=True)
            case Restore(run):
                self._restore(run, edit.after)
            case ChangeNetwork(change, sets_settings=True):
                self._change_network(change)
                self.follow(edit.after)
            case ChangeNetwork(change):
                self.follow(edit.after)
                self._change_network(change)

    def _go_on_from_past(self, cycle: int) -> None:
        """Give up all that came after this cycle."""
        self.rewind(cycle)
        if self._past:
            self._run, self._past, self._target = self._past, None, self._past.cycle
            self._revision += 1

    def _restore(self, saved: SavedRun | SuspendedRun, contents: Contents) -> None:
        self.pause()
        self._adopt(saved.resume())
        self.follow(contents)
        self._revision += 1

    def _change_network(self, change: Change) -> None:
        if run := self._usable():
            try:
                run.change(change)
            except (IndexError, InputError):  # The network has changed since it was drawn.
                return
            self.has_news = True
            self._revision += 1

    def _heed_test_file(self) -> None:
        """A score from before the file came, or of one that has gone, no longer holds."""
        run = self._run
        if run and run.stage.assessment and run.stage.assessment.test is not self._findings.test:
            from ...engine.assessing import attach

            attach(run, None)

    def _bare_report(self, ticket: int) -> Report:
        return Report(
            ticket,
            self._run_number,
            self._revision,
            has_trained=bool(self._run and self._run.cycle),
            is_running=self.is_running,
            is_hurried=self.is_running and not self.pace.shows_every_cycle,
            problem=self._problem,
        )

    def _usable(self) -> Run | None:
        return None if self._problem else self._run

    def _on_show(self) -> Run | None:
        for run in filter(None, (self._past, self._run)):
            run.shown = self._member
        return self._past or self._usable()

    def _adopt(self, run: Run | None) -> None:
        self._run, self._past, self._target = run, None, run.cycle if run else 0
        self._run_number += 1
        self._findings.start_over()

    def _stop_at_this_cycle(self) -> None:
        if self._run and self.is_running:
            self._target = self._run.cycle

    def _show(self, cycle: int, at_least: int = 0) -> None:
        if run := self._usable():
            self._past = None if cycle >= run.cycle else rebuild(run, cycle, at_least)
            self._target, self.has_news = run.cycle, True
            if self._past:
                _answer_by(self._past, run.stage.settings.threshold)


def _answer_by(run: Run, threshold: float | None) -> None:
    if threshold != run.stage.settings.threshold:
        run.change(run.stage.settings.but(threshold=threshold))
