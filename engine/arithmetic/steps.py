"""The write-up, in order: forward, the loss, backward, the changes, their outcome."""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..limits import check_limit
from ..messages import counted
from ..network import Place
from . import neurons
from .blocks import Block, Listing, Title, Words, as_markdown
from .changes import change_of
from .losses import loss_blocks, outcome_blocks
from .phrasing import Phrasing
from .worked import Update, Worked

MOST_WEIGHTS_WRITTEN = 200_000


class Step(NamedTuple):
    kind: Literal["inputs", "sums", "values", "error", "loss", "deltas", "changes", "outcome"]
    layer: int


def steps_of(worked: Worked) -> list[Step]:
    layers = worked.model.network.shape.layer_numbers
    steps = [Step("inputs", 0)]
    for layer in layers:
        steps += [Step("sums", layer), Step("values", layer)]
    if worked.standards is not None:
        steps += [Step("error", layers[-1]), Step("loss", layers[-1])]
        if not worked.settings.is_perceptron:
            steps += [Step("deltas", layer) for layer in reversed(layers)]
    if worked.update:
        steps += [*(Step("changes", at) for at in reversed(layers)), Step("outcome", layers[-1])]
    return steps


def markdown(worked: Worked) -> str:
    shape = worked.model.network.shape
    check_limit(shape.count, MOST_WEIGHTS_WRITTEN, "The worked example", "weights")
    say = Phrasing(worked, digits=8, most=MOST_WEIGHTS_WRITTEN)
    blocks: list[Block] = [
        Title(f"Row {worked.row + 1} in cycle {worked.cycle + 1}, network {shape}", 1)
    ]
    for step in steps_of(worked):
        blocks += [Title(step_title(say, step), 2), *step_blocks(say, step)]
    return as_markdown(blocks)


def step_title(say: Phrasing, step: Step) -> str:
    layer = say.layer_name(step.layer)
    return {
        "inputs": "Inputs",
        "sums": f"Weighted sums of {layer}",
        "values": f"Activations of {layer}",
        "error": "Error",
        "loss": "Loss",
        "outcome": "Loss after the step",
        "deltas": f"Deltas of {layer}",
        "changes": f"Changes to the weights into {layer}",
    }[step.kind]


def step_blocks(say: Phrasing, step: Step) -> Iterator[Block]:
    kind, layer = step
    if kind == "inputs":
        yield from _inputs(say)
        return
    if kind == "changes" and say.worked.update:
        yield from _changes(say, say.worked.update, layer)
        return
    if kind == "loss":
        yield from loss_blocks(say)
        return
    if kind == "outcome" and say.worked.update:
        yield from outcome_blocks(say, say.worked.update)
        return
    if kind == "error":
        yield Words(
            "t is the standard (the target), and y the output, both as the network takes them."
        )
    elif kind == "deltas":
        beyond = (
            ""
            if layer == say.last
            else " δ′ is the delta at the far end of each edge that leaves it."
        )
        yield Words(f"A delta is how fast the loss falls as a neuron's sum rises.{beyond}")
    write = {"sums": neurons.weighted_sum, "values": neurons.activation, "deltas": neurons.delta}
    count = say.shape.sizes[layer]
    for neuron in range(min(count, say.most)):
        yield Title(say.name(layer, neuron))
        yield neurons.error(say, neuron) if kind == "error" else write[kind](say, layer, neuron)
        yield from neurons.dropout(say, layer, neuron) if kind == "values" else ()
    yield from _left_out(count - say.most)


def place_title(say: Phrasing, place: Place) -> str:
    return say.name(place.layer, place.neuron) if place.source is None else say.edge_name(place)


