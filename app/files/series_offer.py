"""The preview's offer to forecast a table whose rows are in order of time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from ...engine.messages import listed, quoted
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
            text = f"The rows are in order of {quoted(time.name)}, so {learned} can be forecast."
            self.button.setText("&Forecast It")
        elif table.is_series and learned:
            text = f"This is a series. Import it and press Train to forecast {learned}."
            if spoiled := table.spoiled_columns():
                need = f"the cells of {quoted(spoiled[0].name)} are mended"
                need = "you choose the order of day and month" if awaits_order(spoiled[0]) else need
                text = f"This is a series. {learned} can be forecast once {need}."
            if table.given:
                self._offered = without_time(table)
                text += " Inputs count only from the past, unless you mark them Known Ahead."
                self.button.setText("Do Not &Forecast")
        self.text.setText(text)
        self.button.setVisible(self._offered is not None)
        self.setVisible(bool(text))
