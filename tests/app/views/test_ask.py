import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF
from tables import column, flowers, prices

from backproplab.app.ask.figures import with_interval, without_interval
from backproplab.engine import Project, assess, read_table, table_of, train
from backproplab.engine.table import Notation


def asking(lab, table, **settings):
    lab.load(table, **settings)
    lab.train_to_the_end()
    panel = lab.window.side.show_page("ask")
    lab.wait(lambda: panel.ranking.is_settled)
    lab.settle()
    return panel


def enter(lab, entry, text):
    entry.setFocus()
    lab.press("Ctrl+A")
    lab.type(text + "\n")


def numbers(text):
    return [float(n.replace(",", "").replace("−", "-")) for n in re.findall(r"−?\d[\d,.]*", text)]


def asked(lab, name):
    return column(lab.document.view_options.asked, name).text(0)


def names(panel):
    return [field.span.name for field in panel.profiler.fields]


def wide(count=30, rows=200):
    """Only x17 and, less so, x5 matter."""
    cells = np.random.default_rng(0).uniform(0, 10, (count, rows)).round(2)
    return table_of({f"x{at}": x for at, x in enumerate(cells)}, {"y": 3 * cells[17] + cells[5]})


def choose(button, text):
    button.menu().aboutToShow.emit()
    next(each for each in button.menu().actions() if text in each.iconText()).trigger()


@pytest.mark.parametrize(
    ("value", "low", "high", "text"),
    [
        (70.235, 62.1, 78.4, "70 ± 8"),
        (70.235, 68.8, 71.6, "70.2 ± 1.4"),
        (208394, 186210, 241930, "208,000 (186,000 to 242,000)"),
        (-0.0312, -0.0371, -0.0252, "−0.031 ± 0.006"),
        (0.4, 0, 9.2, "0 (0 to 9)"),
        (5, 5, 5, "5.000"),
        (3.14159e20, 3.1e20, 3.18e20, "3.14e+20 ± 4e+18"),
    ],
)
def test_a_figure_has_the_digits_that_its_interval_supports(value, low, high, text):
    assert with_interval(value, low, high, Notation()) == text


def test_a_figure_is_written_as_its_column_is():
    assert with_interval(0.1234, 0.111, 0.136, Notation(",", "%")) == "12,3% ± 1,3%"
    assert without_interval(1234.567, 100, Notation(",")) == "1234,6"


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e5), st.floats(0.2, 5))
def test_the_ends_that_a_figure_states_are_near_the_true_ones(value, below, ratio):
    low, high = value - below, value + below * ratio
    text = with_interval(value, low, high, Notation())
    middle, *rest = numbers(text)
    ends = (middle - rest[0], middle + rest[0]) if "±" in text else rest
    assert list(ends) == pytest.approx([low, high], abs=0.22 * (high - low))


def test_typed_inputs_give_the_model_s_answer_and_light_the_network(lab):
    panel = asking(lab, prices())
    size, age = (field.entry for field in panel.fields)
    enter(lab, size, "150")
    enter(lab, age, "10")
    bars = {name: figure for name, _, figure, _ in panel.answers.bars}
    wanted = lab.snapshot.model.predict([[150, 10]])["price"][0]
    assert numbers(bars["price"])[0] == pytest.approx(wanted, rel=0.01)
    assert bars["band"] == "large"
    assert float(bars["large"][:-1]) + float(bars["small"][:-1]) == pytest.approx(100, abs=0.1)
    lab.window.grab()
    assert lab.window.network.view.scene.inputs.notes == [["150"], ["10"]]
    assert not panel.warning.isVisible()

    enter(lab, age, "500")
    assert "'age' is outside the training range" in panel.warning.text()
    enter(lab, age, "old")
    assert "not a number" in lab.refusal()


def test_every_curve_is_the_model_s_own_and_follows_the_other_inputs(lab):
    panel = asking(lab, prices())
    enter(lab, panel.fields[0].entry, "60")
    price, band = (plot.curve for plot in panel.fields[1].slider.plots)
    wanted = lab.snapshot.model.predict([[60, age] for age in price.positions], chances=True)
    assert price.answers[:, 0] == pytest.approx(wanted["price"])
    assert band.answers[:, 0] == pytest.approx(wanted["band=large"])
    panel.standard.setFocus()
    lab.press("End")
    lab.settle()
    assert [plot.axis.name for plot in panel.fields[1].slider.plots] == ["band"]


