"""The write-up, in order: forward, the loss, backward, the changes, their outcome."""

from collections.abc import Iterable, Iterator

from ..language import tr
from ..limits import check_limit
from ..messages import counted, sentences
from ..network import Place
from . import neurons, through_time
from .blocks import Block, Listing, Title, Words, as_markdown
from .changes import change_of
from .layer_changes import layer_changes
from .losses import loss_blocks, outcome_blocks
from .order import Step, steps_of
from .part_in_cycle import part_in_cycle
from .phrasing import MOST_WEIGHTS_WRITTEN, Phrasing, left_out
from .ramps import about_ramps, ramp_blocks
from .series import SeriesSteps
from .worked import Worked


def markdown(worked: Worked) -> str:
    shape = worked.model.network.shape
    check_limit(shape.count, MOST_WEIGHTS_WRITTEN, tr("The worked example"), tr("weights"))
    say = Phrasing(worked, digits=8, most=MOST_WEIGHTS_WRITTEN)
    blocks: list[Block] = [
        Title(
            tr(
                "Row {row} in cycle {cycle}, network {shape}",
                row=worked.row + 1,
                cycle=worked.cycle + 1,
                shape=shape,
            ),
            1,
        )
    ]
    for step in steps_of(worked, MOST_WEIGHTS_WRITTEN // shape.count):
        blocks += [Title(step_title(say, step), 2), *step_blocks(say, step)]
    return as_markdown(blocks)


def step_title(say: Phrasing, step: Step) -> str:
    layer = say.layer_name(step.layer)
    if step.kind == "earlier":
        return tr(
            "{steps} back: deltas at {row}",
            steps=counted(step.back, "step"),
            row=through_time.row_name(say, step.back),
        )
    return {
        "inputs": tr("Inputs"),
        "sums": tr("Weighted sums of {layer}", layer=layer),
        "values": tr("Activations of {layer}", layer=layer),
        "error": tr("Error"),
        "loss": tr("Loss"),
        "outcome": tr("Loss after the step"),
        "deltas": tr("Deltas of {layer}", layer=layer),
        "fading": tr("The gradient, step by step"),
        "changes": tr("Changes to the weights into {layer}", layer=layer),
    }[step.kind]


def step_blocks(say: Phrasing, step: Step) -> Iterator[Block]:
    kind, layer, back = step
    if kind == "fading":
        yield from through_time.fading_blocks(say)
        return
    if kind == "earlier":
        yield through_time.explain_deltas(say, back)
        for each in reversed(say.shape.layer_numbers[:-1]):
            yield from _each_neuron(say, Step("deltas", each, back))
        return
    if kind == "inputs":
        yield from _inputs(say)
        return
    if kind == "changes" and say.worked.update:
        yield from layer_changes(say, say.worked.update, layer)
        return
    if kind == "loss":
        yield from loss_blocks(say)
        return
    if kind == "outcome" and say.worked.update:
        yield from outcome_blocks(say, say.worked.update)
        return
    if kind == "error":
        yield Words(
            tr("t is the standard (the target), and y the output, both as the network takes them.")
        )
    elif kind == "deltas":
        text = tr("A delta is how fast the loss falls as a neuron's sum rises.")
        beyond = tr("δ′ is the delta at the far end of each edge that leaves it.")
        yield Words(text if layer == say.last else sentences(text, beyond))
        if layer == say.last and (added := say.worked.settings.in_force("flat_spot")):
            text = tr(
                "{number} is added to the slope, so that a saturated output goes on learning."
            )
            yield Words(text.format(number=say.number(added)))
        if say.shape[layer].has_loops:
            yield through_time.explain_deltas(say, 0)
    elif kind == "sums" and say.shape[layer].gates[1:]:
        yield Words(
            tr(
                "The reset gate r says how much of the memory h′ to consult, and the update gate "
                "u how much to keep. Each has weights of its own."
            )
        )
    yield from _each_neuron(say, step)


def _each_neuron(say: Phrasing, step: Step) -> Iterator[Block]:
    count = say.shape.sizes[step.layer]
    for neuron in range(min(count, say.most)):
        yield Title(say.name(step.layer, neuron))
        yield from _one_neuron(say, step, neuron)
    yield from left_out(count - say.most)


def _one_neuron(say: Phrasing, step: Step, neuron: int) -> Iterable[Block]:
    kind, layer, back = step
    if say.shape[layer].has_loops:
        if kind == "deltas":
            return through_time.deltas(say, layer, neuron, back)
        return (through_time.sums if kind == "sums" else through_time.values)(say, layer, neuron)
    if kind == "error":
        return [*_standard(say, neuron), neurons.error(say, neuron)]
    if kind == "values":
        return [neurons.activation(say, layer, neuron), *neurons.dropout(say, layer, neuron)]
    return [(neurons.weighted_sum if kind == "sums" else neurons.delta)(say, layer, neuron)]


def _standard(say: Phrasing, neuron: int) -> Iterable[Block]:
    series = SeriesSteps.of(say)
    return series.standard(neuron) if series else ()


def place_title(say: Phrasing, place: Place) -> str:
    return say.name(place.layer, place.neuron) if place.source is None else say.edge_name(place)


def place_blocks(say: Phrasing, place: Place) -> Iterator[Block]:
    """All the arithmetic of one neuron or one edge."""
    worked, (layer, neuron, source) = say.worked, place[:3]
    if layer == 0:
        yield Words(
            tr("An input. Its value is {value}.", value=say.number(worked.trace.values[0][neuron]))
        )
        if series := SeriesSteps.of(say):
            yield from series.input(neuron)
        yield from ramp_blocks(say, neuron)
        return
    if source is None:
        yield from _one_neuron(say, Step("sums", layer), neuron)
        yield from _one_neuron(say, Step("values", layer), neuron)
    else:
        yield Words(tr("Its weight is {value}.", value=say.number(worked.model.network[place])))
    if worked.standards is not None and source is None:
        if layer == say.last:
            yield from _standard(say, neuron)
        kind = "error" if worked.settings.is_perceptron else "deltas"
        yield from _one_neuron(say, Step(kind, layer), neuron)
    if worked.update and (source is not None or say.shape.has_biases):
        yield Title(tr("The change to its bias") if source is None else tr("The change to it"))
        yield from change_of(say, worked.update, place)
    yield Words(part_in_cycle(worked))


def _inputs(say: Phrasing) -> Iterator[Block]:
    values = say.worked.trace.values[0].tolist()
    yield Words(part_in_cycle(say.worked))
    if series := SeriesSteps.of(say):
        yield from series.inputs()
        yield Title(tr("All the inputs"))
    elif say.worked.settings.scale_inputs:
        yield Words(tr("Numbers are scaled: (cell − mean) / spread, over the training rows."))
    yield from about_ramps(say)
    yield Listing(
        (tr("Input"), "x"),
        [(say.name(0, at), say.number(x)) for at, x in enumerate(values[: say.most])],
    )
    yield from left_out(len(values) - say.most)
    if say.worked.lookback:
        yield from through_time.memory_blocks(say)
