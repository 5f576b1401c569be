"""The network with the words above it and its zoom buttons."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ..document import Document
from ..widgets import STRETCH, Card, action, column, row, tool_button
from .view import NetworkView


class NetworkPanel(Card):
    def __init__(self, document: Document, caption: QWidget) -> None:
        self.view = view = NetworkView(document)
        zooms = [
            action(view, "Zoom &In", lambda: view.zoom(1.5), ("Ctrl++", "Ctrl+="), "plus"),
            action(view, "Zoom &Out", lambda: view.zoom(1 / 1.5), "Ctrl+-", "minus"),
            action(view, "&Fit the Network", view.fit, "Ctrl+0", "fit"),
        ]

        def switch(choice: str, text: str, keys: str, icon_name: str) -> QAction:
            entry = action(
                view,
                text,
                lambda: document.view_options.set(**{choice: entry.isChecked()}),
                keys,
                icon_name,
                False,
            )
            return entry

        maps = switch("shows_neuron_maps", "&Neuron Maps", "Ctrl+Shift+M", "maps")
        gradient = switch("shows_gradient", "Colour Edges by &Gradient", "Ctrl+G", "gradient")
        self.entries = [maps, gradient, None, *zooms]
        super().__init__(view, caption)
        self.header.setContentsMargins(0, 0, 0, 0)
        # The buttons float in the picture's corner, at the end of the legend.
        buttons = map(tool_button, (maps, gradient, *zooms))
        view.setLayout(column(STRETCH, row(STRETCH, *buttons, spacing=0)))
