"""How the model was made: its shape, its learning curve and its settings."""

import numpy as np

from ..messages import counted
from ..model import Model
from ..network import MATCHED
from ..pages import FULL, Axis, Chart, Html, facts, figure, figures, paragraph, section
from ..settings import DECLARATIONS, Settings
from ..training.history import Curves
from ..training.quantities import loss_label
from ..training.state import RunState
from .evidence import Evidence

# Any other setting is listed only where it differs from its default.
_ALWAYS = {
    *("recipe", "hidden", "activation", "output", "loss", "seed"),
    *("optimiser", "rate", "batch_size", "validation", "cycles"),
}


def training_section(evidence: Evidence) -> Html:
    stage, cycles = evidence.stage, evidence.curves.last_cycle
    ending = stage.stop.message if stage.stop else f"Paused after {counted(cycles, 'cycle')}."
    edits = dict.fromkeys(m.text for m in stage.marks if m.cycle and not m.is_attempt)
    changes = f"Changed on the way: {'; '.join(list(edits)[:8])}." if edits else None
    curve = loss_figure(stage, evidence.model, evidence.curves, FULL)
    return section(
        "Training and settings",
        paragraph(_shape(evidence), ending, changes),
        figures([curve], 1) if curve else None,
        facts(_settings(evidence)),
    )


def _shape(evidence: Evidence) -> str:
    model, settings = evidence.model, evidence.stage.settings
    shape = model.network.shape
    sizes = " and ".join(f"{size:,}" for size in shape.hidden)
    kind = f"{settings.hidden_kind.label} " * shape.has_feedback
    layers = "no hidden layer"
    if sizes:
        layers = f"{counted(len(shape.hidden), f'hidden {kind}layer')} of {sizes} neurons"
    each = f"{layers}, and {counted(shape.count, 'weight')}"
    if model.series:
        return f"The model is a smoothing of the series, corrected by a neural network with {each}."
    if not model.committee:
        return f"The model is a neural network with {each}."
    return (
        f"The model is a committee that averages {counted(len(model.voters), 'neural network')}, "
        f"trained on {settings.folds} folds of the rows. Each has {each}."
    )


def loss_figure(stage: RunState, model: Model, curves: Curves, width: int) -> Html | None:
    loss, stop = curves.series("loss"), stage.stop
    lines = loss.last, loss.validation_range[:, 0]
    if not curves.last_cycle or np.isfinite(lines[0]).sum() < 2:
        return None
    known = np.r_[lines][np.r_[lines] > 0]
    up = Axis.over(*lines, is_log=bool(len(known) and known.max() > 10 * known.min()))
    chart = Chart(Axis(0, curves.last_cycle, "Cycle", is_whole=True), up, width, 130)
    chart.line(curves.cycles, lines[0], "training", "Training rows")
    chart.line(curves.cycles, lines[1], "validation", "Validation rows")
    if stop and stop.kept_cycle is not None:
        chart.line([stop.kept_cycle] * 2, [up.low, up.high], "guide", "The weights that were kept")
    name = loss_label(model.network.shape, stage.settings)
    whose = " of the median network" * bool(model.committee)
    return figure("Loss", [chart.svg("The loss by cycle"), chart.key()], f"The {name}{whose}.")


def _settings(evidence: Evidence) -> list[tuple[str, str]]:
    settings, pairs = evidence.stage.settings, []
    unusual = settings.differences(Settings())
    for name, each in DECLARATIONS.items():
        is_idle = each.group == "Series" and not evidence.model.series
        if settings.applies(name) and (name in _ALWAYS or name in unusual) and not is_idle:
            words = each.describe(getattr(settings, name))
            pairs.append((each.label, words.removeprefix(each.label).strip()))
    return list((dict(pairs) | _as_applied(evidence)).items())


def _as_applied(evidence: Evidence) -> dict[str, str]:
    """Where a setting leaves the choice to the kind of the standards."""
    shape, settings = evidence.model.network.shape, evidence.stage.settings
    words = {DECLARATIONS["loss"].label: loss_label(shape, settings).capitalize()}
    if settings.output == MATCHED and not evidence.model.has_classes:
        words[DECLARATIONS["output"].label] = "Linear"
    return words
