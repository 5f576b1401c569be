"""The settings form. It is made from the declarations, and shows only what applies."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from ...engine.settings import DECLARATIONS, Choice
from ..document import Document
from ..theme import icon, keep_scaled
from ..widgets import STRETCH, Card, action, column, label, row, scrolling, tab_after, tool_button
from .fields import Field, field_for

_LONGEST_BESIDE_A_TITLE = 9
_FIRST_SCREEN = ("recipe", "hidden", "rate", "precision", "cycles", "stall_limit", "seed")


class SettingsForm(Card):
    def __init__(self, document: Document) -> None:
        self._document = document
        self.fields: dict[str, Field] = {}
        self._rows: dict[str, QWidget] = {}
        self._column = column(spacing=9, margin=8)
        super().__init__(scrolling(self._column))
        self.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("Scale standards Softmax / linear") + 44
        )
        self.more_action = action(
            self, "&More Settings", self._refresh, "Ctrl+M", "right", checked=False
        )
        self.more_action.setIconText("More settings")
        for name in _FIRST_SCREEN:
            self._column.addWidget(self._make_row(name))
        self._more_button = tool_button(self.more_action, with_text=True)
        self._column.addLayout(row(self._more_button, STRETCH))
        self._more = QWidget()
        self._column.addWidget(self._more)
        self._column.addStretch()
        self._has_choice_of_loss = True
        document.progressed.connect(self._follow_outputs)
        document.contents_changed.connect(self._refresh)
        self._refresh()

    def _make_more(self) -> None:
        """On demand, since building it would slow the start."""
        layout, group = column(spacing=9), ""
        for name, declaration in DECLARATIONS.items():
            if name not in _FIRST_SCREEN:
                if declaration.group != group:
                    group = declaration.group
                    layout.addSpacing(4)
                    layout.addWidget(label(group, "heading"))
                layout.addWidget(self._make_row(name))
        self._more.setLayout(layout)
        tab_after(self._more_button, self._more)

    def _make_row(self, name: str) -> QWidget:
        declaration = DECLARATIONS[name]
        field = self.fields[name] = field_for(name, partial(self._enter, name))
        field.setAccessibleName(declaration.label)
        field.setAccessibleDescription(declaration.help)
        title, explanation = label(declaration.label), label(declaration.help, "muted", wraps=True)
        title.setMinimumWidth(self.fontMetrics().horizontalAdvance("Hidden layers") + 4)
        keep_scaled(explanation, 0.86)
        choices = (
            declaration.values.labels.values() if isinstance(declaration.values, Choice) else ()
        )
        is_wide = any(len(text) > _LONGEST_BESIDE_A_TITLE for text in choices)
        top = column(title, spacing=2) if is_wide else row(title)
        top.addWidget(field, 1)
        self._rows[name] = QWidget()
        self._rows[name].setLayout(column(top, explanation, spacing=2))
        return self._rows[name]

    def _enter(self, name: str, value: Any) -> None:
        self._document.edit_settings(f"Change {DECLARATIONS[name].label}", **{name: value})

    def _follow_outputs(self) -> None:
        snapshot = self._document.snapshot
        kinds = set(snapshot.model.network.shape.output_activations) if snapshot else set()
        if self._has_choice_of_loss != (kinds != {"linear"}):
            self._has_choice_of_loss = not self._has_choice_of_loss
            self._refresh()

    def _refresh(self) -> None:
        settings, shows_more = self._document.settings, self.more_action.isChecked()
        if shows_more and not self._more.layout():
            self._make_more()
        self._more.setVisible(shows_more)
        self.more_action.setIcon(icon("down" if shows_more else "right"))
        for name, field in self.fields.items():
            field.show_settings(settings)
            self._rows[name].setVisible(
                settings.applies(name) and (name != "loss" or self._has_choice_of_loss)
            )
