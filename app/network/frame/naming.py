"""What is written beside the first and the last layer, and how much room it takes."""

import itertools
from collections.abc import Set

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from ....engine import Model
from ....engine.encoding import CategoryCode, spans
from ....engine.language import tr
from ...charts.input_pictures import InputPicture, Pixels
from ...theme import text_scale
from ..parts.labels import Labels, room_for
from ..parts.layout import LayerLayout, own_height
from .input_rows import InputRows

_MOST_FOR_NAMES = 0.3  # Of the width, on each side.
DISPLAY_WIDTH = 64  # Of a seven-segment display.


def input_labels(
    rows: InputRows | None, layer: LayerLayout, room: QRectF, opened: Set[int]
) -> Labels:
    if rows is None:
        return Labels((), [], [], layer, room)
    notes = [
        [note] if note and not (is_plain and layer.shows_numbers) else []
        for note, is_plain in zip(rows.notes, rows.is_plain, strict=True)
    ]
    arrows = [
        "" if group is None or group == above else "down" if group in opened else "right"
        for above, group in itertools.pairwise([None, *rows.groups])
    ]
    return Labels(rows.names, notes, arrows, layer, room)


def output_names(model: Model) -> tuple[str, ...]:
    """One neuron for two classes gives the chance of the second. It is no verdict."""
    names, codes = model.output_labels, model.encoder.standards
    for code, span in zip(codes, spans(codes), strict=True):
        if isinstance(code, CategoryCode) and code.width == 1:
            names[span.start] += "?" * (code.classes != ("0", "1"))
    return tuple(names)


def display_room(picture: InputPicture | None) -> float:
    return 0 if picture is None or isinstance(picture, Pixels) else DISPLAY_WIDTH * text_scale()


def label_rooms(
    model: Model,
    rows: InputRows,
    outputs: tuple[str, ...],
    font: QFont,
    area: QRectF,
    picture: InputPicture | None,
) -> tuple[float, float]:
    """They do not depend on the sample, so that the network holds still."""
    notes = []
    for code in model.encoder.standards:
        if isinstance(code, CategoryCode):
            is_lone = code.width == 1
            named = [tr("standard {value}", value=name) for name in code.classes]
            notes += named if is_lone else ["0.00 " + tr("standard")]
        else:
            widest = "0.0" if code.is_flag or code.is_as_typed else "000,000"
            notes.append(tr("standard {value}", value=widest))
    if model.committee:
        notes.append(tr("committee {value}", value="000,000"))
    first = model.network.shape[1]
    has_dates = any(head.kind == "date" for head in model.input_heads)
    has_scaled = not all(getattr(code, "is_as_typed", False) for code in model.encoder.inputs)
    if model.series:
        notes.append(tr("Smoothing") + " × 0,000.000")
    height, has_arrows = area.height(), any(group is not None for group in rows.groups)
    left = room_for(
        rows.names,
        [
            "−000.00" if has_scaled else "−0.0",
            *["0000-00-00"] * (has_dates or model.series is not None),
        ],
        font,
        own_height(len(rows.names), first.neurons * first.has_loops, height) / len(rows.names),
        has_arrows,
    )
    right = room_for(outputs, notes, font, height / len(outputs), False)
    if model.network.shape.has_feedback:
        left = max(left, QFontMetricsF(font).horizontalAdvance(tr("memory")) + 8)
    most = area.width() * _MOST_FOR_NAMES
    left = 6 if isinstance(picture, Pixels) else min(left, most) + display_room(picture)
    return left, min(right, most)
