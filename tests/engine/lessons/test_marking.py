import math

import numpy as np
import pytest

from backproplab.engine import Place, prepare
from backproplab.engine.lessons import (
    Quantity,
    Record,
    RecordFolder,
    Worksheet,
    open_lesson,
    reply_to,
    start_of,
)
from backproplab.engine.lessons.by_hand import arithmetic_of
from backproplab.engine.lessons.drawing import draw_for
from backproplab.engine.lessons.marking import mark

LESSON = open_lesson("backpropagation")
SETUP = LESSON.steps[0].setup


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def on_paper(student, keep=lambda number: round(number, 4)):
    """As the lesson tells it, by step."""
    a, b, c, d, bias_1, bias_2, v, w, bias = SETUP.network(
        student, draw_for(LESSON, student)
    ).parameters
    h1 = keep(sigmoid(z1 := keep(2 * a - b + bias_1)))
    h2 = keep(sigmoid(2 * c - d + bias_2))
    y = keep(sigmoid(z := keep(v * h1 + w * h2 + bias)))
    delta = keep((1 - y) * y * (1 - y))
    hidden = keep(delta * v * h1 * (1 - h1))
    right = [z1, h1, h2, y, delta, keep(v + 1.5 * delta * h1), hidden, keep(a + 3 * hidden)]
    return right, locals()


def sheet_at(step, student="20270042"):
    record = Record.new(LESSON)
    record.at = step
    return Worksheet.of(LESSON, record, prepare(start_of(LESSON, 0, student)).snapshot())


def test_four_decimals_are_enough_for_every_student_and_each_has_other_weights():
    students = [str(20270000 + number) for number in range(150)]
    assert len({SETUP.network(each).parameters.tobytes() for each in students}) == 150
    for student in students:
        model = start_of(LESSON, 0, student).model
        arithmetic, (right, names) = arithmetic_of(model, SETUP.table, 0, 1.5), on_paper(student)
        own = {}
        for step, number in zip(LESSON.steps, right, strict=False):
            assert mark(arithmetic, step.quantity, number, known=own, answered=own).is_right
            own[step.quantity] = number
        assert not mark(arithmetic, LESSON.steps[7].quantity, names["a"]).is_right
        # Blame passed back through the weight that the step before has changed.
        slipped = round(names["delta"] * right[5] * names["h1"] * (1 - names["h1"]), 4)
        before = dict(list(own.items())[:6])
        verdict = mark(arithmetic, LESSON.steps[6].quantity, slipped, known=before, answered=before)
        assert not verdict.is_right


def test_the_same_number_always_draws_the_same_weights():
    drawn = [0.4, 0.6, -0.6, -0.7, -0.5, 0.7, -0.6, 0.5, 0.5]
    for typed in ("20270042", " 2027 0042", "２０２７００４２"):
        assert start_of(LESSON, 0, typed).model.network.parameters.tolist() == drawn
    assert [draw_for(LESSON, str(number)) for number in range(8)] == [0, 0, 2, 0, 1, 3, 2, 3]


@pytest.mark.parametrize("step", range(8))
def test_each_line_of_a_shown_solution_comes_to_its_number(step):
    sheet = sheet_at(step)
    assert sheet.solution[-1][0] == LESSON.steps[step].quantity
    for _, line in sheet.solution:
        python = line.replace("−", "-").replace("×", "*").replace("e^", "exp")
        formula, number = python.split(" = ")
        assert eval(formula, vars(math).copy()) == pytest.approx(float(number), abs=3e-4)


def test_every_new_weight_is_the_trainers_own():
    run = prepare(SETUP.project("7"))
    arithmetic = arithmetic_of(run.model, SETUP.table, 0, 1.5)
    run.train(1)
    for layer, neuron in ((1, 0), (1, 1), (2, 0)):
        for place in (Place(layer, neuron, source) for source in (0, 1, None)):
            assert arithmetic[Quantity("new", place)] == pytest.approx(run.model.network[place])


N = type("Numbers", (), on_paper("20270042", float)[1])


