"""Lessons in real processes that speak Chinese, or begin to."""

import re

import pytest
from scripted import run_scripted
from student import Student, driving

from backproplab.app.theme import has_font_for
from backproplab.app.window.language_menu import LanguageMenu
from backproplab.engine.language import LANGUAGE
from backproplab.engine.lessons import lessons, open_lesson, save_as_lesson


@pytest.fixture(autouse=True)
def font(application):
    if not has_font_for("zh_CN"):
        pytest.skip("No font has Chinese.")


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
