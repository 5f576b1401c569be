"""What a run may keep in place of its last weights: earlier ones, a line, or the mean."""

import math

import numpy as np

from ..arrays import Floats, evenly
from ..encoding import Samples, SeriesEncoder
from ..kernels import outputs
from ..network import Network
from ..scores.baselines import MOST_LINE_INPUTS, steady_line
from .lines import Line, shows_a_bend
from .state import BestAttempt, RunState
from .stops import Stop

_MOST_ROWS = 20_000
_FEWEST_TO_SHOW_A_BEND = 16
_FEWEST_TO_COMPARE_ON = 10  # Validation rows.
_FLAT = 6.0  # A line that explains the variance of so few rows may owe it to chance.
_BEYOND_LUCK, _CLEARLY = 1.5, 2.0  # Standard errors.


def kept_at_the_end(
    last: Network, best: BestAttempt, stop: Stop, stage: RunState, samples: Samples
) -> tuple[Network | None, Stop]:
    """None where the last weights stay. The stop says what was kept."""
    settings, goes_back = stage.settings, False
    stops_early = settings.in_force("patience") and len(samples.validation)
    # With no cycles, a run only scores.
    keeps_best = settings.cycles and (settings.in_force("stall_limit") or stops_early)
    if keeps_best and stop.reason not in ("precision", "diverged"):
        goes_back = best.cycle != stop.cycle or best.network.shape != last.shape
    elif stop.has_faded and settings.recipe == "auto" and not settings.is_committee:
        goes_back = _is_clearly_better(best.network, last, samples)
    weights = best.network if goes_back else None
    stop = stop._replace(kept_cycle=best.cycle) if goes_back else stop
    return _simpler(weights or last, stop, stage, samples) or (weights, stop)


def _simpler(
    network: Network, stop: Stop, stage: RunState, samples: Samples
) -> tuple[Network, Stop] | None:
    """Only for a run that has come to its own end, and not been cut short."""
    settings, is_done = stage.settings, stop.has_faded or stop.reason in ("validation", "stalled")
    if not stop.cycle or settings.is_committee or isinstance(stage.encoder, SeriesEncoder):
        return None  # A series' smoothing forecasts even so.
    may_be_line = settings.in_force("line_fallback") and (is_done or stop.reason == "precision")
    if may_be_line and (line := _line_unless_beaten(network, samples)):
        return line, stop._replace(kept_cycle=None, is_line=True)
    if is_done and settings.recipe == "auto" and (level := _level_if_better(network, samples)):
        return level, stop._replace(kept_cycle=None, has_failed=True)
    return None


def _is_clearly_better(earlier: Network, last: Network, samples: Samples) -> bool:
    """On the validation rows. Of many cycles' weights, some are a little better by luck."""
    if len(samples.validation) < _FEWEST_TO_COMPARE_ON:
        return False
    rows = _some(len(samples.training), len(samples.inputs))
    x, y = samples.given[rows], samples.standards[rows]
    return _lead(_errors(outputs(earlier, x), y), _errors(outputs(last, x), y)) > _BEYOND_LUCK


def _level_if_better(network: Network, samples: Samples) -> Network | None:
    """The network with every output at its standard's mean, if that errs less on the samples."""
    if not _is_free_for_amounts(network):
        return None
    some = _some(0, len(samples.inputs))
    standards = samples.standards[some]
    mean = samples.standards[: len(samples.training)].mean(axis=0)
    own = _errors(outputs(network, samples.given[some]), standards)
    if own.sum() <= _errors(mean, standards).sum():
        return None
    *hidden, last = network.to_layers()
    level = {"weights": np.zeros(np.shape(last["weights"])), "biases": mean}
    return Network.from_layers(network.shape, [*hidden, level])


def _line_unless_beaten(network: Network, samples: Samples) -> Network | None:
    """The network made into the training rows' straight line, unless it is the better of the two.

    A few validation rows seldom tell them apart, so the doubt goes to the network if the samples
    bend, and to the line if they do not.
    """
    shape, count = network.shape, len(samples.training)
    has_room = all(size >= 2 * shape.sizes[-1] for size in shape.hidden)
    if not (_is_free_for_amounts(network) and has_room) or shape.sizes[0] > MOST_LINE_INPUTS:
        return None
    line = Line(*steady_line(samples.inputs[:count], samples.standards[:count]))

    explained = line.outputs(samples.inputs[_some(0, count)]).var(axis=0).sum()
    is_flat = explained * count < _FLAT * samples.standards[:count].var(axis=0).sum()
    if is_flat and _level_if_better(network, samples):  # Neither has learned anything.
        return None

    def errors(rows: slice) -> tuple[Floats, Floats]:
        x, y = samples.inputs[rows], samples.standards[rows]
        return _errors(outputs(network, x), y), _errors(line.outputs(x), y)

    lead = 0.0
    if len(samples.validation) >= _FEWEST_TO_COMPARE_ON:
        lead = _lead(*errors(_some(count, len(samples.inputs))))

    def bends() -> bool:
        own, straight = errors(_some(0, count))
        if own.sum() >= straight.sum() and lead <= 0:
            return False
        # Akaike's test: the network gains more than so many weights could by learning noise.
        is_earned = own.sum() < straight.sum() * math.exp(-3 * shape.count / count)
        is_earned = is_earned and count > 3 * shape.count
        is_too_few = len(samples.inputs) < _FEWEST_TO_SHOW_A_BEND
        return is_too_few or is_earned or shows_a_bend(line, samples.inputs, samples.standards)

    is_beaten = lead > _CLEARLY or (lead > -_CLEARLY and bends())
    return None if is_beaten else line.built_into(network)


def _lead(own: Floats, other: Floats) -> float:
    """By how many standard errors these errors are less than the other's on the same rows."""
    gains = other - own
    return float(gains.mean() * math.sqrt(len(gains) - 1) / (gains.std() or 1.0))


def _is_free_for_amounts(network: Network) -> bool:
    shape = network.shape
    is_plain = shape.has_biases and network.holds is None
    return is_plain and set(shape.output_activations) == {"linear"}


def _some(first: int, end: int) -> slice:
    return evenly(end - first, _MOST_ROWS, first)


def _errors(answers: Floats, standards: Floats) -> Floats:
    """Each row's squared error, held short of overflowing."""
    return np.sum(np.clip(standards - answers, -1e50, 1e50) ** 2, axis=1)
