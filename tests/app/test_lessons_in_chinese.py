"""Lessons in real processes that speak Chinese, or begin to."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from driver import Driver
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from scripted import run_scripted
from student import Student

from backproplab.app.theme import has_font_for
from backproplab.app.window.language_menu import LanguageMenu
from backproplab.engine.language import LANGUAGE
from backproplab.engine.lessons import RecordFolder, lessons, open_lesson, save_as_lesson

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only there can XDG hold it all.")
WIDE = str.maketrans("0123456789.-", "０１２３４５６７８９。－")


@pytest.fixture(autouse=True)
def font(application):
    if not has_font_for("zh_CN"):
        pytest.skip("No font has Chinese.")


def driving(window):
    def wait_until(condition, timeout):
        while not condition():
            QTest.qWait(5)

    return Driver(SimpleNamespace(waitUntil=wait_until), window)


def paste_answer(student, number):
    student.strip.task.field.selectAll()
    student.paste(f"{number:.4f}".translate(WIDE))
    student.press("Return")
    student.settle()


def play_and_hand_in(window, note):
    student = Student.taking(driving(window), "backpropagation")
    student.enter("20270042")
    paste_answer(student, 77)
    for at, step in enumerate(student.session.lesson.steps):
        if at:
            student.go_on()
        if step.quantity:
            paste_answer(student, student.by_the_textbook(step.quantity))
        else:
            student.do_the_step()

    def sign(dialog):
        dialog.findChild(QLineEdit).setText("李明")
        dialog.accept()

    with student.answering(sign, Path("work.html").absolute()):
        student.menu("文件", "提交作业")
    note(said=student.said)
    student.window.close()


def test_a_lesson_is_played_to_its_end_and_handed_in(tmp_path):
    [seen] = run_scripted(tmp_path, play_and_hand_in, LANGUAGE="zh_CN")
    assert "请把这个文件交给老师" in seen["said"]
    page = (tmp_path / "work.html").read_text("utf-8")
    text = re.sub(r"<[^>]*>", "\n", page.partition("<body>")[2])
    for wanted in ("李明 · 学号 20270042", "9 / 9", "7 / 8", "错误", "的加权和"):
        assert wanted in text
    assert set(re.findall("[A-Za-z]{3,}", text)) <= {"Sigmoid"}
    # English finds the same progress.
    record = RecordFolder(tmp_path / "backproplab/lessons", "backpropagation")
    assert record.resume(open_lesson("backpropagation")).settled == 9


def change_language_in_a_lesson(window, note):
    lab = driving(window)
    if LANGUAGE == "en":
        lab.edit_cell(0, "y", "1")
        lab.document.edit_settings("Change", rate=0.125)
    student = Student.taking(lab, "xor")
    if LANGUAGE == "en":
        student.do_the_step()
        student.go_on()
        student.steps(3)
    record, state = student.session.record, window.files.state
    note(
        language=LANGUAGE,
        work=[state.is_modified, lab.document.settings.rate, lab.shown("y")[0]],
        lesson=[record.at, record.settled, student.snapshot.cycle],
    )
    if LANGUAGE == "en":
        entries = student.window.findChild(LanguageMenu).actions()
        with student.answering(lambda box: box.defaultButton().click()):
            next(each for each in entries if each.text() == "繁體中文").trigger()
    else:
        state.is_modified = False
        student.window.close()


def test_a_restart_in_a_lesson_keeps_the_open_work_and_the_progress(tmp_path):
    before, after = run_scripted(tmp_path, change_language_in_a_lesson)
    assert (before["language"], after["language"]) == ("en", "zh_TW")
    assert before["work"] == after["work"] == [True, 0.125, "1"]
    assert before["lesson"] == after["lesson"] == [1, 1, 3]


def read_and_write_lessons(window, note):
    [step] = open_lesson("own.lesson").steps
    save_as_lesson(step.setup.project(), "saved.lesson")
    note(
        texts=[step.title, step.text, step.goals[0].text],
        prints=[open_lesson(each.name).fingerprint for each in lessons()],
    )
    window.close()


def test_a_lesson_file_means_the_same_in_every_language(tmp_path):
    lines = (
        *("Lesson format: 1", "Title: Own", "Example: xor", "Weights: x1 to hidden 2 = 3"),
        *("Step: XOR", "Text: Samples", "Set: cycle limit = 7; loss = squared error"),
        "Goal: bias of h1 is 1",
    )
    (tmp_path / "own.lesson").write_text("\n".join(lines))
    [seen] = run_scripted(tmp_path, read_and_write_lessons, LANGUAGE="zh_TW")
    assert seen["texts"][:2] == ["XOR", "Samples"]
    assert re.fullmatch(r"隱藏\w+ 1 的偏權值 = 1", seen["texts"][2])
    assert seen["prints"] == [open_lesson(each.name).fingerprint for each in lessons()]
    own, saved = (open_lesson(tmp_path / f"{name}.lesson").steps[0] for name in ("own", "saved"))
    assert saved.title == "猜猜看" and saved.setup.settings == own.setup.settings
    assert own.setup.weights.items() < saved.setup.weights.items()
