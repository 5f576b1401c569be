"""What Matters?: the inputs, ranked by how much the error rises when each is shuffled."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.number_text import fixed
from ...engine.responses import permutation_importance
from ...engine.training import Snapshot
from ..tasks import Cancelled, run_task
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import STRETCH, column, label, scrolling
from .bars import Bars

_MOST_INPUTS = 20
_OF_VALIDATION = tr(
    "The rise in the validation rows' mean error when an input is shuffled, at cycle {cycle:,}:"
)
_OF_TRAINING = tr(
    "The rise in the training rows' mean error when an input is shuffled, at cycle {cycle:,}:"
)


class Importance(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars, self._note = Bars(tr("Importance of inputs")), label(style="muted", wraps=True)
        keep_scaled(self._note, SMALL_TEXT)
        self.setLayout(column(scrolling(column(self._note, self.bars, STRETCH, margin=2))))

    def weigh(self, snapshot: Snapshot) -> bool:
        """False if the user gave up."""
        rows = snapshot.validation_rows
        work = partial(permutation_importance, snapshot.model, snapshot.stage.table, rows)
        try:
            rises = run_task(self, tr("Shuffling each input…"), work)
        except Cancelled:
            return False
        ranked = sorted(rises.items(), key=lambda item: -item[1])[:_MOST_INPUTS]
        self.bars.show_bars(
            [(name, rise / max(ranked[0][1], 1e-12), fixed(rise, 3), None) for name, rise in ranked]
        )
        self._note.setText(
            (_OF_VALIDATION if len(rows) else _OF_TRAINING).format(cycle=snapshot.cycle)
        )
        return True
