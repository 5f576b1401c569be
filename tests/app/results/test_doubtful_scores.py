"""What puts a score in doubt is said wherever the score is."""

from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from backproplab.app.cli.main import main
from backproplab.engine import Settings, assess, open_project, prepare, read_table, report, try_many
from backproplab.engine.exports import export_model
from backproplab.engine.table import likely_group

AGE, SKILL, LUCK = np.random.default_rng(0).normal(size=(3, 200))
PAY = AGE + SKILL + LUCK
PLAIN = pd.DataFrame({"age": AGE, "skill": SKILL, "pay": PAY})
LEAKY = PLAIN.assign(tax=PAY / 3)
WILD = PLAIN.assign(age=[500, *AGE[1:]])
CODES = [f"B{n // 10}" for n in range(200)]
WARNING = "'tax' seems to give the answer away. Unless it is known before the answer is"
LEFT_OUT = "with 1 wild row left out"


def table_of(frame):
    return read_table(frame, standards=["pay"])


def assessed(frame, test=None, **settings):
    run = prepare(table_of(frame), cycles=20, **settings)
    run.train()
    assess(run, test, folds=2)
    return run


def saved(frame, folder):
    frame.to_csv(folder / "a.csv", index=False)
    flags = ["--standard=pay", "--cycles=20", "--save", str(folder / "a.bplab")]
    assert main(["train", str(folder / "a.csv"), *flags]) == 0
    return open_project(folder / "a.bplab")


def exported(model, folder):
    """The words of the Python file, the C file and the workbook's first two sheets."""
    for name in ("m.py", "m.c"):
        export_model(model, folder / name)
        yield " ".join((folder / name).read_text("utf-8").replace("#", "").replace("*", "").split())
    export_model(model, folder / "m.xlsx", rows=1)
    for sheet in openpyxl.load_workbook(folder / "m.xlsx").worksheets[:2]:
        yield " ".join(str(c.value) for cells in sheet.columns for c in cells if c.value)


@pytest.mark.parametrize("frame", [LEAKY, WILD, PLAIN], ids=["leaky", "wild", "plain"])
def test_a_saved_project_s_exports_and_report_keep_the_doubts(frame, tmp_path, capsys):
    project = saved(frame, tmp_path)
    said = capsys.readouterr().err
    assert (said.count("answer away"), LEFT_OUT in said) == (frame is LEAKY, frame is WILD)
    for text in exported(project.model, tmp_path):
        assert (WARNING in text, LEFT_OUT in text) == (frame is LEAKY, frame is WILD)
    report(project, tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (page.count("answer away"), LEFT_OUT in page) == (frame is LEAKY, frame is WILD)


def test_only_wild_rows_that_would_be_scored_are_counted():
    assert assessed(WILD).model.expected.summary()["wild_rows"] == 1
    assert assessed(WILD, skip_wild=False).model.expected.wild_rows == 0
    assert assessed(WILD, PLAIN + 0.01).model.expected.wild_rows == 0
    assert assessed(WILD, hold_out="last").model.expected.wild_rows == 0
    late = PLAIN.assign(age=[*AGE[:190], 500, *AGE[191:]])
    assert assessed(late, hold_out="last").model.expected.wild_rows == 1


def test_the_headline_shows_them_and_follows_a_new_name(lab):
    headline, document = lab.window.side.show_page("results").headline, lab.document
    for frame in (WILD, LEAKY):
        lab.load(table_of(frame), cycles=20, skip_wild=True)
        lab.train_to_the_end()
        lab.wait(lambda: document.expectation.status == "known")
        assert (LEFT_OUT in headline.detail.text()) == (frame is WILD)
        assert (WARNING in headline.caution.text()) == (frame is LEAKY)
        assert (headline.figure.objectName() == "muted") == (frame is LEAKY)
    (tax,) = (column for column in document.table.columns if column.name == "tax")
    document.edit_table("Rename", document.table.with_columns(replace(tax, name="levy")))
    lab.wait(lambda: "'levy' seems" in headline.caution.text())


def test_trying_many_warns_too(tmp_path, capsys):
    LEAKY.assign(batch=CODES).to_csv(path := tmp_path / "a.csv", index=False)
    assert main(["try", str(path), "--standard=pay", "--cycles=2", "--vary=hidden=2;3"]) == 0
    said = capsys.readouterr().err
    assert WARNING in said and "--ignore=tax" in said and "--group=batch" in said
    for frame in (LEAKY, PLAIN):
        verdict = try_many(table_of(frame), vary={"hidden": [2, 3]}, cycles=2).verdict
        assert (WARNING in verdict.caution) == (frame is LEAKY)


@pytest.mark.parametrize(
    ("name", "cells", "is_offered"),
    [
        *((name, CODES, True) for name in ("batch", "Resin lot", "site_name", "run", "批号")),
        ("batch", np.arange(200) // 10, True),
        *((name, CODES, False) for name in ("Neighborhood", "LotConfig", "site type")),
        ("sqft_lot", np.arange(200) // 10 * 500, False),
        ("site", ["north", "south"] * 100, False),
    ],
)
def test_a_category_named_like_a_group_is_offered(name, cells, is_offered):
    found = likely_group(table_of(PLAIN.assign(**{name: cells})))
    assert (found and found.name) == (name if is_offered else None)


@pytest.mark.parametrize("settings", [{}, {"recipe": "committee"}])
def test_the_window_offers_the_batch_once_the_giveaway_is_gone(lab, settings):
    run = prepare(table := table_of(LEAKY.assign(batch=CODES)), cycles=3, **settings)
    lab.load(table, **run.stage.settings.differences(Settings()))
    lab.train_to_the_end()
    lab.press("Ctrl+Return")
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    lab.document.notices.tell("Saved.")
    lab.press("Ctrl+.")
    assert "Several rows share each 'batch'" in lab.notice()
    lab.press("Ctrl+Return")
    lab.settle()
    assert lab.document.table.group.name == "batch" and "Several" not in lab.notice()


def test_train_and_the_report_name_the_batch(tmp_path, capsys):
    report(saved(PLAIN.assign(batch=CODES), tmp_path), tmp_path / "a.html")
    assert "add --group=batch" in capsys.readouterr().err
    assert "were not kept together" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize("threshold", [0.3, None])
def test_exports_state_a_threshold(threshold, tmp_path):
    frame = PLAIN.assign(pay=np.where(PAY > 1, "high", "low"))
    model = assessed(frame, threshold=threshold).model
    rule = "chooses 'pay': 'low' needs a chance above 30%, and 'high' one of 70% or more."
    for text in exported(model, tmp_path):
        assert (rule in text) == bool(threshold)
