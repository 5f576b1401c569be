"""Training a committee, and looking into its members."""


def train_a_committee(user):
    user.lab.window.controls.committee_action.trigger()


def choose_a_member(user):
    if (bar := user.lab.window.network.members).isVisible():
        user.lab.click(bar, user.point_in(bar))
        user.lab.press(user.random.choice(["Right", "Alt+Left"]))


ACTIONS = {train_a_committee: 2, choose_a_member: 3}
