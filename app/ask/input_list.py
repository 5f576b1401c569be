"""Which inputs the profiler shows and in what order, with their fields and their limits."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from ...engine import Table
from ...engine.responses import Limit, Sweep
from .fields import InputField, field_for

MOST_FIELDS = 100


class InputList(QObject):
    """A field is made when it is first shown."""

    moved = Signal(Sweep, float)
    limited = Signal(object)  # New limits, by column id.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sweeps: list[Sweep] = []  # In the table's order.
        self.order: list[int] = []  # Their places, the weightiest first.
        self.first_ids: Sequence[int] = ()  # Those that a search has changed come before all.
        self.limits: dict[int, Limit] = {}  # By column id.
        self._fields: dict[int, InputField] = {}
        self._question: Table | None = None
        self._earlier: Table | None = None
        self._shows_limits = False

    @property
    def fields(self) -> list[InputField]:
        return [self._fields[at] for at in sorted(self._fields)]

    def offer(self, sweeps: list[Sweep]) -> None:
        if [s.code.column_id for s in self.sweeps] != [s.code.column_id for s in sweeps]:
            self.order = list(range(len(sweeps)))
        for at, field in list(self._fields.items()):
            if at >= len(sweeps) or not field.span.is_same(sweeps[at]):
                self._fields.pop(at).deleteLater()
        self.sweeps, self.first_ids, self._question, self._earlier = sweeps, (), None, None

    def shown(self, part_of_name: str) -> list[InputField]:
        ranks, wanted = {key: at for at, key in enumerate(self.first_ids)}, part_of_name.casefold()
        order = sorted(
            self.order, key=lambda at: ranks.get(self.sweeps[at].code.column_id, math.inf)
        )
        places = [at for at in order if wanted.strip() in self.sweeps[at].name.casefold()]
        return [self._fields.get(at) or self._made(at) for at in places[:MOST_FIELDS]]

    def show_question(self, question: Table, earlier: Table | None = None) -> None:
        """`earlier` is what a search began from."""
        self._question, self._earlier = question, earlier
        for field in self._fields.values():
            self._show_position(field)

    def note_question(self, question: Table) -> None:
        """One of the fields has changed it, and so shows it already."""
        self._question = question

    def show_limits(self, limits: Mapping[int, Limit], shows: bool) -> None:
        """One that the samples have left behind counts as none."""
        own = ((sweep, limits.get(sweep.code.column_id)) for sweep in self.sweeps)
        usable = {s.code.column_id: limit for s, limit in own if limit and limit.suits(s)}
        self.limits, self._shows_limits = usable, shows
        for field in self._fields.values():
            self._show_limit(field)

    def _made(self, at: int) -> InputField:
        self._fields[at] = field = field_for(self.sweeps[at])
        field.moved.connect(self.moved)
        field.limit_button.chosen.connect(self._limit)
        field.limit_button.others_chosen.connect(self._limit_others)
        self._show_position(field)
        self._show_limit(field)
        return field

    def _show_position(self, field: InputField) -> None:
        if self._question is not None:
            now = float(field.span.positions(self._question)[0])
            then = now if self._earlier is None else float(field.span.positions(self._earlier)[0])
            field.slider.earlier = math.nan if then == now else then
            field.show_position(now)

    def _show_limit(self, field: InputField) -> None:
        limit = self.limits.get(field.span.code.column_id, Limit())
        if self._shows_limits:
            field.limit_button.show_limit(limit)
        field.limit_button.setVisible(self._shows_limits)
        field.slider.limit = limit if self._shows_limits else Limit()
        field.slider.update()

    def _limit(self, sweep: Sweep, limit: Limit) -> None:
        self.limited.emit({sweep.code.column_id: limit})

    def _limit_others(self, sweep: Sweep, limit: Limit) -> None:
        others = {each.code.column_id for each in self.sweeps} - {sweep.code.column_id}
        self.limited.emit(dict.fromkeys(others, limit))
