"""Keeping text from being run by a spreadsheet."""

import re

from ..grammar import numeral

_FORMULA = re.compile(r"'*([=@]|[+-].)", re.DOTALL)


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run when it opens a CSV file."""
    return f"'{text}" if _FORMULA.match(text) and not numeral(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and escape_formula(text[1:]) == text else text
