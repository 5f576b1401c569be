"""The samples: how many there are, and what each column holds."""

import numpy as np

from ..encoding import has_standards
from ..messages import counted, listed
from ..pages import Html, clipped, note, paragraph, section, sparks, table
from ..series import describe_series
from ..table import Column, describe_groups
from .evidence import Evidence
from .figures import cell, percent

_MOST_COLUMNS, _MOST_ROWS, _BARS = 100, 100_000, 20


def data_section(evidence: Evidence) -> Html:
    own, schema = evidence.table, evidence.model.schema
    ranks = {name: place for place, name in enumerate(evidence.importance)}
    inputs = sorted(schema.given, key=lambda head: ranks.get(head.name, len(ranks)))
    heads = [*own.in_role("time") * bool(evidence.scores), *schema.standards, *inputs]
    rows = [_row(evidence, head) for head in heads[:_MOST_COLUMNS]]
    titles = ["Column", "Role", "Values", "Spread", "Empty"]
    if not any(row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    rest = len(heads) - len(rows)
    derived = [column.name for column in own.derived if column.role == "input"]
    ignored = [column.name for column in own.in_role("ignored") if column not in own.in_use]
    return section(
        "Data",
        paragraph(*_counts(evidence)),
        table(titles[: len(rows[0])], rows, (0, 1, 2, 3)),
        note(
            f"Left out: {counted(rest, 'more column')}." * bool(rest),
            f"Derived from these: {listed(derived, 20)}." * bool(derived),
            f"Not used: {listed(ignored, 20)}." * bool(ignored),
        ),
    )


def _counts(evidence: Evidence) -> list[str]:
    own, settings = evidence.table, evidence.stage.settings
    if not evidence.scores:
        return [
            f"It learned from {counted(evidence.row_count, 'sample')}, which the project no longer "
            "has. Ranges are rounded outwards."
        ]
    sets = evidence.scores.sets
    sentences = [f"The table has {counted(len(own), 'row')}."]
    if held := sets.get("validation"):
        how = "the last" if settings.hold_out == "last" or evidence.model.series else "another"
        sentences.append(
            f"Of those, {len(sets['training'].rows):,} were learned, and {how} {len(held.rows):,} "
            "kept for validation."
        )
    if idle := int((~has_standards(own)).sum()):
        sentences.append(f"Rows with no standard: {idle:,}.")
    if evidence.model.series:
        sentences.append(describe_series(own, settings))
    if own.sequence:
        sentences.append(
            f"They form {counted(len(own.sequences), 'sequence')} by {listed([own.sequence.name])}."
        )
    return [*sentences, *(f"{line}." for line in describe_groups(own))]


def _row(evidence: Evidence, head: Column) -> list[str]:
    role = {"standard": "Standard", "time": "Time"}.get(
        head.role, "Known ahead" if head.known_ahead else "Input"
    )
    words = [clipped(head.name, 80), role]
    if not evidence.scores:
        met = evidence.model.schema.ranges.get(head.id)
        return [*words, _range(head, met.low, met.high) if met else _names(head.labels[1:])]
    column = evidence.table.column(head.id)
    rows = slice(None) if evidence.model.depends_on_earlier_rows else evidence.rows
    if column.holds_numbers:
        numbers = column.numbers[rows]
        numbers = numbers[~np.isnan(numbers)]
        values, counts = "", np.zeros(1)
        if len(numbers):
            low, high = float(numbers.min()), float(numbers.max())
            values, some = _range(column, low, high), numbers[:: len(numbers) // _MOST_ROWS + 1]
            bars = int(min(_BARS, high - low + 1)) if not (some % 1).any() else _BARS
            places = (some - low) / (high - low or 1) * bars
            counts = np.bincount(np.minimum(places.astype(int), bars - 1), minlength=bars)
    else:
        counts = np.bincount(column.codes[rows], minlength=1)[1:]
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        values, counts = _names(tuple(column.labels[at + 1] for at in order)), counts[order][:_BARS]
    gaps = float(column.missing.mean())
    return [
        *words,
        values,
        sparks(counts.astype(float)) if counts.any() else "",
        percent(gaps) * bool(gaps),
    ]


def _range(column: Column, low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(cell(end, column) for end in (low, high)))


def _names(labels: tuple[str, ...]) -> str:
    names = [clipped(label, 20) for label in labels[: 4 if len(labels) == 4 else 3]]
    return ", ".join(names) + f" and {len(labels) - len(names):,} more" * (len(labels) > len(names))
