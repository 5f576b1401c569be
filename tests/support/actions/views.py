"""The landscape, the hidden space, Ask, the memory and the map's lines."""

from tables import pictures

from .series import copy_and_close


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
    slider = user.lab.window.side.spaces.slider
    if slider.isVisible():
        user.lab.drag(slider, *(user.point_in(slider) for _ in range(user.random.randint(1, 3))))
    _choose(user, panel.across, panel.up, slider)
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


def use_the_profiler(user):
    panel = user.lab.window.side.show_page("ask")
    if panel.profiler.isVisible() and panel.profiler.fields:
        slider = user.random.choice(panel.profiler.in_view).slider
        user.lab.drag(slider, user.point_in(slider), user.point_in(slider))
        slider.tip_at(slider.track.center())
        _choose(user, panel.standard, slider)
        panel.grab()


def find_inputs(user):
    user.lab.menu("Train", "Find Inputs")
    panel = user.lab.window.side.page("ask")
    if (bar := panel.find_bar).isVisible() and panel.fields:
        menu = user.random.choice(panel.fields).limit_button.menu()
        menu.aboutToShow.emit()
        user.random.choice([each for each in menu.actions() if "…" not in each.text()]).trigger()
        _choose(user, bar.aim, bar.target)
        bar.value.setText(user.random.choice(["0.5", "7000", ""]))
        bar.button.click()
        _choose(user, bar.answer)
        if bar.findings:
            with user.lab.answering(copy_and_close):
                bar.table_button.click()
        panel.grab()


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
    use_the_profiler: 2,
    find_inputs: 1,
    unroll_and_use_the_memory: 2,
    switch_the_lines: 0.5,
}
