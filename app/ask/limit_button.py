"""The button on an input that says what a search may do with it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton

from ...engine.finding import read_limit
from ...engine.language import tr, tr_as
from ...engine.responses import LOCKED, Limit, Sweep
from ..theme import icon, keep_icon_scaled
from ..widgets import FloatingEditor, action, fill_menu, plain_entry, plain_tip

_MOST_CLASSES = 60


class LimitButton(QToolButton):
    chosen = Signal(Sweep, Limit)
    others_chosen = Signal(Sweep, Limit)

    def __init__(self, sweep: Sweep) -> None:
        super().__init__()
        self._sweep, self._limit = sweep, Limit()
        self.setObjectName("flat")
        self.setAccessibleName(tr("Lock or bound {name}", name=sweep.name))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        keep_icon_scaled(self, 14)

    def show_limit(self, limit: Limit) -> None:
        self._limit, is_free = limit, limit == Limit()
        if not self.menu():
            self.setMenu(QMenu(self))
            self.menu().aboutToShow.connect(self._fill_menu)
        name = "unlock" if is_free else "lock" if limit.is_locked else "bounds"
        self.setIcon(icon(name, "muted" if is_free else "accent"))
        state = (
            tr("Free to change") if is_free else tr("Locked") if limit.is_locked else tr("Bounded")
        )
        if name == "bounds" and not self._sweep.is_category:
            state = tr("From {low} to {high}", **self._ends())
        self.setToolTip(plain_tip(state))
        self.setAccessibleDescription(state)

    def _ends(self) -> dict[str, str]:
        low, high = map(self._sweep.text_of, self._limit.ends(self._sweep))
        return {"low": low, "high": high}

    def _fill_menu(self) -> None:
        menu, sweep, limit = self.menu(), self._sweep, self._limit
        menu.clear()
        entries = [
            action(menu, text, partial(self.chosen.emit, sweep, each), checked=limit == each)
            for text, each in ((tr("&Free"), Limit()), (tr("&Locked"), LOCKED))
        ]
        if not sweep.is_category:
            is_bounded = limit not in (Limit(), LOCKED)
            entries.append(action(menu, tr("&Between…"), self._edit_bounds, checked=is_bounded))
        others = [
            action(menu, text, partial(self.others_chosen.emit, sweep, each))
            for text, each in ((tr("Lock All &Others"), LOCKED), (tr("Free &All Others"), Limit()))
        ]
        fill_menu(menu, [*entries, None, *others, None])
        if 1 < len(sweep.labels) <= _MOST_CLASSES:
            allowed = {sweep.text_of(at) for at in limit.places(sweep, -1).tolist()}
            for at, text in enumerate(sweep.labels):
                rest = frozenset(allowed ^ {sweep.text_of(at)})
                choose = partial(self.chosen.emit, sweep, Limit(classes=rest))
                entry = action(
                    menu,
                    tr("Allow {name}", name=plain_entry(text)),
                    choose,
                    checked=len(rest) < len(allowed),
                )
                entry.setEnabled(bool(rest))
                menu.addAction(entry)

    def _edit_bounds(self) -> None:
        if field := self.parentWidget():
            name = tr("Bounds of {name}, as LOW to HIGH", name=self._sweep.name)
            bounds = tr_as(
                "bounds, which read_limit must read back", "{low} to {high}", **self._ends()
            )
            editor = FloatingEditor(field, name, bounds, self._take_bounds)
            editor.setGeometry(0, 0, field.width(), editor.sizeHint().height())

    def _take_bounds(self, text: str) -> None:
        self.chosen.emit(self._sweep, read_limit(self._sweep, text) if text.strip() else Limit())
