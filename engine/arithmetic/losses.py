"""The sample's loss with the numbers put in, and what the update does to it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..encoding import NumberCode
from ..kernels import LEAST_CHANCE
from ..language import tr, tr_as
from ..model import SeriesModel
from ..table import Table
from ..training.quantities import lone_amount, output_losses
from .blocks import Block, Equation, Listing, Title, Words
from .neurons import weighted
from .phrasing import Phrasing
from .update import Losses, Update


class _Part(NamedTuple):
    """The loss of those outputs that share one rule."""

    name: str
    rule: str
    numbers: str
    value: float


def loss_blocks(say: Phrasing) -> Iterator[Block]:
    worked = say.worked
    if worked.settings.is_perceptron:
        yield Words(
            tr(
                "The loss L counts ½ for each wrong output. It has no slope to follow, so the "
                "perceptron rule does not use it."
            )
        )
    else:
        yield Words(tr("The loss L is the one number that training lowers."))
    if worked.row_weight is not None:
        yield Words(
            tr(
                "Classes are weighted, so this sample counts k = {weight} times. Over the "
                "training rows, the mean of k is 1.",
                weight=say.number(worked.row_weight),
            )
        )
    yield from _loss(say, worked.trace.values[-1], worked.loss)
    if worked.settings.has_penalty:
        yield Words(tr("Penalties are no part of L. They pull on each weight in its change."))
    yield from _own_error(say, worked.before.values[-1])


def outcome_blocks(say: Phrasing, update: Update) -> Iterator[Block]:
    worked = say.worked
    before, after = worked.before, worked.after
    own = Losses(before.loss, after.loss)
    losses = {tr("This sample"): own}
    if update.batch_size > 1 and update.batch_loss is not update.training_loss:
        losses[tr("Mean of its batch")] = update.batch_loss
    losses[tr("Mean of the training rows")] = update.training_loss
    rows = [(name, each.before, each.after) for name, each in losses.items()]
    yield _before_and_after(say, tr("Loss"), rows)
    yield Words(_verdict(say, update, own))
    yield Title(tr("The same sample, through the new weights"))
    if worked.trace.gates:
        yield Words(tr("Before and after, these outputs and losses use every neuron."))
    rows = [
        (say.name(say.last, neuron), *pair)
        for neuron, pair in enumerate(zip(before.values[-1], after.values[-1], strict=True))
    ]
    yield _before_and_after(say, tr("Output"), rows[: say.most])
    yield from _loss(say, after.values[-1], after.loss)
    yield from _own_error(say, after.values[-1])


def _before_and_after(say: Phrasing, title: str, rows: list[tuple[str, float, float]]) -> Listing:
    lines = [(name, say.number(before), say.number(after)) for name, before, after in rows]
    return Listing((title, tr_as("an update", "Before"), tr_as("an update", "After")), lines)


def _verdict(say: Phrasing, update: Update, own: Losses) -> str:
    settings, batch, whole = say.worked.settings, update.batch_loss, update.training_loss
    if np.array_equal(update.after.parameters, say.worked.model.network.parameters):
        return tr("No weight changed.")
    if settings.is_perceptron:
        if own.after:
            return tr(
                "The line has moved, but this sample is on its wrong side. Later cycles go on."
            )
        return tr("The line has moved, and this sample is on its right side.")
    if not batch.after <= batch.before:
        causes = [tr("the step was too long")]
        if settings.in_force("momentum") or settings.optimiser == "adam":
            causes.append(tr("earlier steps carried it on"))
        if settings.has_penalty:
            causes.append(tr("the penalty pulled the other way"))
        if say.worked.trace.gates:
            causes.append(tr("it suited only the neurons that dropout left"))
        return tr(
            "The loss that the step was to lower rose: {causes}.",
            causes=tr_as("between causes", ", or ").join(causes),
        )
    if own.after > own.before:
        return tr("This sample's loss rose, but the step serves its whole batch, whose loss fell.")
    if whole.after > whole.before:
        return tr("The step helped here, but cost the other rows more. They get their own turns.")
    return (
        tr("The loss fell.")
        if batch.after < batch.before
        else tr("The change is too small to show.")
    )


def _loss(say: Phrasing, outputs: Floats, total: float) -> Iterator[Block]:
    standards = say.worked.standards
    assert standards is not None
    names = np.array(output_losses(say.shape, say.worked.settings))
    parts = [
        write(say, standards, outputs, np.flatnonzero(names == name).tolist())
        for name, write in (("squared", _squared), ("cross-entropy", _cross_entropy))
        if name in names
    ]
    if len(parts) == 1:
        yield Title(parts[0].name)
        yield Equation("L", [*weighted(say, parts[0].rule, parts[0].numbers), say.number(total)])
        return
    for part in parts:
        yield Title(part.name)
        yield Equation(
            tr_as("in a formula", "part"), [part.rule, part.numbers, say.number(part.value)]
        )
    yield Title(tr("Both together"))
    steps = weighted(
        say, tr_as("in a formula", "Σ part"), " + ".join(say.number(part.value) for part in parts)
    )
    yield Equation("L", [*steps[say.worked.row_weight is None :], say.number(total)])


def _squared(say: Phrasing, t: Floats, y: Floats, neurons: list[int]) -> _Part:
    terms = [f"({say.number(t[at])} - {say.factor(y[at])})^(2)" for at in neurons]
    with np.errstate(over="ignore"):
        value = float(np.sum((t - y)[neurons] ** 2) / 2)
    rule = f"½ × {'Σ ' * (len(terms) > 1)}(t - y)^(2)"
    return _Part(tr("Squared error"), rule, f"½ × {_summed(say, terms)}", value)


def _cross_entropy(say: Phrasing, t: Floats, y: Floats, neurons: list[int]) -> _Part:
    """Terms that are multiplied by 0 are left out."""
    terms, value = [], 0.0
    sigmoids = {at for at in neurons if say.shape.activation(say.last, at) == "sigmoid"}
    for at in neurons:
        sides = [(t[at], say.number(t[at]), y[at], say.number(y[at]))]
        if at in sigmoids:
            sides.append((1 - t[at], f"(1 - {say.factor(t[at])})", 1 - y[at], f"1 - {sides[0][3]}"))
        for share, share_text, chance, text in sides:
            if share:
                # Otherwise it would read as the logarithm of zero.
                if chance < LEAST_CHANCE or text == "1 - 1":
                    text = say.number(chance := max(chance, LEAST_CHANCE))
                terms.append(f"{share_text} × ln({text})")
                value -= share * math.log(chance)
    rule = "(t × ln(y) + (1 - t) × ln(1 - y))" if sigmoids else "t × ln(y)"
    if 0 < len(sigmoids) < len(neurons):
        rule = tr_as("in a formula", "(t × ln(y) + for two classes (1 - t) × ln(1 - y))")
    rule = f"-{'Σ ' * (len(neurons) > 1)}{rule}"
    return _Part(tr("Cross-entropy"), rule, f"-{_summed(say, terms)}", value)


def _summed(say: Phrasing, terms: list[str]) -> str:
    text = say.sum_of(terms)
    return text if len(terms) == 1 else f"({text or 0})"


def _own_error(say: Phrasing, outputs: Floats) -> Iterator[Block]:
    code, cell = lone_amount(say.worked.model.encoder), say.worked.amount
    if isinstance(model := say.worked.model, SeriesModel):
        yield from _with_smoothing(say, model, outputs)
        return
    if code is None or cell is None or code.is_as_typed:  # Then t − y is in its units already.
        return
    answer = float(code.decode(outputs[None])[0])
    yield Title(tr("In the units of {standard}", standard=say.name(say.last, 0)))
    yield Equation(
        tr_as("in a formula", "answer"),
        [*_decoding(say, code, float(outputs[0])), say.number(answer)],
    )
    yield _error(say, cell, answer)


def _error(say: Phrasing, cell: float, answer: float) -> Equation:
    numbers = f"{say.number(cell)} - {say.factor(answer)}"
    return Equation(
        tr_as("in a formula", "error"),
        [tr_as("in a formula", "standard - answer"), numbers, say.number(cell - answer)],
    )


def _with_smoothing(say: Phrasing, model: SeriesModel, outputs: Floats) -> Iterator[Block]:
    table, row = model.past, say.worked.row
    if not isinstance(table, Table):
        return
    for place, parts in enumerate(model.parts(table, row, outputs)[: say.most]):
        code = model.encoder.standards[place]
        assert isinstance(code, NumberCode)
        yield Title(tr("In the units of {standard}", standard=say.name(say.last, place)))
        if parts.is_product:
            yield Words(
                tr("Here the level, trend and season are e to the power of their logarithms.")
            )
        steps = _decoding(say, code, float(outputs[place]))
        yield Equation(tr_as("in a formula", "correction"), [*steps, say.number(parts.network)])
        sign = " × " if parts.is_product else " + "
        steps = [tr_as("in a formula", "level + trend + season + correction").replace(" + ", sign)]
        steps.append(sign.join(map(say.factor, parts[:4])))
        if not parts.is_product and sum(parts[:4]) < 0 == parts.answer:
            steps = [f"max({step}, 0)" for step in steps]
        yield Equation(tr_as("in a formula", "answer"), [*steps, say.number(parts.answer)])
        yield _error(say, float(table.column(code.column_id).numbers[row]), parts.answer)


def _decoding(say: Phrasing, code: NumberCode, y: float) -> list[str]:
    steps = [
        tr_as("in a formula", "y × scale + offset"),
        f"{say.factor(y)} × {say.number(code.scale)} + {say.factor(code.offset)}",
    ]
    if code.log_shift is None:
        return steps
    steps = [f"e^({step})" for step in steps]
    if not code.log_shift:
        return steps
    shift = tr_as("in a formula", "shift")
    return [f"max({steps[0]} - {shift}, 0)", f"max({steps[1]} - {say.number(code.log_shift)}, 0)"]
