"""The network with the words and headings above it, and its legend and buttons below."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ..document import Document
from ..document.switches import option_switch
from ..widgets import Card, LiveLabel, action, column, row, tool_button
from .commands import NetworkCommands
from .frame.tips import title_of
from .headings import HeadingBar
from .legend import Legend
from .view import NetworkView


class NetworkPanel(Card):
    def __init__(self, document: Document, caption: QWidget) -> None:
        switch = partial(option_switch, document.view_options)
        self.view = view = NetworkView(document)
        self.commands = commands = NetworkCommands(view, document)
        self.headings, self.legend = HeadingBar(view, commands), Legend(view)
        self.picture = [view, self.headings, self.legend]
        maps = switch("shows_neuron_maps", "&Neuron Maps", "Ctrl+Shift+M", "maps")
        gradient = switch("shows_gradient", "Colour Edges by &Gradient", "Ctrl+G", "gradient")
        flow = switch("shows_flow", "Motion &While Training")
        picture = switch("shows_input_picture", "Inputs as a &Picture")
        zooms = [
            action(view, "Zoom &In", lambda: view.zoom(1.5), ("Ctrl++", "Ctrl+="), "zoom-in"),
            action(view, "Zoom &Out", lambda: view.zoom(1 / 1.5), "Ctrl+-", "zoom-out"),
            action(view, "Fit to the &View", view.fit, "Ctrl+0", "fit"),
        ]
        self.entries = [maps, gradient, flow, picture, None, *zooms]

        # While something is selected, what can be done to it stands in the legend's place.
        self._name, self._tools = LiveLabel("Selected", colour="muted"), QWidget()
        tools = (
            tool_button(each, with_text=True)
            for each in (commands.edit, commands.freeze, commands.cut)
        )
        self._tools.setLayout(row(self._name, *tools, spacing=2))
        self._tools.setContentsMargins(8, 0, 12, 0)
        self._foot = QStackedWidget()
        self._foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for page in (self.legend, self._tools):
            self._foot.addWidget(page)
        foot = row(self._foot, *map(tool_button, (maps, gradient, *zooms)), spacing=0)
        foot.setStretch(0, 1)
        content, layout = QWidget(), column(self.headings, view, foot, spacing=0)
        layout.setStretch(1, 1)
        content.setLayout(layout)
        super().__init__(content, caption)
        self.header.setContentsMargins(0, 0, 2, 0)
        self._selected: object = None
        view.scene_changed.connect(self._show_selected)

    def _show_selected(self) -> None:
        part, scene = self.view.selected, self.view.scene
        part = part if part and part.place.layer else None
        if (selected := (part, scene and scene.model.network.shape)) != self._selected:
            self._selected = selected
            self._name.show_text(title_of(scene, part) if scene and part else "")
            self._foot.setCurrentWidget(self._tools if part else self.legend)
