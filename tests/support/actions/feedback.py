"""Turning feedback on and off, and changing how far blame goes back."""

from contextlib import suppress

from backproplab.engine import InputError


def choose_feedback(user):
    kind = user.random.choice(["none", "elman", "gru"])
    with suppress(InputError):  # Under Levenberg–Marquardt.
        user.lab.document.edit_settings("Change", feedback=kind)


def truncate(user):
    user.lab.document.edit_settings("Change", truncation=user.random.choice([1, 3, 100]))


ACTIONS = {choose_feedback: 3, truncate: 1}
