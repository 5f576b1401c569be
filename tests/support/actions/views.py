"""The landscape, the hidden space, the pad, the memory and the map's lines."""

from tables import pictures


def _choose(user, *choosers):
    if shown := [each for each in choosers if each.isVisible()]:
        user.random.choice(shown).setFocus()
        user.lab.press(user.random.choice(["Up", "Down", "End"]))


def use_the_landscape(user):
    panel = user.lab.window.side.show_page("landscape")
    view = panel.view
    if user.random.random() < 0.5:
        user.lab.wait(lambda: view.survey or not view.surveyor.is_busy)
        view.grab()
    user.lab.drag(view, user.point_in(view), user.point_in(view), user.point_in(view))
    user.lab.wheel(view, user.point_in(view), user.random.randint(-2, 2))
    _choose(user, panel.across, panel.up, view)


def use_the_hidden_space(user):
    panel = user.lab.window.side.show_page("hidden")
    panel.slider.setValue(user.random.randint(0, panel.slider.maximum()))
    _choose(user, panel.layer, panel.across, panel.up)
    panel.view.grab()
    user.lab.click(panel.view, user.point_in(panel.view))


def open_pictures(user):
    user.lab.load(pictures(), speed=60)


def draw_on_the_pad(user):
    pad = user.lab.window.side.show_page("ask").pad
    if pad.isVisible():
        user.lab.drag(pad, *(user.point_in(pad) for _ in range(user.random.randint(1, 4))))
        if user.random.random() < 0.3:
            user.lab.right_click(pad)


def unroll_and_use_the_memory(user):
    window = user.lab.window
    user.lab.press("Ctrl+U")
    for view in (window.network.unrolled, window.side.show_page("memory")):
        if view.isVisible():
            view.grab()
            user.lab.click(view, user.point_in(view))
            view.setFocus()
            user.lab.press(user.random.choice(["Left", "Right"]))


def switch_the_lines(user):
    user.lab.menu("View", "Neuron Lines")


ACTIONS = {
    use_the_landscape: 3,
    use_the_hidden_space: 3,
    open_pictures: 0.4,
    draw_on_the_pad: 2,
    unroll_and_use_the_memory: 2,
    switch_the_lines: 0.5,
}
