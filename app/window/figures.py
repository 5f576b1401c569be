"""The run's figures, at the end of the bar across the top."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.number_text import DASH, as_in_column, significant
from ..document import Document
from ..plot.wording import title
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import LiveLabel, column, label, plain_tip, row


class Figure(QWidget):
    def __init__(self, name: str, widest: str, tip: str) -> None:
        super().__init__()
        self.title, self.value = label(name, "muted"), LiveLabel(name, widest)
        keep_scaled(self.title, SMALL_TEXT)
        keep_scaled(self.value, 1.25, bold=True)
        self.setToolTip(plain_tip(tip))
        self.setLayout(column(self.title, self.value, spacing=0))


class Figures(QWidget):
    resized = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.cycle = Figure(
            tr("Cycle"), "000,000,000", tr("Passes over all the samples, also called epochs.")
        )
        self.error = Figure(
            tr("Error"),
            "0.0000123",
            tr(
                "Mean error adds up |standard − output| over all output neurons, and averages that "
                "over the training rows. Max error is the largest one. Both are in the network's "
                "own numbers."
            ),
        )
        self.own_error = Figure(
            tr("Training, in your units"),
            "0.0000123",
            tr("The training rows' mean |standard − output|, in your units."),
        )
        self.own_error.hide()
        self.setLayout(row(self.cycle, self.error, self.own_error, spacing=10))
        document.progressed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        snapshot = self._document.snapshot
        self.error.title.setText(title("error", self._document.settings))
        self.cycle.value.show_text(_counted(snapshot.cycle) if snapshot else DASH)
        self.error.value.show_text(_brief(snapshot.error) if snapshot else DASH)
        amount = snapshot and snapshot.amount
        if snapshot and amount:
            self.own_error.value.show_text(
                as_in_column(snapshot.own_error, amount.notation, _brief)
            )
        # Unless the standard is scaled, the error is in its units already.
        has_units = bool(
            snapshot
            and amount
            and not getattr(snapshot.model.encoder.standards[0], "is_as_typed", True)
        )
        if has_units == self.own_error.isHidden():
            self.own_error.setVisible(has_units)
            self.resized.emit()


def _counted(cycle: int) -> str:
    return f"{cycle:,}" if cycle < 10**9 else tr("{billions:,.3f} bn", billions=cycle / 10**9)


def _brief(value: float) -> str:
    """Never more than nine characters."""
    text = significant(value)
    return text if len(text) <= 9 else f"{value:.2e}".replace("-", "−")
