"""Scrolling and resizing the table's columns, and choosing in the settings form."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox


def scroll_the_columns(user):
    bar = user.random.choice(user.lab.sheet.columns.bars)
    bar.setValue(user.random.randint(0, bar.maximum()))


def drag_a_column_s_border(user):
    view = user.lab.sheet
    if slots := list(view.columns.slots.values()):
        border = QPoint(sum(user.random.choice(slots)) - 1, view.header.height() - 5)
        end = border + QPoint(user.random.randint(-200, 400), 0)
        user.lab.drag(view.header.viewport(), border, end)


def drag_across_cells(user):
    cells = user.lab.sheet.viewport()
    user.lab.drag(cells, *(user.point_in(cells) for _ in range(3)))


def choose_in_the_form(user):
    form = user.lab.window.form
    if shown := [each for each in form.findChildren(QComboBox) if each.isVisible()]:
        user.random.choice(shown).setFocus()
        user.lab.press(user.random.choice(["Up", "Down"]))


def choose_the_decimal_mark(user):
    mark = user.random.choice(["Follow the System", "Point (1.5)", "Comma (1,5)"])
    user.lab.menu("File", "Export", "Decimal Mark in Copies and CSV", mark)


ACTIONS = {
    choose_the_decimal_mark: 0.5,
    scroll_the_columns: 2,
    drag_a_column_s_border: 1,
    drag_across_cells: 1,
    choose_in_the_form: 1,
}
