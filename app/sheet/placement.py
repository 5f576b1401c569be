"""Which columns are in view, and where. Only whole ones are, so that no edge cuts a number.

The inputs scroll on the left. The standards, outputs and errors are pinned on the right. If those
are too many they scroll in step, so that each standard stays in view with its output and error.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LEAST_SHARE_FOR_INPUTS = 0.3


class Slot(NamedTuple):
    left: int
    width: int


@dataclass(frozen=True)
class Pane:
    """A part that scrolls by itself. The sections of a step come into view together."""

    steps: Sequence[tuple[int, ...]]
    sizes: Sequence[int]  # Of the steps, in pixels.
    left: int
    width: int

    @property
    def last_start(self) -> int:
        return self.start_that_ends_at(len(self.steps) - 1)

    def start_that_ends_at(self, step: int) -> int:
        return step + 1 - _fitting(self.sizes[step::-1], self.width)

    def in_view(self, start: int) -> range:
        return range(start, start + _fitting(self.sizes[start:], self.width))

    def step_of(self, section: int) -> int | None:
        return next((at for at, step in enumerate(self.steps) if section in step), None)

    def slots(self, start: int, widths: Sequence[int], rigid: Collection[int]) -> dict[int, Slot]:
        """The columns that are not `rigid` share what is left over."""
        sections = sorted(section for at in self.in_view(start) for section in self.steps[at])
        spare = self.width - sum(widths[section] for section in sections)
        sharing = [section for section in sections if spare < 0 or section not in rigid]
        slots, left = {}, self.left
        for section in sections:
            extra = 0
            if section in sharing:
                extra = spare // len(sharing)
                spare -= extra
                sharing.remove(section)
            slots[section] = Slot(left, widths[section] + extra)
            left += widths[section] + extra
        return slots


def panes_for(
    widths: Sequence[int], pinned: Sequence[range], room: int, least: int, most_extra: int
) -> list[Pane]:
    """`pinned` are groups of equal length that end the table. The others keep `least` pixels."""

    def pane(steps: Sequence[tuple[int, ...]], left: int, width: int) -> Pane:
        return Pane(steps, [sum(widths[each] for each in step) for step in steps], left, width)

    if not widths:
        return []
    singly = [(section,) for section in range(len(widths))]
    count = pinned[0].start if pinned else 0
    if sum(widths) <= room or not count:
        return [pane(singly, 0, min(room, sum(widths) + most_extra * len(widths)))]
    inputs = sum(widths[:count])
    usual = room - min(inputs, max(least, round(room * _LEAST_SHARE_FOR_INPUTS)))
    most = room - min(inputs, least)
    steps = list(zip(*pinned, strict=True))
    sizes = pane(steps, 0, 0).sizes
    if max(sizes) <= most:
        width = max(sum(sizes[at : at + _fitting(sizes[at:], usual)]) for at in range(len(sizes)))
    elif len(steps) == 1 and (width := sum(widths[count : count + 2])) <= most:
        steps = singly[count:]  # The standard and its output, with the error a scroll away.
    else:
        return [pane(singly, 0, room)]
    return [pane(singly[:count], 0, room - width), pane(steps, room - width, width)]


def _fitting(sizes: Sequence[int], room: int) -> int:
    """How many of the first ones fit, but at least one."""
    for count, size in enumerate(sizes):
        room -= size
        if room < 0:
            return max(count, 1)
    return len(sizes)
