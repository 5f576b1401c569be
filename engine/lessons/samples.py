"""A lesson's samples: an example or typed rows, and the choice of their columns."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..errors import InputError
from ..examples import find_example
from ..language import tr
from ..project import Project
from ..readers import ReadOptions, read_text
from ..table import Table, with_derived
from ..table.choices import find_column, with_choices
from .lines import COLUMN_CHOICES, Entry, at_line, number_in, word


def example_of(entry: Entry) -> Project:
    name, *details = re.split(r"[,;]\s|[，；、]", entry.text)
    count = noise = None
    for detail in map(word, details):
        if match := re.fullmatch(r"(\d{1,9}) samples", detail):
            count = int(match[1])
        elif detail.startswith("noise "):
            noise = number_in(detail.removeprefix("noise "))
        else:
            raise InputError(tr("Write an example as 'sine', or as 'sine, 30 samples, noise 0.2'."))
    return find_example(word(name)).project(count, noise)


def typed_table(entry: Entry) -> Table:
    lines = [_delimited(line.removeprefix("\t")) for line in entry.lines]
    first = next(at for at, line in enumerate(lines) if line.strip())
    text = "\n".join(lines).rstrip("\n") + "\n"

    def read(above: int) -> Table:
        options = ReadOptions(format="text", header=True, skip_rows=above + first)
        return read_text("\n" * above + text, options).table

    with suppress(InputError):
        return read(0)
    return read(entry.line - 1)  # Again in its place, so that the fault names the lesson's line.


def _delimited(line: str) -> str:
    """Full-width commas part the cells of a row that has nothing else to part them."""
    return line if re.search(r"[,;\t]", line) else line.replace("，", ",")


def with_columns_chosen(table: Table, entries: Sequence[Entry]) -> Table:
    named: dict[str, list[str]] = {keyword: [] for keyword in COLUMN_CHOICES}
    for entry in (each for each in entries if each.keyword in COLUMN_CHOICES):
        for line, name in entry.items(",;"):
            with at_line(line):
                named[entry.keyword].append(find_column(table, name.strip("'\"")).name)
    if any(named.values()):
        table = with_choices(
            table,
            standards=named["standard"],
            ignore=named["ignore"],
            kinds={name: kind for kind in ("number", "category") for name in named[kind]},
            time=next(iter(named["time"]), None),
            sequence=next(iter(named["sequence"]), None),
            group=next(iter(named["group"]), None),
            known_ahead=named["known ahead"],
        )
    for entry in (each for each in entries if each.keyword == "derive"):
        for line, formula in entry.items():
            with at_line(line):
                table = with_derived(table, formula)
    return table
