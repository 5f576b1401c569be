"""How one weight's change comes about, under the settings in force."""

import math

import numpy as np

from ..kernels import SOFTENING
from ..language import tr, tr_as
from ..network import Place
from .blocks import Block, Equation, Words
from .phrasing import Phrasing
from .through_time import share_of
from .update import Update


@np.errstate(all="ignore")  # A diverged network's numbers may be anything.
def change_of(say: Phrasing, update: Update, place: Place) -> list[Block]:
    worked, letter = say.worked, "b" if place.source is None else "w"
    before, after = worked.model.network[place], update.after[place]
    delta, own = float(worked.trace.deltas[place.layer][place.neuron]), worked.trace.downhill[place]
    blocks: list[Block]
    if say.shape[place.layer].has_loops:
        pull = "s"
        blocks = [share_of(say, place)]
    elif place.source is None:
        pull = say.delta
        blocks = [Equation(say.delta, [say.number(delta)])]
    else:
        source = float(worked.trace.passed(place.layer - 1)[place.source])
        pull = f"{say.delta} × {say.letter(place.layer - 1)}"
        blocks = [Equation(pull, [f"{say.factor(delta)} × {say.factor(source)}", say.number(own)])]
    if update.batch_size > 1:
        pull, others = f"Σ {pull}", update.summed[place] - own
        terms = f"{say.factor(own)} + {say.factor(others)}"
        blocks.append(
            Equation(
                pull,
                [
                    tr_as("in a formula", "this sample's + the others'"),
                    terms,
                    say.number(update.summed[place]),
                ],
            )
        )
    if (network := worked.model.network).is_frozen(place):
        kept = say.number(before)
        text = (
            tr("It is cut, so it stays {value}.", value=kept)
            if network.is_cut(place)
            else tr("It is frozen, so it stays {value}.", value=kept)
        )
        return [*blocks, Words(text)]
    rule, numbers, value = _downhill(say, update, place, pull, letter)
    if place.layer == 1 and letter == "w" and worked.settings.in_force("input_penalty"):
        text = tr(
            "P is the input penalty, and ‖w‖ the length of all this input's weights together."
        )
        blocks.append(Words(text))
    if letter == "w" and update.penalty_share < 1:
        blocks.append(
            Words(
                tr("The penalties have eased in to {share:.0%} so far.", share=update.penalty_share)
            )
        )
    if worked.settings.in_force("fade") and update.rate != worked.settings.rate:
        blocks.append(
            Words(
                tr("By this cycle, the rate η has faded to {rate}.", rate=say.number(update.rate))
            )
        )
    change = say.number(after - before)
    return [
        *blocks,
        *_OPTIMISERS.get(worked.settings.optimiser, _any_other)(
            say, update, place, f"Δ{letter}", (rule, numbers, value), change
        ),
        Equation(
            tr_as("in a formula", "new {symbol}", symbol=letter),
            [f"{say.factor(before)} + {say.factor(after - before)}", say.number(after)],
        ),
    ]


Downhill = tuple[str, str, float]  # The rule, the same with numbers, and its value.


def _downhill(say: Phrasing, update: Update, place: Place, pull: str, letter: str) -> Downhill:
    settings, count = say.worked.settings, update.batch_size
    rule, value = pull, update.summed[place]
    numbers, divisor = say.factor(value), settings.in_force("divisor")
    if count > 1 and divisor != "1":
        root = "√" * (divisor == "sqrt-n")
        rule, numbers = f"{rule} / {root}N", f"{numbers} / {root}{count}"
        value /= math.sqrt(count) if root else count
    if update.clipped < 1:
        rule, numbers = (
            tr_as("in a formula", "clipping × {rule}", rule=rule),
            f"{say.number(update.clipped)} × {numbers}",
        )
        value *= update.clipped
    weight = say.worked.model.network[place]
    sign = (weight > 0) - (weight < 0)
    penalties = [("l2", "L2 × w", weight), ("l1", "L1 × sign(w)", sign)]
    if place.layer == 1 and letter == "w" and not place.is_loop:
        own = say.worked.model.network.weights(1)[:, place.source]
        penalties.append(
            ("input_penalty", "P × w / ‖w‖", weight / math.sqrt(own @ own + SOFTENING))
        )
    for name, symbol, amount in penalties:
        if letter == "w" and (strength := settings.in_force(name) * update.penalty_share):
            factors = [strength, amount]
            if settings.in_force("relative_penalty"):
                symbol, factors = f"MSE × {symbol}", [update.mean_square, *factors]
            rule = f"({rule} - {symbol})"
            numbers = f"({numbers} - {' × '.join(map(say.factor, factors))})"
            value -= math.prod(factors)
    return rule, numbers, value


