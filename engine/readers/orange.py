"""Orange's header of three rows: names, types, and flags such as "class"."""

from collections.abc import Sequence

from ..language import tr
from ..table import Kind, Role
from .headers import Header, Row
from .single_cells import is_numeral

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous"), "number"),
    **dict.fromkeys(("d", "discrete"), "category"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time"), "date"),
}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("c", "class"), "standard"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "ignored"),
}


def read_orange_header(rows: Sequence[Row], lines: Sequence[int]) -> Header | None:
    """The header that begins with the first of these non-blank rows, if it is Orange's."""
    if len(rows) < 3 or len(rows[1]) > len(rows[0]):
        return None
    names, types = rows[0], rows[1]
    # A category may give its values in place of a type, and a flag may be any key=value.
    if not all(cell in _KINDS or not cell or " " in cell for cell in types):
        return None
    flags = [cell.split() for cell in rows[2][: len(names)]]
    has_flags = all(flag in _ROLES or "=" in flag for cell in flags for flag in cell)
    if not has_flags:
        # The row of flags may be blank, and is then not among the rows.
        if lines[2] == lines[1] + 1:
            return None
        flags = []
    last_line = lines[2] if has_flags else lines[1] + 1
    # Letters alone could be two samples of categories.
    sample = rows[min(2 + has_flags, len(rows) - 1)]
    over_numbers = any(t in _KINDS and is_numeral(c) for t, c in zip(types, sample, strict=False))
    spelled_out = any(flag in ("class", "meta") for cell in flags for flag in cell)
    if not (over_numbers or spelled_out or {"continuous", "discrete"}.intersection(types)):
        return None
    return Header(
        names,
        2 + has_flags,
        last_line,
        [
            tr(
                "Took lines {first:,} and {last:,} as the types and roles of the columns.",
                first=lines[1],
                last=last_line,
            )
        ],
        {at: _KINDS.get(cell, "category") for at, cell in enumerate(types) if cell},
        {at: _ROLES[flag] for at, cell in enumerate(flags) for flag in cell if flag in _ROLES},
    )
