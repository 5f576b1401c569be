"""The Arithmetic tab: a walk through one cycle, or the formulas of a neuron or an edge."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QResizeEvent, QShowEvent, QTextOption
from PySide6.QtWidgets import QFrame, QTextBrowser, QWidget

from ...engine import InputError, Place
from ...engine.arithmetic import (
    Block,
    Phrasing,
    Title,
    Words,
    Worked,
    markdown,
    place_blocks,
    place_title,
    step_blocks,
    step_title,
    steps_of,
)
from ...engine.language import tr, tr_as
from ...engine.messages import counted
from ..document import Document
from ..tasks import run_task
from ..widgets import LiveLabel, action, column, row, tool_button
from .typeset import as_html

_INVITATION = tr("Press Next to follow this sample through a cycle, or click a neuron or an edge.")


class ArithmeticPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._options = document, document.view_options
        self._shown: tuple[object, ...] = ()
        self.back = action(
            self, tr_as("in the arithmetic", "Back"), lambda: self.walk(-1), icon_name="left"
        )
        self.forward = action(
            self, tr_as("in the arithmetic", "Next"), lambda: self.walk(1), icon_name="right"
        )
        self.place = LiveLabel(tr_as("in the arithmetic", "Step"), colour="muted")
        self.text = QTextBrowser()
        self.text.setAccessibleName(tr("Arithmetic"))
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # Never within a number.
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.copy = action(self, tr("Copy as Markdown"), self._copy, icon_name="copy")
        self._buttons = [tool_button(each, with_text=True) for each in (self.back, self.forward)]
        self.setLayout(
            column(
                row(self.place, tool_button(self.copy), *self._buttons, spacing=2),
                self.text,
                spacing=2,
                margin=4,
            )
        )
        for signal in (
            document.progressed,
            document.selection.changed,
            document.view_options.changed,
        ):
            signal.connect(self._refresh)

    def walk(self, by: int) -> None:
        """Past the last step, the cycle is really run and the walk begins again."""
        document, number = self._document, self._options.step_number
        worked = document.report.findings.worked
        document.run.pause()
        document.selection.select_place(None)
        number = 0 if number is None else number + by
        if worked and number >= len(steps_of(worked)):
            document.run.step()
            number = 0
        self._options.set(step_number=None if number < 0 else number)

    def _copy(self) -> None:
        if worked := self._document.report.findings.worked:
            try:
                QGuiApplication.clipboard().setText(
                    run_task(self, tr("Writing…"), lambda _: markdown(worked))
                )
                self._document.notices.tell(tr("Copied the whole worked example as Markdown."))
            except InputError as error:
                self._document.notices.tell(str(error))

    def resizeEvent(self, event: QResizeEvent) -> None:
        has_room, style = self.width() > 20 * self.fontMetrics().height(), Qt.ToolButtonStyle
        for button in self._buttons:
            button.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if has_room else style.ToolButtonIconOnly
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._options.set(shows_arithmetic=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._options.set(shows_arithmetic=False, step_number=None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._shown:
            self._shown = ()
            self._refresh()

    def _refresh(self) -> None:
        worked, place = self._document.report.findings.worked, self._document.selection.place
        shown = (place, self._options.step_number, worked or self._document.why_no(""))
        if not self.isVisible() or shown == self._shown:
            return
        scrolled = self.text.verticalScrollBar().value() if shown[:2] == self._shown[:2] else 0
        self._shown = shown
        self.back.setEnabled(self._options.step_number is not None)
        self.forward.setEnabled(worked is not None)
        waiting = [Words(self._document.why_no(tr("The arithmetic")))]
        self.text.setHtml(as_html(self._blocks(worked, place) if worked else waiting))
        self.text.verticalScrollBar().setValue(scrolled)

    def _blocks(self, worked: Worked, place: Place | None) -> list[Block]:
        say, steps, walk = Phrasing(worked, digits=6, most=12), steps_of(worked), self._options.walk
        number = steps.index(walk[1]) + 1 if walk else 0
        self.forward.setText(
            tr("Run It") if number == len(steps) else tr_as("in the arithmetic", "Next")
        )
        if walk:
            where = tr(
                "Row {row:,}, step {step}/{steps}",
                row=worked.row + 1,
                step=number,
                steps=len(steps),
            )
        else:
            where = tr("Row {row:,}, cycle {cycle:,}", row=worked.row + 1, cycle=worked.cycle + 1)
        self.place.show_text(f" {where}")
        if place and worked.model.network.shape.has(*place):
            return [Title(place_title(say, place)), *_why_unlike(worked), *place_blocks(say, place)]
        if walk:
            return [Title(step_title(say, walk[1])), *step_blocks(say, walk[1])]
        output = Place(say.last, 0)
        return [
            Words(_INVITATION),
            *_why_unlike(worked),
            Title(place_title(say, output)),
            *place_blocks(say, output),
        ]


def _why_unlike(worked: Worked) -> list[Block]:
    if not (worked.update and worked.update.earlier):
        return []
    return [
        Words(
            tr(
                "These numbers can differ from the diagram's: this row's turn comes after "
                "{updates} in the cycle, and the weights have moved.",
                updates=counted(worked.update.earlier, "update"),
            )
        )
    ]
