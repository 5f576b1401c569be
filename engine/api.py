"""The few calls that a script or a notebook needs."""

import json
import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from .advice import giveaways_in
from .arithmetic.steps import markdown
from .arithmetic.worked import work_out
from .assessing import TOO_ALIKE, assessment_of, attach
from .errors import GiveawayWarning, InputError, ReadingNote
from .examples import find_example
from .language import tr, tr_as
from .messages import quoted, sentences
from .model import Expected, Model
from .network import Network, Shape
from .network.layers import LAYER_KINDS, Layer
from .project import EXTENSION, Project
from .project.file import open_project, save_project
from .readers import read_like, read_table
from .recipes.presets import recipe_settings
from .scores import Scores, in_step, scorer_for
from .settings import Settings
from .table import Column, Table, find_column, time_for_lags, with_derived, with_time
from .table.build import cells_of, is_frame, named_values, table_of
from .table.choices import name_key, with_choices
from .table.missing_codes import with_codes_missing
from .training.events import Event
from .training.follow import follow
from .training.journal import FreshLimits
from .training.run import Run
from .training.state import RunState

_COLUMN_CHOICES = ("standards", "ignore", "kinds", "time", "sequence", "group", "known_ahead")
_MOST_FOLDS = 100
Layers = list[dict[str, Any]]


def example(name: str, count: int | None = None, noise: float | None = None) -> Project:
    """A built-in example's table and settings."""
    return find_example(name).project(count, noise)


def prepare(
    source: Any,
    start: Any = None,
    derive: Iterable[str] | str = (),
    *,
    finds_time: bool = True,
    **settings: Any,
) -> Run:
    """A run that is ready to train. A project's own run goes on, if the settings allow it.

    `source` is a table, a project or a data frame; or it and `start` are inputs and standards.
    The recipe is the one named, else the project's own, else `auto`; other settings override it.
    `derive` adds inputs such as "x^2". With `finds_time`, lags make dates in order the time.
    """
    source, start = source_of(source, start, settings, finds_time)
    project = source.renewed()[0] if isinstance(source, Project) else None
    table = source.table if isinstance(source, Project) else source
    table = with_derived(table, *([derive] if isinstance(derive, str) else derive))
    if start is not None:
        settings = _settings_for_start(start, settings)
    if project and "recipe" not in settings:
        chosen = project.settings.but(**settings)
    else:
        chosen = recipe_settings(table, **settings)
    if start is not None and chosen.is_committee:
        raise InputError(tr("A committee's networks each draw their own start weights."))
    if start is not None:
        shape = RunState.first(table, chosen, None).start.shape
        return Run.begin(table, chosen, _start_network(shape, start))
    had_ended = project and project.run and project.run.stage.stop
    run = follow(project.run.resume() if project and project.run else None, table, chosen)
    if run.stop and settings.keys() == {"threshold"}:  # It only reads the outputs in another way.
        return run
    if run.cycle and (had_ended or "cycles" in settings):
        run.change(FreshLimits(aims_lower="precision" not in settings))
    elif run.stop:
        run.resume()
    return run


def train(
    source: Any,
    start: Any = None,
    listener: Callable[[Event], object] | None = None,
    **settings: Any,
) -> Run:
    """Train until the run ends. See `prepare`."""
    run = prepare(source, start, **settings)
    run.listener = listener
    for cells in run.stage.wild_cells:
        hint = tr("Correct the cell, or add skip_wild=False.")
        warnings.warn(sentences(cells.describe(), hint), stacklevel=2)
    for each in giveaways_in(run.stage):
        hint = tr(
            "{condition}, add ignore={names!r}.", condition=each.condition, names=list(each.inputs)
        )
        warnings.warn(sentences(each.text, hint), GiveawayWarning, stacklevel=2)
    if not run.stop:
        run.train()
    return run


def score(run: Run, test: Any = None) -> Scores:
    """`test` has the run's inputs and standards by name: a table, a data frame or a file."""
    test = _test_table(run, test)
    stage = run.stage
    scorer = scorer_for(stage.table, stage.encoder, run.samples, test, stage.settings.horizon)
    return scorer.score(run.model)


