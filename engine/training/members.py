"""Who sits on a committee: one network of each kind for each fold."""

from typing import NamedTuple

from ..settings import Settings
from ..settings.settings import MOST_PENALTY

NOT_BY_HAND = "A committee's networks cannot be changed by hand. Choose the Auto recipe for that."


class Kind(NamedTuple):
    """What the settings' penalties are multiplied by. No one balance suits every table."""

    label: str
    input_penalty: float
    l1: float
    l2: float
    ease_in: float  # Inputs that only matter together are dropped unless the penalties wait.
    help: str


KINDS = (
    Kind("few inputs", 11, 0, 0.02, 1, "It drops most inputs, and fits the rest closely."),
    Kind("few weights", 1, 1, 0, 0, "It keeps few weights, so each neuron heeds few inputs."),
    Kind("smooth", 0.75, 0, 1, 1, "It uses most inputs, with small weights."),
    Kind("very smooth", 2, 0, 7, 0, "Its weights are so small that it follows little noise."),
)


class Seat(NamedTuple):
    number: int  # From 0, through all the folds of one kind and then the next.
    kind: Kind
    fold: int  # Whose rows this network never learns.

    def settings(self, committee: Settings) -> Settings:
        """Those with which it would learn the same alone."""
        penalties = {
            name: min(getattr(committee, name) * getattr(self.kind, name), MOST_PENALTY)
            for name in ("input_penalty", "l1", "l2", "ease_in")
        }
        return committee.but(
            **penalties,
            folds=1,
            seed=(committee.seed + self.number) % 2**32,
            validation=1 / committee.folds,
            precision=0.0,
            stall_limit=0,
            patience=0,
            threads=1,
        )


def seats(settings: Settings) -> list[Seat]:
    """None for one network."""
    count = len(KINDS) * settings.folds * settings.is_committee
    return [Seat(n, KINDS[n // settings.folds], n % settings.folds) for n in range(count)]