def test_the_figure_and_the_band_hold_the_noise_that_was_put_in(lab):
    """Nine in ten draws of this noise lie within 8.2."""
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 600).round(2)
    run = train(table_of({"x": x}, {"y": 20 + 10 * x + random.normal(0, 5, 600)}), hidden=())
    assess(run)
    lab.load(Project.of(run))
    panel = lab.window.side.show_page("ask")
    enter(lab, panel.fields[0].entry, "5")
    assert re.fullmatch(r"(69|70|71) ± [789]", panel.answers.bars[0][2])
    assert panel.answers.notes == {0: "90% interval"}
    curve = panel.fields[0].slider.plots[0].curve
    assert curve.band == pytest.approx(20 + 10 * curve.positions[:, None] + [-8.2, 8.2], abs=2)
    lab.window.grab()


def test_sliders_stay_within_the_samples_and_lists_follow_them(lab):
    panel = asking(lab, flowers())
    length, _, soil, constant = panel.fields
    cells, slider = column(flowers(), "length").numbers, length.slider
    lab.drag(slider, slider.rect().center(), QPointF(5_000, 0))
    assert float(asked(lab, "length")) == cells.max()
    assert panel.answers.bars[0][2] == "clover" and not panel.warning.isVisible()
    lab.press("Home")
    assert float(length.entry.text()) == cells.min()
    assert slider.tip_at(slider.track.topRight()).startswith(
        f"length: {cells.max()}\nspecies: clover"
    )
    lab.click(soil.slider, soil.slider.track.center())
    assert (asked(lab, "soil"), soil.chooser.currentText()) == ("loam", "loam")
    soil.chooser.setFocus()
    lab.press("End")
    assert (asked(lab, "soil"), soil.slider.position) == ("sand", 2)
    lab.click(constant.slider)
    assert asked(lab, "constant") == "0.1"
    lab.click(panel.importance_button)
    assert panel.importance.bars.bars[0][0] == "length"
    lab.window.grab()
    lab.window.side.show_page("results")
    assert lab.document.view_options.asked is None


def test_a_date_s_slider_gives_whole_days(lab):
    days = np.datetime64("2020-01-01") + np.random.default_rng(0).permutation(900)[:200]
    panel = asking(lab, table_of({"day": days, "x": np.arange(200) % 7}, {"y": days.astype(float)}))
    lab.click(panel.fields[0].slider, panel.fields[0].slider.track.center())
    assert re.fullmatch(r"2021-0[34]-\d\d", asked(lab, "day"))
    lab.window.grab()


def test_the_inputs_that_matter_come_first_and_any_can_be_looked_up(lab):
    panel = asking(lab, wide(120, 600), hidden=())
    assert names(panel)[:2] == ["x17", "x5"] and len(names(panel)) == 100
    assert len(panel.profiler.in_view) < 20
    panel.profiler.verticalScrollBar().setValue(10**6)
    lab.wait(lambda: panel.profiler.fields[-1].slider.plots)
    absent = next(f"x{at}" for at in range(119, 0, -1) if f"x{at}" not in names(panel))
    enter(lab, panel.search, absent.upper())
    assert names(panel) == [absent]
    enter(lab, panel.profiler.fields[0].entry, "3")
    assert asked(lab, absent) == "3"


def test_curves_follow_training_and_are_exact_when_it_pauses(lab):
    lab.load(wide(), cycles=10**7, patience=0, precision=0, fade=False)
    panel = lab.window.side.show_page("ask")
    lab.train_past(0)
    lab.wait(lambda: names(panel)[0] == "x17" and panel.profiler.fields[0].slider.plots)
    slider = panel.profiler.fields[0].slider
    lab.wait(lambda: np.ptp(slider.plots[0].curve.answers) > 20)
    assert panel.answers.notes == {0: "no interval"} and slider.plots[0].curve.band is None
    lab.pause()
    wanted = lab.snapshot.model.answers(lab.document.view_options.asked)[0].numbers
    assert slider.plots[0].answer.answers[0] == wanted


