"""A model's columns as constants of C."""

import re
from collections.abc import Iterator, Sequence

from ..encoding import CategoryCode, DateCode
from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .c_dates import CYCLES
from .plan import Field, one_line
from .source_text import number_lines
from .spellings import other_spellings

_LONGEST_LITERAL = 4095  # In bytes: all that C99 promises.
# Weights and slopes can decay below any float, and a compiler for an AVR warns of such a number.
DUST = 1e-30


def column_tables(role: str, fields: Sequence[Field]) -> Iterator[str]:
    """Every member is given, and in order, so that a C++ compiler takes them too."""
    entries = []
    for at, field in enumerate(fields):
        code, stem, is_input = field.code, f"network_{role}_{at}", role == "inputs"
        classes, spellings = [], []
        if isinstance(code, CategoryCode):
            scaling, numbers = (0, 1, 0, 0, 0, -1), code.blend
            classes = [_literal(name) + _shown(name) for name in code.classes]
            spellings = _spellings(field, code) if is_input else []
        else:
            shift = -1 if code.log_shift is None else code.log_shift
            scaling = (code.offset, code.scale, code.fill, *field.ends, shift)
            numbers = field.column.notation.missing_numbers
        members = [str(field.first), str(field.end), *map(_real, scaling)]
        for kind, name, items in (
            ("network_real ", "numbers", list(map(_real, numbers)) * is_input),
            ("network_real ", "knots", list(map(_real, field.knots))),
            ("char *const ", "classes", classes),
            ("network_spelling ", "spellings", spellings),
        ):
            members += [f"{stem}_{name}" if items else "NULL", str(len(items))]
            if items:
                yield f"static const {kind}{stem}_{name}[] = {{"
                yield from (f"    {item}," for item in items)
                yield "};"
        cycles = code.cycles if isinstance(code, DateCode) else ()
        members.append(str(sum(1 << CYCLES.index(cycle) for cycle in cycles)))
        members.append(_real(field.threshold or 0))
        entries.append(f"    {{{', '.join(members[:8])},\n     {', '.join(members[8:])}}},")
    yield f"static const network_column network_{role}[] = {{"
    yield from entries
    yield "};\n"


def real_array(name: str, numbers: Sequence[float]) -> Iterator[str]:
    yield f"static const network_real {name}[] = {{"
    yield from (f"    {line}," for line in number_lines(numbers))
    yield "};\n"


def _spellings(field: Field, code: CategoryCode) -> list[str]:
    lowered = {
        word.encode(errors="replace").lower().decode(): place
        for word, place in other_spellings(field.column, code).items()
    }
    return [f"{{{_literal(word)}, {place}}}" for word, place in lowered.items()]


def _real(number: float) -> str:
    return repr(number) if isinstance(number, int) else f"(network_real){float(number)!r}"


def _shown(name: str) -> str:
    return "" if name.isascii() else f" /* {comment(name)} */"


def _literal(name: str) -> str:
    """In ASCII, so that the compiler's idea of the file's encoding does not matter."""
    if "\0" in name:
        raise InputError(
            tr("C cannot hold the class {name}: it has a zero byte.", name=quoted(one_line(name)))
        )
    encoded = name.encode(errors="replace")
    if len(encoded) > _LONGEST_LITERAL:
        return "(const char[]){" + "".join(f"'\\{byte:03o}', " for byte in encoded) + "0}"
    # A question mark could begin a trigraph.
    escaped = re.sub(rb'["\\?]', rb"\\\g<0>", encoded)
    escaped = re.sub(rb"[^ -~]", lambda byte: b"\\%03o" % byte[0][0], escaped)
    return f'"{escaped.decode()}"'


def comment(name: str) -> str:
    """Parts the pairs that would end a comment, begin one, or begin a trigraph."""
    return re.sub(r"\*(?=/)|/(?=\*)|\?(?=\?)", r"\g<0> ", one_line(name))
