"""The fast way to cut delimited text, for where every line is a row of full length."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ..limits import check_table_size
from ..progress import Progress
from ..table.arrow import THREADS, Texts, blank, pa
from .grid import trimmed

_BLOCK_CHARACTERS = 4 << 20


def read_regular_rows(
    text: str,
    start: int,
    separator: str,
    width: int,
    progress: Progress,
    *,
    spare: int = 0,
    keeps_empty_lines: bool = False,
) -> list[Texts] | None:
    """The trimmed columns of the text from `start` on, or None if it needs the slow way.

    Each line has `spare` empty cells beyond the `width`.
    """
    options = pa.csv.ParseOptions(delimiter=separator, ignore_empty_lines=not keeps_empty_lines)
    blocks, rows = [], 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK_CHARACTERS) + 1 or len(text)
        data = text[start:end].encode(errors="replace")
        if (block := _parse_block(data, options, width + spare)) is None:
            return None
        blocks.append(block)
        rows, start = rows + len(block), end
        check_table_size(rows, width)
        progress(end / len(text))
    with ThreadPoolExecutor(THREADS) as pool:
        columns = list(pool.map(trimmed, (c.chunks for c in pa.concat_tables(blocks).columns)))
    return columns[:width] if all(blank(texts).all() for texts in columns[width:]) else None


def _parse_block(data: bytes, options: Any, width: int) -> Any | None:
    """Whole lines as an Arrow table of strings."""
    names = [str(at) for at in range(width)]
    try:
        block = pa.csv.read_csv(
            pa.BufferReader(data),
            pa.csv.ReadOptions(column_names=names),
            options,
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if b'"' in data:
        # Arrow would keep quotation marks after a space, and let a stray one join lines.
        codes = np.frombuffer(b"\n" + data.rstrip(b"\r\n"), np.uint8)
        quotes, lines = codes == ord('"'), np.count_nonzero(codes == ord("\n"))
        before = np.flatnonzero(quotes[2:] & (codes[1:-1] == ord(" ")))
        spaced = np.isin(codes[before], list(f"{options.delimiter}\n ".encode())).any()
        if spaced or np.count_nonzero(quotes) % 2 or len(block) != lines:
            return None
    return block
