"""The landscape: which plane is on show, and how far to trust it."""

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....engine.landscape import place_at
from ....engine.language import tr, tr_as
from ....engine.messages import counted, sentences
from ...charts.network_names import NetworkNames
from ...document import Document
from ...theme import SMALL_TEXT, keep_scaled
from ...widgets import Chooser, LiveLabel, column, row
from .path_key import PathKey
from .survey import Survey
from .view import LandscapeView

_PATH = -1
_MOST_OFFERED = 300


class LandscapePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.view = document, LandscapeView(document)
        self._key = PathKey(self.view)
        self.across, self.up = Chooser(tr("Across")), Chooser(tr("Up"))
        self.across.setToolTip(
            tr(
                "<qt>The plane that best holds the run's path, or one weight across and one up. "
                "The edge that is selected in the network is always on offer.</qt>"
            )
        )
        self.notes = (
            LiveLabel(tr("Plane"), colour="muted"),
            LiveLabel(tr_as("landscape", "Left out"), colour="muted"),
        )
        for note in self.notes:
            keep_scaled(note, SMALL_TEXT)
        self.choosers = QWidget()  # For the tab to place, beside its buttons.
        self.choosers.setLayout(row(self.across, self.up, spacing=4))
        self.choosers.setMinimumWidth(1)
        self.choosers.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        layout = column(self.view, *self.notes, spacing=1)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.up.hide()
        self._offered: object = None
        for chooser in (self.across, self.up):
            chooser.activated.connect(self._choose)
        self.view.surveyor.found.connect(self._refresh)
        document.selection.changed.connect(self._refresh)

    @property
    def picture(self) -> list[QWidget]:
        self._key.setGeometry(self.view.rect())
        return [self.view, self._key]

    def _choose(self) -> None:
        across, up = self.across.currentData(), self.up.currentData()
        self.view.look_along(
            None if across == _PATH else (across, up if up != across else int(not across))
        )
        self._refresh()

    def _refresh(self) -> None:
        if not (self.isVisible() and (survey := self.view.survey)):
            return
        model, weights = survey.question.snapshot.model, self.view.weights
        basis = model.network.shape, model.schema, weights, self._document.selection.place
        if (basis := (*basis, bool(survey.moves.any()))) != self._offered:
            self._offered = basis
            self._offer_weights(survey)
        self.notes[0].show_text(_plane_note(survey))
        self.notes[1].show_text(left_out := _left_out(survey))
        self.notes[1].setVisible(bool(left_out))

    def _offer_weights(self, survey: Survey) -> None:
        """Of a large network: those that have moved the most, and the selected one."""
        model, weights = survey.question.snapshot.model, self.view.weights
        network, place = model.network, self._document.selection.place
        by_move = np.argsort(-survey.moves, kind="stable")[:_MOST_OFFERED].tolist()
        offered = {*by_move, *(weights or ())}
        is_weight = place and place.layer and (place.source is not None or network.shape.has_biases)
        if place and is_weight and network.shape.has(*place):
            offered.add(network.span(place).start)
        names = NetworkNames(model)
        entries = [(at, names.weight(place_at(network.shape, at))) for at in sorted(offered)]
        across, up = weights or (_PATH, by_move[0])
        self.across.offer([(_PATH, tr("The paths' plane")), *entries], across)
        self.up.offer(entries, up)
        self.up.setVisible(weights is not None)
        for chooser in (self.across, self.up):  # Two weights' names need a line of their own.
            chooser.setMinimumContentsLength(12 if weights else 4)
            chooser.updateGeometry()


def _plane_note(survey: Survey) -> str:
    plane, count = survey.plane, survey.question.network.shape.count
    if plane.weights is None:
        return tr(
            "It holds {share:.0%} of the movement in {count:,} weights.",
            share=plane.share,
            count=count,
        )
    if count == 2:
        return tr("These are all the weights, so this is the whole landscape.")
    if survey.question.weights is None:
        return tr("Two weights for now. Train to see the plane of the path.")
    return tr("The other {weights} stay as they now are.", weights=counted(count - 2, "weight"))


def _left_out(survey: Survey) -> str:
    rows, others = survey.terrain.rows, len(survey.question.pins) - len(survey.pin_paths)
    sampled = tr("Worked out from {rows:,} of {total:,} rows.", rows=rows, total=survey.all_rows)
    pins = tr("Not shown: {pins} with other layers.", pins=counted(others, "pin"))
    return sentences(sampled if rows < survey.all_rows else "", pins if others else "")
