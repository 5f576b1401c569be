"""A student does three lessons in Chinese, over two launches, and hands one in."""

import re
from pathlib import Path

import pytest
from scripted import run_scripted
from student import Student, driving

from backproplab.app.theme import has_font_for
from backproplab.engine.lessons import RecordFolder, open_lesson

WIDE = str.maketrans("0123456789.-", "０１２３４５６７８９。－")


def take_the_offer(window):
    lab, (offer,) = driving(window), window.lessons.below
    text = offer.button.text()
    lab.click(offer.button)
    return Student(lab), text


def answer(student, text):
    """As a Chinese keyboard types it."""
    student.strip.task.field.selectAll()
    student.paste(text.translate(WIDE))
    student.press("Return")
    student.settle()
    return student.said


def do_steps(student, count):
    for _ in range(count):
        if quantity := student.session.step.quantity:
            answer(student, f"{student.by_the_textbook(quantity):.4f}")
        else:
            student.do_the_step()
        student.go_on()


def first_evening(window, note):
    student, offer = take_the_offer(window)
    said = [answer(student, text) for text in ("4.5", "3+1.5-2", "2.5")]
    student.go_on()
    do_steps(student, 6)  # The last one leads on to the next lesson.
    do_steps(student, 3)
    note(offer=offer, said=said, lesson=student.session.lesson.name)
    student.window.close()


def second_evening(window, note):
    student, offer = take_the_offer(window)
    session = student.session
    note(offer=offer, place=[session.lesson.name, session.record.at + 1])
    do_steps(student, 3)
    student.menu("课程", "5.")
    student.settle()
    answer(student, "20270042")
    formula = []
    for _ in range(2):
        formula.append(student.strip.text.text())
        do_steps(student, 1)
    answer(student, "77")
    do_steps(student, 2)
    slip = answer(student, f"{-student.by_the_textbook(session.step.quantity):.4f}")
    answer(student, "77")
    student.click(student.strip.task.reveal)
    solution = student.said
    student.go_on()
    do_steps(student, 3)
    student.do_the_step()
    _, suggested = student.hand_in("李明", Path("work.html").absolute(), ("文件", "提交作业"))
    note(formula=formula[1], slip=slip, solution=solution, file=suggested, said=student.said)
    student.window.close()


def test_three_lessons_are_done_and_one_is_handed_in(application, tmp_path):
    if not has_font_for("zh_CN"):
        pytest.skip("No font has Chinese.")
    [first] = run_scripted(tmp_path, first_evening, LANGUAGE="zh_CN")
    assert "第一课" in first["offer"] and first["lesson"] == "xor"
    for wanted, said in zip(("漏掉了偏置", "请输入一个数", "答对了"), first["said"], strict=True):
        assert wanted in said

    resumed, last = run_scripted(tmp_path, second_evening, LANGUAGE="zh_CN")
    assert resumed == {"offer": "继续上次的课程（第 4 步）", "place": ["xor", 4]}
    assert "e<sup>−z</sup>" in last["formula"] and "正负号错了" in last["slip"]
    assert "y 的误差项 = 0.3729 × 0.2339 = 0.0872" in last["solution"]
    assert last["file"] == "手算反向传播 - 20270042 - 李明" and "交给老师" in last["said"]

    page = (tmp_path / "work.html").read_text("utf-8")
    text = re.sub(r"<[^>]*>", "\n", page.partition("<body>")[2])
    for wanted in ("李明 · 学号 20270042", "8 / 9", "6 / 8", "已查看答案", "正负号错了"):
        assert wanted in text
    assert set(re.findall("[A-Za-z]{3,}", text)) <= {"Sigmoid"}
    # English finds the same progress.
    for name in ("neuron", "xor", "backpropagation"):
        record = RecordFolder(tmp_path / "backproplab/lessons", name).resume(open_lesson(name))
        assert record.settled == len(record.steps)
