"""Weka's ARFF: a list of attributes, then dense or sparse rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError
from ..language import tr
from ..messages import counted, quoted
from ..table import Kind
from .grid import Grid, gather_columns
from .options import ReadOptions, Request
from .records import numbered_lines

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
# Weka lets a range follow the type, as in "real [0, 1]".
_RANGE = re.compile(r"[\[(].*")
_KINDS: dict[str, Kind] = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "string": "text",
    "date": "date",
}


class _Attribute(NamedTuple):
    name: str
    kind: Kind
    # What a sparse row means by leaving the attribute out.
    zero: str


def read_arff(text: str, request: Request) -> Grid:
    lines = (
        (number, line)
        for number, line in numbered_lines(text, request.progress)
        if not line.startswith("%")
    )
    attributes = _read_attributes(lines)
    rows = (_read_row(line, number, attributes) for number, line in lines)
    return Grid(
        gather_columns(rows, len(attributes)),
        [attribute.name for attribute in attributes],
        ReadOptions("arff", request.options.encoding),
        kinds={at: attribute.kind for at, attribute in enumerate(attributes)},
    )


def _read_attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if line.lower().startswith("@relation"):
            continue
        if not (declared := _ATTRIBUTE.match(line)):
            raise InputError(
                tr(
                    "Line {line:,}: expected an ARFF @attribute, not {text}.",
                    line=number,
                    text=quoted(line),
                )
            )
        name, (first, *rest) = _unquote(declared[1]), _tokens(declared[2]) or [""]
        if first == "{" and rest:
            attributes.append(_Attribute(name, "category", _unquote(rest[0])))
        elif kind := _KINDS.get(_RANGE.sub("", first).lower()):
            attributes.append(_Attribute(name, kind, "0" if kind == "number" else ""))
        else:
            raise InputError(
                tr(
                    "Line {line:,}: cannot read an attribute of type {text}.",
                    line=number,
                    text=quoted(first),
                )
            )
    raise InputError(tr("The ARFF file has no @data line."))


def _read_row(line: str, number: int, attributes: list[_Attribute]) -> list[str]:
    tokens = _tokens(line)
    if "{" in tokens[1:]:
        raise InputError(
            tr("Line {line:,} gives its row a weight, which cannot be used.", line=number)
        )
    if tokens[:1] == ["{"]:
        return _read_sparse_row(tokens[1:], number, attributes)
    if len(tokens) != len(attributes):
        raise InputError(
            tr(
                "Line {line:,} has {cells}, but the file declares {attributes}.",
                line=number,
                cells=counted(len(tokens), "cell"),
                attributes=counted(len(attributes), "attribute"),
            )
        )
    return [_unquote(token) for token in tokens] if "'" in line or '"' in line else tokens


def _read_sparse_row(tokens: list[str], number: int, attributes: list[_Attribute]) -> list[str]:
    if len(tokens) % 2 == 0 or tokens[-1] != "}":
        raise InputError(
            tr("Line {line:,}: a sparse row needs pairs of index and value in braces.", line=number)
        )
    row = [attribute.zero for attribute in attributes]
    for index, value in zip(tokens[::2], tokens[1::2], strict=False):
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(row)):
            raise InputError(
                tr(
                    "Line {line:,}: {text} is not the index of an attribute.",
                    line=number,
                    text=quoted(index),
                )
            )
        row[int(index)] = _unquote(value)
    return row


def _tokens(line: str) -> list[str]:
    tokens = _TOKEN.findall(line)
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquote(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    escapes = {"n": "\n", "r": "\r", "t": "\t"}
    return re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), token[1:-1])
