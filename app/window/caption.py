"""The words above the network: what is being learned, or a notice in their place."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from ...engine.language import tr, tr_stored
from ...engine.table import describe_table
from ..document import Document
from ..widgets import action, label, offer, plain_entry, plain_tip, row, tool_button

_MOST_LINES = 4
_WORD = re.compile(r"\s*(?:[^\s\u2e80-\uffef]+|\S)")  # Each Chinese character is one.


class Caption(QFrame):
    """Two lines high, so that nothing moves when a notice comes, unless it needs more."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._describes, notices = True, document.notices
        self.text = label(wraps=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setAccessibleName(tr("Notice"))
        self.remedy = QPushButton()
        self.remedy.clicked.connect(notices.apply_remedy)
        self.dismiss_action = action(
            self, tr("&Dismiss the Notice"), notices.dismiss, "dismiss", "close"
        )
        self.remedy_action = action(
            self, tr("Apply the Notice's Fi&x"), notices.apply_remedy, "apply_fix"
        )
        self._dismiss = tool_button(self.dismiss_action)
        self._row = layout = row(self.text, self.remedy, self._dismiss)
        layout.setStretch(0, 1)
        layout.setContentsMargins(8, 0, 4, 0)
        self.setLayout(layout)
        notices.changed.connect(self._refresh)
        document.contents_changed.connect(self._refresh)
        self._refresh()

    def set_describing(self, describes: bool) -> None:
        """In a lecture or a lesson, someone else says what is being learned."""
        self._describes = describes
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._refresh()

    def resizeEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        notice, document = self._document.notices.current, self._document
        text = (
            notice.text
            if notice
            else tr_stored(document.description) or describe_table(document.table)
        )
        if self.parent():
            self.setVisible(self._describes or notice is not None)
        has_remedy = bool(notice and notice.remedy)
        self.remedy.setText(plain_entry(notice.remedy_label) if notice else "")
        self.remedy.setVisible(has_remedy)
        offer(self.remedy_action, has_remedy)
        self._dismiss.setVisible(notice is not None)
        offer(self.dismiss_action, notice is not None)
        room = (
            self.width()
            - 16
            - (self._dismiss.sizeHint().width() + 6 if notice else 0)
            - has_remedy * (self.remedy.sizeHint().width() + 6)
        )
        shown, line = self._fitted(text, room), self.fontMetrics().lineSpacing()
        self.setFixedHeight(max(self._height_of(shown, room), 2 * line) + 6)
        self._row.setGeometry(self.rect())  # Qt misses a change of height at the first showing.
        self.text.setText(shown)
        self.text.setToolTip(plain_tip(text) if self.text.text() != text else "")
        if self.objectName() != (style := "notice" if notice else "caption"):
            self.setObjectName(style)
            self.style().polish(self)
            self.update()

    def _fitted(self, text: str, room: int) -> str:
        line = self.fontMetrics().lineSpacing()
        most = max(min(_MOST_LINES * line, self.window().height() // 6), 2 * line) + 2
        if self._height_of(text, room) <= most:
            return text
        kept = _WORD.findall(text[:600])
        while len(kept) > 4 and self._height_of(text, room) > most:
            kept.pop()
            text = "".join(kept).rstrip() + "…"
        return text

    def _height_of(self, text: str, room: int) -> int:
        wraps = Qt.TextFlag.TextWordWrap
        return self.fontMetrics().boundingRect(0, 0, max(room, 100), 0, wraps, text).height()
