"""How a run's work is laid out and divided. It depends on the job alone, never on the threads."""

from dataclasses import dataclass
from typing import Self

from ..encoding import Samples
from ..network import Shape
from ..settings import Settings
from .layout import Layout, layout_for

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

    @classmethod
    def of(cls, shape: Shape, settings: Settings, samples: Samples) -> Self:
        rows = len(samples.training)
        batch = min((settings.applies("batch_size") and settings.batch_size) or rows, rows)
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
        )
