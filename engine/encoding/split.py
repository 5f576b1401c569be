"""Which rows train, and which are held out for validation."""

import numpy as np

from ..arrays import Integers, Mask
from ..errors import InputError, NothingToLearnError
from ..language import tr
from ..messages import quoted
from ..series import is_series, timeline_of
from ..settings import Settings
from ..table import Table
from .dealing import folds_of_groups, held_groups
from .row_groups import (
    class_numbers,
    classes_to_deal_by,
    first_alike,
    first_that_goes_with,
    firsts_among,
    has_sequences,
)
from .wild import WildCells, wild_cells

# With fewer different samples, the few held out would say little and be missed.
FEWEST_TO_SPLIT = 40
_MOST_SKIPPED = 0.05  # More are no slips, but the nature of the table.
_MOST_TRAINED = 0.25  # In a held-out group, for each of its rows that never was.
_GOLDEN = (5**0.5 - 1) / 2


def has_standards(table: Table) -> Mask:
    return ~np.any([column.missing for column in table.in_role("standard")], axis=0)


def usable_rows(table: Table) -> Integers:
    """The rows that have all their standards. Raises if the table cannot be trained on."""
    if not table.in_role("input"):
        raise InputError(tr("No column has the role of input."))
    if not table.in_role("standard"):
        raise InputError(tr("No column has the role of standard."))
    for column in table.spoiled_columns():
        raise InputError(column.describe_stray(column.stray_rows[0]))
    if not len(rows := np.flatnonzero(has_standards(table)).astype(np.int32)):
        raise NothingToLearnError(tr("No row has a standard to learn yet."))
    return rows


def rows_to_learn(
    table: Table, settings: Settings, step: int = 1
) -> tuple[Integers, tuple[WildCells, ...]]:
    """The usable rows but for any that the settings skip, and the cells that those hold.

    With a `step`, only one in so many is looked at.
    """
    if is_series(table, settings):
        return timeline_of(table).rows[::step], ()
    if table.group and is_one_sequence(table, settings):
        raise InputError(
            tr(
                "With feedback the rows are one sequence, which the groups of {name} cannot "
                "divide. Make that column the sequence.",
                name=quoted(table.group.name),
            )
        )
    rows = usable_rows(table)[::step]
    if settings.skip_wild and (wild := tuple(wild_cells(table, rows))):
        is_skipped = np.isin(rows, np.concatenate([cells.rows for cells in wild]))
        if is_skipped.sum() <= max(1, _MOST_SKIPPED * len(rows)):
            return rows[~is_skipped], wild
    return rows, ()


def can_split(table: Table, rows: Integers) -> bool:
    return _worth_splitting(table, rows, len(firsts_among(first_that_goes_with(table, rows))))


def choose_held_out(table: Table, rows: Integers, settings: Settings) -> Integers:
    """The ids of the validation rows. Copies go together, as do groups and sequences."""
    none = np.empty(0, np.int64)
    if not settings.in_force("validation"):
        return none
    if is_one_sequence(table, settings):
        return table.row_ids[_last_share(rows, settings)] if len(rows) >= FEWEST_TO_SPLIT else none
    first_of = first_that_goes_with(table, rows)
    firsts = firsts_among(first_of)
    if not _worth_splitting(table, rows, len(firsts)):
        return none
    if table.group and settings.hold_out != "last":
        classes, share = class_numbers(table, rows), settings.validation
        return table.row_ids[rows[held_groups(first_of, classes, share, settings.split_seed)]]
    is_held = np.zeros(len(rows), bool)  # Set at each group's first row.
    if _has_wholes(table):
        # They may be few and long, so they are not dealt out by class, and one is always held.
        is_last, random = settings.hold_out == "last", np.random.default_rng(settings.split_seed)
        order = firsts[::-1] if is_last else random.permutation(firsts)
        sizes = np.bincount(first_of)[order[:-1]]
        count = np.sum(2 * np.cumsum(sizes) - sizes <= 2 * settings.validation * len(rows))
        is_held[order[: max(count, 1)]] = True
    elif settings.hold_out == "last":
        is_held[_last_share(np.arange(len(rows)), settings)] = True
    else:
        sizes = np.bincount(first_of).astype(np.int32)
        for groups in _shuffled_by_class(class_numbers(table, rows), firsts, settings.split_seed):
            # A group is held if its middle lies within the share. Each class keeps its last.
            middles = 2 * np.cumsum(sizes[groups], dtype=np.int32) - sizes[groups]
            is_held[groups[:-1]] = middles[:-1] <= 2 * settings.validation * sizes[groups].sum()
    return table.row_ids[rows[is_held[first_of]]]


def with_new_rows(
    held_out: Integers, table: Table, rows: Integers, first_new_id: int, settings: Settings
) -> Integers:
    """The ids of the validation rows, once those added since the split have given their share."""
    ids = table.row_ids[rows]
    if len(held_out) and table.group:
        return _with_whole_groups(held_out, table, rows, first_new_id, settings)
    if not len(held_out) or not (is_new := ids >= first_new_id).any():
        return held_out
    if settings.hold_out == "last" or is_one_sequence(table, settings):
        return _last_share(ids, settings)
    is_drawn = is_new & _is_drawn(ids, settings)
    # A copy of a row that has been trained on would say nothing.
    is_trained = ~is_new & ~np.isin(ids, held_out)
    first_of = first_that_goes_with(table, rows)
    is_drawn &= ~_with_their_like(is_trained, first_of)
    if has_sequences(table):  # Each draws one lot, by its first row.
        is_drawn &= first_of == np.arange(len(rows))
    return np.concatenate([held_out, ids[is_drawn]])


