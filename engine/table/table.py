"""The table of samples. Every change makes a new table that shares the untouched columns."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Integers, Rows
from ..errors import InputError
from ..language import tr
from ..limits import check_table_size
from ..messages import quoted
from .column import Column, Role, learned_mark
from .date_spelling import is_clock
from .following import in_step_with_sources, sources_first, with_sources
from .notation import Notation
from .sequences import Sequences
from .traits import counts_rows


@dataclass(frozen=True, eq=False)
class Table:
    """Columns in the file's order and rows in training order. Ids outlive every edit."""

    columns: tuple[Column, ...]
    row_ids: Integers
    next_row_id: int
    is_sketch: bool = False  # An example, or begun in the window: its rows come from no source.

    def __post_init__(self) -> None:
        check_table_size(len(self), len(self.columns))
        if any(column.derivation for column in self.columns):
            object.__setattr__(self, "columns", in_step_with_sources(self.columns))
        names = set()
        for column in self.columns:
            if not column.name.strip():
                raise InputError(tr("A column needs a name."))
            if column.name in names:
                raise InputError(
                    tr("There is already a column named {name}.", name=quoted(column.name))
                )
            if len(column) != len(self):
                raise InputError(
                    tr(
                        "Column {name} has {count:,} rows, not {expected:,}.",
                        name=quoted(column.name),
                        count=len(column),
                        expected=len(self),
                    )
                )
            names.add(column.name)

    @classmethod
    def of(cls, columns: Iterable[Column]) -> Self:
        columns = tuple(columns)
        rows = next((len(column) for column in columns if not column.derivation), 0)
        return cls(columns, np.arange(rows), rows)

    def __len__(self) -> int:
        return len(self.row_ids)

    def __repr__(self) -> str:
        names = ", ".join(column.name for column in self.columns)
        return f"<{type(self).__name__} of {len(self):,} rows: {names}>"

    def in_role(self, role: Role) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == role)

    @cached_property
    def derived(self) -> tuple[Column, ...]:
        """Each after any that it is derived from."""
        return tuple(sources_first(self.columns))

    @cached_property
    def in_use(self) -> tuple[Column, ...]:
        """The inputs and standards, and the ignored columns that inputs are derived from."""
        learned = (c for c in self.columns if c.role in ("input", "standard"))
        return with_sources(learned, self.columns)

    @cached_property
    def time(self) -> Column | None:
        """A series' times: dates or numbers. A day and a time of day come as one column."""
        parts = sorted(self.in_role("time"), key=lambda column: is_clock(column.notation.dates))
        if len(parts) < 2 or parts[0].kind != "date" or not is_clock(parts[-1].notation.dates):
            return next(iter(parts), None)
        day, clock = parts[0], parts[-1]
        notation = replace(day.notation, dates=f"{day.notation.dates} {clock.notation.dates}")
        numbers = day.numbers + clock.numbers
        # The clock has the zones, and a cell that is no date spoils its own column.
        codes = np.where(np.isnan(numbers), 0, clock.codes)
        return replace(day, numbers=numbers, codes=codes, labels=clock.labels, notation=notation)

    @cached_property
    def is_series(self) -> bool:
        """Whether it has a time, or holds one number to learn and at most a count of its rows."""
        if self.time is not None:
            return True
        columns = [c for c in self.columns if c.role != "ignored" or not counts_rows(c)]
        return [(c.kind, c.role) for c in columns] == [("number", "standard")]

    @property
    def sequence(self) -> Column | None:
        """The column that says which rows form a sequence."""
        return next(iter(self.in_role("sequence")), None)

    @property
    def group(self) -> Column | None:
        """The column that says which rows stay on one side of every split."""
        return next(iter(self.in_role("group")), None)

    @cached_property
    def group_count(self) -> int:
        """Rows with an empty cell there are in none."""
        return len(self.group.sequences) - bool(self.group.missing.any()) if self.group else 0

    @cached_property
    def sequences(self) -> Sequences:
        """Without such a column, all the rows are one."""
        column = self.sequence
        return Sequences(np.zeros(len(self), np.int64)) if column is None else column.sequences

    @cached_property
    def given(self) -> tuple[Column, ...]:
        """What a question gives: the plain inputs, and the plain sources of derived ones."""
        return tuple(c for c in self.in_use if c.role != "standard" and not c.derivation)

    def following(self, changed: Sequence[Column], rows: Rows) -> Iterator[Column]:
        """The derived columns that these rows would have, with other cells in some columns."""
        numbers: dict[int, Floats] = {column.id: column.numbers for column in changed}
        for column in self.derived:
            if column.derivation and not numbers.keys().isdisjoint(ids := column.source_ids):
                operands = [numbers.get(each, self.column(each).numbers[rows]) for each in ids]
                numbers[column.id] = own = column.derivation.work_out(operands)
                yield replace(column, numbers=own, codes=np.zeros(len(own), np.int32))

    def spoiled_columns(self) -> list[Column]:
        """The columns in use that have a word among their numbers."""
        return [
            column for column in (*self.in_use, *self.in_role("time")) if len(column.stray_rows)
        ]

    def column(self, column_id: int) -> Column:
        return self._by_id[column_id]

    @cached_property
    def _by_id(self) -> dict[int, Column]:
        return {column.id: column for column in self.columns}

    def position(self, column: Column) -> int:
        return [other.id for other in self.columns].index(column.id)

    def unused_name(self, stem: str) -> str:
        names = {column.name for column in self.columns}
        return next(name for n in itertools.count(1) if (name := f"{stem}{n}") not in names)

    def with_columns(self, *changed: Column) -> Self:
        """Replace the columns that have the same ids."""
        by_id = {column.id: column for column in changed}
        return replace(self, columns=tuple(by_id.get(old.id, old) for old in self.columns))

    def insert_column(self, at: int, name: str, role: Role) -> Self:
        column = Column.of_numbers(name, np.full(len(self), np.nan), role)
        column = replace(column, notation=Notation(learned_mark(self.columns)))
        return replace(self, columns=(*self.columns[:at], column, *self.columns[at:]))

    def delete_columns(self, doomed: Collection[Column]) -> Self:
        ids = {column.id for column in doomed}
        return replace(self, columns=tuple(c for c in self.columns if c.id not in ids))

    def move_column(self, column: Column, to: int) -> Self:
        others = [other for other in self.columns if other.id != column.id]
        return replace(self, columns=(*others[:to], column, *others[to:]))

    def take(self, rows: Rows) -> Self:
        columns = tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, row_ids=self.row_ids[rows])

    def insert_rows(self, at: int, count: int) -> Self:
        check_table_size(len(self) + count, len(self.columns))
        return self._grown(at, count, (column.with_blanks(at, count) for column in self.columns))

    def duplicate_rows(self, rows: Integers) -> Self:
        """Put copies of these rows after the last of them."""
        check_table_size(len(self) + len(rows), len(self.columns))
        at = int(rows.max()) + 1
        order = np.insert(np.arange(len(self)), at, rows)
        return self._grown(at, len(rows), (column.take(order) for column in self.columns))

    def delete_rows(self, rows: Integers) -> Self:
        return self.take(np.delete(np.arange(len(self)), rows))

    def _grown(self, at: int, count: int, columns: Iterable[Column]) -> Self:
        next_id = self.next_row_id + count
        row_ids = np.insert(self.row_ids, at, np.arange(self.next_row_id, next_id))
        return replace(self, columns=tuple(columns), row_ids=row_ids, next_row_id=next_id)
