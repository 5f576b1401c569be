"""A run's checkpoints and history in a project file."""

import math
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from ..encoding.split import rows_to_learn
from ..kernels import TrainerState
from ..kernels.records import HISTORY_COLUMNS
from ..settings import Settings
from ..table import Table
from ..training.history import BUCKETS, Curves
from ..training.journal import Checkpoint
from ..training.marks import Mark, MarkKind
from ..training.state import BestAttempt, Learned, RunState, Split, schema_of
from ..training.stops import Reason, Stop
from .archive import ArchiveReader, ArchiveWriter, expect, require
from .encoders import read_encoder, read_met, write_encoder, write_met
from .endings import read_ending, write_ending
from .networks import read_network, write_network
from .saved_run import SavedRun


def write_run(run: SavedRun, archive: ArchiveWriter) -> dict[str, Any]:
    stage = run.stage
    return {
        "encoder": write_encoder(stage.encoder),
        "met": write_met(run.model.schema),
        "split": stage.split._asdict() | {"held_out": archive.add(stage.held_out, "int64")},
        "start": write_network(stage.start, archive),
        "is_start_given": stage.is_start_given,
        "ending": stage.ending and write_ending(stage.ending, archive),
        "marks": [mark._asdict() for mark in stage.marks],
        "history": write_history(run.curves, archive),
        "checkpoints": [_write_checkpoint(point, archive) for point in run.checkpoints],
    }


def read_run(entry: Any, archive: ArchiveReader, table: Table) -> SavedRun:
    encoder, last = read_encoder(entry["encoder"], table), entry["checkpoints"][-1]
    settings, cycle = Settings().but(**last["settings"]), _count(last["counters"]["cycle"])
    marks = tuple(map(_read_mark, entry["marks"]))
    (rows, wild), split = rows_to_learn(table, settings), entry["split"]
    schema = schema_of(table, rows, settings)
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
        read_network(entry["start"], archive, encoder)[0],
        0.0,
        marks=marks,
        wild_cells=wild,
        ending=read_ending(entry.get("ending"), archive, table, encoder),
        learned=entry["met"] and Learned(cycle, read_met(entry["met"], schema)),
        is_start_given=expect(entry["is_start_given"], bool),
    )
    points = tuple(_read_checkpoint(item, archive, common) for item in entry["checkpoints"])
    cycles = [point.cycle for point in points]
    curves = read_history(entry["history"], archive)
    require(cycles == sorted(cycles) and cycle == curves.last_cycle, "cycles")
    return SavedRun(points, curves)


def write_history(curves: Curves, archive: ArchiveWriter) -> dict[str, Any]:
    return {
        "last_cycle": curves.last_cycle,
        "shift": curves.shift,
        "columns": HISTORY_COLUMNS,
        "buckets": archive.add(curves.buckets, "float64"),
    }


def read_history(entry: Any, archive: ArchiveReader) -> Curves:
    cycle, shift = _count(entry["last_cycle"]), _count(entry["shift"])
    require(shift < 50 and cycle >> shift < BUCKETS, "cycles")
    require((columns := _count(entry["columns"])) <= HISTORY_COLUMNS, "history")
    buckets = np.full(((cycle >> shift) + 1, HISTORY_COLUMNS), np.nan)
    buckets[:, :columns] = archive.array(entry["buckets"], "float64", len(buckets), columns)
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
        "network": write_network(point.trainer.network, archive, point.trainer.arrays[1:]),
        "best_attempt": best
        and {"score": best.score, "cycle": best.cycle} | write_network(best.network, archive),
    }


def _read_checkpoint(entry: Any, archive: ArchiveReader, common: RunState) -> Checkpoint:
    settings, best_attempt, stop = Settings().but(**entry["settings"]), None, None
    if best := entry["best_attempt"]:
        network, _ = read_network(best, archive, common.encoder)
        best_attempt = BestAttempt(network, expect(best["score"], float), _count(best["cycle"]))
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
    network, arrays = read_network(entry["network"], archive, common.encoder, rows=4)
    require(len(network.shape.hidden) == len(settings.hidden), "layers")
    return Checkpoint(stage, TrainerState(network.shape, arrays, counters, network.holds))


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
        *(expect(entry.get(key, False), bool) for key in ("has_faded", "is_line")),
    )


def _count(value: Any) -> int:
    require(0 <= expect(value, int) < 2**60, "count")
    return value
