"""Choosing what the plot shows, and pointing at it."""


def choose_what_to_plot(user):
    user.random.choice([*filter(None, user.lab.window.plot.entries)]).trigger()


def point_at_the_plot(user):
    plot = user.lab.window.plot.plot
    user.lab.move(plot.viewport(), user.point_in(plot))


ACTIONS = {choose_what_to_plot: 3, point_at_the_plot: 2}