@pytest.mark.parametrize(
    ("mark", "unit", "size", "pattern"),
    [(",", "", 1, r"\d+(,\d+)?"), (".", "%", 20, r"\d+(\.\d+)?%"), (",", "%", 1, r"\d+(,\d+)?%")],
)
def test_numbers_are_written_as_their_columns_are(lab, tmp_path, mark, unit, size, pattern):
    xs = np.linspace(1, 2, 60) * size
    lines = [f"{x:.2f}{unit};{x / 2 + 1:.2f}{unit}".replace(".", mark) for x in xs]
    (path := tmp_path / "table.csv").write_text("\n".join(["x;y", *lines]))
    panel = asking(lab, read_table(path))
    enter(lab, panel.fields[0].entry, f"{1.5 * size}{unit}".replace(".", mark))
    lab.window.grab()
    answer = panel.answers.bars[0][2].split()[0]
    texts = [answer, panel.fields[0].entry.text()]
    texts.append(lab.window.network.view.scene.outputs.notes[0][0])
    axes = [panel.fields[0].slider.axis, *panel.profiler.axes]
    view = lab.window.side.show_page("map").view
    lab.window.grab()
    for axis in (*axes, view.chart.axes.x, view.chart.axes.y):
        texts += [text for _, text in axis.ticks(6)]
    assert all(re.fullmatch(pattern, text) for text in texts), texts
    assert float(answer.rstrip("%").replace(",", ".")) == pytest.approx(0.75 * size + 1, rel=0.03)


def test_inputs_are_found_within_their_limits_and_can_be_put_back(lab):
    panel = asking(lab, prices())
    size, age = panel.fields
    before = asked(lab, "size"), asked(lab, "age")
    lab.window.side.show_page("results")
    lab.menu("Train", "Find Inputs")
    choose(size.limit_button, "Between")
    lab.type("300 to 400\n")
    assert "no value like its samples'" in lab.refusal()
    lab.press("Ctrl+A")
    lab.type("40 to 90\n")
    lab.click(panel.find_bar.button)
    assert float(size.entry.text()) == pytest.approx(89.5, abs=0.5)
    assert float(asked(lab, "age")) == pytest.approx(25, abs=5)
    assert "The nearest sample is row" in panel.find_bar.note.text()
    lab.window.grab()
    panel.find_bar.answer.setFocus()
    lab.press("End")
    assert (asked(lab, "size"), age.entry.text()) == before

    choose(age.limit_button, "Lock All Others")
    panel.find_bar.aim.setFocus()
    lab.press("End")
    enter(lab, panel.find_bar.value, "plenty")
    assert "not a number" in lab.refusal()
    enter(lab, panel.find_bar.value, "5000")
    assert "'price' cannot reach 5000" in panel.find_bar.verdict.text()
    assert asked(lab, "size") == before[0]
    choose(age.limit_button, "Locked")
    lab.click(panel.find_bar.button)
    assert "Every input is locked" in panel.find_bar.verdict.text()


def test_a_chance_is_sought_among_the_classes_allowed(lab):
    panel = asking(lab, flowers())
    lab.click(panel.find_button)
    for name in ("clay", "loam"):
        choose(panel.fields[2].limit_button, f"Allow {name}")
    panel.find_bar.target.setFocus()
    lab.press("End")
    lab.click(panel.find_bar.button)
    assert (panel.answers.bars[0][2], asked(lab, "soil")) == ("clover", "sand")
    lab.window.grab()
    enter(lab, panel.fields[0].entry, "100")
    assert "changed the inputs since" in panel.find_bar.note.text()


def test_an_untrained_network_and_a_series_are_refused_in_place(lab):
    lab.load(prices())
    lab.press("Ctrl+F")
    bar = lab.window.side.page("ask").find_bar
    lab.click(bar.button)
    assert "not been trained" in bar.verdict.text()
    lab.load("wave")
    lab.press("Ctrl+F")
    assert "its own past" in lab.notice()
