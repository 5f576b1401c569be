import csv
import json
import threading
import time

import numpy as np
import pytest
import simulated
from PySide6.QtCore import Qt
from tables import as_csv, prices, typed

from backproplab.engine import Place, WeightEdit, assess, open_project, train
from backproplab.engine.assessing import outlook


def made(problem, rows, seed=0):
    return problem(np.random.default_rng(seed), rows)


def headline_of(lab):
    return lab.window.side.show_page("results").headline


def until(lab, status):
    lab.wait(lambda: lab.document.expectation.status == status)
    return lab.document.expectation.expected


def trained(lab, table, **settings):
    lab.load(table, **{"cycles": 60} | settings)
    lab.train_to_the_end()
    return until(lab, "known")


def test_it_comes_unasked_is_kept_and_goes_with_any_change(lab, tmp_path):
    headline, document = headline_of(lab), lab.document
    expected = trained(lab, table := prices())
    assert expected == assess(train(table, **{"cycles": 60}))
    assert headline.figure.text() == expected.figures()[0]
    assert expected.interval() in headline.detail.text()

    lab.window.files.save_to(path := tmp_path / "work.bplab")
    document.open(open_project(path))
    lab.settle()
    assert (document.expectation.status, document.expectation.expected) == ("known", expected)

    for change, reason in (
        (lambda: document.edit_table("Edit", typed(document.table, 0, "size", "99")), "changed"),
        (lambda: document.edit_settings("Rate", rate=0.5), "changed"),
        (lambda: document.change_network("Weight", WeightEdit(Place(1, 0, 0), 3.0)), "by hand"),
    ):
        change()
        until(lab, "none")
        assert not headline.figure.isVisible() and reason in headline.detail.text()
        assert document.model.expected is None
        document.open(open_project(path))
        until(lab, "known")


def test_it_follows_the_threshold_without_training_again(lab):
    before = trained(lab, made(simulated.rare_class, 400))
    answers = lab.snapshot.stage.assessment.held_out
    assert before.measure == "balanced_accuracy"
    lab.document.set_threshold(0.03)
    lab.wait(lambda: lab.document.expectation.expected != before)
    after = until(lab, "known")
    assert after.rare.found > before.rare.found
    assert lab.snapshot.stage.assessment.held_out is answers
    assert f"finds {after.rare.found} of" in headline_of(lab).caution.text()


def test_a_dear_one_is_offered_and_can_be_cancelled(lab, monkeypatch):
    monkeypatch.setattr(outlook, "_BUDGETS", ((3, 0.0),))
    headline = headline_of(lab)
    lab.load(made(simulated.noisy_curve, 600), cycles=40, numbers="float32")
    lab.train_to_the_end()
    until(lab, "offered")
    assert "3 more runs" in headline.detail.text()
    lab.click(headline.button)
    assert headline.bar.isVisible()
    lab.click(headline.button)
    assert lab.document.expectation.status == "offered"
    lab.menu("Train", "Estimate the Score")
    assert until(lab, "known").rows == 360


def test_a_test_file_takes_over_until_it_is_dropped(lab):
    by_folds = trained(lab, made(simulated.two_classes, 100))
    lab.document.edit_test("Test", made(simulated.two_classes, 500, seed=1))
    assert lab.document.expectation.expected is None
    expected = until(lab, "known")
    assert expected.source == "test"
    assert expected.score == pytest.approx(
        lab.document.report.findings.scores.sets["test"].accuracy
    )
    lab.press("Ctrl+Z")
    assert lab.document.expectation.expected is None
    assert until(lab, "known") == by_folds


def test_a_truth_table_says_why_it_has_none(lab):
    lab.train_to_the_end()
    until(lab, "none")
    assert "truth table" in headline_of(lab).detail.text()


def test_a_committee_has_it_from_its_own_folds(lab):
    lab.load(table := made(simulated.noisy_curve, 100))
    lab.document.edit_settings("Recipe", recipe="committee")
    lab.document.edit_settings("Cycles", cycles=10)
    lab.train_to_the_end()
    expected = until(lab, "known")
    assert (expected.source, expected.rows) == ("committee", len(table))


def test_predicted_intervals_are_those_of_the_command_line(lab, call, tmp_path):
    trained(lab, prices())
    lab.window.files.save_to(project := tmp_path / "work.bplab")
    (source := tmp_path / "new.csv").write_text("age,size\n10,150\n20,90\n")

    def choose(dialog):
        dialog.share.offer([(0.8, "80%")])
        dialog.share.activated.emit(0)
        dialog.remarks.setChecked(False)
        dialog.accept()

    with lab.answering(source, choose, tmp_path / "out.csv"):
        lab.menu("File", "Predict a File")
    flags = "--keep", "age", "--keep", "size", "--interval", 0.8
    printed = call("predict", project, source, *flags).out.splitlines()
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == printed
    for row in csv.DictReader(printed):
        assert float(row["price low"]) < float(row["price"]) < float(row["price high"])


def test_the_command_line_states_it_beside_its_usual_output(call, tmp_path):
    data, project = tmp_path / "houses.csv", tmp_path / "houses.bplab"
    as_csv(made(simulated.noisy_curve, 120), data)
    said = call("train", data, "--cycles", 60)
    assert "Expected on new rows: R² " in said.err and "Expected" not in said.out
    expected = json.loads(call("train", data, "--cycles", 60, "--json").out)["scores"]["expected"]
    assert expected["low"] < expected["r2"] < expected["high"] <= 1

    call("train", data, "--cycles", 60, "--save", project)
    kept = call("predict", project, data, "--interval", 0.9)
    assert (
        "Expected"
        not in call("train", data, "--cycles", 60, "--assess", "off", "--save", project).err
    )
    afresh = call("predict", project, data, "--interval", 0.9)
    assert afresh.out == kept.out
    assert "cross-validated first" in afresh.err and "cross-validated" not in kept.err
    assert "such as 0.9, not 90" in call("predict", project, data, "--interval", 90, status=2).err

    call("train", "--example", "iris", "--cycles", 5, "--save", project)
    assert "is a class" in call("predict", project, data, "--interval", 0.9, status=2).err


def test_a_report_that_arrives_after_closing_starts_nothing(lab):
    trained(lab, prices())
    reports = []
    lab.document.training_thread.reported.connect(reports.append, Qt.DirectConnection)
    lab.document.run.step()
    while not any(report.is_ready for report in reports):  # It is queued, and not yet delivered.
        time.sleep(0.01)
    lab.document.close()
    lab.qtbot.wait(400)
    assert not [thread for thread in threading.enumerate() if thread.name == "task"]
    assert lab.document.training_thread.post(print).cancelled()
