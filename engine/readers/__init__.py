"""From a user's file to a table. Each format's library is loaded only when it is needed."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .options import (
        DECIMALS,
        ENCODINGS,
        FORMATS,
        SEPARATORS,
        TRANSPOSABLE,
        Reading,
        ReadOptions,
    )
    from .reading import (
        append_file,
        read_file,
        read_like,
        read_matched,
        read_table,
        read_text,
        split_columns,
    )
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "FORMATS",
    "SEPARATORS",
    "TRANSPOSABLE",
    "ReadOptions",
    "Reading",
    "append_file",
    "read_file",
    "read_like",
    "read_matched",
    "read_table",
    "read_text",
    "split_columns",
]
