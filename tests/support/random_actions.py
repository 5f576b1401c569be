"""A restless user: each action is something that the window lets one do at any moment."""

import importlib
import pkgutil
import random
from contextlib import suppress
from functools import partial

import actions
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication
from tables import as_csv, flowers, prices

from backproplab.engine import InputError, open_project
from backproplab.engine.examples import find_example

TEXTS = ["0", "1", "-1", "0.5", "7", "1e9", "-3e40", "", "?", "aster", "new word", "=A1", "1,5"]
BLOCKS = ["1\t0\n0\t1\n", "2", "0.5,1,0,1,0,1,0,1\n", "a\tb\nc\td\n", "x\ty\n1\t2\n3\t4\n", "\n\n"]
COLUMN_ENTRIES = [
    *("Input", "Standard", "Ignored", "Number", "Category", "Text", "Move Left", "Move Right"),
    *(
        "Delete Column",
        "Add Input",
        "Add Standard",
        "Sort Ascending",
        "Sort Descending",
        "Training",
    ),
]
SETTINGS = {
    "recipe": ["auto", "textbook", "batch", "online", "perceptron", "committee"],
    "folds": [1, 1, 2],
    "ramps": [0, 3],
    "fade": [True, False],
    "hidden": [(), (1,), (5,), (4, 3), (40,)],
    "activation": ["relu", "tanh", "linear"],
    "output": ["matched", "sigmoid", "linear"],
    "optimiser": ["descent", "adam", "rprop", "levenberg-marquardt"],
    "rate": [0.01, 1, 1e6],
    "batch_size": [0, 1, 7],
    "biases": [True, False],
    "cycles": [0, 30, 10**9],
    "precision": [0, 0.1],
    "stall_limit": [0, 3],
    "validation": [0, 0.3],
    "patience": [0, 5],
    "l2": [0, 0.1],
}
EXAMPLES = ["xor", "xor-classic", "sine", "blobs", "seven-segment"]
KEYS = [
    *["F5"] * 4,
    *["Ctrl+Z"] * 4,
    *("F10", "Shift+F5", "Ctrl+F5", "Ctrl+R", "Ctrl+]", "Ctrl+[", "F7", "F8", "F8", "Ctrl+P"),
    *("Ctrl+Y", "Ctrl+C", "Ctrl+X", "Ctrl+D", "Ctrl+I", "Ctrl+Shift+D", "Ctrl+Del", "Del"),
    *(
        "Ctrl+1",
        "Ctrl+2",
        "Ctrl+3",
        "Ctrl+4",
        "Ctrl+5",
        "Ctrl+6",
        "Ctrl+G",
        "Ctrl+Shift+M",
        "Ctrl+L",
    ),
    *("Ctrl+=", "Ctrl+0", "Ctrl+M", "Ctrl+Return", "F2", "Tab", "Shift+Down", "Shift+Right"),
]


class RestlessUser:
    def __init__(self, lab, folder, seed):
        self.lab, self.random = lab, random.Random(seed)
        self.folder, self._project = folder, folder / "work.bplab"
        self._data = [
            as_csv(flowers(60), folder / "flowers.csv"),
            as_csv(prices(60), folder / "prices.csv"),
        ]
        self._actions = {
            self.press_a_key: 40,
            self.type_in_a_cell: 12,
            self.paste: 4,
            self.change_a_column: 5,
            self.change_a_setting: 10,
            self.rewind: 8,
            self.use_the_map: 4,
            self.save: 1,
            self.open: 2,
        }
        for area in pkgutil.iter_modules(actions.__path__):
            offered = importlib.import_module(f"actions.{area.name}").ACTIONS
            self._actions |= {partial(action, self): often for action, often in offered.items()}

    def act(self):
        (action,) = self.random.choices(list(self._actions), list(self._actions.values()))
        action()
        QApplication.processEvents()

    def go_to_a_cell(self):
        sheet, pick = self.lab.sheet, self.random.randrange
        self.lab.press("Alt+3")
        sheet.go_to(pick(sheet.model().rowCount()), pick(sheet.model().columnCount() or 1))

    def point_in(self, widget):
        return QPointF(
            self.random.random() * widget.width(), self.random.random() * widget.height()
        )

    def press_a_key(self):
        self.lab.sheet.setFocus()
        self.lab.press(self.random.choice(KEYS))

    def type_in_a_cell(self):
        self.go_to_a_cell()
        self.lab.type(self.random.choice(TEXTS) + "\n")
        self.lab.press("Esc")

    def paste(self):
        self.go_to_a_cell()
        QGuiApplication.clipboard().setText(self.random.choice(BLOCKS))
        self.lab.press("Ctrl+V")

    def change_a_column(self):
        self.go_to_a_cell()
        menu, wanted = self.lab.window.table.columns.menu, self.random.choice(COLUMN_ENTRIES)
        menu.aboutToShow.emit()
        for entry in menu.actions():
            if entry.text().replace("&", "").startswith(wanted):
                entry.trigger()

    def change_a_setting(self):
        name = self.random.choice(list(SETTINGS))
        with suppress(InputError):  # Such as a hidden layer for a perceptron.
            self.lab.document.edit_settings("Change", **{name: self.random.choice(SETTINGS[name])})

    def rewind(self):
        plot = self.lab.window.plot.plot
        self.lab.drag(plot.viewport(), self.point_in(plot), self.point_in(plot))

    def use_the_map(self):
        view, row = self.lab.window.side.page("map").view, self.lab.document.selection.row
        if view.isVisible() and row is not None and (start := view.point_of(row)):
            self.lab.drag(view, start, self.point_in(view), self.point_in(view))

    def save(self):
        assert self.lab.window.files.save_to(self._project)
        assert len(open_project(self._project).table) == len(self.lab.document.contents.table)

    def open(self):
        files, choice = self.lab.window.files, self.random.randrange(3)
        files.may_discard = lambda: True  # Whether it asks depends on how far training has got.
        if choice == 0 and self._project.exists():
            files.open_path(self._project)
        elif choice == 1:
            with self.lab.answering("Return"):
                files.open_path(self.random.choice(self._data))
        else:
            files.open_example(find_example(self.random.choice(EXAMPLES)))
        if not self.lab.document.run.is_running:
            self.lab.press("F5")
