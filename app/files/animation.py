"""A run as an animated GIF: the window is rewound to each frame's cycle, and photographed."""

import queue
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QToolButton, QWidget

from ...engine import InputError
from ...engine.atomic import write_atomically
from ...engine.language import tr
from ...engine.number_text import significant
from ...engine.progress import Progress
from ..document import Document
from ..painting import LEFT, RIGHT
from ..tasks import run_task
from ..theme import colours, mix, scaled_font, series_colour

_FRAMES = 60
_MARGIN = 8
_MOST_WIDTH = 1280
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 100, 2000


def write_animation(document: Document, filmed: QWidget, path: Path) -> None:
    report = document.report
    if report.snapshot is None or report.latest is None or not report.latest.cycle:
        raise InputError(tr("There is no run to animate yet. Train first."))
    # Closer together at first, when most happens.
    cycles = np.unique(np.rint(np.linspace(0, 1, _FRAMES) ** 2 * report.latest.cycle)).astype(int)
    document.notices.clear()
    grabber = _FrameGrabber(document, filmed, cycles.tolist())
    inks = _inks(min(len(document.contents.pins), 8))
    try:
        run_task(
            filmed,
            tr("Filming {name}…", name=path.name),
            lambda progress: _encode(grabber.frames, len(cycles), inks, path, progress),
        )
    finally:
        grabber.stop()
        document.run.rewind(report.snapshot.cycle if report.is_rewound else 2**60)


class _FrameGrabber(QObject):
    def __init__(self, document: Document, filmed: QWidget, cycles: list[int]) -> None:
        super().__init__(filmed)
        self.frames: queue.SimpleQueue[QImage] = queue.SimpleQueue()
        self._document, self._filmed, self._cycles = document, filmed, cycles
        self._ticket = 0
        # Queued, so that every view has had its turn first.
        document.progressed.connect(self._shoot, Qt.ConnectionType.QueuedConnection)
        self._go_on()

    def stop(self) -> None:
        self._cycles = []
        self.deleteLater()

    def _go_on(self) -> None:
        if self._cycles:
            self._document.run.rewind(self._cycles[0])
            self._ticket = self._document.training_thread.last_ticket

    def _shoot(self) -> None:
        if self._cycles and self._document.report.ticket >= self._ticket:
            self.frames.put(self._frame())
            del self._cycles[0]
            self._go_on()

    def _frame(self) -> QImage:
        filmed, snapshot, theme = self._filmed, self._document.snapshot, colours()
        assert snapshot
        strip = QRectF(_MARGIN, 0, filmed.width(), 2 * filmed.fontMetrics().height())
        image = QImage(
            filmed.width() + 2 * _MARGIN,
            filmed.height() + int(strip.height()) + _MARGIN,
            QImage.Format.Format_RGB32,
        )
        image.fill(theme.window)
        with QPainter(image) as painter:
            painter.setFont(scaled_font(filmed.font(), 1.15, bold=True))
            painter.setPen(theme.text)
            painter.drawText(strip, LEFT, tr("Cycle {cycle:,}", cycle=snapshot.cycle))
            is_mean = snapshot.stage.settings.measure == "mean"
            measure = tr("Mean error") if is_mean else tr("Max error")
            painter.drawText(strip, RIGHT, f"{measure} {significant(snapshot.error)}")
            buttons = [each for each in filmed.findChildren(QAbstractButton) if not _is_title(each)]
            for button in buttons:
                button.installEventFilter(self)
            filmed.render(painter, strip.bottomLeft().toPoint())
            for button in buttons:
                button.removeEventFilter(self)
        return image

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Buttons go unpainted. Hiding them would move the views, and the focus."""
        return event.type() == QEvent.Type.Paint


def _is_title(button: QAbstractButton) -> bool:
    """Such as the plot's, which says what is chosen from its menu."""

    return isinstance(button, QToolButton) and button.menu() is not None and button.font().bold()


def _inks(pins: int) -> list[QColor]:
    """Curves have too few pixels to earn their colours a place in the palette."""
    theme = colours()
    return [theme.card, theme.window, theme.text] + [
        mix(theme.card, ink, share)
        for ink in (theme.training, theme.validation, *map(series_colour, range(pins)))
        for share in (1, 0.75, 0.5, 0.25)
    ]


def _encode(
    frames: queue.SimpleQueue[QImage],
    count: int,
    inks: list[QColor],
    path: Path,
    progress: Progress,
) -> None:
    from PIL import Image  # Not needed to start.

    pictures = []
    while len(pictures) < count:
        progress(0.6 * len(pictures) / count)
        try:
            image = frames.get(timeout=0.05)
        except queue.Empty:
            continue
        if image.width() > _MOST_WIDTH:
            image = image.scaledToWidth(_MOST_WIDTH, Qt.TransformationMode.SmoothTransformation)
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        pictures.append(
            Image.frombytes(
                "RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "RGBX"
            )
        )
    # One palette for all frames, or what stands still would shimmer.
    sample = Image.fromarray(
        np.vstack([np.asarray(pictures[at * (count - 1) // 2]) for at in range(3)])
    )
    palette = sample.quantize(255 - len(inks), Image.Quantize.MEDIANCUT)
    reserved = [part for ink in inks for part in (ink.red(), ink.green(), ink.blue())]
    palette.putpalette([*reserved, *(palette.getpalette() or ())])

    def frames_after_first() -> Iterator[Image.Image]:
        for done, picture in enumerate(pictures[1:], 1):
            progress(0.6 + 0.4 * done / count)
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)

    durations = [_FRAME_MILLISECONDS] * (count - 1) + [_LAST_FRAME_MILLISECONDS]
    with write_atomically(path) as stream:
        first = pictures[0].quantize(palette=palette, dither=Image.Dither.NONE)
        first.save(
            stream,
            "GIF",
            save_all=True,
            append_images=frames_after_first(),
            duration=durations,
            loop=0,
            optimize=False,
        )
