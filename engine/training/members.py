"""Who sits on a committee: one network of each kind for each fold."""

from typing import NamedTuple

from ..language import tr, tr_as
from ..settings import Settings
from ..settings.settings import MOST_PENALTY

NOT_BY_HAND = tr(
    "A committee's networks cannot be changed by hand. Choose the Auto recipe for that."
)


class Kind(NamedTuple):
    """What the settings' penalties are multiplied by. No one balance suits every table."""

    label: str
    help: str
    input_penalty: float
    l1: float = 0
    l2: float = 0
    ease_in: float = 0  # Inputs that only matter together are dropped unless the penalties wait.


KINDS = (
    Kind(
        tr_as("kind of member", "few inputs"),
        tr("It drops most inputs, and fits the rest closely."),
        input_penalty=11,
        l2=0.02,
        ease_in=1,
    ),
    Kind(
        tr_as("kind of member", "few weights"),
        tr("It keeps few weights, so each neuron heeds few inputs."),
        input_penalty=1,
        l1=1,
    ),
    Kind(
        tr_as("kind of member", "smooth"),
        tr("It uses most inputs, with small weights."),
        input_penalty=0.75,
        l2=1,
        ease_in=1,
    ),
    Kind(
        tr_as("kind of member", "very smooth"),
        tr("Its weights are so small that it follows little noise."),
        input_penalty=2,
        l2=7,
    ),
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
