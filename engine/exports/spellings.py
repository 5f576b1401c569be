"""The spellings of each class, listed for formats that cannot work them out."""

from collections.abc import Iterator

from ..encoding import CategoryCode
from ..grammar import class_key
from ..table import Column
from ..table.cells import format_number
from ..table.classes import KnownClasses

MISSING, UNKNOWN = -1, -2  # In place of a class. Both count as the blend.

_TRUTHS = {"1": "true", "0": "false"}


def missing_words(head: Column) -> list[str]:
    """In lower case, with the codes as bare numbers."""
    notation = head.notation
    return sorted(notation.missing_words | set(map(format_number, notation.missing_numbers)))


def missing_place(code: CategoryCode) -> int:
    return code.places.get("", MISSING)


def other_spellings(head: Column, code: CategoryCode) -> dict[str, int]:
    """What a word stands for if it is not exactly a class: a class's place, or MISSING."""
    known, places = KnownClasses(code.classes, head.notation), {"": MISSING} | code.places
    words = (each for word in (*code.classes, *missing_words(head)) for each in _variants(word))
    meanings = {word: known.alike(word) for word in words}
    return {word: places[meaning] for word, meaning in meanings.items() if meaning is not None}


def _variants(word: str) -> Iterator[str]:
    key = class_key(word)
    forms = [word, word.removesuffix("."), key, _TRUTHS.get(key, key)]
    if key.lstrip("-").isdecimal():
        forms += [f"{key}.0", f"{key}.00", *(key.zfill(width) for width in range(2, 6))]
    elif word[-1:].isalpha():
        forms.append(f"{word}.")
    for form in forms:
        yield from (form, form.lower(), form.upper(), form.title(), form.capitalize())
    if word == "nan":
        yield "NaN"
