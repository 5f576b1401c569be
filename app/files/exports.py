"""All that leaves the window: tables, the model, pictures and the arithmetic."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from ...engine import InputError
from ...engine.exports import MODEL_FORMATS
from ...engine.language import tr
from ...engine.messages import sentences
from ..document import Document
from ..spreadsheet import mark_menu
from ..tasks import run_task
from ..widgets import action, changing_menu, fill_menu, without_key
from .animation import write_animation
from .answers import AnswerCommands
from .dialogs import CSV_KIND, TABLE_KINDS, choose_destination, faults_told
from .pictures import PICTURE_KINDS, Parts, image_of, write_picture
from .reporting import report_on
from .saved_state import SavedState
from .writings import (
    Writing,
    of_arithmetic,
    of_history,
    of_model,
    of_samples,
    of_weights,
    snapshot_on_show,
    trained_model,
)

_Kinds = dict[str, str]
_Views = Mapping[str, Callable[[], Parts]]


class Exports(QObject):
    """`pictures` are the views that can be saved, by title. A GIF shows `filmed`.

    `results` gives the like for the plots that the Results tab has at the time.
    """

    def __init__(
        self,
        window: QWidget,
        document: Document,
        state: SavedState,
        pictures: _Views,
        results: Callable[[], _Views],
        filmed: QWidget,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._state = window, document, state
        answers = AnswerCommands(window, document, state)
        saves = [
            self._drawn_entry(_picture_entry(title), PICTURE_KINDS, partial(_write_view, view))
            for title, view in pictures.items()
        ]
        entries = [
            self._entry(tr("&Table with Outputs"), TABLE_KINDS, of_samples, "export_table"),
            *(answers.forecast_action, answers.found_action),
            self._entry(tr("M&odel"), MODEL_FORMATS, of_model, "export_model"),
            self._entry(tr("&Weights"), CSV_KIND, of_weights),
            self._entry(tr("Error &History"), CSV_KIND, of_history),
            self._entry(tr("&Arithmetic"), {".md": "Markdown"}, of_arithmetic),
            None,
            *saves,
            _views_menu(window, tr("Res&ults Picture"), results, self._save_view),
            self._drawn_entry(
                tr("&Run as GIF"),
                {".gif": tr("Animated GIF")},
                partial(write_animation, document, filmed),
                names_file=False,
            ),
            None,
            mark_menu(window),
        ]
        self.menu = fill_menu(QMenu(tr("E&xport"), window), entries)
        copies = [
            action(self, title, partial(self._copy_view, view)) for title, view in pictures.items()
        ]
        plots = _views_menu(window, tr("&Results"), results, lambda _, view: self._copy_view(view))
        self.picture_entries = dict(zip(pictures, zip(saves, copies, strict=True), strict=True))
        self.copy_menu = fill_menu(QMenu(tr("Cop&y Picture"), window), [*copies, plots])
        self.predict_action = answers.predict_action
        self.report_action = action(self, tr("&Write a Report…"), self._write_report, "report")
        document.picture_copy_wanted.connect(lambda parts: self._copy_view(lambda: parts))
        document.picture_saving_wanted.connect(
            lambda name, parts: self._save_view(name, lambda: parts)
        )

    def _entry(
        self, title: str, kinds: _Kinds, take: Callable[[Document], Writing], command: str = ""
    ) -> QAction:
        def export() -> None:
            with faults_told(self._window):
                take(self._document)  # Refuse before asking where.
                if path := self._destination(title, kinds):
                    write, cautions = take(self._document)  # Training has gone on meanwhile.
                    run_task(
                        self._window, tr("Writing {name}…", name=path.name), partial(write, path)
                    )
                    self._tell_of(path, *cautions)

        return action(self, f"{title}…", export, command)

    def _drawn_entry(
        self, title: str, kinds: _Kinds, draw: Callable[[Path], object], names_file: bool = True
    ) -> QAction:
        return action(self, f"{title}…", partial(self._draw, title, kinds, draw, names_file))

    def _draw(
        self, title: str, kinds: _Kinds, draw: Callable[[Path], object], names_file: bool = True
    ) -> None:
        """Widgets can only be drawn on the window's own thread."""
        with faults_told(self._window):
            snapshot_on_show(self._document)  # Refuse before asking where.
            if path := self._destination(title, kinds, names_file):
                draw(path)
                self._tell_of(path)

    def _destination(self, title: str, kinds: _Kinds, names_file: bool = True) -> Path | None:
        name = without_key(title)
        stem = f"{self._state.name} {name.lower()}" if names_file else self._state.name
        return choose_destination(self._window, tr("Export {what}", what=name), stem, kinds)

    def _tell_of(self, path: Path, *cautions: str) -> None:
        self._document.notices.tell(sentences(tr("Wrote {name}.", name=path.name), *cautions))

    def _write_report(self) -> None:
        with faults_told(self._window):
            trained_model(self._document)  # Refuse before asking where.
            report_on(self._document, self._window, self._state.name)

    def _save_view(self, name: str, view: Callable[[], Parts]) -> None:
        self._draw(name, PICTURE_KINDS, partial(_write_view, view))

    def _copy_view(self, view: Callable[[], Parts]) -> None:
        try:
            QGuiApplication.clipboard().setImage(image_of(view()))
            self._document.notices.tell(tr("Copied the picture."))
        except InputError as error:
            self._document.notices.tell(str(error))


def _picture_entry(title: str) -> str:
    """An access key that follows the words, as in Chinese, stays last."""
    words, bracket, key = title.partition("(&")
    return tr("{view} Picture", view=words) + bracket + key


def _views_menu(
    window: QWidget,
    title: str,
    views: Callable[[], _Views],
    use: Callable[[str, Callable[[], Parts]], None],
) -> QMenu:
    def entries(menu: QMenu) -> list[QAction]:
        return [action(menu, name, partial(use, name, view)) for name, view in views().items()]

    return changing_menu(window, title, entries, tr("No Scores Yet"))


def _write_view(view: Callable[[], Parts], path: Path) -> None:
    write_picture(view(), path)
