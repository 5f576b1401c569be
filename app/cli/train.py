"""`backproplab train`."""

import itertools
import math
import os
import signal
import threading
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ...engine import InputError, Project, Run, Table, prepare, score
from ...engine.advice import Adviser, giveaways_in
from ...engine.atomic import Stamp, file_stamp
from ...engine.language import tr, tr_as
from ...engine.project import EXTENSION, save_project
from ...engine.readers import read_like
from ...engine.scores import NO_TEST_FILE, Scores, in_step, shortcomings, unscored_rows
from ...engine.start_weights import read_start
from .announcing import announce
from .assessing import CHOICES, assess_after_training
from .classes import class_remarks, class_tables
from .hints import giveaway_hints
from .reading import add_reading_arguments, options_from
from .result_text import json_report, loss_lines, text_report
from .setting_flags import add_setting_flags, idle_flags, settings_from
from .sources import add_source_arguments, source_from
from .terminal import progress_bar, remark, remark_if_slow


def add_arguments(parser: ArgumentParser) -> None:
    add_source_arguments(parser, tr("a data file, or a project to go on with"))
    parser.add_argument("--start", type=Path, metavar="FILE", help=tr("start weights, as JSON"))
    parser.add_argument("--test", type=Path, metavar="FILE", help=tr("a file that is only scored"))
    parser.add_argument(
        "--assess",
        choices=CHOICES,
        default="auto",
        help=tr("work out the score to expect on new rows; auto does so where that is cheap"),
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="PROJECT",
        help=tr("write a {extension} file", extension=EXTENSION),
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("print the result as one JSON object")
    )
    parser.add_argument(
        "--by-class",
        action="store_true",
        help=tr("also print each class's recall, precision and areas"),
    )
    add_reading_arguments(parser)
    add_setting_flags(parser)


def run(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    if arguments.save:
        _check_destination(arguments.save)
    stamp = file_stamp(arguments.save) if arguments.save else None
    source = source_from(arguments, has_lags=bool(settings.get("lags")))
    start = arguments.start and read_start(arguments.start)
    training = prepare(source, start, finds_time=False, **settings)
    known = source if isinstance(source, Project) else Project(source, training.stage.settings)
    test = _read_test(training, arguments) if arguments.test else known.test
    scored = _scorable(test, training, is_required=bool(arguments.test))
    remark(*idle_flags(settings, training.stage.settings))
    remark(*class_remarks(training, settings, arguments.by_class))
    _train(training)
    expectation = assess_after_training(training, scored, arguments.assess)
    scores = score(training, scored)
    cautions = list(shortcomings(scores)) if training.cycle else []
    try:
        if arguments.save:  # First, so that nothing that befalls the printing can lose the work.
            trained = Project.of(training)
            preset = None if "recipe" in settings else known.preset
            kept = {"test": test, "notes": known.notes, "pins": known.pins, "preset": preset}
            _save(replace(trained, limits=known.limits, **kept), arguments.save, stamp)
    finally:
        _print_result(training, scores, cautions, expectation, arguments.json)
    if arguments.by_class and not arguments.json:
        for table in class_tables(training, scores):
            print(table)
    return int(training.stop is not None and training.stop.reason == "diverged")


def _print_result(
    training: Run, scores: Scores, cautions: list[str], expectation: list[str], as_json: bool
) -> None:
    is_finished = training.stop and training.stop.reason != "interrupted"
    advice = Adviser().advise(training) if is_finished else None
    found = giveaways_in(training.stage)
    if as_json:
        print(json_report(training, scores, cautions, advice, found), flush=True)
    else:
        print(text_report(training, scores, cautions), flush=True)
        remark(*loss_lines(training), *([advice.text] if advice else []))
    remark(*expectation)
    remark(*giveaway_hints(found))  # Last, where it is read with the score that it spoils.


def _check_destination(path: Path) -> None:
    """Before the work, not after it."""
    if path.suffix.lower() != EXTENSION:
        raise InputError(
            tr(
                "--save: a project's name ends in {extension}, and {path} does not.",
                extension=EXTENSION,
                path=path,
            )
        )
    if not os.path.isdir(path.parent):
        raise InputError(tr("--save: there is no folder {path}.", path=path.parent))
    if os.path.isdir(path) or not os.access(path.parent, os.W_OK):
        raise InputError(tr("--save: {path} cannot be written.", path=path))


def _save(project: Project, path: Path, stamp: Stamp | None) -> None:
    if file_stamp(path) not in (stamp, None):
        names = (path.with_stem(f"{path.stem} ({count})") for count in itertools.count(2))
        beside = next(name for name in names if not name.exists())
        remark(
            tr(
                "{path} changed during training, so it is left as it is. Saving as {other}.",
                path=path,
                other=beside,
            )
        )
        path = beside
    save_project(project, path)


def _read_test(training: Run, arguments: Namespace) -> Table:
    if training.model.series:
        raise InputError(NO_TEST_FILE)
    notes, columns = [], training.stage.table.columns
    with progress_bar(tr("Reading")) as progress:
        test = read_like(arguments.test, columns, options_from(arguments), progress, notes)
    doubts = training.model.doubts(test)
    remark(*notes, *(tr("In the test file, {doubt}", doubt=each.sentence) for each in doubts))
    return test


def _scorable(test: Table | None, training: Run, is_required: bool) -> Table | None:
    """A project's own test rows, which may no longer fit, never stand in the way of training."""
    if test is None or training.model.series:
        return None
    try:
        remark(*unscored_rows(in_step(test, training.stage.table)))
    except InputError as error:
        if is_required:
            raise
        remark(str(error))
        return None
    return test


def _train(training: Run) -> None:
    """Ctrl+C ends it between two steps, so that the result so far is whole."""
    with remark_if_slow(tr("Compiling the engine for these settings. This happens once.")):
        training.trainer.compile()
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    first = training.cycle
    try:
        announce(training)
        limit = training.stage.settings.cycles
        unit = " " + tr_as("after a rate", "cycles")
        with tqdm(total=limit, unit=unit, disable=None, delay=0.5, leave=False) as bar:
            while not (training.stop or interrupted.is_set()):
                training.advance(0.05)
                if not bar.disable and not math.isnan(error := training.snapshot().error):
                    bar.set_postfix_str(tr("error {error:.3g}", error=error), refresh=False)
                    bar.update(training.cycle - first - bar.n)
        training.interrupt()
    finally:
        signal.signal(signal.SIGINT, usual)