def _descent(
    say: Phrasing, update: Update, place: Place, left: str, downhill: Downhill, change: str
) -> list[Block]:
    settings = say.worked.settings
    rule, numbers = f"η × {downhill[0]}", f"{say.number(update.rate)} × {downhill[1]}"
    if settings.in_force("momentum"):
        rule += " + μ × " + tr_as("in a formula", "last {change}", change=left)
        numbers += f" + {say.number(settings.momentum)} × {say.factor(update.memory_before[place])}"
    return [Equation(left, [rule, numbers, change])]


def _adam(
    say: Phrasing, update: Update, place: Place, left: str, downhill: Downhill, change: str
) -> list[Block]:
    rate, steps = update.rate, update.steps
    mean, square = (memory[place] for memory in update.memories)
    fair_mean, fair_square = mean / (1 - 0.9**steps), square / (1 - 0.999**steps)
    plain = say.number(rate * downhill[2])
    return [
        _plain_gradient(say, downhill),
        Words(
            tr(
                "Plain descent would add η × g = {change}. Adam uses running means of g and g² "
                "instead.",
                change=plain,
            )
        ),
        Equation("m", [f"{say.factor(mean)} / (1 - 0.9^({steps}))", say.number(fair_mean)]),
        Equation("v", [f"{say.factor(square)} / (1 - 0.999^({steps}))", say.number(fair_square)]),
        Equation(
            left,
            [
                "η × m / (√v + 1e-08)",
                f"{say.number(rate)} × {say.factor(fair_mean)} / "
                f"(√{say.number(fair_square)} + 1e-08)",
                change,
            ],
        ),
    ]


def _rprop(
    say: Phrasing, update: Update, place: Place, left: str, downhill: Downhill, change: str
) -> list[Block]:
    direction, length = (memory[place] for memory in update.memories)
    return [
        _plain_gradient(say, downhill),
        Words(
            tr(
                "Rprop takes only the sign of g. Its step grows while that holds; when it turns, "
                "the step shrinks and waits."
            )
        ),
        Equation(
            left,
            [
                tr_as("in a formula", "direction × step"),
                f"{say.factor(direction)} × {say.number(length)}",
                change,
            ],
        ),
    ]


def _marquardt(
    say: Phrasing, _update: Update, _place: Place, left: str, downhill: Downhill, change: str
) -> list[Block]:
    return [
        _plain_gradient(say, downhill),
        Words(
            tr(
                "Levenberg–Marquardt solves (JᵀJ + λI) Δ = N g for all the changes at once. This "
                "one's is:"
            )
        ),
        Equation(left, [change]),
    ]


def _any_other(
    say: Phrasing, _update: Update, _place: Place, left: str, downhill: Downhill, change: str
) -> list[Block]:
    return [_plain_gradient(say, downhill), Equation(left, [change])]


def _plain_gradient(say: Phrasing, downhill: Downhill) -> Equation:
    return Equation("g", [*downhill[:2], say.number(downhill[2])])


_OPTIMISERS = {
    "descent": _descent,
    "adam": _adam,
    "rprop": _rprop,
    "levenberg-marquardt": _marquardt,
}
