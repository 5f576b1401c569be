"""Where the answers should not be trusted."""

from collections.abc import Iterator

import numpy as np

from ..encoding import why_few_groups
from ..language import tr
from ..messages import counted, listed, quoted
from ..pages import Html, bullets, section
from ..series import timeline_of, why_split_flatters
from ..settings import Settings
from ..table import likely_group
from .evidence import Evidence

_FEW_ROWS, _FEW_OF_A_CLASS = 200, 20
_MANY_GAPS, _OVERFIT = 0.2, 0.1


def limits_section(evidence: Evidence) -> Html:
    own = _of_a_series(evidence) if evidence.model.series else _of_rows(evidence)
    samples = _of_the_samples(evidence) if evidence.scores else ()
    return section(tr("Limits"), bullets(filter(None, [*own, *samples, *_of_the_run(evidence)])))


def _of_a_series(evidence: Evidence) -> Iterator[str]:
    yield tr(
        "The forecast takes the future to follow the patterns of the past. Neither it nor its band "
        "allows for a new kind of event."
    )
    if evidence.scores and (series := evidence.scores.series):
        yield tr(
            "Nothing beyond {steps} ahead has been scored.", steps=counted(series.horizon, "step")
        )
        if series.judged == "training":
            yield tr("No rows were held out, so the scores flatter.")
        yield from timeline_of(evidence.table).notes


def _of_rows(evidence: Evidence) -> Iterator[str | None]:
    stage, table = evidence.stage, evidence.table
    yield tr(
        "The scores hold for rows like the samples. Outside the ranges and categories listed under "
        "Data, or once conditions change, an answer is a guess."
    )
    yield tr(
        "It has learned what goes together, not what causes what. Changing an input in the world "
        "may not move the outcome as it moves the answer."
    )
    if evidence.model.depends_on_earlier_rows:
        yield tr(
            "An answer depends on the rows before it in its sequence, so rows must come in order."
        )
    if table.group:
        yield tr(
            "Rows with the same {name} were kept together, so held-out scores are for new groups.",
            name=quoted(table.group.name),
        )
    elif evidence.scores and (column := likely_group(table)):
        yield tr(
            "Several rows share each {name}, and were not kept together. For a new "
            "one, the scores may flatter.",
            name=quoted(column.name),
        )
    if evidence.scores:
        yield why_split_flatters(table, stage.settings, stage.held_out)
        yield None if evidence.held_out else why_few_groups(table, stage.held_out)


def _of_the_samples(evidence: Evidence) -> Iterator[str]:
    table, sets = evidence.table, evidence.sets
    if evidence.row_count < _FEW_ROWS and len(sets) > 1:
        yield tr(
            "With only {samples}, other samples could give noticeably different scores and plots.",
            samples=counted(evidence.row_count, "sample"),
        )
    for column in table.in_role("standard"):
        counts = np.bincount(column.codes[evidence.rows], minlength=len(column.labels))
        rare = [
            column.labels[at]
            for at in np.flatnonzero(counts)
            if at and counts[at] < _FEW_OF_A_CLASS
        ]
        if rare and not column.holds_numbers and len(sets) > 1:
            yield tr(
                "{name} has under {few} samples of {classes}, too few to learn or to score well.",
                name=quoted(column.name),
                few=_FEW_OF_A_CLASS,
                classes=listed(rare, 4),
            )
    if gappy := [c.name for c in table.given if c.missing.mean() > _MANY_GAPS]:
        yield tr(
            "Over {share:.0%} of the cells are empty in {names}.",
            share=_MANY_GAPS,
            names=listed(gappy, 4),
        )
    yield from (cells.describe() for cells in evidence.stage.wild_cells[:3])


def _of_the_run(evidence: Evidence) -> Iterator[str]:
    stage, sets, stop = evidence.stage, evidence.sets, evidence.stage.stop
    if evidence.model.origin == "trained" and (not stop or stop.reason == "interrupted"):
        yield tr("Training had not finished, so the {model} may yet improve.", model=evidence.noun)
    if (
        evidence.model.has_classes
        and stage.settings.in_force("class_weights") != Settings.class_weights
    ):
        yield tr(
            "Classes were weighted in training, so the chances lean towards those that count more."
        )
    if evidence.model.series or len(sets) < 2 or not evidence.judged:
        return
    learned, new = (
        (each.accuracy if each.classes else each.r2) or 0.0
        for each in (sets["training"], evidence.judged.scores)
    )
    if learned - new > _OVERFIT:
        yield tr(
            "It does clearly better on the rows that it learned than on others, so more samples "
            "would probably help."
        )
