"""The locks and bounds of Find Inputs, in a project file."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..responses import Limit
from ..table import Table
from .archive import expect, require


def write_limits(limits: Mapping[int, Limit], table: Table) -> list[dict[str, Any]]:
    """With no column or class that has been deleted."""
    entries = []
    for column in table.columns:
        if (limit := limits.get(column.id)) is None:
            continue
        entry: dict[str, Any] = {"key": column.id, "is_locked": limit.is_locked}
        ends = {"low": limit.low, "high": limit.high}
        entry |= {name: end for name, end in ends.items() if math.isfinite(end)}
        if limit.classes is not None:
            used = {column.labels[code] for code in np.unique(column.codes)}
            entry["classes"] = sorted(limit.classes & used)
        entries.append(entry)
    return entries


def read_limits(entries: Any, ids: Mapping[int, int]) -> dict[int, Limit]:
    return {ids[expect(entry["key"], int)]: _read(entry) for entry in expect(entries, list)}


def _read(entry: Any) -> Limit:
    low = expect(entry.get("low", -math.inf), float)
    high = expect(entry.get("high", math.inf), float)
    require(low <= high and low < math.inf and high > -math.inf, "bounds")
    classes = None
    if "classes" in entry:
        classes = frozenset(expect(name, str) for name in expect(entry["classes"], list))
    return Limit(expect(entry["is_locked"], bool), low, high, classes)
