"""The parts of a Python module for a model of a series."""

from collections.abc import Iterator
from pprint import pformat

from ..encoding.codes import LARGEST_LOG
from ..model.answer_columns import bound_names
from ..series.smoothing import DAMPING
from .forecast import INTERVAL, ForecastPlan

_ENTRIES = '''
def forecast(steps=None, future=None, interval={interval}):
    """Lists by name: the time, and each of STANDARDS with its low and its high.

    `future` has, by name, a list of values for each input that is known ahead.
    """
    future, state, columns = future or {{}}, new_state(), {{}}
    if future and set(future) != set(KNOWN_AHEAD):
        raise ValueError(f"Give the future of {{KNOWN_AHEAD}}, not of {{list(future)}}.")
    future = {{name: list(cells) for name, cells in future.items()}}
    if steps is None:
        steps = min(map(len, future.values()), default={horizon})
    for at in range(steps):
        given = {{name: cells[min(at, len(cells) - 1)] for name, cells in future.items()}}
        for name, value in step(state, given, interval=interval).items():
            columns.setdefault(name, []).append(value)
    return columns


def new_state():
    """The series just after its last value. Each step changes it."""
    return deepcopy(START)


def step(state, inputs=None, actual=None, interval={interval}):
    """The next step's forecast, by name.

    `inputs` has this step's values of any of INPUTS, by name. The others stay as they were.
    `actual` has the true values of any of STANDARDS, from which the steps after this go on.
    """
    if not 0 < interval < 1:
        raise ValueError("The interval must lie between 0 and 1.")
    inputs, actual = inputs or {{}}, actual or {{}}
    for given, columns in ((inputs, INPUTS), (actual, STANDARDS)):
        for name in set(given) - {{column["name"] for column in columns}}:
            raise ValueError(f"There is no such column as {{name!r}}.")
    at, now, usual = state["step"], other_inputs(state, inputs), state["usual"]
    series = list(zip(STANDARDS, SERIES, state["series"]))

    # A smoothing says what to expect, and the network sees how the past differed from that.
    expected = [s["level"] + fixed["drift"] + DAMPING * s["slope"] for _, fixed, s in series]
    raw = [x - e for (_, _, s), e in zip(series, expected) for x in s["recent"]]
    raw += [x - u for x, u, ahead in zip(now, usual, IS_AHEAD) if ahead]
    for earlier, u, ahead in zip(state["earlier"], usual, IS_AHEAD):
        raw += [] if ahead else [x - u for x in earlier]
    corrections = run([(x - offset) / scale for x, (offset, scale) in zip(raw, SCALING)]{memory})

    answers = {{TIME["name"]: time_of(at)}}
    wider = NormalDist().inv_cdf((1 + interval) / 2) / NormalDist().inv_cdf((1 + {interval}) / 2)
    for (column, fixed, s), e, y in zip(series, expected, corrections):
        name, surprise, widths = column["name"], y * column["scale"], fixed["half_widths"]
        swing = fixed["season"][at % len(fixed["season"])]
        s["unseen"] += 1
        beyond = max(s["unseen"] / len(widths), 1) ** fixed["widening"]
        width = wider * widths[min(s["unseen"], len(widths)) - 1] * beyond
        for key, offset in zip((name, *fixed["band_names"]), (0, -width, width)):
            z = e + swing + surprise + offset
            z = exp(min(z, {largest_log})) if IS_LOG else z
            answers[key] = max(z, 0.0) if fixed["is_never_negative"] else z
        true = actual.get(name)
        if true is not None and true == true and (true > 0 or not IS_LOG):
            surprise, s["unseen"] = (log(true) if IS_LOG else true) - swing - e, 0
        s["level"] = e + fixed["alpha"] * surprise
        s["slope"] = DAMPING * s["slope"] + fixed["beta"] * surprise
        s["recent"] = [e + surprise, *s["recent"]][:-1]
    state["earlier"] = [[x, *earlier][:-1] for x, earlier in zip(now, state["earlier"])]
    state["usual"] = [u + PACE * (x - u) for x, u in zip(now, usual)]
    state["step"] += 1
    return answers


def other_inputs(state, inputs):
    """Encoded: those that are given, else those that the table had ahead, else the last."""
    now = [earlier[0] for earlier in state["earlier"]]
    if state["step"] < len(PLANNED):
        now = [p if ahead else x for x, p, ahead in zip(now, PLANNED[state["step"]], IS_AHEAD)]
    first = 0
    for column, cell in checked([inputs.get(column["name"]) for column in INPUTS]):
        numbers = encode(column, cell)
        if cell is not None:
            now[first : first + len(numbers)] = numbers
        first += len(numbers)
    return now


def time_of(at):
    onward = (TIME["first"] + at) * TIME["step"]
    if not TIME["is_date"]:
        return round(TIME["last"] + onward, 9)
    time = datetime(1970, 1, 1) + timedelta(seconds=TIME["last"])
    if TIME["unit"] == "months":
        year, month = divmod(12 * time.year + time.month - 1 + int(onward), 12)
        end = (datetime(year, month + 1, 28) + timedelta(4)).replace(day=1) - timedelta(1)
        day = end.day if TIME["is_month_end"] else min(time.day, end.day)
        return time.replace(year, month + 1, day)
    if TIME["unit"] == "weekdays":
        weeks, day = divmod(min(time.weekday(), 4) + int(onward), 5)
        return time + timedelta(7 * weeks + day - time.weekday())
    return time + timedelta(seconds=onward)

'''

