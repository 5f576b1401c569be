"""The menus, made from the actions that the views offer."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from ...engine.language import tr
from ..application import choose_theme, chosen_theme
from ..document import Document
from ..document.switches import option_switch
from ..files.commands import FileCommands
from ..files.exports import Exports
from ..network.panel import NetworkPanel
from ..plot.panel import PlotPanel
from ..settings.form import SettingsForm
from ..table.panel import TablePanel
from ..theme import CHOICES
from ..widgets import action, changing_menu, fill_menu, keys_of
from .arrangement import PanelId
from .caption import Caption
from .controls import Controls
from .help import show_about, show_guide
from .layout_commands import PANEL_TITLES, LayoutCommands
from .side_tabs import SideTabs


def file_menu(
    window: QWidget,
    files: FileCommands,
    examples: QMenu,
    exports: Exports,
    hand_in: QAction,
) -> QMenu:
    return _menu(
        window,
        tr("&File"),
        [
            *(files.new_action, files.truth_table_action, files.open_action, files.recent),
            *(files.append_action, examples, None),
            *(files.save_action, files.save_as_action, exports.menu, exports.report_action, None),
            *(exports.predict_action, files.test_action, files.drop_test_action, None),
            *(hand_in, None),
            action(window, tr("&Quit"), window.close, "quit"),
        ],
    )


def edit_menu(
    window: QWidget, document: Document, table: TablePanel, network: NetworkPanel, exports: Exports
) -> QMenu:
    stack = document.undo_stack
    undo, redo = (
        stack.createUndoAction(window, tr("&Undo")),
        stack.createRedoAction(window, tr("&Redo")),
    )
    for entry, command in ((undo, "undo"), (redo, "redo")):
        entry.setShortcuts(keys_of(command))
        entry.setMenuRole(QAction.MenuRole.NoRole)
    on_map = option_switch(document.view_options, "adds_samples", tr("Add Samples on the &Map"))
    return _menu(
        window,
        tr("&Edit"),
        [
            *(undo, redo, None, *table.cells.entries, None),
            _menu(window, tr("Ro&ws"), [*table.cells.row_entries, None, on_map]),
            table.columns.menu,
            _menu(window, tr("Networ&k"), network.commands.entries),
            *(None, exports.copy_menu),
        ],
    )


def train_menu(window: QWidget, controls: Controls, side: SideTabs, caption: Caption) -> QMenu:
    def walk(by: int) -> None:
        side.show_page("arithmetic").walk(by)

    return _menu(
        window,
        tr("&Train"),
        [
            *(controls.train_action, controls.step_action, controls.reset_action),
            *(controls.new_weights_action, controls.replay_action, controls.old_samples_action),
            None,
            _menu(window, tr("Speed"), [controls.faster_action, controls.slower_action]),
            _menu(
                window,
                tr("&Arithmetic"),
                [
                    action(window, tr("Next Step of the &Arithmetic"), partial(walk, 1), "walk_on"),
                    action(
                        window,
                        tr("Pre&vious Step of the Arithmetic"),
                        partial(walk, -1),
                        "walk_back",
                    ),
                ],
            ),
            None,
            action(window, tr("P&in This Run"), lambda: side.show_page("compare").pin(), "pin"),
            action(window, tr("Try &Many…"), lambda: side.page("compare").try_many(), "try_many"),
            controls.committee_action,
            action(
                window,
                tr("&Estimate the Score on New Rows"),
                lambda: side.show_page("results").headline.ask(),
            ),
            None,
            action(window, tr("Find Inp&uts…"), side.find_inputs, "find_inputs"),
            changing_menu(
                window, tr("&Classes"), lambda menu: side.page("results").classes.entries(menu)
            ),
            None,
            *(caption.remedy_action, caption.dismiss_action),
        ],
    )


def view_menu(
    window: QWidget,
    form: SettingsForm,
    network: NetworkPanel,
    side: SideTabs,
    plot: PlotPanel,
    layout: LayoutCommands,
    go_to: Callable[[PanelId], object],
    languages: QMenu,
) -> QMenu:
    names: tuple[PanelId, ...] = "settings", "network", "table", "plot"
    places = [
        action(window, PANEL_TITLES[name], partial(go_to, name), f"go_to_{name}") for name in names
    ]
    return _menu(
        window,
        tr("&View"),
        [
            *(*side.show_actions, side.hidden_action, None),
            _menu(window, tr("&Network"), network.entries),
            _menu(window, tr("P&lot"), plot.entries),
            changing_menu(
                window,
                tr("Plot in &Results"),
                lambda menu: side.page("results").plot_entries(
                    menu, partial(side.show_page, "results")
                ),
                tr("No Scores Yet"),
            ),
            None,
            _menu(
                window,
                tr("&Panels"),
                [
                    *layout.panel_entries,
                    None,
                    form.more_action,
                    _menu(window, tr("&Go To"), places),
                ],
            ),
            *(layout.lecture_action, layout.sizes_menu, _theme_menu(window)),
            languages,
        ],
    )


def help_menu(window: QWidget, lessons: QMenu | None) -> QMenu:
    about = action(window, tr("&About Backprop Lab"), partial(show_about, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
    return _menu(
        window,
        tr("&Help"),
        [
            *filter(None, [lessons]),
            action(window, tr("&Quick Guide"), partial(show_guide, window), "guide"),
            about,
        ],
    )


def _menu(window: QWidget, title: str, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    return fill_menu(QMenu(title, window), entries)


def _theme_menu(window: QWidget) -> QMenu:
    menu, group = QMenu(tr("&Theme"), window), QActionGroup(window)
    for choice, text in CHOICES.items():
        menu.addAction(
            action(group, text, partial(choose_theme, choice), checked=choice == chosen_theme())
        )
    return menu
