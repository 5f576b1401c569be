"""The changes to all of one layer's weights: the first in full, and the rest as a list."""

import itertools
from collections.abc import Iterator

from ..language import tr, tr_as
from ..messages import sentences
from ..network import Place
from .blocks import Block, Listing, Title, Words
from .changes import change_of
from .phrasing import MOST_WEIGHTS_WRITTEN, Phrasing, left_out
from .update import Update


def layer_changes(say: Phrasing, update: Update, layer: int) -> Iterator[Block]:
    worked, own = say.worked, say.shape[layer]
    sources = [(source, False) for source in (*range(own.sources), *[None] * own.has_biases)]
    sources += [(source, True) for source in range(own.neurons * own.has_loops)]
    every = (
        Place(layer, neuron, source, gate, is_loop)
        for neuron in range(own.neurons)
        for gate in own.gates
        for source, is_loop in sources
    )
    places = list(itertools.islice(every, 3 * say.most))
    if worked.settings.is_perceptron:
        yield Words(
            tr(
                "A step has no slope, so this is Rosenblatt's rule, not a derivative. A right "
                "output changes nothing. A wrong one adds its inputs to its weights, or takes "
                "them away."
            )
        )
    if worked.settings.applies("rate"):
        divisor = tr(
            "N is the number of samples in the batch; the Divisor setting says how it counts."
        )
        divides = update.batch_size > 1 and worked.settings.applies("divisor")
        yield Words(sentences(tr("η is the rate."), divisor if divides else None))
    if own.has_loops:
        yield Words(tr("The same weight served at every step, so its share s is a sum over them."))
    if update.clipped < 1:
        yield Words(
            tr(
                "The whole gradient is longer than the Clip of {clip:g}, so clipping multiplies "
                "it by {factor}.",
                clip=worked.settings.clip,
                factor=say.number(update.clipped),
            )
        )
    yield Title(tr("For {edge}", edge=say.edge_name(places[0])))
    yield from change_of(say, update, places[0])
    yield Title(tr("And so for each"))
    share = "s" if own.has_loops else tr_as("in a formula", "{delta} × source", delta=say.delta)
    columns = {tr_as("an update", "Before"): worked.model.network, share: worked.trace.downhill}
    if update.batch_size > 1:
        columns[tr("Σ over the batch")] = update.summed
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
    yield Listing(
        (tr("Weight"), *columns, tr_as("of a weight", "Change"), tr_as("an update", "After")), rows
    )
    yield from left_out(own.count - len(places))
