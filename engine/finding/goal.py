"""What is sought: the most, the least or a given value of an amount or of a class's chance."""

import math
from dataclasses import dataclass
from typing import Literal, Self, get_args

import numpy as np

from ..arrays import Floats
from ..encoding import CategoryCode, Code, spans
from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted
from ..model import Model
from ..table import Notation, Table
from ..table.choices import name_key

Aim = Literal["maximise", "minimise", "reach"]
AIMS: tuple[Aim, ...] = get_args(Aim)


@dataclass(frozen=True)
class Target:
    name: str  # A standard's, or STANDARD=CLASS.
    code: Code
    first_output: int
    notation: Notation
    place: int = 0  # Among a category's classes.

    @classmethod
    def all_of(cls, model: Model) -> list[Self]:
        codes, targets = model.encoder.standards, []
        for code, head, span in zip(codes, model.schema.standards, spans(codes), strict=True):
            if isinstance(code, CategoryCode):
                chance = Notation(head.notation.decimal, unit="%")
                targets += [
                    cls(f"{head.name}={name}", code, span.start, chance, place)
                    for place, name in enumerate(code.classes)
                ]
            else:
                targets.append(cls(head.name, code, span.start, head.notation))
        return targets

    @classmethod
    def named(cls, model: Model, name: str) -> Self:
        targets = cls.all_of(model)
        for key in (str, name_key):
            if found := [each for each in targets if key(each.name) == key(name)]:
                return found[0]
        names = listed([each.name for each in targets])
        raise InputError(
            tr(
                "{name} is no amount or chance to aim at. Choose from {names}.",
                name=quoted(str(name)),
                names=names,
            )
        )

    @property
    def is_chance(self) -> bool:
        return isinstance(self.code, CategoryCode) or self.code.is_flag

    def values(self, outputs: Floats) -> Floats:
        """From all the encoded outputs."""
        code, own = self.code, outputs[:, self.first_output :][:, : self.code.width]
        return (
            code.chances(own)[:, self.place] if isinstance(code, CategoryCode) else code.decode(own)
        )

    def spread(self, samples: Table) -> float:
        """What counts as a large difference."""
        if self.is_chance:
            return 0.5
        return float(np.std(samples.column(self.code.column_id).known_numbers)) or 1.0

    def read(self, value: float | str) -> float:
        try:
            number = self.notation.number(value) if isinstance(value, str) else float(value)
        except TypeError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(tr("Give the value that {name} should reach.", name=quoted(self.name)))
        if self.is_chance and not 0 <= number <= 1:
            raise InputError(tr("A chance is from 0 to 1. For eighty percent, write 80% or 0.8."))
        return number

    def spell(self, value: float) -> str:
        """For a sentence."""
        return self.notation.spell(round(value, 3) if self.is_chance else float(f"{value:.4g}"))


@dataclass(frozen=True)
class Goal:
    aim: Aim
    target: Target
    value: float = math.nan  # To reach.
