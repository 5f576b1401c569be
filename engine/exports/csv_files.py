"""A network's weights and a run's errors, as CSV for a spreadsheet."""

import csv
import itertools
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from ..atomic import write_csv_text
from ..model import Model
from ..progress import Progress
from ..table import Notation
from ..table.escaping import escape_formula
from ..table.export import csv_separator
from ..training.history import Curves
from .networks import Voter
from .plan import ExportPlan
from .replacing import check_replaceable

_BIAS = "(bias)"


def write_weights(
    model: Model,
    path: str | PathLike[str],
    progress: Progress | None = None,
    *,
    force: bool = False,
    decimal: str = ".",
) -> None:
    """A row for each weight and bias. `progress` gets the fraction done; it may raise to cancel."""
    plan = ExportPlan.of(model, progress)

    def spell(number: float) -> str:
        return str(number).replace(".", decimal)

    rows = (
        (voter.number, spell(voter.share)) * plan.is_committee + (*link, spell(weight))
        for voter in plan.voters
        for *link, weight in _weight_rows(plan, voter)
    )
    header = ("member", "share") * plan.is_committee + ("layer", "from", "to", "weight")
    _write(path, header, rows, force, decimal)


def write_history(
    curves: Curves, path: str | PathLike[str], *, force: bool = False, decimal: str = "."
) -> None:
    """A row for each cycle, or in a long run for each bucket of cycles, as the header then says."""
    loss = curves.series("loss")
    if curves.shift == 0:
        columns = {
            "cycle": curves.cycles,
            "error": curves.error,
            "best error so far": curves.best,
            "validation error": curves.validation_range[:, 0],
            "loss": loss.last,
            "validation loss": loss.validation_range[:, 0],
        }
    else:
        columns = {
            "first cycle": np.arange(len(curves.buckets)) * 2.0**curves.shift,
            "last cycle": curves.cycles,
            "error at last cycle": curves.error,
            "best error so far": curves.best,
            "least error": curves.error_range[:, 0],
            "greatest error": curves.error_range[:, 1],
            "least validation error": curves.validation_range[:, 0],
            "greatest validation error": curves.validation_range[:, 1],
            "loss at last cycle": loss.last,
            "least loss": loss.training_range[:, 0],
            "greatest loss": loss.training_range[:, 1],
            "least validation loss": loss.validation_range[:, 0],
            "greatest validation loss": loss.validation_range[:, 1],
        }
    if np.isnan(curves.validation_range).all():
        columns = {name: values for name, values in columns.items() if "validation" not in name}
    measured = np.column_stack(list(columns.values()))[~np.isnan(curves.error)]
    rows = (map(Notation(decimal).spell, row) for row in measured.tolist())
    _write(path, list(columns), rows, force, decimal)


def _weight_rows(plan: ExportPlan, voter: Voter) -> Iterator[tuple[int, str, str, float]]:
    for layer in voter.layers:
        sources = list(map(escape_formula, plan.neuron_names(layer.number - 1)))
        names = plan.neuron_names(layer.number)
        earlier = [f"{name} (step before)" for name in names]
        for gate, part in {"": layer, **layer.gates}.items():
            rows = part.weights.tolist() if gate else plan.rows(layer)
            for at, (name, weights) in enumerate(zip(names, rows, strict=True)):
                neuron = f"{name} {gate} gate" if gate else escape_formula(name)
                links = list(zip(sources, weights, strict=True))
                if part.loops is not None:
                    links += zip(earlier, part.loops[at].tolist(), strict=True)
                if part.biases is not None:
                    links.append((_BIAS, float(part.biases[at])))
                yield from ((layer.number, source, neuron, weight) for source, weight in links)


def _write(
    path: str | PathLike[str],
    header: Sequence[str],
    rows: Iterable[Iterable[object]],
    force: bool,
    decimal: str,
) -> None:
    check_replaceable(Path(path), force)
    with write_csv_text(Path(path)) as text:
        writer = csv.writer(text, delimiter=csv_separator(decimal))
        writer.writerows(itertools.chain([header], rows))
