"""How a run's work is laid out and divided. It depends on the job alone, never on the threads."""

from dataclasses import dataclass
from typing import Self

from ..encoding import Samples
from ..network import Shape
from ..settings import Settings
from .layout import Layout, layout_for
from .unrolled import BUNDLE, piece_count

_LEAST_SHARED_WORK = 4e6  # Rows × weights in a batch. Less is done before a thread could help.
_PART_WORK = 1.5e7  # About a millisecond, so that a round never holds up a frame.
_MOST_PARTS = 16
_MOST_PART_BYTES = 64 * 2**20
_FEWEST_UPDATES_TO_RUN_ERROR = 4


@dataclass(frozen=True)
class WorkPlan:
    layout: Layout
    batch_size: int
    parts: int
    part_rows: int
    shares_pass: bool
    runs_error: bool
    # What a cycle meets and a batch counts: rows, or with feedback the pieces of sequences.
    training_count: int
    validation_count: int
    window: int = 1  # The most steps in a piece.

    @classmethod
    def of(cls, shape: Shape, settings: Settings, samples: Samples) -> Self:
        if shape.has_feedback:
            return cls._of_sequences(shape, settings, samples)
        rows = len(samples.training)
        batch = _batch_size(settings, rows)
        layout = layout_for(shape, settings.in_force("numbers"), batch)
        block, has_dropout, parts = layout.variant.block, settings.in_force("dropout") > 0, 1
        if batch * shape.count >= _LEAST_SHARED_WORK and batch >= 128 and not settings.solves:
            # Each part's gradient has to be added up, which many rows must pay for.
            room = _MOST_PART_BYTES // (layout.size * layout.variant.size)
            parts = 2 ** (min(max(batch // 256, 2), max(room, 2), _MOST_PARTS).bit_length() - 1)
        is_rough = layout.variant.numbers == "float32" and not has_dropout
        runs_error = is_rough and rows > (_FEWEST_UPDATES_TO_RUN_ERROR - 1) * batch
        return cls(
            layout,
            batch,
            parts,
            block * min(max(int(_PART_WORK / shape.count / block), 1), 16),
            shares_pass=batch == rows and not has_dropout,
            # Among sorted rows, each batch is easy just after the last, whatever is forgotten.
            runs_error=runs_error and (settings.in_force("shuffle") or samples.are_mixed),
            training_count=rows,
            validation_count=len(samples.validation),
        )

    @classmethod
    def _of_sequences(cls, shape: Shape, settings: Settings, samples: Samples) -> Self:
        training, validation = (side.lengths for side in samples.steps_by_side)
        window = min(settings.truncation, int(max(training.max(), validation.max(initial=1))))
        count, has_dropout = piece_count(training, window), settings.in_force("dropout") > 0
        batch = _batch_size(settings, count)
        layout = layout_for(shape, settings.in_force("numbers"), min(batch, BUNDLE))
        is_rough = layout.variant.numbers == "float32" and not has_dropout
        is_mixed = settings.in_force("shuffle") and (
            len(training) > (_FEWEST_UPDATES_TO_RUN_ERROR - 1) * batch
        )
        return cls(
            layout,
            batch,
            parts=1,
            part_rows=BUNDLE,
            shares_pass=batch == count and not has_dropout,
            runs_error=is_rough and is_mixed,
            training_count=count,
            validation_count=piece_count(validation, window),
            window=window,
        )


def _batch_size(settings: Settings, count: int) -> int:
    return min((settings.applies("batch_size") and settings.batch_size) or count, count)
