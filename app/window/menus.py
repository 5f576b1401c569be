"""The menus, made from the actions that the views offer."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ..application import choose_theme, chosen_theme
from ..document import Document
from ..files.commands import FileCommands
from ..files.exports import Exports
from ..network.panel import NetworkPanel
from ..plot.panel import PlotPanel
from ..settings.form import SettingsForm
from ..table.panel import TablePanel
from ..theme import CHOICES
from ..widgets import action, fill_menu
from .arrangement import Arrangement
from .caption import Caption
from .controls import Controls
from .help import show_about, show_guide
from .side_tabs import SideTabs


def file_menu(window: QWidget, files: FileCommands, examples: QMenu, exports: Exports) -> QMenu:
    return _menu(
        window,
        "&File",
        [
            *(files.new_action, files.truth_table_action, files.open_action, files.recent),
            *(files.append_action, examples, None),
            *(files.save_action, files.save_as_action, exports.menu, None),
            *(exports.predict_action, files.test_action, files.drop_test_action, None),
            action(window, "&Quit", window.close, "Ctrl+Q"),
        ],
    )


def edit_menu(window: QWidget, document: Document, table: TablePanel, exports: Exports) -> QMenu:
    stack = document.undo_stack
    undo, redo = stack.createUndoAction(window, "&Undo"), stack.createRedoAction(window, "&Redo")
    undo.setShortcuts(QKeySequence.StandardKey.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    return _menu(
        window,
        "&Edit",
        [
            *(undo, redo, None),
            *(*table.cells.entries, None),
            *(table.columns.menu, _adding_action(window, document), None),
            exports.copy_menu,
        ],
    )


def train_menu(window: QWidget, controls: Controls, side: SideTabs, caption: Caption) -> QMenu:
    def walk(by: int) -> None:
        side.show_page("arithmetic").walk(by)

    return _menu(
        window,
        "&Train",
        [
            *(controls.train_action, controls.step_action, controls.reset_action),
            *(controls.new_weights_action, controls.replay_action, controls.old_samples_action),
            None,
            *(controls.faster_action, controls.slower_action, None),
            action(window, "Next Step of the &Arithmetic", partial(walk, 1), "F8"),
            action(window, "Pre&vious Step of the Arithmetic", partial(walk, -1), "F7"),
            None,
            action(window, "P&in This Run", lambda: side.show_page("compare").pin(), "Ctrl+P"),
            action(window, "Try &Many…", lambda: side.page("compare").try_many(), "Ctrl+T"),
            None,
            *(caption.remedy_action, caption.dismiss_action),
        ],
    )


def view_menu(
    window: QWidget,
    form: SettingsForm,
    network: NetworkPanel,
    side: SideTabs,
    table: TablePanel,
    plot: PlotPanel,
    arrangement: Arrangement,
) -> QMenu:
    go_to = [
        action(window, "&Settings", form.fields["recipe"].setFocus, "Alt+1"),
        action(window, "&Network", network.view.setFocus, "Alt+2"),
        action(window, "&Table", table.view.setFocus, "Alt+3"),
        action(window, "Error &Plot", plot.plot.setFocus, "Alt+4"),
    ]
    return _menu(
        window,
        "&View",
        [
            *(*side.show_actions, None, *network.entries, None),
            *(plot.log_action, form.more_action, None),
            _menu(window, "&Go To", go_to),
            _theme_menu(window),
            action(window, "&Reset Layout", arrangement.reset),
        ],
    )


def help_menu(window: QWidget) -> QMenu:
    return _menu(
        window,
        "&Help",
        [
            action(window, "&Quick Guide", partial(show_guide, window), "F1"),
            action(window, "&About Backprop Lab", partial(show_about, window)),
        ],
    )


def _menu(window: QWidget, title: str, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    return fill_menu(QMenu(title, window), entries)


def _adding_action(window: QWidget, document: Document) -> QAction:
    options = document.view_options
    adding = action(
        window,
        "Add Samples on the &Map",
        lambda: options.set(adds_samples=not options.adds_samples),
        checked=options.adds_samples,
    )
    options.changed.connect(lambda: adding.setChecked(options.adds_samples))
    return adding


def _theme_menu(window: QWidget) -> QMenu:
    menu, group = QMenu("&Theme", window), QActionGroup(window)
    for choice, text in CHOICES.items():
        menu.addAction(
            action(group, text, partial(choose_theme, choice), checked=choice == chosen_theme())
        )
    return menu
