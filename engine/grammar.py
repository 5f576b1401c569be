"""The one grammar of cells: how people write numbers, missing cells and the names of classes.

An exported Python module carries this source, so it needs nothing but Python 3.9.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

MAX_MAGNITUDE = 1e100  # The square of any smaller number, summed over every cell, is finite.
ERROR_WORDS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#calc!"}
MISSING_WORDS = {"", "?", "na", "n/a", "<na>", "nan", "null"} | ERROR_WORDS
CURRENCIES = "$€£¥₹₽₩"
COMMON_UNIT = rf"%|°[CF]?|[{CURRENCIES}]|[kmµ]g|[kcmµn]m|m[lLs]|k?Hz|kWh?|[kM]?Pa|[gms]"

# Any other unit needs a space before it: "3D" and "5more" are words.
_UNIT = rf"\s?(?:{COMMON_UNIT})|\s[A-Za-zµ][A-Za-z/²³]{{0,6}}"
_NUMERAL = re.compile(
    rf"(?P<before>[-+(]?(?:[{CURRENCIES}]\s*[-(]?)?)"
    r"(?P<digits>(?:[0-9]{1,15} )?[0-9]{1,15}/[0-9]{1,15}|[.,]?[0-9](?:[0-9.,]|['’\s](?=[0-9]))*)"
    rf"(?:[eE](?P<power>[+-]?[0-9]{{1,4}}))?(?P<unit>{_UNIT})?(?P<after>[-)]?)"
)
# India groups digits in twos, but for the last three.
_WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}([,'’\s]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?")
_WITH_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d*)?")
_ACCOUNTANTS_ZERO = re.compile(rf"([{CURRENCIES}])\s*-")
_NARROW = str.maketrans("０１２３４５６７８９．，＋－％−", "0123456789.,+-%-")
_FAULTS = {
    "word": "is not a number",
    "other unit": "is in {}, but the column is in {}",
    "unit": "is not a number, or has a unit that the column lacks",
    "mark": "could be {} or {}",
    "size": "is larger than the limit of {:g}",
}


class NumberError(ValueError):
    """Given a key of _FAULTS and its values. Its words can follow the text that was read."""

    def __str__(self) -> str:
        return _FAULTS[self.args[0]].format(*self.args[1:])


class Numeral(NamedTuple):
    """A number as it is written, taken apart."""

    sign: int
    digits: str  # With their marks, such as "1,234.5" or "1/2".
    power: int
    unit: str
    marks: str  # The decimal marks that it allows: both for "1,234", and "" if it needs none.


def numeral(text: str) -> "Numeral | None":
    """The parts of 1,234.5, 1.234,5, (5), $5.00, 5%, 5 kg, 1e3 or 1/2."""
    text = text.strip() if text.isascii() else text.strip().translate(_NARROW)
    found = _NUMERAL.fullmatch(text)
    if not found:
        zero = _ACCOUNTANTS_ZERO.fullmatch(text)
        return zero and Numeral(1, "0", 0, zero[1], "")
    before, digits, power, unit, after = found.groups("")
    currency = before.strip("+-( \xa0")
    signs = "".join(sign for sign in before if sign in "+-(") + after
    marks = "." * bool(_WITH_POINT.fullmatch(digits)) + "," * bool(_WITH_COMMA.fullmatch(digits))
    is_fraction = "/" in digits and not power and int(digits.partition("/")[2]) > 0
    if signs not in ("", "+", "-", "()") or (currency and unit) or not (marks or is_fraction):
        return None
    if power and len(marks) > 1:  # Nobody groups the thousands of 1.234e5.
        marks = "," if "," in digits else "."
    return Numeral(
        -1 if signs in ("-", "()") else 1,
        digits,
        int(power or 0),
        currency or unit.strip(),
        marks if "." in digits or "," in digits else "",
    )


def mark_and_power(
    parts: "Numeral | None", decimal: "str | None", unit: str, in_percent: bool
) -> tuple[str, int]:
    """The decimal mark and the power of ten to read a numeral by, in a column of this kind.

    `decimal` decides only where both marks would do. With `in_percent`, 5% is 5 and not 0.05.
    """
    if parts is None:
        raise NumberError("word")
    if parts.unit not in ("", unit) and unit:
        raise NumberError("other unit", parts.unit, unit)
    if parts.unit not in ("", unit, "%", *CURRENCIES):
        raise NumberError("unit")
    mark = parts.marks or "."
    if len(mark) > 1:
        if decimal is None and "," in parts.digits:
            digits = parts.digits
            raise NumberError("mark", digits.replace(",", ""), digits.replace(",", "."))
        mark = decimal or "."
    return mark, parts.power - 2 * (parts.unit == "%" and not in_percent)


def read_number(
    text: str, decimal: "str | None" = None, unit: str = "", in_percent: bool = False
) -> float:
    parts = numeral(text)
    mark, power = mark_and_power(parts, decimal, unit, in_percent)
    assert parts
    if "/" in parts.digits:
        *whole, above, below = map(int, re.split("[ /]", parts.digits))
        size = (sum(whole) + above / below) / 10**-power
    else:
        plain = re.sub(f"[^0-9{mark}]", "", parts.digits).replace(",", ".")
        size = float(f"{plain}e{power}")
    if size > MAX_MAGNITUDE:
        raise NumberError("size", MAX_MAGNITUDE)
    return parts.sign * size


def class_key(word: str) -> str:
    """What the spellings of one class share: "Male" and "male.", or "03" and "3.0"."""
    parts = numeral(word)
    if parts and parts.marks != ".," and re.fullmatch(r"[-+]?[\d.,]{1,15}", word.strip()):
        return repr(read_number(word) + 0.0).removesuffix(".0")
    key = " ".join(unicodedata.normalize("NFKC", word).split()).casefold()
    return {"true": "1", "false": "0"}.get(key, key[:1] + key[1:].removesuffix("."))


def classes_by_key(classes: Iterable[str]) -> dict[str, str]:
    """Classes that share a key, such as "a" and "A", are left out: they match only exactly."""
    found: dict[str, list[str]] = {}
    for name in classes:
        found.setdefault(class_key(name), []).append(name)
    return {key: names[0] for key, names in found.items() if len(names) == 1}
