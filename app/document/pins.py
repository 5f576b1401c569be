"""Runs that are kept to compare with."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...engine import InputError, Settings
from ...engine.language import tr
from ...engine.messages import counted
from ...engine.number_text import significant
from ...engine.project import Pin, SavedRun, arranged_like
from ...engine.recipes import recipe_settings
from ...engine.settings import DECLARATIONS
from ...engine.table import have_same_samples
from ..training.edits import LeaveRun, Restart, Restore
from .notices import Notices
from .state import DocumentState
from .undo import UndoStack

MOST_PINS = 8


class Pins:
    def __init__(self, state: DocumentState, undo_stack: UndoStack, notices: Notices) -> None:
        self._state, self._undo_stack, self._notices = state, undo_stack, notices
        self._last: tuple[object, ...] = ()  # The pins, run and revision when one was last made.

    def start_over(self) -> None:
        self._last = ()

    @property
    def is_run_just_pinned(self) -> bool:
        report = self._state.report
        return self._last == (self._state.contents.pins, report.run_number, report.revision)

    def add(self, runs: Sequence[SavedRun], revision: int | None = None) -> None:
        """`revision` is the present run's, if that is the one being pinned."""
        contents = self._state.contents
        pins = (*contents.pins, *map(Pin.of, runs))
        if len(pins) > MOST_PINS:
            raise InputError(
                tr(
                    "Up to {most} runs can be pinned, and that would make {count}.",
                    most=MOST_PINS,
                    count=len(pins),
                )
            )
        self._undo_stack.push_edit(tr("Pin Run"), replace(contents, pins=pins), LeaveRun())
        self._last = pins, self._state.report.run_number, revision

    def remove(self, pin: Pin) -> None:
        contents = self._state.contents
        pins = tuple(each for each in contents.pins if each is not pin)
        self._undo_stack.push_edit(tr("Unpin Run"), replace(contents, pins=pins), LeaveRun())

    def restore(self, text: str, pin: Pin, with_its_samples: bool = False) -> None:
        """Take up a kept run with its settings, for the present samples unless asked otherwise."""
        saved, present = pin.run, self._state.contents
        own = saved.stage.table if saved else present.table
        table = own if with_its_samples else arranged_like(present.table, own)
        preset = recipe_settings(own, pin.settings.recipe)
        contents = replace(present, settings=pin.settings, preset=preset)
        if saved and table is not None:
            self._undo_stack.push_edit(text, replace(contents, table=table), Restore(saved))
            said = tr("That run learned other samples. It goes on with the present ones.")
        else:
            self._undo_stack.push_edit(text, contents, Restart())
            said = tr(
                "That run's weights need a column that is gone, so only its settings are back."
            )
        if saved is None:
            self._notices.tell(said)
        elif table is None or not have_same_samples(table, own):
            self._notices.tell(said, tr("Use Its Samples"), lambda: self.restore(text, pin, True))


def pin_labels(pins: Sequence[Pin], present: Settings) -> list[str]:
    """Each names its own values of the settings in which the pins and the present run differ."""
    differing = _differing(pins, present)
    labels = []
    for number, pin in enumerate(pins, 1):
        settings = pin.settings
        text = settings.describe(name for name in differing if settings.applies(name))
        if text in labels:
            text = tr("{settings} (run {number})", settings=text, number=number)
        labels.append(text or tr("Run {number}", number=number))
    return labels


def present_label(pins: Sequence[Pin], present: Settings) -> str:
    """The present run's, beside the pins'."""
    text = present.describe(name for name in _differing(pins, present) if present.applies(name))
    return tr("{settings} (this run)", settings=text) if text else tr("This run")


def _differing(pins: Sequence[Pin], present: Settings) -> list[str]:
    every = [present, *(pin.settings for pin in pins)]
    differing = [name for name in DECLARATIONS if len({getattr(each, name) for each in every}) > 1]
    if "recipe" in differing:  # It stands for most of the rest.
        return [name for name in differing if name in ("recipe", "hidden", "rate", "seed")]
    return differing


def pin_figures(pin: Pin) -> str:
    """The error of the weights that it holds, which may be from before its curve's end."""
    cycles, error = counted(pin.curves.last_cycle, "cycle"), math.inf
    if pin.run:
        error = pin.run.checkpoints[-1].trainer.counters[f"{pin.settings.measure}_error"]
    if pin.curves.members:
        error = pin.curves.error[-1]
    if pin.run is None or not math.isfinite(error):  # Its samples are no longer those it learned.
        return tr(
            "Curve ends at {error}, {cycles}",
            error=significant(pin.curves.error[-1], 3),
            cycles=cycles,
        )
    stop = pin.run.stage.stop
    if stop and stop.kept_cycle is not None:
        cycles = tr(
            "cycle {cycle:,} of {last:,}", cycle=stop.kept_cycle, last=pin.curves.last_cycle
        )
    return tr("Error {error}, {cycles}", error=significant(error, 3), cycles=cycles)
