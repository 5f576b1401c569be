"""What held-out rows have shown about a run, in a project file."""

import math
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from ..model import Estimate, Expected, Margin, Measure, RareClass, Source, TrackRecord
from ..model.margins import NORMAL_POINTS, OUTPUT, Term
from ..model.track_record import checksum
from ..scores import HeldOut, class_questions
from ..table import Table
from ..training.assessment import Assessment
from .archive import ArchiveReader, ArchiveWriter, expect, require
from .saved_run import SavedRun

_NUMBERINGS = ("rows", "folds", "units")


def write_assessment(run: SavedRun, test: Table | None, archive: ArchiveWriter) -> Any:
    """Only one that still holds. `test` is the project's."""
    assessment, record = run.stage.assessment, run.model.track
    if not (assessment and record):
        return None
    if assessment.source == "test" and test is not None and assessment.test is not test:
        return None
    answers = None
    # Those for a test file are quickly had again.
    if (held := assessment.held_out) and assessment.training is not None and held.source != "test":
        answers = {name: archive.add(getattr(held, name), "int32") for name in _NUMBERINGS} | {
            "outputs": archive.add(held.outputs, "float64"),
            "averaging": held.averaging,
            "training": archive.add(assessment.training, "int32"),
        }
    return {
        "source": assessment.source,
        "threshold": record.threshold,
        "expected": record.expected and asdict(record.expected),
        "margins": [margin and _write_margin(margin) for margin in record.margins],
        "answers": answers,
    }


def read_assessment(
    entry: Any, run: SavedRun, test: Table | None, archive: ArchiveReader
) -> Assessment:
    stage, model, source = run.stage, run.model, entry["source"]
    require(source in get_args(Source) and not model.series, "assessment")
    encoder, table = stage.encoder, stage.table
    margins = tuple(each and _read_margin(each, encoder.input_count) for each in entry["margins"])
    require(len(margins) == len(encoder.standards), "margins")
    record = TrackRecord(
        checksum(model.voters),
        None if entry["threshold"] is None else expect(entry["threshold"], float),
        entry["expected"] and _read_expected(entry["expected"]),
        margins,
    )
    held_out = training = None
    if answers := entry["answers"]:
        rows, training = (archive.array(answers[k], "int32", -1) for k in ("rows", "training"))
        folds, units = (archive.array(answers[k], "int32", len(rows)) for k in _NUMBERINGS[1:])
        for numbers in (rows, training, folds, units):
            require(0 <= numbers.min() <= numbers.max() < len(table), "held-out rows")
        require(np.bincount(folds).all(), "folds")
        for question in class_questions(encoder, table, training):
            require(question.truth(table, training).min() >= 0, "classes")
        outputs = archive.array(answers["outputs"], "float64", len(rows), encoder.output_count)
        require(0 <= (averaging := expect(answers.get("averaging", 0), float)) < 1, "averaging")
        held_out = HeldOut(source, table, rows, outputs, folds, units, averaging)
    cycle = run.checkpoints[-1].cycle
    found = Assessment(table, stage.settings, cycle, source, record, test, held_out, training)
    if not (expected := record.expected):
        return found
    giveaways = tuple(column.id for column in table.columns if column.name in expected.giveaways)
    return replace(found, wild_rows=expected.wild_rows, giveaways=giveaways)


def _write_margin(margin: Margin) -> dict[str, Any]:
    limits = {name: getattr(margin, name) for name in ("floor", "ceiling", "widest")}
    return {
        "terms": [term._asdict() for term in margin.terms],
        "quantiles": margin.quantiles,
    } | {name: limit if math.isfinite(limit) else None for name, limit in limits.items()}


def _read_margin(entry: Any, input_count: int) -> Margin:
    terms = tuple(
        Term(expect(term["source"], int), _numbers(term["knots"]), _numbers(term["values"]))
        for term in entry["terms"]
    )
    for source, knots, values in terms:
        require(OUTPUT <= source < input_count and len(knots) == len(values) > 0, "margin")
    require(len(quantiles := _numbers(entry["quantiles"])) == len(NORMAL_POINTS), "quantiles")
    floor = -math.inf if entry["floor"] is None else expect(entry["floor"], float)
    ceiling = math.inf if entry["ceiling"] is None else expect(entry["ceiling"], float)
    widest = math.inf if entry["widest"] is None else expect(entry["widest"], float)
    require(widest > 0, "margin")
    return Margin(terms, quantiles, floor, ceiling, widest)


def _read_expected(entry: Any) -> Expected:
    estimates, rmse = (
        {name: Estimate(*_numbers(each)) for name, each in entry[key].items()}
        for key in ("estimates", "rmse")
    )
    names, rare = set(estimates), entry["rare"]
    require(entry["measure"] in names <= set(get_args(Measure)), "expected score")
    require(("accuracy" in names) == ("balanced_accuracy" in names), "expected score")
    require(entry["source"] in get_args(Source) and (not rare or "accuracy" in names), "source")
    return Expected(
        entry["measure"],
        estimates,
        rmse,
        expect(entry["rows"], int),
        entry["source"],
        expect(entry["folds"], int),
        expect(entry["baseline"], float),
        rare and RareClass(expect(rare[0], str), expect(rare[1], int), expect(rare[2], int)),
        expect(entry.get("wild_rows", 0), int),
        tuple(expect(name, str) for name in expect(entry.get("giveaways", []), list)),
    )


def _numbers(values: Any) -> tuple[float, ...]:
    numbers = tuple(expect(value, float) for value in values)
    require(all(map(math.isfinite, numbers)), "number")
    return numbers