def assess(run: Run, test: Any = None, folds: int | None = None) -> Expected:
    """The score to expect on new rows: from `test` if it is given, else by cross-validation.

    The run's model then has it as `expected`, and can give intervals, until the run changes.
    """
    if folds is not None and not (isinstance(folds, Integral) and 2 <= folds <= _MOST_FOLDS):
        raise InputError(
            tr(
                "Folds must be a whole number from 2 to {most}, not {folds!r}.",
                most=_MOST_FOLDS,
                folds=folds,
            )
        )
    if (test := _test_table(run, test)) is not None:
        in_step(test, run.stage.table)  # Raises if it cannot be scored.
    attach(run, assessment_of(run, test, folds))
    if (expected := run.model.expected) is None:
        raise InputError(sentences(tr("There is no score to expect on new rows."), TOO_ALIKE))
    return expected


def forecast(
    source: Run | Project | Model,
    steps: int | None = None,
    future: Any = None,
    interval: float = 0.9,
) -> dict[str, Any]:
    """The steps after a series' last value. See `Model.forecast`."""
    return (source if isinstance(source, Model) else source.model).forecast(steps, future, interval)


def find_inputs(source: Run | Project, **wishes: Any) -> dict[str, Any]:
    """Inputs that give a wanted answer, as an array for each column. See `finding.request_for`.

    What makes the best answer doubtful, or that a value cannot be reached, is a warning.
    """
    from .finding import find, request_for

    findings = find(request := request_for(source, **wishes))
    for caution in filter(None, (*request.model.cautions, findings.verdict(findings.answers[0]))):
        warnings.warn(caution, stacklevel=2)
    return findings.arrays()


def explain(run: Run, row: int) -> str:
    """One sample's arithmetic in the next cycle, as Markdown. Rows count from 0."""
    return markdown(work_out(run, row))


def save(run: Run, path: str | os.PathLike[str]) -> None:
    """Replaces only a project, never a user's data."""
    if (old := Path(path)).suffix.lower() != EXTENSION and old.is_file() and old.stat().st_size:
        try:
            open_project(old)
        except InputError:
            raise InputError(
                tr(
                    "{path} exists, and is not a project. Choose a name that ends in {ending}.",
                    path=old,
                    ending=EXTENSION,
                )
            ) from None
    save_project(Project.of(run), path)


def report(
    source: Run | Project, path: str | os.PathLike[str], *, title: str = "", force: bool = False
) -> None:
    """One HTML file. Only with `force` does it replace a file that is no earlier report."""
    from .reports import write_report  # Few scripts need it.

    write_report(source, path, title=title, force=force)


