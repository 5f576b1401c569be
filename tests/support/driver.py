"""Drives the real window as a user would."""

from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

from backproplab.app.files.commands import project_for
from backproplab.app.tasks import ProgressDialog
from backproplab.app.widgets import Refusal, keys_of
from backproplab.app.widgets.key_table import KEYS
from backproplab.engine import Table, example

PATIENCE = 120_000  # Milliseconds. Generous, since the kernels may have to compile first.
LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.document = qtbot, window, window.document
        self.sheet = window.table.view

    @property
    def snapshot(self):
        return self.document.snapshot

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        """Until the thread has obeyed every command, and the window shows the outcome."""
        probe = [None]

        def is_idle(worker):
            return not worker.has_news and (
                worker.is_running or worker.seconds_to_wait(True) is None
            )

        def is_settled():
            if probe[0] and probe[0].done() and (probe[0].result() or self.document.run.is_running):
                return True
            if not probe[0] or probe[0].done():
                probe[0] = self.document.training_thread.post(is_idle)
            return False

        self.wait(lambda: self.document.report.is_ready and is_settled())
        QApplication.processEvents()
        QApplication.processEvents()

    def load(self, source, speed=0, **settings):
        project = example(source) if isinstance(source, str) else source
        project = project_for(project) if isinstance(project, Table) else project
        self.document.open(replace(project, settings=project.settings.but(**settings)))
        example_name = source if isinstance(source, str) else ""
        self.window.files.state.mark_opened("Test", example_name=example_name)
        self.document.run.set_speed(speed)
        self.settle()

    def open_text(self, path, text, look=lambda dialog: None):
        """Saves it, and opens it through the preview, which `look` is given. Returns the table."""

        def answer(dialog):
            look(dialog)
            dialog.accept()

        path.write_text(text)
        with self.answering(path, answer):
            self.press("Ctrl+O")
        self.settle()
        return self.document.table

    def train_to_the_end(self):
        self.press("F5")
        self.wait(lambda: not self.document.run.is_running)
        self.settle()
        return self.snapshot.stage.stop

    def train_past(self, cycle):
        if not self.document.run.is_running:
            self.press("F5")
        self.wait(lambda: self.snapshot.cycle > cycle)

    def pause(self):
        if self.document.run.is_running:
            self.press("F5")
        self.settle()

    def steps(self, count):
        for _ in range(count):
            self.press("F10")
        self.settle()

    def focused(self):
        def is_any_active():
            return (active := QApplication.activeWindow()) and active.isVisible()

        if not is_any_active():  # With no window manager, a closed dialog keeps the focus.
            self.window.activateWindow()
            self.wait(is_any_active)
        return QApplication.focusWidget() or self.window

    def press(self, *shortcuts):
        """Each is a command's id, or a key of Windows and Linux, which stands for its command."""
        for shortcut in shortcuts:
            keys = _on_this_system(shortcut)[0]
            QTest.keyClick(self.focused(), keys.key(), keys.keyboardModifiers())

    def type(self, text):
        for letter in text:
            if letter in "\t\n":
                self.press("Tab" if letter == "\t" else "Return")
            else:
                QTest.keyClicks(self.focused(), letter)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def click(self, widget, point=None, modifiers=Qt.KeyboardModifier.NoModifier):
        point = widget.rect().center() if point is None else QPointF(point).toPoint()
        QTest.mouseClick(widget, LEFT, modifiers, point)

    def right_click(self, widget, point=None):
        point = widget.rect().center() if point is None else QPointF(point).toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)

    def wheel(self, widget, point, notches):
        point, keys = QPointF(point), Qt.KeyboardModifier.NoModifier
        turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, keys
        event = QWheelEvent(
            point, widget.mapToGlobal(point), *turn, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(widget, event)

    def move(self, widget, point, buttons=Qt.MouseButton.NoButton):
        point = QPointF(point)
        arguments = Qt.MouseButton.NoButton, buttons, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(
            widget, QMouseEvent(QEvent.Type.MouseMove, point, widget.mapToGlobal(point), *arguments)
        )

    def hover(self, widget):
        """Unlike `move`, it enters the widget and those round it."""
        QTest.mouseMove(
            self.window.windowHandle(), widget.mapTo(self.window, widget.rect().center())
        )

    def drag(self, widget, *points):
        QTest.mousePress(widget, LEFT, pos=QPointF(points[0]).toPoint())
        for point in points[1:]:
            self.move(widget, point, LEFT)
        QTest.mouseRelease(widget, LEFT, pos=QPointF(points[-1]).toPoint())

    def section(self, name, part="cell"):
        return [(h.column.name, h.part) for h in self.sheet.sheet.headings].index((name, part))

    def click_cell(self, line, name, part="cell", extends=False):
        index = self.sheet.model().index(line, self.section(name, part))
        self.sheet.scrollTo(index)
        self.sheet.setFocus()
        keys = Qt.KeyboardModifier.ShiftModifier if extends else Qt.KeyboardModifier.NoModifier
        self.click(self.sheet.viewport(), self.sheet.visualRect(index).center(), keys)

    def edit_cell(self, line, name, text):
        self.click_cell(line, name)
        self.type(text + "\n")

    def shown(self, name, part="cell"):
        model, section = self.sheet.model(), self.section(name, part)
        return [model.index(line, section).data() for line in range(model.rowCount() - 1)]

    def column_menu(self, name, entry, part="cell", view=None):
        view = view or self.sheet
        section = [(h.column.name, h.part) for h in view.sheet.headings].index((name, part))
        view.scrollTo(view.model().index(0, section))
        box = view.header.name_box(section)
        self.click(view.header.viewport(), QPoint(box.right() - 8, box.center().y()))
        menu = QApplication.activePopupWidget()
        self.click(menu, menu.actionGeometry(_entry(menu, entry)).center())

    def menu(self, *path):
        """An entry is looked for in its menu, and then in that one's submenus."""
        menu = self.window.menuBar()
        for title in path[:-1]:
            menu = _submenu(self.window, _entry_within(self.window, menu, title))
            menu.aboutToShow.emit()
        entry = _entry_within(self.window, menu, path[-1])
        assert entry.isEnabled()
        entry.trigger()

    def set_setting(self, name, value):
        form = self.window.form
        if name not in form.fields or not form.fields[name].isVisible():
            self.press("Ctrl+M")
        field = form.fields[name]
        assert field.isVisible()
        field.setFocus()
        if hasattr(field, "findData"):
            field.setCurrentIndex(field.findData(value))
            field.activated.emit(field.currentIndex())
        elif isinstance(value, bool):
            assert field.isChecked() != value
            self.press("Space")
        else:
            field.selectAll()
            self.type(f"{value}\n")

    def refusal(self):
        return next(
            (each.text() for each in self.window.findChildren(Refusal) if each.isVisible()), ""
        )

    def notice(self):
        notice = self.document.notices.current
        return notice.text if notice else ""

    @contextmanager
    def answering(self, *answers):
        """Each answer meets the next modal dialog: a button's text, a path, or a function.

        Yields the texts of the message boxes.
        """
        waiting, said, faults, met = list(answers), [], [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if (
                not timer.isActive()
                or dialog is None
                or isinstance(dialog, ProgressDialog)
                or dialog in met
            ):
                return
            if not dialog.isActiveWindow():
                dialog.activateWindow()
                return
            met.append(dialog)
            try:
                if isinstance(dialog, QMessageBox):
                    said.append(dialog.text())
                _answer(dialog, waiting.pop(0))
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

        # Each call on a timer of its own, since an answer may itself open a dialog.
        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QTimer.singleShot(0, answer))
        timer.start()
        try:
            yield said
            self.wait(lambda: faults or not (waiting or QApplication.activeModalWidget()))
        finally:
            timer.stop()
        if faults:
            raise faults[0]


def _on_this_system(shortcut):
    if shortcut in KEYS:
        return keys_of(shortcut)[0]
    commands = [each for each in KEYS if shortcut in KEYS[each].usual.split()]
    if not commands or any(QKeySequence(shortcut) in keys_of(each) for each in commands):
        return QKeySequence(shortcut)
    return keys_of(commands[0])[0]


def _answer(dialog, answer):
    if callable(answer):
        answer(dialog)
    elif isinstance(dialog, QFileDialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
        dialog.accept()
    elif isinstance(dialog, QMessageBox):
        next(each for each in dialog.buttons() if each.text().replace("&", "") == answer).click()
    else:
        QTest.keyClick(dialog.focusWidget() or dialog, QKeySequence(answer)[0].key())


def _submenu(window, entry):
    return next((each for each in window.findChildren(QMenu) if each.menuAction() is entry), None)


def _entry_within(window, menu, text):
    menus = [menu]
    for each in menus:
        if any(entry.text().replace("&", "").startswith(text) for entry in each.actions()):
            return _entry(each, text)
        menus += filter(None, (_submenu(window, entry) for entry in each.actions()))
    return _entry(menu, text)


def _entry(menu, text):
    found = [each for each in menu.actions() if each.text().replace("&", "").startswith(text)]
    assert found, f"no entry {text} among {[each.text() for each in menu.actions()]}"
    return found[0]
