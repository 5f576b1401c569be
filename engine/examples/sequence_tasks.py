"""Tasks that need a memory. Each gives its table's columns, the first of which groups the rows."""

from collections.abc import Callable

import numpy as np

Columns = list[np.ndarray]


def running_parity(random: np.random.Generator, length: int) -> Columns:
    bits = random.integers(2, size=length)
    return [bits, np.cumsum(bits) % 2]


def addition(random: np.random.Generator, length: int) -> Columns:
    """The lowest bit comes first, so that a carry goes down the rows."""
    a, b = random.integers(2, size=(2, length))
    total = sum(int(pair) << place for place, pair in enumerate(a + b))
    return [a, b, np.array([total >> place & 1 for place in range(length)])]


def recall(random: np.random.Generator, length: int) -> Columns:
    """A bit is marked in the first row, and wanted `length` rows later. The others distract."""
    bits, is_marked = random.integers(2, size=length + 1), np.arange(length + 1) == 0
    return [bits, is_marked, np.append(np.full(length, np.nan), bits[0])]


TASKS: dict[str, Callable[[np.random.Generator, int], Columns]] = {
    "running-parity": running_parity,
    "addition": addition,
    "recall": recall,
}


def draw_sequences(task: str, count: int, lengths: list[int], seed: int = 7) -> Columns:
    """`lengths` are the least and the most."""
    random = np.random.default_rng(seed)
    own = random.integers(lengths[0], lengths[1], count, endpoint=True)
    drawn = [TASKS[task](random, length) for length in own.tolist()]
    numbers = np.repeat(np.arange(1, count + 1), [len(columns[0]) for columns in drawn])
    return [
        cells.astype(float) for cells in (numbers, *map(np.concatenate, zip(*drawn, strict=True)))
    ]


def draw_wave(steps: int, period: float) -> Columns:
    """Each height comes twice in a period, so only a memory can tell which way it is going."""
    times = np.arange(1.0, steps + 1)
    return [times, np.sin(2 * np.pi * times / period).round(4)]
