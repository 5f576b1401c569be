"""In a project file, the end of a series whose samples are gone."""

import math
from dataclasses import asdict
from typing import Any, get_args

import numpy as np

from ..encoding import Encoder, SeriesEncoder
from ..model import Ending
from ..series import Calendar, SeriesState, timeline_of
from ..series.calendar import Unit
from ..table import Table
from .archive import ArchiveReader, ArchiveWriter, expect, require

_ARRAYS = ("floor", "spreads", "others")


def write_ending(ending: Ending, archive: ArchiveWriter) -> dict[str, Any]:
    arrays = vars(ending.state) | {name: getattr(ending, name) for name in _ARRAYS}
    return {
        "calendar": asdict(ending.calendar),
        "position": ending.position,
        "memory": ending.state.memory.size,
        "steps_given": ending.steps_given,
        "lengths": {name: len(arrays[name]) for name in ("season", "spreads", "others")},
        "arrays": {n: archive.add(a, "float64") for n, a in arrays.items() if n != "position"},
    }


def read_ending(
    entry: Any, archive: ArchiveReader, table: Table, encoder: Encoder
) -> Ending | None:
    if entry is None or not isinstance(encoder, SeriesEncoder):
        return None
    count, width, framing = len(encoder.standards), len(encoder.is_ahead), encoder.framing
    lengths = {name: expect(length, int) for name, length in entry["lengths"].items()}
    require(min(lengths.values()) > 0, "ending")
    shapes = {
        **dict.fromkeys(("drift", "alpha", "beta", "floor"), (count,)),
        **dict.fromkeys(("level", "slope"), (1, count)),
        "season": (lengths["season"], count),
        "recent": (1, framing.lags, count),
        "earlier": (1, framing.input_lags, width),
        "memory": (1, expect(entry["memory"], int)),
        "usual": (1, width),
        "spreads": (lengths["spreads"], count),
        "others": (lengths["others"], width),
    }
    arrays = {n: archive.array(entry["arrays"][n], "float64", *s) for n, s in shapes.items()}
    own = {name: arrays.pop(name) for name in _ARRAYS}
    return Ending(
        _read_calendar(entry["calendar"]),
        timeline_of(table).time,
        SeriesState(position=np.array([expect(entry["position"], int)]), **arrays),
        steps_given=expect(entry["steps_given"], int),
        **own,
    )


def _read_calendar(entry: Any) -> Calendar:
    step, time = expect(entry["step"], float), expect(entry["last_time"], float)
    require(entry["unit"] in get_args(Unit) and step > 0 and math.isfinite(step + time), "calendar")
    last, is_month_end = expect(entry["last"], int), expect(entry["is_month_end"], bool)
    return Calendar(entry["unit"], step, last, time, is_month_end)
