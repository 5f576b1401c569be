"""Enlarging and hiding panels, lecturing, and scaling the text."""

PANELS = ["Settings", "Network", "Tabs", "Table", "Plot"]


def enlarge(user):
    user.lab.click(user.random.choice(list(user.lab.window.layout_commands.buttons.values())))


def hide_a_panel(user):
    user.lab.menu("View", "Panels", user.random.choice(PANELS))


def switch_the_settings(user):
    if (entry := user.lab.window.layout_commands.settings_action).isVisible():
        entry.trigger()


def lecture_or_scale_the_text(user):
    user.lab.press(user.random.choice(["F11", "Ctrl+>", "Ctrl+<"]))


def put_all_back(user):
    user.lab.menu("View", "Reset Layout")


ACTIONS = {
    switch_the_settings: 0.7,
    enlarge: 0.7,
    hide_a_panel: 0.7,
    lecture_or_scale_the_text: 0.4,
    put_all_back: 3,
}
