"""How the model was made: its shape, its learning curve and its settings."""

import numpy as np

from ..language import tr, tr_as, tr_count
from ..messages import counted, sentences, with_semicolons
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
    paused = tr("Paused after {cycles}.", cycles=counted(cycles, "cycle"))
    ending = stage.stop.message if stage.stop else paused
    edits = dict.fromkeys(m.text for m in stage.marks if m.cycle and not m.is_attempt)
    changes = tr("Changed on the way: {changes}.", changes=with_semicolons(list(edits)[:8]))
    curve = loss_figure(stage, evidence.model, evidence.curves, FULL)
    return section(
        tr("Training and settings"),
        paragraph(_shape(evidence), ending, changes if edits else None),
        figures([curve], 1) if curve else None,
        facts(_settings(evidence)),
    )


def _shape(evidence: Evidence) -> str:
    model, settings = evidence.model, evidence.stage.settings
    shape = model.network.shape
    sizes = tr_as("between the sizes of layers", " and ").join(f"{size:,}" for size in shape.hidden)
    layers = tr("no hidden layer")
    if sizes and shape.has_feedback:
        layers = tr_count(
            "{count:,} hidden {kind} layer of {sizes} neurons",
            "{count:,} hidden {kind} layers of {sizes} neurons",
            len(shape.hidden),
            kind=settings.hidden_kind.label,
            sizes=sizes,
        )
    elif sizes:
        layers = tr_count(
            "{count:,} hidden layer of {sizes} neurons",
            "{count:,} hidden layers of {sizes} neurons",
            len(shape.hidden),
            sizes=sizes,
        )
    each = {"layers": layers, "weights": counted(shape.count, "weight")}
    if model.series:
        return tr(
            "The model is a smoothing of the series, corrected by a neural network with "
            "{layers}, and {weights}.",
            **each,
        )
    if not model.committee:
        return tr("The model is a neural network with {layers}, and {weights}.", **each)
    averages = tr(
        "The model is a committee that averages {networks}, trained on {folds} folds of the rows. "
        "Each has {layers}, and {weights}.",
        networks=counted(len(model.voters), "neural network"),
        folds=settings.folds,
        **each,
    )
    if len(model.voters) == len(model.committee):
        return averages
    rest = tr("{count} were trained, and the rest earned no share.", count=len(model.committee))
    return sentences(averages, rest)


def loss_figure(stage: RunState, model: Model, curves: Curves, width: int) -> Html | None:
    loss, stop = curves.series("loss"), stage.stop
    lines = loss.last, loss.validation_range[:, 0]
    if not curves.last_cycle or np.isfinite(lines[0]).sum() < 2:
        return None
    known = np.r_[lines][np.r_[lines] > 0]
    up = Axis.over(*lines, is_log=bool(len(known) and known.max() > 10 * known.min()))
    chart = Chart(Axis(0, curves.last_cycle, tr("Cycle"), is_whole=True), up, width, 130)
    chart.line(curves.cycles, lines[0], "training", tr("Training rows"))
    chart.line(curves.cycles, lines[1], "validation", tr("Validation rows"))
    if stop and stop.kept_cycle is not None:
        chart.line(
            [stop.kept_cycle] * 2, [up.low, up.high], "guide", tr("The weights that were kept")
        )
    name = loss_label(model.network.shape, stage.settings)
    caption = tr("The {loss} of the median network.") if model.committee else tr("The {loss}.")
    drawing = [chart.svg(tr("The loss by cycle")), chart.key()]
    return figure(tr("Loss"), drawing, caption.format(loss=name))


def _settings(evidence: Evidence) -> list[tuple[str, str]]:
    settings, pairs = evidence.stage.settings, []
    unusual = settings.differences(Settings())
    for name, each in DECLARATIONS.items():
        is_idle = each.group == "series" and not evidence.model.series
        if settings.applies(name) and (name in _ALWAYS or name in unusual) and not is_idle:
            pairs.append((each.label, each.shown(getattr(settings, name)).strip()))
    return list((dict(pairs) | _as_applied(evidence)).items())


def _as_applied(evidence: Evidence) -> dict[str, str]:
    """Where a setting leaves the choice to the kind of the standards."""
    shape, settings = evidence.model.network.shape, evidence.stage.settings
    words = {DECLARATIONS["loss"].label: loss_label(shape, settings).capitalize()}
    if settings.output == MATCHED and not evidence.model.has_classes:
        words[DECLARATIONS["output"].label] = tr("Linear")
    return words
