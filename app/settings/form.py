"""The settings form. It is made from the declarations, and shows only what applies."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from ...engine import InputError
from ...engine.language import tr, tr_as
from ...engine.series import is_series
from ...engine.settings import DECLARATIONS
from ..document import Document
from ..theme import icon, keep_scaled
from ..widgets import (
    STRETCH,
    Card,
    Refusal,
    action,
    column,
    label,
    row,
    scrolling,
    tab_after,
    tool_button,
)
from .explanation import Explanation
from .fields import Field
from .sections import HEADINGS, first_screen, names_in, without_use
from .setting_row import SettingRow

_USUAL_ROW = tr_as("only measured: a long row of settings", "Scale standards Softmax / linear")
_WIDEST_FIELD = "Levenberg–Marquardt"
_MOST_COLUMNS = 4
_MOST_WITHOUT_HEADINGS = 12


class SettingsForm(Card):
    def __init__(self, document: Document) -> None:
        self._document = document
        self.fields: dict[str, Field] = {}
        self.rows: dict[str, SettingRow] = {}
        self._sections = {section: _Section(section) for section in HEADINGS}
        self._columns = [column(STRETCH, spacing=0) for _ in range(_MOST_COLUMNS)]
        self._column_count = 0
        self._page = row(*self._columns, spacing=0)
        self._page.setContentsMargins(0, 4, 0, 4)
        self._area, self.explanation = scrolling(self._page), Explanation(document)
        super().__init__(content := QWidget())
        self.more_action = action(
            self, tr("&More Settings"), self._refresh, "more_settings", "right", checked=False
        )
        self.more_action.setIconText(tr("More settings"))
        self._more_button = tool_button(self.more_action, with_text=True)
        foot = column(row(self._more_button, STRETCH), self.explanation, spacing=4, margin=2)
        content.setLayout(whole := column(self._area, foot, STRETCH, spacing=0))
        whole.setStretch(0, 1)
        if page := self._area.widget():
            page.installEventFilter(self)
        self._focused = "recipe"
        self._changed: set[str] = set()
        self._own_when_opened = self._own_settings()
        self._has_choice_of_loss = True
        self._for_classes: set[str] = set()  # The settings that the standards have a use for.
        self._deal_sections()
        self._refresh()
        self.explanation.explain(self._focused)
        document.opened.connect(self._start_over)
        document.progressed.connect(self._follow_outputs)
        document.contents_changed.connect(self._refresh)
        document.locks.changed.connect(self._refresh)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def minimumSizeHint(self) -> QSize:
        """With large text the titles go above their fields, and leave the window to the views."""
        measure = self.fontMetrics().horizontalAdvance
        width = min(measure(_USUAL_ROW) + 44, measure(_WIDEST_FIELD) + 104)
        return QSize(width, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._deal_sections()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._column_count:
            self._deal_sections()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The rows take no more height than they need, so that the explanation is near them."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            needed = self._page.totalHeightForWidth(self._area.viewport().width())
            self._area.setMaximumHeight(
                needed if needed > 0 else self._page.totalSizeHint().height()
            )
        return False

    def _deal_sections(self) -> None:
        """A wide panel has several columns, with about as many settings in each."""
        least = self.fontMetrics().horizontalAdvance(_USUAL_ROW) + 60
        count = min(max(self.width() // least, 1), _MOST_COLUMNS)
        if count == self._column_count:
            return
        self._column_count, before = count, 0
        for section in self._sections.values():
            for each in self._columns:
                each.removeWidget(section)
            middle = before + len(section.names) / 2
            chosen = self._columns[int(middle * count / len(DECLARATIONS))]
            chosen.insertWidget(chosen.count() - 1, section)
            before += len(section.names)
        for place in range(_MOST_COLUMNS):
            self._page.setStretch(place, place < count)

    def _start_over(self) -> None:
        self._changed, self._own_when_opened = set(), self._own_settings()
        self._refresh()

    def _own_settings(self) -> set[tuple[str, Any]]:
        """Those that are not as the recipe has them."""
        contents = self._document.contents
        return set(contents.settings.differences(contents.preset).items())

    def _enter(self, name: str, value: Any) -> None:
        try:
            self._document.edit_settings(
                tr("Change {setting}", setting=DECLARATIONS[name].label), **{name: value}
            )
        except InputError as error:  # It does not go with the other settings.
            self._refresh()
            Refusal(self.fields[name], str(error))

    def _follow_focus(self, _before: QWidget | None, widget: QWidget | None) -> None:
        for name, each in self.rows.items():
            if widget and each.isAncestorOf(widget):
                self._focused = name
                self.explanation.explain(name)
                self._area.ensureWidgetVisible(widget, 0, 4)

    def _follow_pointer(self, name: str) -> None:
        self.explanation.explain(name or self._focused)

    def _follow_outputs(self) -> None:
        snapshot = self._document.snapshot
        kinds = set(snapshot.model.network.shape.output_activations) if snapshot else set()
        scores, for_classes = self._document.report.findings.scores, self._for_classes
        if scores:
            for_classes = {"class_weights"} if scores.sets["training"].classes else set()
            for_classes |= {"threshold"} if scores.encoder.takes_threshold else set()
        if (self._has_choice_of_loss, self._for_classes) != (kinds != {"linear"}, for_classes):
            self._has_choice_of_loss, self._for_classes = kinds != {"linear"}, for_classes
            self._refresh()

    def _refresh(self) -> None:
        settings, shows_more = self._document.settings, self.more_action.isChecked()
        is_of_series = is_series(self._document.table, settings)
        has_order = settings.has_feedback or self._document.table.sequence is not None
        # What has been changed stays in sight, even if it is then typed back.
        self._changed |= {name for name, _ in self._own_settings() - self._own_when_opened}
        first = first_screen(settings.recipe, is_of_series, has_order) | self._changed
        locks = self._document.locks
        wanted = set(locks.settings or (DECLARATIONS if shows_more else first))
        self._more_button.setVisible(not locks.settings)
        # These change the answers, so once they are set they stay in sight.
        of_classes = set(names_in("classes"))
        are_set = {name for name in of_classes if getattr(settings, name) not in (None, "none")}
        wanted = wanted - (of_classes - self._for_classes) | are_set
        wanted -= without_use(is_of_series)
        self._make_rows(wanted - self.rows.keys())
        self.more_action.setIcon(icon("up" if shows_more else "down"))
        self.more_action.setIconText(tr("Fewer settings") if shows_more else tr("More settings"))
        shown = {
            name
            for name in wanted
            if settings.applies(name) and (name != "loss" or self._has_choice_of_loss)
        }
        for name, each in self.rows.items():
            each.show_settings(settings)
            each.setVisible(name in shown)
            each.setEnabled(name not in locks.locked)
        for section in self._sections.values():
            section.setVisible(not shown.isdisjoint(section.names))
            section.heading.setVisible(len(shown) > _MOST_WITHOUT_HEADINGS and section.has_heading)
        if self._focused not in shown:
            free = [name for name in DECLARATIONS if name in (shown - locks.locked or shown)]
            self._focused = next(iter(free), "recipe")
        if self.explanation.name not in shown:
            self.explanation.explain(self._focused)

    def _make_rows(self, names: set[str]) -> None:
        """On demand, since building them all would slow the start."""
        if not names:
            return
        in_order: list[SettingRow] = []
        for section in self._sections.values():
            for name in section.names:
                if name in names:
                    self.rows[name] = made = SettingRow(name, partial(self._enter, name))
                    self.fields[name] = made.field
                    made.pointed_at.connect(self._follow_pointer)
                    section.add(made)
                if name in self.rows:
                    in_order.append(self.rows[name])
        tab_after(in_order[0].field, *in_order[1:], self._more_button)


class _Section(QWidget):
    def __init__(self, section: str) -> None:
        super().__init__()
        self.names = names_in(section)
        self._rows = column(spacing=3)
        self.heading, self.has_heading = label(HEADINGS[section], "muted"), bool(HEADINGS[section])
        keep_scaled(self.heading, 0.86, bold=True)
        layout = column(self.heading, self._rows, spacing=3)
        layout.setContentsMargins(8, 2, 6, 6)
        self.setLayout(layout)

    def add(self, new: SettingRow) -> None:
        earlier = self.names[: self.names.index(new.name)]
        self._rows.insertWidget(sum(e.name in earlier for e in self.findChildren(SettingRow)), new)
