"""What can be done to a column, from its header's menu or from the Edit menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from ...engine import InputError, Table
from ...engine.language import tr, tr_as
from ...engine.messages import sentences
from ...engine.table import (
    Column,
    Kind,
    Role,
    as_input,
    as_standards,
    order_of,
    side_effects,
    why_no_source,
    with_group,
    with_sequence,
    with_time,
    without_time,
)
from ..widgets import FloatingEditor, Refusal, action, fill_menu
from .derive_menu import DeriveMenu
from .headings import Heading
from .view import SheetView

_ROLE_ENTRIES: dict[Any, str] = {
    "input": tr("&Input"),
    "standard": tr("&Standard (Target)"),
    "ignored": tr("I&gnored"),
    "time": tr("Time (to &Forecast)"),
    "sequence": tr("Se&quence"),
    "group": tr("Gro&up (Kept Together)"),
}
# Only one column has each of these.
_LONE_ROLES = {"time": with_time, "sequence": with_sequence, "group": with_group}
_KIND_ENTRIES: dict[Any, str] = {
    "number": tr_as("kind of column", "&Number"),
    "category": tr_as("kind of column", "&Category"),
    "text": tr_as("kind of column", "&Text"),
    "date": tr_as("kind of column", "Date"),
}
ORDER_NAMES: dict[Any, str] = {
    "dmy": tr("Day First"),
    "mdy": tr("Month First"),
    "ymd": tr("Year First"),
}
_AHEAD_ENTRIES: dict[Any, str] = {True: tr("&Known Ahead"), False: tr("Onl&y from the Past")}


class ColumnCommands(QObject):
    """`sort` takes a heading and a direction, or None for the training order."""

    def __init__(
        self, view: SheetView, sort: Callable[[Heading, bool | None], object] | None = None
    ) -> None:
        super().__init__(view)
        self._view, self._sheet, self._sort = view, view.sheet, sort
        self.menu = QMenu(tr("Colum&n"), view)
        self.derive_menu = DeriveMenu(view, self._follow)
        self.menu.aboutToShow.connect(self._fill)
        self._section: int | None = None  # The header that was clicked; else the current cell's.
        view.header.menu_wanted.connect(self._pop_up)
        view.own_actions.add(tr("Column Menu"), self._pop_up_at_current, "column_menu")
        view.header.rename_wanted.connect(self.rename)

    def rename(self, section: int) -> None:
        column, header = self._sheet.headings[section].column, self._view.header

        def accept(name: str) -> None:
            table = self._sheet.table
            renamed = replace(table.column(column.id), name=" ".join(name.split()))
            self._sheet.edit(tr("Rename Column"), table.with_columns(renamed))

        editor = FloatingEditor(self._view, tr("Column name"), column.name, accept)
        editor.setGeometry(header.editor_box(section))
        self._sheet.modelAboutToBeReset.connect(editor.finish)

    def add(self, role: Role, after: Column | None = None) -> None:
        table = self._sheet.table
        at = len(table.columns) if after is None else table.position(after) + 1
        try:
            grown = table.insert_column(
                at, table.unused_name("y" if role == "standard" else "x"), role
            )
        except InputError as error:
            Refusal(self._view.header, str(error))
            return
        self._sheet.edit(tr("Add Column"), grown)
        self._follow(grown.columns[at])

    def _pop_up(self, section: int, point: QPoint) -> None:
        self._section = section
        self.menu.popup(point)

    def _pop_up_at_current(self) -> None:
        self._view.header.ask_for_menu(max(self._view.currentIndex().column(), 0))

    def _fill(self) -> None:
        section = self._view.currentIndex().column() if self._section is None else self._section
        self._section = None
        self.menu.clear()
        if 0 <= section < len(self._sheet.headings):
            heading = self._sheet.headings[section]
            if heading.part == "cell":
                self._add_choices(heading.column, section)
            if self._sort:
                self._add_sorts(heading, self._sort)
        if not self._sheet.is_preview:
            last = next(reversed(self._sheet.table.in_role("input")), None)
            add_input = action(self.menu, tr("Add In&put"), partial(self.add, "input", last))
            add_standard = action(self.menu, tr("Add Standa&rd"), partial(self.add, "standard"))
            fill_menu(self.menu, [None, add_input, add_standard])

    def _add_choices(self, column: Column, section: int) -> None:
        menu, columns = self.menu, self._chosen_columns(section)
        choices: list[tuple[dict[Any, str], object, Callable[[list[Column], Any], None]]] = [
            (_ROLE_ENTRIES, column.role, self._set_role),
            (_KIND_ENTRIES, column.kind, self._set_kind),
        ]
        if self._sheet.table.is_series and column in self._sheet.table.given:
            choices.insert(1, (_AHEAD_ENTRIES, column.known_ahead, self._set_ahead))
        if _needs_an_order(column):
            choices.append((ORDER_NAMES, order_of(column.notation.dates), self._set_order))
        for names, present, choose in choices:
            group = QActionGroup(menu.addSeparator())
            for value, text in names.items():
                menu.addAction(
                    action(group, text, partial(choose, columns, value), checked=value == present)
                )
        fill_menu(menu, [None, action(menu, tr("Rena&me"), partial(self.rename, section))])
        if self._sheet.is_preview:
            return
        self.derive_menu.offer(columns, section)
        menu.addMenu(self.derive_menu)
        fellows = self._sheet.table.in_role(column.role)
        for text, offset in ((tr("Move &Left"), -1), (tr("Move Rig&ht"), 1)):
            place = fellows.index(column) + offset
            move = action(menu, text, partial(self._move, column, fellows[place % len(fellows)]))
            move.setEnabled(0 <= place < len(fellows))
            menu.addAction(move)
        text = tr("&Delete Columns") if len(columns) > 1 else tr("&Delete Column")
        menu.addAction(action(menu, text, partial(self._delete, columns)))

    def _add_sorts(self, heading: Heading, sort: Callable[[Heading, bool | None], object]) -> None:
        unsort = action(self.menu, tr("Training &Order"), partial(sort, heading, None))
        unsort.setEnabled(self._sheet.sorting is not None)
        upward = action(self.menu, tr("Sort &Ascending"), partial(sort, heading, False))
        downward = action(self.menu, tr("Sort D&escending"), partial(sort, heading, True))
        fill_menu(self.menu, [None, upward, downward, unsort])

    def _chosen_columns(self, section: int) -> list[Column]:
        """All the selected columns, if whole columns are selected and this is one of them."""
        sections, headings = self._view.selected_sections(), self._sheet.headings
        if section not in sections or len(self._view.selected_lines()) < max(
            2, len(self._sheet.table)
        ):
            sections = [section]
        return [headings[each].column for each in sections if headings[each].part == "cell"]

    def _set_role(self, columns: list[Column], role: Role) -> None:
        changed = [column for column in columns if column.role != role]
        table = self._sheet.table
        if any(column.role == "time" for column in changed):
            table = without_time(table)  # A day and its time of day go together.
        if role == "standard":
            changed = as_standards(changed, table.is_series)
        elif role in _LONE_ROLES:
            if changed:
                self._edit(tr("Change Role"), _LONE_ROLES[role](table, table.column(changed[0].id)))
                self._follow(changed[0])
            return
        else:
            changed = [(as_input(c) if c.role == "standard" else c).as_role(role) for c in changed]
        table = table.with_columns(*changed)
        barred = [c for c in changed if role == "input" and table.column(c.id).role != role]
        if len(barred) < len(changed):
            self._edit(tr("Change Role"), table)
            self._follow(changed[0])
        if barred:
            self._warn(why_no_source(table, table.column(barred[0].id)) or "")

    def _set_kind(self, columns: list[Column], kind: Kind) -> None:
        if changed := [column.as_kind(kind) for column in columns if column.kind != kind]:
            self._edit(tr("Change Kind"), self._sheet.table.with_columns(*changed))

    def _set_ahead(self, columns: list[Column], is_ahead: bool) -> None:
        inputs = (c for c in columns if c in self._sheet.table.given and c.known_ahead != is_ahead)
        if changed := [replace(column, known_ahead=is_ahead) for column in inputs]:
            self._edit(tr("Change What Is Known"), self._sheet.table.with_columns(*changed))

    def _set_order(self, columns: list[Column], order: str) -> None:
        """The cells stay as they are written, and are read afresh."""
        unlike = (c for c in columns if _needs_an_order(c) and order_of(c.notation.dates) != order)
        if changed := [column.as_dates(order) for column in unlike]:
            self._edit(tr("Change Order of Dates"), self._sheet.table.with_columns(*changed))

    def _move(self, column: Column, past: Column) -> None:
        table = self._sheet.table
        self._sheet.edit(tr("Move Column"), table.move_column(column, table.position(past)))
        self._follow(column)

    def _delete(self, columns: list[Column]) -> None:
        self._edit(tr("Delete Column"), self._sheet.table.delete_columns(columns))

    def _edit(self, text: str, table: Table) -> None:
        effects = side_effects(self._sheet.table, table)
        self._sheet.edit(text, table)
        if effects:
            self._warn(sentences(*effects))

    def _warn(self, text: str) -> None:
        """Beside the header, since the notice bar is about to say that the run starts afresh."""
        Refusal(self._view.header, text)

    def _follow(self, column: Column) -> None:
        keys = [heading.key for heading in self._sheet.headings]
        if (column.id, "cell") in keys:  # An edit of old samples may name one that has gone.
            self._view.go_to(self._view.currentIndex().row(), keys.index((column.id, "cell")))


def _needs_an_order(column: Column) -> bool:
    is_open = len(column.stray_rows) > 0 or not len(column.known_numbers)
    return column.kind == "date" and (is_open or order_of(column.notation.dates) is not None)
