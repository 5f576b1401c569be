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


KINDS = (
    Kind("few inputs", 11, 0, 0.02),
    Kind("few weights", 1, 1, 0),
    Kind("smooth", 0.75, 0, 1),
    Kind("very smooth", 2, 0, 7),
)


class Seat(NamedTuple):
    number: int  # From 0, through all the folds of one kind and then the next.
    kind: Kind
    fold: int  # Whose rows this network never learns.

    def settings(self, committee: Settings) -> Settings:
        """Those with which it would learn the same alone."""
        penalties = {
            name: min(getattr(committee, name) * times, MOST_PENALTY)
            for name, times in self.kind._asdict().items()
            if name != "label"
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
