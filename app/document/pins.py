"""Runs that are kept to compare with."""

from collections.abc import Sequence

from ...engine import Settings
from ...engine.project import Pin
from ...engine.settings import DECLARATIONS

MOST_PINS = 8


def pin_labels(pins: Sequence[Pin], present: Settings) -> list[str]:
    """Each names its own values of the settings in which the pins and the present run differ."""
    every = [present, *(pin.settings for pin in pins)]
    differing = [name for name in DECLARATIONS if len({getattr(each, name) for each in every}) > 1]
    if "recipe" in differing:  # It stands for most of the rest.
        differing = [name for name in differing if name in ("recipe", "hidden", "rate", "seed")]
    labels = []
    for number, pin in enumerate(pins, 1):
        settings = pin.settings
        text = settings.describe(name for name in differing if settings.applies(name))
        labels.append(
            f"Run {number}" if not text else f"{text} (run {number})" if text in labels else text
        )
    return labels
