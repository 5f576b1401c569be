"""The top of the Results tab: the score to expect on new rows, or why there is none."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy, QWidget

from ...engine.assessing import TOO_ALIKE
from ...engine.language import tr, tr_as
from ...engine.messages import counted, quoted, sentences
from ...engine.model import Expected
from ...engine.number_text import rounded
from ...engine.table import Notation
from ..document import Document
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import column, label, plain_tip, row

_ABOUT = tr(
    "Training rows flatter a network, and so do the validation rows that chose when to stop. "
    "This score is from rows that chose neither."
)


class Headline(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._expectation = document, document.expectation
        self._shown: tuple[object, ...] = ()
        self.figure, self.title = label(), label(wraps=True)
        self.detail, self.caution = label("", "muted", wraps=True), label("", "problem", wraps=True)
        self.figure.setAccessibleName(tr("Score to expect on new rows"))
        keep_scaled(self.figure, 1.7, bold=True)
        for small in (self.detail, self.caution):
            keep_scaled(small, SMALL_TEXT)
        self.bar = QProgressBar(textVisible=False, maximum=100)
        self.bar.setAccessibleName(tr("Cross-validation"))
        self.button = QPushButton(autoDefault=False)
        self.button.clicked.connect(self._press)
        words = column(self.title, self.detail, self.bar, spacing=1)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        top = row(self.figure, words, self.button, spacing=10)
        top.setStretch(1, 1)
        self.setLayout(page := column(top, self.caution, spacing=1))
        page.setContentsMargins(6, 2, 6, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._expectation.changed.connect(self._refresh)
        document.run.changed.connect(self._refresh)
        self._refresh()

    def ask(self) -> None:
        self._expectation.ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _press(self) -> None:
        expectation = self._expectation
        (expectation.cancel if expectation.status == "working" else expectation.ask)()

    def _refresh(self) -> None:
        status, expected = self._expectation.status, self._expectation.expected
        self.bar.setValue(round(100 * self._expectation.done_share))
        texts = _known(expected) if expected else ("", *self._unknown(), "")
        if (status, texts) == self._shown:
            return
        self._shown = status, texts
        for part, text in zip(
            (self.figure, self.title, self.detail, self.caution), texts, strict=True
        ):
            part.setText(text)
            part.setVisible(bool(text))
        self.caution.setObjectName("problem" if expected and _is_poor(expected) else "muted")
        self.figure.setObjectName("muted" if expected and expected.giveaways else "")
        for part in (self.figure, self.caution):
            part.style().polish(part)
        self.bar.setVisible(status == "working")
        self.button.setText(tr("Cancel") if status == "working" else tr("Estimate"))
        self.button.setVisible(status in ("working", "offered"))
        lines = [str(expected), *expected.remarks, *_errors(expected)] if expected else []
        self.setToolTip(plain_tip("\n".join([*lines, _ABOUT])))

    def _unknown(self) -> tuple[str, str]:
        expectation, title = self._expectation, tr("Score to expect on new rows")
        outlook = expectation.outlook
        if expectation.status == "working":
            return tr("Cross-validating…"), ""
        if expectation.status == "offered":
            return title, tr(
                "It takes {runs} like this one.", runs=counted(outlook.folds, "more run")
            )
        if expectation.status == "none" and outlook.obstacle != "untrained":
            reason = expectation.trouble or outlook.reason or TOO_ALIKE
            return tr("No score to expect on new rows"), reason
        if expectation.status == "looking":
            return title, tr("One moment…")
        if self._document.report.is_rewound:
            return title, tr("It is only for the run's last cycle.")
        return title, tr("It comes when training ends.")


def _known(expected: Expected) -> tuple[str, str, str, str]:
    title = {
        "r2": tr("expected on new rows"),
        "accuracy": tr("right, expected on new rows"),
        "balanced_accuracy": tr("right on new rows, classes alike"),
    }[expected.measure]
    if expected.measure == "r2" and len(expected.rmse) > 1:
        title = tr("expected on new rows, mean of {count}", count=len(expected.rmse))
    figure = expected.figures()[0]
    folds = tr_as("of cross-validation", "{folds}", folds=counted(expected.folds, "fold"))
    source = {
        "folds": folds,
        "later": tr("the last {rows}", rows=counted(expected.rows, "row")),
        "committee": folds,
        "test": tr("the test file"),
    }[expected.source]
    source = expected.with_wild_rows(source)
    caution = tr("It may be no better than guessing.") * expected.is_no_better_than_guessing
    if expected.rare:  # Always, so that dragging the threshold never moves the plot.
        caution = str(expected.rare)
    return (
        f"R² {figure}" if expected.measure == "r2" else figure,
        title,
        tr("95% interval {interval}, from {source}", interval=expected.interval(), source=source),
        sentences(expected.warning, caution),
    )


def _is_poor(expected: Expected) -> bool:
    rare = expected.rare
    misses_rare = rare and rare.found <= 0.8 * rare.rows
    return bool(expected.giveaways or expected.is_no_better_than_guessing or misses_rare)


def _errors(expected: Expected) -> list[str]:
    return [
        tr(
            "RMSE of {name}: {score} ({low} to {high})",
            name=quoted(name),
            **{part: rounded(value, Notation()) for part, value in each._asdict().items()},
        )
        for name, each in list(expected.rmse.items())[:8]
    ]
