"""Series, their settings and their tab."""

from contextlib import suppress

from series_tables import dated, priced, sales

from backproplab.engine import InputError
from backproplab.engine.table import with_choices

_SETTINGS = {
    "lags": [0, 1, 5, 40],
    "season": [0, 1, 4, 12],
    "trend": ["none", "level", "slope"],
    "log_series": [True, False],
    "horizon": [1, 7, 200],
}


def open_a_series(user):
    known = with_choices(priced(60, blank=4), known_ahead=["price"])
    user.lab.load(user.random.choice([dated(sales(50)), priced(40), known]), speed=60)


def change_a_series_setting(user):
    name = user.random.choice(list(_SETTINGS))
    with suppress(InputError):
        user.lab.document.edit_settings("Change", **{name: user.random.choice(_SETTINGS[name])})


def use_the_series_tab(user):
    panel = user.lab.window.side.show_page("series")
    if panel.isVisible():
        user.lab.click(panel.chart, user.point_in(panel.chart))
        user.random.choice([panel.horizon, panel.interval, panel.span, panel.chart]).setFocus()
        user.lab.press(user.random.choice(["Up", "Down", "Left", "Right"]))
        panel.chart.grab()


def copy_the_forecast(user):
    lab = user.lab
    lab.pause()
    panel = lab.window.side.show_page("series")
    if panel.isVisible() and panel.table_action.isEnabled():
        with lab.answering(copy_and_close):
            panel.table_action.trigger()


def copy_and_close(dialog):
    """Or close the message that there is nothing to copy."""
    if hasattr(dialog, "copy_button"):
        dialog.grab()
        dialog.copy_button.click()
    dialog.reject()


ACTIONS = {
    copy_the_forecast: 0.5,
    open_a_series: 0.6,
    change_a_series_setting: 1,
    use_the_series_tab: 3,
}
