import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import Page
from series_tables import dated, sales
from sklearn import metrics

from backproplab.app.cli.main import main
from backproplab.engine import (
    InputError,
    Project,
    assess,
    example,
    forecast,
    prepare,
    read_table,
    report,
    save,
    train,
)
from backproplab.engine.assessing import held_out_scores
from backproplab.engine.pages import Axis, Chart, tag
from backproplab.engine.project.without_samples import without_samples
from backproplab.engine.reports import write_report

A, B, C, NOISE = np.random.default_rng(0).normal(size=(4, 240))
AMOUNT = 500 + 30 * A - 10 * B + 6 * NOISE
KIND = np.array(["cat", "dog", "hen"])[np.digitize(A + NOISE / 3, [-0.5, 0.5])]
INPUTS = {"strong": A, "weak": B, "idle": C, "side": np.where(np.arange(240) % 2, "left", "right")}


def trained(standards, inputs=INPUTS, **settings):
    table = read_table(pd.DataFrame(inputs | standards), standards=list(standards))
    return train(table, **{"cycles": 60, "hidden": 8, "rate": 0.02} | settings)


@pytest.fixture
def page(tmp_path):
    def written(source, **options):
        report(source, tmp_path / "a.html", **options)
        return Page(tmp_path / "a.html")

    return written


def test_an_amount_leads_with_the_held_out_score(page):
    run = trained({"price": AMOUNT})
    own = page(run)
    assert run.model.expected is None  # The caller's run is left as it was.
    expected, score = assess(run), held_out_scores(run).numbers[0]
    assert own.text.index(expected.headline()) < own.text.index("Scores")
    assert expected.interval() in own.text and "prediction interval" in own.text
    rows, r2, rmse, _ = own.row("Cross-validated")
    assert (rows, r2) == ("240", f"{metrics.r2_score(AMOUNT, score.predicted):.3f}")
    assert rmse == f"{metrics.root_mean_squared_error(AMOUNT, score.predicted):#.3g}"
    assert own.row("strong")[1] == "100" and int(own.row("idle")[1]) < 5
    assert own.row("price")[1] == f"{AMOUNT.min():.5g} to {AMOUNT.max():.5g}"
    assert own.charts[:3] == ["Answers against the truth", "Errors", "The response to strong"]


def test_classes_against_scikit_learn(page):
    assess(run := trained({"kind": KIND}))
    own, score = page(run), held_out_scores(run).classes[0]
    answers = np.array(score.classes)[score.predicted]
    precisions, recalls, _, counts = metrics.precision_recall_fscore_support(KIND, answers)
    for at, name in enumerate(["cat", "dog", "hen"]):
        cells = [int(cell.replace("·", "0")) for cell in own.row(name)]
        assert cells == metrics.confusion_matrix(KIND, answers)[at].tolist()
        area = metrics.roc_auc_score(name == KIND, score.chances(at))
        shares = f"{recalls[at]:.1%}", f"{precisions[at]:.1%}"
        assert own.row(name, 1) == [str(counts[at]), *shares, f"{area:.3f}"]
    assert {"ROC curve", "Calibration"} < set(own.charts) and "weighted" not in own.text


def test_a_rare_class_and_a_giveaway_are_told_first(page):
    rare = np.where(A + NOISE > 2, "fraud", "fine")
    top = page(trained({"y": rare}, threshold=0.3)).text
    assert "above 30%" in top and "'fraud'" in top.split("Scores")[0].split("rely on it")[1]
    with pytest.warns(UserWarning, match="answer away"):
        run = trained({"price": AMOUNT}, INPUTS | {"tax": AMOUNT / 5})
    assert "'tax' seems to give the answer away" in page(run).text.split("Scores")[0]


def test_a_committee_with_several_standards(page):
    many = [f"k{n % 15}" for n in range(240)]
    run = trained({"price": AMOUNT, "kind": KIND, "code": many}, recipe="committee", cycles=20)
    own = page(run)
    assert ("16 were trained" in own.text) == (len(run.model.voters) < 16)
    assert {"price", "kind", "code"} < set(own.headings) and "commonest mistakes" in own.text
    assert "this committee" in own.text and own.row("Cross-validated")[0] == "240"


def test_a_very_wide_table_is_ranked_by_its_answers(page):
    x = np.random.default_rng(0).normal(size=(30, 400))
    own = page(train(x, x[:, 0], hidden=150, cycles=1))
    assert "the answers move" in own.text and "301 more columns" in own.text


def test_a_series_gives_the_forecast(page):
    run = train(dated(sales(72)), cycles=30)
    own, ahead = page(run), forecast(run)
    first = next(at for at, row in enumerate(own.rows) if row[1:] == ["Forecast", "Low", "High"])
    shown = [[float(c.replace(",", "")) for c in row[1:]] for row in own.rows[first + 1 :][:3]]
    assert shown == pytest.approx(np.column_stack(list(ahead.values())[1:])[:3], rel=1e-3)
    assert own.headings[0].startswith("Forecasting") and "What matters" not in own.headings


def test_feedback_and_a_truth_table(page):
    own = page(train(example("recall"), cycles=2))
    assert "200 sequences" in own.text and "depends on the rows before" in own.text
    assert "no score to expect" in page(train(example("xor"))).text


