"""A run's checkpoints and history in a project file."""

import math
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from ..encoding import Encoder
from ..encoding.split import rows_to_learn
from ..kernels import TrainerState
from ..kernels.records import HISTORY_COLUMNS
from ..settings import Settings
from ..table import Table
from ..training.history import BUCKETS, Curves
from ..training.journal import Checkpoint
from ..training.marks import Mark, MarkKind
from ..training.members import seats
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
        "split": stage.split._asdict()
        | {
            "held_out": archive.add(stage.held_out, "int64"),
            "folds": [archive.add(fold, "int64") for fold in stage.split.folds],
        },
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
            tuple(archive.array(fold, "int64", -1) for fold in split.get("folds", ())),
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
    require(len(curves.members) == len(seats(settings)), "members")
    return SavedRun(points, curves)


def write_history(curves: Curves, archive: ArchiveWriter) -> dict[str, Any]:
    if curves.members:
        return {"members": [write_history(each, archive) for each in curves.members]}
    return {
        "last_cycle": curves.last_cycle,
        "shift": curves.shift,
        "columns": HISTORY_COLUMNS,
        "buckets": archive.add(curves.buckets, "float64"),
    }


def read_history(entry: Any, archive: ArchiveReader) -> Curves:
    if "members" in entry:
        members = [read_history(each, archive) for each in entry["members"]]
        require(len({(each.last_cycle, each.shift) for each in members}) == 1, "members")
        return Curves.of_members(members)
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
        **_write_trainer(point.trainer, archive),
        "others": [_write_trainer(other, archive) for other in point.trainer.others],
        "shares": stage.shares,
        "best_attempt": best
        and {"score": best.score, "cycle": best.cycle} | write_network(best.network, archive),
    }


def _write_trainer(trainer: TrainerState, archive: ArchiveWriter) -> dict[str, Any]:
    return {
        "counters": {k: None if v == math.inf else v for k, v in trainer.counters.items()},
        "network": write_network(trainer.network, archive, trainer.arrays[1:]),
    }


def _read_trainer(entry: Any, archive: ArchiveReader, encoder: Encoder) -> TrainerState:
    network, arrays = read_network(entry["network"], archive, encoder, rows=4)
    require(not np.isnan(arrays[3]).any(), "best weights")
    counters = {}
    for name, fresh in TrainerState.fresh(network, 0).counters.items():
        value = entry["counters"][name]
        is_count = isinstance(fresh, int)
        counters[name] = (
            _count(value) if is_count else fresh if value is None else expect(value, float)
        )
    require(0 < counters["damping"] < math.inf, "damping")
    return TrainerState(network.shape, arrays, counters, network.holds)


def _read_checkpoint(entry: Any, archive: ArchiveReader, common: RunState) -> Checkpoint:
    settings, best_attempt, stop = Settings().but(**entry["settings"]), None, None
    if best := entry["best_attempt"]:
        network, _ = read_network(best, archive, common.encoder)
        best_attempt = BestAttempt(network, expect(best["score"], float), _count(best["cycle"]))
    if entry["stop"]:
        stop = _read_stop(entry["stop"])
    members = [
        _read_trainer(each, archive, common.encoder) for each in (entry, *entry.get("others", ()))
    ]
    trainer = TrainerState.of_members(members)
    require(len(trainer.shape.hidden) == len(settings.hidden), "layers")
    require(settings.has_feedback or not trainer.shape.has_feedback, "layers")
    require(len({(each.shape, each.counters["cycle"]) for each in members}) == 1, "members")
    require(len(members) == (len(seats(settings)) or 1), "members")
    require(len(common.split.folds) == settings.folds * settings.is_committee, "folds")
    if shares := tuple(expect(share, float) for share in entry.get("shares", ())):
        require(len(shares) == len(members) and min(shares) >= 0, "shares")
        require(math.isclose(sum(shares), 1), "shares")
    stage = replace(
        common,
        settings=settings,
        goal=expect(entry["goal"], float),
        limit_from=_count(entry["limit_from"]),
        attempt=_count(entry["attempt"]),
        best_attempt=best_attempt,
        stop=stop,
        marks=tuple(mark for mark in common.marks if mark.cycle <= trainer.counters["cycle"]),
        shares=shares,
    )
    return Checkpoint(stage, trainer)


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
