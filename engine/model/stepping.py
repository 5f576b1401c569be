"""Forecasting: each step's answer becomes the next step's newest value."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import SeriesEncoder, SeriesHistory
from ..kernels import memories, outputs, step
from ..network import Network
from ..series import SeriesState
from ..series.track import Track

_MOST_ORIGINS = 96


class ForecastStep(NamedTuple):
    state: SeriesState  # Before it.
    inputs: Floats
    outputs: Floats
    surprise: Floats  # The network's correction.

    @property
    def values(self) -> Floats:
        """Logarithms, if the series is logged."""
        return self.state.expected + self.state.swing + self.surprise


def stepped(
    encoder: SeriesEncoder, network: Network | None, state: SeriesState, others: Floats
) -> Iterator[ForecastStep]:
    """`others` is (steps, moments, numbers). With no network, the smoothing goes on alone."""
    for known in others:
        now = np.where(encoder.is_ahead, known, state.earlier[:, 0])
        inputs = encoder.network_inputs(state, now)
        memory, given = state.memory, np.zeros_like(state.level)
        if network and memory.size:
            given, memory = step(network, inputs, memory)
        elif network:
            given = outputs(network, inputs)
        yield ForecastStep(state, inputs, given, surprise := encoder.surprises(given))
        state = state.after(surprise, now, memory)


def memories_along(
    encoder: SeriesEncoder, network: Network, history: SeriesHistory, track: Track
) -> Floats:
    """Before each of the timeline's rows, and after the last."""
    timeline = history.timeline
    state = track.states(timeline.positions[timeline.rows])
    left = memories(network, encoder.network_inputs(state, track.others_at(state.position)))
    return np.vstack([np.zeros_like(left[:1]), left])


def states_before(
    encoder: SeriesEncoder,
    network: Network | None,
    history: SeriesHistory,
    track: Track,
    steps: Integers,
) -> SeriesState:
    """With the memory that the network has then."""
    state, timeline = track.states(steps), history.timeline
    if network is None or not network.shape.has_feedback:
        return state
    places = np.searchsorted(timeline.positions[timeline.rows], steps)
    return replace(state, memory=memories_along(encoder, network, history, track)[places])


def origins_between(first: int, end: int) -> Integers:
    """Steps to forecast from, spread evenly."""
    return np.unique(np.linspace(first, end - 1, min(end - first, _MOST_ORIGINS)).astype(int))


def replayed(
    encoder: SeriesEncoder,
    network: Network | None,
    history: SeriesHistory,
    origins: Integers,
    steps: int,
) -> Floats:
    """(steps, origins, standards): what would have been forecast just before each origin."""
    track = history.track
    state = states_before(encoder, network, history, track, origins)
    others = track.others_at(origins + np.arange(steps)[:, None])
    with np.errstate(over="ignore", invalid="ignore"):
        return np.array([s.values for s in stepped(encoder, network, state, others)])
