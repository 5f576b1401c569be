"""What held-out rows have shown about one set of weights."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..network import Network
from .expected import Expected
from .margins import Margin


class TrackRecord(NamedTuple):
    weights: int  # Their checksum, so that it never passes for that of others.
    threshold: float | None
    expected: Expected | None
    margins: tuple[Margin | None, ...]  # One for each standard; None for a class.


def checksum(voters: Iterable[tuple[Network, float]]) -> int:
    total = 0
    for network, share in voters:
        total = zlib.crc32(np.append(network.parameters, share).astype("<f8").tobytes(), total)
    return total
