"""The parts of a C file for a model of a series."""

from collections.abc import Iterator
from string import Template

import numpy as np
from numpy.typing import ArrayLike

from ..encoding.codes import LARGEST_LOG
from ..series.smoothing import DAMPING
from .c_columns import DUST, comment, real_array
from .forecast import INTERVAL, ForecastPlan

_USAGE = Template("""\
 *     network_state state;
 *     network_forecast forecasts[NETWORK_STANDARDS];
 *     network_start(&state);
 *     network_step(&state, NULL, NULL, forecasts);    once for each step
 *
 * The first step is for $first, and each is one $step on.""")

# C has no empty array, so each has one number to spare.
_DECLARATIONS = Template("""\
#define NETWORK_LAGS $lags
#define NETWORK_INPUT_LAGS $input_lags
#define NETWORK_OTHERS $others /* The inputs' numbers, once they are encoded. */

/* Earlier values come newest first. */
typedef struct {
    unsigned long step, unseen[NETWORK_STANDARDS];
    network_real level[NETWORK_STANDARDS], slope[NETWORK_STANDARDS];
    network_real recent[NETWORK_STANDARDS * NETWORK_LAGS + 1];
    network_real earlier[NETWORK_OTHERS * NETWORK_INPUT_LAGS + 1], usual[NETWORK_OTHERS + 1];$memory
} network_state;

typedef struct {
    network_real value, low, high; /* The band is meant to hold $interval of the true values. */
} network_forecast;

/* The series just after its last value. */
void network_start(network_state *state);

/* Forecasts the next step of each standard. $threads
 * `inputs` has this step's; any that is missing, or all if it is NULL, stay as they were.
 * `actual` is NULL, or has the true values, from which later steps go on; NAN for one unknown. */
void network_step(network_state *state, const network_value *inputs, const network_real *actual,
                  network_forecast *forecasts);
""")

_ENTRIES = Template("""\
void network_start(network_state *state)
{
    memset(state, 0, sizeof *state);
$start
}

static void network_push(network_real *earlier, size_t count, network_real newest)
{
    if (!count) return;
    memmove(earlier + 1, earlier, (count - 1) * sizeof *earlier);
    earlier[0] = newest;
}

static network_real network_in_units(network_real z, size_t standard)
{
    network_real x = $in_units;
    return network_is_never_negative[standard] > 0 && x < 0 ? 0 : x;
}

void network_step(network_state *state, const network_value *inputs, const network_real *actual,
                  network_forecast *forecasts)
{
    size_t lags = NETWORK_LAGS, input_lags = NETWORK_INPUT_LAGS, others = NETWORK_OTHERS;
    size_t planned = $planned, season = $season, widths = $widths;
    const network_real damping = (network_real)$damping, pace = (network_real)$pace;
    ${storage}network_real now[NETWORK_OTHERS + 1], sources[$sources];
    network_real expected[NETWORK_STANDARDS], corrections[NETWORK_STANDARDS];
    size_t count = 0;
    for (size_t i = 0; i < others; i++)
        now[i] = network_is_ahead[i] > 0 && state->step < planned
                     ? network_planned[state->step * others + i] : state->earlier[i * input_lags];
    $encode

    /* A smoothing says what to expect, and the network sees how the past differed from that. */
    for (size_t k = 0; k < NETWORK_STANDARDS; k++) {
        expected[k] = state->level[k] + network_drift[k] + damping * state->slope[k];
        for (size_t j = 0; j < lags; j++)
            sources[count++] = state->recent[k * lags + j] - expected[k];
    }
    for (size_t i = 0; i < others; i++)
        if (network_is_ahead[i] > 0) sources[count++] = now[i] - state->usual[i];
    for (size_t i = 0; i < others; i++)
        for (size_t j = 0; j < input_lags && network_is_ahead[i] < 1; j++)
            sources[count++] = state->earlier[i * input_lags + j] - state->usual[i];
    for (size_t i = 0; i < count; i++)
        sources[i] = (sources[i] - network_offsets[i]) / network_scales[i];
    network_run(${memory}sources, corrections);

    for (size_t k = 0; k < NETWORK_STANDARDS; k++) {
        unsigned long ahead = ++state->unseen[k], known = ahead < widths ? ahead : widths;
        network_real beyond = (network_real)ahead / (network_real)known;
        network_real width = network_half_widths[k * widths + known - 1]
                             * NETWORK_MATH(pow)(beyond, network_widening[k]);
        network_real base = expected[k] + network_season[k * season + state->step % season];
        network_real surprise = corrections[k] * network_standards[k].scale;
        forecasts[k].value = network_in_units(base + surprise, k);
        forecasts[k].low = network_in_units(base + surprise - width, k);
        forecasts[k].high = network_in_units(base + surprise + width, k);
        if (actual && $is_actual) {
            surprise = $actual - base;
            state->unseen[k] = 0;
        }
        state->level[k] = expected[k] + network_alpha[k] * surprise;
        state->slope[k] = damping * state->slope[k] + network_beta[k] * surprise;
        network_push(state->recent + k * lags, lags, expected[k] + surprise);
    }
    for (size_t i = 0; i < others; i++) {
        network_push(state->earlier + i * input_lags, input_lags, now[i]);
        state->usual[i] += pace * (now[i] - state->usual[i]);
    }
    state->step++;
}
""")


