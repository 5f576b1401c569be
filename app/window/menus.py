"""The menu bar, made from the actions that the views offer."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ..application import choose_theme, chosen_theme
from ..theme import CHOICES
from ..widgets import action, fill_menu
from .help import show_about, show_guide

if TYPE_CHECKING:
    from .main_window import MainWindow

_Standard = QKeySequence.StandardKey


def build_menus(window: "MainWindow") -> None:
    files, controls, table, stack = (
        window.files,
        window.controls,
        window.table,
        window.document.undo_stack,
    )
    side = window.side
    undo, redo = stack.createUndoAction(window, "&Undo"), stack.createRedoAction(window, "&Redo")
    undo.setShortcuts(_Standard.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    panels = {
        "&Settings": window.form.fields["recipe"],
        "&Network": window.network.view,
        "&Table": table.view,
        "Error &Plot": window.plot.plot,
    }
    go_to = [
        action(window, name, widget.setFocus, f"Alt+{n}")
        for n, (name, widget) in enumerate(panels.items(), 1)
    ]
    menus = {
        "&File": [
            *(
                files.new_action,
                files.truth_table_action,
                files.open_action,
                files.recent,
                files.append_action,
                window.examples,
                None,
            ),
            *(files.save_action, files.save_as_action, window.exports.menu, None),
            *(window.exports.predict_action, files.test_action, files.drop_test_action, None),
            action(window, "&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            undo,
            redo,
            None,
            *table.cells.entries,
            None,
            table.columns.menu,
            _adding_action(window),
            None,
            window.exports.copy_menu,
        ],
        "&Train": [
            *(
                controls.train_action,
                controls.step_action,
                controls.reset_action,
                controls.new_weights_action,
            ),
            *(
                controls.replay_action,
                controls.old_samples_action,
                None,
                controls.faster_action,
                controls.slower_action,
                None,
            ),
            action(
                window,
                "Next Step of the &Arithmetic",
                lambda: side.show_page("Arithmetic").walk(1),
                "F8",
            ),
            action(
                window,
                "Pre&vious Step of the Arithmetic",
                lambda: side.show_page("Arithmetic").walk(-1),
                "F7",
            ),
            None,
            action(window, "P&in This Run", lambda: side.show_page("Compare").pin(), "Ctrl+P"),
            action(window, "Try &Many…", lambda: side.page("Compare").try_many(), "Ctrl+T"),
            None,
            *(window.caption.remedy_action, window.caption.dismiss_action),
        ],
        "&View": [
            *(*window.side.show_actions, None, *window.network.entries, None),
            *(window.plot.log_action, window.form.more_action, None),
            fill_menu(QMenu("&Go To", window), go_to),
            _theme_menu(window),
            action(window, "&Reset Layout", window.arrangement.reset),
        ],
        "&Help": [
            action(window, "&Quick Guide", partial(show_guide, window), "F1"),
            action(window, "&About Backprop Lab", partial(show_about, window)),
        ],
    }
    for title, entries in menus.items():
        window.menuBar().addMenu(fill_menu(QMenu(title, window), entries))


def _adding_action(window: "MainWindow") -> QAction:
    options = window.document.view_options
    adding = action(
        window,
        "Add Samples on the &Map",
        lambda: options.set(adds_samples=not options.adds_samples),
        checked=options.adds_samples,
    )
    options.changed.connect(lambda: adding.setChecked(options.adds_samples))
    return adding


def _theme_menu(window: "MainWindow") -> QMenu:
    menu, group = QMenu("&Theme", window), QActionGroup(window)
    for choice, text in CHOICES.items():
        menu.addAction(
            action(group, text, partial(choose_theme, choice), checked=choice == chosen_theme())
        )
    return menu
