"""The preview's offer to forecast a table whose rows are in order of time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from ...engine.language import tr
from ...engine.messages import listed, quoted, sentences
from ...engine.table import Table, awaits_order, likely_time, with_time, without_time
from ..widgets import label, row


class SeriesOffer(QFrame):
    taken = Signal(object)  # With the table as it then is.

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.text, self.button = label(wraps=True), QPushButton(autoDefault=False)
        self.button.clicked.connect(lambda: self.taken.emit(self._offered))
        self._offered: Table | None = None
        self.setLayout(line := row(self.text, self.button, spacing=8, margin=8))
        line.setStretch(0, 1)

    def offer(self, table: Table) -> None:
        self._offered, text = None, ""
        learned = listed([column.name for column in table.in_role("standard")], 3)
        if (time := likely_time(table)) is not None:
            self._offered = with_time(table, time)
            text = tr(
                "The rows are in order of {time}, so {names} can be forecast.",
                time=quoted(time.name),
                names=learned,
            )
            self.button.setText(tr("&Forecast It"))
        elif table.is_series and learned:
            text = _next_step(table, learned)
            if table.given:
                self._offered = without_time(table)
                past = tr("Inputs count only from the past, unless you mark them Known Ahead.")
                text = sentences(text, past)
                self.button.setText(tr("Do Not &Forecast"))
        self.text.setText(text)
        self.button.setVisible(self._offered is not None)
        self.setVisible(bool(text))


def _next_step(table: Table, learned: str) -> str:
    if not (spoiled := table.spoiled_columns()):
        return tr("This is a series. Import it and press Train to forecast {names}.", names=learned)
    if awaits_order(spoiled[0]):
        return tr(
            "This is a series. {names} can be forecast once you choose the order of day and month.",
            names=learned,
        )
    return tr(
        "This is a series. {names} can be forecast once the cells of {column} are mended.",
        names=learned,
        column=quoted(spoiled[0].name),
    )
