"""The main window. It only assembles the views round one document."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from ...engine.examples import Example
from ...engine.language import tr
from ..document import Document
from ..document.advice_notices import AdviceNotices
from ..document.setup_checks import SetupChecks
from ..files.commands import FileCommands
from ..files.exports import Exports
from ..network.panel import NetworkPanel
from ..plot.panel import PlotPanel
from ..settings.form import SettingsForm
from ..table.panel import TablePanel
from ..widgets import Card, column, offer, park_lost_focus, row
from .arrangement import Arrangement, PanelId
from .caption import Caption
from .controls import Controls
from .examples_menu import ExamplesMenu
from .language_menu import LanguageMenu
from .layout_commands import LayoutCommands
from .lesson_commands import LessonCommands
from .menus import edit_menu, file_menu, help_menu, train_menu, view_menu
from .pages import PageId
from .side_tabs import SideTabs
from .status import StatusLine

_PICTURED_TABS: dict[str, PageId] = {
    tr("&Map"): "map",
    tr("Hidden Spa&ce"): "hidden",
    tr("&Landscape"): "landscape",
    tr("&Series"): "series",
    tr("Memor&y"): "memory",
}


class MainWindow(QMainWindow):
    def __init__(
        self, example: Example, recovery_folder: Path, home: "MainWindow | None" = None
    ) -> None:
        """A window with a `home` is for lessons, and stands in for that one meanwhile."""
        super().__init__()
        self.document = document = Document(example.project(), self)
        self.files = FileCommands(self, document, recovery_folder)
        self.examples = ExamplesMenu(self, self.files)
        self.controls = Controls(document, self.examples, self.files.open_action)
        self.form = SettingsForm(document)
        self.caption = Caption(document)
        self.network = NetworkPanel(document, self.caption)
        self.side = SideTabs(document)
        self.table = TablePanel(document)
        self.plot = PlotPanel(document)
        self.status = StatusLine(document)
        if home is None:  # A lesson's setup is its teacher's, and advice would give it away.
            SetupChecks(document)
            AdviceNotices(document)

        panels: dict[PanelId, Card] = {
            "settings": self.form,
            "network": self.network,
            "side": Card(self.side),
            "table": self.table,
            "plot": self.plot,
        }
        self.setCentralWidget(page := QWidget())
        page.setLayout(whole := column(self.controls, spacing=0))
        self.arrangement = Arrangement(self, panels, self.caption)
        self.layout_commands = LayoutCommands(self, self.arrangement, document.notices)
        for name in ("table", "plot"):
            panels[name].header.addWidget(self.layout_commands.button_for(name))
        self.network.foot.addWidget(self.layout_commands.button_for("network"))
        self.side.corner.addWidget(self.layout_commands.button_for("side"))
        self.controls.offer_settings(self.layout_commands.settings_action)
        self.layout_commands.lecture_begun.connect(self.network.view.setFocus)
        self.arrangement.changed.connect(
            lambda: self.caption.set_describing(not (home or self.layout_commands.is_lecturing))
        )
        self.side.wanted.connect(lambda: self.arrangement.reveal("side"))
        pictures = {
            tr("&Network"): lambda: self._revealed("network").picture,
            tr("&Plot"): lambda: self._revealed("plot").picture,
            **{
                title: partial(self.side.picture_of, page) for title, page in _PICTURED_TABS.items()
            },
        }
        self.exports = Exports(
            self,
            document,
            self.files.state,
            pictures,
            self._result_pictures,
            self.arrangement.views,
        )
        self.side.offer_changed.connect(self._offer_pictures)
        self._offer_pictures()
        self.lessons = LessonCommands(
            self,
            home,
            recovery_folder.with_name("lessons"),
            lambda: MainWindow(example, recovery_folder, self),
        )
        foot = row(self.status, *self.lessons.below)
        body = column(self.lessons.middle, foot, spacing=4)
        body.setStretch(0, 1)
        body.setContentsMargins(8, 8, 8, 4)
        whole.addLayout(body)
        self._add_menus()
        self.arrangement.restore()
        self.setAcceptDrops(True)
        self.table.view.setFocus()

        self.files.state.changed.connect(self._show_title)
        self.files.state.mark_opened(example.title, example_name=example.name)
        # After the first paint, which it would hold up, or soon if there is none.
        self._thread_start = QTimer(document, singleShot=True)
        self._thread_start.timeout.connect(document.training_thread.start)
        self._thread_start.start(100)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._thread_start.isActive():
            self._thread_start.start(0)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.lessons.home:  # It looked like the one window, so both close.
            self.lessons.quit()
            return
        self.lessons.leave()
        if not self.files.may_discard():
            event.ignore()
            return
        self.layout_commands.set_lecturing(False)
        self.arrangement.remember()
        self.files.recovery.close()
        self.document.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Escape and self.layout_commands.step_back()):
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        return park_lost_focus(self) or super().focusNextPrevChild(next)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            # Later, or the program that it was dragged from would wait for the preview to close.
            QTimer.singleShot(0, self, lambda: self.open_file(path))

    def open_file(self, path: Path) -> None:
        """In the window that is on show, which may be a lesson's."""
        (self.lessons.away or self).files.open_path(path)

    def _revealed(self, name: PanelId) -> Any:
        self.arrangement.reveal(name)
        return self.arrangement.panels[name]

    def _offer_pictures(self) -> None:
        for title, page in _PICTURED_TABS.items():
            for entry in self.exports.picture_entries[title]:
                offer(entry, self.side.is_offered(page))

    def _result_pictures(self) -> dict[str, Callable[[], list[QWidget]]]:
        def picture(plot: str) -> list[QWidget]:
            return self.side.show_page("results").picture_of(plot)

        titles = self.side.page("results").picture_titles()
        return {title: partial(picture, plot) for plot, title in titles.items()}

    def _go_to(self, name: PanelId) -> None:
        self.arrangement.reveal(name)
        views = {
            "settings": self.form.fields["recipe"],
            "network": self.network.picture[0],
            "table": self.table.view,
            "plot": self.plot.plot,
        }
        views[name].setFocus()

    def _add_menus(self) -> None:
        for menu in (
            file_menu(self, self.files, self.examples, self.exports, self.lessons.hand_in_action),
            edit_menu(self, self.document, self.table, self.network, self.exports),
            train_menu(self, self.controls, self.side, self.caption),
            view_menu(
                self,
                self.form,
                self.network,
                self.side,
                self.plot,
                self.layout_commands,
                self._go_to,
                LanguageMenu(self, self.document.notices, self._restart),
            ),
            *[self.lessons.menu] * bool(self.lessons.home),
            help_menu(self, None if self.lessons.home else self.lessons.menu),
        ):
            self.menuBar().addMenu(menu)

    def _restart(self) -> None:
        self.files.for_other_work().hand_over()

    def _show_title(self) -> None:
        state = self.files.state
        self.setWindowTitle(f"{state.name.replace('[*]', '[*][*]')}[*] – Backprop Lab")
        self.setWindowModified(state.is_modified and not self.lessons.home)


def _dropped_file(data: QMimeData) -> Path | None:
    urls = data.urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() else None
