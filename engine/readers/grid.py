"""A file's cells as text, column by column: what every format is first turned into."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Mask
from ..errors import InputError
from ..language import tr
from ..limits import check_table_size
from ..table import Kind, Role
from ..table.arrow import Texts, blank, bytes_of, pa, pc, texts_of
from .options import ReadOptions

# Few enough that other threads never wait long for one step of Python.
_CELLS_AT_A_TIME = 50_000


@dataclass
class Grid:
    columns: list[Texts]
    # None without a header; "" for a column that the header leaves unnamed.
    names: list[str] | None
    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    # What the format itself declares, by position.
    kinds: dict[int, Kind] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def refuse_if_empty(self) -> None:
        if not len(self):
            raise InputError(
                tr("There is a header but no rows.") if self.names else tr("There are no rows.")
            )

    def blank_rows(self) -> Mask:
        rows = np.ones(len(self), bool)
        for texts in self.columns:
            rows &= blank(texts)
            if not rows.any():
                break
        return rows

    def drop_rows(self, rows: Mask) -> None:
        if rows.any():
            kept = pa.array(~rows)
            self.columns = [texts.filter(kept) for texts in self.columns]


def gather_columns(rows: Iterable[Sequence[str]], width: int) -> list[Texts]:
    """Turn rows, each of `width` cells, into trimmed columns."""
    check_table_size(0, width)
    rows, blocks, count = iter(rows), [], 0
    while block := list(itertools.islice(rows, _CELLS_AT_A_TIME // max(width, 1))):
        count += len(block)
        check_table_size(count, width)
        blocks.append([texts_of(cells) for cells in zip(*block, strict=True)])
    return [trimmed([block[at] for block in blocks]) for at in range(width)]


def trimmed(pieces: Sequence[Texts]) -> Texts:
    texts = pa.concat_arrays(pieces) if pieces else texts_of([])
    if not bytes_of(texts).all():  # Exports of fixed width pad their cells so.
        texts = pc.utf8_rtrim(texts, "\0")
    # Taken as signed, the bytes of every kind of space are at most that of the plain one.
    has_spaces = bytes_of(texts).view(np.int8).min(initial=127) <= ord(" ")
    return pc.utf8_trim_whitespace(texts) if has_spaces else texts
