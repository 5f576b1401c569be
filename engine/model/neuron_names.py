"""What the input and output neurons are called."""

from collections.abc import Sequence

from ..encoding import CategoryCode, Code, DateCode
from ..table import Column


def neuron_names(codes: Sequence[Code], columns: Sequence[Column], pattern: str) -> list[str]:
    names = []
    for code, column in zip(codes, columns, strict=True):
        if isinstance(code, DateCode):
            names += [f"{column.name} {part}" for part in code.part_names]
        elif not isinstance(code, CategoryCode):
            spell = column.notation.spell_rounded
            names += [column.name, f"{column.name} is missing"][: 1 + code.marks_gaps]
            names += [f"{column.name} {spell(low)} to {spell(high)}" for low, high in code.ramps]
        elif code.classes == ("0", "1"):
            names.append(column.name)
        elif code.width == 1:
            names.append(f"{column.name} = {code.name_of(-1)}")
        else:
            names += [
                pattern.format(column=column.name, name=code.name_of(at))
                for at in range(code.width)
            ]
    return names
