"""The samples: how many there are, and what each column holds."""

import numpy as np

from ..encoding import has_standards
from ..language import tr, tr_as
from ..messages import counted, listed, quoted, with_commas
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
    titles = [
        tr("Column"),
        tr("Role"),
        tr_as("in a column", "Values"),
        tr_as("in a column", "Spread"),
        tr_as("in a column", "Empty"),
    ]
    if not any(row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    rest = len(heads) - len(rows)
    derived = [column.name for column in own.derived if column.role == "input"]
    ignored = [column.name for column in own.in_role("ignored") if column not in own.in_use]
    return section(
        tr("Data"),
        paragraph(*_counts(evidence)),
        table(titles[: len(rows[0])], rows, (0, 1, 2, 3)),
        note(
            tr("Left out: {columns}.", columns=counted(rest, "more column")) * bool(rest),
            tr("Derived from these: {names}.", names=listed(derived, 20)) * bool(derived),
            tr("Not used: {names}.", names=listed(ignored, 20)) * bool(ignored),
        ),
    )


def _counts(evidence: Evidence) -> list[str]:
    own, settings = evidence.table, evidence.stage.settings
    if not evidence.scores:
        return [
            tr(
                "It learned from {samples}, which the project no longer has. Ranges are "
                "rounded outwards.",
                samples=counted(evidence.row_count, "sample"),
            )
        ]
    sets = evidence.scores.sets
    sentences = [tr("The table has {rows}.", rows=counted(len(own), "row"))]
    if held := sets.get("validation"):
        division = (
            tr("Of those, {learned:,} were learned, and the last {held:,} kept for validation.")
            if settings.hold_out == "last" or evidence.model.series
            else tr("Of those, {learned:,} were learned, and another {held:,} kept for validation.")
        )
        sentences.append(division.format(learned=len(sets["training"].rows), held=len(held.rows)))
    if idle := int((~has_standards(own)).sum()):
        sentences.append(tr("Rows with no standard: {count:,}.", count=idle))
    if evidence.model.series:
        sentences.append(describe_series(own, settings))
    if own.sequence:
        sentences.append(
            tr(
                "They form {sequences} by {name}.",
                sequences=counted(len(own.sequences), "sequence"),
                name=quoted(own.sequence.name),
            )
        )
    return [*sentences, *(tr("{sentence}.", sentence=line) for line in describe_groups(own))]


def _row(evidence: Evidence, head: Column) -> list[str]:
    role = {"standard": tr("Standard"), "time": tr("Time")}.get(
        head.role, tr("Known ahead") if head.known_ahead else tr("Input")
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
    first, last = cell(low, column), cell(high, column)
    return first if first == last else tr("{low} to {high}", low=first, high=last)


def _names(labels: tuple[str, ...]) -> str:
    names = [clipped(label, 20) for label in labels[: 4 if len(labels) == 4 else 3]]
    shown, rest = with_commas(names), len(labels) - len(names)
    return tr("{items} and {rest:,} more", items=shown, rest=rest) if rest else shown
