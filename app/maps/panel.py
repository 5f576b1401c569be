"""The map, with the choice of its axes and its key."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.number_text import as_in_column, short
from ..charts.input_pictures import has_picture_weights
from ..charts.outputs import contour_step
from ..charts.plotted_standard import PlottedStandard
from ..charts.samples import MOST_SAMPLES
from ..charts.standard_key import StandardKey
from ..document import Document
from ..document.map_grid import OUTPUT_AXIS
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import Chooser, column, label, row
from .pictures_view import PicturesView
from .view import MapView

_PICTURES = -1


class MapPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: tuple[object, ...] = ()
        self._wants_pictures = True
        self.across, self.up, self.standard_chooser = (
            Chooser(tr("Across")),
            Chooser(tr("Up")),
            Chooser(tr("Standard to map")),
        )
        self.view, self.pictures, self.key = (
            MapView(document),
            PicturesView(document),
            StandardKey(is_choice=True),
        )
        self.note = label(style="muted", wraps=True)
        keep_scaled(self.note, SMALL_TEXT)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.pictures)
        layout = column(
            row(self.across, self.up, self.standard_chooser, spacing=4),
            self._stack,
            self.key,
            self.note,
            spacing=2,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.across.setToolTip(tr("The input that runs across"))
        self.up.setToolTip(tr("The input that runs up"))
        for chooser in (self.across, self.up):
            chooser.activated.connect(self._choose_axes)
        self.standard_chooser.activated.connect(self._refresh)
        self.key.chosen.connect(self._set_brush)
        document.opened.connect(self._start_afresh)
        for signal in (
            document.progressed,
            document.contents_changed,
            document.view_options.changed,
        ):
            signal.connect(self._refresh)

    @property
    def picture(self) -> list[QWidget]:
        if self._stack.currentIndex():
            return [self.pictures]
        return [self.view, *[self.key] * self.key.isVisible()]

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _start_afresh(self) -> None:
        self._wants_pictures = True

    def _set_brush(self, value: float) -> None:
        self.view.brush = value

    def _choose_axes(self) -> None:
        across, up = self.across.currentData(), self.up.currentData()
        self._wants_pictures = across == _PICTURES
        self._document.view_options.set(
            axes=() if self._wants_pictures else (across, OUTPUT_AXIS if up == across else up)
        )

    def _refresh(self) -> None:
        document = self._document
        model, table = document.model, document.tame_table
        model = None if model and model.depends_on_earlier_rows else model
        shown = (
            model and (model.encoder, model.network.shape.sizes[1], model.threshold),
            table,
            document.view_options.axes,
            self.standard_chooser.currentIndex(),
            self._wants_pictures,
        )
        if not self.isVisible() or shown == self._shown:
            return
        self._shown = shown
        standards = PlottedStandard.all_of(model, table) if model else []
        axes = [span.code.column_id for span in document.map_grid.spans(model)] if model else [None]
        inputs = [(column.id, column.name) for column in table.given]
        can_picture = model is not None and has_picture_weights(model)
        shows_pictures = can_picture and self._wants_pictures
        self.across.offer(
            [(_PICTURES, tr("Pictures"))] * can_picture + inputs,
            _PICTURES if shows_pictures else axes[0],
        )
        self.up.offer(
            [*inputs, (OUTPUT_AXIS, tr("The output"))], axes[1] if len(axes) > 1 else OUTPUT_AXIS
        )
        self.standard_chooser.offer(enumerate(standard.name for standard in standards))
        self.view.standard = standards[self.standard_chooser.currentIndex()] if standards else None
        self.key.show_standard(self.view.standard)
        notes = [tr("Other inputs are the selected sample's.")] * (len(inputs) > len(axes))
        is_surface, standard = len(axes) > 1 and not shows_pictures, self.view.standard
        if is_surface and standard and (step := contour_step(standard)):
            gap = as_in_column(step, standard.notation, short)
            notes.append(tr("Contours are {gap} apart.", gap=gap))
        if len(table) > MOST_SAMPLES:
            notes.append(tr("Showing up to {count:,} rows.", count=MOST_SAMPLES))
        self.note.setText(sentences(*notes))
        for widget, is_wanted in (
            (self.across, len(inputs) > 2),
            (self.up, len(inputs) > 2 and not shows_pictures),
            (self.standard_chooser, len(standards) > 1 and not shows_pictures),
            (
                self.key,
                not shows_pictures and (len(axes) > 1 or bool(standards and standards[0].classes)),
            ),
            (self.note, bool(notes) and not shows_pictures),
        ):
            widget.setVisible(bool(model and is_wanted))
        self._stack.setCurrentIndex(int(shows_pictures))
        self.view.update()