@pytest.mark.parametrize("kind", ["amount", "class", "series"])
def test_a_project_without_its_samples_gives_none_away(page, kind):
    if kind == "series":
        run = train(dated(sales(72)), cycles=30)
    else:
        run = trained({"y": AMOUNT if kind == "amount" else KIND})
    project = Project.of(run)
    own = page(replace(project, run=without_samples(project.run)))
    assert "no longer has" in own.text and "Scores" not in own.headings
    assert f"{A.max():.5g}" not in own.text and len(own.charts) > 1


def test_a_test_file_leads(page):
    inputs = {name: cells[:160] for name, cells in INPUTS.items()}
    run = trained({"y": AMOUNT[:160]}, inputs)
    test = read_table(pd.DataFrame(INPUTS | {"y": AMOUNT})[160:], standards=["y"])
    own = page(replace(Project.of(run), test=test))
    assert "the test file's 80 rows" in own.text and own.rows[1][:2] == ["Test", "80"]


def test_users_text_stays_text(page):
    names = ["<script>alert(1)</script>", '"><img src=x onerror=y>', "</style>&amp;\u202e温度"]
    labels = np.array(["<b>", "</svg><a>", "&lt;"])[pd.factorize(KIND)[0]]
    run = trained({names[0]: labels}, {names[1]: A, names[2]: np.roll(labels, 1)})
    own = page(run, title="</title><script>\ud800\x00")
    assert own.headings[0] == "</title><script>"
    assert {names[0], names[1], "</style>&amp;温度", "</svg><a>", "&lt;"} < set(own.words)


@pytest.mark.parametrize("y", [np.full(240, 7.5), AMOUNT * 1e20, AMOUNT * 1e-20, 1e9 + A / 100])
def test_odd_amounts(page, y):
    days = pd.date_range("2020-01-01", periods=240, freq="7h")[np.argsort(C)]
    frame = pd.DataFrame({"a": A, "same": 1.0, "day": days, "y": y})
    run = train(frame, standards=["y"], kinds={"day": "date", "y": "number"}, cycles=5)
    assert "Errors" in page(run).charts


def test_a_diverged_run_says_so(page):
    run = trained({"y": AMOUNT}, recipe="textbook", output="linear", rate=1e-4, activation="linear")
    run = train(Project.of(run), rate=1e3, cycles=999)
    assert run.stop.reason == "diverged" and "Diverged" in page(run).text.split("Scores")[0]


def test_the_command_replaces_only_a_report(tmp_path, capsys):
    def status(*words):
        return main(["report", str(tmp_path / "a.bplab"), *map(str, words)])

    save(prepare(example("xor")), tmp_path / "a.bplab")
    out = tmp_path / "a.html"
    assert status(out) == 2 and "not been trained" in capsys.readouterr().err
    save(run := train(example("xor")), tmp_path / "a.bplab")
    assert status(out) == 0 and status(out, "--title", "Gate") == 0
    assert Page(out).headings[0] == "Gate"
    assert status(tmp_path / "a.bplab") == status(tmp_path / "no" / "a.html") == 2
    out.write_text("<html>My own page</html>")
    assert status(out) == 2

    def cancel(share):
        if share == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_report(run, out, cancel, force=True)
    assert out.read_text() == "<html>My own page</html>"
    assert status(out, "--force") == 0 and Page(out).headings[0] == "Predicting y"
    with pytest.raises(InputError, match="run or a project"):
        report(run.model, out)


@settings(max_examples=150)
@given(st.lists(st.floats(-1e60, 1e60), min_size=1, max_size=3), st.booleans())
def test_ticks_lie_on_their_axis_and_differ(values, is_log):
    axis = Axis.over(values, is_log=is_log)
    ticks = axis.ticks(6)
    assert len({text for _, text in ticks}) == len(ticks) <= 9
    assert all(-0.01 < axis.shares(value) < 1.01 for value, _ in ticks)


def test_a_long_line_keeps_its_spike_and_many_dots_their_outlier():
    x, y = np.arange(200_000.0), np.zeros(200_000)
    y[123_457] = 1
    for draw, top in ((Chart.line, r"L[\d.]+ 6\.0"), (Chart.dots, 'cy="6"')):
        draw(chart := Chart(Axis.over(x), Axis(0, 1)), x, y)
        assert re.search(top, svg := chart.svg("")) and len(svg) < 100_000


def test_markup_joined_to_text_is_text():
    assert tag("p", tag("b", "<") + "<i>") == "<p>&lt;b&gt;&amp;lt;&lt;/b&gt;&lt;i&gt;</p>"


def test_a_report_is_in_the_users_language_and_replaces_one_in_another(tmp_path):
    script = (
        "import sys, numpy as np, backproplab.engine as lab\n"
        "x = np.linspace(0, 1, 40)\n"
        "run = lab.train({'a': np.where(x < 0.2, np.nan, x), 'y': x}, standards=['y'], cycles=5)\n"
        "assert run.model.input_names[1] == 'a is missing' != run.model.input_labels[1]\n"
        "lab.report(run, sys.argv[1])"
    )
    path = tmp_path / "report.html"
    for language, code, kind in (("zh_CN", "zh-CN", "模型报告"), ("zh_TW", "zh-TW", "模型報告")):
        environment = os.environ | {"BACKPROPLAB_LANGUAGE": language}
        subprocess.run([sys.executable, "-c", script, path], env=environment, check=True)
        text = path.read_text(encoding="utf-8")
        assert f'<html lang="{code}">' in text and kind in text


@pytest.mark.parametrize("most", [3, 4, 6])
def test_an_axis_has_two_ticks_at_least(most):
    assert len(Axis.over([1, 9], margin=0.02, is_whole=True).ticks(most)) >= 2
