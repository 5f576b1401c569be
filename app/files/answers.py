"""The commands that give a table of answers: for a file, for the future, and from a search."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.messages import counted
from ...engine.series import is_series
from ..document import Document
from ..tasks import run_task
from ..widgets import action
from .dialogs import choose_file, faults_told
from .saved_state import SavedState
from .writings import cautions_about, series_model, trained_model

if TYPE_CHECKING:
    from .answers_dialog import AnswersDialog


class AnswerCommands(QObject):
    """Each is on offer only where it applies. Their dialogs load on first use."""

    def __init__(self, window: QWidget, document: Document, state: SavedState) -> None:
        super().__init__(window)
        self._window, self._document, self._state = window, document, state
        self.predict_action, self.forecast_action, self.found_action = (
            action(self, text, partial(self._open, make))
            for text, make in (
                (tr("&Predict a File…"), self._predictions),
                (tr("&Forecast") + "…", self._forecast),
                (tr("Found &Inputs…"), self._found_inputs),
            )
        )
        document.file_prediction_wanted.connect(self.predict_action.trigger)
        document.forecast_wanted.connect(self.forecast_action.trigger)
        document.found_inputs_wanted.connect(self.found_action.trigger)
        document.contents_changed.connect(self._offer)
        document.view_options.changed.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        document = self._document
        forecasts = is_series(document.table, document.settings)
        self.predict_action.setVisible(not forecasts)
        self.forecast_action.setVisible(forecasts)
        self.found_action.setVisible(document.view_options.found is not None)

    def _open(self, make: Callable[[], "AnswersDialog | None"]) -> None:
        with faults_told(self._window):
            if dialog := make():
                dialog.exec()
                dialog.deleteLater()

    def _predictions(self) -> "AnswersDialog | None":
        from .predictions import Predictions, PredictionsDialog

        document, window = self._document, self._window
        trained_model(document).check_asks_rows()  # Refuse before asking which.
        if not (source := choose_file(window, tr("Predict a File"))):
            return None
        model = trained_model(document)
        work = partial(Predictions.of, model, source, cautions_about(model, document))
        predictions = run_task(window, tr("Reading {name}…", name=source.name), work)
        return PredictionsDialog(window, document, source, predictions)

    def _forecast(self) -> "AnswersDialog":
        model, share = series_model(self._document), self._document.view_options.interval
        cautions = cautions_about(model, self._document)
        table = run_task(
            self._window,
            tr("One moment…"),
            lambda _: model.forecast_table(interval=share, notes=cautions),
        )
        dialog = self._dialog(tr("Forecast"), tr("Time"))
        dialog.show_answers(table, 1)
        within = tr("About {share:.0%} of the values should lie between low and high.", share=share)
        dialog.say(within, cautions)
        dialog.shrink_to_fit()
        return dialog

    def _found_inputs(self) -> "AnswersDialog | None":
        if (found := self._document.view_options.found) is None:
            return None
        dialog = self._dialog(tr("Found Inputs"), tr("Inputs"))
        dialog.show_answers(found.table(changed_first=True), len(found.request.question.given))
        verdicts = dict.fromkeys(filter(None, map(found.verdict, found.answers)))
        dialog.say(counted(len(found.answers), "answer"), list(verdicts))
        dialog.shrink_to_fit()
        return dialog

    def _dialog(self, title: str, given: str) -> "AnswersDialog":
        from .answers_dialog import AnswersDialog

        stem = f"{self._state.name} {title.lower()}"
        return AnswersDialog(self._window, self._document, title, stem, (given, tr("Predictions")))
