"""`backproplab try`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from typing import Any

from ...engine import InputError
from ...engine.language import tr, tr_count
from ...engine.messages import quoted
from ...engine.trials import Cluster, Comparison, parse_values, plan_trials, write_comparison
from .columns import role_lines
from .hints import giveaway_hints, group_hint
from .reading import add_reading_arguments
from .setting_flags import add_setting_flags, idle_flags, settings_from
from .sources import add_source_arguments, source_from
from .terminal import about, progress_bar, remark


def add_arguments(parser: ArgumentParser) -> None:
    add_source_arguments(parser, tr("a data file, or a project whose settings are varied"))
    add = parser.add_argument
    add(
        "--vary",
        action="append",
        default=[],
        metavar="'NAME=A;B'",
        help=tr(
            "a setting and the values to try, in quotes; may be repeated, for every combination"
        ),
    )
    add("--seeds", type=int, metavar="N", help=tr("runs of each; by default 1 with folds, else 3"))
    add(
        "--test-folds",
        type=int,
        metavar="N",
        help=tr("score on so many folds that are kept out of training; 0 is none, and 5 is usual"),
    )
    add(
        "--cluster", metavar="ADDRESS", help=tr("run on this Dask scheduler, as in tcp://HOST:8786")
    )
    add("--each-run", action="store_true", help=tr("a line for each run, not for each combination"))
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
                    remark(tr("The cluster has no worker yet, so the runs wait for one."))
            remark(*role_lines(plan.table), *group_hint(plan.table))
            remark(*giveaway_hints(plan.giveaways), tr("{sentence}.", sentence=plan.summary))
            comparison.run(cluster, stack.enter_context(progress_bar(tr("Trying"))))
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
                tr(
                    "--vary takes a setting and values, as in 'rate=1;2', not {text}.",
                    text=quoted(text),
                )
            )
        try:
            vary[name] = list(dict.fromkeys([*vary.get(name, ()), *parse_values(name, values)]))
        except InputError as error:
            raise InputError(about("--vary", error)) from None
    for name in (name for name, values in vary.items() if len(values) == 1):
        remark(
            tr(
                "--vary {name} has only one value. A shell needs quotes, as in '{name}=A;B'.",
                name=name,
            )
        )
    return vary


def _conclude(comparison: Comparison) -> None:
    failed = [each for each in comparison.results if each.problem]
    remark(*(about(each.combination.title, each.problem) for each in failed[:3]))
    if len(failed) > 3:
        remark(
            tr_count(
                "{count:,} more combination failed.",
                "{count:,} more combinations failed.",
                len(failed) - 3,
            )
        )
    if (total := len(comparison.plan.trials)) > comparison.done_count:
        remark(
            tr("Only {done} of {total} runs were done.", done=comparison.done_count, total=total)
        )
    remark(*filter(None, comparison.verdict))
