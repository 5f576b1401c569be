"""Enlarging and hiding panels, the size of text, and the lecture mode."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from ...engine.language import tr
from ..application import choose_text_scale, chosen_text_scale, show_text_at
from ..document.notices import Notices
from ..theme import TEXT_SCALES, icon, text_scale
from ..widgets import action, fill_menu, tool_button, with_key
from .arrangement import LEAST_SIZE, Arrangement, PanelId

PANEL_TITLES: dict[PanelId, str] = {
    "settings": tr("&Settings"),
    "network": tr("&Network"),
    "side": tr("Ta&bs"),
    "table": tr("&Table"),
    "plot": tr("&Plot"),
}
_LECTURE_SCALE, _LECTURE_SCALE_IF_TALL, _TALL = 1.5, 2.0, 1000
_LEAST_HEIGHT_WITH_TABLE = 470
_HIDDEN_IN_A_LECTURE: frozenset[PanelId] = frozenset({"settings", "table"})


class LayoutCommands(QObject):
    lecture_begun = Signal()

    def __init__(self, window: QMainWindow, arrangement: Arrangement, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._arrangement = window, arrangement
        self._before_lecture: tuple[frozenset[PanelId], Qt.WindowState] | None = None
        self._notices = notices
        self._folded: list[PanelId] = []
        self.buttons: dict[PanelId, QToolButton] = {}
        self._enlarge = action(
            self, tr("Enlarge the &View in Focus"), self._enlarge_focused, "enlarge", checked=False
        )
        self.lecture_action = action(
            self, tr("Lecture Mo&de"), self._switch_lecture, "lecture", checked=False
        )
        self._panels: dict[PanelId, QAction] = {
            name: action(self, title, partial(self._switch_panel, name), checked=True)
            for name, title in PANEL_TITLES.items()
        }
        group = QActionGroup(self)
        self._scales = {
            scale: action(group, f"{scale:.0%}", partial(self._scale_text, scale), checked=False)
            for scale in TEXT_SCALES
        }
        steps = (
            action(self, tr("&Larger"), partial(self._step_text, 1), "larger_text"),
            action(self, tr("&Smaller"), partial(self._step_text, -1), "smaller_text"),
        )
        self.panel_entries = [
            *(*self._panels.values(), None, self._enlarge),
            action(self, tr("Reset La&yout"), arrangement.reset),
        ]
        self.sizes_menu = fill_menu(
            QMenu(tr("Text Si&ze"), window), [*steps, None, *self._scales.values()]
        )
        self.settings_action = action(
            self, tr("Settings"), arrangement.switch_settings, icon_name="settings", checked=False
        )
        arrangement.changed.connect(self._refresh)
        self._refresh()

    def button_for(self, name: PanelId) -> QToolButton:
        entry = action(
            self, tr("Enlarge"), partial(self._switch_enlarged, name), icon_name="enlarge"
        )
        self.buttons[name] = button = tool_button(entry)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The menu's entry has a key.
        policy = button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        button.setSizePolicy(policy)
        self._arrangement.panels[name].pointed_at.connect(self._refresh)
        self._refresh()
        return button

    def step_back(self) -> bool:
        """Out of an enlarged view, or else out of the lecture. Returns whether there was either."""
        if self._arrangement.enlarged:
            self._arrangement.enlarge(None)
        elif self._before_lecture:
            self._switch_lecture()
        else:
            return False
        return True

    @property
    def is_lecturing(self) -> bool:
        return self._before_lecture is not None

    def set_lecturing(self, is_lecturing: bool) -> None:
        if is_lecturing != self.is_lecturing:
            self._switch_lecture()

    def _switch_enlarged(self, name: PanelId) -> None:
        self._arrangement.enlarge(None if self._arrangement.enlarged else name)

    def _enlarge_focused(self) -> None:
        self._switch_enlarged(self._arrangement.panel_in_focus())

    def _switch_panel(self, name: PanelId) -> None:
        self._arrangement.hide_only(self._arrangement.hidden.symmetric_difference([name]))

    def _switch_lecture(self) -> None:
        arrangement, window = self._arrangement, self._window
        if before := self._before_lecture:
            self._before_lecture = None
            window.setWindowState(before[1])
            arrangement.hide_only(before[0])
            show_text_at(chosen_text_scale())
        else:
            self._before_lecture = arrangement.hidden, window.windowState()
            window.setWindowState(Qt.WindowState.WindowFullScreen)
            arrangement.hide_only(_HIDDEN_IN_A_LECTURE)
            is_tall = window.screen().size().height() >= _TALL
            show_text_at(max(text_scale(), _LECTURE_SCALE_IF_TALL if is_tall else _LECTURE_SCALE))
            self.lecture_begun.emit()
        self._refresh()

    def _scale_text(self, scale: float) -> None:
        """A size that is chosen in a lecture lasts only as long."""
        if self._before_lecture:
            show_text_at(scale)
        else:
            choose_text_scale(scale)
            self._fold_for(scale)
        self._refresh()

    def _fold_for(self, scale: float) -> None:
        """Panels make way for large text, and come back with smaller."""
        size, arrangement = self._window.size() / scale, self._arrangement
        own = arrangement.hidden.difference(self._folded)
        is_short: dict[PanelId, bool] = {
            "settings": size.width() < LEAST_SIZE[0],
            "table": size.height() < _LEAST_HEIGHT_WITH_TABLE,
        }
        self._folded = [name for name in is_short if is_short[name] and name not in own]
        if (hidden := own.union(self._folded)) != arrangement.hidden:
            if hidden > arrangement.hidden:
                self._notices.tell(
                    tr("Panels have made way for the large text."),
                    tr("Show All"),
                    arrangement.reset,
                )
            arrangement.hide_only(hidden)

    def _step_text(self, by: int) -> None:
        place = TEXT_SCALES.index(text_scale()) + by
        self._scale_text(TEXT_SCALES[min(max(place, 0), len(TEXT_SCALES) - 1)])

    def _refresh(self) -> None:
        arrangement = self._arrangement
        self._enlarge.setChecked(arrangement.enlarged is not None)
        self.lecture_action.setChecked(self._before_lecture is not None)
        self._scales[text_scale()].setChecked(True)
        for name, entry in self._panels.items():
            entry.setChecked(name not in arrangement.hidden)
            entry.setEnabled(name not in arrangement.withheld)
        has_form = not arrangement.panels["settings"].isHidden()
        self.settings_action.setChecked(has_form)
        self.settings_action.setVisible(
            "settings" not in arrangement.withheld
            and (self.is_lecturing or arrangement.enlarged is not None or not has_form)
            and arrangement.enlarged != "settings"
        )
        for name, button in self.buttons.items():
            button.setVisible(name == arrangement.enlarged or arrangement.panels[name].underMouse())
            entry = button.defaultAction()
            entry.setIcon(icon("shrink" if arrangement.enlarged else "enlarge", "muted"))
            entry.setToolTip(
                with_key(
                    tr("Put back") if arrangement.enlarged else tr("Fill the window"), "enlarge"
                )
            )
