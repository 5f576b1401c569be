"""Every setting, declared once. The defaults are those of the `textbook` recipe."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from ..errors import InputError
from ..messages import quoted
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


# fmt: off
@dataclass(frozen=True)
class Settings:
    recipe: str = declare(
        "textbook", "Recipe", "Recipe",
        Choice({
            "auto": "Auto", "committee": "Committee", "textbook": "Textbook", "batch": "Batch",
            "online": "Online", "perceptron": "Perceptron",
        }),
        "Presets every setting. Auto suits one network to the table, and Committee averages many.",
        restarts=True,
    )
    folds: int = declare(
        1, "Folds", "Network", Whole(1, 10),
        "With several, a committee: for each fold of the rows, four networks learn all the others.",
        restarts=True,
    )
    hidden: tuple[int, ...] = declare(
        (8,), "Hidden layers", "Network", PerLayer(Whole(1, 10_000)),
        "Neurons in each layer, between commas. Type none for no layer.",
        restarts=True, applies=_has_slopes,
    )
    activation: tuple[str, ...] = declare(
        ("sigmoid",), "Activation", "Network",
        PerLayer(Choice({name: _ACTIVATIONS[name] for name in HIDDEN_ACTIVATIONS})),
        "What a hidden neuron does to its sum. The last one named serves any further layers.",
        restarts=True, applies=_has_hidden_layers,
    )
    feedback: str = declare(
        "none", "Feedback", "Network",
        Choice({"none": "None"} | {name: kind.label for name, kind in FEEDBACK_KINDS.items()}),
        "Hidden neurons are also given their layer's values from the row before, as a memory.",
        restarts=True, applies=_has_hidden_layers,
    )
    output: str = declare(
        "sigmoid", "Output", "Network", Choice({MATCHED: "Softmax / linear"} | _ACTIVATIONS),
        "The outputs' activation. The first is softmax for classes and linear for numbers.",
        restarts=True,
    )
    biases: bool = declare(
        True, "Biases", "Network", Switch(),
        "Give each neuron a constant to add to its sum.",
        restarts=True,
    )
    start_weights: str = declare(
        "half", "Start weights", "Network",
        Choice({
            "xavier": "Xavier", "he": "He", "unit": "−1 to 1", "half": "−0.5 to 0.5",
            "negative": "−1 to 0", "fixed": "Fixed ±1", "spread": "Spread",
        }),
        "How the first weights are drawn. Xavier suits tanh, He ReLU, and Spread wavy curves.",
        restarts=True,
    )
    half_size: bool = declare(
        False, "Start small", "Network", Switch(),
        "Begin each hidden layer with (inputs + outputs) / 2 neurons.",
        restarts=True, applies=_has_hidden_layers,
    )
    seed: int = declare(
        1, "Seed", "Network", _SEEDS,
        "The same seed gives the same start weights and the same run.",
        restarts=True,
    )
    optimiser: str = declare(
        "descent", "Optimiser", "Learning",
        Choice({name: optimiser.label for name, optimiser in OPTIMISERS.items()}),
        "How the gradient becomes a change of the weights.",
        applies=_has_slopes,
    )
    rate: float = declare(
        0.5, "Rate", "Learning", Number(0, 1e9, above_least=True),
        "The size of each step. Too low crawls; too high overshoots.",
        applies=_has_rate,
    )
    fade: bool = declare(
        False, "Fade rate", "Learning", Switch(),
        "The rate falls evenly to zero at the cycle limit, so that the weights settle.",
        applies=_has_rate,
    )
    momentum: float = declare(
        0.0, "Momentum", "Learning", Number(0, 0.999),
        "The share of the last step that is added to the next.",
        applies=lambda settings: settings.optimiser == "descent" and _has_slopes(settings),
    )
    batch_size: int = declare(
        1, "Batch size", "Learning", Whole(0, 10**9),
        "Samples, or with feedback sequences, for each update: 0 updates once a cycle.",
        applies=_has_rate,
    )
    shuffle: bool = declare(
        False, "Shuffle", "Learning", Switch(),
        "Meet the samples in a new order in each cycle.",
        applies=lambda settings: _has_rate(settings) and settings.batch_size > 0,
    )
    loss: str = declare(
        "squared", "Loss", "Learning",
        Choice({"squared": "Squared error", "cross-entropy": "Cross-entropy"}),
        "What training lowers. Linear outputs always use squared error.",
        applies=lambda settings: (
            settings.output in ("matched", "sigmoid") and not settings.solves
        ),
    )
    divisor: str = declare(
        "n", "Divisor", "Learning", Choice({"1": "1", "sqrt-n": "√N", "n": "N"}),
        "What the gradient summed over a batch of N samples is divided by.",
        applies=lambda settings: (
            settings.optimiser == "descent" and (settings.batch_size != 1 or settings.has_feedback)
        ),
    )
    flat_spot: float = declare(
        0.0, "Added slope", "Learning", Number(0, 1),
        "Added to each output's slope, so that a saturated output goes on learning.",
        applies=lambda settings: (
            settings.output in ("sigmoid", "tanh")
            and settings.in_force("loss") == "squared"
            and not settings.solves
        ),
    )
    l1: float = declare(
        0.0, "L1", "Learning", Number(0, MOST_PENALTY),
        "Pulls every weight towards zero by a fixed amount, so few stay large.",
        applies=lambda settings: _has_slopes(settings) and not settings.solves,
    )
    l2: float = declare(
        0.0, "L2", "Learning", Number(0, MOST_PENALTY),
        "Pulls each weight towards zero in proportion to its size, for a smoother fit.",
        applies=_has_slopes,
    )
    input_penalty: float = declare(
        0.0, "Input penalty", "Learning", Number(0, MOST_PENALTY),
        "Pulls all of an input's weights towards zero together, so that useless inputs drop out.",
        applies=lambda settings: (
            _has_slopes(settings) and not (settings.solves or settings.has_feedback)
        ),
    )
    ease_in: float = declare(
        0.0, "Ease in", "Learning", Number(0, 1),
        "The share of the cycles over which the penalties rise, so that no input goes untried.",
        applies=lambda settings: settings.has_penalty and settings.in_force("fade"),
    )
    relative_penalty: bool = declare(
        False, "Relative penalty", "Learning", Switch(),
        "Multiply the penalties by the mean squared error, so they ease as the fit improves.",
        applies=lambda settings: settings.has_penalty and not settings.solves,
    )
    dropout: float = declare(
        0.0, "Dropout", "Learning", Number(0, 0.9),
        "The share of hidden neurons that are silenced, afresh for each sample, while learning.",
        applies=lambda settings: _has_rate(settings) and _has_hidden_layers(settings),
    )
    clip: float = declare(
        1.0, "Clip", "Learning", Number(0, 1e9),
        "A gradient longer than this is shortened to it, lest one step undo all; 0 is never.",
        applies=lambda settings: _feeds_back(settings) and _has_rate(settings),
    )
    truncation: int = declare(
        100, "Truncation", "Learning", Whole(1, 10_000),
        "The most steps that blame goes back. Longer sequences are learned piece by piece.",
        applies=_feeds_back,
    )
    numbers: str = declare(
        "float64", "Numbers", "Learning", Choice({"float64": "float64", "float32": "float32"}),
        "The number type in training. float32 has 7 digits and is much faster.",
        applies=lambda settings: not settings.solves,
    )
    threads: int = declare(
        0, "Threads", "Learning", Whole(0, 1024),
        "The most threads for a large batch or a committee; 0 is all. The result is the same.",
    )
    precision: float = declare(
        0.05, "Precision", "Stopping", Number(0, 1e9),
        "Training ends when the error is this small.",
        applies=_is_one_network,
    )
    measure: str = declare(
        "max", "Error", "Stopping", Choice({"mean": "Mean error", "max": "Max error"}),
        "The error that is held against the precision and the stall limit.",
    )
    cycles: int = declare(
        100_000, "Cycle limit", "Stopping", Whole(0, _MOST_CYCLES),
        "Training ends after this many passes over the samples.",
    )
    stall_limit: int = declare(
        0, "Stall limit", "Stopping", Whole(0, _MOST_CYCLES),
        "An attempt ends after this many cycles with no gain; 0 is never.",
        applies=_is_one_network,
    )
    least_gain: float = declare(
        0.0, "Least gain", "Stopping", Number(0, 0.9),
        "The share by which the error must fall to count as a gain.",
        applies=lambda settings: any(map(settings.in_force, ("stall_limit", "patience"))),
    )
    grow: bool = declare(
        True, "Grow", "Stopping", Switch(),
        "After a stall, start again with larger hidden layers.",
        applies=lambda settings: bool(settings.in_force("stall_limit") and settings.hidden),
    )
    largest_hidden: int = declare(
        128, "Size limit", "Stopping", Whole(1, 10_000),
        "Growth ends the run rather than pass this many neurons in a layer.",
        applies=lambda settings: settings.applies("grow") and settings.grow,
    )
    line_fallback: bool = declare(
        False, "Line if as good", "Stopping", Switch(),
        "At the end, a network for numbers becomes the straight line unless it does better.",
        applies=lambda settings: (
            settings.output in ("matched", "linear")
            and not (settings.has_feedback or settings.lags or settings.is_committee)
        ),
    )
    scale_inputs: bool = declare(
        False, "Scale inputs", "Samples", Switch(),
        "Bring each input to a mean of 0 and a spread of 1.",
        restarts=True,
    )
    ramps: int = declare(
        0, "Ramps", "Samples", Whole(0, 64),
        "Give each number up to so many more inputs, which each rise over one part of its range.",
        restarts=True, applies=lambda settings: not settings.lags,
    )
    scale_standards: bool = declare(
        False, "Scale standards", "Samples", Switch(),
        "Bring each standard within the outputs' reach. The table keeps your units.",
        restarts=True,
    )
    log_standards: bool = declare(
        False, "Log if skewed", "Samples", Switch(),
        "Learn the logarithm of a standard that spans orders of magnitude, where that fits better.",
        restarts=True,
        applies=lambda settings: (
            settings.scale_standards and settings.output in ("matched", "linear")
        ),
    )
    skip_wild: bool = declare(
        False, "Skip wild rows", "Samples", Switch(),
        "Leave out the few rows with a cell that lies very far from all the others.",
        restarts=True,
    )
    validation: float = declare(
        0.0, "Validation", "Samples", Number(0, 0.9),
        "The share of rows kept out of training, to show how well it generalises.",
        restarts=True, applies=_is_one_network,
    )
    hold_out: str = declare(
        "random", "Hold out", "Samples", Choice({"random": "At random", "last": "Last rows"}),
        "Which rows validate. A series always holds out its latest.",
        restarts=True, applies=_validates,
    )
    split_seed: int = declare(
        1, "Split seed", "Samples", _SEEDS,
        "Another number holds out other rows.",
        restarts=True,
        applies=lambda settings: (
            settings.is_committee or (_validates(settings) and settings.hold_out == "random")
        ),
    )
    patience: int = declare(
        0, "Patience", "Samples", Whole(0, _MOST_CYCLES),
        "Stop early after this many cycles with no gain on the validation rows; 0 is never.",
        applies=_validates,
    )
    class_weights: ClassWeighting = declare(  # noqa: RUF009 - it is a text or a tuple
        "none", "Class weights", "Classes", ClassWeights(),
        "Type balanced, or yes=5, to make a rare class count for more. That raises its chances.",
        restarts=True, applies=_has_slopes,
    )
    threshold: float | None = declare(
        None, "Threshold", "Classes", OptionalChance(),
        "Of two classes, the later one is the answer when its chance is above this; none is 0.5.",
        trains=False,
    )
    lags: int = declare(
        0, "Lags", "Series", Whole(0, 1_000),
        "Earlier values as inputs. With any, the rows are a series, even without a time column.",
        restarts=True,
    )
    season: int = declare(
        0, "Season", "Series", Whole(0, 100_000),
        "The steps in a cycle that repeats, such as 12 months; 0 is none.",
        restarts=True,
    )
    trend: str = declare(
        "none", "Trend", "Series",
        Choice({"none": "None", "level": "Level", "slope": "Slope"}),
        "The smoothing follows nothing, the level, or its slope too. The network learns the rest.",
        restarts=True,
    )
    log_series: bool = declare(
        False, "Log series", "Series", Switch(),
        "Forecast the logarithm, for swings that grow with the level.",
        restarts=True,
    )
    input_lags: int = declare(
        1, "Input lags", "Series", Whole(1, 1_000),
        "Earlier values of each other input that is not known ahead.",
        restarts=True,
    )
    horizon: int = declare(
        10, "Horizon", "Series", Whole(1, LONGEST_HORIZON),
        "The steps ahead that are forecast and scored. It changes nothing in training.",
        trains=False,
    )
    # fmt: on

    def __post_init__(self) -> None:
        for name, declaration in DECLARATIONS.items():
            object.__setattr__(self, name, declaration.check(getattr(self, name)))
        if not self.activation:
            raise InputError("Activation must name at least one activation.")
        if self.is_perceptron and self.hidden:
            raise InputError(
                "A step has no slope, so no hidden layer can learn through it. Choose the "
                "Perceptron recipe with no hidden layer, or another output."
            )
        if self.is_perceptron and self.optimiser != "descent":
            raise InputError(
                f"A step has no slope for {OPTIMISERS[self.optimiser].label} to follow. Choose "
                "the Perceptron recipe with its own rule, or another output."
            )
        if self.has_feedback and self.solves:
            raise InputError(
                f"{OPTIMISERS[self.optimiser].label} cannot train a network with feedback. Choose "
                "Adam, or set Feedback to None."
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
        if unknown := changes.keys() - DECLARATIONS.keys():
            raise InputError(f"There is no setting named {quoted(min(unknown))}.")
        return replace(self, **changes)

    def differences(self, other: "Settings") -> dict[str, Any]:
        """This one's values, where the other's are not the same."""
        values = {name: getattr(self, name) for name in DECLARATIONS}
        return {name: value for name, value in values.items() if value != getattr(other, name)}

    def text(self, name: str) -> str:
        """A setting's value as it is typed."""
        return DECLARATIONS[name].values.format(getattr(self, name))

    def describe(self, names: Iterable[str]) -> str:
        """Such as "Rate 0.5; Hidden layers 8"."""
        return "; ".join(DECLARATIONS[name].describe(getattr(self, name)) for name in names)

    def needs_new_run(self, before: "Settings") -> bool:
        return any(DECLARATIONS[name].restarts for name in self.differences(before))


DECLARATIONS: dict[str, Declaration] = {
    field.name: field.metadata["declaration"] for field in fields(Settings)
}
