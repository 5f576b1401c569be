"""What the input and output neurons are called."""

from collections.abc import Sequence

from ..encoding import CategoryCode, Code, DateCode
from ..language import tr, tr_as
from ..table import Column


def neuron_names(codes: Sequence[Code], columns: Sequence[Column], pattern: str) -> list[str]:
    names = []
    for code, column in zip(codes, columns, strict=True):
        if isinstance(code, DateCode):
            names += [f"{column.name} {part}" for part in _date_parts(code)]
        elif not isinstance(code, CategoryCode):
            spell = column.notation.spell_rounded
            names.append(column.name)
            names += [tr("{name} is missing", name=column.name)] * code.marks_gaps
            for low, high in code.ramps:
                names.append(
                    f"{column.name} " + tr("{low} to {high}", low=spell(low), high=spell(high))
                )
        elif code.classes == ("0", "1"):
            names.append(column.name)
        elif len(code.classes) == 1:  # Its neuron is low for the only class that training met.
            names.append(f"{column.name} ≠ {code.name_of(0)}")
        elif code.width == 1:
            names.append(f"{column.name} = {code.name_of(-1)}")
        else:
            names += [
                pattern.format(column=column.name, name=code.name_of(at))
                for at in range(code.width)
            ]
    return names


def _date_parts(code: DateCode) -> list[str]:
    cycles = {
        "month": tr_as("part of a date", "month"),
        "weekday": tr_as("part of a date", "weekday"),
        "hour": tr_as("part of a date", "hour"),
    }
    waves = (f"{cycles[cycle]} {wave}" for cycle in code.cycles for wave in ("sin", "cos"))
    return [tr_as("part of a date", "trend"), *waves]
