"""A student who takes lessons with the mouse and the keys."""

from types import SimpleNamespace

import numpy as np
from driver import Driver
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from backproplab.engine import Place
from backproplab.engine.network import textbook


def driving(window):
    """In a real process, which has no pytest-qt."""

    def wait_until(condition, timeout):
        while not condition():
            QTest.qWait(5)

    return Driver(SimpleNamespace(waitUntil=wait_until), window)


class Student(Driver):
    """Drives the window that stands in for `home`'s."""

    def __init__(self, home):
        super().__init__(home.qtbot, home.window.lessons.away)
        self.session, self.strip = (
            self.window.lessons.taking.session,
            self.window.lessons.taking.strip,
        )
        self.settle()

    @classmethod
    def taking(cls, home, source):
        home.window.lessons.open(source)
        return cls(home)

    @property
    def said(self):
        notes = self.strip.help, self.strip.explanation
        return " ".join(note.text() for note in notes if note.isVisible())

    def go_on(self):
        self.click(self.strip.header.next_button)
        self.settle()

    def enter(self, text, field=None):
        field = field or self.strip.task.field
        field.setFocus()
        field.selectAll()
        self.type(f"{text}\n")
        self.settle()

    def train(self):
        self.document.run.set_speed(0)
        self.train_to_the_end()

    def set_weight(self, place, value):
        view = self.window.network.view
        box = view.scene.layout[place.layer].bias_box(place.neuron)
        point = box.center() if place.source is None else view.scene.anchor(place)
        QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=point.toPoint())
        self.type(f"{value}\n")
        self.settle()

    def choose_activations(self, name):
        for chooser in self.window.form.fields["activation"].findChildren(QComboBox):
            if chooser.isVisible():
                chooser.setCurrentIndex(chooser.findData(name))
                chooser.activated.emit(chooser.currentIndex())

    def rewind(self, cycle):
        plot = self.window.plot.plot
        x = min(range(plot.width()), key=lambda x: abs(plot.cycle_at(x) - cycle))
        self.drag(plot.viewport(), *[QPointF(x + by, plot.height() / 3) for by in (30, 0)])
        self.settle()

    def draw(self, *strokes):
        page = self.window.side.page("ask")
        self.click(page.clear_button)
        box = page.pad.box
        for stroke in strokes:
            points = [
                QPointF(box.x() + x * box.width(), box.y() + y * box.height()) for x, y in stroke
            ]
            self.drag(page.pad, *points)
        self.settle()

    def hand_in(self, name, path, entry=("File", "Hand In")):
        """Gives the page, and the file name that was suggested."""
        suggested = []

        def sign(dialog):
            dialog.findChild(QLineEdit).setText(name)
            QTest.keyClick(dialog, Qt.Key.Key_Return)

        def save(dialog):
            (field := dialog.findChild(QLineEdit, "fileNameEdit")).setFocus()
            suggested.append(field.text())
            field.setText(str(path))
            dialog.accept()

        with self.answering(sign, save):
            self.menu(*entry)
        return path.read_text("utf-8"), suggested[0]

    def by_the_textbook(self, quantity):
        """From the passes in plain numpy, which the lessons' own arithmetic does not use."""
        stage, (kind, place) = self.snapshot.stage, quantity
        network, row = self.snapshot.model.network, self.session.step.row
        x, t = (
            np.array([[column.numbers[row] for column in stage.table.in_role(role)]])
            for role in ("input", "standard")
        )
        if kind == "new":
            return textbook.descend(network, x, t, stage.settings.rate)[place]
        sums, values = textbook.forward(network, x)
        found = {"sum": sums, "value": values, "delta": textbook.deltas(network, x, t, False)}
        return found[kind][place.layer][0, place.neuron]

    def do_the_step(self):
        session, step, task = self.session, self.session.step, self.strip.task
        if step.choices:
            right = next(at for at, each in enumerate(step.choices) if each.is_right is not False)
            self.click(task.choices[right])
        elif step.quantity:
            self.enter(f"{self.by_the_textbook(step.quantity):.4f}")
        else:
            MOVES[session.lesson.name][session.record.at + 1](self)
        self.settle()


def trains(**settings):
    def move(student):
        for name, value in settings.items():
            if name == "activation":
                student.choose_activations(value)
            else:
                student.set_setting(name, value)
            student.settle()
        student.train()

    return move


def sets(*weights):
    return lambda student: [student.set_weight(place, value) for place, value in weights]


def starts_elsewhere(student):
    student.press("Ctrl+F5")
    student.settle()
    student.train()


SEVEN = [(0.25, 0.08), (0.75, 0.08), (0.4, 0.95)], [(0.3, 0.52), (0.8, 0.52)]

# What the text or the hints of each step tell a student to do.
MOVES = {
    "neuron": {
        2: lambda student: student.click_cell(1, "x1"),
        4: sets((Place(1, 0), -4)),
        5: sets((Place(1, 0, 0), 6), (Place(1, 0, 1), 6)),
        6: trains(),
    },
    "xor": {2: trains(), 4: sets((Place(2, 0, 0), 10), (Place(2, 0, 1), -10)), 5: trains(hidden=2)},
    "space": {4: trains(hidden=3), 6: trains(), 7: trains(activation="tanh")},
    "downhill": {2: trains(), 4: trains(), 5: trains(rate=0.25), 6: trains(momentum=0.9)},
    "backpropagation": {9: lambda student: student.steps(1)},
    "minima": {2: trains(), 4: starts_elsewhere, 5: trains(hidden=6), 6: trains(stall_limit=200)},
    "overfitting": {
        2: trains(),
        3: lambda student: student.rewind(100),
        4: trains(patience=200),
        5: trains(l2=0.01),
        6: trains(hidden=3),
    },
    "vanishing": {
        1: trains(),
        3: trains(),
        5: lambda student: student.enter(0.25**5),
        6: trains(activation="tanh"),
    },
    "digits": {
        1: lambda student: student.enter(64 * 32 + 32 * 10),
        3: trains(),
        5: lambda student: student.draw(*SEVEN),
        6: trains(hidden=6),
    },
    "memory": {2: trains(), 3: trains(feedback="gru"), 6: trains(feedback="gru")},
}
