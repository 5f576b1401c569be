"""Lessons, in the real window."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from student import Student

from backproplab.app.compare.landscape.view import LandscapeView
from backproplab.app.files.dialogs import file_stem
from backproplab.engine import Place
from backproplab.engine.lessons import lessons

NAMES = [each.name for each in lessons()]


def own_lesson(folder, *lines):
    path = folder / "own.lesson"
    path.write_text("\n".join(["Lesson format: 1", "Title: Own", "Example: xor", *lines]), "utf-8")
    return path


def every_entry(window):
    """Of the menus that edit or train."""
    menus = [each.menu() for each in window.menuBar().actions()[1:3]]
    for menu in menus:
        menu.aboutToShow.emit()
        for entry in menu.actions():
            if entry.menu():
                menus.append(entry.menu())
            elif not entry.text().endswith("…"):
                yield entry


@pytest.mark.parametrize("name", NAMES)
def test_it_is_played_to_its_end_and_no_goal_is_met_unearned(lab, name):
    student = Student.taking(lab, name)
    session = student.session
    if session.needs_student:
        student.enter("20270042")
    for at, step in enumerate(session.lesson.steps):
        if at:
            student.go_on()
        assert (session.record.at, session.own.state) == (at, "open")
        assert len(session.goals.values) == len(step.goals)
        assert not session.goals.are_met
        student.window.lessons.taking.pointer.follow()
        assert student.window.lessons.taking.pointer.isVisible() == bool(step.target), step.title
        student.do_the_step()
        assert session.own.state == "done", (step.title, session.goals.values)
        assert student.strip.explanation.isVisible()
    student.click(student.strip.header.next_button)
    if name == NAMES[-1]:
        assert lab.window.isVisible()
    else:
        assert session.lesson.name == NAMES[NAMES.index(name) + 1]
    lab.window.lessons.menu.aboutToShow.emit()
    assert lab.window.lessons.menu.actions()[NAMES.index(name)].text().endswith("✓")


def test_open_work_comes_back_with_its_edits_and_its_undo(lab):
    lab.edit_cell(0, "y", "1")
    lab.steps(3)
    contents, hidden = lab.document.contents, lab.window.arrangement.hidden
    lab.menu("Lessons", "2. Why XOR")
    student = Student(lab)
    assert (lab.window.isVisible(), student.window.size()) == (False, lab.window.size())
    student.press("Ctrl+W")
    assert lab.window.isVisible() and lab.window.isWindowModified()
    assert (lab.document.contents, lab.snapshot.cycle) == (contents, 3)
    assert lab.window.arrangement.hidden == hidden
    lab.press("Ctrl+Z")
    assert lab.shown("y")[0] == "0"


def test_quitting_or_opening_in_a_lesson_asks_about_the_work_behind_it(lab):
    lab.edit_cell(0, "y", "1")
    for leave in (("File", "Quit"), ("File", "Examples", "AND")):
        student = Student.taking(lab, "xor")
        with lab.answering("Cancel") as said:
            student.menu(*leave)
        assert said[0].startswith("Save your work on “XOR”?")
        assert lab.window.isVisible() and lab.window.lessons.away is None
        assert lab.shown("y")[0] == "1"


def test_locks_hold_against_every_menu_key_and_gesture(lab, tmp_path):
    steps = (
        "Step: Free",
        "Goal: cycles is 2",
        "Step: Locked",
        "Lock: everything",
        "Goal: cycles is 3",
    )
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    student.set_setting("rate", 3)
    student.steps(2)
    student.go_on()
    contents, weights = student.document.contents, student.snapshot.model.network.parameters
    student.click_cell(0, "y")
    student.document.selection.select_place(Place(1, 0, 0))
    for entry in every_entry(student.window):
        entry.trigger()
    student.press("F5", "F10", "Shift+F5", "Ctrl+F5", "Ctrl+T", "Ctrl+Z", *["F8"] * 14)
    student.document.run.rewind(2)
    student.settle()
    student.edit_cell(0, "y", "7")
    assert "The samples are locked" in student.said
    student.paste("1\t1")
    student.set_weight(Place(2, 0), 9)
    assert "The weights are locked" in student.said
    assert not student.window.form.fields["rate"].isEnabled()
    assert (student.document.contents, student.snapshot.cycle) == (contents, 2)
    assert (student.snapshot.model.network.parameters == weights).all()
    student.press("Alt+PgUp")
    student.settle()
    student.steps(1)
    assert student.snapshot.cycle == 3
    student.go_on()
    assert (student.snapshot.cycle, student.session.own.state) == (2, "open")


def test_what_a_step_locks_looks_locked(lab, tmp_path):
    steps = [
        line
        for allowed in ("hidden layers", "samples", "weights")
        for line in (f"Step: {allowed}", f"Allow: {allowed}", "Text: Look.")
    ]
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    network, cells = student.window.network, student.window.table.cells
    for at in range(3):
        if at:
            student.go_on()
        student.document.selection.select_place(Place(1, 0, 0))
        student.settle()
        kinds = (
            [network.headings.buttons[name, 1] for name in ("minus", "plus")]
            + network.commands.entries[:2],
            [cells.add_row, cells.delete_rows],
            [network.commands.edit, network.commands.freeze, network.commands.cut],
        )
        live = [{each.isEnabled() for each in kind} for kind in kinds]
        assert live == [{kind == at} for kind in range(3)]


def test_the_first_landscape_has_its_lowest_point_well_inside(lab):
    student = Student.taking(lab, "downhill")
    view = student.window.findChild(LandscapeView)
    student.wait(lambda: view.survey and view.survey.is_fine)
    left, right, bottom, top = view.survey.window
    assert max(left, bottom) < -1.4 and min(right, top) > 1.4  # From (−1, −1) down to (1, 1).


def test_a_goal_that_already_holds_waits_for_the_student(lab, tmp_path):
    student = Student.taking(
        lab, own_lesson(tmp_path, "Step: <b>Go</b>", "Text: <img src=x>", "Goal: loss below 9")
    )
    assert student.session.goals.are_met and student.session.own.state == "open"
    assert "holds already" in student.said
    assert "&lt;img" in student.strip.text.text()
    student.steps(1)
    assert student.session.own.state == "done"


def test_a_goal_met_while_running_counts_after_a_look_back(lab, tmp_path):
    steps = "Set: precision = 0", "Speed: 30", "Step: Read", "Step: Go", "Goal: cycles at least 2"
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    student.go_on()
    student.press("F5")
    student.wait(lambda: student.session.goals.are_met)
    student.press("Alt+PgUp")
    student.settle()
    assert student.session.record.steps[1].state == "open"
    student.go_on()
    assert student.session.own.state == "done"


def test_a_goal_met_while_running_is_paused_for_and_not_skipped(lab, tmp_path):
    steps = "Set: precision = 0", "Speed: 30", "Step: Go", "Goal: cycles at least 2", "Step: End"
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    button = student.strip.header.next_button
    assert button.text() == "Skip"
    student.press("F5")
    student.wait(lambda: button.text() == "Pause")
    student.go_on()
    assert (student.session.record.at, student.session.own.state) == (0, "done")
    assert button.text() == "Next"


def test_a_skipped_step_that_is_done_later_passes_its_network_on(lab, tmp_path):
    steps = "Step: Go", "Goal: cycles at least 2", "Step: Look", "Step: End"
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    student.session.go_to(1)
    student.settle()
    assert student.session.record.steps[0].state == "skipped"
    student.press("Alt+PgUp")
    student.settle()
    student.steps(2)
    student.wait(lambda: student.session.own.state == "done")
    student.go_on()
    assert (student.session.record.at, student.snapshot.cycle) == (1, 2)


def test_a_double_click_on_next_skips_nothing(lab, tmp_path):
    steps = "Step: Read", "Step: Go", "Goal: cycles is 2", "Step: End"
    student = Student.taking(lab, own_lesson(tmp_path, *steps))
    window, button = student.window, student.strip.header.next_button
    point = button.mapTo(window, button.rect().center())
    QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    student.settle()
    assert (student.session.record.at, student.session.own.state) == (1, "open")


def test_work_is_not_handed_in_without_a_name(lab):
    student, is_open = Student.taking(lab, "neuron"), []

    def sign(dialog):
        dialog.findChild(QLineEdit).setText(" ")
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        is_open.append(dialog.isVisible())
        dialog.reject()

    with student.answering(sign):
        student.menu("File", "Hand In")
    assert is_open == [True]


def test_skipping_the_last_step_offers_to_hand_in(lab, tmp_path):
    student = Student.taking(lab, own_lesson(tmp_path, "Step: Go", "Goal: cycles is 2"))
    student.press("Alt+PgDown")
    assert student.session.own.state == "skipped" and "Hand In" in student.said
    student.press("Alt+PgDown")
    assert lab.window.isVisible()


def test_what_follows_from_the_numbers_on_screen_is_right(lab, tmp_path):
    step = "Step: Sum", "Row: 3", "Work out: sum of h2"
    student = Student.taking(lab, own_lesson(tmp_path, "Set: hidden = 6; seed = 1", *step, *step))
    reminder = student.strip.so_far.text().replace("−", "-")
    x1, x2, a, b, bias = map(float, re.findall("<b>(.*?)</b>", reminder))
    assert (x1, x2) == (1, -1)
    from_the_diagram = round(a, 2) - round(b, 2) + round(bias, 2)
    assert abs(from_the_diagram - (a - b + bias)) > 0.005
    for number in (from_the_diagram, a - b + bias):
        student.enter(f"{number + 0.02:.4f}")
        assert student.session.own.state == "open"
        student.enter(f"{number:.4f}")
        assert student.session.own.state == "done"
        student.session.go_to(1)
        student.settle()


def test_a_suggested_name_keeps_its_brackets():
    assert file_stem("XOR（互斥或）") == "XOR（互斥或）"
    assert file_stem("../a:b") == "---a-b"


def test_answers_are_hidden_until_tried(lab):
    student = Student.taking(lab, "neuron")
    window = student.window
    student.press("Alt+PgDown", "F8", "Alt+4", "Ctrl+3", "Ctrl+G")
    student.menu("View", "Reset Layout")
    student.settle()
    assert student.session.record.at == 0
    assert window.network.view.scene.values is None
    assert set(student.shown("y", "output")) <= {"", None}
    assert not any(each.isVisible() for each in (window.side, window.plot, window.controls.figures))
    assert not window.exports.menu.menuAction().isEnabled()
    task = student.strip.task
    assert task.field.nextInFocusChain() is task.check
    student.enter("4.5")
    assert "The bias is left out" in student.said and not student.strip.task.reveal.isVisible()
    student.enter("four")
    assert "Type one number" in student.said
    student.enter("7")
    student.click(student.strip.task.reveal)
    assert "The answer is <b>2.5</b>" in student.said
    assert "Sum of y = 3 × 1 + 1.5 × 1 + (−2) = 2.5" in student.said
    student.go_on()
    assert student.shown("y", "output")[3].startswith("0.9241")


def test_progress_outlives_a_launch_and_is_handed_in(launch, tmp_path):
    student = Student.taking(lab := launch(), "backpropagation")
    student.enter("<i>7")
    for _ in range(4):
        student.do_the_step()
        student.go_on()
    student.enter("0.777")
    _, slope = student.strip.task.working.values()
    student.settle()
    task = student.strip.task
    assert slope.mapTo(task, slope.rect().bottomLeft()).y() < task.check.y()
    assert slope.nextInFocusChain() is task.field
    student.enter("5", slope)
    assert "astray at “Slope of y”" in student.said
    student.press("Ctrl+Shift+H")
    record = student.session.record
    student.window.close()
    assert lab.document.training_thread.isFinished()

    student = Student.taking(launch(), "backpropagation")
    assert student.session.record == record
    assert "astray at “Slope of y”" in student.said

    page, _ = student.hand_in("Ada <b>", tmp_path / "work.html")
    assert "Ada &lt;b&gt; · Student number &lt;i&gt;7" in page and "4 of 9" in page
    assert page.count(">0.777<") == 2 and "Slope of y = 5<" in page
    assert f"{student.by_the_textbook(student.session.step.quantity):.3f}" not in page


def test_a_trained_step_comes_back_and_is_plotted(launch, tmp_path):
    student = Student.taking(launch(), "xor")
    student.do_the_step()
    student.go_on()
    student.train()
    assert all(abs(float(each) - 0.5) < 0.01 for each in student.shown("y", "output"))
    student.window.close()
    student = Student.taking(launch(), "xor")
    assert (student.session.record.at, student.snapshot.cycle) == (1, 300)
    assert student.hand_in("Ada", tmp_path / "work.html")[0].count('class="chart"') == 2
    student.menu("Lessons", "Start This Step Again")
    student.settle()
    assert student.snapshot.cycle == 0
    with student.answering("Start Afresh"):
        student.menu("Lessons", "Start the Lesson Afresh")
    assert (student.session.record.settled, student.session.record.starts) == (0, 2)


def test_a_teacher_saves_a_lesson_and_is_told_of_a_fault(lab, tmp_path):
    lab.set_setting("hidden", 3)
    with lab.answering(path := tmp_path / "own.lesson"):
        lab.menu("Lessons", "Save as Lesson")
    lab.document.notices.apply_remedy()
    student = Student(lab)
    assert student.snapshot.model.network.shape.hidden == (3,)
    path.write_text(text := path.read_text("utf-8").replace("Hint:", "Hunt:"), "utf-8")
    line = text[: text.index("Hunt:")].count("\n") + 1
    with student.answering("OK") as said:
        student.window.files.open_path(path)
    assert said[0].startswith(f"own.lesson: Line {line}: There is no keyword 'hunt'")


def test_the_first_lesson_is_offered_once_and_an_unfinished_one_until_declined(launch):
    lab = launch()
    assert not launch().window.lessons.below
    (offer,) = lab.window.lessons.below
    lab.click(offer.button)
    assert Student(lab).session.lesson.name == "neuron"
    (offer,) = (lab := launch()).window.lessons.below
    assert offer.button.text().endswith("at step 1")
    lab.click(offer.dismiss)
    assert not launch().window.lessons.below


def test_a_teachers_file_is_offered_while_it_is_there_and_unfinished(launch, tmp_path):
    path = own_lesson(tmp_path, "Step: Read", "Step: Read on")
    Student.taking(launch(), path).window.close()
    path.rename(moved := path.with_name("moved"))
    assert not (lab := launch()).window.lessons.below
    moved.rename(path)
    (offer,) = (lab := launch()).window.lessons.below
    lab.click(offer.button)
    Student(lab).go_on()
    assert not launch().window.lessons.below


@pytest.mark.parametrize("way", ["small", "large text", "lecture"])
def test_the_strip_and_what_it_points_at_fit(lab, way):
    lab.window.resize(1024, 640)
    if way == "large text":
        lab.menu("View", "Text Size", "200%")
    student = Student.taking(lab, "downhill")
    window, pointer = student.window, student.window.lessons.taking.pointer
    if way == "lecture":
        student.press("F11")
        student.wait(lambda: window.size() == window.screen().size())
    size = window.size() if way == "lecture" else lab.window.size()
    for _ in range(5):
        student.settle()
        pointer.follow()
        assert pointer.isVisible() == bool(student.session.step.target)
        strip, views = student.strip, window.arrangement.layout.geometry()
        assert not strip.geometry().intersects(views) and strip.height() > 100
        assert strip.height() * strip.width() < 0.42 * window.height() * window.width()
        assert strip.header.minimumSizeHint().width() <= strip.header.width()
        assert student.strip.header.rect().contains(student.strip.header.next_button.geometry())
        assert window.rect().contains(pointer.geometry().center())
        if student.session.step.choices:
            student.session.choose(1)
        student.press("Alt+PgDown")
    assert window.size() == size


def test_the_command_line(call, tmp_path):
    assert [line.split()[0] for line in call("lessons").out.splitlines()] == NAMES
    assert len(NAMES) == 10 and all(5 <= each.minutes <= 10 for each in lessons())
    assert call("lessons", own_lesson(tmp_path, "Step: One")).out.split() == ["1", "One"]
    faulty = own_lesson(tmp_path, "Step: One", "Goal: luck is 7")
    assert "own.lesson: Line 5: " in call("--lesson", faulty, status=2).err
    assert "Choose from: neuron, xor" in call("--lesson", "none", status=2).err
