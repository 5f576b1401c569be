"""Every setting, declared once. The defaults are those of the `textbook` recipe."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted, with_semicolons
from ..network import ACTIVATIONS, FEEDBACK_KINDS, HIDDEN_ACTIVATIONS, MATCHED, STEP, Dense, Layer
from ..optimisers import OPTIMISERS
from .declaration import Declaration, declare
from .values import (
    Choice,
    ClassWeighting,
    ClassWeights,
    Number,
    OptionalChance,
    PerLayer,
    Switch,
    Whole,
)

_ACTIVATIONS = {name: activation.label for name, activation in ACTIVATIONS.items()}
_FEEDBACKS = {name: kind.label for name, kind in FEEDBACK_KINDS.items()}
_MOST_CYCLES = 10**12
LONGEST_HORIZON = 1_000  # It is forecast afresh for every frame.
MOST_PENALTY = 1_000
_SEEDS = Whole(0, 2**32 - 1)


def _has_rate(settings: "Settings") -> bool:
    return OPTIMISERS[settings.optimiser].has_rate


def _has_slopes(settings: "Settings") -> bool:
    return not settings.is_perceptron


def _has_hidden_layers(settings: "Settings") -> bool:
    return bool(settings.hidden)


def _feeds_back(settings: "Settings") -> bool:
    return settings.has_feedback


def _validates(settings: "Settings") -> bool:
    return settings.in_force("validation") > 0


def _is_one_network(settings: "Settings") -> bool:
    return not settings.is_committee


@dataclass(frozen=True)
class Settings:
    # fmt: off
    recipe: str = declare(
        "textbook", tr("Recipe"), "recipe",
        Choice({
            "auto": tr("Auto"), "committee": tr("Committee"), "textbook": tr("Textbook"),
            "batch": tr_as("recipe", "Batch"), "online": tr_as("recipe", "Online"),
            "perceptron": tr("Perceptron"),
        }),
        tr(
            "Presets every setting. Auto suits one network to the table, and Committee averages "
            "many."
        ),
        restarts=True,
    )
    folds: int = declare(
        1, tr_as("setting", "Folds"), "network", Whole(1, 10),
        tr(
            "With several, a committee: for each fold of the rows, four networks learn all the "
            "others."
        ),
        restarts=True,
    )
    hidden: tuple[int, ...] = declare(
        (8,), tr("Hidden layers"), "network", PerLayer(Whole(1, 10_000)),
        tr("Neurons in each layer, between commas. Type none for no layer."),
        restarts=True, applies=_has_slopes,
    )
    activation: tuple[str, ...] = declare(
        ("sigmoid",), tr("Activation"), "network",
        PerLayer(Choice({name: _ACTIVATIONS[name] for name in HIDDEN_ACTIVATIONS})),
        tr("What a hidden neuron does to its sum. The last one named serves any further layers."),
        restarts=True, applies=_has_hidden_layers,
    )
    feedback: str = declare(
        "none", tr("Feedback"), "network",
        Choice({"none": tr("None")} | _FEEDBACKS),
        tr("Hidden neurons are also given their layer's values from the row before, as a memory."),
        restarts=True, applies=_has_hidden_layers,
    )
    output: str = declare(
        "sigmoid", tr("Output"), "network",
        Choice({MATCHED: tr("Softmax / linear")} | _ACTIVATIONS),
        tr("The outputs' activation. The first is softmax for classes and linear for numbers."),
        restarts=True,
    )
    biases: bool = declare(
        True, tr("Biases"), "network", Switch(),
        tr("Give each neuron a constant to add to its sum."),
        restarts=True,
    )
    start_weights: str = declare(
        "half", tr("Start weights"), "network",
        Choice({
            "xavier": "Xavier", "he": "He", "unit": tr("−1 to 1"), "half": tr("−0.5 to 0.5"),
            "negative": tr("−1 to 0"), "fixed": tr("Fixed ±1"),
            "spread": tr_as("start weights", "Spread"),
        }),
        tr("How the first weights are drawn. Xavier suits tanh, He ReLU, and Spread wavy curves."),
        restarts=True,
    )
    half_size: bool = declare(
        False, tr("Start small"), "network", Switch(),
        tr("Begin each hidden layer with (inputs + outputs) / 2 neurons."),
        restarts=True, applies=_has_hidden_layers,
    )
    seed: int = declare(
        1, tr("Seed"), "network", _SEEDS,
        tr("The same seed gives the same start weights and the same run."),
        restarts=True,
    )
    optimiser: str = declare(
        "descent", tr("Optimiser"), "learning",
        Choice({name: optimiser.label for name, optimiser in OPTIMISERS.items()}),
        tr("How the gradient becomes a change of the weights."),
        applies=_has_slopes,
    )
    rate: float = declare(
        0.5, tr("Rate"), "learning", Number(0, 1e9, above_least=True),
        tr("The size of each step. Too low crawls; too high overshoots."),
        applies=_has_rate,
    )
    fade: bool = declare(
        False, tr("Fade rate"), "learning", Switch(),
        tr("The rate falls evenly to zero at the cycle limit, so that the weights settle."),
        applies=_has_rate,
    )
    momentum: float = declare(
        0.0, tr("Momentum"), "learning", Number(0, 0.999),
        tr("The share of the last step that is added to the next."),
        applies=lambda settings: settings.optimiser == "descent" and _has_slopes(settings),
    )
    batch_size: int = declare(
        1, tr("Batch size"), "learning", Whole(0, 10**9),
        tr("Samples, or with feedback sequences, for each update: 0 updates once a cycle."),
        applies=_has_rate,
    )
    shuffle: bool = declare(
        False, tr("Shuffle"), "learning", Switch(),
        tr("Meet the samples in a new order in each cycle."),
        applies=lambda settings: _has_rate(settings) and settings.batch_size > 0,
    )
    loss: str = declare(
        "squared", tr("Loss"), "learning",
        Choice({"squared": tr("Squared error"), "cross-entropy": tr("Cross-entropy")}),
        tr("What training lowers. Linear outputs always use squared error."),
        applies=lambda settings: (
            settings.output in ("matched", "sigmoid") and not settings.solves
        ),
    )
    divisor: str = declare(
        "n", tr("Divisor"), "learning", Choice({"1": "1", "sqrt-n": "√N", "n": "N"}),
        tr("What the gradient summed over a batch of N samples is divided by."),
        applies=lambda settings: (
            settings.optimiser == "descent" and (settings.batch_size != 1 or settings.has_feedback)
        ),
    )
    flat_spot: float = declare(
        0.0, tr("Added slope"), "learning", Number(0, 1),
        tr("Added to each output's slope, so that a saturated output goes on learning."),
        applies=lambda settings: (
            settings.output in ("sigmoid", "tanh")
            and settings.in_force("loss") == "squared"
            and not settings.solves
        ),
    )
    l1: float = declare(
        0.0, "L1", "learning", Number(0, MOST_PENALTY),
        tr("Pulls every weight towards zero by a fixed amount, so few stay large."),
        applies=lambda settings: _has_slopes(settings) and not settings.solves,
    )
    l2: float = declare(
        0.0, "L2", "learning", Number(0, MOST_PENALTY),
        tr("Pulls each weight towards zero in proportion to its size, for a smoother fit."),
        applies=_has_slopes,
    )
    input_penalty: float = declare(
        0.0, tr("Input penalty"), "learning", Number(0, MOST_PENALTY),
        tr(
            "Pulls all of an input's weights towards zero together, so that useless inputs drop "
            "out."
        ),
        applies=lambda settings: (
            _has_slopes(settings) and not (settings.solves or settings.has_feedback)
        ),
    )
    ease_in: float = declare(
        0.0, tr("Ease in"), "learning", Number(0, 1),
        tr("The share of the cycles over which the penalties rise, so that no input goes untried."),
        applies=lambda settings: settings.has_penalty and settings.in_force("fade"),
    )
    relative_penalty: bool = declare(
        False, tr("Relative penalty"), "learning", Switch(),
        tr("Multiply the penalties by the mean squared error, so they ease as the fit improves."),
        applies=lambda settings: settings.has_penalty and not settings.solves,
    )
    dropout: float = declare(
        0.0, tr("Dropout"), "learning", Number(0, 0.9),
        tr(
            "The share of hidden neurons that are silenced, afresh for each sample, while "
            "learning."
        ),
        applies=lambda settings: _has_rate(settings) and _has_hidden_layers(settings),
    )
    clip: float = declare(
        1.0, tr_as("setting", "Clip"), "learning", Number(0, 1e9),
        tr("A gradient longer than this is shortened to it, lest one step undo all; 0 is never."),
        applies=lambda settings: _feeds_back(settings) and _has_rate(settings),
    )
    truncation: int = declare(
        100, tr("Truncation"), "learning", Whole(1, 10_000),
        tr("The most steps that blame goes back. Longer sequences are learned piece by piece."),
        applies=_feeds_back,
    )
    numbers: str = declare(
        "float64", tr_as("setting", "Numbers"), "learning",
        Choice({"float64": "float64", "float32": "float32"}),
        tr("The number type in training. float32 has 7 digits and is much faster."),
        applies=lambda settings: not settings.solves,
    )
    threads: int = declare(
        0, tr_as("setting", "Threads"), "learning", Whole(0, 1024),
        tr("The most threads for a large batch or a committee; 0 is all. The result is the same."),
    )
    precision: float = declare(
        0.05, tr_as("setting", "Precision"), "stopping", Number(0, 1e9),
        tr("Training ends when the error is this small."),
        applies=_is_one_network,
    )
    measure: str = declare(
        "max", tr_as("setting", "Error"), "stopping",
        Choice({"mean": tr("Mean error"), "max": tr("Max error")}),
        tr("The error that is held against the precision and the stall limit."),
    )
    cycles: int = declare(
        100_000, tr("Cycle limit"), "stopping", Whole(0, _MOST_CYCLES),
        tr("Training ends after this many passes over the samples."),
    )
    stall_limit: int = declare(
        0, tr("Stall limit"), "stopping", Whole(0, _MOST_CYCLES),
        tr("An attempt ends after this many cycles with no gain; 0 is never."),
        applies=_is_one_network,
    )
    least_gain: float = declare(
        0.0, tr("Least gain"), "stopping", Number(0, 0.9),
        tr("The share by which the error must fall to count as a gain."),
        applies=lambda settings: any(map(settings.in_force, ("stall_limit", "patience"))),
    )
    grow: bool = declare(
        True, tr_as("setting", "Grow"), "stopping", Switch(),
        tr("After a stall, start again with larger hidden layers."),
        applies=lambda settings: bool(settings.in_force("stall_limit") and settings.hidden),
    )
    largest_hidden: int = declare(
        128, tr("Size limit"), "stopping", Whole(1, 10_000),
        tr("Growth ends the run rather than pass this many neurons in a layer."),
        applies=lambda settings: settings.applies("grow") and settings.grow,
    )
    line_fallback: bool = declare(
        False, tr("Line if as good"), "stopping", Switch(),
        tr("At the end, a network for numbers becomes the straight line unless it does better."),
        applies=lambda settings: (
            settings.output in ("matched", "linear")
            and not (settings.has_feedback or settings.lags or settings.is_committee)
        ),
    )
    scale_inputs: bool = declare(
        False, tr("Scale inputs"), "samples", Switch(),
        tr("Bring each input to a mean of 0 and a spread of 1."),
        restarts=True,
    )
    ramps: int = declare(
        0, tr_as("setting", "Ramps"), "samples", Whole(0, 64),
        tr(
            "Give each number up to so many more inputs, which each rise over one part of its "
            "range."
        ),
        restarts=True, applies=lambda settings: not settings.lags,
    )
    scale_standards: bool = declare(
        False, tr("Scale standards"), "samples", Switch(),
        tr("Bring each standard within the outputs' reach. The table keeps your units."),
        restarts=True,
    )
    log_standards: bool = declare(
        False, tr("Log if skewed"), "samples", Switch(),
        tr(
            "Learn the logarithm of a standard that spans orders of magnitude, where that fits "
            "better."
        ),
        restarts=True,
        applies=lambda settings: (
            settings.scale_standards and settings.output in ("matched", "linear")
        ),
    )
    skip_wild: bool = declare(
        False, tr("Skip wild rows"), "samples", Switch(),
        tr("Leave out the few rows with a cell that lies very far from all the others."),
        restarts=True,
    )
    validation: float = declare(
        0.0, tr_as("setting", "Validation"), "samples", Number(0, 0.9),
        tr("The share of rows kept out of training, to show how well it generalises."),
        restarts=True, applies=_is_one_network,
    )
    hold_out: str = declare(
        "random", tr_as("setting", "Hold out"), "samples",
        Choice({"random": tr("At random"), "last": tr("Last rows")}),
        tr("Which rows validate. A series always holds out its latest."),
        restarts=True, applies=_validates,
    )
    split_seed: int = declare(
        1, tr("Split seed"), "samples", _SEEDS,
        tr("Another number holds out other rows."),
        restarts=True,
        applies=lambda settings: (
            settings.is_committee or (_validates(settings) and settings.hold_out == "random")
        ),
    )
    patience: int = declare(
        0, tr("Patience"), "samples", Whole(0, _MOST_CYCLES),
        tr("Stop early after this many cycles with no gain on the validation rows; 0 is never."),
        applies=_validates,
    )
    class_weights: ClassWeighting = declare(  # noqa: RUF009 - it is a text or a tuple
        "none", tr("Class weights"), "classes", ClassWeights(),
        tr(
            "Type balanced, or yes=5, to make a rare class count for more. That raises its "
            "chances."
        ),
        restarts=True, applies=_has_slopes,
    )
    threshold: float | None = declare(
        None, tr("Threshold"), "classes", OptionalChance(),
        tr(
            "Of two classes, the later one is the answer when its chance is above this; none is "
            "0.5."
        ),
        trains=False,
    )
    lags: int = declare(
        0, tr_as("setting", "Lags"), "series", Whole(0, 1_000),
        tr(
            "Earlier values as inputs. With any, the rows are a series, even without a time "
            "column."
        ),
        restarts=True,
    )
    season: int = declare(
        0, tr_as("setting", "Season"), "series", Whole(0, 100_000),
        tr("The steps in a cycle that repeats, such as 12 months; 0 is none."),
        restarts=True,
    )
    trend: str = declare(
        "none", tr("Trend"), "series",
        Choice({"none": tr("None"), "level": tr("Level"), "slope": tr("Slope")}),
        tr(
            "The smoothing follows nothing, the level, or its slope too. The network learns the "
            "rest."
        ),
        restarts=True,
    )
    log_series: bool = declare(
        False, tr("Log series"), "series", Switch(),
        tr("Forecast the logarithm, for swings that grow with the level."),
        restarts=True,
    )
    input_lags: int = declare(
        1, tr("Input lags"), "series", Whole(1, 1_000),
        tr("Earlier values of each other input that is not known ahead."),
        restarts=True,
    )
    horizon: int = declare(
        10, tr_as("setting", "Horizon"), "series", Whole(1, LONGEST_HORIZON),
        tr("The steps ahead that are forecast and scored. It changes nothing in training."),
        trains=False,
    )
    # fmt: on

    def __post_init__(self) -> None:
        for name, declaration in DECLARATIONS.items():
            object.__setattr__(self, name, declaration.check(getattr(self, name)))
        if not self.activation:
            raise InputError(tr("Activation must name at least one activation."))
        if self.is_perceptron and self.hidden:
            raise InputError(
                tr(
                    "A step has no slope, so no hidden layer can learn through it. Choose the "
                    "Perceptron recipe with no hidden layer, or another output."
                )
            )
        if self.is_perceptron and self.optimiser != "descent":
            raise InputError(
                tr(
                    "A step has no slope for {optimiser} to follow. Choose the Perceptron recipe "
                    "with its own rule, or another output.",
                    optimiser=OPTIMISERS[self.optimiser].label,
                )
            )
        if self.has_feedback and self.solves:
            raise InputError(
                tr(
                    "{optimiser} cannot train a network with feedback. Choose Adam, or set "
                    "Feedback to None.",
                    optimiser=OPTIMISERS[self.optimiser].label,
                )
            )

    @property
    def has_feedback(self) -> bool:
        return self.in_force("feedback") != "none"

    @property
    def has_penalty(self) -> bool:
        return any(map(self.in_force, ("l1", "l2", "input_penalty")))

    @property
    def hidden_kind(self) -> type[Layer]:
        return FEEDBACK_KINDS.get(self.feedback, Dense)

    @property
    def is_committee(self) -> bool:
        return self.folds > 1

    @property
    def is_perceptron(self) -> bool:
        """Its outputs are steps, which learn by Rosenblatt's rule."""
        return self.output == STEP

    @property
    def solves(self) -> bool:
        return OPTIMISERS[self.optimiser].solves

    @property
    def hidden_activations(self) -> tuple[str, ...]:
        last = len(self.activation) - 1
        return tuple(self.activation[min(layer, last)] for layer in range(len(self.hidden)))

    def applies(self, name: str) -> bool:
        return DECLARATIONS[name].applies(self)

    def in_force(self, name: str) -> Any:
        """A setting's value, or its default where the other settings leave it no effect."""
        return getattr(self if self.applies(name) else Settings, name)

    def but(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return replace(self, **checked_values(changes))

    def differences(self, other: "Settings") -> dict[str, Any]:
        """This one's values, where the other's are not the same."""
        values = {name: getattr(self, name) for name in DECLARATIONS}
        return {name: value for name, value in values.items() if value != getattr(other, name)}

    def text(self, name: str) -> str:
        """A setting's value as it is typed."""
        return DECLARATIONS[name].values.format(getattr(self, name))

    def describe(self, names: Iterable[str]) -> str:
        """Such as "Rate 0.5; Hidden layers 8"."""
        return with_semicolons(DECLARATIONS[name].describe(getattr(self, name)) for name in names)

    def needs_new_run(self, before: "Settings") -> bool:
        return any(DECLARATIONS[name].restarts for name in self.differences(before))


DECLARATIONS: dict[str, Declaration] = {
    field.name: field.metadata["declaration"] for field in fields(Settings)
}


def declaration_of(name: str) -> Declaration:
    if name not in DECLARATIONS:
        raise InputError(tr("There is no setting named {name}.", name=quoted(str(name))))
    return DECLARATIONS[name]


def checked_values(values: Mapping[str, Any]) -> dict[str, Any]:
    """Each by itself, as `Settings` would hold it."""
    return {name: declaration_of(name).check(value) for name, value in values.items()}
