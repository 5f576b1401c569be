"""Building the network by hand, and moving about in it."""

from contextlib import suppress

from backproplab.app.widgets import FloatingEditor
from backproplab.engine import InputError, Place

KEYS = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Right",
    "+",
    "-",
    "L",
    "Shift+Del",
    "Del",
    "F",
    "Shift+F",
    "Space",
]


def _point_on_a_part(user):
    """Mostly a neuron or an edge, which few points picked blindly would hit."""
    view = user.lab.window.network.view
    points = [user.point_in(view) for _ in range(12)]
    return next((at for at in points if view.scene and view.scene.part_at(at)), points[0])


def type_a_weight(user):
    place = Place(1, 0, user.random.choice([0, None]))
    with suppress(InputError):
        user.lab.window.network.view.edits.set_weight(place, user.random.choice([0, 2, -1e80]))


def type_weights_with_tab(user):
    view = user.lab.window.network.view
    if view.isVisible():
        view.edit(Place(1, 0, user.random.choice([0, None])))
        if isinstance(view.window().focusWidget(), FloatingEditor):
            for _ in range(user.random.randint(1, 4)):
                user.lab.press("3", user.random.choice(["Tab", "Tab", "Shift+Tab"]))
            user.lab.press("Escape")


def click_or_right_click(user):
    click = user.random.choice([user.lab.click, user.lab.right_click])
    click(user.lab.window.network.view, _point_on_a_part(user))


def drag(user):
    view = user.lab.window.network.view
    user.lab.drag(view, _point_on_a_part(user), user.point_in(view), user.point_in(view))


def hover_and_wheel(user):
    panel = user.lab.window.network
    user.lab.move(panel.headings, user.point_in(panel.headings))
    user.lab.move(panel.view, _point_on_a_part(user))
    user.lab.wheel(panel.view, user.point_in(panel.view), user.random.randint(-3, 3))


def press_keys(user):
    user.lab.press("Alt+2", *user.random.choices(KEYS, k=3))


def press_a_heading_s_button(user):
    if shown := [
        each for each in user.lab.window.network.headings.buttons.values() if each.isVisible()
    ]:
        user.lab.click(user.random.choice(shown))


def choose_in_a_layer_s_menu(user):
    menu = user.lab.window.network.commands.layer_menu(user.random.randint(1, 3))
    if menu.actions():
        user.random.choice(menu.actions()).trigger()


def switch_the_drawing(user):
    entries = user.lab.window.network.entries
    user.random.choice([each for each in entries if each and each.isEnabled()]).trigger()


ACTIONS = {
    type_a_weight: 3,
    type_weights_with_tab: 1,
    click_or_right_click: 5,
    drag: 3,
    hover_and_wheel: 2,
    press_keys: 4,
    press_a_heading_s_button: 4,
    choose_in_a_layer_s_menu: 3,
    switch_the_drawing: 1,
}
