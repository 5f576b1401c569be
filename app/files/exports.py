"""All that leaves the window: tables, the model, pictures and the arithmetic."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from ...engine import InputError, Model
from ...engine.atomic import write_atomically
from ...engine.exports import MODEL_FORMATS, export_model
from ...engine.language import tr, tr_as
from ...engine.messages import counted, sentences
from ...engine.model import NO_SERIES, UNTRAINED, SeriesModel
from ...engine.progress import Progress
from ...engine.table import beside, named_as_outputs, write_table
from ...engine.training import Snapshot
from ..document import Document
from ..spreadsheet import mark_menu, mark_to_write
from ..tasks import result_of, run_task
from ..widgets import action, changing_menu, fill_menu, without_key
from .animation import write_animation
from .commands import faults_told
from .dialogs import choose_destination, choose_file
from .pictures import PICTURE_KINDS, Parts, image_of, write_picture
from .reporting import report_on
from .saved_state import SavedState

_CSV = {".csv": "CSV"}
_TABLE_KINDS = _CSV | {".xlsx": tr("Excel workbook")}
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
        self.forecast_action = self._entry(tr("&Forecast"), _TABLE_KINDS, self._write_forecast)
        entries = [
            self._entry(tr("&Table with Outputs"), _TABLE_KINDS, self._write_table, "export_table"),
            self.forecast_action,
            self._entry(tr("M&odel"), MODEL_FORMATS, self._write_model, "export_model"),
            self._entry(tr("&Weights"), _CSV, self._write_weights),
            self._entry(tr("Error &History"), _CSV, self._write_history),
            self._entry(tr("&Arithmetic"), {".md": "Markdown"}, self._write_arithmetic),
            None,
            *(
                self._entry(_picture_entry(title), PICTURE_KINDS, partial(_write_view, view))
                for title, view in pictures.items()
            ),
            _views_menu(window, tr("Res&ults Picture"), results, self._save_view),
            self._entry(
                tr("&Run as GIF"),
                {".gif": tr("Animated GIF")},
                partial(write_animation, document, filmed),
            ),
            None,
            mark_menu(window),
        ]
        self.menu = fill_menu(QMenu(tr("E&xport"), window), entries)
        copies = [
            action(self, title, partial(self._copy_view, view)) for title, view in pictures.items()
        ]
        plots = _views_menu(window, tr("&Results"), results, lambda _, view: self._copy_view(view))
        self.copy_menu = fill_menu(QMenu(tr("Cop&y Picture"), window), [*copies, plots])
        self.predict_action = action(self, tr("&Predict a File…"), self._predict_file)
        self.report_action = action(self, tr("&Write a Report…"), self._write_report, "report")
        document.file_prediction_wanted.connect(self._predict_file)
        document.forecast_saving_wanted.connect(self.forecast_action.trigger)
        document.picture_copy_wanted.connect(lambda parts: self._copy_view(lambda: parts))
        document.picture_saving_wanted.connect(
            lambda name, parts: self._save_view(name, lambda: parts)
        )

    def _entry(
        self, title: str, kinds: dict[str, str], write: Callable[[Path], object], command: str = ""
    ) -> QAction:
        name = without_key(title)

        def export() -> None:
            with faults_told(self._window):
                cautions = []  # Refuse before asking where.
                if write in (self._write_model, self._write_weights):
                    cautions = self._model().cautions
                elif write == self._write_forecast:
                    model = self._series_model()
                    cautions = [*model.cautions, *filter(None, [model.why_held(model.horizon)])]
                elif write != self._write_table:
                    self._snapshot()
                else:
                    cautions = self._table_cautions()
                stem = f"{self._state.name} {name.lower()}"
                if path := choose_destination(
                    self._window, tr("Export {what}", what=name), stem, kinds
                ):
                    write(path)
                    done = tr("Wrote {name}.", name=path.name)
                    self._document.notices.tell(sentences(done, *cautions))

        return action(self, f"{title}…", export, command)

    def _snapshot(self) -> Snapshot:
        if self._document.snapshot is None:
            problem = self._document.report.problem
            raise InputError(
                sentences(tr("There is no network yet."), problem.text if problem else "")
            )
        return self._document.snapshot

    @property
    def _mark(self) -> str:
        return mark_to_write(self._document.table)

    def _write(self, path: Path, work: Callable[[Progress], object]) -> None:
        run_task(self._window, tr("Writing {name}…", name=path.name), work)

    def _model(self) -> Model:
        if (model := self._snapshot().model).origin == "random":
            raise InputError(sentences(UNTRAINED, tr("Press Train first.")))
        return model

    def _series_model(self) -> SeriesModel:
        if not isinstance(model := self._model(), SeriesModel):
            raise InputError(NO_SERIES)
        return model

    def _table_cautions(self) -> list[str]:
        model = self._document.model
        if model and model.origin == "random":
            return [tr("It has no outputs, since the network has not been trained.")]
        if model and self._document.report.is_rewound:
            cycle = self._snapshot().cycle
            return [
                tr("It has the present samples, with the outputs of cycle {cycle:,}.", cycle=cycle)
            ]
        return []

    def _write_table(self, path: Path) -> None:
        """The present samples, even while a rewound run shows older ones."""
        table, model = self._document.contents.table, self._document.model

        def work(progress: Progress) -> None:
            answers = model.answers(table) if model and model.origin != "random" else []
            whole = beside(table.columns, named_as_outputs(answers))
            write_table(whole, path, progress, decimal=mark)

        mark = self._mark
        self._write(path, work)

    # The file dialog has asked before any of these replaces a file.

    def _write_forecast(self, path: Path) -> None:
        model, interval = self._series_model(), self._document.view_options.interval
        forecast = partial(model.forecast_table, interval=interval)
        write = partial(write_table, decimal=self._mark)
        self._write(path, lambda progress: write(forecast(), path, progress))

    def _write_model(self, path: Path) -> None:
        self._write(path, partial(export_model, self._model(), path, force=True))

    def _write_weights(self, path: Path) -> None:
        from ...engine.exports import write_weights

        self._write(
            path, partial(write_weights, self._model(), path, force=True, decimal=self._mark)
        )

    def _write_history(self, path: Path) -> None:
        from ...engine.exports import write_history

        write_history(self._snapshot().curves, path, force=True, decimal=self._mark)

    def _write_arithmetic(self, path: Path) -> None:
        from ...engine.arithmetic import markdown

        request = self._document.request_arithmetic()

        def work(progress: Progress) -> None:
            if worked := result_of(request, progress):
                with write_atomically(path) as stream:
                    stream.write(markdown(worked).encode())

        self._write(path, work)

    def _write_report(self) -> None:
        with faults_told(self._window):
            self._model()  # Refuse before asking where.
            report_on(self._document, self._window, self._state.name)

    def _save_view(self, name: str, view: Callable[[], Parts]) -> None:
        entry = self._entry(name, PICTURE_KINDS, partial(_write_view, view))
        entry.trigger()
        entry.deleteLater()

    def _copy_view(self, view: Callable[[], Parts]) -> None:
        try:
            QGuiApplication.clipboard().setImage(image_of(view()))
            self._document.notices.tell(tr("Copied the picture."))
        except InputError as error:
            self._document.notices.tell(str(error))

    def _predict_file(self) -> None:
        from .predictions import Predictions, PredictionsDialog

        with faults_told(self._window):
            model, window = self._model(), self._window
            model.check_asks_rows()
            if not (source := choose_file(window, tr("Predict a File"))):
                return
            predictions = run_task(
                window,
                tr("Reading {name}…", name=source.name),
                partial(Predictions.of, model, source),
            )
            dialog = PredictionsDialog(window, source.name, predictions)
            table = dialog.table if dialog.exec() else None
            dialog.deleteLater()
            stem = tr_as("file name", "{name} predicted", name=source.stem)
            if table and (
                path := choose_destination(window, tr("Save the Predictions"), stem, _TABLE_KINDS)
            ):
                self._write(path, partial(write_table, table, path, decimal=self._mark))
                written = counted(len(table), "prediction")
                self._document.notices.tell(
                    tr("Wrote {predictions} to {name}.", predictions=written, name=path.name)
                )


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
