"""What Matters?: the inputs, ranked by how much the error rises when each is shuffled."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ...engine.responses import permutation_importance
from ...engine.training import Snapshot
from ..number_text import fixed
from ..tasks import Cancelled, run_task
from ..theme import keep_scaled
from ..widgets import STRETCH, column, label, scrolling
from .bars import Bars

_MOST_INPUTS = 20


class Importance(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars, self._note = Bars("Importance of inputs"), label(style="muted", wraps=True)
        keep_scaled(self._note, 0.86)
        self.setLayout(column(scrolling(column(self._note, self.bars, STRETCH, margin=2))))

    def weigh(self, snapshot: Snapshot) -> bool:
        """False if the user gave up."""
        rows = snapshot.validation_rows
        work = partial(permutation_importance, snapshot.model, snapshot.stage.table, rows)
        try:
            rises = run_task(self, "Shuffling each input…", work)
        except Cancelled:
            return False
        ranked = sorted(rises.items(), key=lambda item: -item[1])[:_MOST_INPUTS]
        self.bars.show_bars(
            [(name, rise / max(ranked[0][1], 1e-12), fixed(rise, 3), None) for name, rise in ranked]
        )
        self._note.setText(
            f"The rise in the {'validation' if len(rows) else 'training'} rows' mean error when "
            f"an input is shuffled, at cycle {snapshot.cycle:,}:"
        )
        return True
