"""The table's columns: what stays in view, what is selected across them, and what fits."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from tables import table_of

from backproplab.app.sheet.placement import panes_for
from backproplab.app.theme import scaled_font
from backproplab.engine.table import derive


def load_wide(lab, standards=1):
    numbers = np.random.default_rng(0).uniform(size=(300, 30 + standards)).round(2)
    table = table_of(numbers[:, :30], numbers[:, 30:])
    names = [f"in{n}" for n in range(30)] + [f"out{n}" for n in range(standards)]
    renamed = (replace(c, name=name) for c, name in zip(table.columns, names, strict=True))
    lab.load(table.with_columns(*renamed))


def in_view(lab):
    headings = [lab.sheet.sheet.headings[section] for section in lab.sheet.columns.slots]
    return [(heading.column.name, heading.part) for heading in headings]


def triple(name):
    return {(name, part) for part in ("cell", "output", "error")}


def centre(lab, line, name):
    return lab.sheet.visualRect(lab.sheet.model().index(line, lab.section(name))).center()


def test_the_standard_and_its_results_stay_while_the_wheel_scrolls_the_inputs(lab):
    load_wide(lab)
    assert in_view(lab)[0] == ("in0", "cell")
    point, plain = QPointF(20, 20), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    for _ in range(30):
        turn = QPoint(), QPoint(-120, 0), *plain, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(lab.sheet.viewport(), QWheelEvent(point, point, *turn))
        assert set(in_view(lab)[-3:]) == triple("out0")
    assert in_view(lab)[-4] == ("in29", "cell")


def test_many_standards_scroll_in_step_and_leave_room_for_inputs(lab):
    load_wide(lab, standards=10)
    lab.click_cell(0, "out9", "error")
    assert triple("out9") | {("in0", "cell"), ("in1", "cell")} <= set(in_view(lab))
    assert not triple("out0") & set(in_view(lab))


def test_a_selection_reaches_across_columns_that_are_out_of_view(lab):
    load_wide(lab)
    lab.click_cell(1, "out0")
    lab.press(*["Shift+Left"] * 29, "Shift+Down")
    assert lab.sheet.selected_sections() == list(range(1, 31))
    lab.click_cell(0, "in0")
    lab.click_cell(2, "in28", extends=True)
    assert ("in0", "cell") not in in_view(lab)
    assert lab.sheet.selected_sections() == list(range(29))
    lab.drag(lab.sheet.viewport(), centre(lab, 3, "out0"), centre(lab, 2, "in27"))
    assert lab.sheet.selected_lines().tolist() == [2, 3]
    lab.press("Ctrl+C")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert copied[1] == [lab.shown(name)[3] for name in ("in27", "in28", "in29", "out0")]


def test_typing_brings_the_cell_back_into_view(lab):
    load_wide(lab)
    lab.click_cell(1, "in0")
    lab.sheet.columns.bars[0].setValue(15)
    lab.type("7")
    assert lab.sheet.findChild(QLineEdit).geometry().contains(centre(lab, 1, "in0"))
    lab.type("\n")
    lab.edit_cell(2, "out0", "8")
    assert (lab.shown("in0")[1], lab.shown("out0")[2]) == ("7", "8")


def test_tab_passes_over_a_derived_column_whose_tip_says_why(lab):
    table = table_of(np.eye(2), np.arange(2.0))
    table, square = derive(table, "square", [table.columns[0]])
    lab.load(table)
    first, second, standard = (c.name for c in table.columns if c.id != square.id)
    lab.click_cell(2, first)
    lab.type("3\t4\t5\n")
    typed = [lab.shown(name)[2] for name in (first, second, standard, square.name)]
    assert typed == ["3", "4", "5", "9"]
    where = lab.section(square.name), Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole
    assert "is derived" in lab.sheet.model().headerData(*where)


def test_picking_a_row_scrolls_no_column(lab):
    load_wide(lab)
    lab.click_cell(0, "in29")
    before = in_view(lab)
    lab.click(lab.sheet.verticalHeader().viewport(), QPoint(9, centre(lab, 2, "in29").y()))
    assert (lab.sheet.selected_lines().tolist(), in_view(lab)) == ([2], before)
    assert len(lab.sheet.selected_sections()) == 33


def test_a_long_number_widens_its_column(lab):
    load_wide(lab)
    lab.click_cell(200, "in1")
    lab.type("-123456789012.25")
    needed = lab.sheet.fontMetrics().horizontalAdvance("−123456789012.25")
    assert QApplication.focusWidget().width() > needed
    lab.type("\n")
    lab.wait(lambda: lab.sheet.columns.slots[1].width > needed)


def test_a_border_is_dragged_and_a_double_click_puts_it_back(lab):
    load_wide(lab)
    header, before = lab.sheet.header.viewport(), lab.sheet.columns.slots[0].width
    lab.drag(header, QPoint(before, 25), QPoint(before + 60, 25))
    assert lab.sheet.columns.slots[0].width == before + 60
    QTest.mouseDClick(header, Qt.MouseButton.LeftButton, pos=QPoint(before + 60, 25))
    assert lab.sheet.columns.slots[0].width == before


def test_names_wrap_and_then_lose_what_they_share(lab):
    table = table_of(np.eye(3), np.arange(3.0))
    stem = "front_ultrasonic_sensor_reading_in_metres_"
    names = [stem + "left", stem + "right", "total sulfur dioxide", "y"]
    lab.load(
        table.with_columns(*(replace(c, name=n) for c, n in zip(table.columns, names, strict=True)))
    )
    assert lab.sheet.columns.names[:3] == ["…left", "…right", "total sulfur dioxide"]
    assert lab.sheet.columns.name_lines == 2


def test_rows_columns_and_headers_follow_the_font(lab):
    load_wide(lab)
    view = lab.sheet

    def sizes():
        return np.array([view.rowHeight(0), view.header.height(), view.columns.slots[0].width])

    before = sizes()
    for widget in (view, view.header, view.verticalHeader()):
        widget.setFont(scaled_font(QApplication.font(), 2))
    view.go_to(0, 0)
    lab.settle()
    assert (sizes() > 1.4 * before).all()


@pytest.mark.parametrize("seed", range(40))
def test_every_column_can_be_brought_into_view_whole(seed):
    random = np.random.default_rng(seed)
    inputs, standards, room = (int(random.integers(*r)) for r in ((0, 20), (1, 5), (120, 900)))
    widths = random.integers(40, 100, inputs + 3 * standards).tolist()
    pinned = [range(start, start + standards) for start in range(inputs, len(widths), standards)]
    panes, seen = panes_for(widths, pinned, room, 100, 50), set()
    assert sum(pane.width for pane in panes) <= room
    for pane in panes:
        for start in range(pane.last_start + 1):
            slots = pane.slots(start, widths, ())
            assert all(slot.width >= widths[section] for section, slot in slots.items())
            assert sum(slots[max(slots)]) == pane.left + pane.width
            seen |= set(slots)
    assert seen == set(range(len(widths)))
