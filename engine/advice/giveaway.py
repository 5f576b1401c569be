"""Inputs that give the answer away, and so earn a score that new rows will not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Integers
from ..language import tr, tr_as, tr_count
from ..messages import listed, quoted
from ..model import Model
from ..table import Column, Table
from ..table.names import YEAR_WORDS, words_in
from ..table.traits import counts_rows
from ..training.state import RunState
from . import ties
from .ties import Cells

GiveawayKind = Literal["copy", "code", "cut", "bands", "order", "gap", "blank", "sum"]


_FEWEST_ROWS = 40  # In fewer, a perfect match may be luck, or a truth table.
_ROWS, _CELLS = (300, 3_000), 600_000  # How much of a large table is looked at.
_MOST_STANDARDS, _MOST_PAIRS = 10, 5_000
# The share of the ranks' variance that a copy may leave unexplained.
_COPY, _NAMESAKE, _DRIFTING = 0.002, 0.01, 1e-4
_TIME_WORDS = YEAR_WORDS | {"time", "t", "date", "day", "week", "month", "quarter", "period"}


class _Tie(NamedTuple):
    kind: GiveawayKind
    clause: str  # With places for the subject, the standard and these two.
    label: str = ""  # Of the class that is marked out.
    blank: str = ""

    def evidence(self, inputs: int, standard: Column) -> str:
        subject = tr_as("an input", "it") if inputs == 1 else tr_as("an input", "each")
        return self.clause.format(
            subject=subject,
            standard=quoted(standard.name),
            label=quoted(self.label),
            blank=self.blank,
        )


class Giveaway(NamedTuple):
    kind: GiveawayKind
    inputs: tuple[str, ...]  # Several do so alike, or are the parts of a sum.
    standard: str
    evidence: str

    @property
    def text(self) -> str:
        return tr_count(
            "{inputs} seems to give the answer away: {evidence}.",
            "{inputs} seem to give the answer away: {evidence}.",
            len(self.inputs),
            inputs=listed(self.inputs, 3),
            evidence=self.evidence,
        )

    @property
    def condition(self) -> str:
        """When to ignore it. Only the user can tell."""
        return tr_count(
            "Unless it is known before the answer is",
            "Unless they are known before the answer is",
            len(self.inputs),
        )


def giveaways(table: Table) -> list[Giveaway]:
    """A series has none, since it is forecast from the past."""
    inputs = [column for column in table.given if not len(column.stray_rows)]
    if table.is_series or len(inputs) < 2 or len(table) < _FEWEST_ROWS:
        return []
    standards = table.in_role("standard")[: min(_MOST_STANDARDS, _MOST_PAIRS // len(inputs) + 1)]
    found = [list(_for_standard(table, inputs, standard)) for standard in standards]
    if len(found) > 2 and all(any(each.kind == "copy" for each in own) for own in found):
        return []  # A network that is meant to repeat its inputs.
    return list({each.inputs: each for own in found for each in own}.values())


def giveaways_in(stage: RunState) -> list[Giveaway]:
    """Lags make a series of any table."""
    return [] if stage.settings.lags else giveaways(stage.table)


def with_giveaways(model: Model, stage: RunState) -> Model:
    """An expected score names them already. Made-up rows, in place of deleted ones, show none."""
    if model.expected or stage.table.row_ids.max() < 0:
        return model
    return replace(model, giveaways=inputs_of(giveaways_in(stage)))


def inputs_of(found: Iterable[Giveaway]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for each in found for name in each.inputs))


def _for_standard(table: Table, inputs: list[Column], standard: Column) -> Iterator[Giveaway]:
    rows = _some_rows(standard, int(np.clip(_CELLS // len(inputs), *_ROWS)))
    answer = Cells.of(standard, rows)
    if len(rows) < _FEWEST_ROWS or answer.count < 2:
        return
    # Whatever grows with time keeps step with all else that does.
    is_trend = answer.drifts and any(_is_time(column, rows) for column in table.columns)
    ties_of: dict[Cells, _Tie | None] = {}
    for cells in (Cells.of(column, rows) for column in inputs):
        if answer.are_classes:
            ties_of[cells] = _mark(cells, answer) or _tie_to_classes(cells, answer)
        else:
            is_spared = is_trend and not _are_namesakes(cells.column, standard)
            ties_of[cells] = None if is_spared else _tie_to_amount(cells, answer)
    others = [cells for cells, tie in ties_of.items() if tie is None]
    if len(others) == len(inputs) and (parts := ties.parts_of_sum(others, answer)):
        tie = _Tie("sum", tr("{standard} is exactly their sum or difference"))
        ties_of |= dict.fromkeys(parts, tie)
        others = [cells for cells in others if cells not in parts]
    if len(others) in (0, len(inputs)):
        return
    # If nothing else bears on the answer, this is the law that the table was made to show. If
    # other inputs do, and yet are not needed, it was made from the answer or the answer from it.
    has_rivals, columns_of = ties.any_bears_on(others, answer), defaultdict(list)
    is_logic = all(cells.count <= 2 for cells in ties_of)
    for cells, tie in ties_of.items():
        if tie:
            columns_of[tie].append(cells.column)
    for tie, columns in columns_of.items():
        if tie.kind == "cut":
            # Clusters that are drawn on a plane often lie side by side, and a table of x1, x2
            # and x3 is made up to follow a rule.
            is_told = len(inputs) > 2 and (has_rivals or not all(map(_is_nameless, inputs)))
        else:
            is_told = has_rivals or not (is_logic or tie.kind in ("copy", "sum"))
        if is_told or any(_are_namesakes(column, standard) for column in columns):
            names = tuple(column.name for column in columns)
            yield Giveaway(tie.kind, names, standard.name, tie.evidence(len(names), standard))


def _mark(cells: Cells, answer: Cells) -> _Tie | None:
    """Empty cells, or a number that stands for none, that mark out one class."""
    for marked, only, almost_only in (
        (
            cells.is_missing,
            tr("{subject} is empty only where {standard} is {label}"),
            tr("{subject} is empty almost only where {standard} is {label}"),
        ),
        (
            ~cells.is_missing,
            tr("{subject} is filled in only where {standard} is {label}"),
            tr("{subject} is filled in almost only where {standard} is {label}"),
        ),
    ):
        if (place := ties.class_marked(marked, answer, may_be_part=True)) is not None:
            clause = only if (answer.places[marked] == place).all() else almost_only
            return _Tie("gap", clause, answer.name_of(place))
    if (blank := cells.blank) is not None:
        place = ties.class_marked(cells.places == blank, answer, may_be_part=False)
        if place is not None:
            clause = tr(
                "{subject} is {blank} where {standard} is {label}, and hardly anywhere else"
            )
            return _Tie("blank", clause, answer.name_of(place), cells.name_of(blank))
    return None


def _tie_to_classes(cells: Cells, answer: Cells) -> _Tie | None:
    known = ~cells.is_missing
    if cells.is_code_for(answer) and ties.names_class(cells.places, answer.places):
        return _Tie("code", tr("{subject} has separate values for each class of {standard}"))
    if cells.are_classes or not _is_mostly_filled(cells):
        return None
    if ties.is_cut_from(answer.places[known], cells.numbers[known]):
        return _order(cells) or _Tie(
            "cut", tr("{subject} parts the classes of {standard} at sharp limits")
        )
    return None


def _tie_to_amount(cells: Cells, answer: Cells) -> _Tie | None:
    known = ~cells.is_missing
    if ties.is_cut_from(cells.is_missing.astype(np.int64), answer.numbers):
        return _Tie("gap", tr("{subject} is empty for just one range of {standard}"))
    if not _is_mostly_filled(cells):
        return None
    limit = _NAMESAKE if _are_namesakes(cells.column, answer.column) else _COPY
    if answer.drifts:
        limit = _DRIFTING
    if not cells.are_classes and ties.unexplained_by_rank(cells, answer) < limit:
        return _order(cells) or _Tie("copy", tr("{subject} moves in lockstep with {standard}"))
    if cells.is_code_for(answer) and ties.is_cut_from(cells.places[known], answer.numbers[known]):
        return _Tie("bands", tr("{subject} stands for ranges of {standard}"))
    return None


def _order(cells: Cells) -> _Tie | None:
    clause = tr("{subject} numbers the rows, which are sorted by {standard}")
    return _Tie("order", clause) if counts_rows(cells.column) else None


def _is_mostly_filled(cells: Cells) -> bool:
    return int(np.sum(~cells.is_missing)) >= max(_FEWEST_ROWS, len(cells.places) / 2)


def _some_rows(standard: Column, most: int) -> Integers:
    """In the table's order, with a standard. A rare class keeps its rows."""
    rows = np.flatnonzero(~standard.missing if not len(standard.stray_rows) else [])
    if len(rows) <= most:
        return rows
    random = np.random.default_rng(0)
    if standard.holds_numbers:
        return np.sort(random.choice(rows, most, replace=False, shuffle=False))
    counts = np.bincount(codes := standard.codes[rows])
    chances = most / np.count_nonzero(counts) / np.maximum(counts, 1)
    return rows[random.random(len(rows)) < chances[codes]]


def _is_time(column: Column, rows: Integers) -> bool:
    is_named = column.kind == "date" or not _TIME_WORDS.isdisjoint(words_in(column.name))
    return is_named and column.role != "standard" and Cells.of(column, rows).drifts


def _is_nameless(column: Column) -> bool:
    return sum(map(str.isalpha, column.name)) <= 1


def _are_namesakes(column: Column, standard: Column) -> bool:
    """Such as "logwage" and "wage", or "class_code" and "class"."""
    names = ("".join(words_in(each.name)) for each in (column, standard))
    short, long = sorted(names, key=len)
    return len(short) >= 3 and short in long
