"""How a run was trained, so that the same can be done on other rows."""

from dataclasses import dataclass
from typing import Self

from ..model import Model
from ..progress import Progress
from ..settings import Settings
from ..table import Table
from ..training.journal import FreshLimits
from ..training.run import Run

_FOR_EVER = 2**62


@dataclass(frozen=True)
class Course:
    first: Settings
    changes: tuple[tuple[int, Settings | FreshLimits], ...]  # Each with its cycle.
    cycles: int
    is_cut_short: bool  # The user ended it or paused it, and not the settings.
    is_paused: bool

    @classmethod
    def of(cls, run: Run) -> Self:
        stage, start = run.stage, run.journal.checkpoints[0]
        first = settings = start.stage.settings.but(threads=1)
        changes: list[tuple[int, Settings | FreshLimits]] = []
        for mark in stage.marks:
            if mark.kind == "settings" and mark.cycle >= start.cycle:
                settings = settings.but(**{**mark.settings, "threads": 1})
                changes.append((mark.cycle, settings))
        # Of several changes at one cycle, only the last has a mark.
        if (last := stage.settings.but(threads=1)) != settings:
            changes.append((changes[-1][0] if changes else 0, last))
        if stage.limit_from:
            changes.append((stage.limit_from, FreshLimits(stage.goal < last.precision)))
        changes.sort(key=lambda change: change[0])
        is_cut_short = not run.stop or run.stop.reason == "interrupted"
        return cls(first, tuple(changes), run.cycle, is_cut_short, not run.stop)

    def followed_on(self, table: Table, progress: Progress) -> Model:
        run = Run.begin(table, self.first)

        def go_to(cycle: int) -> None:
            while not run.has_reached(cycle):
                progress(min(run.cycle / max(self.cycles, 1), 0.95))
                run.advance(until=cycle)

        for cycle, change in self.changes:
            go_to(cycle)
            # A run that was made to go on past its end is followed past this one's too.
            while isinstance(change, FreshLimits) and (before := run.cycle) < cycle:
                run.resume()
                go_to(cycle)
                if run.cycle == before:
                    break
            run.change(change)
        go_to(self.cycles if self.is_cut_short else _FOR_EVER)
        if not self.is_paused:
            run.interrupt()
        return run.model
