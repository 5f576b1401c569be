"""The weights that a run has passed through, rebuilt from its checkpoints."""

import bisect
import itertools
import time
import weakref
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Samples
from ..progress import Progress, unwatched
from ..training.history import History
from ..training.journal import Checkpoint, Journal
from ..training.run import Run

# Every cycle at first, when the steps are long, and then ever fewer.
_WANTED = sorted({*range(128), *np.geomspace(128, 2**62, 55 * 24).astype(int).tolist()})
_MOST_NUMBERS = 4_000_000
_MOST_SECONDS = 0.3

_Points = list[tuple[int, Floats]]
# By the checkpoint that they lead to, with the cycle that they were replayed from.
_replayed: weakref.WeakKeyDictionary[Checkpoint, tuple[int, _Points]] = weakref.WeakKeyDictionary()


class Path(NamedTuple):
    cycles: Integers
    parameters: Floats  # (cycles, parameters)


def path_of(
    journal: Journal, samples: Samples | None = None, progress: Progress = unwatched
) -> Path:
    """Since the layers last changed. `samples` are those of the journal's last checkpoint.

    Where replaying would take long, the path goes straight from one checkpoint to the next.
    """
    last, until = journal.checkpoints[-1], time.monotonic() + _MOST_SECONDS
    build = last.trainer.shape.build
    alike = list(
        itertools.takewhile(lambda p: p.trainer.shape.build == build, journal.checkpoints[::-1])
    )
    checkpoints = journal.checkpoints[-len(alike) - 1 :]  # The layers may change between two.
    points: _Points = [(checkpoints[0].cycle, checkpoints[0].trainer.arrays[0])] * (
        len(alike) == len(checkpoints)
    )
    for start, end in itertools.pairwise(checkpoints):
        wanted = _WANTED[bisect.bisect(_WANTED, start.cycle) : bisect.bisect(_WANTED, end.cycle)]
        between = [cycle for cycle in wanted if cycle < end.cycle]
        if between and _replayed.get(end, (None,))[0] != start.cycle and time.monotonic() < until:
            progress(0)
            is_same = (start.stage.table, start.stage.encoder) == (
                last.stage.table,
                last.stage.encoder,
            )
            found = _replay(journal, start, end, between, samples if is_same else None)
            _replayed[end] = start.cycle, found
        points += [each for each in _replayed.get(end, (0, []))[1] if each[0] > start.cycle]
        if wanted or end is last:
            points.append((end.cycle, end.trainer.arrays[0]))
    step = len(points) * last.trainer.shape.count // _MOST_NUMBERS + 1
    cycles, parameters = zip(*points[:-1:step], points[-1], strict=True)
    return Path(np.array(cycles), np.array(parameters))


def _replay(
    journal: Journal, start: Checkpoint, end: Checkpoint, cycles: list[int], samples: Samples | None
) -> _Points:
    run, points = Run(Journal([start]), History(), samples), []
    run.trainer.compile()
    changes, until = (
        journal.changes[start.changes_done : end.changes_done],
        time.monotonic() + _MOST_SECONDS,
    )
    # A reopened or pinned run does not know its changes, so its replay must prove itself.
    is_doubtful = end.cycle <= journal.reopened_at

    def reach(cycle: int) -> bool:
        while not run.has_reached(cycle) and time.monotonic() < until:
            run.advance(until=cycle)
        return run.cycle == cycle

    for cycle in cycles:
        while changes and changes[0][0] <= cycle and reach(changes[0][0]):
            run.change(changes.pop(0)[1])
        if not reach(cycle):
            break
        network = run.model.network
        if network.shape.build == end.trainer.shape.build:
            points.append((cycle, network.parameters))
        else:
            points.clear()
    if is_doubtful and not (reach(end.cycle) and run.trainer.saved().is_close_to(end.trainer)):
        return []
    return points if end.trainer.shape.count * len(points) <= _MOST_NUMBERS else []
