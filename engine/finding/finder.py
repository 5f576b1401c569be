"""From a request to its findings."""

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..language import tr
from ..progress import Progress, unwatched
from ..responses import Limit, Sweep
from ..table import Column, Table
from .findings import Answer, Findings
from .nearness import Nearness
from .request import Request, sample_rows
from .search import TOLERANCE, Search
from .space import Space

_MOST_SAMPLES = 4_000
_FAR_OVERSTEP = 4.0


def find(request: Request, progress: Progress = unwatched) -> Findings:
    """The same request always gives the same findings."""
    from threadpoolctl import threadpool_limits

    # The products are small, and on a busy machine threads make them several times slower.
    with threadpool_limits(1, "blas"):
        return _find(request, progress)


def _find(request: Request, progress: Progress) -> Findings:
    model, question, goal = request.model, request.question, request.goal
    if not 0 < request.leeway < np.inf or request.count < 1 or request.seed < 0:
        raise InputError(tr("The leeway and the count must be above 0, and the seed not below it."))
    random, rows = np.random.default_rng(request.seed), sample_rows(request.stage)
    sweeps = Sweep.all_of(model, request.stage.table.take(rows))
    limits = [request.limits.get(sweep.code.column_id, Limit()) for sweep in sweeps]
    if all(limit.is_locked for limit in limits):
        raise InputError(tr("Every input is locked. Leave at least one free to change."))
    if len(rows) > _MOST_SAMPLES:
        rows = np.sort(random.choice(rows, _MOST_SAMPLES, replace=False))
    samples = request.stage.table.take(rows)
    points = points_of(sweeps, samples)
    nearness = Nearness(sweeps, points)
    progress(0.05)
    space = Space(sweeps, limits, points_of(sweeps, question)[0], points, nearness)
    first = np.array([0])
    encoded, free = model.inputs_for(question, first), np.flatnonzero(space.is_free).tolist()

    def columns(points: Floats, places: list[int]) -> list[Column]:
        heads = (question.column(sweeps[at].code.column_id) for at in places)
        return [
            sweeps[at].column_at(head, points[:, at])
            for at, head in zip(places, heads, strict=True)
        ]

    def values(points: Floats) -> Floats:
        inputs = encoded.repeat(len(points), axis=0)
        model.encoder.encode_instead(columns(points, free), question, first, inputs)
        return goal.target.values(model.pass_through(inputs, request.memory))

    def answer(point: Floats) -> Answer:
        changes = space.changes(point[None])[0]
        changed = [at for at in np.argsort(-changes, kind="stable").tolist() if changes[at]]
        nearest, distance = nearness.nearest(point)
        return Answer(
            question.with_columns(*columns(point[None].copy(), changed)),
            float(values(point[None])[0]),
            tuple(sweeps[at].code.column_id for at in changed),
            int(rows[nearest]),
            distance,
            is_far=distance > 1.5 * max(nearness.wide, 0.3),
            is_odd=nearness.overstep(point) > _FAR_OVERSTEP,
        )

    spread = goal.target.spread(samples)
    search = Search(space, goal, values, spread, request.leeway, random)
    answers = list(map(answer, search.best(request.count, progress)))
    is_reached = goal.aim != "reach" or abs(answers[0].value - goal.value) <= TOLERANCE * spread
    tied = tuple(sweeps[at].name for at in space.tied())
    return Findings(request, answers, is_reached, nearness.usual, tied)


def points_of(sweeps: list[Sweep], table: Table) -> Floats:
    return np.column_stack([sweep.positions(table) for sweep in sweeps])
