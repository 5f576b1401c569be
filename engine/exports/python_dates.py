"""The part of a Python module that reads and encodes dates."""

import re
from typing import Any

from ..encoding import DateCode
from ..table.date_spelling import SHORT_YEARS, is_clock
from .formulas import ENCODE_NUMBER
from .plan import Field

CHECKING = """
    if "cycles" in column:
        return checked_date(column, cell)"""

ENCODING = """
    if "cycles" in column:
        return encode_date(column, cell)"""

SOURCE = f'''
def checked_date(column, cell):
    if cell is None or cell != cell or is_missing(column, str(cell)):
        return None
    x, (low, high) = as_seconds(column, cell), column["shown_range"]
    if not column["range"][0] <= x <= column["range"][1]:
        name = column["name"]
        warnings.warn(f"{{name!r}} is {{cell}}, outside the training range of {{low}} to {{high}}.")
    return x


def as_seconds(column, cell):
    """Since 1970, on the clock as it is written. Text is ISO, or spelled as in training."""
    text = str(cell).strip()
    text = re.sub(r" ?(Z|UTC|GMT|[+-]\\d\\d(:?\\d\\d)?)$", "", text) if ":" in text else text
    text = re.sub(r"Q([1-4])", lambda quarter: f"Q{{3 * int(quarter[1]) - 2}}", text)
    for spelling in column["spellings"]:
        try:
            time = datetime.strptime(text, spelling)
        except ValueError:
            continue
        if "%y" in spelling and time.year >= {SHORT_YEARS.stop}:
            time = time.replace(year=time.year - 100)
        seconds = (time - datetime(1970, 1, 1)).total_seconds()
        return seconds if "%y" in spelling.lower() else seconds % 86400
    raise ValueError(f"{{column['name']!r}}: {{cell!r}} is not like {{column['shown_range'][1]}}.")


def encode_date(column, x):
    """Its trend, and its place on the circle of each cycle."""
    x = column["if_missing"] if x is None else x
    time = datetime(1970, 1, 1) + timedelta(seconds=x)
    turns = {{"month": (time.month - 1) / 12, "weekday": time.weekday() / 7, "hour": x / 86400 % 1}}
    offset, scale = column["offset"], column["scale"]
    waves = [wave(tau * turns[cycle]) for cycle in column["cycles"] for wave in (sin, cos)]
    return [{ENCODE_NUMBER}] + waves

'''

_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f")
_ISO = ("%Y-%m-%d", "%Y-%m", *(f"%Y-%m-%d{gap}{clock}" for gap in " T" for clock in _CLOCKS))


def facts(field: Field, code: DateCode) -> dict[str, Any]:
    notation = field.column.notation
    own = re.sub(r"%[-\d]", "%", notation.dates).replace("%q", "%m")
    usual = _CLOCKS if is_clock(own) else _ISO
    return {
        "cycles": list(code.cycles),
        "spellings": list(dict.fromkeys([own, own.replace("%y", "%Y"), *usual])),
        "shown_range": tuple(map(notation.spell, field.ends)),
    }
