"""The kinds of value that a setting can take. Each checks, reads and writes its own."""

import numbers
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import with_commas
from ..table.notation import parse_number

_MOST_LAYERS = 100
# A class's name may hold commas and equals signs, and its weight a decimal comma.
_WEIGHT_OF_A_CLASS = re.compile(r"(.+?)=\s*([\d.]+(?:,\d+)?(?:e[-+]?\d+)?)\s*(?:[,;]\s*|$)")
# What a Chinese keyboard types for ASCII, one for one. NFKC would also turn 10² into 102.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans("、。\u3000", ",. ")

ClassWeighting = str | tuple[tuple[str, float], ...]  # "none", "balanced", or by class.


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    above_least: bool = False

    @property
    def expected(self) -> str:
        if self.above_least:
            return tr(
                "a number above {least:g} and up to {most:g}", least=self.least, most=self.most
            )
        return tr("a number from {least:g} to {most:g}", least=self.least, most=self.most)

    def check(self, value: Any) -> float:
        number = _require(value, isinstance(value, numbers.Real) and not isinstance(value, bool))
        is_excluded = self.above_least and number == self.least
        return float(_require(number, self.least <= number <= self.most and not is_excluded))

    def parse(self, text: str) -> float:
        return parse_number(narrowed(text))

    def format(self, value: float) -> str:
        return plain_number(value)


@dataclass(frozen=True)
class Whole:
    least: int
    most: int

    @property
    def expected(self) -> str:
        return tr("a whole number from {least:,} to {most:,}", least=self.least, most=self.most)

    def check(self, value: Any) -> int:
        number = Number(self.least, self.most).check(value)
        return int(_require(number, number.is_integer()))

    def parse(self, text: str) -> float:
        return parse_number(re.sub(r"(?<=\d)[,_ ](?=\d{3}(\D|$))", "", narrowed(text)))

    def format(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class Switch:
    expected = tr("on or off")

    def check(self, value: Any) -> bool:
        return _require(value, isinstance(value, bool))

    def parse(self, text: str) -> bool:
        word = _word(text)
        return _require(word, word in ("on", "off")) == "on"

    def format(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    @property
    def expected(self) -> str:
        return tr("one of {choices}", choices=with_commas(self.labels))

    def check(self, value: Any) -> str:
        return _require(value, isinstance(value, str) and value in self.labels)

    def parse(self, text: str) -> str:
        return _word(text)

    def format(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class PerLayer:
    """One value for each hidden layer."""

    each: Whole | Choice

    @property
    def expected(self) -> str:
        return tr(
            "{value} for each of up to {most} layers, between commas",
            value=self.each.expected,
            most=_MOST_LAYERS,
        )

    def check(self, value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
        return tuple(map(self.each.check, _require(values, len(values) <= _MOST_LAYERS)))

    def parse(self, text: str) -> tuple[Any, ...]:
        if _word(text) in ("", "0", "none"):
            return ()
        return tuple(map(self.each.parse, re.split(r"[,;\s]+", narrowed(text).strip(",; "))))

    def format(self, value: tuple[Any, ...]) -> str:
        return ", ".join(map(str, value)) or "none"


@dataclass(frozen=True)
class OptionalChance:
    expected = tr("none, or a number between 0 and 1")

    def check(self, value: Any) -> float | None:
        if value is None:
            return None
        number = Number(0, 1).check(value)
        return _require(number, 0 < number < 1)

    def parse(self, text: str) -> float | None:
        return None if _word(text) in ("", "none") else parse_number(narrowed(text))

    def format(self, value: float | None) -> str:
        return "none" if value is None else plain_number(value)


@dataclass(frozen=True)
class ClassWeights:
    expected = tr("none, balanced, or numbers above 0 by class, as in yes=5, no=1")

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
        if "=" not in (narrow := narrowed(text)):
            return _word(text) or "none"
        found = list(_WEIGHT_OF_A_CLASS.finditer(narrow))
        _require(text, "".join(each[0] for each in found) == narrow)
        # A class's name stays as it was typed.
        return tuple((text[slice(*each.span(1))], parse_number(each[2])) for each in found)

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


def narrowed(text: str) -> str:
    return text.translate(_NARROW)


def _word(text: str) -> str:
    return narrowed(text).strip().lower()


def _require(value: Any, condition: bool) -> Any:
    if not condition:
        raise InputError  # The declaration words the message, since it knows the setting's name.
    return value
