"""Enlarging and hiding panels, the lecture mode, and the size of text."""

import itertools

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget
from tables import prices

from backproplab.app.application import choose_theme
from backproplab.app.theme import DARK, colours, text_scale

ALL = {"settings", "network", "side", "table", "plot"}


def shown(lab):
    lab.settle()
    return {name for name, panel in lab.window.arrangement.panels.items() if panel.isVisible()}


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.mark.parametrize("name", ["network", "side", "table", "plot"])
def test_a_view_fills_the_window_and_is_put_back(lab, name):
    panel = lab.window.arrangement.panels[name]
    before = place(panel)
    lab.click(lab.window.layout_commands.buttons[name])
    assert shown(lab) == {name}
    assert panel.width() > 0.95 * lab.window.width() and panel.height() > 0.7 * lab.window.height()
    assert lab.window.caption.isVisible()
    lab.press("F9")
    assert (shown(lab), place(panel)) == (ALL, before)


def test_the_keyboard_enlarges_the_view_in_focus(lab):
    lab.press("Ctrl+5", "F9")
    assert shown(lab) == {"side"}
    lab.press("Esc")
    assert shown(lab) == ALL


def test_a_hidden_panel_is_remembered_and_comes_back_when_it_is_wanted(launch):
    first = launch()
    for title in ("Tabs", "Table"):
        first.menu("View", "Panels", title)
    first.window.close()
    second = launch()
    assert shown(second) == {"settings", "network", "plot"}
    second.press("F8", "Alt+3")
    assert shown(second) == ALL
    assert min(panel.width() for panel in second.window.arrangement.panels.values()) > 200


def test_escape_takes_back_what_was_typed_and_then_the_enlarging(lab):
    lab.window.arrangement.enlarge("settings")
    (field := lab.window.form.fields["rate"]).setFocus()
    before = field.text()
    lab.type("7")
    lab.press("Escape")
    assert (field.text(), shown(lab)) == (before, {"settings"})
    lab.press("Escape")
    assert shown(lab) == ALL


def test_a_lecture_has_the_screen_and_large_text_and_then_gives_them_back(lab):
    font, size = lab.window.network.view.font().pointSizeF(), lab.window.size()
    lab.press("F11")
    assert shown(lab) == {"network", "side", "plot"} and lab.window.isFullScreen()
    assert lab.window.network.view.font().pointSizeF() == 1.5 * font
    lab.press("F11")
    assert shown(lab) == ALL and not lab.window.isFullScreen()
    assert (lab.window.network.view.font().pointSizeF(), lab.window.size()) == (font, size)


@pytest.mark.parametrize(("size", "text"), [((1920, 1080), "200%"), ((1280, 720), "150%")])
def test_biases_keep_their_numbers_at_a_lectures_size_of_text(lab, size, text):
    lab.load("xor", hidden=(2,))
    lab.press("F11")
    lab.window.showNormal()
    lab.menu("View", "Text Size", text)
    lab.window.resize(*size)
    lab.settle()
    view = lab.window.network.view
    view.setFixedWidth(round(0.46 * size[0]))  # As with the settings open.
    lab.settle()
    assert all(layer.has_tags for layer in view.scene.layout[1:])


def test_text_and_formulas_double(lab):
    text = lab.window.side.show_page("arithmetic").text

    def heights():
        lab.settle()
        text.document().setTextWidth(5000)
        others = lab.window.controls.figures.cycle.value, lab.window.caption.text, lab.sheet
        return [text.document().size().height(), *(w.fontMetrics().height() for w in others)]

    before = heights()
    lab.menu("View", "Text Size", "200%")
    assert heights() == pytest.approx([2 * each for each in before], rel=0.16)
    doubled = heights()
    lab.menu("View", "Theme", "Dark")
    assert heights() == doubled
    lab.press("Ctrl+<")
    assert (text_scale(), shown(lab)) == (1.75, {"network", "side", "plot"})
    lab.menu("View", "Text Size", "100%")
    assert shown(lab) == ALL


@pytest.mark.parametrize(("size", "scale"), [((1024, 640), "100%"), ((1366, 740), "200%")])
def test_all_fits_a_small_screen(lab, size, scale):
    lab.load("iris")
    lab.menu("View", "Text Size", scale)
    lab.menu("View", "Reset Layout")
    lab.window.resize(*size)
    for number in range(1, 6):
        lab.press(f"Ctrl+{number}")
        lab.settle()
        assert lab.window.size().toTuple() == size
        assert lab.window.side.isTabVisible(lab.window.side.currentIndex())
    QApplication.processEvents()
    controls = lab.window.controls
    parts = [*controls.findChildren(QAbstractButton), controls.speed, controls.figures]
    parts = [each for each in parts if each.isVisible()]
    boxes = [place(each) for each in (*parts, *lab.window.arrangement.panels.values())]
    assert all(lab.window.rect().contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    assert controls.figures.width() >= controls.figures.sizeHint().width()


def test_the_headings_stay_above_their_layers_when_the_window_grows(lab):
    lab.window.resize(1900, 1000)
    lab.settle()
    panel = lab.window.network
    xs = [layer.x for layer in panel.view.scene.layout]
    assert [heading.x for heading in panel.headings.headings] == pytest.approx(xs, abs=1)


def test_the_curve_takes_a_new_theme_s_colour_at_once(lab):
    lab.steps(5)
    for theme in ("Dark", "Light"):
        lab.menu("View", "Theme", theme)
        lab.settle()
        assert lab.window.plot.plot.curves[0].opts["pen"].color() == colours().training


@pytest.mark.parametrize("page", ["map", "results", "arithmetic", "ask", "compare"])
def test_every_control_has_a_name_and_the_window_fits_a_projector(lab, page):
    lab.load(prices())
    lab.press("Ctrl+M")
    lab.window.side.show_page(page)
    lab.settle()
    for widget in lab.window.findChildren(QWidget):
        takes_tab = widget.focusPolicy().value & 1 and not widget.focusProxy()
        if widget.isVisible() and takes_tab:
            assert widget.accessibleName() or (
                isinstance(widget, QAbstractButton) and widget.text()
            ), widget
    assert lab.window.minimumSizeHint().width() <= 1280
    assert lab.window.minimumSizeHint().height() <= 680


def test_the_layout_and_theme_are_remembered_and_the_layout_reset(launch):
    first = launch()
    splitter = first.window.arrangement.views
    usual = splitter.sizes()
    splitter.moveSplitter(usual[0] - 80, 1)
    first.menu("View", "Theme", "Dark")
    first.window.close()
    try:
        second = launch()
        assert second.window.arrangement.views.sizes()[0] == pytest.approx(usual[0] - 80, abs=3)
        assert colours() is DARK
        assert second.window.network.view.grab().toImage().pixelColor(2, 40) == DARK.card
        second.menu("View", "Reset Layout")
        # The first launch also offered the lessons, which took a little height.
        upper, lower = second.window.arrangement.views.sizes()
        assert upper / lower == pytest.approx(usual[0] / usual[1], abs=0.03)
    finally:
        choose_theme("system")
