"""What a network answers, drawn over its samples, for a page."""

import numpy as np

from ..arrays import Floats
from ..language import tr
from ..model import Model
from ..pages import Axis, Chart, Html, figure
from ..project import SavedRun
from ..table import Column

_POINTS, _MOST_CLASSES = 150, 8


def answers_figure(saved: SavedRun) -> Html | None:
    """A curve over one input, or the borders between classes over two. Otherwise nothing."""
    model, table = saved.model, saved.stage.table
    given, standards = table.given, table.in_role("standard")
    if model.depends_on_earlier_rows or len(standards) != 1:
        return None
    if any(column.kind != "number" or not len(column.known_numbers) for column in given):
        return None
    if len(given) == 1 and standards[0].kind == "number":
        return _curve(model, given[0], standards[0])
    if len(given) == 2 and 1 < len(set(standards[0].texts())) <= _MOST_CLASSES:
        return _borders(model, given[0], given[1], standards[0])
    return None


def _answers(model: Model, inputs: dict[str, Floats]) -> Column:
    return model.answers(model.schema.read(inputs, []))[0]


def _curve(model: Model, x: Column, y: Column) -> Html:
    across = Axis.over(x.numbers, title=x.name)
    along = np.linspace(across.low, across.high, _POINTS)
    chart = Chart(across, Axis.over(y.numbers, margin=0.2, title=y.name), height=130)
    chart.dots(x.numbers, y.numbers, "plain", tr("Samples"))
    chart.line(along, _answers(model, {x.name: along}).numbers, "main", tr("Output"))
    return figure(tr("The fit"), [chart.svg(tr("The output, over the samples")), chart.key()])


def _borders(model: Model, x: Column, y: Column, standard: Column) -> Html:
    from contourpy import contour_generator

    across, up = (Axis.over(each.numbers, margin=0.1, title=each.name) for each in (x, y))
    xs, ys = np.meshgrid(*(np.linspace(axis.low, axis.high, _POINTS) for axis in (across, up)))
    answers, classes = _answers(model, {x.name: xs.ravel(), y.name: ys.ravel()}), standard.texts()
    if standard.kind == "number":
        heights = [
            answers.numbers - (standard.known_numbers.min() + standard.known_numbers.max()) / 2
        ]
    else:
        names = np.array(answers.texts())
        heights = [(names == name) - 0.5 for name in np.unique(names)[1:]]
    chart = Chart(across, up, height=130)
    for place, name in enumerate(sorted(set(classes) - {""})):
        rows = np.array(classes) == name
        chart.dots(x.numbers[rows], y.numbers[rows], place, name)
    for height in heights:
        for line in contour_generator(xs, ys, height.reshape(xs.shape)).lines(0):
            points = np.asarray(line)
            chart.line(points[:, 0], points[:, 1], "plain")
    return figure(
        tr("The border"), [chart.svg(tr("The samples, and where the answer changes")), chart.key()]
    )
