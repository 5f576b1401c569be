"""Lines for the user that appear in place, one at a time, perhaps with a remedy."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

_PASSING_MILLISECONDS = 15_000


@dataclass(frozen=True)
class Notice:
    text: str
    remedy_label: str = ""
    remedy: Callable[[], object] | None = None
    is_passing: bool = False  # It tells of one event, and goes by itself.
    is_pressing: bool = False  # It puts every score in doubt, so advice waits until it has gone.


class Notices(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Notice | None = None
        self._covered: Notice | None = None  # A pressing one, which outlasts those that pass.

    def show(self, notice: Notice) -> None:
        if not notice.is_passing:
            self._covered = None
        elif self.current and self.current.is_pressing:
            self._covered = self.current
        self.current = notice
        self.changed.emit()

    def tell(
        self, text: str, remedy_label: str = "", remedy: Callable[[], object] | None = None
    ) -> None:
        """Of one event. The notice ends with the next edit, or after a while."""
        notice = Notice(text, remedy_label, remedy, is_passing=True)
        QTimer.singleShot(_PASSING_MILLISECONDS, self, lambda: self.withdraw(notice))
        self.show(notice)

    def dismiss(self) -> None:
        self.current, self._covered = self._covered, None
        self.changed.emit()

    def clear(self) -> None:
        self._covered = None
        self.dismiss()

    def dismiss_if_passing(self) -> None:
        if self.current and self.current.is_passing:
            self.dismiss()

    def withdraw(self, notice: Notice) -> None:
        if notice is self.current:
            self.dismiss()
        elif notice is self._covered:
            self._covered = None

    def apply_remedy(self) -> None:
        if self.current and (remedy := self.current.remedy):
            self.dismiss()
            remedy()
