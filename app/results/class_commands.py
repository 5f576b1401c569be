"""Weighting the classes and moving the threshold."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from ...engine.language import tr, tr_as
from ...engine.scores import ClassScore
from ..document import Document
from ..widgets import action, plain_tip
from .plots import within_reach

_STEP = 0.05
_OFFER = tr("Weight the classes")


class ClassCommands:
    """`score` gives that of the rows on show, if they have classes."""

    def __init__(self, document: Document, score: Callable[[], ClassScore | None]) -> None:
        self._document, self._score = document, score

    @property
    def is_weighted(self) -> bool:
        return self._document.settings.in_force("class_weights") != "none"

    def switch_weights(self) -> None:
        """Weights move the chances, so a threshold that suited the old ones goes."""
        document = self._document
        text, weights = (
            (tr("Count Rows Alike"), "none")
            if self.is_weighted
            else (tr("Weight the Classes"), "balanced")
        )
        settings = document.contents.settings.but(class_weights=weights, threshold=None)
        document.restart_with(text, settings)
        document.run.train()

    def entries(self, menu: QMenu) -> list[QAction | None]:
        score, document = self._score(), self._document
        weights = action(
            menu, tr("&Weight the Classes"), self.switch_weights, checked=self.is_weighted
        )
        weights.setEnabled(score is not None and document.settings.applies("class_weights"))
        now = document.contents.settings.threshold
        has_two = score is not None and score.takes_threshold
        balancing = score.ranking(1).balancing_threshold if score and has_two else None
        moves = []
        for text, threshold, can in (
            (tr("&Balance the Threshold"), balancing, score and score.counts[:2].all()),
            (tr("&Lower the Threshold"), within_reach((now or 0.5) - _STEP), True),
            (tr("&Raise the Threshold"), within_reach((now or 0.5) + _STEP), True),
            (tr("Re&set the Threshold"), None, now),
        ):
            moves.append(action(menu, text, partial(document.set_threshold, threshold)))
            moves[-1].setEnabled(has_two and bool(can))
        return [weights, None, *moves]


class WeightButton(QToolButton):
    """With large text it says less, rather than cut the title beside it."""

    def __init__(self, classes: ClassCommands) -> None:
        super().__init__()
        self.setObjectName("offer")
        self.setText(_OFFER)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        tip = tr(
            "A class is rare. Train again with every class counting alike, to find more of it."
        )
        self.setToolTip(plain_tip(tip))
        self.clicked.connect(classes.switch_weights)

    def sizeHint(self) -> QSize:
        measure = self.fontMetrics().horizontalAdvance
        return super().sizeHint() + QSize(measure(_OFFER) - measure(self.text()), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setText(
            _OFFER
            if self.width() >= self.sizeHint().width() - 4
            else tr_as("the classes", "Weight")
        )
