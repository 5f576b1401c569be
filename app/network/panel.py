"""The network with the words and headings above it, and its legend and buttons below."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QToolButton, QWidget

from ...engine.language import tr
from ..document import Document
from ..document.switches import option_switch
from ..theme import keep_scaled
from ..widgets import Card, LiveLabel, action, column, fill_menu, row, tool_button
from .commands import NetworkCommands
from .frame.tips import title_of
from .headings import HeadingBar
from .legend import Legend
from .members import MemberBar
from .unrolled import UnrolledView
from .view import NetworkView


class NetworkPanel(Card):
    def __init__(self, document: Document, caption: QWidget) -> None:
        switch = partial(option_switch, document.view_options)
        self.view = view = NetworkView(document)
        self.commands = commands = NetworkCommands(view, document)
        self.headings, self.legend = HeadingBar(view, commands), Legend(view)
        self._document, self.unrolled = document, UnrolledView(document)
        self.members = MemberBar(document)
        maps = switch("shows_neuron_maps", tr("Neuron Map&s"), "neuron_maps")
        gradient = switch("shows_gradient", tr("Colour Edges by &Gradient"), "gradient")
        flow = switch("shows_flow", tr("Motion W&hile Training"))
        lines = switch("shows_neuron_lines", tr("Neuron &Lines on the Map"))
        self._picture = switch("shows_input_picture", tr("Inputs as a &Picture"))
        self._unroll = switch("is_unrolled", tr("&Unroll over Time"), "unroll", "unroll")
        zooms = [
            action(view, tr("Zoom &In"), lambda: view.zoom(1.5), "zoom_in"),
            action(view, tr("Zoom &Out"), lambda: view.zoom(1 / 1.5), "zoom_out"),
            action(view, tr("Fit to the &View"), view.fit, "fit", "fit"),
        ]
        self.entries = [
            *self.members.entries,
            self._unroll,
            maps,
            gradient,
            flow,
            self._picture,
            lines,
            None,
        ]
        self.entries += zooms

        # While something is selected, what can be done to it stands in the legend's place.
        self._name, self._tools = LiveLabel(tr("Selected"), colour="muted"), QWidget()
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
        self._unroll_button = tool_button(self._unroll, with_text=True)
        self._unroll.setIconText(tr("Unroll"))
        self._fit_button = tool_button(zooms[-1])
        self.options_button = tool_button(
            action(view, tr("How the network is drawn"), lambda: None, icon_name="more")
        )
        self.options_button.setMenu(fill_menu(QMenu(self.options_button), self.entries))
        self.options_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._same = LiveLabel(tr("Note"), colour="muted")
        self._same.show_text(
            "  " + tr("Every step has the same weights. Lines are loops, up to 64 of them.")
        )
        keep_scaled(self._same, 0.86)
        self._foot.addWidget(self._same)
        self.foot = foot = row(
            self._foot, self._fit_button, self._unroll_button, self.options_button, spacing=0
        )
        foot.setStretch(0, 1)
        content = QWidget()
        layout = column(self.members, self.headings, view, self.unrolled, foot, spacing=0)
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)
        content.setLayout(layout)
        super().__init__(content, caption)
        self.header.setContentsMargins(0, 0, 2, 0)
        self._selected: object = None
        self._form: object = None
        self.pointed_at.connect(self.headings.offer_layers)
        view.scene_changed.connect(self._show_selected)
        for signal in (document.progressed, document.view_options.changed):
            signal.connect(self._show_form)
        self._show_form()

    @property
    def picture(self) -> list[QWidget]:
        return (
            [self.view, self.headings, self.legend] if self.unrolled.isHidden() else [self.unrolled]
        )

    def _show_form(self) -> None:
        snapshot = self._document.snapshot
        has_feedback = bool(snapshot and snapshot.model.network.shape.has_feedback)
        is_unrolled = has_feedback and self._document.view_options.is_unrolled
        if (has_feedback, is_unrolled) == self._form:
            return
        self._form, self._selected = (has_feedback, is_unrolled), None
        had_focus = self.view.hasFocus() or self.unrolled.hasFocus()
        self._unroll.setVisible(has_feedback)
        self._unroll_button.setVisible(has_feedback)
        self.unrolled.setVisible(is_unrolled)
        for widget in (self.headings, self.view, self.options_button):
            widget.setHidden(is_unrolled)
        self._show_selected()
        if had_focus:
            self.picture[0].setFocus()

    def _show_selected(self) -> None:
        part, scene = self.view.selected, self.view.scene
        self._fit_button.setVisible(self.view.builder.camera.zoom > 1 and self.unrolled.isHidden())
        self._picture.setVisible(self.view.builder.can_picture)
        part = part if part and part.place.layer else None
        if (selected := (part, scene and scene.model.network.shape)) != self._selected:
            self._selected = selected
            self._name.show_text(title_of(scene, part) if scene and part else "")
            page = self._tools if part else self.legend
            self._foot.setCurrentWidget(page if self.unrolled.isHidden() else self._same)
