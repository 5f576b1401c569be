"""`backproplab try`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from typing import Any

from ...engine import InputError
from ...engine.messages import counted, quoted
from ...engine.trials import Cluster, Comparison, Plan, parse_values, plan_trials, write_comparison
from .reading import add_reading_arguments
from .setting_flags import add_setting_flags, idle_flags, settings_from
from .sources import add_source_arguments, source_from
from .terminal import progress_bar, remark


def add_arguments(parser: ArgumentParser) -> None:
    add_source_arguments(parser, "a data file, or a project whose settings are varied")
    add = parser.add_argument
    add(
        "--vary",
        action="append",
        default=[],
        metavar="'NAME=A;B'",
        help="a setting and the values to try, in quotes; may be repeated, for every combination",
    )
    add("--seeds", type=int, metavar="N", help="runs of each; by default 1 with folds, else 3")
    add(
        "--test-folds",
        type=int,
        metavar="N",
        help="score on so many folds that are kept out of training; 0 is none, and 5 is usual",
    )
    add("--cluster", metavar="ADDRESS", help="run on this Dask scheduler, as in tcp://HOST:8786")
    add("--each-run", action="store_true", help="a line for each run, not for each combination")
    add_reading_arguments(parser)
    add_setting_flags(parser)


def run(arguments: Namespace) -> int:
    vary, fixed = _varied(arguments.vary), settings_from(arguments)
    source = source_from(arguments, has_lags=bool(fixed.get("lags") or any(vary.get("lags", ()))))
    plan = plan_trials(source, vary, arguments.seeds, arguments.test_folds, fixed)
    idle = [idle_flags(fixed, each.settings) for each in plan.combinations if each.settings]
    remark(*(line for line in idle[0] if all(line in lines for lines in idle)))
    comparison = Comparison(plan)
    try:
        with ExitStack() as stack:
            cluster = None
            if arguments.cluster is not None:
                cluster = stack.enter_context(Cluster(arguments.cluster))
                if not cluster.worker_count:
                    remark("The cluster has no worker yet, so the runs wait for one.")
            _announce(plan)
            comparison.run(cluster, stack.enter_context(progress_bar("Trying")))
    finally:  # Ctrl+C or a lost cluster leaves what is done.
        if comparison.outcomes:
            write_comparison(comparison, sys.stdout, arguments.each_run)
            sys.stdout.flush()
            _conclude(comparison)
    if not comparison.outcomes:
        raise InputError(comparison.results[0].problem)
    return 0


def _varied(texts: list[str]) -> dict[str, list[Any]]:
    vary: dict[str, list[Any]] = {}
    for text in texts:
        name, equals, values = text.partition("=")
        name = name.strip().lstrip("-").replace("-", "_")
        if not equals:
            raise InputError(
                f"--vary takes a setting and values, as in 'rate=1;2', not {quoted(text)}."
            )
        try:
            vary[name] = list(dict.fromkeys([*vary.get(name, ()), *parse_values(name, values)]))
        except InputError as error:
            raise InputError(f"--vary: {error}") from None
    for name in (name for name, values in vary.items() if len(values) == 1):
        remark(f"--vary {name} has only one value. A shell needs quotes, as in '{name}=A;B'.")
    return vary


def _announce(plan: Plan) -> None:
    standards = (f"{quoted(c.name)} ({c.kind})" for c in plan.table.in_role("standard"))
    remark(f"Standard: {', '.join(standards)}")
    if ignored := plan.table.in_role("ignored"):
        remark(f"Ignored: {', '.join(quoted(column.name) for column in ignored)}")
    remark(f"{plan.summary}.")


def _conclude(comparison: Comparison) -> None:
    failed = [each for each in comparison.results if each.problem]
    remark(*(f"{each.combination.title}: {each.problem}" for each in failed[:3]))
    if len(failed) > 3:
        remark(f"{counted(len(failed) - 3, 'more combination')} failed.")
    if (total := len(comparison.plan.trials)) > comparison.done_count:
        remark(f"Only {comparison.done_count} of {total} runs were done.")
    remark(*filter(None, comparison.verdict))
