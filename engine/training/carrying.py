"""Keeping what a network has learned when classes or derived inputs come or go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..encoding import CategoryCode, Code, Encoder
from ..encoding.encoder import spans
from ..kernels import TrainerState
from ..network import OWN, Network, array_name
from ..network.network import CUT
from ..network.resizing import Neurons, Reshaping

_UNLIKELY = -5.0  # The bias of a new class's neuron, which gives it a chance of under 1%.


def carried_on(trainer: TrainerState, old: Encoder, new: Encoder) -> TrainerState:
    """The optimiser starts afresh."""
    cycle = trainer.counters["cycle"]
    return trainer.each(lambda member: TrainerState.fresh(carried(member.network, old, new), cycle))


def carried(network: Network, old: Encoder, new: Encoder) -> Network:
    """The network for other classes or inputs. Rows of the classes that stay keep their answers.

    A new input's weights are 0.
    """
    shape = network.shape
    # Each layer is [neuron][source], with the biases as one more source.
    layers = [dict(arrays) for arrays in network.layers]

    def joined(layer: int, gate: str) -> Floats:
        weights = layers[layer - 1][array_name(gate, "weights")]
        biases = layers[layer - 1].get(array_name(gate, "biases"), network.biases(layer, gate))
        return np.column_stack([weights, biases])

    def put(layer: int, gate: str, both: Floats) -> None:
        for what, array in (("weights", both[:, :-1]), ("biases", both[:, -1])):
            layers[layer - 1][array_name(gate, what)] = array

    for gate in shape[1].gates:
        put(1, gate, _for_new_inputs(joined(1, gate), old, new))
    last = joined(len(layers), OWN)
    last = np.vstack(
        [
            _output_neurons(last[span], before, after, shape.activations[-1])
            if isinstance(before, CategoryCode) and isinstance(after, CategoryCode)
            else last[span]
            for before, after, span in zip(
                old.standards, new.standards, spans(old.standards), strict=True
            )
        ]
    )
    put(len(layers), OWN, last)
    sizes = (new.input_count, *shape.hidden, new.output_count)
    changed = Network.from_layers(replace(shape.with_sizes(sizes), groups=new.groups), layers)
    if network.holds is None:
        return changed
    ends = {
        0: _same(old.inputs, new.inputs),
        len(shape.layers): _same(old.standards, new.standards),
    }
    holds = Reshaping.of(shape, changed.shape, ends).carry_holds(network)
    return Network(changed.shape, np.where(holds == CUT, 0.0, changed.parameters), holds)


def _same(old: Sequence[Code], new: Sequence[Code]) -> Neurons:
    """For each new neuron, the old one that stood for the same."""

    def meanings(codes: Sequence[Code]) -> Iterator[tuple[int, object]]:
        for code in codes:
            own = (
                code.classes[-code.width :] if isinstance(code, CategoryCode) else range(code.width)
            )
            yield from ((code.column_id, each) for each in own)

    places = {meaning: at for at, meaning in enumerate(meanings(old))}
    return list(map(places.get, meanings(new)))


def _for_new_inputs(layer: Floats, old: Encoder, new: Encoder) -> Floats:
    parts, biases = [], layer[:, -1].copy()
    codes = {code.column_id: code for code in old.inputs}
    for after in new.inputs:
        if (before := codes.get(after.column_id)) is None:
            parts.append(np.zeros((len(layer), after.width)))
            continue
        weights = layer[:, old.input_span(before)]
        if isinstance(before, CategoryCode) and isinstance(after, CategoryCode) and before != after:
            # What each class adds to each neuron's sum. A new one adds what the blend did.
            numbers = np.empty((len(after.classes), before.width))
            before.encode_places(
                np.array([before.places.get(c, -1) for c in after.classes]), numbers
            )
            weights = weights @ numbers.T
            if after.width == 1:
                biases += weights[:, 0]
                weights = weights[:, -1:] - weights[:, :1]
        parts.append(weights)
    return np.column_stack([*parts, biases])


def _output_neurons(
    neurons: Floats, before: CategoryCode, after: CategoryCode, activation: str
) -> Floats:
    if before == after:
        return neurons
    is_softmax, is_chance = activation == "matched", activation in ("matched", "sigmoid")
    bias = np.eye(1, neurons.shape[1], neurons.shape[1] - 1)[0]
    if before.width == 1:
        # A sigmoid is a softmax over −z/2 and z/2. For other outputs the first class is 1 − y.
        z = neurons[0] / (1 + is_softmax)
        neurons = np.array([(not is_chance) * bias - z, z])
    unlikely = is_softmax * neurons.mean(axis=0) + is_chance * _UNLIKELY * bias
    rows = [neurons[before.places[c]] if c in before.places else unlikely for c in after.classes]
    if after.width > 1:
        return np.array(rows)
    return np.array([(*rows, unlikely)[1] - is_softmax * rows[0]])
