"""A search as scripts ask for it: by names, and with cells as they are written."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..project import Project
from ..responses import LOCKED, Limit, Sweep
from ..table import Table, find_column
from ..training.run import Run
from .finder import points_of
from .goal import AIMS, Goal, Target
from .limits import read_limit, read_position
from .request import Request, sample_rows

Names = Iterable[str] | str


def request_for(
    source: Run | Project,
    *,
    maximise: str | None = None,
    minimise: str | None = None,
    reach: Mapping[str, Any] | None = None,
    row: int | None = None,
    start: Mapping[str, Any] | None = None,
    lock: Mapping[str, Any] | Names = (),
    vary: Names = (),
    bounds: Mapping[str, Any] | None = None,
    count: int = 3,
    leeway: float = 1.0,
    seed: int = 0,
) -> Request:
    """The question is `row`, or the most typical sample, with the cells of `start` and `lock`.

    With `vary`, every input that is neither named there nor bounded is locked.
    """
    if not isinstance(source, Run | Project):
        raise InputError(tr("Give a run or a project, since a model has no samples to keep near."))
    model = source.model
    stage = source.stage if isinstance(source, Run) else source.saved_run().stage
    if model.series:
        raise InputError(tr("A series' inputs are its own past, so there are none to find."))
    aims = [
        pair for pair in zip(AIMS, (maximise, minimise, reach), strict=True) if pair[1] is not None
    ]
    if len(aims) != 1 or not (reach is None or (isinstance(reach, Mapping) and len(reach) == 1)):
        raise InputError(
            tr("Give one aim: maximise=NAME, minimise=NAME or reach={pair}.", pair="{NAME: VALUE}")
        )
    target = Target.named(model, str(next(iter(reach)) if reach else aims[0][1]))
    goal = Goal(aims[0][0], target, *map(target.read, (reach or {}).values()))

    table, rows = stage.table, sample_rows(stage)
    sweeps = {sweep.code.column_id: sweep for sweep in Sweep.all_of(model, table.take(rows))}
    if row is None:
        some = rows[:: len(rows) // 4_000 + 1]
        row = int(some[_most_typical(list(sweeps.values()), table.take(some))])
    elif not 0 <= row < len(table):
        raise InputError(tr("There is no such row: the table has {count:,}.", count=len(table)))

    def named(name: str) -> Sweep:
        column = find_column(table, name)
        if column.id not in sweeps:
            reason = column.why_read_only or tr("{name} is not an input.", name=quoted(column.name))
            raise InputError(reason)
        return sweeps[column.id]

    question = table.take(np.array([row]))
    for name, cell in {**(start or {}), **(lock if isinstance(lock, Mapping) else {})}.items():
        sweep = named(name)
        position = np.array([read_position(sweep, cell)], float)
        question = question.with_columns(
            sweep.column_at(table.column(sweep.code.column_id), position)
        )
    limits = {named(name).code.column_id: Limit() for name in _listed(vary)}
    for name, ends in (bounds or {}).items():
        limits[named(name).code.column_id] = read_limit(named(name), ends)
    for sweep in map(named, _listed(lock)):
        if limits.setdefault(sweep.code.column_id, LOCKED) != LOCKED:
            raise InputError(tr("{name} cannot both be locked and vary.", name=quoted(sweep.name)))
    limits = dict.fromkeys(sweeps if _listed(vary) else (), LOCKED) | limits
    memory = model.memory_before(table, row)
    return Request(model, stage, question, goal, limits, memory, count, leeway, seed)


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _most_typical(sweeps: list[Sweep], samples: Table) -> int:
    """The sample that is nearest to the medians and has the commonest classes."""
    oddities = np.zeros(len(samples))
    for sweep, cells in zip(sweeps, points_of(sweeps, samples).T, strict=True):
        if sweep.is_category:
            _, places, counts = np.unique(cells, return_inverse=True, return_counts=True)
            oddities += 1 - counts[places] / len(cells)
        elif len(sweep.cells):
            offsets = np.abs(cells - np.median(sweep.cells)) / (sweep.cells.std() or 1)
            oddities += np.nan_to_num(offsets, nan=1)
    return int(oddities.argmin())