def usage(plan: ForecastPlan) -> str:
    first = comment(plan.ending.times(1).text(0))
    return _USAGE.substitute(first=first, step=plan.ending.calendar.step_name)


def declarations(plan: ForecastPlan, threads: str) -> str:
    _, input_lags, others = plan.ending.state.earlier.shape
    return _DECLARATIONS.substitute(
        lags=plan.ending.state.recent.shape[1],
        input_lags=input_lags,
        others=others,
        memory="\n    network_memory memory;" if plan.memory else "",
        interval=f"{INTERVAL:.0%}",
        threads=threads,
    )


def entries(plan: ForecastPlan, storage: str) -> Iterator[str]:
    state, encoder = plan.ending.state, plan.model.series
    start: dict[str, ArrayLike] = {
        "level": state.level,
        "slope": np.where(np.abs(state.slope) < np.abs(state.level) * DUST, 0, state.slope),
        "recent": state.recent[0].T,
        "earlier": state.earlier[0].T,
        "usual": state.usual,
    }
    if plan.memory:
        start["memory"] = np.concatenate(plan.memory)
    fixed: dict[str, ArrayLike] = {
        "drift": state.drift,
        "alpha": state.alpha,
        "beta": state.beta,
        "is_never_negative": plan.is_floored,
        "season": plan.season.T,
        "half_widths": plan.widths.T,
        "widening": plan.widening,
        "offsets": plan.offsets,
        "scales": plan.scales,
        "is_ahead": encoder.is_ahead,
        "planned": plan.planned,
    }
    for name, numbers in (fixed | {f"first_{name}": each for name, each in start.items()}).items():
        yield from real_array(f"network_{name}", np.ravel(numbers).astype(float).tolist() or [0.0])
    is_log = encoder.is_log
    yield _ENTRIES.substitute(
        start="\n".join(
            f"    memcpy(&state->{name}, network_first_{name}, sizeof network_first_{name});"
            for name in start
        ),
        in_units=f"NETWORK_MATH(exp)(z < {LARGEST_LOG} ? z : {LARGEST_LOG})" if is_log else "z",
        planned=len(plan.planned),
        season=len(plan.season),
        widths=len(plan.widths),
        damping=DAMPING,
        pace=state.pace,
        storage=storage,
        sources=len(plan.offsets),
        encode="if (inputs) network_encode_all(inputs, now);"
        if encoder.sources
        else "(void)inputs;",
        memory="&state->memory, " if plan.memory else "",
        is_actual="actual[k] > 0" if is_log else "!isnan(actual[k])",
        actual="NETWORK_MATH(log)(actual[k])" if is_log else "actual[k]",
    )
