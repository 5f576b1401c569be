"""Why a run cannot be cross-validated."""

from ..encoding.folds import fold_numbers
from ..encoding.split import FEWEST_TO_SPLIT, can_split, is_one_sequence, usable_rows
from ..training.edits import LayerChange, WeightChange
from ..training.run import Run
from .folds import are_repeats
from .outlook import Obstacle


def why_no_folds(run: Run) -> Obstacle | None:
    stage = run.stage
    if stage.table.row_ids.max() < 0:
        return "no-samples"
    if not _has_enough_rows(run):
        return "few"
    if _is_by_hand(run):
        return "by-hand"
    if not run.cycle:
        return "untrained"
    # Folds would learn from the present samples, and these weights have not finished doing so.
    has_ended = run.stop and run.stop.reason != "interrupted"
    is_behind = any(
        mark.cycle == run.cycle if mark.kind == "settings" else mark.cycle and not has_ended
        for mark in stage.marks
        if not mark.is_attempt
    )
    return "changed" if is_behind else None


def _has_enough_rows(run: Run) -> bool:
    stage, table = run.stage, run.stage.table
    if stage.settings.is_committee:
        return fold_numbers(table, run.samples.training, stage.split.folds).min() >= 0
    rows = usable_rows(table)
    if is_one_sequence(table, stage.settings):
        return len(rows) >= FEWEST_TO_SPLIT
    return can_split(table, rows) or are_repeats(table, rows)


def _is_by_hand(run: Run) -> bool:
    """Given start weights count too: they may have learned these very rows."""
    stage = run.stage
    # A later mark at the same cycle hides an edit's, and a reopened run has only its marks.
    return (
        stage.is_start_given
        or run.model.network.holds is not None
        or any(mark.cycle and mark.kind in ("weights", "layers") for mark in stage.marks)
        or any(c and isinstance(e, WeightChange | LayerChange) for c, e in run.journal.changes)
    )
