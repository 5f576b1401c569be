"""What commands say about a table's columns."""

from ...engine import Table
from ...engine.language import tr, tr_as
from ...engine.messages import quoted, with_commas
from ..kind_names import KIND_NAMES

ROLE_NAMES = {
    "input": tr_as("role of a column", "input"),
    "standard": tr_as("role of a column", "standard"),
    "ignored": tr_as("role of a column", "ignored"),
    "time": tr_as("role of a column", "time"),
    "sequence": tr_as("role of a column", "sequence"),
    "group": tr_as("role of a column", "group"),
}


def role_lines(table: Table) -> list[str]:
    """Which columns are learned, and which are left out."""
    standards = (
        tr("{name} ({kind})", name=quoted(column.name), kind=KIND_NAMES[column.kind])
        for column in table.in_role("standard")
    )
    lines = [tr("Standard: {columns}", columns=with_commas(standards))]
    if ignored := [quoted(column.name) for column in table.in_role("ignored")]:
        lines.append(tr("Ignored: {columns}", columns=with_commas(ignored)))
    return lines
