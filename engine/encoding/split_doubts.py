"""Why a split holds out no rows, or too few groups to trust."""

import numpy as np

from ..arrays import Integers
from ..language import tr
from ..messages import counted, quoted
from ..settings import Settings
from ..table import Table
from .split import FEWEST_TO_SPLIT

_FEWEST_HELD_GROUPS = 3


def why_none_held_out(table: Table, settings: Settings, held_out: Integers) -> str | None:
    if not settings.in_force("validation") or len(held_out):
        return None
    if settings.lags:
        return tr("No rows are held out: the series is too short to spare any.")
    if table.group:
        return tr(
            "No rows are held out: that takes {count} rows with standards, and a group of {name} "
            "that training can spare without losing a class.",
            count=FEWEST_TO_SPLIT,
            name=quoted(table.group.name),
        )
    if settings.has_feedback:
        return tr(
            "No rows are held out: that takes {count} rows with standards, in sequences that are "
            "not all alike.",
            count=FEWEST_TO_SPLIT,
        )
    return tr(
        "No rows are held out: that takes {count} different samples, and never a complete truth "
        "table.",
        count=FEWEST_TO_SPLIT,
    )


def why_few_groups(table: Table, held_out: Integers) -> str | None:
    """A sentence, if the validation rows are many but their groups are few."""
    if table.group is None or not len(held_out):
        return None
    is_held = np.isin(table.row_ids, held_out)
    count = len(np.unique(table.group.sequences.of_row[is_held & ~table.group.missing]))
    if count + np.sum(is_held & table.group.missing) >= _FEWEST_HELD_GROUPS:
        return None
    return tr(
        "The validation rows, {share:.0%} of all, are just {groups} of {name}. Their score may "
        "say little about other groups.",
        share=is_held.mean(),
        groups=counted(count, "group"),
        name=quoted(table.group.name),
    )
