"""Dipping into a lesson, and coming back."""

from student import Student

KEYS = [
    *("Alt+PgDown", "Alt+PgDown", "Alt+PgUp", "Ctrl+Shift+H", "F5", "F10", "F8", "Shift+F5"),
    *("Ctrl+F5", "Ctrl+Z", "Ctrl+2", "Ctrl+P", "Alt+1", "F9"),
]


def dip_into_a_lesson(user):
    contents, pick = user.lab.document.contents, user.random.choice
    student = Student.taking(user.lab, pick(["neuron", "xor", "downhill", "minima"]))
    for _ in range(8):
        if (step := student.session.step).choices:
            student.session.choose(user.random.randrange(len(step.choices)))
        student.press(pick(KEYS))
    student.window.lessons.taking.leave_action.trigger()
    assert user.lab.document.contents is contents


ACTIONS = {dip_into_a_lesson: 0.3}
