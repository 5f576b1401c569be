"""A run's checkpoints and history in a project file."""

import math
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from ..encoding import Encoder
from ..encoding.split import rows_to_learn
from ..kernels.records import HISTORY_COLUMNS
from ..model import Schema
from ..network import Network, Shape
from ..settings import Settings
from ..table import Table
from ..training.history import BUCKETS, Curves
from ..training.journal import Checkpoint
from ..training.marks import Mark, MarkKind
from ..training.state import BestAttempt, Learned, RunState, Split, first_shape
from ..training.stops import Reason, Stop
from ..training.trainer import TrainerState
from .archive import ArchiveReader, ArchiveWriter, expect, require
from .encoders import read_encoder, read_met, write_encoder, write_met
from .saved_run import SavedRun


def write_run(run: SavedRun, archive: ArchiveWriter) -> dict[str, Any]:
    stage = run.stage
    return {
        "encoder": write_encoder(stage.encoder),
        "met": write_met(run.model.schema),
        "split": stage.split._asdict() | {"held_out": archive.add(stage.held_out, "int64")},
        "start": _write_weights(stage.start.shape, stage.start.parameters[None], archive),
        "is_start_given": stage.is_start_given,
        "marks": [mark._asdict() for mark in stage.marks],
        "history": write_history(run.curves, archive),
        "checkpoints": [_write_checkpoint(point, archive) for point in run.checkpoints],
    }


def read_run(entry: Any, archive: ArchiveReader, table: Table) -> SavedRun:
    encoder, last = read_encoder(entry["encoder"], table), entry["checkpoints"][-1]
    settings, cycle = Settings().but(**last["settings"]), _count(last["counters"]["cycle"])
    shape, start = _read_weights(entry["start"], archive, settings, encoder, 1)
    marks = tuple(map(_read_mark, entry["marks"]))
    (rows, wild), split = rows_to_learn(table, settings), entry["split"]
    schema = Schema.of(table, rows)
    common = RunState(
        table,
        settings,
        encoder,
        schema,
        Split(
            archive.array(split["held_out"], "int64", -1),
            len(rows) if split["rows"] is None else _count(split["rows"]),
            _count(split["first_new_id"]),
        ),
        Network(shape, start[0]),
        0.0,
        marks=marks,
        wild_cells=wild,
        learned=entry["met"] and Learned(cycle, read_met(entry["met"], schema)),
        is_start_given=expect(entry["is_start_given"], bool),
    )
    points = tuple(_read_checkpoint(item, archive, common) for item in entry["checkpoints"])
    cycles = [point.cycle for point in points]
    curves = read_history(entry["history"], archive)
    require(cycles == sorted(cycles) and cycle == curves.last_cycle, "cycles")
    return SavedRun(points, curves)


def write_history(curves: Curves, archive: ArchiveWriter) -> dict[str, Any]:
    buckets = archive.add(curves.buckets, "float64")
    return {"last_cycle": curves.last_cycle, "shift": curves.shift, "buckets": buckets}


def read_history(entry: Any, archive: ArchiveReader) -> Curves:
    cycle, shift = _count(entry["last_cycle"]), _count(entry["shift"])
    require(shift < 50 and cycle >> shift < BUCKETS, "cycles")
    buckets = archive.array(entry["buckets"], "float64", (cycle >> shift) + 1, HISTORY_COLUMNS)
    return Curves(buckets, shift, cycle)


def _write_checkpoint(point: Checkpoint, archive: ArchiveWriter) -> dict[str, Any]:
    stage, best = point.stage, point.stage.best_attempt
    return {
        "settings": asdict(stage.settings),
        "goal": stage.goal,
        "limit_from": stage.limit_from,
        "attempt": stage.attempt,
        "stop": stage.stop and stage.stop._asdict(),
        "counters": {k: None if v == math.inf else v for k, v in point.trainer.counters.items()},
        "network": _write_weights(point.trainer.shape, point.trainer.arrays, archive),
        "best_attempt": best
        and {"score": best.score, "cycle": best.cycle}
        | _write_weights(best.network.shape, best.network.parameters[None], archive),
    }


def _read_checkpoint(entry: Any, archive: ArchiveReader, common: RunState) -> Checkpoint:
    settings, best_attempt, stop = Settings().but(**entry["settings"]), None, None
    if best := entry["best_attempt"]:
        shape, arrays = _read_weights(best, archive, settings, common.encoder, 1)
        best_attempt = BestAttempt(
            Network(shape, arrays[0]), expect(best["score"], float), _count(best["cycle"])
        )
    if entry["stop"]:
        stop = _read_stop(entry["stop"])
    counters = {}
    for name, fresh in TrainerState.fresh(common.start, 0).counters.items():
        value = entry["counters"][name]
        is_count = isinstance(fresh, int)
        counters[name] = (
            _count(value) if is_count else fresh if value is None else expect(value, float)
        )
    require(0 < counters["damping"] < math.inf, "damping")
    stage = replace(
        common,
        settings=settings,
        goal=expect(entry["goal"], float),
        limit_from=_count(entry["limit_from"]),
        attempt=_count(entry["attempt"]),
        best_attempt=best_attempt,
        stop=stop,
        marks=tuple(mark for mark in common.marks if mark.cycle <= counters["cycle"]),
    )
    shape, arrays = _read_weights(entry["network"], archive, settings, common.encoder, 4)
    return Checkpoint(stage, TrainerState(shape, arrays, counters))


def _read_mark(entry: Any) -> Mark:
    require(entry["kind"] in get_args(MarkKind), "mark")
    settings = Settings().but(**entry["settings"])
    changed = {name: getattr(settings, name) for name in entry["settings"]}
    return Mark(_count(entry["cycle"]), entry["kind"], changed)


def _read_stop(entry: Any) -> Stop:
    require(entry["reason"] in get_args(Reason), "stop")
    return Stop(
        entry["reason"],
        _count(entry["cycle"]),
        expect(entry["goal"], float),
        None if entry["kept_cycle"] is None else _count(entry["kept_cycle"]),
        expect(entry["has_failed"], bool),
    )


def _count(value: Any) -> int:
    require(0 <= expect(value, int) < 2**60, "count")
    return value


def _write_weights(shape: Shape, arrays: np.ndarray, archive: ArchiveWriter) -> dict[str, Any]:
    """Without the padding, which belongs to the kernels and not to the format."""
    return {"hidden": shape.hidden, "values": archive.add(arrays[:, shape.places()], "float64")}


def _read_weights(
    entry: Any, archive: ArchiveReader, settings: Settings, encoder: Encoder, count: int
) -> tuple[Shape, np.ndarray]:
    require(len(entry["hidden"]) == len(settings.hidden), "layers")
    shape = first_shape(settings.but(hidden=entry["hidden"], half_size=False), encoder)
    arrays = np.zeros((count, shape.offsets[-1]))
    arrays[:, shape.places()] = archive.array(entry["values"], "float64", count, shape.count)
    require(np.isfinite(arrays[0]).all(), "weights")
    return shape, arrays
