"""Turning feedback on and off, and changing how far blame goes back."""


def choose_feedback(user):
    if user.lab.document.settings.applies("feedback"):
        user.lab.set_setting("feedback", user.random.choice(["none", "elman", "gru"]))


def truncate(user):
    if user.lab.document.settings.has_feedback:
        user.lab.set_setting("truncation", user.random.choice([1, 3, 100]))


ACTIONS = {choose_feedback: 2, truncate: 1}
