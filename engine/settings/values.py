"""The kinds of value that a setting can take. Each checks, reads and writes its own."""

import numbers
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..table.notation import parse_number

_MOST_LAYERS = 100
# A class's name may hold commas and equals signs, and its weight a decimal comma.
_WEIGHT_OF_A_CLASS = re.compile(r"(.+?)=\s*([\d.]+(?:,\d+)?(?:e[-+]?\d+)?)\s*(?:[,;]\s*|$)")

ClassWeighting = str | tuple[tuple[str, float], ...]  # "none", "balanced", or by class.


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    above_least: bool = False

    @property
    def expected(self) -> str:
        if self.above_least:
            return f"a number above {self.least:g} and up to {self.most:g}"
        return f"a number from {self.least:g} to {self.most:g}"

    def check(self, value: Any) -> float:
        number = _require(value, isinstance(value, numbers.Real) and not isinstance(value, bool))
        is_excluded = self.above_least and number == self.least
        return float(_require(number, self.least <= number <= self.most and not is_excluded))

    def parse(self, text: str) -> float:
        return parse_number(text)

    def format(self, value: float) -> str:
        return plain_number(value)


@dataclass(frozen=True)
class Whole:
    least: int
    most: int

    @property
    def expected(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"

    def check(self, value: Any) -> int:
        number = Number(self.least, self.most).check(value)
        return int(_require(number, number.is_integer()))

    def parse(self, text: str) -> float:
        return parse_number(re.sub(r"(?<=\d)[,_ ](?=\d{3}(\D|$))", "", text))

    def format(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class Switch:
    expected = "on or off"

    def check(self, value: Any) -> bool:
        return _require(value, isinstance(value, bool))

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        return _require(word, word in ("on", "off")) == "on"

    def format(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    @property
    def expected(self) -> str:
        return f"one of {', '.join(self.labels)}"

    def check(self, value: Any) -> str:
        return _require(value, isinstance(value, str) and value in self.labels)

    def parse(self, text: str) -> str:
        return text.strip().lower()

    def format(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class PerLayer:
    """One value for each hidden layer."""

    each: Whole | Choice

    @property
    def expected(self) -> str:
        return f"{self.each.expected} for each of up to {_MOST_LAYERS} layers, between commas"

    def check(self, value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
        return tuple(map(self.each.check, _require(values, len(values) <= _MOST_LAYERS)))

    def parse(self, text: str) -> tuple[Any, ...]:
        if text.strip().lower() in ("", "0", "none"):
            return ()
        return tuple(map(self.each.parse, re.split(r"[,;\s]+", text.strip(",; "))))

    def format(self, value: tuple[Any, ...]) -> str:
        return ", ".join(map(str, value)) or "none"


@dataclass(frozen=True)
class OptionalChance:
    expected = "none, or a number between 0 and 1"

    def check(self, value: Any) -> float | None:
        if value is None:
            return None
        number = Number(0, 1).check(value)
        return _require(number, 0 < number < 1)

    def parse(self, text: str) -> float | None:
        return None if text.strip().lower() in ("", "none") else parse_number(text)

    def format(self, value: float | None) -> str:
        return "none" if value is None else plain_number(value)


@dataclass(frozen=True)
class ClassWeights:
    expected = "none, balanced, or numbers above 0 by class, as in yes=5, no=1"

    def check(self, value: Any) -> ClassWeighting:
        if value is None or isinstance(value, str):
            return _require(value or "none", value in (None, "none", "balanced"))
        pairs = list(value.items()) if isinstance(value, Mapping) else value
        _require(pairs, isinstance(pairs, list | tuple))
        _require(pairs, all(isinstance(each, list | tuple) and len(each) == 2 for each in pairs))
        number = Number(1e-9, 1e9)
        weights = {str(name).strip(): number.check(weight) for name, weight in pairs}
        return _require(tuple(weights.items()) or "none", len(weights) == len(pairs))

    def parse(self, text: str) -> ClassWeighting:
        if "=" not in text:
            return text.strip().lower() or "none"
        found = list(_WEIGHT_OF_A_CLASS.finditer(text))
        _require(text, "".join(each[0] for each in found) == text)
        return tuple((each[1], parse_number(each[2])) for each in found)

    def format(self, value: ClassWeighting) -> str:
        if isinstance(value, str):
            return value
        return ", ".join(f"{name}={plain_number(weight)}" for name, weight in value)


Values = ClassWeights | Number | Whole | Switch | Choice | PerLayer | OptionalChance


def plain_number(value: float) -> str:
    """Without an exponent, unless the zeros would be too many to count."""
    value = float(f"{value:.12g}")  # Without the noise of arithmetic, such as 0.1 + 0.2.
    if 0 < value < 1e-4:
        return np.format_float_scientific(value, trim="-", exp_digits=1)
    return np.format_float_positional(value, trim="-")


def _require(value: Any, condition: bool) -> Any:
    if not condition:
        raise InputError  # The declaration words the message, since it knows the setting's name.
    return value
