"""The few calls that a script or a notebook needs."""

import os
import warnings
from collections.abc import Callable, Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

from .advice import giveaways_in
from .arithmetic import markdown, work_out
from .assessing import TOO_ALIKE, assessment_of, attach
from .errors import GiveawayWarning, InputError
from .examples import find_example
from .given_samples import as_test_table, source_of
from .language import tr
from .messages import sentences
from .model import Expected, Model
from .project import EXTENSION, Project
from .project.file import open_project, save_project
from .recipes.presets import recipe_settings
from .scores import Scores, in_step, scorer_for
from .series import why_split_flatters
from .start_weights import given_network, settings_for_start
from .table import with_derived
from .training.events import Event
from .training.follow import follow
from .training.journal import FreshLimits
from .training.run import Run
from .training.state import RunState

_MOST_FOLDS = 100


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
        settings = settings_for_start(start, settings)
    if project and "recipe" not in settings:
        chosen = project.settings.but(**settings)
    else:
        chosen = recipe_settings(table, **settings)
    if start is not None and chosen.is_committee:
        raise InputError(tr("A committee's networks each draw their own start weights."))
    if start is not None:
        shape = RunState.first(table, chosen, None).start.shape
        return Run.begin(table, chosen, given_network(shape, start))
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
    stage = run.stage
    if reason := why_split_flatters(stage.table, stage.settings, stage.held_out):
        hint = tr("Add hold_out='last', with the oldest row first.")
        warnings.warn(sentences(reason, hint), stacklevel=2)
    if not run.stop:
        run.train()
    return run


def score(run: Run, test: Any = None) -> Scores:
    """`test` has the run's inputs and standards by name: a table, a data frame or a file."""
    test = as_test_table(test, run.stage.table)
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
    if (test := as_test_table(test, run.stage.table)) is not None:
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
