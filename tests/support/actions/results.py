"""The plots of Results, the threshold and the classes' weights."""

from tables import faults


def _trigger_any(user, menu, but=("Save",)):
    menu.aboutToShow.emit()
    entries = [e for e in menu.actions() if e.isEnabled() and not e.text().startswith(but)]
    if entries:
        user.random.choice(entries).trigger()


def use_a_plot_of_results(user):
    panel = user.lab.window.side.show_page("results")
    if not (titles := panel.picture_titles()):
        return
    (plot,) = panel.picture_of(user.random.choice(list(titles)))
    plot.grab()
    user.lab.drag(plot, *(user.point_in(plot) for _ in range(user.random.randint(1, 3))))
    user.lab.move(plot, user.point_in(plot))
    plot.grab()
    plot.setFocus()
    user.lab.press(user.random.choice(["Left", "PgUp", "Home", "Return"]))


def use_a_plot_s_menus(user):
    panel = user.lab.window.side.show_page("results")
    if panel.picture_titles():
        tile = panel.area.board.tiles[user.random.choice(panel.area.board.on_show)]
        if tile.control and tile.control.isVisible():
            tile.control.setFocus()
            user.lab.press("Down")
        _trigger_any(user, user.random.choice([tile.title, tile.more]).menu())


def open_a_rare_class(user):
    user.lab.load(faults(150), speed=60)


ACTIONS = {use_a_plot_of_results: 4, use_a_plot_s_menus: 3, open_a_rare_class: 0.5}