def place_blocks(say: Phrasing, place: Place) -> Iterator[Block]:
    """All the arithmetic of one neuron or one edge."""
    worked, (layer, neuron, source) = say.worked, place
    if layer == 0:
        yield Words(f"An input. Its value is {say.number(worked.trace.values[0][neuron])}.")
        return
    if source is None:
        yield from (
            neurons.weighted_sum(say, layer, neuron),
            neurons.activation(say, layer, neuron),
            *neurons.dropout(say, layer, neuron),
        )
    else:
        yield Words(f"Its weight is {say.number(worked.model.network[place])}.")
    if worked.standards is not None and source is None:
        is_step = worked.settings.is_perceptron
        yield neurons.error(say, neuron) if is_step else neurons.delta(say, layer, neuron)
    if worked.update and (source is not None or say.shape.has_biases):
        yield Title("The change to its bias" if source is None else "The change to it")
        yield from change_of(say, worked.update, place)
    yield Words(_part_in_cycle(worked))


def _inputs(say: Phrasing) -> Iterator[Block]:
    values = say.worked.trace.values[0].tolist()
    yield Words(_part_in_cycle(say.worked))
    if say.worked.settings.scale_inputs:
        yield Words("Numbers are scaled: (cell − mean) / spread, over the training rows.")
    yield Listing(
        ("Input", "x"),
        [(say.name(0, at), say.number(x)) for at, x in enumerate(values[: say.most])],
    )
    yield from _left_out(len(values) - say.most)


def _changes(say: Phrasing, update: Update, layer: int) -> Iterator[Block]:
    worked, sizes, has_biases = say.worked, say.shape.sizes, say.shape.has_biases
    sources = [*range(sizes[layer - 1]), *[None] * has_biases]
    every = (Place(layer, neuron, source) for neuron in range(sizes[layer]) for source in sources)
    places = list(itertools.islice(every, 3 * say.most))
    if worked.settings.is_perceptron:
        yield Words(
            "A step has no slope, so this is Rosenblatt's rule, not a derivative. A right output "
            "changes nothing. A wrong one adds its inputs to its weights, or takes them away."
        )
    if worked.settings.applies("rate"):
        divisor = (
            " N is the number of samples in the batch; the Divisor setting says how it counts."
        )
        yield Words(
            "η is the rate."
            + divisor * (update.batch_size > 1 and worked.settings.applies("divisor"))
        )
    yield Title(f"For {say.edge_name(places[0])}")
    yield from change_of(say, update, places[0])
    yield Title("And so for each")
    columns = {"Before": worked.model.network, f"{say.delta} × source": worked.trace.downhill}
    if update.batch_size > 1:
        columns["Σ over the batch"] = update.summed
    if say.most < MOST_WEIGHTS_WRITTEN:
        columns = {}  # The window's panel is narrow, and a click on an edge gives them.
    rows = [
        (
            say.edge_name(place),
            *(say.number(network[place]) for network in columns.values()),
            say.number(update.after[place] - worked.model.network[place]),
            say.number(update.after[place]),
        )
        for place in places
    ]
    yield Listing(("Weight", *columns, "Change", "After"), rows)
    yield from _left_out(sizes[layer] * len(sources) - len(places))


def _part_in_cycle(worked: Worked) -> str:
    update, row = worked.update, f"Row {worked.row + 1}"
    if update is None:
        reason = "has no standard" if worked.standards is None else "is held out for validation"
        return f"{row} {reason}, so it changes no weight."
    text = f"{row} changes the weights on its own."
    if update.batch_size > 1:
        text = (
            f"{row} is one of N = {update.batch_size:,} samples that change the weights together."
        )
    if update.earlier:
        text += (
            f" It comes after {counted(update.earlier, 'update')} in this cycle, so it meets "
            "weights that have already moved."
        )
    if worked.trace.gates:
        share = worked.settings.dropout
        text += (
            f" Dropout gives each hidden neuron a gate: 0 by a chance of {share:g}, "
            f"and otherwise 1 / (1 − {share:g})."
        )
    if worked.settings.in_force("numbers") == "float32":
        text += " Training is in float32, so the changes agree to about seven digits of the weight."
    return text


def _left_out(count: int) -> Iterator[Block]:
    if count > 0:
        yield Words(f"And {count:,} more. Click one in the network, or copy the whole example.")