MAIN = """
if __name__ == "__main__":
    if hasattr(sys.stdout, "reconfigure"):  # A pipe on Windows would not hold every name.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        table = forecast(*map(int, sys.argv[1:2]))
    except ValueError as error:
        sys.exit(str(error))
    is_daily = TIME["unit"] in ("months", "weekdays") or TIME["step"] % 86400 == 0
    if table and TIME["is_date"] and is_daily and TIME["last"] % 86400 == 0:
        table[TIME["name"]] = [time.date() for time in table[TIME["name"]]]
    csv.writer(sys.stdout, lineterminator="\\n").writerows([table, *zip(*table.values())])"""


def entries(plan: ForecastPlan) -> str:
    return _ENTRIES.format(
        interval=INTERVAL,
        horizon=plan.model.horizon,
        largest_log=LARGEST_LOG,
        memory=', state["memory"]' if plan.memory else "",
    )


def constants(plan: ForecastPlan) -> Iterator[str]:
    state, calendar, encoder = plan.ending.state, plan.ending.calendar, plan.model.series
    standards, heads = range(len(encoder.standards)), plan.model.schema.standards
    named = {
        "KNOWN_AHEAD": plan.known_ahead,
        "IS_LOG": encoder.is_log,
        "DAMPING": DAMPING,
        "PACE": state.pace,
        "TIME": {
            "name": plan.ending.time.name,
            "is_date": plan.ending.time.kind == "date",
            "unit": calendar.unit,
            "step": float(calendar.step),
            "last": float(calendar.last_time),
            "first": plan.ending.position - int(calendar.last),
            "is_month_end": calendar.is_month_end,
        },
        "SERIES": [
            {
                "drift": float(state.drift[at]),
                "alpha": float(state.alpha[at]),
                "beta": float(state.beta[at]),
                "is_never_negative": plan.is_floored[at],
                "season": plan.season[:, at].tolist(),
                "band_names": bound_names(heads[at], [plan.ending.time, *heads]),
                "half_widths": plan.widths[:, at].tolist(),
                "widening": float(plan.widening[at]),
            }
            for at in standards
        ],
        "SCALING": list(zip(plan.offsets.tolist(), plan.scales.tolist(), strict=True)),
        "IS_AHEAD": encoder.is_ahead.tolist(),
        "PLANNED": plan.planned.tolist(),
        "START": {
            "step": 0,
            "series": [
                {
                    "level": float(state.level[0, at]),
                    "slope": float(state.slope[0, at]),
                    "recent": state.recent[0, :, at].tolist(),
                    "unseen": 0,
                }
                for at in standards
            ],
            "earlier": state.earlier[0].T.tolist(),
            "usual": state.usual[0].tolist(),
            "memory": plan.memory,
        },
    }
    yield "\n# Earlier values come newest first. With IS_LOG, a series is held as logarithms."
    for name, value in named.items():
        text = pformat(value, width=90, compact=True, sort_dicts=False)
        yield f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))
