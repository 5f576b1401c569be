"""What hovering says."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ....engine.language import tr
from ....engine.number_text import short, significant
from ...charts.network_names import NetworkNames
from ...document.map_grid import MapGrid
from ...painting import draw_tip
from ...theme import text_scale
from .curve import ActivationCurve, title_of_activation
from .neuron_pictures import IN_A_TIP, NeuronPictures
from .scene import QUANTITY_TITLES, PointedPart, Scene


def draw_part_tip(
    painter: QPainter,
    area: QRectF,
    scene: Scene,
    part: PointedPart,
    pointer: QPointF | None,
    map_grid: MapGrid,
) -> None:
    place, lines, pictures = part.place, tip_lines(scene, part), None
    if scene.sample and not (part.is_weight or part.is_memory):
        pictures = NeuronPictures(map_grid, scene, IN_A_TIP)
    room = _picture_room(painter, area, lines) if pictures and pictures.has(place.layer) else 0
    anchor = pointer if pointer and (part.is_weight or part.is_memory) else scene.anchor(place)
    gap = 16 if part.is_weight else scene.box(place.layer, place.neuron).width() / 2 + 10
    square = draw_tip(painter, area, anchor, lines, room, gap)
    if pictures and room:
        pictures.draw(painter, {place.neuron: square}, place.layer)


def draw_curve_tip(painter: QPainter, area: QRectF, scene: Scene, layer: int) -> None:
    curve = ActivationCurve.of(scene, layer)
    reach = curve.whole_reach
    lines = [
        title_of_activation(scene, layer),
        tr("Value against sum, from {low} to {high}", low=short(-reach), high=short(reach)),
        tr("A dot for each neuron, for this sample"),
        tr("Click to change it, or freeze the layer"),
    ]
    room = _picture_room(painter, area, lines)
    square = draw_tip(painter, area, QPointF(scene.layout[layer].x, -16), lines, room, 30)
    if room:
        curve.draw(painter, square.adjusted(-room / 4, 0, room / 4, 0), reach)


def _picture_room(painter: QPainter, area: QRectF, lines: list[str]) -> float:
    spare = area.height() - (painter.fontMetrics().height() + 2) * len(lines) - 20
    return min(128 * text_scale(), spare) if spare >= 40 else 0


def title_of(scene: Scene, part: PointedPart) -> str:
    names, place = NetworkNames(scene.model), part.place
    if part.is_weight:
        return names.weight(place)
    name = names.neuron(place.layer, place.neuron)
    return tr("{neuron}, one step before", neuron=name) if part.is_memory else name


def tip_lines(scene: Scene, pointed: PointedPart) -> list[str]:
    network, place, lines = scene.model.network, pointed.place, [title_of(scene, pointed)]
    layer, neuron, source = place[:3]
    memory = scene.memory_of(layer) if layer else None
    if pointed.is_memory:
        return lines + ([] if memory is None else [_value_line(memory[neuron])])
    if source is not None:
        line = tr("Weight {value}", value=significant(network[place], 6))
        lines.append(_with_hold(line, scene, pointed))
        if scene.quantity != "weight":
            title = QUANTITY_TITLES[scene.quantity]
            lines.append(f"{title} {significant(scene.coloured[place], 6)}")
        if scene.values:
            is_gated = place.is_loop and not place.gate and len(network.shape[layer].gates) > 1
            given = memory if place.is_loop and memory is not None else scene.values[layer - 1]
            added = significant(network[place] * float(given[source]), 6)
            lines.append(
                tr("Adds {value} to the sum, before the reset gate", value=added)
                if is_gated
                else tr("Adds {value} to the sum", value=added)
            )
    else:
        if scene.values and not pointed.is_bias:
            lines.append(_value_line(scene.values[layer][neuron]))
        if layer and network.shape.has_biases:
            bias, threshold = significant(network[place], 6), significant(-network[place], 6)
            line = tr("Bias {bias} (threshold {threshold})", bias=bias, threshold=threshold)
            lines.append(_with_hold(line, scene, pointed))
    return [*lines, *_hints(scene, pointed)]


def _value_line(value: float) -> str:
    return tr("Value {value}", value=significant(float(value), 6))


def _with_hold(line: str, scene: Scene, part: PointedPart) -> str:
    network = scene.model.network
    if network.is_cut(part.place):
        return tr("{weight}, cut", weight=line)
    return tr("{weight}, frozen", weight=line) if network.is_frozen(part.place) else line


def _hints(scene: Scene, part: PointedPart) -> list[str]:
    layer, neuron = part.place[:2]
    if part.is_weight:
        if scene.model.network.is_cut(part.place):
            return [tr("Right-click to join it again")]
        can_drag = part.is_bias or scene.link_of(part.place).can_be_dragged
        return [
            tr("Drag or double-click to change") if can_drag else tr("Double-click to change"),
            tr("Right-click to cut"),
        ]
    if layer == 0:
        is_group = not scene.pixels and scene.rows.groups[scene.row_of(0, neuron)] is not None
        return [tr("Click its name to open or close it")] * is_group
    return [tr("Right-click to remove")] * (layer < len(scene.layout) - 1)
