"""The formulas of neurons that feed back, and the walk back through the steps."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..kernels import TraceBack
from ..language import tr, tr_as
from ..messages import counted, sentences
from ..network import GRU, OWN, RESET, UPDATE, Place
from .blocks import Block, Equation, Listing, Words
from .neurons import activated, slope_of, sum_from_below
from .phrasing import Phrasing

_DELTAS = {OWN: "δ", RESET: "δr", UPDATE: "δu"}


def _trace(say: Phrasing) -> TraceBack:
    assert say.worked.lookback
    return say.worked.lookback.trace


def _is_gru(say: Phrasing, layer: int) -> bool:
    return isinstance(say.shape[layer], GRU)


def _briefly(say: Phrasing, layer: int) -> Phrasing:
    """A GRU's equations hold several sums each, whose terms would push the result out of view."""
    return replace(say, most=max(say.most // len(say.shape[layer].gates), 1))


def row_name(say: Phrasing, back: int) -> str:
    assert say.worked.lookback
    return tr("row {row:,}", row=say.worked.lookback.rows[-1 - back] + 1)


def memory_blocks(say: Phrasing) -> Iterator[Block]:
    lookback, trace = say.worked.lookback, _trace(say)
    assert lookback
    if not (earlier := lookback.first + len(lookback.rows) - 1):
        yield Words(
            tr("This row begins its sequence, so the memory h′ of every hidden neuron is 0.")
        )
        return
    yield Words(
        tr(
            "It follows {rows} of its sequence. All that the network knows of them is its memory "
            "h′: each hidden neuron's value one step before.",
            rows=counted(earlier, "row"),
        )
    )
    lines = [
        (say.name(layer, neuron), say.number(value))
        for layer, before in trace.before.items()
        for neuron, value in enumerate(before[-1, : say.most].tolist())
    ]
    yield Listing((tr("Neuron"), "h′"), lines)


def sums(say: Phrasing, layer: int, neuron: int) -> Iterator[Block]:
    network, trace, say = say.worked.model.network, _trace(say), _briefly(say, layer)

    def parts(gate: str) -> tuple[str, str, str]:
        rule, terms = sum_from_below(say, layer, neuron, trace.values[layer - 1][-1], gate)
        loops = network.loops(layer, gate)
        return rule, terms, say.sum_of_products(loops[neuron].tolist(), trace.before[layer][-1])

    for gate, values in trace.gates[layer].items():
        (rule, terms, loops), z = parts(gate), trace.sums[layer][gate][-1, neuron]
        steps = [f"{rule} + Σ w × h′", f"{terms} + {loops}", say.number(z)]
        yield Equation(
            gate[0], [*(f"sigmoid({each})" for each in steps), say.number(values[-1, neuron])]
        )
    (rule, terms, loops), echo = parts(OWN), "Σ w × h′"
    if _is_gru(say, layer):
        r = trace.gates[layer][RESET][-1, neuron]
        echo, loops = f"r × {echo}", f"{say.number(r)} × ({loops})"
    z = trace.sums[layer][OWN][-1, neuron]
    yield Equation("z", [f"{rule} + {echo}", f"{terms} + {loops}", say.number(z)])


def values(say: Phrasing, layer: int, neuron: int) -> Iterator[Block]:
    trace, is_gru = _trace(say), _is_gru(say, layer)
    c, z = trace.candidates[layer][-1, neuron], trace.sums[layer][OWN][-1, neuron]
    steps = activated(say, say.shape[layer].activation, z)
    yield Equation("c" if is_gru else "h", [*steps, say.number(c)])
    if is_gru:
        u, before = say.number(trace.gates[layer][UPDATE][-1, neuron]), trace.before[layer][-1]
        numbers = f"{u} × {say.factor(before[neuron])} + (1 - {u}) × {say.factor(c)}"
        h = trace.values[layer][-1, neuron]
        yield Equation("h", ["u × h′ + (1 - u) × c", numbers, say.number(h)])


def deltas(say: Phrasing, layer: int, neuron: int, back: int = 0) -> Iterator[Block]:
    trace, at = _trace(say), (-1 - back, neuron)
    pull, own = say.factor(trace.pulls[layer][at]), trace.deltas[layer]
    yield _pull(say, layer, neuron, back)
    c, is_gru = trace.candidates[layer][at], _is_gru(say, layer)
    activation, z = say.shape[layer].activation, trace.sums[layer][OWN][at]
    rule, numbers = slope_of(say, activation, "c" if is_gru else "h", c, z)
    if not is_gru:
        yield Equation("δ", [f"p × {rule}", f"{pull} × {numbers}", say.number(own[OWN][at])])
        return
    r, u = (say.number(trace.gates[layer][gate][at]) for gate in (RESET, UPDATE))
    before = trace.before[layer][at[0]]
    echo = say.factor(say.worked.model.network.loops(layer)[neuron] @ before)
    change = f"({say.number(before[neuron])} - {say.factor(c)})"
    for gate, *steps in (
        (OWN, f"p × (1 - u) × {rule}", f"{pull} × (1 - {u}) × {numbers}"),
        (
            RESET,
            "δ × (Σ w × h′) × r × (1 - r)",
            f"{say.factor(own[OWN][at])} × {echo} × {r} × (1 - {r})",
        ),
        (UPDATE, "p × (h′ - c) × u × (1 - u)", f"{pull} × {change} × {u} × (1 - {u})"),
    ):
        yield Equation(_DELTAS[gate], [*steps, say.number(own[gate][at])])


def _pull(say: Phrasing, layer: int, neuron: int, back: int) -> Equation:
    """From the layer above at the same step, and from its own layer at the next."""
    network, trace, say = say.worked.model.network, _trace(say), _briefly(say, layer)
    parts: list[tuple[str, Floats, Floats]] = []
    if layer + 1 < say.last or not back:
        for gate, above in trace.deltas[layer + 1].items():
            weights = network.weights(layer + 1, gate)[:, neuron]
            parts.append((f"Σ w × {_DELTAS[gate]}′", weights, above[-1 - back]))
    for gate in trace.deltas[layer] if back else ():
        rule = f"Σ w × {'r⁺ × ' * (gate == OWN and _is_gru(say, layer))}{_DELTAS[gate]}⁺"
        later = _looped_deltas(say, layer, gate)[-back]
        parts.append((rule, network.loops(layer, gate)[:, neuron], later))
    if back and _is_gru(say, layer):
        at = -back, slice(neuron, neuron + 1)
        parts.append(("u⁺ × p⁺", trace.gates[layer][UPDATE][at], trace.pulls[layer][at]))
    steps = [
        " + ".join(rule for rule, _, _ in parts),
        " + ".join(say.sum_of_products(lefts.tolist(), rights) for _, lefts, rights in parts),
    ]
    if len(parts) > 1:
        steps.append(" + ".join(say.factor(float(lefts @ rights)) for _, lefts, rights in parts))
    return Equation("p", [*steps, say.number(trace.pulls[layer][-1 - back, neuron])])


def _looped_deltas(say: Phrasing, layer: int, gate: str) -> Floats:
    """As a loop meets them: those of a GRU's candidate come through its reset gate."""
    trace = _trace(say)
    is_gated = gate == OWN and _is_gru(say, layer)
    return trace.deltas[layer][gate] * (trace.gates[layer][RESET] if is_gated else 1.0)


def explain_deltas(say: Phrasing, back: int) -> Words:
    if not back:
        return Words(tr("The pull p is the same for its value h."))
    text = tr(
        "The values at {row} were the memory of {next_row}, so they share the blame, which comes "
        "back along the loops. ⁺ marks that next step.",
        row=row_name(say, back),
        next_row=row_name(say, back - 1),
    )
    kept = tr("What the update gate kept passes its pull straight back.")
    return Words(sentences(text, kept) if _is_gru(say, 1) else text)


def fading_blocks(say: Phrasing) -> Iterator[Block]:
    lookback, sizes = say.worked.lookback, _trace(say).sizes
    assert lookback
    count = len(lookback.rows)
    yield Words(
        tr(
            "Each step further back goes the same way. These are the lengths of the pulls p. "
            "Where they have faded, this row's loss teaches the network nothing about that step."
        )
    )
    backs = np.unique(np.linspace(0, count - 1, min(count, 3 * say.most)).round()).astype(int)
    names = (
        [tr("Layer {layer}", layer=layer) for layer in sizes]
        if len(sizes) > 1
        else [tr("Length of p")]
    )
    lines = [
        (
            tr("{steps} ({row})", steps=back, row=row_name(say, back)),
            *(say.number(float(s[-1 - back])) for s in sizes.values()),
        )
        for back in backs.tolist()
    ]
    yield Listing((tr("Steps back"), *names), lines)
    if lookback.first:
        yield Words(
            tr(
                "Truncation stops the blame here. The {rows} before still made the memory that "
                "these start from.",
                rows=counted(lookback.first, "row"),
            )
        )


def share_of(say: Phrasing, place: Place) -> Equation:
    """The same weight served every step, so its shares are added, from the row backwards."""
    trace, (layer, neuron, source, gate, is_loop) = _trace(say), place
    own = _looped_deltas(say, layer, gate) if is_loop else trace.deltas[layer][gate]
    factors, rule = own[::-1, neuron].tolist(), _DELTAS[gate]
    if source is None:
        terms = say.sum_of(list(map(say.factor, factors[: say.most + 1])))
    else:
        sources = trace.before[layer] if is_loop else trace.values[layer - 1]
        terms = say.sum_of_products(factors, sources[::-1, source])
        rule += " × r" * (is_loop and gate == OWN and _is_gru(say, layer))
        rule += f" × {'h′' if is_loop else say.letter(layer - 1)}"
    return Equation(
        "s",
        [
            tr_as("in a formula", "Σ over the steps of {rule}", rule=rule),
            terms,
            say.number(trace.downhill[place]),
        ],
    )
