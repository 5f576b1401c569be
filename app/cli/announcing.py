"""What `backproplab train` says about the samples before it starts."""

from ...engine import Run, Table
from ...engine.encoding import (
    has_standards,
    unreachable_standard,
    why_few_groups,
    why_none_held_out,
)
from ...engine.language import tr
from ...engine.messages import counted, quoted, sentences, with_commas
from ...engine.series import describe_series, timeline_of, why_split_flatters
from ...engine.table import describe_groups, gaps_made
from .columns import role_lines
from .hints import sequence_hint, time_hint
from .terminal import remark


def announce(training: Run) -> None:
    stage = training.stage
    remark(*role_lines(stage.table))
    if derived := [column for column in stage.table.derived if column.role == "input"]:
        remark(tr("Derived: {columns}", columns=with_commas(quoted(each.name) for each in derived)))
        remark(*filter(None, (gaps_made(stage.table, column) for column in derived)))
    if idle := int((~has_standards(stage.table)).sum()):
        remark(tr("Rows with no standard, which are not trained on: {count:,}", count=idle))
    for cells in stage.wild_cells:
        remark(sentences(cells.describe(), tr("Correct the cell, or add --skip-wild off.")))
    if training.model.series:
        remark(describe_series(stage.table, stage.settings), *timeline_of(stage.table).notes)
    elif not stage.settings.has_feedback:
        remark(*time_hint(stage.table))
    if not training.model.series:
        remark(*sequence_hint(stage.table), *_sequence_lines(stage.table))
        remark(*describe_groups(stage.table))
    if stage.settings.has_feedback:
        remark(tr("Feedback: {kind}", kind=stage.settings.hidden_kind.label))
    if reason := why_split_flatters(stage.table, stage.settings, stage.held_out):
        remark(sentences(reason, tr("Add --hold-out last, with the oldest row first.")))
    if reason := why_none_held_out(stage.table, stage.settings, stage.held_out):
        remark(reason)
    if reason := why_few_groups(stage.table, stage.held_out):
        remark(reason)
    if trouble := unreachable_standard(stage.encoder, stage.table, stage.settings.output):
        remark(sentences(trouble, tr("Add --scale-standards on.")))


def _sequence_lines(table: Table) -> list[str]:
    if table.sequence is None or not len(table):
        return []
    lengths = table.sequences.lengths
    least, most = int(lengths.min()), int(lengths.max())
    rows = counted(most, "row")
    if least < most:
        rows = tr("{least:,} to {most:,} rows", least=least, most=most)
    name = quoted(table.sequence.name)
    return [
        tr(
            "Sequences: {count:,} by {name}, of {rows} each",
            count=len(lengths),
            name=name,
            rows=rows,
        )
    ]
