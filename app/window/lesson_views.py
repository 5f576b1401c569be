"""Showing the views that a step asks for, as far as there is room."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from ...engine.lessons import USUAL_VIEWS
from ..lessons.session import Session
from ..lessons.strip import Strip
from ..theme import text_scale
from .arrangement import PanelId
from .lesson_dimming import dim_locked
from .lesson_parts import Parts

_LEAST_WIDTHS: dict[PanelId, int] = {"settings": 210, "network": 300, "side": 250}
_LEAST_HEIGHT_UNDER_A_STRIP, _LEAST_HEIGHT_FOR_TWO_ROWS = 460, 600


class LessonViews(QObject):
    def __init__(
        self, window: QWidget, parts: Parts, session: Session, strip: Strip, middle: QBoxLayout
    ) -> None:
        super().__init__(window)
        self._window, self._parts, self._session, self._strip = window, parts, session, strip
        self._folded: frozenset[PanelId] | None = None
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        self._is_open, self._middle = False, middle
        window.installEventFilter(self)
        session.entered.connect(self._show_step)
        notices = parts.document.notices
        # A command that was refused may go on to tell of its success.
        parts.document.locks.refused.connect(lambda: QTimer.singleShot(0, self, notices.dismiss))
        parts.document.progressed.connect(lambda: dim_locked(parts))
        parts.network.view.scene_changed.connect(self._follow_diagram)
        for signal in (parts.document.run.changed, session.changed):
            signal.connect(self._fit_if_upright)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.WindowStateChange):
            self._folded = None  # Large text and the lecture mode hide panels by their own rules.
        if event.type() in (
            QEvent.Type.Resize,
            QEvent.Type.FontChange,
            QEvent.Type.WindowStateChange,
        ):
            self._fitting.start()
        return False

    def _show_step(self) -> None:
        parts, views = self._parts, self._session.step.views
        self._is_open, self._folded = True, None
        parts.files.state.mark_opened(self._session.lesson.title)
        parts.arrangement.withheld = frozenset(parts.arrangement.panels.keys() - self._panels())
        if views.tabs and views != USUAL_VIEWS:
            parts.side.show_page(views.tabs[0])  # pyright: ignore[reportArgumentType]
        self._fit()
        first = next((name for name in self._panels() if name in ("network", "side")), None)
        parts.arrangement.favour_tabs(first == "side")
        dim_locked(parts)

    def _panels(self) -> list[PanelId]:
        """The one that is pointed at, and then in the step's order."""
        step = self._session.step
        names = list(step.views.shown)
        if target := step.target:
            own = {"view": target.name, "setting": "settings", "button": ""}.get(
                target.kind, "network"
            )
            names.sort(key=lambda name: name != own)
        panels: dict[str, PanelId] = {name: name for name in self._parts.arrangement.panels}
        panels |= dict.fromkeys(step.views.tabs, "side")
        return list(dict.fromkeys(panels[name] for name in names if name in panels)) or ["network"]

    def _fit(self) -> None:
        """Panels that there is no room for are folded, and View > Panels still has them."""
        if not self._is_open:
            return
        size, shown, way = self._window.size() / text_scale(), [], QBoxLayout.Direction
        is_upright = size.height() < _LEAST_HEIGHT_UNDER_A_STRIP
        self._middle.setDirection(way.LeftToRight if is_upright else way.TopToBottom)
        self._strip.stand(is_upright)
        room = size.width() - is_upright * self._strip.minimumWidth() / text_scale()
        panels = self._panels()
        is_watching = self._parts.document.run.is_running or self._session.own.is_settled
        if is_watching and room < _LEAST_WIDTHS["settings"] + _LEAST_WIDTHS["side"]:
            panels.sort(key=lambda name: name == "settings")  # Only one fits, so they take turns.
        for name in panels:
            wanted = [*shown, name]
            upper = [each for each in wanted if each in ("network", "side")]
            is_stacked = ("table" in wanted and upper) or ("plot" in wanted and len(upper) == 2)
            is_beside = "plot" in wanted and ("table" in wanted or len(upper) < 2)
            width = sum(_LEAST_WIDTHS.get(each, 0) for each in wanted)
            width += (300 * ("table" in wanted) + 250 * is_beside) * (not is_stacked)
            is_low = size.height() < _LEAST_HEIGHT_FOR_TWO_ROWS
            if not shown or (width <= room and not (is_stacked and is_low)):
                shown = wanted
        folded = frozenset(self._parts.arrangement.panels.keys() - shown)
        if folded != self._folded:
            self._folded = folded
            self._parts.arrangement.hide_only(folded)
        # A truth table's four rows stay in view, however the strip grows.
        table = self._parts.arrangement.panels["table"]
        table.setMinimumHeight(min(round(190 * text_scale()), self._window.height() // 3 - 40))

    def _fit_if_upright(self) -> None:
        if self._strip.is_upright:
            self._fitting.start()

    def _follow_diagram(self) -> None:
        scene = self._parts.network.view.scene
        has_numbers = scene is not None and all(
            link.number_box(0, 0)
            and (link.end.bias_width or not scene.model.network.shape.has_biases)
            for link in scene.links
        )
        if self._is_open and self._strip.tells_weights == has_numbers:
            self._strip.tells_weights = not has_numbers
            self._strip.refresh()