def _with_whole_groups(
    held_out: Integers, table: Table, rows: Integers, first_new_id: int, settings: Settings
) -> Integers:
    """A row that is added to a group, or moved to it, takes the group's side."""
    ids, first_of = table.row_ids[rows], first_that_goes_with(table, rows)
    is_held = np.isin(ids, held_out)
    held = np.bincount(first_of, is_held)
    trained = np.bincount(first_of, ~is_held & (ids < first_new_id))
    oldest = np.full(len(held), table.next_row_id)
    np.minimum.at(oldest, first_of, ids)
    is_drawn = _is_drawn(oldest, settings) | (settings.hold_out == "last")
    # In doubt a group trains, since rows that have been trained on would flatter the score.
    sides = np.where(held + trained, trained <= _MOST_TRAINED * held, is_drawn)
    if settings.hold_out == "last" and (sides & (held == 0)).any():
        return choose_held_out(table, rows, settings)
    return ids[sides[first_of]]


def _is_drawn(ids: Integers, settings: Settings) -> Mask:
    """Steps of the golden ratio spread the share evenly, and no row's lot depends on another's."""
    return (ids + settings.split_seed) * _GOLDEN % 1 < settings.validation


def divide(
    table: Table, rows: Integers, held_out: Integers, settings: Settings
) -> tuple[Integers, Integers]:
    """Training and validation rows. A row edited to match a held-out one joins it."""
    held = np.isin(table.row_ids[rows], held_out)
    if held.any() and is_one_sequence(table, settings):
        held = np.arange(len(rows)) >= len(rows) - held.sum()  # Always its end.
    elif held.any():
        first_of = first_that_goes_with(table, rows)
        held = _with_their_like(held, first_of)
        # The network must meet every class.
        is_unmet = ~_with_their_like(~held, class_numbers(table, rows))
        held &= ~_with_their_like(is_unmet, first_of)
    return (rows, rows[:0]) if held.all() else (rows[~held], rows[held])


def folds_of(table: Table, count: int, seed: int, is_for_scoring: bool = False) -> list[Integers]:
    """Rows for cross-validation, dealt out evenly within each class. Groups go whole.

    Even dealing tells a network which class is commonest in its fold, which is worth two points
    on 400 coin flips. So folds that give a score are dealt by class only if one is scarce.
    """
    rows = usable_rows(table)
    first_of = first_that_goes_with(table, rows)
    firsts = firsts_among(first_of)
    if not 2 <= count <= len(firsts):
        raise InputError(_range_of_folds(table, len(firsts)))
    classes = classes_to_deal_by(table, rows) if is_for_scoring else class_numbers(table, rows)
    if table.group:
        fold_of = folds_of_groups(first_of, classes, count, seed)
    else:
        fold_of = np.empty(len(rows), int)
        order = np.concatenate(_shuffled_by_class(classes, firsts, seed))
        fold_of[order] = np.arange(len(firsts)) % count
    folds = [rows[fold_of[first_of] == fold] for fold in range(count)]
    if not has_sequences(table):
        return folds
    of_row = table.sequences.of_row
    return [np.flatnonzero(np.isin(of_row, of_row[fold])) for fold in folds]


def is_one_sequence(table: Table, settings: Settings) -> bool:
    """Then only its end can be held out, and goes on from the memory that the rest leaves."""
    return settings.feedback != "none" and not has_sequences(table)


def _range_of_folds(table: Table, count: int) -> str:
    if table.group:
        return tr("Folds must number from 2 up to the {count:,} different groups.", count=count)
    if has_sequences(table):
        return tr("Folds must number from 2 up to the {count:,} different sequences.", count=count)
    return tr("Folds must number from 2 up to the {count:,} different samples.", count=count)


def _has_wholes(table: Table) -> bool:
    """Whether a column says which rows go together."""
    return table.group is not None or has_sequences(table)


def _last_share(rows: Integers, settings: Settings) -> Integers:
    return rows[len(rows) - max(1, round(settings.validation * len(rows))) :]


def _with_their_like(chosen: Mask, groups: Integers) -> Mask:
    is_chosen = np.zeros(groups.max() + 1, bool)
    is_chosen[groups[chosen]] = True
    return is_chosen[groups]


def _shuffled_by_class(classes: Integers, firsts: Integers, seed: int) -> list[Integers]:
    """Groups of identical rows, given by their first rows: for each class, its own in any order."""
    order = np.random.default_rng(seed).permutation(firsts)
    classes = classes[order]
    by_class = np.argsort(classes, kind="stable")
    return np.split(order[by_class], np.flatnonzero(np.diff(classes[by_class])) + 1)


def _worth_splitting(table: Table, rows: Integers, different: int) -> bool:
    if _has_wholes(table):
        return different >= 2 and len(rows) >= FEWEST_TO_SPLIT
    inputs = table.given
    is_truth_table = different == 2 ** len(inputs) and all(
        len(firsts_among(first_alike([column], rows))) == 2 for column in inputs
    )
    return different >= FEWEST_TO_SPLIT and not is_truth_table