def read_start(path: Path) -> Layers:
    """Start weights from JSON: a list of layers, or an object that has one as "layers"."""
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(
            tr("Cannot open {path}: {reason}.", path=path, reason=error.strerror)
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(tr("{path} is not JSON: {reason}.", path=path, reason=error)) from error
    return content.get("layers") or [] if isinstance(content, dict) else content or []


def _test_table(run: Run, test: Any) -> Table | None:
    if isinstance(test, str | os.PathLike):
        test = read_like(test, run.stage.table.columns)
    elif test is not None and not isinstance(test, Table):
        named = named_values(test, "x", tr_as("what Python was given", "test rows"))
        used = {name_key(c.name) for c in run.stage.table.in_use if not c.derivation}
        test = Table.of(cells_of(name, named[name]) for name in named if name_key(name) in used)
    return test


def source_of(
    source: Any, second: Any, settings: dict[str, Any], finds_time: bool = True
) -> tuple[Table | Project, Any]:
    """What to learn, and any start weights. Takes the choices of columns out of `settings`."""
    ignore = settings.get("ignore", ())
    if not isinstance(source, Table | Project):
        source, second = _as_table(source, second, settings)
    if choices := {key: settings.pop(key) for key in ("group", "ignore") if key in settings}:
        source = _with_choices(source, choices)
    if finds_time and settings.get("lags"):
        source = _with_dates_as_time(source, [ignore] if isinstance(ignore, str) else ignore)
    return source, second


def _as_table(source: Any, second: Any, settings: dict[str, Any]) -> tuple[Table, Any]:
    """The table, and the start weights. Takes the keywords that choose columns from `settings`."""
    choices = {key: settings.pop(key) for key in _COLUMN_CHOICES if key in settings}
    is_start = isinstance(second, list) and bool(second) and isinstance(second[0], dict)
    if second is not None and not is_start:
        if isinstance(second, str):
            choices["standards"] = [second]
            return read_table(source, **choices), None
        table, notes = table_of(source, second), []
        table = table.with_columns(*with_codes_missing(table.columns, (), notes)[0])
        for note in notes:
            hint = tr("To keep such numbers, write train(table_of(x, y)).")
            warnings.warn(sentences(note, hint), ReadingNote, stacklevel=4)
        return with_choices(table, **choices), None
    if isinstance(source, list | tuple | np.ndarray) and np.ndim(source) == 1:
        return Table.of([Column.of_numbers("y", source, "standard")]), second
    if not (is_frame(source) or isinstance(source, str | os.PathLike)):
        raise InputError(tr("Give the standards too, as in train(x, y)."))
    table = read_table(source, **choices)
    if (
        "standards" not in choices
        and len(table.columns) > 1 + table.is_series
        and (standards := table.in_role("standard"))
    ):
        name = standards[0].name
        hint = tr(
            "Learning {name}. To choose, write train(frame, standards=[{literal!r}]).",
            name=quoted(name),
            literal=name,
        )
        warnings.warn(hint, ReadingNote, stacklevel=4)
    return table, second


def _with_choices(source: Table | Project, choices: dict[str, Any]) -> Table | Project:
    if isinstance(source, Table):
        return with_choices(source, **choices)
    table = with_choices(source.table, **choices)
    return replace(source, table=table, preset=source.recipe_choices())


def _with_dates_as_time(source: Table | Project, ignore: Iterable[str | int]) -> Table | Project:
    if isinstance(source, Project):
        if source.settings.lags:  # It goes on as the series that it is.
            return source
        table = source.table
    else:
        table = source
    time = time_for_lags(table)
    if time is None or time in [find_column(table, choice) for choice in ignore]:
        return source
    hint = tr(
        "With lags the rows are a series, so {name} is taken as its time.", name=quoted(time.name)
    )
    warnings.warn(hint, ReadingNote, stacklevel=4)
    table = with_time(table, time)
    if isinstance(source, Project):
        return replace(source, table=table, preset=source.recipe_choices())
    return table


def _settings_for_start(start: Any, settings: dict[str, Any]) -> dict[str, Any]:
    try:
        sizes = [len(layer["weights"]) for layer in start]
        has_biases = any(
            np.size(biases) for layer in start if (biases := layer.get("biases")) is not None
        )
        kinds = [_kind_of(layer) for layer in start]
    except (TypeError, LookupError, ValueError):
        sizes, has_biases, kinds = [], False, []
    if not sizes:
        form = '{"weights": [[…]], "biases": […]}'
        raise InputError(tr("Start weights must be a list of {form}.", form=form))
    hidden = tuple(sizes[:-1])
    if Settings(hidden=settings.get("hidden", hidden)).hidden != hidden:
        raise InputError(
            tr(
                "The start weights have hidden layers of {sizes}, not those asked for.",
                sizes=list(hidden),
            )
        )
    feedback = kinds[0].kind if kinds[0].has_loops else "none"
    if hidden and settings.get("feedback", feedback) != feedback:
        raise InputError(
            tr("The start weights have {kind} layers, not those asked for.", kind=kinds[0].label)
        )
    return settings | {
        "feedback": feedback,
        "hidden": hidden,
        "biases": has_biases,
        "half_size": False,
    }


def _kind_of(arrays: dict[str, Any]) -> type[Layer]:
    """The simplest kind of layer that has arrays of all these names."""
    for kind in LAYER_KINDS.values():
        if arrays.keys() <= kind(1, 1, "linear").arrays.keys():
            return kind
    raise LookupError(list(arrays))


def _start_network(shape: Shape, start: Layers) -> Network:
    try:
        return Network.from_layers(shape, start)
    except InputError as error:
        raise InputError(
            tr(
                "The start weights do not fit a network of {shape}: {reason}",
                shape=shape,
                reason=error,
            )
        ) from None