@pytest.mark.parametrize(
    ("step", "number", "said"),
    [
        (0, 2 * N.a - N.b, "The bias is left out"),
        (0, 2 * N.a + N.b + N.bias_1, "The product of x2 and its weight has the wrong sign"),
        (0, -2 * N.a - N.b + N.bias_1, "The product of x1 and its weight has the wrong sign"),
        (1, round(N.h1, 2), "Keep more decimals"),
        (1, sigmoid(-N.z1), "The exponent has the wrong sign"),
        (2, sigmoid(2 * N.c - N.d), "astray at “Sum of hidden 2”. The bias is left out"),
        (3, N.z, "That is still the sum"),
        (4, 1 - N.y, "The slope is forgotten"),
        (4, -N.delta, "astray at “Error of y”. The sign is wrong"),
        (4, (1 - N.y) * N.y, "astray at “Slope of y”. One factor"),
        (5, N.v - 1.5 * N.delta * N.h1, "The change is subtracted"),
        (5, N.v + N.delta * N.h1, "The rate is forgotten"),
        (6, N.delta * N.v, "The slope is forgotten"),
        (
            6,
            (1 - N.y) * N.v * N.h1 * (1 - N.h1),
            "astray at “Blame of hidden 1”. The output's error",
        ),
        (6, N.delta * N.right[5] * N.h1 * (1 - N.h1), "The changed weight is used"),
        (7, N.a + N.hidden, "are both forgotten"),
        (7, N.a + 2 * N.hidden, "The rate is forgotten"),
        (7, N.a + 1.5 * N.hidden, "The value that comes in along the edge is forgotten"),
    ],
)
def test_a_slip_is_named_where_it_was_made(step, number, said):
    sheet = sheet_at(step)
    sheet.answer(round(number, 4))
    assert said in reply_to(LESSON.steps[step], sheet.record.tries[0])
    assert not sheet.record.is_settled


def test_every_slip_shows_in_a_first_layer_weight():
    new = LESSON.steps[7].quantity
    for student in range(30):
        arithmetic = arithmetic_of(
            SETUP.project(str(student)).model, SETUP.table, 0, SETUP.settings.rate
        )
        for slip in (*arithmetic.slips_at(new._replace(kind="change")), *arithmetic.slips_at(new)):
            assert not mark(arithmetic, new, arithmetic.with_slip(slip)[new]).is_right


def test_no_praise_is_given_for_working_that_was_not_shown():
    for step in (0, 1):
        sheet = sheet_at(step, "526030910123")
        sheet.answer(7.77)
        assert reply_to(LESSON.steps[step], sheet.record.tries[0]) == ""
    (sheet := sheet_at(0, "526030910123")).answer(-2.5)
    assert "product of x2" in reply_to(LESSON.steps[0], sheet.record.tries[0])


def test_a_strange_number_is_traced_through_the_working():
    sheet, step = sheet_at(4), LESSON.steps[4]
    error, slope = sheet.working
    sheet.answer(0.777)
    sheet.give_up()
    assert (reply_to(step, sheet.record.tries[-1]), sheet.record.state) == ("", "open")
    sheet.answer(0.777, {error: 1 - N.y, slope: 3.3})
    assert reply_to(step, sheet.record.tries[-1]).endswith("astray at “Slope of y”.")
    sheet.answer(0.777, {error: 1 - N.y, slope: N.y * (1 - N.y)})
    assert "right as far as the last step" in reply_to(step, sheet.record.tries[-1])
    sheet.give_up()
    assert sheet.record.state == "shown"
    assert np.allclose(sheet.record.reached, N.delta)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{", "["),
        ('"open"', '"other"'),
        ('"at": 0', '"at": 99'),
        ('"reached": []', '"reached": [{}]'),
    ],
)
def test_a_damaged_record_starts_afresh(old, new, tmp_path):
    folder, record = RecordFolder(tmp_path, "own"), Record.new(LESSON)
    record.student = "7"
    folder.write(record)
    assert folder.resume(LESSON) == record
    path = folder.path / "progress.json"
    path.write_text(path.read_text().replace(old, new, 1))
    assert folder.resume(LESSON) == Record.new(LESSON)
