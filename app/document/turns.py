"""When reports pour in, the costlier views take turns, so that no frame has to paint them all."""

import time

from PySide6.QtCore import QObject, Signal

_CROWDED_SECONDS = 0.1  # Between two reports.


class Turns(QObject):
    """Each signal follows `progressed`: always, unless training is faster than can be shown."""

    plot = Signal()
    neurons = Signal()  # With all the network's numbers. Its edges follow every report.
    tabs = Signal()
    table = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all = self.plot, self.neurons, self.tabs, self.table
        # Numbers cannot be read as fast as a curve can be watched.
        self._round = self.plot, self.neurons, self.tabs, self.plot, self.table, self.tabs
        self._turn, self._last = 0, 0.0
        self.are_behind = False

    def deal(self, is_hurried: bool) -> None:
        now = time.perf_counter()
        self.are_behind, self._last = is_hurried and now - self._last < _CROWDED_SECONDS, now
        self._turn = (self._turn + 1) % len(self._round)
        for signal in [self._round[self._turn]] if self.are_behind else self._all:
            signal.emit()
