"""What a command learns: a data file, a project or an example."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ...engine import InputError, Project, Table, example, open_project, with_derived
from ...engine.language import tr
from ...engine.messages import counted, quoted
from ...engine.project import EXTENSION
from ...engine.readers import append_file
from ...engine.table import find_column, side_effects, time_for_lags, with_time
from .reading import apply_column_flags, has_column_flags, options_from, read_with_progress
from .terminal import progress_bar, remark


def add_source_arguments(parser: ArgumentParser, about_the_file: str) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, help=about_the_file)
    source.add_argument("--example", metavar="NAME", help=tr("a built-in example"))
    parser.add_argument(
        "--count", type=int, help=tr("samples to draw, for an example with a pattern")
    )
    parser.add_argument("--noise", type=float, help=tr("their scatter around the pattern"))
    parser.add_argument(
        "--append",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help=tr("more rows, matched by name; may be repeated"),
    )
    parser.add_argument(
        "--derive",
        action="append",
        default=[],
        metavar="FORMULA",
        help=tr("another input: x^2, x*y, x/y, log(x), sin(x) or cos(x); may be repeated"),
    )


def source_from(arguments: Namespace, has_lags: bool) -> Table | Project:
    if arguments.example is not None:
        project = example(arguments.example, arguments.count, arguments.noise)
    elif (arguments.count, arguments.noise) != (None, None):
        raise InputError(tr("--count and --noise go with --example."))
    elif arguments.file.suffix.lower() == EXTENSION:
        project = open_project(arguments.file)
    else:
        reading = read_with_progress(arguments)
        table = apply_column_flags(reading.table, arguments)
        table = _with_dates_as_time(table, arguments) if has_lags else table
        remark(*reading.as_chosen(table).notes)
        return _with_more_rows(with_derived(table, *arguments.derive), arguments)
    project = replace(project, preset=project.recipe_choices())
    table = _with_more_rows(project.table, arguments)
    if has_column_flags(arguments):
        table = apply_column_flags(table, arguments)
        remark(*side_effects(project.table, table))
    if has_lags and not project.settings.lags:
        table = _with_dates_as_time(table, arguments)
    project, reason = replace(project, table=with_derived(table, *arguments.derive)).renewed()
    if reason:
        remark(tr("Starting afresh, since {reason}.", reason=reason))
    return project


def _with_dates_as_time(table: Table, arguments: Namespace) -> Table:
    time = time_for_lags(table)
    if time is None or time in [find_column(table, choice) for choice in arguments.ignore]:
        return table
    remark(
        tr(
            "With lags the rows are a series, so {name} is taken as its time.",
            name=quoted(time.name),
        )
    )
    return with_time(table, time)


def _with_more_rows(table: Table, arguments: Namespace) -> Table:
    for path in arguments.append:
        notes, before = [], len(table)
        with progress_bar(tr("Reading")) as progress:
            table = append_file(table, path, options_from(arguments), progress, notes)
        rows = counted(len(table) - before, "row")
        remark(*notes, tr("Appended {rows} from {path}.", rows=rows, path=path))
    return table
